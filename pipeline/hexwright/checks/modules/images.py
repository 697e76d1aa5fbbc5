"""Images that are missing, undecodable or idle, in the module and in its set-ups."""

from collections.abc import Iterator

from hexwright.checks.modules.causes import Causes
from hexwright.checks.modules.image_names import IMAGE_SUFFIXES, ImageMentions, NamedImages
from hexwright.findings import Finding, FindingError, Fix
from hexwright.findings.checks import Check, Input, Skip, check
from hexwright.findings.hints import nearest
from hexwright.resolve.pictures import missing_image
from hexwright.vassal.archive import Archive
from hexwright.vassal.images import BUILT_IN, FOLDER, measure_image
from hexwright.vassal.module import Module
from hexwright.vassal.text import is_computed

# A module that names more images than this, and holds none, was packed without them.
_MOST_FORGOTTEN = 3


@missing_image.also_on(NamedImages)
def _find_missing_images(images: NamedImages, found: Check) -> Iterator[Finding]:
    module = images.parts.module
    absent = _find_absent(module, {use.name for use in images.uses})
    if not absent:
        return
    if images.parts.lacks_base:
        raise Skip("its images may be in the module that it extends")
    present = [entry.removeprefix(FOLDER) for entry in module.files if entry.startswith(FOLDER)]
    causes = Causes(found)
    if not present and len(absent) > _MOST_FORGOTTEN:
        if module.archive.folder:
            raise Skip("it has no images folder")
        causes.add(
            "the module names {count:,} images and holds none", module.root, key="all", count=len(absent)
        )
    else:
        advice = {name: _suggest_image(name, present) for name in absent}
        for at, name, severity, excuse in images.uses:
            if name in absent:
                hint, fix = advice[name]
                causes.add(
                    "there is no image '{image}'",
                    at,
                    hint=hint,
                    fix=fix,
                    severity=severity,
                    excuse=excuse,
                    image=name,
                )
    yield from causes.make_findings()


def _find_absent(module: Module, names: set[str]) -> set[str]:
    """The names for which the engine would surely find no image."""
    supplied = BUILT_IN | {component.name for component in module.all("GamePieceImage")}
    absent = set()
    for name in names:
        # A name that begins with a slash is looked for among the engine's own files.
        if not name.strip() or name.startswith("/") or is_computed(name):
            continue
        if not (module.image_entry(name) or name in supplied or f"{name}.gif" in supplied):
            absent.add(name)
    return absent


def _suggest_image(name: str, present: list[str]) -> tuple[str | None, Fix | None]:
    """A hint at the image that was meant, and a fix if that is certain. Either may be None."""
    folded = name.casefold()
    for other in present:
        if other.casefold() in (folded, f"{folded}.gif"):
            fix = Fix(description=f"use the image '{other}'")
            return f"'{other}' differs only in case, which VASSAL minds", fix
    stem, _, _suffix = folded.rpartition(".")
    starts = tuple((stem or folded) + sign for sign in ".-_")
    of_same_stem = [other for other in present if other.casefold().startswith(starts)]
    if guess := min(of_same_stem, key=len, default=None) or nearest(name, present):
        return f"did you mean '{guess}'?", None
    return None, None


@check("broken-image", "error", Input.MODULE, on=NamedImages)
def broken_image(images: NamedImages, found: Check) -> Iterator[Finding]:
    """An image of a module is not one that VASSAL can draw.

    VASSAL reads PNG, GIF and JPEG, and SVG only if the name ends in lower-case `.svg`. An SVG needs a width
    and a height. Only headers are read, so damage further into a file is not found.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
      -   Basic Piece: image = guards.SVG
      - images/guards.SVG
      +   Basic Piece: image = guards.svg
      + images/guards.svg
    """
    module = images.parts.module
    names = {use.name for use in images.in_module}
    causes = Causes(found)
    for entry in sorted(set(filter(None, map(module.image_entry, names)))):
        # An extension may name its module's images, which are checked with that.
        if entry in module.archive:
            _judge_image(module.archive, entry, causes)
    yield from causes.make_findings()


def _judge_image(archive: Archive, entry: str, causes: Causes) -> None:
    """Add a cause if the image cannot be unpacked or decoded, or has no size."""
    at, name = archive.source(entry), entry.removeprefix(FOLDER)
    try:
        size = measure_image(archive, entry)
    except FindingError as error:
        causes.add("'{image}': {reason}", at, image=name, reason=error.finding.message)
        return
    if size is None and entry.lower().endswith(".svg") and not entry.endswith(".svg"):
        causes.add(
            "'{image}' is not read as SVG", at, hint="its name must end in lower-case .svg", image=name
        )
    elif size is None:
        causes.add("'{image}' is damaged, or in a format that VASSAL does not read", at, image=name)
    elif 0 in size:
        hint = "give it a width and a height"
        causes.add(
            "'{image}' has no size, so nothing is drawn", at, hint=hint, severity="warning", image=name
        )


@check("unused-image", "note", Input.MODULE, on=NamedImages)
def unused_image(images: NamedImages, found: Check) -> Iterator[Finding]:
    """Nothing in a module names one of its images.

    It only makes the download larger, unless an extension uses it or its name is computed in play.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
          Basic Piece: image = guards.png
        images/guards.png
      - images/guards-draft.png
    """
    module = images.parts.module
    if module.is_extension:
        # Its images may be there to replace the module's.
        return
    used = set(map(module.image_entry, {use.name for use in images.uses}))
    idle = [entry for entry in module.archive if _is_image(entry) and entry not in used]
    if not idle:
        return
    mentions = ImageMentions(module, images.saved_traits)
    causes = Causes(found)
    for entry in idle:
        if entry not in mentions:
            name = entry.removeprefix(FOLDER)
            causes.add("nothing uses the image '{image}'", module.archive.source(entry), image=name)
    yield from causes.make_findings()


def _is_image(entry: str) -> bool:
    return entry.startswith(FOLDER) and entry.lower().endswith(IMAGE_SUFFIXES)
