"""What changed in a module's images and other files."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator

from hexwright.findings import Source
from hexwright.formats.images import have_same_pixels
from hexwright.modules.diff.differences import Difference, DifferenceKind
from hexwright.vassal.archive import STAMP
from hexwright.vassal.images import FOLDER
from hexwright.vassal.module import BUILD_FILES, Module

_BOOKKEEPING = (*BUILD_FILES, "moduledata", "extensiondata", "info")


def compare_entries(old: Module, new: Module, already_compared: set[str]) -> Iterator[Difference]:
    """The files that were added, removed, renamed or changed, but for those `already_compared`."""
    skipped = {*_BOOKKEEPING, *already_compared}
    before, after = set(old.archive) - skipped, set(new.archive) - skipped
    removed, added = before - after, after - before
    new_names = _find_renamings(_group_by_content(old, removed), _group_by_content(new, added))
    for entry in sorted(removed.difference(new_names)):
        yield _make_difference(entry, "removed")
    for entry in sorted(added.difference(new_names.values())):
        yield _make_difference(entry, "added")
    for was, now in new_names.items():
        yield _make_difference(now, "changed", f"renamed from '{was.removeprefix(FOLDER)}'")
    # A build's stamp is a digest of the other entries, so a change to it says nothing more.
    for entry in sorted((before & after) - {STAMP}):
        old_content, new_content = old.archive[entry], new.archive[entry]
        if old_content != new_content and not have_same_pixels(old_content, new_content, Source(entry)):
            yield _make_difference(entry, "changed", *_describe_resizing(old, new, entry))


def _group_by_content(module: Module, entries: set[str]) -> dict[bytes, list[str]]:
    """The entries that are not empty, by their digest."""
    groups = defaultdict(list)
    for entry in sorted(entries):
        if content := module.archive[entry]:
            groups[hashlib.sha256(content).digest()].append(entry)
    return groups


def _find_renamings(removed: dict[bytes, list[str]], added: dict[bytes, list[str]]) -> dict[str, str]:
    """The new name of each renamed file: one whose content was removed just once and added just once.

    Placeholder images are often identical, so a content that several files share proves nothing.
    """
    new_names = {}
    for digest, old_entries in removed.items():
        match old_entries, added.get(digest):
            case [was], [now]:
                new_names[was] = now
    return new_names


def _describe_resizing(old: Module, new: Module, entry: str) -> list[str]:
    """The old and new size of an image, in words; nothing if it kept its size, or is no image."""
    if not entry.startswith(FOLDER):
        return []
    name = entry.removeprefix(FOLDER)
    before, after = old.image_size(name), new.image_size(name)
    if before is None or after is None or before == after:
        return []
    return ["{}x{} -> {}x{}".format(*before, *after)]


def _make_difference(entry: str, action: DifferenceKind, *details: str) -> Difference:
    section = "Images" if entry.startswith(FOLDER) else "Files"
    return Difference(section, action, entry.removeprefix(FOLDER), details=details)
