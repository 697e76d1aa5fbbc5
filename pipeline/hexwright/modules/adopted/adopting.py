"""Taking what was changed in VASSAL's editor into a game's folder.

Three modules are merged: the edited one as it was built, what the game gives today, and the edited one.
How the result differs from what the tables alone give is then all that the game has adopted.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hexwright.findings import CallError, Finding, Source
from hexwright.formats.source_files import SourceFiles
from hexwright.modules.adopted.applying import apply_changes, describe_conflict
from hexwright.modules.adopted.first_release import rebuild_as_first_release
from hexwright.modules.adopted.folder import AdoptedChanges, editor_conflict, read_changes, write_changes
from hexwright.modules.adopted.listing import ListedChange, list_component_changes, list_file_changes
from hexwright.modules.adopted.map_names import follow_renamed_maps, list_renamed_maps
from hexwright.modules.adopted.prototypes import carry_prototypes, keep_used_prototypes
from hexwright.modules.adopted.record import read_record
from hexwright.modules.diff.differences import Difference
from hexwright.modules.diff.modules import compare_modules
from hexwright.modules.merge.conflicts import MergeConflict, Referee
from hexwright.modules.merge.files import BOOKKEEPING, ModuleVersion, read_definition
from hexwright.modules.merge.modules import merge_into_ours
from hexwright.modules.opening import MODULE_SUFFIXES, is_module, read_module
from hexwright.modules.stamp import digest_files, read_stamp
from hexwright.vassal.archive import Archive, zip_bytes
from hexwright.vassal.module import Module

_HINT = "give --prefer editor or --prefer tables, or make the two agree"
# A module's digest is kept for as long as a build might meet it: in a few output folders, zipped and not.
_MODULES_REMEMBERED = 4


class AdoptionRequest(NamedTuple):
    module: Path
    prefer: str | None = None  # "editor" or "tables"
    built: Path | None = None  # a copy of the module as it was built
    options: Sequence[str] = ()


class Adoption(NamedTuple):
    findings: list[Finding]  # if any is an error, nothing was written
    differences: list[Difference]  # what later builds will have that the last one lacked
    total: int = 0  # of all the changes that the game now holds


def adopt_module(request: AdoptionRequest, root: Path, from_tables: Mapping[str, bytes]) -> Adoption:
    """Write the game's adopted changes anew, with those of this module. `from_tables` is without any."""
    sources = SourceFiles(root)
    adopted = read_changes(root, sources.diagnostics.findings)
    with_changes = apply_changes(from_tables, adopted.changes, sources)
    if _has_error(sources.diagnostics.findings):
        return Adoption(sources.diagnostics.findings, [])
    tables, today = (ModuleVersion.of(files, "the built module") for files in (from_tables, with_changes))
    with _open_built(request.module) as module:
        edited = ModuleVersion.of(module.archive, module.archive.name, module)
        merged, findings = _merge(request, root, tables, today, edited)
        if _has_error(findings):
            return Adoption(findings, [])
        changes, files = _list_changes(tables, merged)
        modules = list(dict.fromkeys([digest_files(module.archive).decode(), *adopted.modules]))
        differences = _list_differences(today, merged)
    write_changes(root, AdoptedChanges(changes, modules[:_MODULES_REMEMBERED]), files)
    return Adoption(findings, differences, len(changes))


def _list_changes(
    tables: ModuleVersion, merged: ModuleVersion
) -> tuple[list[ListedChange], dict[str, bytes]]:
    """The changes and their files, without what every build derives from a map's new name."""
    changes = list_component_changes(tables.module, merged.module)
    if renamed := list_renamed_maps(changes):
        tables, merged = (
            ModuleVersion.of(follow_renamed_maps(side.files, renamed), "the adopted module")
            for side in (tables, merged)
        )
        changes = list_component_changes(tables.module, merged.module)
    file_changes, files = list_file_changes(tables, merged)
    return changes + file_changes, files


