"""Names of properties that begin or end with a space, which the editor does not show."""

import re
from collections.abc import Iterator

from hexwright.checks.modules.causes import Causes
from hexwright.checks.modules.evaluated import find_evaluated_texts
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.index import ModuleParts
from hexwright.vassal.components import Component


@check("stray-space", "warning", Input.MODULE, on=ModuleParts)
def stray_space(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A property's name begins or ends with a space.

    To VASSAL that is another name, so what reads the property finds nothing on this piece. Delete the
    space. It is only a note where nothing reads the property without it.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (part of its buildFile.xml)
        <VASSAL.build.module.properties.GlobalProperties>
      -   <VASSAL.build.module.properties.GlobalProperty name="Weather " initialValue="Mud"/>
      +   <VASSAL.build.module.properties.GlobalProperty name="Weather" initialValue="Mud"/>
        </VASSAL.build.module.properties.GlobalProperties>
        <VASSAL.build.module.DiceButton name="Die" reportFormat="$result$ in $Weather$"/>
    """
    spaced = list_spaced_names(parts)
    if not spaced:
        return
    readings = "\n".join({text for _, text in find_evaluated_texts(parts)} | _list_named_properties(parts))
    is_read = {name: _is_read(name.strip(), readings) for _, name in spaced}
    causes = Causes(found)
    for at, name in spaced:
        causes.add(
            "the property '{property}' has a stray space in its name",
            at,
            hint=f"the module reads '{name.strip()}'" if is_read[name] else None,
            severity=None if is_read[name] else "note",
            property=name,
        )
    yield from causes.make_findings()


def list_spaced_names(parts: ModuleParts) -> list[tuple[Component, str]]:
    """Each property's name that has a stray space, and where it is defined."""
    return [(at, name) for at, name in _find_defined_names(parts) if name.strip() not in ("", name)]


def _find_defined_names(parts: ModuleParts) -> Iterator[tuple[Component, str]]:
    """The name of each property that a trait or a Global Property defines, or a trait sets on pieces."""
    for component, marker in parts.find_traits("mark"):
        for name in marker.items("names"):
            yield component, name
    for component, trait in parts.find_traits("PROP", "calcProp", "setpieceprop"):
        yield component, trait.get("name")
    for component, label in parts.find_traits("label"):
        yield component, label.get("property")
    for component in parts.find_components("GlobalProperty", "ZoneProperty"):
        yield component, component.name


def _list_named_properties(parts: ModuleParts) -> set[str]:
    """The settings in which drawing layers, inventories and pre-selections name a property."""
    texts = {trait.get("target") for _, trait in parts.find_traits("globalkey", "attach", "setpieceprop")}
    for component in parts.module.everything:
        texts.update(component.get(attribute) for attribute in ("property", "groupBy", "target"))
    return texts


def _is_read(name: str, readings: str) -> bool:
    """Whether the name stands as a word of its own."""
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", readings) is not None
