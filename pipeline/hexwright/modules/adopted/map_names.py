"""Following a map that was renamed in the editor, which changes its name there and nowhere else."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from hexwright.findings import FindingError, Source
from hexwright.formats.yaml_writer import Plain
from hexwright.modules.merge.files import GatheredFiles, read_definition, write_definition
from hexwright.modules.renaming.references import ReferenceRenamer
from hexwright.modules.renaming.saves import rename_in_save
from hexwright.modules.renaming.texts import MAP, TextRenamer
from hexwright.vassal.saves import parse_save

_NAME = "mapName"


def list_renamed_maps(changes: Sequence[Plain]) -> dict[str, str]:
    """The new name for each old one that the changes take from a map, unless they give it to another."""
    renamed = {}
    for change in changes:
        match change:
            case {"was": {"mapName": str(old)}, "now": {"mapName": str(new)}} if old and new:
                renamed[str(old)] = str(new)
    return {old: new for old, new in renamed.items() if old not in renamed.values()}


def follow_renamed_maps(built: Mapping[str, bytes], renamed: Mapping[str, str]) -> Mapping[str, bytes]:
    """The module's entries, in which all but the maps themselves has the new names."""
    if not renamed:
        return built
    files, module = GatheredFiles(built), read_definition(built, "the built module")
    renamer = ReferenceRenamer(TextRenamer({MAP: renamed}))
    renamer.rename_in_module(module)
    for map in module.maps:
        # The change itself does that, and is held against what the tables give.
        if map.name in renamed:
            map.component.element.set(_NAME, map.name)
    write_definition(files, module)
    for name in sorted({setup.get("file") for setup in module.setups}.intersection(files)):
        # The checks of the module report a damaged one.
        with suppress(FindingError):
            save = parse_save(files[name], Source(name))
            if (fresh := rename_in_save(save, renamer, name)) is not save:
                files.put(name, fresh.to_bytes())
    return files
