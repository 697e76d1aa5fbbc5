"""The parts of the pack that hold piece types, charts and images."""

from typing import Literal

from hexwright.model.base import PackModel


class PackNumber(PackModel):
    """A number that is kept on a piece."""

    name: str
    start: int
    min: int
    max: int


class PackPieceType(PackModel):
    """A kind of piece. Each unit repeats what its type gives it, as its own columns may change that."""

    name: str
    kind: Literal["counter", "block", "marker"]
    like: tuple[str, ...]
    """The types that it is like, nearest first."""
    eliminated_to: str | None
    hidden: bool
    back: str | None
    back_is_step: bool
    conditions: tuple[str, ...]
    numbers: tuple[PackNumber, ...]
    facings: tuple[float, ...]
    range: int = 0
    takes_control: bool = True
    """Whether its pieces give their side the control of a hex."""


class PackChart(PackModel):
    """A chart for players to read."""

    name: str
    rows: tuple[tuple[str, ...], ...]
    """Its cells, with the header first. Empty for a picture."""


class PackImages(PackModel):
    """The files of the images, each as a path from the pack's folder."""

    maps: dict[str, str]
    """By the name of a map or a board. Its pixels are those that the pack gives."""
    units: dict[str, tuple[str, ...]]
    """By id, one for each step. A block has one, which turns."""
    cards: dict[str, dict[str, str]]
    """By deck, and then by id."""
    card_backs: dict[str, str]
    charts: dict[str, str]
    """Of those that are pictures."""
