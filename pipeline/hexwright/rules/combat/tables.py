"""A combat results table, with its columns and rows in order."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.model.combat_spec import ColumnBasis
from hexwright.model.play import Dice
from hexwright.rules.errors import Undecidable
from hexwright.rules.values import ExactNumber


class CombatColumn(NamedTuple):
    heading: str  # as players read it: "3:2"
    least: Fraction  # the ratio, the difference or the attack that reaches it. The first column needs none
    is_strict: bool  # whether `least` itself falls short, as in "over 4:1"
    at: Source


class CombatRow(NamedTuple):
    heading: str
    least: int  # the rolls that it is for. An open end is given as the roll that is written
    most: int
    results: tuple[str, ...]  # one for each column
    at: Source


class ResultsTable(NamedTuple):
    """The columns run from the attacker's worst to the best, and the rows from the lowest roll."""

    by: ColumnBasis
    columns: tuple[CombatColumn, ...]
    rows: tuple[CombatRow, ...]

    def find_column(self, attack: ExactNumber, defense: ExactNumber) -> int:
        """The place of the highest column that these strengths reach, or else of the first.

        By odds, an attack of nothing takes the first column, and any other against nothing the last.
        """
        if self.by == "odds" and attack <= 0:
            return 0
        reached = 0
        for place, column in enumerate(self.columns):
            needed = {"odds": column.least * defense, "difference": column.least + defense}.get(
                self.by, column.least
            )
            if attack > needed or (attack == needed and not column.is_strict):
                reached = place
        return reached

    def shift_column(self, place: int, shift: int) -> int:
        """The place of the column after a shift, which stops at the table's ends."""
        return min(max(place + shift, 0), len(self.columns) - 1)

    def find_row(self, roll: int) -> CombatRow:
        """The row of a modified roll, which stops at the table's ends. Raises Undecidable in a gap."""
        on_table = min(max(roll, self.rows[0].least), max(row.most for row in self.rows))
        for row in reversed(self.rows):
            if row.least <= on_table <= row.most:
                return row
        raise Undecidable(f"the combat table has no row for a roll of {roll}")


def count_totals(dice: Dice) -> dict[int, int]:
    """The number of ways to roll each total, from the lowest."""
    ways = Counter({dice.plus: 1})
    for _ in range(dice.number):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, dice.sides + 1):
                ways[total + face] += count
    return dict(sorted(ways.items()))
