"""Merging the entries of a module's archive: images, set-ups and other files."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from lxml import etree

from hexwright.findings import FindingError, Source
from hexwright.modules.merge.conflicts import REMOVED, Referee
from hexwright.modules.merge.saves import merge_saves
from hexwright.modules.stamp import checksum_entry
from hexwright.vassal.archive import STAMP, Archive, parse_xml, zip_bytes
from hexwright.vassal.module import BUILD_FILES, Module
from hexwright.vassal.saves import parse_save

METADATA = ("moduledata", "extensiondata")
# These say what the module is, and are not merged as files.
BOOKKEEPING = (*BUILD_FILES, *METADATA, STAMP)


class ModuleVersion(NamedTuple):
    """One version of a module. Of a base, only the checksum of a file may be known."""

    module: Module
    files: Mapping[str, bytes]
    checksums: Mapping[str, int]  # of all files but those of BOOKKEEPING

    @classmethod
    def of(cls, files: Mapping[str, bytes], name: str, module: Module | None = None) -> "ModuleVersion":
        """The module that these entries make. `name` is for findings, and `module` saves reading it again."""
        checksums = {entry: checksum_entry(files, entry) for entry in files if entry not in BOOKKEEPING}
        return cls(module or read_definition(files, name), files, checksums)


class GatheredFiles(Mapping[str, bytes]):
    """Entries from several archives, none of which is read until it is asked for."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._sources = dict.fromkeys(files, files)

    def take(self, name: str, source: Mapping[str, bytes]) -> None:
        """Have the entry as `source` has it, or not at all if that lacks it."""
        if name in source:
            self._sources[name] = source
        else:
            self._sources.pop(name, None)

    def put(self, name: str, content: bytes) -> None:
        self._sources[name] = {name: content}

    def __getitem__(self, name: str) -> bytes:
        return self._sources[name][name]

    def __contains__(self, name: object) -> bool:
        return name in self._sources

    def __iter__(self) -> Iterator[str]:
        return iter(self._sources)

    def __len__(self) -> int:
        return len(self._sources)


def read_definition(files: Mapping[str, bytes], name: str) -> Module:
    """The module that these entries define, without its images and other files."""
    entries = {entry: files[entry] for entry in (*BUILD_FILES, *METADATA) if entry in files}
    return Module(Archive(zip_bytes(entries, level=0), name))


def merge_files(
    base: ModuleVersion, ours: ModuleVersion, theirs: ModuleVersion, referee: Referee
) -> GatheredFiles:
    """Our entries, with those that they added, changed or removed. The build file is still ours."""
    files = GatheredFiles(ours.files)
    for name in {**theirs.checksums, **base.checksums}:
        was, mine, other = (side.checksums.get(name) for side in (base, ours, theirs))
        if other in (was, mine):
            continue
        if mine == was:
            files.take(name, theirs.files)
        elif merged := merge_setup(name, base.files, ours, theirs.files, referee):
            files.put(name, merged)
        elif referee.at(name).settle(describe_file_change(was, mine), describe_file_change(was, other)):
            files.take(name, theirs.files)
    return files


def merge_setup(
    name: str, base: Mapping[str, bytes], ours: ModuleVersion, theirs: Mapping[str, bytes], referee: Referee
) -> bytes | None:
    """The entry merged by piece; None unless all three have it, and it is a saved game that can be read."""
    sides = base, ours.files, theirs
    setup = next((setup for setup in ours.module.setups if setup.get("file") == name), None)
    if (setup or name.lower().endswith(".vsav")) and all(name in files for files in sides):
        with suppress(FindingError):
            was, mine, other = (parse_save(files[name], Source(name)) for files in sides)
            return merge_saves(was, mine, other, ours.module, referee.at(setup.path if setup else name))
    return None


def describe_file_change(old: int | None, new: int | None) -> str:
    """What a side did to a file, which has these checksums or None while it is absent."""
    if new is None:
        return REMOVED
    return "added such a file" if old is None else "changed the file"


def write_definition(files: GatheredFiles, module: Module) -> None:
    """Put the module's edited XML among the files, and keep their metadata in step with it."""
    files.put(module.build_file, module.build_xml())
    entry = "extensiondata" if module.is_extension else "moduledata"
    root = module.root.element
    changed = [key for key in ("name", "version", "description") if root.get(key, "") != module.root.get(key)]
    if changed and entry in files:
        data = parse_xml(files[entry], Source(entry))
        for element in data.iterchildren(*changed):
            element.text = root.get(element.tag)
        files.put(entry, etree.tostring(data, encoding="UTF-8", xml_declaration=True))
