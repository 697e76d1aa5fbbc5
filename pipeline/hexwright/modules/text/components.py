"""One element of a build file, with all below it, into plain data and back.

    Map Window:
      mapName: Main
      hotkey: Ctrl+M
      contains:
        - At-Start Stack: {name: Reserve, contains: [Single Piece: {gpid: 7, traits: [...]}]}

A component is its title, with its attributes under VASSAL's own names. Besides those, `traits` is its piece,
`content` any other text, `extra` has attributes verbatim, and `exact` what only the very same bytes need.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from lxml import etree

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean, nearest, offer_respelling
from hexwright.formats.xml import Element
from hexwright.formats.yaml_writer import Plain
from hexwright.modules.text.kinds import ANY_TEXT, KEYS, ComponentKind, find_kind, get_kind, list_kinds
from hexwright.modules.text.names import INCLUDE
from hexwright.vassal.archive import parse_xml
from hexwright.vassal.build_file import read_attributes
from hexwright.vassal.keys import NAMED_KEY_CODE, key_name
from hexwright.vassal.notation.forms import (
    Form,
    UnreadableError,
    expect_mapping,
    expect_text,
    fold,
    list_written,
    locate,
)
from hexwright.vassal.notation.key_form import KEY, list_key_numbers
from hexwright.vassal.notation.traits import EXACT, TraitReader, TraitWriter
from hexwright.vassal.pieces import MOST_TRAITS, Piece, PieceError, split_add_command
from hexwright.vassal.sequence import decode_list, parse_integer
from hexwright.vassal.traits import Trait

CONTAINS, TRAITS, CONTENT, EXTRA = "contains", "traits", "content", "extra"
OWN_KEYS = (CONTAINS, TRAITS, CONTENT, EXTRA, EXACT)
# Stands for XML that is kept as it is: a comment, CDATA, a namespace, or text among children.
VERBATIM_XML = "XML"
# Notes under `exact`, besides an attribute's own spelling. No attribute has a space in its name.
_ORDER, _PIECE_ID = "attribute order", "piece id"
_NO_ID = "null"
# These attributes are written first.
NAMING_ATTRIBUTES = ("name", "mapName", "entryName", "chartName")
_ENCODED_KEY = re.compile(r"(\d+,\d+(,[^,]*)?)?")
_XML_NAME = re.compile(r"[A-Za-z_][\w.-]*", re.ASCII)


@check("invalid-component", "error", Input.MODULE, waivable=False)
def invalid_component() -> None:
    """A module that is kept as text has a component, an attribute or a value that means nothing.

    VASSAL would pass over it in silence. Write a class of the module's own as `class my.Own`, and put an
    attribute of a later VASSAL under `extra`.

    Example:
        $ hexwright check text
        == text/module.yaml
        Module:
          name: Skirmish
          contains:
      -     - Dice Buton: {name: 2d6, nDice: 2, nSides: 6}
      +     - Dice Button: {name: 2d6, nDice: 2, nSides: 6}
    """


def collect_key_numbers(root: Element) -> dict[str, int]:
    """The number that VASSAL has most often given each named key, in attributes and in pieces."""
    seen: dict[str, Counter[int]] = defaultdict(Counter)
    traits: set[Trait] = set()
    for element in root.iter("*"):
        kind = get_kind(element.tag)
        for key in _list_keys(element, kind):
            number, _, _ = key.partition(",")
            if name := key_name(key):
                seen[name][parse_integer(number, NAMED_KEY_CODE)] += 1
        if kind.holds_piece and (piece := _parse_piece(element.text or "")):
            traits.update(piece.traits)
    for trait in traits:
        for name, code in list_key_numbers(trait):
            seen[name][code] += 1
    return {name: max(sorted(numbers), key=numbers.__getitem__) for name, numbers in sorted(seen.items())}


class ComponentWriter:
    """Shows elements as plain data, from which a ComponentReader with the same key numbers gives them back.

    Only the white space between elements is lost.
    """

    def __init__(self, key_numbers: Mapping[str, int] | None = None) -> None:
        self._traits = TraitWriter(key_numbers)
        self._mistakes: list[Finding] = []
        self._reader = TraitReader(self._mistakes, key_numbers)

    def show_component(self, element: Element) -> Plain:
        if _needs_verbatim(element):
            return {VERBATIM_XML: etree.tostring(element, encoding="unicode", with_tail=False)}
        title, fields = get_kind(element.tag).title, self.show_fields(element)
        if len(element):
            fields[CONTAINS] = [self.show_component(child) for child in element]
        if list(fields) == [CONTENT]:
            return {title: fields[CONTENT]}
        return {title: fields} if fields else title

    def show_fields(self, element: Element) -> dict[str, Plain]:
        """An element's attributes, its name first, and its piece or text; but not its children."""
        kind, attributes = get_kind(element.tag), read_attributes(element)
        fields: dict[str, Plain] = {}
        extra: dict[str, Plain] = {}
        notes: dict[str, Plain] = {}
        for name in sorted(attributes, key=_rank_attribute):
            try:
                fields[name] = self._show_value(name, attributes[name], _find_form(kind, name), notes)
            except UnreadableError:
                extra[name] = attributes[name]
        if extra:
            fields[EXTRA] = extra
        if list(attributes) != sorted(attributes):
            notes[_ORDER] = " ".join(attributes)
        if element.text and not len(element):
            fields.update(self._show_text(element, kind, notes))
        if notes:
            fields[EXACT] = notes
        return fields

    def _show_text(self, element: Element, kind: ComponentKind, notes: dict[str, Plain]) -> dict[str, Plain]:
        text = element.text or ""
        if kind.holds_piece and (piece := _parse_piece(text)):
            id, _type, _state = split_add_command(text)
            if piece.slot_text(id) == text and _has_one_basic_piece(piece):
                if id != _NO_ID:
                    notes[_PIECE_ID] = id
                return {TRAITS: self._traits.show_traits(piece.traits)}
        return {CONTENT: self._show_value(CONTENT, text, _choose_content_form(element), notes)}

    def _show_value(self, name: str, raw: str, form: Form | None, notes: dict[str, Plain]) -> Plain:
        """A value in its form, with its spelling noted if that is unusual. Raises UnreadableError."""
        if form is ANY_TEXT:
            return raw
        if form is None or (form is KEY and not _ENCODED_KEY.fullmatch(raw)):
            raise UnreadableError
        shown = form.show(raw, self._traits)
        self._mistakes.clear()
        try:
            fresh = form.read(shown, name, self._reader)
        except FindingError:
            raise UnreadableError from None
        if self._mistakes or form.show(fresh, self._traits) != shown:
            raise UnreadableError
        if fresh != raw:
            notes[name] = raw
        return shown


