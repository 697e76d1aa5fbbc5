"""The lines of a printed set-up list as entries: which units, where and when."""

import copy
import re
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.board.places import LocationParser, standardize_place
from hexwright.findings import Source
from hexwright.findings.diagnostics import Diagnostics
from hexwright.model.rows import SetupRow
from hexwright.resolve.leaders import parse_leader
from hexwright.resolve.setup_lists.brackets import Labelled, cut_at, join_parts, split_at_colon
from hexwright.resolve.setup_lists.headings import Headings, WrittenValue
from hexwright.resolve.setup_lists.items import ItemReader
from hexwright.resolve.setup_lists.lines import ListLine, describe_unread, find_flaw
from hexwright.resolve.setup_lists.phrases import (
    LONGEST_HEADING,
    UnitAndPlace,
    list_words_pointed_to,
    split_after_turn,
    split_count,
    split_unit_and_place,
)
from hexwright.resolve.setup_lists.sections import UnknownSections, describe_unheeded, has_proviso
from hexwright.resolve.setup_lists.unit_matcher import UnitMatcher, WantedUnits

_NUMBERED_LINE = re.compile(r"[0-9]{1,3}\. (?P<label>.+)")
_AREA = re.compile(r"(?:anywhere|within|(?:in or )?adjacent to) ", re.IGNORECASE)


class ListEntry(NamedTuple):
    """An item with its place and its turn. It is the origin of the rows that are made from it."""

    wanted: WantedUnits
    place: WrittenValue | None
    turn: WrittenValue | None

    def at(self, *path: str | int) -> Source:
        if path == ("hex",) and self.place:
            return self.place.at
        if path == ("turn",) and self.turn:
            return self.turn.at
        return self.wanted.at


