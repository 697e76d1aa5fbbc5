"""The parts of the pack that hold rules. Expressions are given as they are written, and as trees."""

from typing import Any, Literal

from hexwright.model.base import PackModel
from hexwright.model.pack.combat import PackCombat, PackEntry
from hexwright.model.pack.expressions import PackBandRow
from hexwright.model.pack.places import PackPrintedTrack


class PackTrack(PackModel):
    """A number that players keep count of."""

    name: str
    start: int
    min: int
    max: int
    printed: PackPrintedTrack | None = None
    """Left out unless it is printed on a map."""


class PackPatch(PackModel):
    """One change that a layer makes to the sources. Its values are text, as they were written."""

    op: Literal["add", "remove", "replace"]
    path: tuple[str, ...]
    old: Any
    new: Any
    scenarios: tuple[str, ...]
    """For a patch to `setup`, the only ones that it is for. Empty for all."""


class PackLayer(PackEntry):
    """An erratum, an optional rule, an event card or a house rule."""

    kind: Literal["erratum", "option", "card", "house rule"]
    date: str | None
    applies_to: tuple[str, ...]
    on: bool | None = None
    """Whether it is on in the first entry of `rules`."""
    needs: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    changes: tuple[Literal["rules", "units", "setup", "game"], ...] = ()
    """What it patches. `game` is all that scenarios share, such as the terrain."""
    patches: tuple[PackPatch, ...] = ()


class PackTerm(PackEntry):
    """A name for an expression."""

    means: str


class PackRule(PackEntry):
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
    scenarios: tuple[str, ...] = ()
    """Those that it is kept to. Left out if it is for all."""


class PackTable(PackEntry):
    """A lookup table."""

    by: dict[str, tuple[str, ...]]
    columns: tuple[str, ...]
    rows: dict[str, tuple[str, ...]]
    assume: str | None
    cases: tuple[PackBandRow, ...] = ()
    """Its results in order. The last whose bands hold counts, or else `otherwise`, or else `assume`."""


class PackLevel(PackEntry):
    """One level of a status."""

    nations: tuple[str, ...]
    gives: dict[str, str]


class PackChange(PackEntry):
    """A trigger that moves a nation to another level."""

    nations: tuple[str, ...]
    from_levels: tuple[str, ...]
    to: str
    when: str


class PackStatus(PackEntry):
    """Something of which each nation has one level."""

    levels: tuple[PackLevel, ...]
    default: str | None
    changes: tuple[PackChange, ...]


class PackIncome(PackEntry):
    """What nations or sides gain each turn."""

    of: str
    to: tuple[str, ...]
    when: str | None
    amount: str


class PackWithdrawal(PackEntry):
    """Units that leave the game."""

    turn: int
    units: tuple[str, ...]


class PackBudget(PackEntry):
    """Points to be spent in a series of choices."""

    choices: dict[str, str]
    total: str
    require: dict[str, str]
    """In `trees`, each is under `require/` and its name."""
    remainder: str | None


class PackPoints(PackEntry):
    """Victory points for one thing. In its expressions, `this` is the side."""

    to: tuple[str, ...]
    when: str | None
    amount: str


class PackOutright(PackEntry):
    """A result that ends the game at once."""

    when: str


class PackVictory(PackEntry):
    """How a game is won."""

    scenarios: tuple[str, ...]
    """Empty for those that no other entry names."""
    points: tuple[PackPoints, ...]
    score: str | None
    """Null unless it is written. `trees` has the usual one too."""
    levels: dict[str, str]
    cases: tuple[PackBandRow, ...]
    """The levels in order, as a table by the score, which is first rounded down."""
    outright: tuple[PackOutright, ...]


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
    victory: tuple[PackVictory, ...] = ()
    combat: PackCombat | None = None


class PackRuleChoice(PackRules):
    """How the rules differ from the first entry of `rules`, when of their layers just `options` are on.

    Each list has the entries that are new, or take the place of one of their name. `combat` is given whole.
    """

    removed: dict[str, tuple[str, ...]]
    """The names of the entries that are gone, by their kind."""


class PackColumns(PackModel):
    """The headings of the maker's own columns in each kind of table, even of those that are empty."""

    units: tuple[str, ...]
    setups: tuple[str, ...]
    hexes: tuple[str, ...]
    places: tuple[str, ...]


class PackOutlook(PackModel):
    """Statuses and income from one turn until the next that is listed, if no unit moves and no track does."""

    turn: int
    statuses: dict[str, dict[str, str]]
    """By status, each nation's level."""
    income: dict[str, dict[str, float | None]]
    """By nation or side, the amount of each resource; null where the sources do not settle it."""