class ComponentReader:
    """Reads components, and adds each mistake to `findings`. `places` has the line of each element."""

    def __init__(self, findings: list[Finding], key_numbers: Mapping[str, int] | None = None) -> None:
        self.places: dict[Element, Source] = {}
        self._findings = findings
        self._writer = TraitWriter(key_numbers)
        self._traits = TraitReader(findings, key_numbers, writer=self._writer)
        self._read_traits: dict[str, Trait] = {}  # by the repr of what was written

    def read_component(self, written: Plain) -> Element | None:
        """The element, without whatever in it is mistaken; None if its very title is."""
        try:
            title, body = split_title(written)
            if fold(title) == fold(VERBATIM_XML):
                element = _parse_verbatim(expect_text(body, VERBATIM_XML), locate(title))
            else:
                element = self._read_element(_choose_kind(title), body)
        except FindingError as mistake:
            self._findings.append(mistake.finding)
            return None
        self.places[element] = locate(title)._replace(span=None)
        return element

    def _read_element(self, kind: ComponentKind, body: Plain) -> Element:
        given = self._match_fields(kind, {CONTENT: body} if body and isinstance(body, str) else body)
        notes = expect_mapping(given.pop(EXACT, ""), EXACT)
        children, traits, content = (given.pop(key, "") for key in (CONTAINS, TRAITS, CONTENT))
        element = etree.Element(kind.tag, self._read_attributes(kind, given, notes))
        if traits and content:
            raise FindingError(invalid_component("give `traits` or `content`, not both", locate(content)))
        if traits:
            element.text = self._read_piece(traits, expect_text(notes.get(_PIECE_ID, _NO_ID), _PIECE_ID))
        elif content:
            element.text = self._read_value(CONTENT, content, _choose_content_form(element), notes)
        for written in list_written(children):
            if (child := self.read_component(written)) is not None:
                element.append(child)
        return element

    def _match_fields(self, kind: ComponentKind, body: Plain) -> dict[str, Plain]:
        """What is written, by the proper spelling of each key. One that is not known is reported."""
        given = {}
        for key, value in expect_mapping(body, kind.title).items():
            name = _spell_key(kind, key)
            if name is None:
                self._findings.append(_describe_unknown_attribute(kind, key, value))
            elif name in given:
                self._findings.append(invalid_component("'{name}' is given twice", locate(key), name=name))
            else:
                given[name] = value
        return given

    def _read_attributes(
        self, kind: ComponentKind, given: dict[str, Plain], notes: Mapping[str, Plain]
    ) -> dict[str, str]:
        """The attributes in the noted order, or else by name, as VASSAL writes them."""
        attributes = {}
        for name, value in expect_mapping(given.pop(EXTRA, ""), EXTRA).items():
            if not _XML_NAME.fullmatch(name):
                raise FindingError(_describe_unknown_attribute(kind, name, value))
            attributes[name] = expect_text(value, name)
        for name, value in given.items():
            attributes[name] = self._read_value(name, value, _find_form(kind, name) or ANY_TEXT, notes)
        order = [*expect_text(notes.get(_ORDER, ""), _ORDER).split(), *sorted(attributes)]
        return {name: attributes[name] for name in order if name in attributes}

    def _read_value(self, name: str, written: Plain, form: Form, notes: Mapping[str, Plain]) -> str:
        """VASSAL's text for a value. Its noted spelling is used only while that means the same."""
        try:
            fresh = form.read(written, name, self._traits)
            noted = expect_text(notes.get(name, fresh), name)
        except FindingError as mistake:
            self._findings.append(mistake.finding)
            return ""
        try:
            is_same = noted == fresh or form.show(noted, self._writer) == form.show(fresh, self._writer)
        except UnreadableError:
            return fresh
        return noted if is_same else fresh

    def _read_piece(self, written: Plain, id: str) -> str:
        """The text of a slot. Most traits recur in many pieces, so each is read once."""
        listed, traits = list_written(written), []
        if len(listed) > MOST_TRAITS:
            raise FindingError(invalid_component("a piece has too many traits", locate(written)))
        for item in listed:
            spelling = repr(item)
            if trait := self._read_traits.get(spelling) or self._traits.read_trait(item):
                self._read_traits[spelling] = trait
                traits.append(trait)
        if len(traits) < len(listed):
            return ""
        piece = Piece(tuple(reversed(traits)))
        if not _has_one_basic_piece(piece):
            wording = "the first trait, and no other, should be a Basic Piece"
            raise FindingError(invalid_component(wording, locate(listed[0])))
        return piece.slot_text(id)


