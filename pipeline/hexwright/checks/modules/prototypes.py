"""Prototypes that are missing, doubled, circular or idle."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from hexwright.checks.modules.causes import Causes
from hexwright.checks.modules.certainty import skip_unless_all_read, skip_without_base
from hexwright.checks.modules.graphs import find_cycles
from hexwright.findings import Finding, Fix, Severity
from hexwright.findings.checks import Check, Input, Skip, check
from hexwright.findings.hints import nearest
from hexwright.modules.index import PROTOTYPE, ModuleParts
from hexwright.vassal.text import is_computed

# Makers write remarks into a piece as the names of prototypes, and begin them with one of these.
_REMARK_STARTS = ("#", "*", "=", "-")
# They switch a prototype off by adding such a word to the name of its definition, or to a trait that uses it.
_SWITCHED_OFF = re.compile(
    r"[\s_(-]+(?:(?-i:x)|(?:disabled|removed|redundant|unused|not in use|not used|obsolete)\b.*)\)?$",
    re.IGNORECASE,
)
# An ending that is added to this many prototypes' names is no slip.
_FEWEST_HOOKS = 2
HOOK_HINT = "an extension may be meant to define it; if so, give that too"


@check("undefined-prototype", "error", Input.MODULE, on=ModuleParts)
def undefined_prototype(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A piece uses a prototype that the module does not define.

    VASSAL leaves the trait out without a word, so the piece lacks every command and property that the
    prototype was to give it. Usually the prototype was renamed or deleted. Correct the name, or remove
    the trait. It is only a note where that seems meant: for a remark that begins with # or *, and where the
    trait or the definition has had a word such as "disabled" or "x" added to its name. Names such as GunExtra
    and TankExtra, beside prototypes Gun and Tank, may be left for an extension. They are one finding, and
    a note where the pieces have Gun and Tank as well, since then nothing was renamed.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Combat Unit [Definition]
        Guards [Single Piece]
      -   Prototype: name = Unit
      +   Prototype: name = Combat Unit
    """
    skip_without_base(parts)
    defined = {component.get("name") for component in parts.module.all(PROTOTYPE)}
    switched_off = {_SWITCHED_OFF.sub("", name) for name in defined - parts.used_prototypes}
    hooks = _find_hooks(parts.used_prototypes - defined, defined)
    extras = _find_extras(parts, hooks)
    causes = Causes(found)
    for component, trait in parts.find_traits("prototype"):
        name = trait.get("name")
        if not name:
            causes.add("a Prototype trait names no prototype", component, severity="note")
        elif name in hooks:
            causes.add(
                "there is no prototype '{prototype}'",
                component,
                hint=HOOK_HINT,
                severity="warning",
                excuse=f"it would only add to '{hooks[name]}'" if name in extras else None,
                prototype=name,
            )
        elif name not in defined and not is_computed(name):
            hint = partial(_suggest_prototype, name, defined)
            is_meant = name.startswith(_REMARK_STARTS) or name in switched_off or _SWITCHED_OFF.search(name)
            severity: Severity | None = "note" if is_meant else None
            causes.add(
                "there is no prototype '{prototype}'", component, hint=hint, severity=severity, prototype=name
            )
    yield from causes.make_findings()


def _find_hooks(missing: set[str], defined: set[str]) -> dict[str, str]:
    """Each missing name that is a defined one with an ending which others have too, and the defined one."""
    stems_by_ending: dict[str, dict[str, str]] = defaultdict(dict)
    for name in missing:
        stem = next((name[:end] for end in range(len(name) - 1, 0, -1) if name[:end] in defined), None)
        if stem and not is_computed(name) and not _SWITCHED_OFF.search(name):
            stems_by_ending[name.removeprefix(stem).rstrip("0123456789 ")][name] = stem
    # A number or a space alone is more likely a slip.
    stems_by_ending.pop("", None)
    families = [stems for stems in stems_by_ending.values() if len(set(stems.values())) >= _FEWEST_HOOKS]
    return {name: stem for family in families for name, stem in family.items()}


def _find_extras(parts: ModuleParts, hooks: dict[str, str]) -> set[str]:
    """The hooks that stand beside the prototype that they are named after, or within it."""
    extras: set[str] = set()
    for defined in parts.written_pieces if hooks else ():
        names = {trait.get("name") for trait in defined.piece.find("prototype") if trait.kind}
        beside = names | {defined.component.get("name")}
        extras.update(name for name in names if hooks.get(name) in beside)
    return extras