class ListReader:
    """Reads one file, line by line."""

    def __init__(self, diagnostics: Diagnostics, matcher: UnitMatcher, places: LocationParser) -> None:
        self._diagnostics = diagnostics
        self._matcher = matcher
        self._places = places
        self._items = ItemReader(diagnostics, matcher)
        self._headings = Headings(matcher.is_owner)
        self._entries: list[ListEntry] = []
        # The place that was last named, where the units that follow it set up.
        self._place: WrittenValue | None = None
        # How far a line of bare units must be indented to belong to that place.
        self._least_indent = 0
        # The line that gave the place, until some units follow it.
        self._line_without_units: ListLine | None = None

    def read(self, lines: Sequence[ListLine]) -> list[ListEntry]:
        """The entries of all the lines, once each that is not understood is reported."""
        sections = UnknownSections(lines)
        for line in lines:
            count_before = len(self._entries)
            if line.heading_level:
                sections.close_before(line)
                if not self._read_markdown_heading(line):
                    sections.open(line)
            elif flaw := find_flaw(line):
                self._diagnostics.report(flaw)
            elif line.has_own_turn:
                self._read_apart(line)
            else:
                for statement in self._split_statements(line.text):
                    self._read_statement(statement, line)
            if len(self._entries) > count_before:
                self._diagnostics.findings += sections.describe_open()
        self._leave_place()
        return self._entries

    def read_row(self, row: SetupRow, owner: str | None) -> list[ListEntry]:
        """The entries of a table's row whose cell of units is a list, such as `A & B` or `A at 0101`."""
        line = ListLine(row.unit, row.at("unit"), None, 0, 0)
        if flaw := find_flaw(line):
            self._diagnostics.report(flaw)
            return []
        turn = WrittenValue(row.turn, row.at("turn")) if row.turn else None
        written = row.hex or row.region or ""
        pairs = [] if written else self._pair_units_with_places(row.unit)
        entries = []
        for units, place in pairs or [UnitAndPlace(row.unit, written)]:
            placed = WrittenValue(standardize_place(place), row.at("hex")) if place else None
            for wanted in self._items.read(units, line.at, owner):
                number = row.count if row.count > 1 and wanted.number is None else wanted.number
                entries.append(
                    ListEntry(wanted._replace(number=number, state=wanted.state or row.state), placed, turn)
                )
        return entries

    def _read_apart(self, line: ListLine) -> None:
        """Take in a line whose turn and place do not hold for the lines after it."""
        headings = copy.copy(self._headings)
        self._read_statement(line.text, line)
        self._leave_place()
        self._headings = headings

    def _read_markdown_heading(self, line: ListLine) -> bool:
        """Take in a turn, a side or a place, and return whether it is one."""
        label = line.text.removesuffix(":")
        if self._read_heading(label, line):
            return True
        if len(label) < LONGEST_HEADING and (self._places.knows(label) or self._names_leader(label)):
            self._leave_place()
            self._place = WrittenValue(label, line.at)
            return True
        return False

    def _split_statements(self, text: str) -> list[str]:
        """A line cut before each new place: `0101: A. 0102: B` has two statements."""
        if text.count(":") < 2:
            return [text]
        first, *others = cut_at(r"[.;] ", text)
        statements = [first.text]
        for part in others:
            labelled = split_at_colon(part.text)
            if labelled and self._is_place(labelled.label):
                statements.append(part.text)
            else:
                statements[-1] += part.mark + part.text
        return statements

    def _read_statement(self, statement: str, line: ListLine) -> None:
        """Take in one statement: any headings at its start, and then its place and its units."""
        text = self._read_leading_headings(statement, line)
        if text is None:
            return
        # A unit's name goes before all else, whatever it looks like.
        if self._matcher.is_name(text):
            self._read_bare_units(text, line)
        elif labelled := split_at_colon(text):
            self._read_labelled(labelled, line)
        elif self._read_heading(text, line):
            return
        elif labelled := self._split_after_hex(text):
            self._place_units(labelled.rest, labelled.label, line)
        else:
            self._read_bare_units(text, line)

    def _read_leading_headings(self, text: str, line: ListLine) -> str | None:
        """Record the headings of `Turn 2: Blue set-up: ...`, and return the text after them, if any."""
        while True:
            text = self._part_turn_from_place(text)
            labelled = split_at_colon(text)
            if labelled is None:
                return text
            if not self._read_heading(labelled.label, line, has_text_after=bool(labelled.rest)):
                return text
            if not labelled.rest:
                return None
            text = labelled.rest

    def _part_turn_from_place(self, text: str) -> str:
        """`Turn 2 (0101): A` as `Turn 2: 0101: A`. Other words after a turn, such as its date, stay."""
        label, units = split_at_colon(text) or (text, "")
        parts = split_after_turn(label)
        if parts is None:
            return text
        # A year or an hour may be a hex's label too, so among other words a hex must be pointed to.
        points_to_hex = any(map(self._places.exact, list_words_pointed_to(parts.more)))
        if points_to_hex or self._is_place(parts.more):
            return f"{parts.turn}: {parts.more}: {units}"
        return text

    def _read_heading(self, label: str, line: ListLine, has_text_after: bool = False) -> bool:
        """Record the turn, owner or stage that `label` gives, and return whether it is a heading.

        `has_text_after` says that more text follows the label on its line.
        """
        if self._places.knows(label) or not self._headings.read(label, line.at, has_text_after):
            return False
        # What follows a turn in brackets is passed over, which is right for its date.
        _, _, gloss = label.partition("(")
        if has_proviso(gloss):
            self._diagnostics.report(describe_unheeded(line._replace(text=label)))
        self._leave_place()
        return True

    def _read_labelled(self, labelled: Labelled, line: ListLine) -> None:
        """Place the units of `0101: Guns`, or of `Guns: 0101`."""
        label, rest = labelled
        place = rest if self._places.knows(rest) else rest.removesuffix(".")
        is_place = self._is_place(place) or (_AREA.match(place) and not self._matcher.is_name(place))
        if is_place and not self._places.knows(label) and self._items.are_names(label):
            self._place_units(label, place, line)
        else:
            self._place_units(rest, label, line)

    def _split_after_hex(self, text: str) -> Labelled | None:
        """The hex and the units of `0101 1st Army`, which has no colon."""
        label, _, rest = text.partition(" ")
        if self._places.exact(label) and not split_count(text):
            return Labelled(label, rest.lstrip("-–— "))
        return None

    def _place_units(self, units: str, place: str, line: ListLine) -> None:
        """Begin a new place, with any units that stand on its own line."""
        if not place:
            self._diagnostics.report(
                describe_unread(line, "'{text}' is not understood: nothing stands before its colon")
            )
            return
        self._leave_place()
        # The number of a line is dropped, unless it is part of a name such as "1. Armee".
        numbered = _NUMBERED_LINE.fullmatch(place)
        if numbered and not self._places.knows(place):
            place = numbered["label"]
        self._place = WrittenValue(standardize_place(place), line.at)
        if units:
            self._least_indent = line.indent + 1
        self._add_entries(units, line)

    def _read_bare_units(self, text: str, line: ListLine) -> None:
        """Take in units with no place before them, or report the line.

        They may stand under a place, have their own after each of them, or have only a turn.
        """
        if self._place and line.indent >= self._least_indent:
            self._add_entries(text, line)
        elif pairs := self._pair_units_with_places(text):
            for unit, place in pairs:
                self._place_units(unit, place, line)
            self._leave_place()
        elif self._place:
            self._diagnostics.report(
                describe_unread(
                    line, "'{text}' is not understood: it names no place, and is not indented under one"
                )
            )
        elif self._headings.turn:
            self._add_entries(text, line)
        else:
            self._diagnostics.report(describe_unread(line, "'{text}' is not understood: it names no place"))

    def _pair_units_with_places(self, text: str) -> list[UnitAndPlace]:
        """The items of `1st Army (0101), 2nd Army at Minsk`. Nothing unless all of them are so."""
        pairs = []
        for item in self._items.split(text):
            pair = self._split_unit_and_leader(item) or split_unit_and_place(item)
            if pair is None or not pair.unit or self._matcher.is_name(item):
                return []
            # A formation may have a member that is named after a town.
            if not pair.place or not self._is_place(pair.place) or self._matcher.is_name(pair.place):
                return []
            pairs.append(pair)
        return pairs

    def _split_unit_and_leader(self, item: str) -> UnitAndPlace | None:
        """The two parts of `Old Guard with Napoleon`."""
        *before, last = cut_at(" (?=(?:stacked )?with )(?<!stacked )", item.removesuffix("."))
        if before and self._names_leader(last.text):
            return UnitAndPlace(join_parts(before), last.text)
        return None

    def _names_leader(self, text: str) -> bool:
        leader = parse_leader(text)
        return leader is not None and self._matcher.is_name(leader)

    def _add_entries(self, units: str, line: ListLine) -> None:
        """Add an entry for each item of `units`, at the present place and turn.

        With no units, the line is remembered, to be reported if none follow.
        """
        if not units:
            self._line_without_units = line
            return
        self._line_without_units = None
        headings = self._headings
        if headings.is_later and not headings.turn:
            self._diagnostics.report(
                describe_unread(
                    line,
                    "'{text}' is not understood: it is a reinforcement, "
                    "and no `Turn` heading says when it arrives",
                )
            )
            return
        for wanted in self._items.read(units, line.at, headings.owner):
            self._entries.append(ListEntry(wanted, self._place, headings.turn))

    def _leave_place(self) -> None:
        """End the place. One that is not known and got no units may be a turn that was not recognised."""
        if self._line_without_units and self._place and not self._places.knows(self._place.text):
            self._diagnostics.report(
                describe_unread(
                    self._line_without_units,
                    "'{text}' is not understood: it is no turn, side or nation, and no units follow it",
                )
            )
        self._place = None
        self._least_indent = 0
        self._line_without_units = None

    def _is_place(self, text: str) -> bool:
        return self._places.knows(standardize_place(text)) or self._names_leader(text)
