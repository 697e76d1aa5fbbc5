"""Traits into plain data, and plain data, perhaps read from a file, into traits.

Lists of traits are outermost first on VASSAL's side, and in the editor's order on the readable side.
"""

import functools
from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from hexwright.findings import Finding, FindingError, Source
from hexwright.formats.yaml_writer import Plain
from hexwright.vassal.keys import NAMED_KEY_CODE
from hexwright.vassal.notation import exactness
from hexwright.vassal.notation.forms import (
    TEXT,
    WHOLE,
    ListOf,
    NamedThing,
    NameResolver,
    UnreadableError,
    expect_mapping,
    expect_text,
    fold,
    list_written,
    make_mapping,
    refuse,
)
from hexwright.vassal.notation.key_form import list_key_numbers
from hexwright.vassal.notation.layouts import (
    EXTRA,
    FREE_ROTATION,
    TraitLayout,
    find_layout,
    get_layout,
    list_layouts,
)
from hexwright.vassal.notation.settings import match_fields, read_settings, show_settings
from hexwright.vassal.pieces import MOST_TRAITS
from hexwright.vassal.sequence import decode, decode_list
from hexwright.vassal.traits import Trait, make_marker

EXACT, VERBATIM = "exact", "Verbatim"
# A piece within a piece takes three levels of YAML, whose depth has a limit.
_DEEPEST_INNER_PIECE = 10
_EXTRA_FIELDS = ListOf(TEXT, ";")


def collect_key_numbers(traits: Iterable[Trait]) -> dict[str, int]:
    """The number that most of these traits give each named key.

    VASSAL numbers them anew whenever it saves a module. Kept in one table, they stay out of the traits' text.
    """
    seen: dict[str, Counter[int]] = defaultdict(Counter)
    for trait in traits:
        for name, number in list_key_numbers(trait):
            seen[name][number] += 1
    return {name: max(numbers, key=numbers.__getitem__) for name, numbers in sorted(seen.items())}


def rename_things(traits: Sequence[Trait], rename: NameResolver) -> list[Trait]:
    """The traits with new names for their images, sounds and prototypes, in pieces within them too."""
    return TraitReader([], resolve_name=rename).read_traits(TraitWriter().show_traits(traits))


def _keep_name(thing: NamedThing, name: str, at: Source) -> str:
    return name


class TraitWriter:
    """Shows traits as plain data, from which a TraitReader with the same key numbers gives the same bytes."""

    def __init__(self, key_numbers: Mapping[str, int] | None = None) -> None:
        self._key_numbers = key_numbers or {}
        self._shown: dict[Trait, Plain] = {}
        self._depth = 0

    def show_traits(self, traits: Sequence[Trait]) -> list[Plain]:
        if self._depth > _DEEPEST_INNER_PIECE:
            raise UnreadableError
        self._depth += 1
        shown = [self.show_trait(trait) for trait in reversed(traits)]
        self._depth -= 1
        return shown

    def show_trait(self, trait: Trait) -> Plain:
        if trait not in self._shown:
            try:
                self._shown[trait] = self._show_readably(trait)
            except UnreadableError:
                self._shown[trait] = {VERBATIM: {"type": trait.type, "state": trait.state}}
        return self._shown[trait]

    def show_meaning(self, trait: Trait) -> dict[str, Plain]:
        """The readable fields of a trait, which are the same however it is spelt. Raises UnreadableError."""
        layout = find_layout(trait)
        if layout is None:
            raise UnreadableError
        if layout.id == "mark":
            names = trait.items("names")
            return make_mapping(zip(names, decode_list(trait.state) + [""] * len(names), strict=False))
        slots = exactness.split_slots(trait.canonical())
        if layout.packing:
            layout.packing.unpack(slots)
        fields = show_settings(layout.settings, slots, self)
        if slots[EXTRA]:
            _nothing, *extra_fields = decode(slots[EXTRA], ";")
            fields[EXTRA] = extra_fields
        return fields

    def _show_readably(self, trait: Trait) -> Plain:
        fields = self.show_meaning(trait)
        layout = find_layout(trait)
        assert layout is not None
        title = layout.kind.title
        if notes := self._note_exactness(layout, trait, fields):
            if EXACT in fields:
                raise UnreadableError
            fields[EXACT] = notes
        if not fields:
            return title
        if list(fields) == [layout.shorthand]:
            (lone_value,) = fields.values()
            return {title: lone_value}
        return {title: fields}

    def _note_exactness(
        self, layout: TraitLayout, trait: Trait, fields: dict[str, Plain]
    ) -> dict[str, Plain]:
        """What the same bytes need besides the fields. Raises UnreadableError if no notes would do."""
        odd_numbers = {}
        for name, number in list_key_numbers(trait):
            if number != self._key_numbers.get(name, NAMED_KEY_CODE):
                odd_numbers[name] = str(number)
        notes: dict[str, Plain] = {}
        if odd_numbers:
            notes[exactness.KEY_NUMBERS] = make_mapping(odd_numbers.items())
        fresh = self._read_back(layout, fields, notes)
        if fresh == trait:
            return notes
        notes = {**exactness.note_differences(layout, trait, fresh), **notes}
        if self._read_back(layout, fields, notes) != trait:
            raise UnreadableError
        return notes

    def _read_back(self, layout: TraitLayout, fields: dict[str, Plain], notes: dict[str, Plain]) -> Trait:
        reader = TraitReader([], self._key_numbers, writer=self)
        trait = reader.read_trait({layout.kind.title: {**fields, EXACT: notes} if notes else fields})
        if trait is None:
            raise UnreadableError
        return trait