def _suggest_prototype(name: str, defined: set[str]) -> str | None:
    if name.startswith(_REMARK_STARTS):
        return "for a remark, use a Comment trait"
    known = sorted(defined)
    # A renamed prototype often keeps its old name within the new one.
    longer = [other for other in known if name in other]
    guess = nearest(name, known) or min(longer, key=len, default=None)
    return f"did you mean '{guess}'?" if guess else None


@check("prototype-cycle", "error", Input.MODULE, on=ModuleParts)
def prototype_cycle(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A prototype includes itself, directly or through others.

    VASSAL stops with an "infinite loop" dialog when it builds a piece that uses it. Remove one of the
    Prototype traits in the ring.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Unit [Definition]
      -   Prototype: name = Infantry
        Infantry [Definition]
          Prototype: name = Unit
        Guards [Single Piece]
          Prototype: name = Infantry
    """
    own_definitions = {component.get("name"): component for component in parts.find_components(PROTOTYPE)}
    includes = {}
    for name, piece in parts.module.prototypes.items():
        includes[name] = {trait.get("name") for trait in piece.find("prototype") if trait.kind}
    causes = Causes(found)
    for ring in find_cycles(includes):
        # A ring that lies wholly in an extension's base is the base's mistake.
        if first_own := next((name for name in ring if name in own_definitions), None):
            at = own_definitions[first_own]
            causes.add("prototypes include each other: {prototypes: > }", at, prototypes=ring)
    yield from causes.make_findings()


@check("duplicate-prototype", "warning", Input.MODULE, on=ModuleParts)
def duplicate_prototype(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """Two prototypes have the same name.

    Pieces get the last one, and edits to the other do nothing. An extension may replace a prototype of its
    module; that is not reported.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Unit [Definition]
          Delete: key = Ctrl+D
      - Unit [Definition]
          Clone: key = Ctrl+C
        Guards [Single Piece]
          Prototype: name = Unit
    """
    definitions = parts.find_components(PROTOTYPE)
    counts = Counter(component.get("name") for component in definitions)
    causes = Causes(found)
    for component in definitions:
        name = component.get("name")
        if counts[name] > 1:
            causes.add(
                "the prototype '{prototype}' is defined more than once; the last one wins",
                component,
                prototype=name,
            )
    yield from causes.make_findings()


@check("unused-prototype", "note", Input.MODULE, on=ModuleParts)
def unused_prototype(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """No piece uses a prototype.

    It can be deleted, unless an extension uses it.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Unit [Definition]
        Guards [Single Piece]
      +   Prototype: name = Unit
    """
    skip_unless_all_read(parts)
    if parts.computes_prototypes:
        raise Skip("some prototypes are chosen by a parameter")
    causes = Causes(found)
    for component in parts.find_components(PROTOTYPE):
        name = component.get("name")
        if name not in parts.used_prototypes:
            causes.add("no piece uses the prototype '{prototype}'", component, prototype=name)
    yield from causes.make_findings()


@check("prototype-substitution", "warning", Input.MODULE, on=ModuleParts)
def prototype_substitution(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A Prototype trait ends in a semicolon, which destroys the $names$ in its definition.

    VASSAL reads what follows the semicolon as parameters, and then replaces each $name$ in the whole
    definition by the bare word. Reports print "location" for the location. Remove the semicolon.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (part of its buildFile.xml)
        <VASSAL.build.module.PrototypeDefinition name="Unit">
          +/null/report;F;$location$ flips&#9;piece;;;;/-1&#9;null;0;0
        </VASSAL.build.module.PrototypeDefinition>
        <VASSAL.build.widget.PieceSlot entryName="Guards" gpid="1">
      -   +/null/prototype;Unit;&#9;piece;;;;Guards/&#9;null;0;0;1
      +   +/null/prototype;Unit&#9;piece;;;;Guards/&#9;null;0;0;1
        </VASSAL.build.widget.PieceSlot>
    """
    causes = Causes(found)
    for component, trait in parts.find_traits("prototype"):
        name, *parameters = trait.fields
        definition = parts.module.prototypes.get(name)
        if parameters == [""] and definition and "$" in definition.slot_text():
            causes.add(
                "the semicolon after 'prototype;{prototype}' destroys the $names$ in '{prototype}'",
                component,
                fix=Fix(description="remove the semicolon"),
                prototype=name,
            )
    yield from causes.make_findings()
