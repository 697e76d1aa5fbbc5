"""Properties that are read or set, but are not defined or hold no number."""

import functools
import re
from collections.abc import Iterator

from hexwright.checks.modules.expressions import evaluated_texts, reading
from hexwright.checks.modules.faults import Fault, module_check
from hexwright.findings import Severity
from hexwright.modules.index import Index
from hexwright.vassal.sequence import integer
from hexwright.vassal.text import is_beanshell, is_computed
from hexwright.vassal.traits import MARKERS, Trait

_BUILT_IN = re.compile(
    r"""(?:Current|Old|Module|Attach|Mat|Localized|Vassal|Clicked|Drawing|UiPiece|Deck|Stack|Obscured
    |Invisible|Restricted|Piece|[pP]layer|old|new|previous|result|Location)\w*|\w+OfCommand
    |BasicName|Moved|MaybeMoved|Selected|UniqueID|ParentID|NoStack|Immobile|IgnoreGrid|cannotMove|hiddenBy
    |location|mapName|pieceName|deckName|menuCommand|commandName|label|name|details|summary|nDice|nSides|plus
    |numericalTotal|turn|level\d*|message|text|gridLocation|column|row|description|count\w*|sum\w*""",
    re.VERBOSE,
)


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
        for component, text in evaluated_texts(index)
        if is_beanshell(text)
        for name in sorted(reading(text).properties)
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
                component, f"nothing defines the property '{name}'", severity=severity, name=name, known=known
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
            yield Fault(
                component, f"there is no global property '{name}'", severity=severity, name=name, known=known
            )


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