def _has_error(findings: list[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)


def _open_built(path: Path) -> Module:
    path.stat()
    if not is_module(path) and path.suffix.lower() not in MODULE_SUFFIXES:
        raise CallError(f"{path} is not a module")
    module = read_module(path)
    if read_stamp(module.archive) is None:
        module.archive.close()
        raise CallError(f"{path} was not built by Hexwright; to build on it, `hexwright import` it")
    return module


def _merge(
    request: AdoptionRequest, root: Path, tables: ModuleVersion, today: ModuleVersion, edited: ModuleVersion
) -> tuple[ModuleVersion, list[Finding]]:
    """Today's module with the maker's changes, and a finding for each conflict."""
    at, prefers_editor = Source(request.module.as_posix()), request.prefer != "tables"
    built = _recall_build(edited)
    is_first_release = built is None
    built = built or _rebuild(request, root, edited)
    if built.module.name != today.module.name and not _list_gpids(built) & _list_gpids(today):
        raise CallError(f"{request.module} was built from another game, '{built.module.name}'")

    referee = Referee([], prefers_editor)
    ours = today
    if is_first_release:
        ours, edited = carry_prototypes(built, today, edited, referee)
    merged = merge_into_ours(built, ours, edited, prefers_editor)
    conflicts = merged.conflicts
    if conflicts and today.module.build_xml() != tables.module.build_xml():
        # Where the module differs only from what was adopted before, it is simply the later word.
        with_tables = set(merge_into_ours(built, tables, edited, prefers_editor).conflicts)
        conflicts = [conflict for conflict in conflicts if conflict in with_tables]
    # The tables are proved to be the same, so the other side of a conflict is only a later release.
    prefer = request.prefer or ("editor" if is_first_release and not request.built else None)
    findings = _report(referee.conflicts, at, request.prefer) + _report(conflicts, at, prefer)
    result = ModuleVersion.of(merged.files, "the adopted module")
    if is_first_release:
        result, kept = keep_used_prototypes(result, edited.module)
        wording = "the editor uses the prototype '{name}', which the build from the tables no longer has"
        hint = "it is kept as it was; today's prototypes, which docs/module.md lists, do more"
        findings += [editor_conflict(wording, at, hint=hint, severity="warning", name=name) for name in kept]
    return result, findings


def _report(conflicts: list[MergeConflict], at: Source, prefer: str | None) -> list[Finding]:
    if prefer is None:
        return [describe_conflict(conflict, at, _HINT) for conflict in conflicts]
    hint = "the editor's is kept" if prefer == "editor" else "what the tables give is kept"
    findings = [describe_conflict(conflict, at, hint) for conflict in conflicts]
    return [finding.model_copy(update={"severity": "warning"}) for finding in findings]


def _recall_build(edited: ModuleVersion) -> ModuleVersion | None:
    """The module as it was built, from the record that it carries; None if it has none."""
    record = read_record(edited.files)
    if record is None:
        return None
    build_file, checksums = record
    module = read_definition({"buildFile.xml": build_file}, "the record of the build")
    return ModuleVersion(
        module, {}, {name: sum for name, sum in checksums.items() if name not in BOOKKEEPING}
    )


def _rebuild(request: AdoptionRequest, root: Path, edited: ModuleVersion) -> ModuleVersion:
    """The module as release 1.0.0 built it: the copy that was given, or else built again."""
    files: Mapping[str, bytes] | None
    if request.built:
        with _open_built(request.built) as copy:
            files = dict(copy.archive)
        if digest_files(files).decode() != read_stamp(edited.files):
            raise CallError(f"{request.built} is not the unedited build that {request.module} began as")
    else:
        files = rebuild_as_first_release(root, request.options, edited.files)
    if files is None:
        raise CallError(
            f"{request.module} was built by Hexwright 1.0.0, and not from these tables as they are now; "
            "adopt it with the tables and the --option that built it, or name an unedited copy with --built"
        )
    return ModuleVersion.of(files, "the module as it was built")


def _list_gpids(version: ModuleVersion) -> set[str]:
    return {slot.gpid for slot in version.module.slots}


def _list_differences(old: ModuleVersion, new: ModuleVersion) -> list[Difference]:
    """The differences in words. Set-ups are left out, since each would repeat what changed in its pieces."""
    names = {
        name
        for name in {*old.checksums, *new.checksums}
        if old.checksums.get(name) != new.checksums.get(name)
    }
    names -= {setup.get("file") for setup in old.module.setups}
    modules = []
    for side in (old, new):
        entries = {
            name: side.files[name] for name in (side.module.build_file, *sorted(names)) if name in side.files
        }
        modules.append(Module(Archive(zip_bytes(entries, level=0), "module")))
    return compare_modules(*modules)
