"""Prototypes that are missing, doubled, circular or idle."""

from collections import Counter
from collections.abc import Iterator

from hexwright.checks.modules.faults import Fault, module_check
from hexwright.checks.modules.graphs import cycles
from hexwright.findings.checks import Skip
from hexwright.findings.hints import nearest
from hexwright.modules.index import PROTOTYPE, Index
from hexwright.vassal.text import is_computed


@module_check("undefined-prototype", "error")
def undefined_prototype(index: Index) -> Iterator[Fault]:
    """A piece uses a prototype that the module does not define.

    VASSAL leaves the trait out without a word, so the piece lacks every command and property that the
    prototype was to give it. Usually the prototype was renamed or deleted. Correct the name, or remove
    the trait."""
    index.need_base()
    defined = {component.get("name") for component in index.module.all(PROTOTYPE)}
    hints: dict[str, str | None] = {}
    for component, trait in index.uses("prototype"):
        name = trait.get("name")
        if not name:
            yield Fault(component, "a Prototype trait names no prototype", severity="warning")
        elif name not in defined and not is_computed(name):
            if name not in hints:
                longer = sorted((other for other in defined if name in other), key=lambda n: (len(n), n))
                guess = nearest(name, sorted(defined)) or next(iter(longer), None)
                hints[name] = f"did you mean '{guess}'?" if guess else None
                if name[0] in "#*=-":
                    hints[name] = "for a remark, use a Comment trait"
            yield Fault(component, f"there is no prototype '{name}'", hints[name])


@module_check("prototype-cycle", "error")
def prototype_cycle(index: Index) -> Iterator[Fault]:
    """A prototype includes itself, directly or through others.

    VASSAL stops with an "infinite loop" dialog when it builds a piece that uses it. Remove one of the
    Prototype traits in the ring."""
    definitions = {component.get("name"): component for component in index.components(PROTOTYPE)}
    graph: dict[str, set[str]] = {
        name: {trait.get("name") for trait in piece.find("prototype") if trait.kind}
        for name, piece in index.module.prototypes.items()
    }
    for ring in cycles(graph):
        if own := next((name for name in ring if name in definitions), None):
            yield Fault(definitions[own], f"prototypes include each other: {' > '.join(ring)}")


@module_check("duplicate-prototype", "warning")
def duplicate_prototype(index: Index) -> Iterator[Fault]:
    """Two prototypes have the same name.

    Pieces get the last one, and edits to the other do nothing. An extension may replace a prototype of its
    module; that is not reported."""
    counts = Counter(component.get("name") for component in index.components(PROTOTYPE))
    for component in index.components(PROTOTYPE):
        if counts[name := component.get("name")] > 1:
            yield Fault(component, f"the prototype '{name}' is defined more than once; the last one wins")


@module_check("unused-prototype", "note")
def unused_prototype(index: Index) -> Iterator[Fault]:
    """No piece uses a prototype.

    It can be deleted, unless an extension uses it."""
    index.need_every_piece()
    if any(map(is_computed, index.used_prototypes)):
        raise Skip("some prototypes are chosen by a parameter")
    for component in index.components(PROTOTYPE):
        if (name := component.get("name")) not in index.used_prototypes:
            yield Fault(component, f"no piece uses the prototype '{name}'")


@module_check("prototype-substitution", "warning")
def prototype_substitution(index: Index) -> Iterator[Fault]:
    """A Prototype trait ends in a semicolon, which destroys the $names$ in its definition.

    VASSAL reads what follows the semicolon as parameters, and then replaces each $name$ in the whole
    definition by the bare word. Reports print "location" for the location. Remove the semicolon."""
    for component, trait in index.uses("prototype"):
        name = trait.get("name")
        definition = index.module.prototypes.get(name)
        if trait.fields[1:] == ("",) and definition and "$" in definition.slot_text():
            yield Fault(component, f"the semicolon after 'prototype;{name}' destroys the $names$ in '{name}'")
