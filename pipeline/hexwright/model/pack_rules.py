"""The parts of the pack that hold rules. Expressions are given as they are written."""

from typing import Literal

from hexwright.model.base import PackModel
from hexwright.model.pack_places import PackPrintedTrack


class _PackEntry(PackModel):
    name: str
    cite: tuple[str, ...]
    """The sections that it comes from."""
    text: str | None


class PackTrack(PackModel):
    """A number that players keep count of."""

    name: str
    start: int
    min: int
    max: int
    printed: PackPrintedTrack | None = None
    """Left out unless it is printed on a map."""


class PackLayer(_PackEntry):
    """An erratum, an optional rule, an event card or a house rule."""

    kind: Literal["erratum", "option", "card", "house rule"]
    date: str | None
    applies_to: tuple[str, ...]


class PackTerm(_PackEntry):
    """A name for an expression."""

    means: str


class PackRule(_PackEntry):
    """Something that must hold in every scenario."""

    subject: str
    """What it is tried on: its `for`."""
    when: str | None
    unless: str | None
    require: str | None
    count: str | None
    min: str | None
    max: str | None
    exactly: str | None
    severity: str


class PackTable(_PackEntry):
    """A lookup table."""

    by: dict[str, tuple[str, ...]]
    columns: tuple[str, ...]
    rows: dict[str, tuple[str, ...]]
    assume: str | None


class PackLevel(_PackEntry):
    """One level of a status."""

    nations: tuple[str, ...]
    gives: dict[str, str]


class PackChange(_PackEntry):
    """A trigger that moves a nation to another level."""

    nations: tuple[str, ...]
    from_levels: tuple[str, ...]
    to: str
    when: str


class PackStatus(_PackEntry):
    """Something of which each nation has one level."""

    levels: tuple[PackLevel, ...]
    default: str | None
    changes: tuple[PackChange, ...]


class PackIncome(_PackEntry):
    """What nations or sides gain each turn."""

    of: str
    to: tuple[str, ...]
    when: str | None
    amount: str


class PackWithdrawal(_PackEntry):
    """Units that leave the game."""

    turn: int
    units: tuple[str, ...]


class PackBudget(_PackEntry):
    """Points to be spent in a series of choices."""

    choices: dict[str, str]
    total: str
    require: dict[str, str]
    remainder: str | None


class PackRules(PackModel):
    """The rules as some layers leave them."""

    options: tuple[str, ...]
    """The layers that are on."""
    terms: tuple[PackTerm, ...]
    rules: tuple[PackRule, ...]
    tables: tuple[PackTable, ...]
    statuses: tuple[PackStatus, ...]
    income: tuple[PackIncome, ...]
    withdrawals: tuple[PackWithdrawal, ...]
    budgets: tuple[PackBudget, ...]


class PackOutlook(PackModel):
    """Statuses and income from one turn until the next that is listed, if no unit moves and no track does."""

    turn: int
    statuses: dict[str, dict[str, str]]
    """By status, each nation's level."""
    income: dict[str, dict[str, float | None]]
    """By nation or side, the amount of each resource; null where the sources do not settle it."""
