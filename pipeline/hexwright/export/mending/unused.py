"""Removing the images and prototypes that nothing can use. Whatever is in doubt stays."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from urllib.parse import unquote

from hexwright.checks.modules.image_names import IMAGE_SUFFIXES
from hexwright.checks.modules.save_subject import list_examples
from hexwright.export.mending.draft import Account, ModuleDraft
from hexwright.findings import FindingError
from hexwright.formats.words import fold_file_name
from hexwright.modules.index import PROTOTYPE, ModuleParts, is_readable
from hexwright.vassal.archive import Archive
from hexwright.vassal.commands import AddPiece
from hexwright.vassal.images import BUILT_IN, FOLDER
from hexwright.vassal.module import Module
from hexwright.vassal.saves import ENTRY, parse_save
from hexwright.vassal.text import is_beanshell, is_computed

IMAGES, PROTOTYPES = "unused-image", "unused-prototype"
# Files that hold pictures, sounds or finished pages, and so name nothing.
_SILENT_SUFFIXES = (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".wav", ".mp3", ".aif", ".aiff", ".au", ".pdf")
# What may stand around a name in a trait, in HTML, in a path or among the constants of a class.
_AROUND_NAMES = re.compile(r"""[;,|"'<>=/\\()\x00-\x1f]+""")
_SUFFIX = re.compile(r"\.(?:png|gif|jpe?g|svg|bmp)")
# What is left of a computed name, such as "card" + n + ".png" or card$n$.png, between its strings.
_COMPUTED_PART = re.compile(r'\$[^$]*\$|"\s*\+.*?\+\s*"')
_COMPUTED_IN_HTML = re.compile(r"""src\s*=\s*\\?["']?((?:\$[^$]*\$|"\s*\+.*?\+\s*"|[^"'\\>])*)""")
_LONGEST_TAG = 300
# A class is full of shorter scraps, with which nearly any name would begin.
_SHORTEST_START = 3
_STRING = re.compile(r'"((?:\\.|[^"\\])*)"')


