"""A module's folder of text, read as the archive that it stands for."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.findings.hints import nearest
from hexwright.formats.text import decode_as_written, read_bytes
from hexwright.formats.tree import Entries, Node, items, list_items
from hexwright.formats.words import fold_file_name
from hexwright.formats.xml import Element
from hexwright.formats.yaml import parse_yaml
from hexwright.limits import NESTING, TEXT_BYTES
from hexwright.modules.text import names
from hexwright.modules.text.comments import find_cut_texts
from hexwright.modules.text.components import CONTAINS, ComponentReader, invalid_component
from hexwright.modules.text.kinds import find_kind
from hexwright.modules.text.notes import SpellingNotes, put_notes_back
from hexwright.modules.text.xml_style import METADATA_ENTRY, update_metadata, write_xml
from hexwright.vassal.archive import Archive, leads_outside, parse_xml
from hexwright.vassal.module import BUILD_FILES

_ENTRY_FOLDERS = ("images", "sounds")
_FIRST_KEY = re.compile(r"^(\w[^:\n]*):", re.MULTILINE)


@check("broken-include", "error", Input.MODULE, waivable=False)
def broken_include() -> None:
    """In a module that is kept as text, an included file is missing, or a component's file is not included.

    The order of components matters to VASSAL, so each file is named once, by an `include` at its place.

    Example:
        $ hexwright check text
        == text/module.yaml
        Module:
          name: Skirmish
          contains:
      -     - include: dise.yaml
      +     - include: dice.yaml
        == text/dice.yaml
        Dice Button: {name: 2d6, nDice: 2, nSides: 6}
    """


@check("misplaced-file", "warning", Input.MODULE)
def misplaced_file() -> None:
    """In a module that is kept as text, images or sounds lie outside the folder `files`.

    Only what is in `files` goes into the module. Move them there. If they are your originals, give their
    folder another name, such as `art`.

    Example:
        $ hexwright check text
        == text/module.yaml
        Module:
          name: Skirmish
      - == text/images/die.svg
      + == text/files/images/die.svg
        <svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"/>
    """


class TextArchive(Archive):
    """The entries of the module that a folder of text describes. Places in it are those in the folder.

    Raises FindingError, with every mistake among its `findings`, if the text has any.
    """

    def __init__(self, folder: Path, name: str) -> None:
        super().__init__(folder, name)
        file_sizes = self.sizes
        findings: list[Finding] = []
        notes = _read_notes(folder, file_sizes)
        root, self._build_file, places = _read_root(folder, file_sizes, notes, findings)
        xml = write_xml(root, notes.file)
        self._places = _place_lines(root, xml, places)

        self._made = {self._build_file: xml}
        self._files = {}
        self.sizes = {self._build_file: len(xml)}
        for file, size in file_sizes.items():
            if entry := names.find_entry_name(file):
                self._refuse_unfit_entry(entry, file)
                self._files[entry], self.sizes[entry] = file, size
        self.findings = (*findings, *_find_misplaced(file_sizes))
        self._folder = folder
        if METADATA_ENTRY in self:
            metadata = self._made[METADATA_ENTRY] = update_metadata(self[METADATA_ENTRY], root, notes.file)
            self.sizes[METADATA_ENTRY] = len(metadata)

    def source(self, entry: str, line: int | None = None, where: str | None = None) -> Source:
        if entry == self._build_file:
            return self._places.get(line, Source(names.MODULE_FILE))._replace(where=where)
        return Source(self._files.get(entry, names.ENTRIES_FOLDER + entry), line, where)

    def head(self, entry: str, count: int) -> bytes:
        if entry in self._made:
            return self._made[entry][:count]
        with (self._folder / self._files[entry]).open("rb") as file:
            return file.read(count)

    def _refuse_unfit_entry(self, entry: str, file: str) -> None:
        if leads_outside(entry):
            raise FindingError(malformed_file("this entry's name leads out of the archive", Source(file)))
        if entry in self.sizes:
            raise FindingError(malformed_file("the module already has '{entry}'", Source(file), entry=entry))


def _find_misplaced(files: Collection[str]) -> Iterator[Finding]:
    """A finding for each folder that lies where an unpacked module has it."""
    by_folder = defaultdict(list)
    for file in sorted(files):
        folder, slash, _ = file.partition("/")
        if slash and folder.lower() in _ENTRY_FOLDERS and names.find_entry_name(names.ENTRIES_FOLDER + file):
            by_folder[folder].append(file)
    for folder, (first, *others) in by_folder.items():
        yield misplaced_file(
            "the module is made without the {count:,} {count:file|files} in '{folder}'",
            Source(first),
            hint=f"its {folder.lower()} belong in {names.ENTRIES_FOLDER}{folder.lower()}",
            key=folder,
            count=1 + len(others),
            folder=folder,
        )


def is_component_file(folder: Path, file: str) -> bool:
    """Whether it is YAML that begins as a module's files do. A folder may hold other YAML, for CI say."""
    if not file.lower().endswith(names.YAML_SUFFIXES) or file.startswith(names.ENTRIES_FOLDER):
        return False
    try:
        first_key = _FIRST_KEY.search(read_module_file(folder, file, []))
    except FindingError:
        return False
    return first_key is not None and (first_key[1] == CONTAINS or find_kind(first_key[1]) is not None)


