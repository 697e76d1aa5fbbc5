"""The tables of a draft. Each is put in use as what it seems to be, if the game still builds with it."""

import re
from collections import defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from hexwright.documents import SUFFIXES
from hexwright.documents.wording import COMMENTARY
from hexwright.export.drafting.draft import DraftLine, GameDraft
from hexwright.export.drafting.sides import add_sides
from hexwright.export.drafting.trial import DraftTrial
from hexwright.findings import Finding
from hexwright.findings.wording import list_first, listed
from hexwright.formats.yaml_writer import Plain
from hexwright.resolve.game_file import GAME_FILE
from hexwright.resolve.printed_tables.kinds import KINDS_IN_WORDS, TableKind
from hexwright.resolve.printed_tables.listing import ListedTable, TableEntry, list_factor_names
from hexwright.rules.combat.binding import NO_STRENGTH

# Each kind may refer to those before it.
_ORDER: tuple[TableKind, ...] = (
    "features",
    "terrain",
    "spaces",
    "matrix",
    "hexes",
    "hexsides",
    "places",
    "units",
    "combat",
    "lookup",
    "setup",
    "chart",
)
_ON_THE_MAP = ("matrix", "hexes", "hexsides", "places", "setup")
_ONLY_ONE = ("terrain", "features", "combat")
_OF_SCENARIO = re.compile(r"scenario|campaign", re.IGNORECASE)
_OF_ARRIVALS = re.compile(r"reinforce|arriv", re.IGNORECASE)
_UNNAMED_SHEET = re.compile(r"(?:sheet|tabelle|feuille?|hoja|foglio) ?[0-9]+", re.IGNORECASE)
_DICE = re.compile(r"\b[0-9]?d[0-9]+\b")
_MOST_NAMED = 3


class _Candidate(NamedTuple):
    table: ListedTable
    use: TableEntry

    @property
    def file(self) -> str:
        return str(self.use.entry["file"])

    @property
    def title(self) -> str:
        if self.table.name and not _UNNAMED_SHEET.fullmatch(self.table.name):
            return self.table.name
        return PurePosixPath(self.file).stem

    @property
    def label(self) -> str:
        return f"'{self.table.name}' in {self.file}" if self.table.name else self.file

    @property
    def is_in_errata(self) -> bool:
        """Whether it stands in errata or an FAQ, where it may only correct or quote another table."""
        is_printed = PurePosixPath(self.file).suffix.lower() in SUFFIXES
        return is_printed and bool(COMMENTARY.search(f"{self.file} {self.title}".replace("_", " ")))


