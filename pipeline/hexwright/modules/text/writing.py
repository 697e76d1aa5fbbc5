"""Writing a module as a folder of text, over an earlier export if there is one."""

import json
import posixpath
import tempfile
from collections import ChainMap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from hexwright.files import ALREADY_JUDGED, Guard, protect, remove_file, write_file
from hexwright.findings import CallError
from hexwright.findings.wording import list_first
from hexwright.formats.tree import Entries
from hexwright.formats.words import fold_file_name
from hexwright.formats.yaml import parse_yaml
from hexwright.formats.yaml_writer import write_yaml
from hexwright.modules.text import names
from hexwright.modules.text.comments import has_comments, says_the_same
from hexwright.modules.text.components import CONTAINS, TRAITS, ComponentWriter, collect_key_numbers
from hexwright.modules.text.digests import decode_digests, digest_content, encode_digests
from hexwright.modules.text.layout import share_out
from hexwright.modules.text.notes import SpellingNotes, set_notes_aside
from hexwright.modules.text.reading import is_component_file
from hexwright.modules.text.schema import write_text_schema
from hexwright.modules.text.xml_style import METADATA_ENTRY, note_disagreements, note_style
from hexwright.vassal.archive import Archive, parse_xml, write_zip
from hexwright.vassal.module import Module

# Git must not change the line ends of entries, and can merge the bookkeeping by keeping all lines.
_GIT_ATTRIBUTES = {
    names.ENTRIES_FOLDER + ".gitattributes": "* -text\n*.vsav diff=vassal\n*.vlog diff=vassal\n",
    names.BOOKKEEPING_FOLDER
    + ".gitattributes": "* linguist-generated\n*.jsonl merge=union\n*.txt merge=union\n",
}
_MOST_NAMED = 5


class TextExport(NamedTuple):
    """What an export did, by the files' paths in the folder."""

    written: list[str]
    removed: list[str]
    edits_lost: list[str]  # only with `force`
    strangers: list[str]  # left as they were, though reading the folder will heed them


