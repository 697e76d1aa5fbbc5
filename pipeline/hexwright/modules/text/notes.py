"""What only the very same bytes need, kept in one file so that it stays out of those that people read.

VASSAL respells much whenever it saves, and a newer VASSAL more still. None of it changes anything in play, so
a note that is lost, or that no longer fits after an edit, does no harm.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from hexwright.findings import FindingError, digest
from hexwright.modules.text.components import CONTAINS, CONTENT, NAMING_ATTRIBUTES, TRAITS
from hexwright.vassal.notation.traits import EXACT, choose_layout

# Plain data that is changed in place.
Data = Any

# The editor notes how large it last drew each piece, and measures it again whenever it is shown.
_SLOTS, _SLOT_SIZE = ("Single Piece", "Card"), ("height", "width")


@dataclass
class SpellingNotes:
    """How one module is spelt."""

    key_numbers: dict[str, int] = field(default_factory=dict)
    file: dict[str, str] = field(default_factory=dict)  # of the build file as a whole
    usual: dict[str, Data] = field(default_factory=dict)  # by the kind of component or trait
    unusual: dict[str, Data] = field(default_factory=dict)  # by a component's identity, then the part's

    def encode(self) -> str:
        """A line of JSON for each note, so that git can merge two such files by keeping all lines."""
        rows: list[Data] = [["key_numbers", self.key_numbers], ["file", self.file]]
        rows += [["usual", {kind: self.usual[kind]}] for kind in sorted(self.usual)]
        rows += [["unusual", {key: self.unusual[key]}] for key in sorted(self.unusual)]
        return "".join(json.dumps(row) + "\n" for row in rows)

    @classmethod
    def decode(cls, text: str) -> "SpellingNotes":
        """The notes in a text. Any other line, such as git's mark of a conflict, is passed over."""
        notes = cls()
        for line in text.splitlines():
            try:
                row = json.loads(line)
            except (ValueError, RecursionError):
                continue
            match row:
                case ["key_numbers", dict(numbers)] if _are_all(numbers, int):
                    notes.key_numbers.update(numbers)
                case ["file", dict(texts)] if _are_all(texts, str):
                    notes.file.update(texts)
                case ["usual", dict(usual)] if _are_all(usual, dict):
                    notes.usual.update(usual)
                case ["unusual", dict(unusual)] if _are_all(unusual, dict):
                    notes.unusual.update(unusual)
        return notes


@dataclass
class _Part:
    """A component or a trait, as the item of a list."""

    siblings: list[Data]
    index: int
    title: str
    body: Data
    kind: str
    shorthand: str | None  # the field that a lone value stands for

    def take_note(self) -> Data:
        """Its note, which it no longer has afterwards."""
        if not isinstance(self.body, dict) or not isinstance(self.body.get(EXACT), dict):
            return {}
        note = self.body.pop(EXACT)
        if not self.body:
            self.siblings[self.index] = self.title
        elif list(self.body) == [self.shorthand]:
            self.siblings[self.index] = {self.title: self.body[self.shorthand]}
        return note

    def give_note(self, note: Data) -> None:
        if isinstance(self.body, dict):
            self.body.setdefault(EXACT, note)
        elif not self.body:
            self.siblings[self.index] = {self.title: {EXACT: note}}
        elif self.shorthand and isinstance(self.body, str):
            self.siblings[self.index] = {self.title: {self.shorthand: self.body, EXACT: note}}


class _SlotSize(_Part):
    """The size of a slot, which is set aside as if it were a note."""

    def take_note(self) -> Data:
        return {name: self.body.pop(name) for name in _SLOT_SIZE if name in self.body}

    def give_note(self, note: Data) -> None:
        if not any(key.lower() in _SLOT_SIZE for key in self.body):
            self.body.update(note)


def set_notes_aside(components: list[Data], notes: SpellingNotes) -> None:
    """Move every `exact` in these components into `notes`. No two places may share a list or a mapping."""
    taken = []
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    seen: Counter[str] = Counter()
    for component in _walk_components(components):
        parts = [(place, part.kind, part.take_note()) for place, part in _find_parts(component).items()]
        taken.append((_identify(component, seen), parts))
        for _place, kind, note in parts:
            counts[kind][json.dumps(note)] += 1
    for kind, spellings in counts.items():
        commonest = max(sorted(spellings), key=spellings.__getitem__)
        if spellings[commonest] > 1 and commonest != "{}":
            notes.usual[kind] = json.loads(commonest)
    for key, parts in taken:
        for place, kind, note in parts:
            if note != notes.usual.get(kind, {}):
                notes.unusual.setdefault(key, {})[place] = note


def put_notes_back(components: list[Data], notes: SpellingNotes) -> None:
    """Give each component and trait its `exact` again."""
    seen: Counter[str] = Counter()
    for component in _walk_components(components):
        unusual = notes.unusual.get(_identify(component, seen), {})
        for place, part in _find_parts(component).items():
            if note := unusual.get(place, notes.usual.get(part.kind)):
                part.give_note(note)


def _walk_components(components: Data) -> Iterator[_Part]:
    for index, title, body in _list_items(components):
        yield _Part(components, index, title, body, title, CONTENT)
        if isinstance(body, dict):
            yield from _walk_components(body.get(CONTAINS))


def _find_parts(component: _Part) -> dict[str, _Part]:
    """The component and its traits. Each is counted among its own kind, so that others may come and go."""
    parts = {"own": component}
    if not isinstance(component.body, dict):
        return parts
    if component.title in _SLOTS and TRAITS in component.body:
        parts["size"] = _SlotSize(**{**vars(component), "kind": f"size of {component.title}"})
    seen: Counter[str] = Counter()
    for trait in _walk_traits(component.body.get(TRAITS)):
        parts[_number(trait.kind, seen)] = trait
    return parts


def _walk_traits(traits: Data) -> Iterator[_Part]:
    for index, title, body in _list_items(traits):
        try:
            layout = choose_layout(title, body)
        except FindingError:  # It is verbatim, or a mistake that the reader will report.
            continue
        yield _Part(traits, index, title, body, f"{layout.id};", layout.shorthand)
        if isinstance(body, dict):
            yield from _walk_traits(body.get("piece"))


def _list_items(items: Data) -> Iterator[tuple[int, str, Data]]:
    """The place, title and body of each item that has those."""
    if not isinstance(items, list):
        return
    for index, item in enumerate(items):
        if isinstance(item, str):
            yield index, item, ""
        elif isinstance(item, dict) and len(item) == 1:
            ((title, body),) = item.items()
            yield index, title, body


def _identify(component: _Part, seen: Counter[str]) -> str:
    """What a component is known by through edits: its id or its name, or else all that it says itself."""
    if isinstance(component.body, dict):
        for key in ("gpid", *NAMING_ATTRIBUTES):
            if value := component.body.get(key):
                return _number(f"{component.title}: {value}", seen)
    own = component.siblings[component.index]
    if isinstance(component.body, dict) and CONTAINS in component.body:
        own = {component.title: {**component.body, CONTAINS: ""}}
    return _number(digest(json.dumps(own)), seen)


def _number(key: str, seen: Counter[str]) -> str:
    """The key and how often it has now been seen."""
    seen[key] += 1
    return f"{key} #{seen[key]}"


def _are_all(mapping: dict[str, Data], kind: type) -> bool:
    return all(isinstance(value, kind) for value in mapping.values())
