"""Merging three paths, whether they turn out to be modules, build files or saves."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from hexwright.files import Guard, OutputKind, protect, replacing, write_file
from hexwright.findings import CallError
from hexwright.modules.merge.conflicts import MergeConflict, Referee
from hexwright.modules.merge.files import ModuleVersion
from hexwright.modules.merge.gpids import Renumbering
from hexwright.modules.merge.modules import merge_modules
from hexwright.modules.merge.saves import merge_saves
from hexwright.modules.opening import (
    MODULE_SUFFIXES,
    is_module,
    is_save,
    is_xml,
    read_build_file,
    read_module,
    read_save,
)
from hexwright.modules.text.names import is_folder_of
from hexwright.vassal.archive import write_zip
from hexwright.vassal.module import Module


class MergeOutcome(NamedTuple):
    conflicts: list[MergeConflict]
    renumbered: list[Renumbering]
    is_written: bool
    has_files: bool = True  # False for build files alone, whose set-ups could not be renumbered
    comments_lost: Sequence[str] = ()  # the files, where ours is a folder of text that was written anew


def merge_paths(base: Path, ours: Path, theirs: Path, out: Path, prefer: str | None) -> MergeOutcome:
    """Write the merge to `out`, unless there is a conflict and no side to `prefer`. `out` may be `ours`."""
    for path in (base, ours, theirs):
        path.stat()
    if not is_folder_of(out, ours):
        protect([out], _guard_merge(base, ours, theirs, out))
    if all(map(is_save, (base, ours, theirs))):
        referee = Referee([], prefer == "theirs", "Saved game")
        save = merge_saves(read_save(base), read_save(ours), read_save(theirs), None, referee)
        is_settled = bool(prefer or not referee.conflicts)
        if is_settled:
            write_file(out, save, _guard_merge(base, ours, theirs, out))
        return MergeOutcome(referee.conflicts, [], is_settled)
    return _merge_module_paths(base, ours, theirs, out, prefer)


def _guard_merge(base: Path, ours: Path, theirs: Path, out: Path) -> Guard:
    """OURS is replaced without a copy, since the merge holds its work."""
    return Guard([base, theirs], OutputKind("a merge"), force=out.exists() and out.samefile(ours))


def _merge_module_paths(base: Path, ours: Path, theirs: Path, out: Path, prefer: str | None) -> MergeOutcome:
    # Git hands over copies of build files, without the folders around them.
    is_xml_alone = is_xml(ours) and is_xml(theirs) and out.suffix.lower() not in MODULE_SUFFIXES
    with ExitStack() as inputs:
        mine, other = (inputs.enter_context(_open(path, is_xml_alone)) for path in (ours, theirs))
        if mine.is_extension != other.is_extension:
            raise CallError(f"one of {ours} and {theirs} is an extension and the other is not")
        # For a file that both branches added, git gives an empty base.
        if base.is_file() and not base.stat().st_size:
            old = ModuleVersion.of({mine.build_file: etree.tostring(etree.Element(mine.root.tag))}, base.name)
        else:
            old = _take_version(inputs.enter_context(_open(base, is_xml_alone)))
        merged = merge_modules(old, _take_version(mine), _take_version(other), prefer == "theirs")
        is_settled = bool(prefer or not merged.conflicts)
        if is_settled and is_folder_of(out, ours):
            from hexwright.modules.text.writing import rewrite_module_text

            lost = rewrite_module_text(merged.files, out)
            return MergeOutcome(merged.conflicts, merged.renumbered, is_written=True, comments_lost=lost)
        if is_settled:
            with replacing(out, _guard_merge(base, ours, theirs, out)) as draft:
                if is_xml_alone:
                    draft.write_bytes(merged.files[mine.build_file])
                else:
                    write_zip(draft, merged.files)
                # Windows cannot replace a file that is open.
                inputs.close()
    return MergeOutcome(merged.conflicts, merged.renumbered, is_settled, has_files=not is_xml_alone)


def _open(path: Path, is_xml_alone: bool) -> Module:
    if is_xml_alone:
        return read_build_file(path)
    if is_save(path):
        raise CallError(f"{path} is a save and another is not; give three of a kind")
    if not is_module(path) and path.suffix.lower() not in MODULE_SUFFIXES:
        raise CallError(f"{path} is not a module")
    return read_module(path)


def _take_version(module: Module) -> ModuleVersion:
    return ModuleVersion.of(module.archive, module.archive.name, module)
