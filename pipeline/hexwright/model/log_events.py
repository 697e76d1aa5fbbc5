"""A log as events, for other programs."""

from typing import Literal

from hexwright.model.base import PackModel

EventKind = Literal["move", "add", "remove", "change", "phase", "track", "status", "roll", "chat", "undo"]


class LoggedPlace(PackModel):
    """Where a piece is."""

    map: str | None
    """The window, as VASSAL names it."""
    x: int | None
    """In the window's pixels. Null in a private window."""
    y: int | None
    location: str | None = None
    """The game's hex, space, box or cell there, if any."""


class LoggedState(PackModel):
    """The state of one of the game's units."""

    steps_lost: int
    conditions: tuple[str, ...]
    numbers: dict[str, int]
    facing: str | None


class LoggedPiece(PackModel):
    """A piece. Of one that is kept secret, all but `hidden` and `side` is null."""

    id: str | None
    """VASSAL's id for it, which lasts for the whole game."""
    name: str | None
    unit: str | None
    """Its id in the game's table of units."""
    side: str | None
    hidden: bool
    """Whether the opponent cannot see what it is."""
    state: LoggedState | None = None


class StartingPiece(PackModel):
    """A piece as the log begins."""

    piece: LoggedPiece
    place: LoggedPlace


class LogEvent(PackModel):
    """One thing that happened. A step may have several."""

    step: int
    """How many presses of Step Forward lead to it."""
    kind: EventKind
    """Later releases may add kinds."""
    turn: int | None
    """The turn after the step, if it is known."""
    phase: str | None
    player: str | None
    """The last player who moved a piece. VASSAL records nobody for other steps."""
    undone: bool
    """Whether Undo took it back. Leave these out, and the rest lead from `start` to the log's end."""
    piece: LoggedPiece | None = None
    """For move, add, remove and change: the piece as it then is."""
    origin: LoggedPlace | None = None
    """For move and remove."""
    destination: LoggedPlace | None = None
    """For move, add and change."""
    name: str | None = None
    """The track, the status or the dice."""
    nation: str | None = None
    """For status."""
    value: str | int | None = None
    """A track's number, a status's level, a roll's result, a line of chat, or the step that is undone."""


class LogStart(PackModel):
    """How the game stands as the log begins."""

    turn: int | None
    phase: str | None
    tracks: dict[str, int]
    pieces: tuple[StartingPiece, ...]


class LogEvents(PackModel):
    """A VASSAL log. It holds no password, and unless `revealed` nothing that is hidden from an opponent."""

    format: Literal[1] = 1
    module: str | None
    version: str | None
    scenario: str | None
    revealed: bool
    players: dict[str, str]
    """The side of each player, by name."""
    steps: int
    start: LogStart
    events: tuple[LogEvent, ...]