class TableDrafter:
    def __init__(self, trial: DraftTrial, has_labels: bool) -> None:
        self.used: set[TableKind] = set()
        self._trial = trial
        self._draft: GameDraft = trial.draft
        self._can_place = has_labels
        self._factor_names: set[tuple[str, ...]] = set()  # of each table of units that is in use
        self._waiting: list[str] = []  # for the map
        self._refused: dict[TableKind, list[tuple[_Candidate, Finding]]] = defaultdict(list)

    def add_tables(self, tables: list[ListedTable]) -> None:
        candidates = [_Candidate(table, use) for table in tables for use in table.uses]
        kinds_elsewhere = {each.use.kind for each in candidates if not each.is_in_errata} - {"chart"}
        in_errata = [each for each in candidates if each.is_in_errata and each.use.kind in kinds_elsewhere]
        candidates = [each for each in candidates if each not in in_errata]
        if labels := list(dict.fromkeys(each.label for each in in_errata)):
            self._draft.questions.append(
                f"Does the game need {_list_few(labels)}? It stands in errata, and may only "
                "correct another table. `hexwright tables` gives its line for game.yaml."
            )
        for kind in _ORDER:
            alike = [candidate for candidate in candidates if candidate.use.kind == kind]
            for candidate in _begin_with_setup(alike) if kind == "setup" else alike:
                self._add(candidate)
            if kind == "units":
                add_sides(self._trial)
                self._name_factors()
        self._ask_about_held()

    def _add(self, candidate: _Candidate) -> None:
        kind = candidate.use.kind
        if kind == "chart" or (kind in _ONLY_ONE and kind in self.used):
            self._add_chart(candidate)
            return
        line = self._draft.add(self._choose_keys(candidate), _spell_entry(candidate), is_held=True)
        if kind in _ON_THE_MAP and not self._can_place:
            self._waiting.append(candidate.label)
        elif errors := self._admit(candidate, line):
            self._refused[kind].append((candidate, errors[0]))
        else:
            self.used.add(kind)
            self._can_place |= kind == "spaces"
            if kind == "units" and candidate.table.sheet:
                self._factor_names.add(tuple(list_factor_names(candidate.table.sheet)))
        state = ", not yet in use" if line.is_held else ""
        self._draft.account.append(f"{candidate.label}: {KINDS_IN_WORDS[kind]}{state}")

    def _name_factors(self) -> None:
        """Name the factors after their columns, if all tables of units head those alike."""
        if len(self._factor_names) == 1 and (names := self._factor_names.pop()):
            line = self._draft.add(("factors",), list(names))
            if self._trial.admit(line):
                self._draft.lines.remove(line)

    def _admit(self, candidate: _Candidate, line: DraftLine) -> list[Finding]:
        if candidate.use.kind == "combat" and (dice := _find_dice(candidate.table)):
            dice_line = self._draft.add(("combat", "dice"), dice, is_held=True)
            return self._trial.admit(line, dice_line)
        errors = self._trial.admit(line)
        shares_scenario = sum(other.keys == line.keys for other in self._draft.lines) > 1
        if errors and candidate.use.kind == "setup" and shares_scenario:
            # It may place the same units again.
            shared, line.keys = line.keys, self._name_scenario(candidate)
            if not self._trial.admit(line):
                return []
            line.keys = shared
        return errors

    def _add_chart(self, candidate: _Candidate) -> None:
        # A rulebook's charts are in the module's help already.
        if candidate.use.kind != "chart" or PurePosixPath(candidate.file).suffix.lower() not in SUFFIXES:
            entry = {key: value for key, value in candidate.use.entry.items() if key in ("file", "sheet")}
            line = self._draft.add(("charts", self._draft.choose_key(("charts",), candidate.title)), entry)
            if errors := self._trial.admit(line):
                self._refused["chart"].append((candidate, errors[0]))
            self._draft.account.append(f"{candidate.label}: {KINDS_IN_WORDS['chart']}")

    def _choose_keys(self, candidate: _Candidate) -> tuple[str, ...]:
        if candidate.use.kind == "lookup":
            return "tables", self._draft.choose_key(("tables",), candidate.title)
        if candidate.use.kind != "setup":
            return candidate.use.keys
        # Each side's set-up, and the reinforcements, follow the table that begins their scenario.
        earlier = [line.keys for line in self._draft.lines if line.keys[0] == "scenarios"]
        if earlier and not _OF_SCENARIO.search(candidate.title):
            return earlier[-1]
        return self._name_scenario(candidate)

    def _name_scenario(self, candidate: _Candidate) -> tuple[str, ...]:
        return "scenarios", self._draft.choose_key(("scenarios",), candidate.title), "setup"

    def _ask_about_held(self) -> None:
        questions = self._draft.questions
        if self._waiting:
            questions.append(
                f"Once the map's hexes or spaces have their names, take the # off {_list_few(self._waiting)}."
            )
        for refused in self._refused.values():
            asked = [_ask_about_refused(candidate, error) for candidate, error in refused[:_MOST_NAMED]]
            if others := [candidate.label for candidate, _ in refused[_MOST_NAMED:]]:
                asked[-1] += f" Also left out: {_list_few(others)}."
            questions += asked
        if sum(line.keys[0] == "scenarios" for line in self._draft.lines) > 1:
            questions.append(
                "Which set-ups make up each scenario? They are grouped by their order and titles."
            )


def _ask_about_refused(candidate: _Candidate, error: Finding) -> str:
    if error.message == NO_STRENGTH:
        return (
            "Which figures on a counter are its attack and defense? Name them, as in "
            f"`factors: [attack, defense, move]`, and take the # off {candidate.label}."
        )
    reason = error.message if error.file == GAME_FILE else f"{error.message} ({_locate(error)})"
    if error.hint:
        reason += f"; {error.hint}"
    if not reason.endswith("?"):
        reason += "."
    return (
        f"How is {candidate.label} to be read? It seems to be {KINDS_IN_WORDS[candidate.use.kind]}, "
        f"but {reason} Take the # off its line to see all that is wrong."
    )


def _begin_with_setup(setups: list[_Candidate]) -> list[_Candidate]:
    """The tables in order, but with any reinforcements that lead them after the first true set-up."""
    for place, candidate in enumerate(setups):
        if not _OF_ARRIVALS.search(candidate.title):
            return [candidate, *setups[:place], *setups[place + 1 :]]
    return setups


def _find_dice(table: ListedTable) -> str | None:
    """The dice that the table's corner names, as `2d6`."""
    named = _DICE.search(table.sheet.rows[0][0].lower()) if table.sheet else None
    return named.group() if named else None


def _spell_entry(candidate: _Candidate) -> Plain:
    entry = candidate.use.entry
    return candidate.file if list(entry) == ["file"] else entry


def _locate(error: Finding) -> str:
    return error.where or (f"line {error.line}" if error.line else error.file)


def _list_few(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        return list_first(names, _MOST_NAMED)
    return listed(names)
