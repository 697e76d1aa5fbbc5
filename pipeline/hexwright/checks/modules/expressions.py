"""Expressions that are malformed, or that never end."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from hexwright.checks.modules.causes import Causes
from hexwright.checks.modules.certainty import severity_if_unused
from hexwright.checks.modules.evaluated import find_evaluated_texts, read_calculation
from hexwright.checks.modules.graphs import find_cycles
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.wording import cut_to_length
from hexwright.modules.index import ModuleParts, WrittenIn
from hexwright.vassal.beanshell import read_beanshell
from hexwright.vassal.beanshell.tree import BeanShellSlip
from hexwright.vassal.keys import describe_key
from hexwright.vassal.sequence import decode
from hexwright.vassal.text import is_beanshell
from hexwright.vassal.traits import Trait

# A message quotes no more of an expression than fits on a line.
_LONGEST_QUOTED = 80
# The traits that can make a loop, or break one.
_LOOP_TRAITS = ("calcProp", "macro", "hideCmd", "delete", "replace")


@check("beanshell-syntax", "error", Input.MODULE, on=ModuleParts)
def beanshell_syntax(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """An expression in braces is not valid BeanShell.

    VASSAL reports Bad Data each time that it is evaluated, and the command does nothing. The expression is
    read by VASSAL's own grammar, and so is a filter in quotes that it gives to Sum or Count. It is never run.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
          Marker: Strength = 4
      -   Calculated Property: name = Attack, expression = {(Strength + 1 * 2}
      +   Calculated Property: name = Attack, expression = {(Strength + 1) * 2}
    """
    causes = Causes(found, parts)
    for at, text in find_evaluated_texts(parts):
        if is_beanshell(text) and (slip := read_beanshell(text).slip):
            severity = severity_if_unused(parts, at)
            _add_slip(causes, slip, at, severity=severity, key=text, expression=_shorten(text))
    yield from causes.make_findings()


def _add_slip(causes: Causes, slip: BeanShellSlip, at: WrittenIn, **details: Any) -> None:
    """Add a cause in the wording for this kind of syntax mistake."""
    details["token"] = slip.token
    match slip.kind:
        case "open quote":
            causes.add("a quotation mark is not closed in {expression}", at, **details)
        case "stray":
            causes.add("'{token}' has no meaning here in {expression}", at, **details)
        case "unopened":
            causes.add("a '{token}' closes nothing in {expression}", at, **details)
        case "unclosed":
            causes.add("a '{token}' is missing in {expression}", at, **details)
        case "nothing before":
            causes.add("nothing comes before '{token}' in {expression}", at, **details)
        case "nothing after":
            causes.add("nothing follows '{token}' in {expression}", at, **details)
        case "nothing between":
            causes.add("nothing joins {token} and {other} in {expression}", at, other=slip.other, **details)
        case "single quotes":
            causes.add("{token} needs double quotation marks in {expression}", at, **details)
        case "escape":
            hint = "for a backslash, write two"
            causes.add("'{token}' means nothing within quotes in {expression}", at, hint=hint, **details)
        case "number":
            hint = "put it in quotation marks if it is a name, such as a hex's"
            causes.add("{token} is not a number in {expression}", at, hint=hint, **details)
        case "reserved":
            hint = "write a choice as A ? B : C, and a property of this name as GetProperty(...)"
            causes.add("'{token}' is a word of Java's own in {expression}", at, hint=hint, **details)
        case "comment":
            causes.add("the comment after '{token}' never ends in {expression}", at, **details)
        case "assignment":
            hint = "compare with ==, !=, <= or >="
            causes.add("'{token}' does not compare in {expression}", at, hint=hint, **details)
        case "no else":
            causes.add("a '{token}' has no ':' in {expression}", at, **details)
        case "no condition":
            wording = "'{token}' needs true or false, and is given {other}, in {expression}"
            causes.add(wording, at, other=slip.other, **details)
        case "bitwise":
            causes.add("'{token}' must be '{token}{token}' between conditions in {expression}", at, **details)
        case "no number":
            wording = "'{token}' needs a number, and is given {other}, in {expression}"
            causes.add(wording, at, other=slip.other, **details)


@check("unpaired-dollar", "warning", Input.MODULE, on=ModuleParts)
def unpaired_dollar(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A format has an odd number of dollar signs.

    VASSAL drops the lone one, so a $name is printed as a bare word. For a real dollar sign write \\$.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
      -   Report Action: format = $newPieceName$ digs in at $location
      +   Report Action: format = $newPieceName$ digs in at $location$
    """
    causes = Causes(found, parts)
    for at, text in find_evaluated_texts(parts):
        if "$" not in text or is_beanshell(text):
            continue
        dollar_count = len(decode(text, "$")) - 1
        if dollar_count % 2:
            causes.add("a $ has no partner in '{format}'", at, key=text, format=_shorten(text))
    yield from causes.make_findings()


def _shorten(text: str) -> str:
    return cut_to_length(text, _LONGEST_QUOTED, "...")


@check("endless-loop", "warning", Input.MODULE, on=ModuleParts)
def endless_loop(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """Calculated properties read each other, or Trigger Actions with no condition set each other off.

    VASSAL stops with an "infinite loop" dialog, unless something else breaks the ring first.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
          Marker: Strength = 4
      -   Calculated Property: name = Attack, expression = {Attack * 2}
      +   Calculated Property: name = Attack, expression = {Strength * 2}
    """
    causes = Causes(found)
    # Most pieces have the same few of these traits, so each set of them is searched once.
    rings_by_traits = {}
    for piece, components in parts.like_pieces:
        traits = tuple(trait for trait in piece.traits if trait.id in _LOOP_TRAITS and trait.kind)
        if traits not in rings_by_traits:
            rings_by_traits[traits] = _find_property_rings(traits), _find_key_rings(traits)
        property_rings, key_rings = rings_by_traits[traits]
        for ring in property_rings:
            causes.add("calculated properties read each other: {properties: > }", components, properties=ring)
        for ring in key_rings:
            causes.add("Trigger Actions set each other off: {keys: > }", components, keys=ring)
    yield from causes.make_findings()


def _find_property_rings(traits: tuple[Trait, ...]) -> list[tuple[str, ...]]:
    """The cycles of Calculated Properties that read each other, by name."""
    reads: dict[str, set[str]] = {}
    for trait in map(Trait.canonical, traits):
        if trait.id == "calcProp":
            # The outermost property of a name hides the others.
            reads.setdefault(trait.get("name"), set(read_beanshell(read_calculation(trait)).own_properties))
    return list(find_cycles(reads))


def _find_key_rings(traits: tuple[Trait, ...]) -> list[tuple[str, ...]]:
    """The cycles of keys by which Trigger Actions with no condition set each other off."""
    sends: dict[str, set[str]] = defaultdict(set)
    restricted = set()
    for trait in map(Trait.canonical, traits):
        if trait.id == "hideCmd":
            restricted.update(trait.items("keys"))
        elif trait.id in ("delete", "replace"):
            restricted.add(trait.get("key"))
        elif trait.id == "macro" and not _has_condition(trait):
            for key in filter(None, [trait.get("key"), *trait.items("watch_keys")]):
                sends[key].update(trait.items("send_keys"))
    # A Restrict Commands trait is a condition too, and a piece that has left the map sends no more keys.
    always_sends = {key: sent for key, sent in sends.items() if key not in restricted}
    return [tuple(map(describe_key, ring)) for ring in find_cycles(always_sends)]


def _has_condition(trigger: Trait) -> bool:
    return bool(trigger.get("filter").strip("{} "))
