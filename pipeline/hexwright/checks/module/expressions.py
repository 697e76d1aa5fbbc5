"""Expressions, properties and named keys that cannot work."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator

from hexwright.checks.module import beanshell
from hexwright.checks.module.faults import Fault, module_check
from hexwright.checks.module.graphs import cycles
from hexwright.checks.module.index import MARKERS, Index
from hexwright.findings import Severity
from hexwright.vassal.components import Component
from hexwright.vassal.keys import key_text
from hexwright.vassal.sequence import decode, decode_list, integer
from hexwright.vassal.text import is_beanshell, is_computed
from hexwright.vassal.traits import Trait

_BUILT_IN = re.compile(
    r"""(?:Current|Old|Module|Attach|Mat|Localized|Vassal|Clicked|Drawing|UiPiece|Deck|Stack|Obscured
    |Invisible|Restricted|Piece|[pP]layer|old|new|previous|result|Location)\w*|\w+OfCommand
    |BasicName|Moved|MaybeMoved|Selected|UniqueID|ParentID|NoStack|Immobile|IgnoreGrid|cannotMove|hiddenBy
    |location|mapName|pieceName|deckName|menuCommand|commandName|label|name|details|summary|nDice|nSides|plus
    |numericalTotal|turn|level\d*|message|text|gridLocation|column|row|description|count\w*|sum\w*""",
    re.VERBOSE,
)
_EVALUATED = ("Format", "filter", "Filter", "include", "match", "Expression")
_SENDTO_FIELDS = {"x": "L", "y": "L", "board": "LG", "zone": "Z", "region": "R", "grid_location": "G"}
_SENDING = ("send_key", "send_keys", "pre_key", "post_key", "after_key")
_NAMED_KEY = re.compile(r"\d{5},0,([^,;:\t|]+)")


@functools.lru_cache(maxsize=1 << 14)
def _evaluated(trait: Trait) -> list[str]:
    """The texts that this trait evaluates, as it is set."""
    if trait.id == "calcProp" and trait.kind:
        text = trait.get("expression")
        return [text if is_beanshell(text) else f"{{{text}}}"]
    texts = [trait.state] if trait.id in ("label", "PROP") else []
    for field, value in trait.named_fields():
        if field.kind == "commands":
            changes = (decode([*decode(command, ":"), "", ""][2], ",") for command in decode_list(value))
            texts += [change[1] for change in changes if change[0] in ("P", "I") and len(change) > 1]
        elif field.kind == "expr" and value and _in_use(trait, field.name):
            texts.append(value)
    return texts


def _in_use(trait: Trait, field: str) -> bool:
    if trait.id == "sendto":
        mode = (trait.get("mode") or "L")[0]
        return mode in ("ACN" if field == "filter" else _SENDTO_FIELDS.get(field, mode))
    if trait.id == "macro" and field != "filter":
        loop = {"loop_while": "while", "loop_until": "until", "count": "counted"}.get(field)
        return trait.flag("loop") and (trait.get("loop_type") == loop if loop else trait.flag("use_index"))
    return trait.flag("follow") if field == "followed" else True


def _texts(index: Index) -> Iterator[tuple[Component, str]]:
    for component, trait in index.uses():
        for text in _evaluated(trait):
            yield component, text
    for component in index.module.components:
        for attribute, value in component.attributes.items():
            if (
                value
                and attribute.endswith(_EVALUATED)
                and not component.custom
                and _is_on(component, attribute)
            ):
                yield component, value


def _is_on(component: Component, attribute: str) -> bool:
    if attribute in ("whileExpression", "untilExpression"):
        return component.flag("doLoop") and attribute.startswith(component.get("loopType", "-"))
    if attribute == "propertyFilter":
        return "filter" in component.get("display")
    switch = {"restrictExpression": "restrictOption", "reportFormat": "doReport"}.get(attribute)
    return switch is None or component.flag(switch, True)


def _quoted(text: str) -> str:
    return text if len(text) <= 80 else f"{text[:77]}..."


@module_check("beanshell-syntax", "error")
def beanshell_syntax(index: Index) -> Iterator[Fault]:
    """An expression in braces is not valid BeanShell.

    VASSAL reports Bad Data each time that it is evaluated, and the command does nothing. Unbalanced brackets
    and quotes, and missing operands and operators, are found; the expression is never run."""
    for component, text in _texts(index):
        if is_beanshell(text) and (mistake := beanshell.read(text.strip()[1:-1]).mistake):
            yield Fault(component, f"{mistake} in {_quoted(text)}", severity=index.harm(component), key=text)


@module_check("unpaired-dollar", "warning")
def unpaired_dollar(index: Index) -> Iterator[Fault]:
    """A format has an odd number of dollar signs.

    VASSAL drops the lone one, so a $name is printed as a bare word. For a real dollar sign write \\$."""
    for component, text in _texts(index):
        if "$" in text and not is_beanshell(text) and len(decode(text, "$")) % 2 == 0:
            yield Fault(component, f"a $ has no partner in '{_quoted(text)}'", key=text)


def _defined(index: Index) -> tuple[set[str], set[str]]:
    """The properties that anything defines, and the names that give rise to NAME_Level and its like."""
    names: set[str] = set()
    stems: set[str] = set()
    for trait in {use.trait for use in index.uses(base=True)}:
        if trait.id == "mark" and trait.kind:
            names.update(trait.items("names"))
        elif trait.id in ("propertysheet", "globalkey", *MARKERS) and trait.kind:
            listed = trait.get("rows" if trait.id == "propertysheet" else "parameters")
            names.update(re.findall(r"[^\W\d][\w ]*", listed))
        for field, value in trait.named_fields():
            if field.name in ("name", "property", "index") and trait.id not in (
                "piece",
                "prototype",
                "setprop",
            ):
                (stems if trait.id in ("emb2", "rotate", "attach", "AreaOfEffect") else names).add(value)
    for component in index.module.everything:
        if component.kind.endswith(("Property", "Preference", "Message", "option")):
            names.add(component.name)
        elif component.kind.endswith(("Button", "DrawPile", "Deck", "Clock", "Shader", "Tracker")):
            stems.add(component.name)
        if component.kind.endswith("TurnLevel") or "indexProperty" in component.attributes:
            names.update((component.get("property"), component.get("indexProperty")))
    return names, stems


@module_check("undefined-property", "warning")
def undefined_property(index: Index) -> Iterator[Fault]:
    """An expression or a Layer reads a property that nothing in the module defines.

    It reads as empty, so a filter never matches and a Layer never changes. Names are case-sensitive, and
    text needs quotation marks. Where the module has classes of its own, this is only a note."""
    index.need_every_piece()
    names, stems = _defined(index)
    reads = [
        (component, name)
        for component, text in _texts(index)
        if is_beanshell(text)
        for name in sorted(beanshell.read(text.strip()[1:-1]).properties)
    ]
    reads += [
        (c, t.get("followed"))
        for c, t in index.uses("emb2")
        if t.flag("follow") and not t.get("followed").isdigit()
    ]
    severity: Severity | None = "note" if index.has_custom_code else None
    prefixes, known = tuple(f"{stem}_" for stem in stems), sorted(names)
    for component, name in reads:
        if (
            name
            and name not in names
            and not (is_computed(name) or name.startswith(prefixes) or _BUILT_IN.fullmatch(name))
        ):
            yield Fault(
                component, f"nothing defines the property '{name}'", None, severity, None, name, known
            )


@module_check("undefined-global-property", "error")
def undefined_global_property(index: Index) -> Iterator[Fault]:
    """A Set Global Property trait names a property that no zone, map or module has.

    Its commands report Bad Data and change nothing. Add the Global Property, or correct the name."""
    index.need_base()
    known = [
        c.name for c in index.module.everything if c.kind.endswith(("Property", "Preference", "Message"))
    ]
    known += [c.get("property") for c in index.module.everything if c.kind.endswith("TurnLevel")]
    known += [c.get("indexProperty") for c in index.module.everything if c.get("indexProperty")]
    stems = tuple(f"{c.name}_" for c in index.module.everything if c.kind.endswith("Button"))
    for component, trait in index.uses("setprop"):
        name = trait.get("name")
        if (
            trait.get("commands")
            and name not in known
            and not is_computed(name)
            and not name.startswith(stems)
        ):
            severity = "warning" if index.has_custom_code else index.harm(component)
            yield Fault(component, f"there is no global property '{name}'", None, severity, None, name, known)


@module_check("non-numeric-property", "warning")
def non_numeric_property(index: Index) -> Iterator[Fault]:
    """A Layer follows, or a radius or range is taken from, a property whose value is not a whole number.

    VASSAL reports Bad Data when it draws or uses the piece."""
    for piece, components in index.behaviours:
        needed = [name for trait in piece.traits if (name := _needs_number(trait))]
        values = piece.properties() if needed else {}
        for name in needed:
            value = values.get(name, "")
            if value and not is_computed(value) and integer(value, 0) != integer(value, 1):
                yield from (Fault(c, f"{name} must be a whole number, but is '{value}'") for c in components)


@functools.lru_cache(maxsize=1 << 14)
def _needs_number(trait: Trait) -> str | None:
    if trait.kind is None:
        return None
    if trait.id == "emb2" and trait.flag("follow"):
        return trait.get("followed").strip("{}$")
    if trait.id == "AreaOfEffect" and not trait.flag("fixed_radius"):
        return trait.get("radius_property")
    if trait.id == "globalkey" and trait.flag("restrict_range") and not trait.flag("fixed_range"):
        return trait.get("range_property")
    return None


@module_check("endless-loop", "warning")
def endless_loop(index: Index) -> Iterator[Fault]:
    """Calculated properties read each other, or Trigger Actions with no condition set each other off.

    VASSAL stops with an "infinite loop" dialog, unless something else breaks the ring first."""
    verdicts: dict[tuple[Trait, ...], list[str]] = {}
    for piece, components in index.behaviours:
        traits = tuple(t for t in piece.traits if t.id in ("calcProp", "macro", "hideCmd") and t.kind)
        if traits not in verdicts:
            verdicts[traits] = list(_loops(traits))
        yield from (Fault(component, message) for message in verdicts[traits] for component in components)


def _loops(traits: tuple[Trait, ...]) -> Iterator[str]:
    reads: dict[str, set[str]] = {}
    sends: dict[str, set[str]] = defaultdict(set)
    guarded = {key for t in traits if t.id == "hideCmd" for key in t.canonical().items("keys")}
    for trait in (written.canonical() for written in traits):
        if trait.id == "calcProp":
            reads.setdefault(
                trait.get("name"), set(beanshell.read(_evaluated(trait)[0].strip()[1:-1]).properties)
            )
        elif trait.id == "macro" and not trait.get("filter").strip("{} "):
            for key in {trait.get("key"), *trait.items("watch_keys")} - {""} - guarded:
                sends[key].update(trait.items("send_keys"))
    for ring in cycles(reads):
        yield f"calculated properties read each other: {' > '.join(ring)}"
    for ring in cycles(sends):
        yield f"Trigger Actions set each other off: {' > '.join(map(key_text, ring))}"


@module_check("unhandled-key", "note")
def unhandled_key(index: Index) -> Iterator[Fault]:
    """A named key command is sent that no trait or button answers to.

    Nothing happens. It is often a misspelling, or the remains of a feature that was removed."""
    index.need_every_piece()
    heard: set[str] = set()
    sent_by: dict[Trait, list[str]] = {}
    for trait in {use.trait for use in index.uses(base=True)}:
        sent_by[trait] = []
        fields = [(f.name, value) for f, value in trait.named_fields() if f.name != "spec"] or [
            ("", trait.type)
        ]
        for field, value in fields:
            if "0" in value:
                (sent_by[trait].extend if field in _SENDING else heard.update)(_named_keys(value))
    sent = [(component, name) for component, trait in index.uses() for name in sent_by[trait]]
    for component in index.module.everything:
        for attribute, value in component.attributes.items():
            if attribute == "hotkey" and component.kind.endswith(("GlobalKeyCommand", "MassKeyCommand")):
                sent += [(component, name) for name in _named_keys(value) if component in index.own]
            elif ",0" in value:
                heard.update(_named_keys(value))
    known = sorted(heard)
    for component, name in sent:
        if name not in heard:
            yield Fault(component, f"nothing answers to the key command '{name}'", name=name, known=known)


def _named_keys(text: str) -> list[str]:
    return _NAMED_KEY.findall(text.replace("\\", ""))