class _Includes:
    """Puts the content of each file in place of its `include`."""

    def __init__(self, folder: Path, files: Collection[str], findings: list[Finding]) -> None:
        self._folder, self._files, self._findings = folder, files, findings
        self._by_folded_path = {fold_file_name(file): file for file in files}
        self._included: dict[str, Source] = {}
        self._missing: list[tuple[str, str, Source]] = []  # the path, as it was written, and where
        self._is_all_read = True

    def read_file(self, file: str, at: Source, depth: int) -> list[Node]:
        """The components in a file, with all that they include."""
        self._included[file] = at
        try:
            content = read_module_file(self._folder, file, self._findings)
            tree = parse_yaml(content, file, self._findings)
            NESTING.enforce(depth, at)
        except FindingError as error:
            self._findings.append(error.finding)
            self._is_all_read = False
            return []
        self._findings.extend(find_cut_texts(content, tree))
        return self._expand(tree[CONTAINS] if list(tree) == [CONTAINS] else tree, file, depth)

    def report_strays(self, is_all_read: bool) -> None:
        """Report each file that is missing, and each that is not included unless that has the same cause."""
        unlisted = [file for file in self._files if file not in self._included]
        strays = [file for file in unlisted if is_component_file(self._folder, file)]
        for path, written, at in self._missing:
            hint = None
            if meant := nearest(path, strays):
                hint = f"did you mean '{posixpath.relpath(meant, posixpath.dirname(at.file) or '.')}'?"
            self._findings.append(broken_include("there is no file '{file}'", at, hint=hint, file=written))
            self._is_all_read = False
        if not (is_all_read and self._is_all_read):
            return
        # What a stray file includes is not another mistake.
        outermost = []
        for file in sorted(strays, key=len):
            if file not in self._included:
                outermost.append(file)
                self.read_file(file, Source(file), depth=0)
        for file in outermost:
            self._findings.append(self._describe_stray(file))

    def _describe_stray(self, file: str) -> Finding:
        parent = self._by_folded_path.get(
            fold_file_name(posixpath.dirname(file) + ".yaml"), names.MODULE_FILE
        )
        path = file.removeprefix(posixpath.dirname(parent) + "/")
        hint = f"add `- include: {path}` under `contains` in {parent}, or delete the file"
        return broken_include("no file includes this one", Source(file, 1), hint=hint)

    def _expand(self, listed: Node, file: str, depth: int) -> list[Node]:
        components = []
        for item in list_items(listed) if listed else []:
            if isinstance(item, Entries) and [key.lower() for key in item] == [names.INCLUDE]:
                (path,) = item.values()
                components += self._include(path, file, depth + 1)
            else:
                self._expand_within(item, file, depth)
                components.append(item)
        return components

    def _expand_within(self, component: Node, file: str, depth: int) -> None:
        if not isinstance(component, Entries):
            return
        for body in component.values():
            if not isinstance(body, Entries):
                continue
            for key, listed in body.items():
                if key.lower() == CONTAINS:
                    body[key] = items(self._expand(listed, file, depth + 1), listed.source)

    def _include(self, written: Node, within: str, depth: int) -> list[Node]:
        at = written.source
        if not isinstance(written, str):
            self._findings.append(broken_include("`include` should name one file", at))
            return []
        path = posixpath.normpath(posixpath.join(posixpath.dirname(within), written.replace("\\", "/")))
        file = path if path in self._files else self._by_folded_path.get(fold_file_name(path))
        if file is None:
            self._missing.append((path, written, at))
            return []
        if file in self._included:
            related = [(self._included[file], "it is first included here")]
            self._findings.append(
                broken_include("'{file}' is included twice", at, related=related, file=file)
            )
            return []
        return self.read_file(file, at, depth)


def _read_root(
    folder: Path, files: Collection[str], notes: SpellingNotes, findings: list[Finding]
) -> tuple[Element, str, dict[Element, Source]]:
    """The module's element, the name of its build file, and where each element was written."""
    includes = _Includes(folder, files, findings)
    components = includes.read_file(names.MODULE_FILE, Source(names.MODULE_FILE, 1), depth=0)
    build_file = _take_build_file(components, findings)
    put_notes_back(components, notes)
    reader = ComponentReader(findings, notes.key_numbers)
    roots = [reader.read_component(component) for component in components]
    includes.report_strays(is_all_read=not any(map(_hides_includes, findings)))
    if errors := [finding for finding in findings if finding.severity == "error"]:
        raise FindingError(*errors)
    match roots:
        case [root] if root is not None and isinstance(root.tag, str):
            return root, build_file, reader.places
    raise FindingError(invalid_component("this should hold one Module", Source(names.MODULE_FILE, 1)))


def _hides_includes(finding: Finding) -> bool:
    """Whether it may be about a misspelt `contains` or `include`, whose files then seem to be strays."""
    return finding.check == invalid_component.id


def _take_build_file(components: list[Node], findings: list[Finding]) -> str:
    usual, *_older = BUILD_FILES
    for component in components:
        if isinstance(component, Entries) and names.BUILD_FILE_KEY in component:
            written = component.pop(names.BUILD_FILE_KEY)
            if written in BUILD_FILES:
                return str(written)
            findings.append(
                invalid_component("build_file should be buildFile or buildFile.xml", written.source)
            )
    return usual


def _place_lines(root: Element, xml: bytes, places: dict[Element, Source]) -> dict[int | None, Source]:
    """Where the element on each line of the build file was written."""
    lines: dict[int | None, Source] = {}
    at = places[root]
    for made, parsed in zip(root.iter("*"), parse_xml(xml, at).iter("*"), strict=True):
        at = places.get(made, at)
        lines[parsed.sourceline] = at  # type: ignore[index]
    return lines


def _read_notes(folder: Path, files: Collection[str]) -> SpellingNotes:
    if names.NOTES_FILE not in files:
        return SpellingNotes()
    return SpellingNotes.decode(read_module_file(folder, names.NOTES_FILE, []))


def read_module_file(folder: Path, file: str, findings: list[Finding]) -> str:
    return decode_as_written(read_bytes(folder / file, file, TEXT_BYTES), file, findings)