class _EntryFiles(Mapping[str, bytes]):
    """A module's entries by the names of their files, each read when asked for."""

    def __init__(self, module: Module) -> None:
        self._archive = module.archive
        files = names.name_entry_files(module.archive.keys() - {module.build_file})
        self._entries = {file: entry for entry, file in files.items()}

    def __getitem__(self, file: str) -> bytes:
        return self._archive[self._entries[file]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


def make_text_files(module: Module) -> Mapping[str, bytes]:
    """The files that stand for a module, by their paths."""
    xml = module.archive[module.build_file]
    root = parse_xml(xml, module.archive.source(module.build_file))
    notes = SpellingNotes(collect_key_numbers(root), note_style(xml, root))
    if METADATA_ENTRY in module.archive:
        notes.file.update(note_disagreements(module.archive[METADATA_ENTRY], root))
    # Like traits share their data, and going through JSON gives each its own.
    components = json.loads(json.dumps([ComponentWriter(notes.key_numbers).show_component(root)]))
    set_notes_aside(components, notes)
    trees = share_out(*components)
    if module.build_file == "buildFile":
        trees[names.MODULE_FILE] = {**trees[names.MODULE_FILE], names.BUILD_FILE_KEY: module.build_file}

    texts = {names.NOTES_FILE: notes.encode(), names.SCHEMA_FILE: write_text_schema()}
    for path, tree in trees.items():
        schema = "../" * path.count("/") + names.SCHEMA_FILE
        texts[path] = (
            f"# yaml-language-server: $schema={schema}\n{write_yaml(tree, spread=(CONTAINS, TRAITS))}"
        )
    files = {path: text.encode() for path, text in texts.items()}
    return ChainMap(files, _EntryFiles(module))  # type: ignore[arg-type]


def write_module_text(
    module: Module, folder: Path, force: bool = False, sources: set[tuple[str, str]] | None = None
) -> TextExport:
    """Make the folder stand for this module. Files that are right already are not touched.

    `sources` are the files that the module was built from. Raises CallError, with nothing written, if a file
    or an edit would be lost and there is no `force`.
    """
    _refuse_unfit_folder(module, folder)
    files = make_text_files(module)
    digests = {path: digest_content(files[path]) for path in files}
    present = Archive(folder, folder.name) if folder.is_dir() else {}
    ours = _read_written(present)
    our_paths = {path for _digest, path in ours}

    stale = [path for path in present if path in our_paths and path not in files]
    changed = [path for path in files if not _is_up_to_date(path, files, present)]
    at_risk = [path for path in (*changed, *stale) if path in present]
    edited = sorted(path for path in at_risk if _holds_work(path, present, ours, digests.get(path)))
    newer = _list_newer([*changed, *stale], present, sources or set())
    if not force:
        _refuse_lost_work(folder, newer, edited)
    if names.MODULE_FILE in at_risk and not force:
        _refuse_other_module(present[names.MODULE_FILE], files[names.MODULE_FILE], folder)
    in_the_way = _list_in_the_way(folder, changed, present, stale)
    protect(in_the_way, Guard(needs_force=True, force=force))

    for path in stale:
        remove_file(folder, path)
    for path in changed:
        write_file(folder / path, files[path], ALREADY_JUDGED)
    write_file(folder / names.WRITTEN_FILE, encode_digests(digests), ALREADY_JUDGED)
    for path, text in _GIT_ATTRIBUTES.items():
        if not (folder / path).exists():
            write_file(folder / path, text, ALREADY_JUDGED)
    others = [path for path in present if path not in files and path not in our_paths]
    strangers = [path for path in others if _is_heeded(folder, path)]
    return TextExport(changed, stale, sorted({*edited, *newer}), strangers)


def rewrite_module_text(entries: Mapping[str, bytes], folder: Path) -> list[str]:
    """The files that lose comments, as a module is written back over the folder that it was read from."""
    with tempfile.TemporaryDirectory(prefix="hexwright-", ignore_cleanup_errors=True) as scratch:
        # The entries may be read from the files that are about to change.
        copy = Path(scratch, "module.zip")
        write_zip(copy, entries)
        with Archive(copy, folder.name) as archive:
            present = Archive(folder, folder.name)
            own = [path for path in present if is_component_file(folder, path)]
            commented = {path for path in own if has_comments(present[path])}
            export = write_module_text(Module(archive), folder, force=True)
    # The module was read from these too, so what it still has of them is now in other files.
    for path in export.strangers:
        remove_file(folder, path)
    return sorted(commented.intersection([*export.written, *export.removed, *export.strangers]))


def is_last_exported(module: Module, folder: Path) -> bool:
    """Whether the folder was last written from this very module."""
    files = make_text_files(module)
    written = _read_written(Archive(folder, folder.name))
    return all((digest_content(files[path]), path) in written for path in files.keys() - {names.SCHEMA_FILE})


def _is_heeded(folder: Path, path: str) -> bool:
    return bool(names.find_entry_name(path)) or is_component_file(folder, path)


def _refuse_unfit_folder(module: Module, folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CallError(f"{folder} is a file; name a folder to write")
    if module.archive.folder and folder.resolve().is_relative_to(module.archive.folder.resolve()):
        raise CallError(f"{folder} is within the module itself; write somewhere else")
    for name in names.OTHER_FIRST_FILES:
        if (folder / name).exists():
            raise CallError(f"{folder} holds a {name}, and cannot also hold this; write somewhere else")


def _read_written(present: Mapping[str, bytes]) -> set[tuple[str, str]]:
    """The digest and the path of each file that the last export wrote."""
    return decode_digests(present.get(names.WRITTEN_FILE, b""))


def _is_up_to_date(path: str, files: Mapping[str, bytes], present: Mapping[str, bytes]) -> bool:
    if path not in present:
        return False
    if path.startswith(names.ENTRIES_FOLDER):
        return present[path] == files[path]
    if digest_content(present[path]) == digest_content(files[path]):
        return True
    return path.endswith(names.YAML_SUFFIXES) and says_the_same(present[path], files[path])


def _holds_work(
    path: str, present: Mapping[str, bytes], ours: set[tuple[str, str]], wanted: str | None
) -> bool:
    """Whether a file is neither as an export left it nor as it is about to be."""
    if path.startswith(names.BOOKKEEPING_FOLDER) and ours:
        return False
    digest = digest_content(present[path])
    return digest != wanted and (digest, path) not in ours


def _list_in_the_way(
    folder: Path, changed: list[str], present: Mapping[str, bytes], stale: list[str]
) -> list[Path]:
    """The paths that may hold something unlisted: a folder, a link, or a file in other letter case."""
    leaving = set()
    for path in map(fold_file_name, stale):
        while path:
            leaving.add(path)
            path = posixpath.dirname(path)
    return [folder / path for path in changed if path not in present and fold_file_name(path) not in leaving]


def _list_newer(touched: list[str], present: Mapping[str, bytes], sources: set[tuple[str, str]]) -> list[str]:
    """Those of these files that were changed, added or removed after the module was built."""
    source_paths = {path for _digest, path in sources}
    newer = []
    for path in sorted(touched):
        if not sources or path.startswith(names.BOOKKEEPING_FOLDER):
            continue
        if path not in present:
            if path in source_paths:
                newer.append(path)
        elif (digest_content(present[path]), path) not in sources:
            newer.append(path)
    return newer


def _refuse_lost_work(folder: Path, newer: list[str], edited: list[str]) -> None:
    if newer:
        raise CallError(
            f"nothing was written, since these files in {folder} have changed since this module was built: "
            f"{list_first(newer, _MOST_NAMED)}. Export it on a branch from that time, and merge that. "
            "--force undoes those changes"
        )
    if edited:
        raise CallError(
            f"nothing was written, since these files in {folder} were not left so by an export: "
            f"{list_first(edited, _MOST_NAMED)}. If the module has that work too, add --force"
        )


def _refuse_other_module(ours: bytes, exported: bytes, folder: Path) -> None:
    """Refuse a module whose name is not that of the one in the folder, going by their first files."""
    kept, given = _read_module_name(ours), _read_module_name(exported)
    if kept != given:
        raise CallError(
            f"nothing was written, since {folder} holds '{kept}' and this is '{given}'. "
            "If you have renamed the module, add --force"
        )


def _read_module_name(first_file: bytes) -> str:
    for body in parse_yaml(first_file.decode("utf-8-sig"), names.MODULE_FILE, []).values():
        if isinstance(body, Entries):
            return str(body.get("name", ""))
    return ""
