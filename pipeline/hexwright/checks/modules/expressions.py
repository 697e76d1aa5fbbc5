"""What a module evaluates, and expressions that are malformed or never end."""

import functools
from collections import defaultdict
from collections.abc import Iterator

from hexwright.checks.modules import beanshell
from hexwright.checks.modules.faults import Fault, module_check
from hexwright.checks.modules.graphs import cycles
from hexwright.modules.index import Index
from hexwright.vassal.components import Component
from hexwright.vassal.keys import key_text
from hexwright.vassal.sequence import decode, decode_list
from hexwright.vassal.text import is_beanshell
from hexwright.vassal.traits import Trait

_EVALUATED = ("Format", "filter", "Filter", "include", "match", "Expression")
_SENDTO_FIELDS = {"x": "L", "y": "L", "board": "LG", "zone": "Z", "region": "R", "grid_location": "G"}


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


def evaluated_texts(index: Index) -> Iterator[tuple[Component, str]]:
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


def reading(braced: str) -> beanshell.Reading:
    return beanshell.read(braced.strip()[1:-1])


def _shortened(text: str) -> str:
    return text if len(text) <= 80 else f"{text[:77]}..."


@module_check("beanshell-syntax", "error")
def beanshell_syntax(index: Index) -> Iterator[Fault]:
    """An expression in braces is not valid BeanShell.

    VASSAL reports Bad Data each time that it is evaluated, and the command does nothing. Unbalanced brackets
    and quotes, and missing operands and operators, are found; the expression is never run."""
    for component, text in evaluated_texts(index):
        if is_beanshell(text) and (mistake := reading(text).mistake):
            yield Fault(
                component, f"{mistake} in {_shortened(text)}", severity=index.harm(component), key=text
            )


@module_check("unpaired-dollar", "warning")
def unpaired_dollar(index: Index) -> Iterator[Fault]:
    """A format has an odd number of dollar signs.

    VASSAL drops the lone one, so a $name is printed as a bare word. For a real dollar sign write \\$."""
    for component, text in evaluated_texts(index):
        if "$" in text and not is_beanshell(text) and len(decode(text, "$")) % 2 == 0:
            yield Fault(component, f"a $ has no partner in '{_shortened(text)}'", key=text)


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
            reads.setdefault(trait.get("name"), set(reading(_evaluated(trait)[0]).properties))
        elif trait.id == "macro" and not trait.get("filter").strip("{} "):
            for key in {trait.get("key"), *trait.items("watch_keys")} - {""} - guarded:
                sends[key].update(trait.items("send_keys"))
    for ring in cycles(reads):
        yield f"calculated properties read each other: {' > '.join(ring)}"
    for ring in cycles(sends):
        yield f"Trigger Actions set each other off: {' > '.join(map(key_text, ring))}"
