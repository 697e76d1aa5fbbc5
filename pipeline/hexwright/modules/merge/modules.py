"""Merging whole modules."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from hexwright.findings import FindingError, Source
from hexwright.modules.merge.conflicts import MergeConflict, Referee
from hexwright.modules.merge.files import (
    GatheredFiles,
    ModuleVersion,
    merge_files,
    read_definition,
    write_definition,
)
from hexwright.modules.merge.gpids import (
    NEXT_GPID,
    Renumbering,
    plan_renumbering,
    renumber_module,
    renumber_save,
)
from hexwright.modules.merge.renames import find_renamed_prototypes, follow_renames
from hexwright.modules.merge.tree import MergeSide, TreeMerge
from hexwright.modules.stamp import checksum_entry
from hexwright.vassal.saves import parse_save
from hexwright.vassal.sequence import parse_integer


class MergedModule(NamedTuple):
    files: Mapping[str, bytes]  # with each conflict settled for the preferred side
    conflicts: list[MergeConflict]
    renumbered: list[Renumbering]  # their new pieces


def merge_modules(
    base: ModuleVersion, ours: ModuleVersion, theirs: ModuleVersion, prefers_theirs: bool = False
) -> MergedModule:
    """Both sides' changes in one module, in the form of the side that the newer VASSAL saved."""
    plan = plan_renumbering(base.module, ours.module, theirs.module)
    theirs = _renumber(theirs, plan)
    if _rank_engine(theirs) <= _rank_engine(ours):
        return _merge(base, ours, theirs, prefers_theirs, plan)
    merged = _merge(base, theirs, ours, not prefers_theirs, plan)
    return merged._replace(conflicts=[conflict.swap_sides() for conflict in merged.conflicts])


def merge_into_ours(
    base: ModuleVersion, ours: ModuleVersion, theirs: ModuleVersion, prefers_theirs: bool
) -> MergedModule:
    """As `merge_modules`, but always in our form, so that the result differs from ours by their changes."""
    plan = plan_renumbering(base.module, ours.module, theirs.module)
    return _merge(base, ours, _renumber(theirs, plan), prefers_theirs, plan)


def _merge(
    base: ModuleVersion,
    ours: ModuleVersion,
    theirs: ModuleVersion,
    prefers_theirs: bool,
    plan: list[Renumbering],
) -> MergedModule:
    referee = Referee([], prefers_theirs)
    # The caller's module keeps its editable XML as it was.
    module = read_definition(ours.files, ours.module.archive.name)
    our_side, their_side = MergeSide(base.module, module), MergeSide(base.module, theirs.module)
    TreeMerge(our_side, their_side, referee).run()
    next_gpids = [side.module.root.get(NEXT_GPID) for side in (ours, theirs)]
    if any(next_gpids):
        module.root.element.set(NEXT_GPID, max(next_gpids, key=parse_integer))
    files = merge_files(base, ours, theirs, referee)
    write_definition(files, module)
    if new_names := find_renamed_prototypes(our_side) | find_renamed_prototypes(their_side):
        merged = read_definition(files, module.archive.name)
        follow_renames(merged, new_names)
        write_definition(files, merged)
    return MergedModule(files, referee.conflicts, plan)


def _rank_engine(version: ModuleVersion) -> list[int]:
    release, _, _beta = version.module.engine_version.partition("-")
    return list(map(parse_integer, release.split(".")))


def _renumber(version: ModuleVersion, plan: list[Renumbering]) -> ModuleVersion:
    """The module with new gpids for these pieces, in its set-ups too."""
    if not plan:
        return version
    name = version.module.archive.name
    new_gpids = {each.old: each.new for each in plan}
    module = read_definition(version.files, name)
    renumber_module(module, new_gpids)
    numbers = [parse_integer(gpid.rpartition(":")[-1]) + 1 for gpid in new_gpids.values()]
    module.root.element.set(NEXT_GPID, str(max(*numbers, parse_integer(module.root.get(NEXT_GPID)))))
    files, checksums = GatheredFiles(version.files), dict(version.checksums)
    write_definition(files, module)
    for entry in {setup.get("file") for setup in module.setups}.intersection(files):
        # A damaged set-up is merged as a plain file.
        with suppress(FindingError):
            if save := renumber_save(parse_save(files[entry], Source(entry)), new_gpids):
                files.put(entry, save)
                checksums[entry] = checksum_entry(files, entry)
    return ModuleVersion(read_definition(files, name), files, checksums)
