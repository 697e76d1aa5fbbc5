"""Images that are missing, undecodable or idle, in the module and in its set-ups."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from hexwright.checks.modules.faults import Fault, gather, module_check
from hexwright.findings import FindingError, Report, Severity, Skipped, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import nearest
from hexwright.modules.index import Index
from hexwright.resolve.pictures import missing_image
from hexwright.vassal.components import Component
from hexwright.vassal.images import BUILT_IN, FOLDER, image_size
from hexwright.vassal.text import is_computed
from hexwright.vassal.traits import Trait


@check("unused-image", "note", Input.MODULE)
def unused_image() -> None:
    """Nothing in a module names one of its images.

    It only makes the download larger, unless an extension uses it or its name is computed in play.
    """


_FEW = 3
_DRAWN = (".png", ".gif", ".jpg", ".jpeg", ".svg", ".bmp")
# The place, the image's name, and a lesser severity where it is only a button's icon.
Reference = tuple[Component | Source, str, Severity | None]


def image_findings(index: Index, saved: Mapping[Trait, Source]) -> Report:
    """`saved` holds the traits of the set-ups' pieces."""
    module = index.module
    references = [*_in_components(index)]
    references += [(c, name, None) for c, trait in index.uses() for name in trait.images()]
    references += [(at, name, None) for trait, at in saved.items() for name in trait.images()]
    unused = list(gather(unused_image, _unused(index, references, saved)))
    made = BUILT_IN | {component.name for component in module.all("GamePieceImage")}
    absent = {
        name
        for name in {name for _, name, _ in references}
        if name.strip() and name[0] != "/" and not is_computed(name) and not module.image_entry(name)
        if name not in made and f"{name}.gif" not in made
    }
    held = [entry.removeprefix(FOLDER) for entry in module.files if entry.startswith(FOLDER)]
    left_out = not held and len(absent) > _FEW
    if absent and (index.lacks_base or (left_out and module.archive.folder)):
        reason = (
            "its images may be in the module that it extends"
            if index.lacks_base
            else "it has no images folder"
        )
        skipped = Skipped(check=missing_image.id, file=module.root.source.file, reason=reason)
        return Report(findings=tuple(unused), skipped=(skipped,))
    if left_out:
        faults = [Fault(module.root, f"the module names {len(absent):,} images and holds none", key="all")]
    else:
        hints = {name: _hint(name, held) for name in absent}
        faults = [
            Fault(at, f"there is no image '{name}'", hint=hints[name], severity=severity)
            for at, name, severity in references
            if name in absent
        ]
    return Report(findings=(*gather(missing_image, faults), *unused))


@module_check("broken-image", "error")
def broken_image(index: Index) -> Iterator[Fault]:
    """An image of a module is not one that VASSAL can draw.

    VASSAL reads PNG, GIF and JPEG, and SVG only if the name ends in lower-case `.svg`. An SVG needs a width
    and a height. Only headers are read, so damage further into a file is not found."""
    module = index.module
    names = {name for _, name, _ in _in_components(index)} | {n for _, t in index.uses() for n in t.images()}
    for entry in sorted(
        {entry for name in names if (entry := module.image_entry(name)) and entry in module.archive}
    ):
        at, name = module.archive.source(entry), entry.removeprefix(FOLDER)
        try:
            size = image_size(module.archive, entry)
        except FindingError as error:
            yield Fault(at, f"'{name}': {error.finding.message}")
            continue
        if size is None and entry.lower().endswith(".svg") and not entry.endswith(".svg"):
            yield Fault(at, f"'{name}' is not read as SVG", "its name must end in lower-case .svg")
        elif size is None:
            yield Fault(at, f"'{name}' is damaged, or in a format that VASSAL does not read")
        elif 0 in size:
            yield Fault(
                at,
                f"'{name}' has no size, so nothing is drawn",
                hint="give it a width and a height",
                severity="warning",
            )


def _in_components(index: Index) -> Iterator[Reference]:
    for component in index.module.components:
        if component.custom:
            continue
        if component.kind == "Board" or component.flag("useImage"):
            yield component, component.get("image"), None
        elif component.kind in ("Chart", "AboutScreen"):
            yield component, component.get("fileName"), None if component.kind == "Chart" else "warning"
        for attribute, value in component.attributes.items():
            shown = attribute != "disabledIcon" or component.flag("canDisable")
            if value and shown and attribute.lower().endswith(("icon", "iconname")) and value != "null":
                yield component, value, "warning"


def _hint(name: str, held: list[str]) -> str | None:
    folded = name.casefold()
    for other in held:
        if other.casefold() in (folded, f"{folded}.gif"):
            return f"'{other}' differs only in case, which VASSAL minds"
    stem = folded.rpartition(".")[0] or folded
    alike = (other for other in held if other.casefold().startswith((f"{stem}.", f"{stem}-", f"{stem}_")))
    guess = min(alike, key=len, default=None) or nearest(name, held)
    return f"did you mean '{guess}'?" if guess else None


def _unused(index: Index, references: list[Reference], saved: Mapping[Trait, Source]) -> Iterator[Fault]:
    """An image counts as used if its name occurs anywhere: in HTML, in a label or in an unknown trait."""
    module = index.module
    if module.is_extension:
        # Its images may be there to replace the module's.
        return
    used = {module.image_entry(name) for name in {name for _, name, _ in references}}
    idle = [
        e for e in module.archive if e.startswith(FOLDER) and e.lower().endswith(_DRAWN) and e not in used
    ]
    if not idle:
        return
    texts = {text for c in module.components for text in (c.text, *c.attributes.values())}
    texts |= {text for trait in saved for text in trait}
    for entry in module.archive:
        if entry.lower().endswith((".html", ".htm", ".css", ".class", ".svg")):
            texts.add(_mentions(module.archive[entry]))
    words = set(re.split(r"""[;,|\t\n"'<>=/\\()]+""", "\n".join(texts).casefold()))
    mentions = "\n".join(word for word in words if any(suffix in word for suffix in _DRAWN))
    for entry in idle:
        name = unicodedata.normalize("NFC", entry).casefold()
        last = re.split(r"""[;,|"'<>=/\\()]+""", name)[-1]
        if last not in mentions and last.removesuffix(".gif") not in words:
            yield Fault(
                module.archive.source(entry), f"nothing uses the image '{entry.removeprefix(FOLDER)}'"
            )


def _mentions(data: bytes) -> str:
    """The stretches of a file that may name an image."""
    ends = (match.end() for match in re.finditer(rb"\.(?i:png|gif|jpe?g|svg|bmp)", data))
    return "\n".join(
        data[max(0, end - 200) : end].decode("utf-8", "replace").replace("%20", " ") for end in ends
    )