class TraitReader:
    """Reads traits, and adds each mistake to `findings`. A trait that has any is left out."""

    def __init__(
        self,
        findings: list[Finding],
        key_numbers: Mapping[str, int] | None = None,
        resolve_name: NameResolver = _keep_name,
        writer: TraitWriter | None = None,
    ) -> None:
        self.key_numbers = self._shared_key_numbers = key_numbers or {}
        self.resolve_name = resolve_name
        self._findings = findings
        self._writer = writer or TraitWriter(key_numbers)

    def report(self, finding: Finding) -> None:
        self._findings.append(finding)

    def read_traits(self, written: Plain) -> list[Trait]:
        listed = list_written(written)
        if len(listed) > MOST_TRAITS:
            self.report(refuse(written, "a piece", f"cannot have over {MOST_TRAITS:,} traits").finding)
            return []
        traits = [self.read_trait(item) for item in listed]
        return [trait for trait in reversed(traits) if trait]

    def read_trait(self, written: Plain) -> Trait | None:
        count_before, outer_key_numbers = len(self._findings), self.key_numbers
        try:
            trait = self._read(written)
        except FindingError as mistake:
            self.report(mistake.finding)
            return None
        finally:
            self.key_numbers = outer_key_numbers
        return trait if len(self._findings) == count_before else None

    def _read(self, written: Plain) -> Trait:
        title, body = _split_title(written)
        if fold(title) == fold(VERBATIM):
            return self._read_verbatim(body)
        layout = choose_layout(title, body)
        if layout.shorthand and isinstance(body, str):
            body = {layout.shorthand: body}
        fields = dict(expect_mapping(body, layout.kind.title))
        # A Marker may have a property of that name, whose value is text.
        has_notes = isinstance(fields.get(EXACT), Mapping) or layout.id != "mark"
        notes = self._read_notes(layout, fields.pop(EXACT, "") if has_notes else "")
        fresh = self._read_marker(fields) if layout.id == "mark" else self._read_fields(layout, fields)
        if not notes:
            return fresh
        exact = exactness.apply_notes(layout, fresh, notes)
        return exact if self._mean_the_same(exact, fresh) else fresh

    def _read_verbatim(self, body: Plain) -> Trait:
        given = match_fields(body, ("type", "state"), VERBATIM, self)
        if not body:
            raise refuse(body, VERBATIM, "needs a `type`")
        return Trait(expect_text(given.get("type", ""), "type"), expect_text(given.get("state", ""), "state"))

    def _read_marker(self, fields: Mapping[str, Plain]) -> Trait:
        properties = {}
        for name, value in fields.items():
            properties[TEXT.read(name, "a property", self)] = TEXT.read(value, name, self)
        return make_marker(properties)

    def _read_fields(self, layout: TraitLayout, fields: dict[str, Plain]) -> Trait:
        extra_fields = fields.pop(EXTRA, "")
        slots = layout.blank | read_settings(layout.settings, fields, layout.kind.title, self)
        if extra_fields:
            slots[EXTRA] = ";" + _EXTRA_FIELDS.read(extra_fields, EXTRA, self)
        if layout.packing:
            layout.packing.pack(slots)
        return exactness.join_slots(layout, slots)

    def _read_notes(self, layout: TraitLayout, written: Plain) -> dict[str, str]:
        """The notes under `exact`. Its key numbers are put to use at once."""
        self.key_numbers = self._shared_key_numbers
        if not written:
            return {}
        given = match_fields(written, exactness.list_note_names(layout), EXACT, self)
        numbers = expect_mapping(given.pop(exactness.KEY_NUMBERS, ""), exactness.KEY_NUMBERS)
        own_numbers = {name: int(WHOLE.read(number, name, self)) for name, number in numbers.items()}
        self.key_numbers = ChainMap(own_numbers, self._shared_key_numbers)  # type: ignore[arg-type]
        return {name: expect_text(value, name) for name, value in given.items()}

    def _mean_the_same(self, one: Trait, other: Trait) -> bool:
        try:
            return self._writer.show_meaning(one) == self._writer.show_meaning(other)
        except UnreadableError:
            return False


def _split_title(written: Plain) -> tuple[str, Plain]:
    """A trait's name, and what stands after it."""
    if isinstance(written, str):
        return written, ""
    if not isinstance(written, Mapping) or len(written) != 1:
        hint = "begin each trait with `- `, and indent its fields further than its name"
        raise refuse(written, "a trait", "should be one name with its fields under it", hint=hint)
    ((title, body),) = written.items()
    return title, body


@functools.cache
def _index_layouts() -> dict[str, TraitLayout]:
    return {fold(layout.kind.title): get_layout(layout.id) for layout in list_layouts()}


def choose_layout(title: str, body: Plain) -> TraitLayout:
    layout = _index_layouts().get(fold(title))
    if layout is None:
        titles = [known.kind.title for known in _index_layouts().values()]
        alike = [known for known in titles if fold(title) in fold(known)]
        raise refuse(title, "the trait", "is not one of VASSAL's", among=alike or titles)
    if layout.id == "rotate" and isinstance(body, Mapping):
        for name, value in body.items():
            if fold(name) == "facings" and fold(str(value)) in ("any", "1"):
                return get_layout(FREE_ROTATION)
    return layout
