"""The tables of a draft. Each is put in use as what it seems to be, if the game still builds with it."""

import re
from collections import defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from hexwright.documents import SUFFIXES
from hexwright.export.drafting.draft import DraftLine, GameDraft
from hexwright.export.drafting.sides import add_sides
from hexwright.export.drafting.trial import DraftTrial
from hexwright.findings import Finding
from hexwright.findings.wording import listed
from hexwright.formats.yaml_writer import Plain
from hexwright.resolve.game_file import GAME_FILE
from hexwright.resolve.printed_tables.kinds import KINDS_IN_WORDS, TableKind
from hexwright.resolve.printed_tables.listing import ListedTable, TableEntry

# Each kind may refer to those before it.
_ORDER: tuple[TableKind, ...] = (
    "features",
    "terrain",
    "spaces",
    "hexes",
    "hexsides",
    "places",
    "units",
    "combat",
    "lookup",
    "setup",
    "chart",
)
_ON_THE_MAP = ("hexes", "hexsides", "places", "setup")
_ONLY_ONE = ("terrain", "features", "combat")
_OF_SCENARIO = re.compile(r"scenario|campaign", re.IGNORECASE)
_MOST_NAMED = 3


class _Candidate(NamedTuple):
    table: ListedTable
    use: TableEntry

    @property
    def file(self) -> str:
        return str(self.use.entry["file"])

    @property
    def title(self) -> str:
        return self.table.name or PurePosixPath(self.file).stem

    @property
    def label(self) -> str:
        return f"'{self.table.name}' in {self.file}" if self.table.name else self.file


class TableDrafter:
    def __init__(self, trial: DraftTrial, has_labels: bool) -> None:
        self.used: set[TableKind] = set()
        self._trial = trial
        self._draft: GameDraft = trial.draft
        self._can_place = has_labels
        self._waiting: list[str] = []  # for the map
        self._refused: dict[TableKind, list[tuple[_Candidate, Finding]]] = defaultdict(list)

    def add_tables(self, tables: list[ListedTable]) -> None:
        candidates = [_Candidate(table, use) for table in tables for use in table.uses]
        for kind in _ORDER:
            for candidate in candidates:
                if candidate.use.kind == kind:
                    self._add(candidate)
            if kind == "units":
                add_sides(self._trial)
        self._ask_about_held()

    def _add(self, candidate: _Candidate) -> None:
        kind = candidate.use.kind
        is_spare = kind in _ONLY_ONE and any(line.keys == candidate.use.keys for line in self._draft.lines)
        if kind == "chart" or (is_spare and kind in self.used):
            self._add_chart(candidate)
            return
        if is_spare:
            # It takes the place of one that was refused.
            self._draft.lines[:] = [line for line in self._draft.lines if line.keys != candidate.use.keys]
        line = self._draft.add(self._choose_keys(candidate), _spell_entry(candidate), is_held=True)
        if kind in _ON_THE_MAP and not self._can_place:
            self._waiting.append(candidate.label)
        elif errors := self._admit(candidate, line):
            self._refused[kind].append((candidate, errors[0]))
        else:
            self.used.add(kind)
            self._can_place |= kind == "spaces"
        state = ", not yet in use" if line.is_held else ""
        self._draft.account.append(f"{candidate.label}: {KINDS_IN_WORDS[kind]}{state}")

    def _admit(self, candidate: _Candidate, line: DraftLine) -> list[Finding]:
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
        for kind, refused in self._refused.items():
            (first, error), *others = refused
            place = "" if error.file == GAME_FILE else f" ({_locate(error)})"
            hint = f"; {error.hint}" if error.hint else ""
            more = f" Also left out: {_list_few([other.label for other, _ in others])}." if others else ""
            questions.append(
                f"How is {first.label} to be read? It seems to be {KINDS_IN_WORDS[kind]}, but "
                f"{error.message}{place}{hint}. Take the # off its line to see all that is wrong.{more}"
            )
        if sum(line.keys[0] == "scenarios" for line in self._draft.lines) > 1:
            questions.append(
                "Which set-ups make up each scenario? They are grouped by their order and titles."
            )


def _spell_entry(candidate: _Candidate) -> Plain:
    entry = candidate.use.entry
    return candidate.file if list(entry) == ["file"] else entry


def _locate(error: Finding) -> str:
    return error.where or (f"line {error.line}" if error.line else error.file)


def _list_few(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        return f"{', '.join(names[:_MOST_NAMED])} and {len(names) - _MOST_NAMED} more"
    return listed(names)
