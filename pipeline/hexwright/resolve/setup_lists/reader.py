"""A printed set-up list as entries: which units, where and when."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.resolve import setup_grammar as grammar
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.roster import Roster, Wanted
from hexwright.resolve.setup_grammar import Line, unread_line


@check("unread-remark", "warning", Input.SETUP)
def unread_remark() -> None:
    """Words in or before brackets in a set-up list have no effect.

    Words after a unit may be a state. If they are the members of a formation, one of their names is misspelt
    or lacks an alias. A name before a list of members is only a heading, though a unit has that name.
    """


_SEPARATORS = r"[,;] ?(?:and )?| and | & | \+ "
# A name may hold a comma or an "and", but hardly more than this many.
_MOST_PARTS = 4
_MOST_LEVELS = 6


class Setting(NamedTuple):
    """A place or a turn, with the line that gave it."""

    text: str
    at: Source


class Entry(NamedTuple):
    wanted: Wanted
    place: Setting | None
    turn: Setting | None

    def at(self, *path: str | int) -> Source:
        setting = {"hex": self.place, "turn": self.turn}.get(str(path[0])) if path else None
        return setting.at if setting else self.wanted.at


@dataclass
class ListReader:
    """Reads one file. Headings hold until the next of their kind."""

    sources: SourceFiles
    roster: Roster
    finder: PlaceFinder
    entries: list[Entry] = field(default_factory=list)
    _turn: Setting | None = None
    _later: bool = False  # under "Reinforcements"
    _owner: str | None = None
    # Whether the list goes side by side, each with its turns, rather than turn by turn.
    _by_owner: bool | None = None
    _place: Setting | None = None
    # A line of bare units belongs to the place if it is indented further than this.
    _margin: int = -1
    _waiting: Line | None = None  # a place that has no units yet

    def read(self, line: Line) -> None:
        if line.remark:
            self._remark(line)
        elif reason := grammar.flaw(line.text):
            self._unread(line, reason)
        else:
            for text in self._statements(line.text):
                self._statement(text, line)

    def _unread(self, line: Line, reason: str) -> None:
        hint = "write `place: unit, unit`, or begin a remark with #"
        self.sources.diagnostics.report(
            unread_line(f"'{line.text[:60]}' is not understood: {reason}", line.at, hint=hint)
        )

    def _remark(self, line: Line) -> None:
        label = line.text.removesuffix(":")
        if not self._heading(label, line) and len(label) < 200 and self.finder.knows(label):
            self.close()
            self._place, self._margin = Setting(label, line.at), -1

    def _statements(self, text: str) -> list[str]:
        """`0101: A. 0102: B` is two."""
        if text.count(":") < 2:
            return [text]
        first, *rest = grammar.cut(text, r"[.;] ")
        statements = [first]
        for mark, part in zip(rest[::2], rest[1::2], strict=True):
            if (split := grammar.label_and_rest(part)) and self.finder.knows(grammar.plain_place(split[0])):
                statements.append(part)
            else:
                statements[-1] += mark + part
        return statements

    def _statement(self, text: str, line: Line) -> None:
        while split := grammar.label_and_rest(text := self._turn_apart(text)):
            if not self._heading(split[0], line, bool(split[1])):
                break
            if not (text := split[1]):
                return
        if split and not self.roster.named(text):
            label, rest = split
            if not self.finder.knows(label) and self.roster.named(label) and self.finder.knows(rest):
                label, rest = rest, label
            self._located(label, rest, line)
        elif self.roster.named(text) or not (self._heading(text, line) or self._leading_hex(text, line)):
            self._bare(text, line)

    def _turn_apart(self, text: str) -> str:
        """`Turn 2 (0101): A` is `Turn 2: 0101: A`. Other words after a turn, such as its date, only help."""
        label, units = grammar.label_and_rest(text) or (text, "")
        if found := grammar.turn_and_rest(label):
            turn, rest = found
            # A year or an hour may be a hex's label too, so it takes a word before it to point to a place.
            words = re.findall(r"\b(?:at|on|to|via|near|hex(?:es)?) ([\w.]*\w)", rest, re.IGNORECASE)
            if self.finder.knows(grammar.plain_place(rest)) or any(self.finder.exact(word) for word in words):
                return f"{turn}: {rest}: {units}"
        return text

    def _heading(self, label: str, line: Line, inline: bool = False) -> bool:
        """A nation with units after it on the same line is a place."""
        stage = grammar.stage_of(label)
        owner = stage[0] if stage else None if inline else label
        if (turn := grammar.turn_of(label)) and not self.finder.knows(label):
            self._turn, self._by_owner = Setting(turn, line.at), self._by_owner or False
        elif owner and self.roster.is_owner(owner) and not self.finder.knows(label):
            self._owner, self._by_owner = owner, self._by_owner is not False
            if self._by_owner or (stage and not stage[1]):
                self._turn, self._later = None, False
            self._later = self._later or bool(stage and stage[1])
        elif stage and not owner and not self.finder.knows(label):
            self._turn, self._later = None, stage[1]
            self._by_owner = self._by_owner or (False if stage[1] else None)
        else:
            return False
        self.close()
        self._place, self._margin = None, -1
        return True

    def _leading_hex(self, text: str, line: Line) -> bool:
        """`0101 1st Army`, with no colon."""
        label, _, rest = text.partition(" ")
        if self.finder.exact(label) and not grammar.counted(text):
            self._located(label, rest.lstrip("-–— "), line)
            return True
        return False

    def _located(self, label: str, units: str, line: Line) -> None:
        if not label:
            self._unread(line, "nothing stands before its colon")
            return
        self.close()
        # The number of a line, unless it is part of a name such as "1. Armee".
        if (numbered := re.fullmatch(r"[0-9]{1,3}\. (.+)", label)) and not self.finder.knows(label):
            label = numbered[1]
        self._place = Setting(grammar.plain_place(label), line.at)
        self._margin = line.indent if units else -1
        self._add(units, line)

    def _bare(self, text: str, line: Line) -> None:
        if self._place and line.indent > self._margin:
            self._add(text, line)
        elif pairs := self._each_with_its_place(text):
            for unit, place in pairs:
                self._located(place, unit, line)
            self._place = None
        elif self._turn and not self._place:
            self._add(text, line)
        else:
            self._unread(line, "it names no place" + ", and is not indented under one" * bool(self._place))

    def _each_with_its_place(self, text: str) -> list[tuple[str, str]]:
        """`1st Army (0101), 2nd Army at Minsk`. Nothing unless all its items are so."""
        pairs = []
        for item in self._split(text):
            pair = None if self.roster.named(item) else grammar.unit_and_place(item)
            if not (pair and all(pair) and self.finder.knows(grammar.plain_place(pair[1]))):
                return []
            # A formation may have a member that is named after a town.
            if self.roster.named(pair[1]):
                return []
            pairs.append(pair)
        return pairs

    def _add(self, text: str, line: Line) -> None:
        if text and self._later and not self._turn:
            self._unread(line, "it is a reinforcement, and no `Turn` heading says when it arrives")
        elif text:
            self.entries += (Entry(w, self._place, self._turn) for w in self._items(text, (), line.at))
        self._waiting = None if text else line

    def close(self) -> None:
        """A heading that is no known place, and has no units, may be a turn that was not recognised."""
        if self._waiting and self._place and not self.finder.knows(self._place.text):
            self._unread(self._waiting, "it is no turn, side or nation, and no units follow it")
        self._waiting = None

    def _items(self, text: str, formations: tuple[str, ...], at: Source) -> Iterator[Wanted]:
        for item in self._split(text):
            yield from self._item(Wanted(item, at, formations, self._owner))

    def _split(self, text: str) -> Iterator[str]:
        """The longest run of parts that is a name stays whole."""
        parts = grammar.cut(text.strip(), _SEPARATORS)
        start = 0
        while start < len(parts):
            ends = range(min(len(parts), start + 2 * _MOST_PARTS - 1), start + 1, -2)
            end = next((e for e in ends if self._begins_with_name("".join(parts[start:e]))), start + 1)
            if item := "".join(parts[start:end]).strip():
                yield item
            start = end + 1

    def _begins_with_name(self, text: str) -> bool:
        text = text.strip().removesuffix(".")
        count, brackets = grammar.counted(text), grammar.bracketed(text)
        return any(map(self.roster.named, [text, *([count[1]] if count else []), *(brackets or ())[:1]]))

    def _item(self, wanted: Wanted) -> Iterator[Wanted]:
        # A count, a state and a full stop may each be peeled off, in any order.
        for _ in range(_MOST_LEVELS):
            text, brackets = wanted.text, grammar.bracketed(wanted.text)
            if self.roster.candidates(wanted):
                break
            if text.endswith(".") and len(text) > 1:
                wanted = wanted._replace(text=text[:-1].strip())
            elif brackets and brackets[0] and grammar.is_state(brackets[1]):
                wanted = wanted._replace(text=brackets[0], state=brackets[1])
            elif wanted.number is None and (count := grammar.counted(text)):
                wanted = wanted._replace(text=count[1], number=count[0])
            elif brackets and all(brackets) and len(wanted.formations) < _MOST_LEVELS:
                yield from self._formation(wanted, *brackets)
                return
            else:
                break
        yield wanted

    def _formation(self, wanted: Wanted, name: str, inside: str) -> Iterator[Wanted]:
        # "(-)" after a formation says that some of it is elsewhere.
        formations = (re.sub(r" ?\([-+–]\)$", "", name), *wanted.formations)
        members = list(self._items(inside, formations, wanted.at))
        head = wanted._replace(text=name)
        if not any(map(self.roster.fits, members)) and self.roster.fits(head):
            self.sources.diagnostics.report(
                unread_remark(f"'{inside[:60]}' after {name} is not read", wanted.at)
            )
            yield head
        elif wanted.number is not None or not members:
            yield wanted
        else:
            state = name if grammar.is_state(name) else wanted.state
            if grammar.turn_of(name) or self.roster.is_apart_from(name, members):
                hint = "write a turn above its places, and part units with commas"
                message = f"'{name}' is taken for the name of a formation, and has no effect"
                self.sources.diagnostics.report(unread_remark(message, wanted.at, hint=hint))
            yield from (member._replace(state=member.state or state) for member in members)
