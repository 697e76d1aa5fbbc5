"""Archives, images and extensions that we can read, but VASSAL cannot."""

from collections.abc import Iterator
from contextlib import suppress

from hexwright.checks.modules.causes import Causes
from hexwright.checks.modules.image_names import NamedImages
from hexwright.findings import Finding, FindingError
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.index import ModuleParts
from hexwright.vassal.images import FOLDER
from hexwright.vassal.undrawable import explain_undrawable


@check("unreadable-archive", "error", Input.MODULE, on=ModuleParts)
def unreadable_archive(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A module or extension was zipped in a way that VASSAL cannot open.

    One entry is enough for VASSAL to refuse the whole file. Names must be in UTF-8, which Windows Explorer
    does not use for accented letters, and entries must be stored or deflated, with no password. Zip it again
    with another program, or rename the file within it.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (zipped with Windows Explorer)
      - help/Sainte-Mère-Église.html
      + help/Sainte-Mere-Eglise.html
    """
    archive = parts.module.archive
    causes = Causes(found)
    for entry, fault in archive.list_java_faults():
        causes.add(
            "VASSAL cannot open this archive: the entry '{entry}' {fault}",
            archive.source(entry),
            key=fault,
            entry=entry,
            fault=fault,
        )
    yield from causes.make_findings()


@check("undrawable-image", "error", Input.MODULE, on=NamedImages)
def undrawable_image(images: NamedImages, found: Check) -> Iterator[Finding]:
    """An image looks right in other programs, but VASSAL draws nothing for it.

    VASSAL knows only SVG 1.1, and gives up at the first thing in a file that it does not know: flowed text,
    a drop shadow filter, `href` without `xlink:`, or a link to nothing or to a very short id. Save it as
    plain SVG 1.1, or as a PNG. A PNG that is cut short is not drawn either.

    Example:
        $ hexwright check Normandy
        == Normandy/buildFile.xml
        <VASSAL.build.GameModule name="Normandy">
          <VASSAL.build.module.DiceButton name="Die" icon="die.svg"/>
        </VASSAL.build.GameModule>
        == Normandy/images/die.svg
        <svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">
      -   <flowRoot><flowPara>6</flowPara></flowRoot>
      +   <text y="15">6</text>
        </svg>
    """
    module = images.parts.module
    entries = set(filter(None, map(module.image_entry, {use.name for use in images.in_module})))
    causes = Causes(found)
    for entry in sorted(entries):
        if entry not in module.archive or not entry.endswith((".svg", ".png")):
            continue
        # `broken-image` reports one that cannot be unpacked.
        with suppress(FindingError):
            if reason := explain_undrawable(entry, module.archive[entry]):
                causes.add(
                    "VASSAL cannot draw '{image}': {reason}",
                    module.archive.source(entry),
                    image=entry.removeprefix(FOLDER),
                    reason=reason,
                )
    yield from causes.make_findings()


@check("broken-extension", "error", Input.MODULE, on=ModuleParts)
def broken_extension(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """An ExtensionElement of an extension holds no component, or more than one.

    With an empty one, VASSAL does not open the module at all. Of several components it builds only the
    first. Give each component an ExtensionElement of its own, with the same target.

    Example:
        $ hexwright check Airborne
        == Airborne/buildFile.xml
        <VASSAL.build.module.ModuleExtension module="Normandy">
          <VASSAL.build.module.ExtensionElement target="">
            <VASSAL.build.module.DiceButton name="Scatter"/>
      +   </VASSAL.build.module.ExtensionElement>
      +   <VASSAL.build.module.ExtensionElement target="">
            <VASSAL.build.module.DiceButton name="Drift"/>
          </VASSAL.build.module.ExtensionElement>
        </VASSAL.build.module.ModuleExtension>
    """
    causes = Causes(found)
    for wrapper in parts.find_components("ExtensionElement"):
        if not wrapper.children:
            causes.add("an ExtensionElement is empty, so VASSAL cannot open the module with this", wrapper)
        for lost in wrapper.children[1:]:
            causes.add(
                "'{name}' is left out, since it is not the first in its ExtensionElement",
                lost,
                name=lost.name or lost.title,
            )
    yield from causes.make_findings()
