"""The parts of the pack that hold factors and combat."""

from typing import Literal

from hexwright.model.base import PackModel
from hexwright.model.pack.expressions import PackExact, PackExpression


class PackEntry(PackModel):
    name: str
    cite: tuple[str, ...]
    """The sections that it comes from."""
    text: str | None
    trees: dict[str, PackExpression] = {}
    """Its expressions as trees, each under the key that has its text. Left out if it has none."""


class PackFactor(PackModel):
    """One figure of a unit's face."""

    value: PackExact | None
    """Null if it has no number."""
    mark: str
    """What is printed with the number, such as () or *. Empty for none."""


class PackStrengthChange(PackModel):
    """What is done to a strength. Of several changes, all multiply before any adds."""

    times: PackExact
    plus: PackExact


class PackEffect(PackModel):
    """What a terrain or a feature does to a battle."""

    attack: PackStrengthChange
    defense: PackStrengthChange
    shift: int
    roll: int


class PackDice(PackModel):
    """Dice that are rolled together."""

    name: str
    count: int
    sides: int
    plus: int
    """What is added to their total."""
    faces: tuple[str, ...] = ()
    """Left out for dice that are numbered from 1."""
    asks: bool = False
    """Whether the player says how many to roll."""


class PackCombatColumn(PackModel):
    """A column of a combat table."""

    heading: str
    least: PackExact
    """The ratio, the difference or the attack that reaches it. What reaches no column takes the first."""
    strict: bool
    """Whether `least` itself falls short, as in "over 4:1"."""


class PackCombatRow(PackModel):
    """A row of a combat table. A roll beyond the table takes the nearest."""

    heading: str
    least: int
    most: int
    results: tuple[str, ...]
    """One for each column."""


class PackCombatTable(PackEntry):
    """A combat results table."""

    when: str | None
    by: Literal["odds", "difference", "attack"]
    columns: tuple[PackCombatColumn, ...]
    """From the attacker's worst to the best."""
    rows: tuple[PackCombatRow, ...]
    """From the lowest roll."""


class PackModifier(PackEntry):
    """Something that changes a battle. Each amount is an expression."""

    subject: Literal["battle", "attacker", "defender"]
    when: str | None = None
    attack_times: str | None = None
    attack_plus: str | None = None
    defense_times: str | None = None
    defense_plus: str | None = None
    shift: str | None = None
    roll: str | None = None


class PackCombat(PackEntry):
    """How a battle is fought."""

    dice: PackDice
    attack: str
    """A unit's strength in attack."""
    defense: str
    hits_at_least: str | None = None
    """Where dice are rolled to hit, this or the next is the roll that a unit needs."""
    hits_at_most: str | None = None
    round: Literal["down", "up", "nearest"] | None
    modifiers: tuple[PackModifier, ...]
    tables: tuple[PackCombatTable, ...]
    """The first whose `when` holds is used."""
    results: dict[str, str]
    """What each result means."""
