"""A battle on a table: its column, and its result."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from hexwright.export.module.battles.markers import HAND_SHIFT, MODIFIER, ODDS, RESULT, SHIFT
from hexwright.export.module.battles.selection import SelectionProgram
from hexwright.export.module.battles.strengths import SideSum
from hexwright.export.module.builder import LeftToPlayers
from hexwright.export.module.chat_lines import SPACE, THEN, escape, show_number, show_signed, tell, tell_if
from hexwright.export.module.names import list_engine_names
from hexwright.export.module.programs import Program
from hexwright.export.module.rolling import PLAYER, roll_total
from hexwright.export.module.translation import numbers
from hexwright.export.module.translation.choices import Choice, choose, combine, fix, write_integer
from hexwright.export.module.translation.code import (
    TRUE,
    Untranslatable,
    add_up,
    concatenate,
    is_positive,
    pick,
    quote,
    read_integer,
)
from hexwright.export.module.translation.numbers import EngineNumber, as_number
from hexwright.export.module.translation.scope import Scope
from hexwright.findings.wording import cut_to_length
from hexwright.rules.combat.entries import Combat, CombatTable
from hexwright.rules.combat.tables import ResultsTable, count_totals
from hexwright.rules.errors import Undecidable

_TABLE, _REACHED = "Battle_Table", "Battle_Reached"
# With more columns times modifiers, the chances would make the module much larger. They are then left out.
_MOST_CHANCES = 3000
# In letters. A longer result is cut short on the marker.
LONGEST_RESULT = 10
_DASHES = "-\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}"


class TableColumn(NamedTuple):
    table: CombatTable
    place: int

    @property
    def heading(self) -> str:
        return self.table.results.columns[self.place].heading

    def find_result(self, roll: int) -> str | None:
        try:
            return self.table.results.find_row(roll).results[self.place]
        except Undecidable:
            return None


class TableFight:
    """The steps of a battle that depend on its being fought on a table."""

    kept = (_TABLE, _REACHED)
    can_shift = True

    def __init__(self, combat: Combat) -> None:
        self._combat = combat
        self._table = choose(read_integer(_TABLE), combat.tables)
        self._shifted = add_up(map(read_integer, (_REACHED, SHIFT, HAND_SHIFT)))
        last = write_integer(self._table.map(lambda table: len(table.results.columns) - 1))
        self._place = f"Math.max(0, Math.min({last}, {self._shifted}))"
        self._column = self._read_column(self._place)
        self._measure = '""'

    def list_plaque_texts(self) -> tuple[list[str], list[str]]:
        """The odds and the results that a marker may show."""
        tables = [table.results for table in self._combat.tables]
        headings = [column.heading for table in tables for column in table.columns]
        return headings, [
            _abridge(result) for table in tables for row in table.rows for result in row.results
        ]

    def _read_column(self, place: str) -> Choice:
        tables = self._combat.tables
        widest = max(len(table.results.columns) for table in tables)
        columns = []
        for table in tables:
            columns += [
                TableColumn(table, min(place, len(table.results.columns) - 1)) for place in range(widest)
            ]
        return choose(f"({self._table.key} * {widest} + {place})", columns)

    def work_out(self, program: SelectionProgram, target: Choice, attack: SideSum, defense: SideSum) -> None:
        self._choose_table(program, target)
        reached = measure = "0"
        for place, table in enumerate(self._combat.tables):
            is_it = f"({read_integer(_TABLE)} == {place})" if place else TRUE
            reached = pick(is_it, _write_reached(table.results, attack.total, defense.total), reached)
            measure = pick(is_it, _write_measure(table.results, attack.total, defense.total), measure)
        program.set(_REACHED, reached)
        self._measure = measure

    def _choose_table(self, program: SelectionProgram, target: Choice) -> None:
        """The first whose `when` holds. The player is asked if none does, or if one cannot be judged."""
        tables, chosen = self._combat.tables, "(-1)"
        for place, table in reversed(list(enumerate(tables))):
            if table.when is None:
                chosen = str(place)
                continue
            try:
                when = program.translator.translate_truth(table.when.tree, Scope(subject=target))
                chosen = pick(when.holds, str(place), pick(when.fails, chosen, "(-1)"))
            except Untranslatable as refusal:
                left = LeftToPlayers(
                    f"the choice of the table '{table.name}'", refusal.reason, table.origin.at()
                )
                program.routines.builder.left_to_players.append(left)
                chosen = "(-1)"
        is_open = f"({program.keep_integer(_TABLE, chosen)} < 0)"
        if not chosen.isdecimal():
            self._ask_for_table(program, is_open)

    def _ask_for_table(self, program: Program, is_open: str) -> None:
        names = list_engine_names(table.name for table in self._combat.tables)
        choices = [(name, place + 1) for place, name in enumerate(names)]
        answer = program.ask("Battle_Answer", "Which table is this battle fought on?", choices, is_open)
        program.set(
            _TABLE, pick(is_open, write_integer(answer.map(lambda one: (one or 0) - 1)), read_integer(_TABLE))
        )
        program.stop_if(is_open)

    def ask_for_column(self, program: Program) -> None:
        """Have the player name a column, for a battle that has no marker."""
        columns = [
            (number, TableColumn(table, place))
            for number, table in enumerate(self._combat.tables)
            for place in range(len(table.results.columns))
        ]
        # A colon is safe here, though not in the name of a map.
        texts = list_engine_names(
            self._name_column(column).replace(":", "\N{RATIO}") for _, column in columns
        )
        answer = program.ask("Battle_Answer", "Which column?", zip(texts, columns, strict=True))
        program.stop_if(f"({write_integer(answer.map(lambda one: int(one is None)))} == 1)")
        program.set(_TABLE, write_integer(answer.map(lambda one: one[0] if one else 0)))
        program.set(_REACHED, write_integer(answer.map(lambda one: one[1].place if one else 0)))

    def _name_column(self, column: TableColumn) -> str:
        return column.heading + (f" of {column.table.name}" if len(self._combat.tables) > 1 else "")

    def explain(self, program: Program, shifts: Sequence[str], rolls: Sequence[str]) -> None:
        """Say the rest of the sum. `shifts` and `rolls` are code for its steps of each kind."""
        reached = tell(self._read_column(read_integer(_REACHED)), lambda column: escape(column.heading))
        program.say(
            *self._write_column(),
            quote(THEN),
            self._measure,
            '" gives "',
            reached,
            *shifts,
            self._write_end(),
        )
        program.say(*self._write_dice(), *rolls, self._write_chances())

    def describe(self) -> list[str]:
        """The parts of a line that says how the battle stands."""
        return [
            *self._write_column(),
            self._write_end(),
            quote(THEN),
            *self._write_dice(),
            self._write_chances(),
        ]

    def _write_column(self) -> list[str]:
        return ['"Column: "', tell(self._column, lambda column: escape(self._name_column(column)))]

    def _write_end(self) -> str:
        heading = tell(self._column, lambda column: escape(column.heading))
        return tell_if(f"({self._shifted} != {self._place})", f"{THEN}The table ends at ", heading)

    def _write_dice(self) -> list[str]:
        return [quote(f"Roll: {escape(self._combat.dice.name)}"), self._write_modifier()]

    def _write_modifier(self) -> str:
        return tell_if(f"({MODIFIER} != 0)", SPACE, show_signed(MODIFIER))

    def _write_chances(self) -> str:
        ways = count_totals(self._combat.dice)
        least, most = self._find_rolls()
        modifier = read_clamped(MODIFIER, least - max(ways), most - min(ways))
        if len(modifier.values) * len(self._column.distinct) > _MOST_CHANCES:
            return '""'

        def list_chances(column: TableColumn, added: int) -> str:
            chances: Counter[str] = Counter()
            for total, count in ways.items():
                chances[self._name_result(column.find_result(total + added) or "no result")] += count
            listed = [f"{escape(result)} {count}/{sum(ways.values())}" for result, count in chances.items()]
            return f"{THEN}Chances: {', '.join(listed)}"

        return tell(combine(list_chances, self._column, modifier), str)

    def _find_rolls(self) -> tuple[int, int]:
        rows = [row for table in self._combat.tables for row in table.results.rows]
        return min(row.least for row in rows), max(row.most for row in rows)

    def show(self, program: Program) -> None:
        """Set what the marker is to show."""
        heading = tell(self._column, lambda column: escape(column.heading))
        program.set(ODDS, concatenate('"<html>"', heading))

    def roll(self, program: Program, title: Sequence[str]) -> None:
        rolled = roll_total(program, self._combat.dice, MODIFIER)
        result = combine(
            TableColumn.find_result, self._column, read_clamped(rolled.total, *self._find_rolls())
        )
        result = program.keep_choice("Battle_Outcome", result)
        column = tell(self._column, lambda column: escape(self._name_column(column)))
        program.say(
            *title, PLAYER, rolled.text, '" on "', column, quote(THEN), tell(result, self._explain_result)
        )
        program.set(RESULT, concatenate('"<html>"', tell(result, lambda text: escape(_abridge(text or "?")))))

    def _explain_result(self, result: str | None) -> str:
        if result is None:
            return "The table has no row for that roll"
        meaning = self._combat.explain_result(result)
        name = self._name_result(result)
        return escape(f"{name}: {meaning}" if meaning and meaning != name else name)

    def _name_result(self, result: str) -> str:
        """A dash would read as a minus sign in a line of figures, so its meaning stands for it."""
        if result.strip(_DASHES):
            return result
        return self._combat.explain_result(result) or result


def read_clamped(integer: str, least: int, most: int) -> Choice:
    """A whole number that stops at these limits."""
    return choose(f"(Math.max({least}, Math.min({most}, {integer})) - ({least}))", range(least, most + 1))


def _abridge(result: str) -> str:
    return cut_to_length(result, LONGEST_RESULT)


def _write_reached(table: ResultsTable, attack: EngineNumber, defense: EngineNumber) -> str:
    """Code for the place that `find_column` gives. The columns rise, so those reached are counted."""
    reached = []
    for column in table.columns[1:]:
        needed = as_number(fix(Fraction(column.least)))
        if table.by != "attack":
            needed = numbers.calculate("*" if table.by == "odds" else "+", needed, defense)
        reached.append(
            pick(numbers.compare(">" if column.is_strict else ">=", attack, needed).holds, "1", "0")
        )
    return pick(is_positive(attack.top.code), add_up(reached), "0") if table.by == "odds" else add_up(reached)


def _write_measure(table: ResultsTable, attack: EngineNumber, defense: EngineNumber) -> str:
    if table.by == "odds":
        return f'{show_number(attack)}.concat(" to ").concat({show_number(defense)})'
    if table.by == "difference":
        return concatenate('"A difference of "', show_number(numbers.calculate("-", attack, defense)))
    return concatenate('"An attack of "', show_number(attack))
