"""Files that a module's archive should hold, other than images."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexwright.checks.modules.causes import Causes
from hexwright.checks.modules.mendable import BY_COMMAND
from hexwright.findings import Finding, Fix, Severity
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.index import ModuleParts
from hexwright.vassal.components import Component
from hexwright.vassal.images import FOLDER, find_entry
from hexwright.vassal.sounds import ENGINE_SOUNDS, SOUND_FOLDER
from hexwright.vassal.text import is_computed

# A module that names more files of a kind than this, and holds none, was packed without them.
_MOST_FORGOTTEN = 3
# The components that name a file outright, and the attribute by which they do.
FILE_ATTRIBUTES = {
    "PredefinedSetup": "file", "Tutorial": "logfile", "HtmlChart": "fileName", "HelpFile": "fileName",
    "BrowserPDFFile": "pdfFile",
}  # fmt: skip


class _NamedFile(NamedTuple):
    component: Component
    name: str


@check("missing-entry", "error", Input.MODULE, on=ModuleParts)
def missing_entry(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A set-up, help page, chart, sound or class is named that the module's archive does not hold.

    A missing set-up is an error, as that scenario cannot be started; the rest are warnings. Where every
    file of a kind is absent, which means that they were left out in packing, there is one finding.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
      - June [Pre-defined Setup]: file = June.vsav
      + June [Pre-defined Setup]: file = june.vsav
        == june.vsav (a saved game, added to Normandy.vmod)
        Saved with: Normandy
    """
    named_by_kind = {
        "set-up": _find_setup_files(parts),
        "tutorial": _find_files(parts, "Tutorial", "logfile"),
        "chart": _find_files(parts, "HtmlChart", "fileName"),
        "help": _find_help_files(parts),
        "sound": _find_sound_files(parts),
        "class": _find_class_files(parts),
    }
    causes = Causes(found)
    for kind, named in named_by_kind.items():
        # A name that begins with a slash is looked for among the engine's own files.
        expected = [file for file in named if file.name and not file.name.startswith("/")]
        _judge_files(parts, kind, expected, causes)
    yield from causes.make_findings()


def _judge_files(parts: ModuleParts, kind: str, expected: list[_NamedFile], causes: Causes) -> None:
    """Add a cause for each expected file that is absent, or just one if the whole kind was left out."""
    files = parts.module.files
    absent = [file for file in expected if not _is_present(file.name, kind, files)]
    all_left_out = absent == expected and len({file.name for file in absent}) > _MOST_FORGOTTEN
    severity: Severity | None = None if kind == "set-up" and not parts.lacks_base else "warning"
    is_uncompiled = kind == "class" and absent == expected and parts.module.archive.folder
    excuse = "a folder's classes may be added when it is packed" if is_uncompiled else None
    for at, name in absent:
        if all_left_out:
            causes.add(
                "the module holds none of its {kind} files, such as '{entry}'",
                at,
                severity=severity,
                excuse=excuse,
                key=kind,
                kind=kind,
                entry=name,
            )
        else:
            hint = _suggest_other_case(name, files)
            causes.add(
                "the {kind} file '{entry}' is not in the module",
                at,
                hint=hint,
                fix=BY_COMMAND if hint and at.kind in FILE_ATTRIBUTES else None,
                severity=severity,
                excuse=excuse,
                kind=kind,
                entry=name,
            )


def _is_present(name: str, kind: str, files: Mapping[str, bytes]) -> bool:
    if kind == "sound" and find_entry(SOUND_FOLDER + name, files):
        return True
    return find_entry(name, files) is not None


def _suggest_other_case(name: str, files: Mapping[str, bytes]) -> str | None:
    for entry in files:
        if entry.casefold() == name.casefold() and not entry.startswith(FOLDER):
            return f"did you mean '{entry}'?"
    return None


def _find_files(parts: ModuleParts, kind: str, attribute: str) -> Iterator[_NamedFile]:
    for component in parts.find_components(kind):
        yield _NamedFile(component, component.get(attribute))


def _find_setup_files(parts: ModuleParts) -> Iterator[_NamedFile]:
    for setup in parts.module.setups:
        if setup in parts.own:
            yield _NamedFile(setup, setup.get("file"))


def _find_help_files(parts: ModuleParts) -> Iterator[_NamedFile]:
    yield from _find_files(parts, "BrowserPDFFile", "pdfFile")
    for component, title in _find_files(parts, "BrowserHelpFile", "title"):
        page = component.get("startingPage")
        # With no contents, the engine opens the starting page as a web address.
        if "://" not in page and not is_computed(page):
            yield _NamedFile(component, "help/" + title.replace(" ", "_"))
    for component, name in _find_files(parts, "HelpFile", "fileName"):
        # The engine never looks for Intro.txt in the archive.
        if component.get("fileType", "archive") == "archive" and name != "Intro.txt":
            yield _NamedFile(component, name)


def _find_sound_files(parts: ModuleParts) -> Iterator[_NamedFile]:
    """The sounds that traits and buttons name outright, but for the engine's own."""
    sounds = [
        _NamedFile(component, trait.get("sound")) for component, trait in parts.find_traits("playSound")
    ]
    for component in parts.module.components:
        if component.flag("doSound"):
            sounds.append(_NamedFile(component, component.get("soundClip")))
    for sound in sounds:
        if not is_computed(sound.name) and sound.name not in ENGINE_SOUNDS:
            yield sound


def _find_class_files(parts: ModuleParts) -> Iterator[_NamedFile]:
    if parts.lacks_base:
        # An extension may use its module's classes.
        return
    for component in parts.module.components:
        if component.custom:
            yield _NamedFile(component, component.tag.replace(".", "/") + ".class")


@check("wrong-build-file", "error", Input.MODULE, on=ModuleParts)
def wrong_build_file(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """The build file has another name than the one that VASSAL will look for.

    If `moduledata` gives a VASSAL version of 3.5 or later, VASSAL reads `buildFile.xml`; otherwise it reads
    `buildFile`. It does not try the other, and the module does not open.

    Example:
        $ hexwright check Normandy
        == Normandy/moduledata
        <data version="1"><name>Normandy</name><VassalVersion>3.7.0</VassalVersion></data>
      - == Normandy/buildFile
      + == Normandy/buildFile.xml
        <VASSAL.build.GameModule name="Normandy"/>
    """
    module = parts.module
    if module.metadata is None or module.is_extension or module.build_file == module.expected_build_file:
        return
    if module.archive.folder and module.metadata.vassal_version.startswith("${"):
        # The tool that packs the folder fills the version in.
        return
    yield found(
        "moduledata gives VASSAL version {version}, so VASSAL looks for '{expected}'",
        module.archive.source(module.build_file),
        fix=Fix(description=f"rename it to '{module.expected_build_file}'"),
        key="name",
        version=module.metadata.vassal_version or "none",
        expected=module.expected_build_file,
    )