def split_title(written: Plain) -> tuple[str, Plain]:
    """A component's title, and what stands after it. Raises FindingError if it has another shape."""
    if isinstance(written, str):
        return written, ""
    if not isinstance(written, Mapping) or len(written) != 1:
        hint = "begin each component with `- `, and indent its attributes further than its title"
        wording = "a component should be one title with its attributes under it"
        raise FindingError(invalid_component(wording, locate(written), hint=hint))
    ((title, body),) = written.items()
    return title, body


def _choose_kind(title: str) -> ComponentKind:
    kind = find_kind(title)
    if kind and _XML_NAME.fullmatch(kind.tag):
        return kind
    titles = [*(known.title for known in list_kinds()), INCLUDE]
    alike = [known for known in titles if fold(title) in fold(known)]
    at, meant = locate(title), nearest(title, titles)
    hint = did_you_mean(title, titles if meant else alike) or "write a class of your own as `class my.Own`"
    fix = offer_respelling(at, meant)
    raise FindingError(
        invalid_component("there is no component '{name}'", at, hint=hint, fix=fix, name=title)
    )


def _spell_key(kind: ComponentKind, key: str) -> str | None:
    """The proper spelling of a key that is written in any letter case, or None if the kind lacks it."""
    if kind.forms is None:
        return key if _XML_NAME.fullmatch(key) else None
    if key in kind.forms or key in OWN_KEYS:
        return key
    return next((name for name in (*kind.forms, *OWN_KEYS) if name.lower() == key.lower()), None)