class _Mentions:
    """All the words of a module's texts and files, by which something may be named."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._words: set[str] = set()
        self._patterns: set[str] = set()
        self._starts: tuple[str, ...] = ()
        for text in set(texts):
            folded = fold_file_name(text)
            self._words.update(_AROUND_NAMES.split(folded))
            if "src" in folded:
                self._add_image_tags(folded.replace("\\\\", ""))
        self._file_names = "\n".join(filter(_SUFFIX.search, self._words))

    def _add_image_tags(self, html: str) -> None:
        """Count all that the computed `src` of an HTML tag may come to."""
        for source in _COMPUTED_IN_HTML.finditer(html):
            name = source.group(1)
            rest_of_tag, _, _ = html[source.start() : source.start() + _LONGEST_TAG].partition(">")
            if _COMPUTED_PART.search(name):
                self._patterns.add(_write_pattern(name))
            elif not _SUFFIX.search(name) and not {"+", "$"}.isdisjoint(rest_of_tag):
                self._patterns.add(".*")

    def add_class(self, content: bytes) -> None:
        """Count each name that begins with a constant of a Java class, if the class deals in images."""
        text = fold_file_name(content.decode("utf-8", "replace"))
        if _SUFFIX.search(text):
            starts = [word for word in _AROUND_NAMES.split(text) if len(word) >= _SHORTEST_START]
            self._starts += tuple(starts)

    def add_computed(self, name: str) -> None:
        """Count all that a computed name may come to."""
        if not is_beanshell(name):
            self._patterns.add(_write_pattern(fold_file_name(name)))
        elif "+" in name:
            strings = _STRING.findall(fold_file_name(name))
            self._patterns.update([f".*{re.escape(string)}.*" for string in strings if string] or [".*"])

    def has_word(self, name: str) -> bool:
        return self._words.issuperset(filter(None, _AROUND_NAMES.split(fold_file_name(name))))

    def has_file(self, name: str) -> bool:
        """Whether a file is named, with or without its suffix."""
        *_, last_part = _AROUND_NAMES.split(fold_file_name(name))
        stem, _, _suffix = name.rpartition(".")
        # The engine adds .gif, and a mask writes a G before its image.
        is_bare = name.endswith(".gif") and (self.has_word(stem) or self.has_word(f"g{stem}"))
        return last_part in self._file_names or is_bare

    def may_compute(self, name: str) -> bool:
        name = fold_file_name(name)
        return name.startswith(self._starts) or any(re.fullmatch(each, name) for each in self._patterns)


def remove_unused_prototypes(draft: ModuleDraft, extensions: Sequence[Module], account: Account) -> None:
    module = draft.module
    parts = ModuleParts(module)
    if reason := _find_reason_to_keep_all(parts):
        account.leave(PROTOTYPES, module.build_file, reason)
        return
    definitions = parts.find_components(PROTOTYPE)
    elsewhere = [text for extension in extensions for text in _list_texts(extension)]
    elsewhere += [component.text for component in module.components if component.custom]
    elsewhere += [
        module.archive[entry].decode("latin-1") for entry in module.archive if entry.endswith(".class")
    ]
    mentions = _Mentions(elsewhere)
    includes: dict[str, list[str]] = {}
    for component, trait in parts.find_traits("prototype"):
        if component.kind == PROTOTYPE:
            includes.setdefault(component.name, []).append(trait.get("name"))

    kept: set[str] = set()
    waiting = [*parts.used_prototypes, *(each.name for each in definitions if mentions.has_word(each.name))]
    while waiting:
        name = waiting.pop()
        if name not in kept:
            kept.add(name)
            waiting += includes.get(name, [])
            if is_computed(name):
                mentions.add_computed(name)
                waiting += [each.name for each in definitions if mentions.may_compute(each.name)]
    for definition in definitions:
        if definition.name not in kept and definition.parent:
            definition.parent.element.remove(definition.element)
            account.tell(PROTOTYPES, definition.path, "removed it")
        elif definition.name not in parts.used_prototypes:
            account.leave(PROTOTYPES, definition.path, "an extension, a class or a computed name may use it")
    draft.commit()


def remove_unused_images(draft: ModuleDraft, extensions: Sequence[Module], account: Account) -> None:
    module = draft.module
    parts = ModuleParts(module)
    if reason := _find_reason_to_keep_all(parts):
        account.leave(IMAGES, module.build_file, reason)
        return
    try:
        mentions = _Mentions(text for each in (module, *extensions) for text in _list_texts(each))
    except FindingError as error:
        account.leave(
            IMAGES, error.finding.where or error.finding.file, "it cannot be read, and may use any image"
        )
        return
    for each in (parts, *map(ModuleParts, extensions)):
        for name in {name for _, trait in each.find_traits() for name in trait.images()}:
            if is_computed(name):
                mentions.add_computed(name)
        for entry in each.module.archive:
            if entry.endswith(".class"):
                mentions.add_class(each.module.archive[entry])

    removed: dict[str, bytes | None] = {}
    computed = []
    for entry in module.archive:
        name = entry.removeprefix(FOLDER)
        # One with the name of an image of the engine's takes that one's place.
        is_image = entry.startswith(FOLDER) and name.lower().endswith(IMAGE_SUFFIXES) and name not in BUILT_IN
        if not is_image or mentions.has_file(name):
            continue
        if mentions.may_compute(name):
            computed.append(name)
        else:
            removed[entry] = None
            account.tell(IMAGES, entry, "removed it")
    if computed:
        account.leave(
            IMAGES, FOLDER, f"kept {len(computed):,} that a computed name may use ({list_examples(computed)})"
        )
    draft.commit(removed)


def _find_reason_to_keep_all(parts: ModuleParts) -> str | None:
    if parts.module.is_extension:
        return "an extension's prototypes and images may stand in for its module's, so all are kept"
    if any(slot.component.text and not is_readable(slot) for slot in parts.slots):
        return "some pieces cannot be read, so all is kept"
    return None


def _list_texts(module: Module) -> Iterator[str]:
    """The texts of its components and of its files. Raises FindingError if one of those is damaged."""
    for component in module.components:
        yield component.text
        yield from component.attributes.values()
    for entry in module.archive:
        if entry != module.build_file and not entry.lower().endswith(_SILENT_SUFFIXES):
            yield from _read_texts(module.archive, entry)


def _read_texts(archive: Archive, entry: str) -> Iterator[str]:
    """The text of a page or a class, the traits of a save, or the texts of a zipped help file."""
    data = archive[entry]
    is_zip = data.startswith(b"PK") and zipfile.is_zipfile(io.BytesIO(data))
    if is_zip:
        with Archive(data, entry) as inner:
            if ENTRY not in inner:
                pages = [name for name in inner if not name.lower().endswith(_SILENT_SUFFIXES)]
                yield from (unquote(inner[name].decode("utf-8", "replace")) for name in pages)
                return
    with suppress(*([] if is_zip else [FindingError])):
        save = parse_save(data, archive.source(entry))
        for command, text in zip(save.commands, save.texts, strict=True):
            if isinstance(command, AddPiece):
                for trait in command.piece.traits:
                    yield from trait
            else:
                yield text
        return
    yield unquote(data.decode("utf-8", "replace"))
    if not data.isascii():
        yield data.decode("latin-1")


def _write_pattern(name: str) -> str:
    """The pattern of all that a name with computed parts may come to."""
    return ".*".join(map(re.escape, _COMPUTED_PART.split(name))) + r"(?:\.gif)?"