def _describe_unknown_attribute(kind: ComponentKind, key: str, value: Plain) -> Finding:
    known = [*(kind.forms or ()), CONTAINS, *([TRAITS] if kind.holds_piece else [])]
    at, meant = locate(key), nearest(key, known)
    alike = [name for name in known if key.lower() in name.lower()]
    hint = did_you_mean(key, known if meant else alike or known) or "put a later VASSAL's under `extra`"
    if value == "" and not meant:
        hint = "put quotes round text that holds a comma inside { }"
    wording = "{owner} has no attribute '{name}'"
    return invalid_component(
        wording, at, hint=hint, fix=offer_respelling(at, meant), owner=kind.title, name=key
    )


def _find_form(kind: ComponentKind, attribute: str) -> Form | None:
    """None for an attribute that can only stand under `extra`."""
    if kind.forms is None:
        return None if attribute in OWN_KEYS else ANY_TEXT
    return kind.forms.get(attribute)


def _choose_content_form(element: Element) -> Form:
    is_key_option = element.tag == "option" and element.get("name", "").endswith("HotKey")
    return KEY if is_key_option else ANY_TEXT


def _list_keys(element: Element, kind: ComponentKind) -> Iterator[str]:
    for name, value in read_attributes(element).items():
        form = _find_form(kind, name)
        if form is KEY:
            yield value
        elif form is KEYS:
            yield from decode_list(value)


def _rank_attribute(name: str) -> tuple[bool, str]:
    return name not in NAMING_ATTRIBUTES, name


def _parse_piece(text: str) -> Piece | None:
    try:
        return Piece.from_slot(text)
    except PieceError:
        return None


def _has_one_basic_piece(piece: Piece) -> bool:
    """Whether it has one, innermost. A class of the module's own may take its place."""
    is_sound_within = piece.basic.id == "piece" or not piece.basic.kind
    return is_sound_within and all(trait.id != "piece" for trait in piece.outer_traits)


def _needs_verbatim(element: Element) -> bool:
    if not isinstance(element.tag, str) or not all(
        map(_XML_NAME.fullmatch, (element.tag, *read_attributes(element)))
    ):
        return True
    if len(element):
        return any(text and text.strip() for text in (element.text, *(child.tail for child in element)))
    if element.text and _choose_content_form(element) is KEY:
        return not _is_plain_key(element.text)
    return bool(element.text) and b"<![CDATA[" in etree.tostring(element, with_tail=False)


def _is_plain_key(raw: str) -> bool:
    try:
        return bool(_ENCODED_KEY.fullmatch(raw) and KEY.show(raw, TraitWriter()))
    except UnreadableError:
        return False


def _parse_verbatim(xml: str, at: Source) -> Element:
    try:
        wrapper = parse_xml(f"<verbatim>{xml}</verbatim>".encode(), at)
    except FindingError as error:
        raise FindingError(error.finding.model_copy(update={"line": at.line})) from None
    if len(wrapper) != 1:
        raise FindingError(invalid_component("XML should hold one element or one comment", at))
    (element,) = wrapper
    element.tail = None
    return element
