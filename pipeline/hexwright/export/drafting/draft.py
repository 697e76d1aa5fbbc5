"""A game while it is drafted, and its game.yaml."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from hexwright.export.findings.text import escape_controls
from hexwright.files import is_reserved
from hexwright.formats.yaml_writer import Plain, write_inline
from hexwright.resolve.game_file import GAME_FILE
from hexwright.resolve.open_questions import GOES_ON, MARK

SCHEMA_FILE = "game.schema.json"
_HEAD = f"""\
# yaml-language-server: $schema={SCHEMA_FILE}
# This game was drafted from your files. `hexwright check .` repeats each question until you delete it.
# What is not yet in use has a # before it, and so have the keys above it that hold nothing else.
"""
_WIDTH = 110
_INDENT = "  "
# The order of the keys. Each group is a paragraph.
_GROUPS = (
    ("format", "id", "name"),
    ("documents",),
    ("sides", "nations"),
    ("terrain", "features"),
    ("maps",),
    ("factors", "units"),
    ("combat", "tables", "charts"),
    ("scenarios",),
)
_LISTS = ("documents", "units", "hexes", "hexsides", "places", "spaces", "setup")


@dataclass
class DraftLine:
    """A value in game.yaml. Under a key that takes a list, it is one item."""

    keys: tuple[str, ...]
    value: Plain
    is_held: bool = False  # it is written as a comment, since the game would not build with it

    @property
    def is_item(self) -> bool:
        is_named_by_maker = len(self.keys) == 2
        return self.keys[-1] in _LISTS and not is_named_by_maker


@dataclass
class GameDraft:
    folder: Path
    files: dict[str, bytes] = field(default_factory=dict)  # by their names in the folder
    in_place: set[str] = field(default_factory=set)  # the maker's files among them that lie there already
    lines: list[DraftLine] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    account: list[str] = field(default_factory=list)  # what each thing was taken for

    def add(self, keys: tuple[str, ...], value: Plain, is_held: bool = False) -> DraftLine:
        self.lines.append(DraftLine(keys, value, is_held))
        return self.lines[-1]

    def choose_key(self, keys: tuple[str, ...], name: str) -> str:
        """The name, with a number if that is needed to make it a new key under `keys`."""
        taken = {line.keys[len(keys)].casefold() for line in self.lines if line.keys[: len(keys)] == keys}
        chosen, number = name, 1
        while chosen.casefold() in taken:
            number += 1
            chosen = f"{name} {number}"
        return chosen

    def take_file(self, path: Path, content: bytes, under: str = "") -> str:
        """The name of one of the maker's files in the game. It is copied, unless it lies in the folder."""
        folder, file = self.folder.resolve(), path.resolve()
        if file.is_relative_to(folder):
            name = file.relative_to(folder).as_posix()
            self.in_place.add(name)
            self.files[name] = content
            return name
        return self.add_file(under + path.name, content)

    def add_file(self, wanted: str, content: bytes) -> str:
        """The file's name, with a number if another has the wanted one."""
        path = PurePosixPath(wanted.encode("utf-8", "replace").decode())
        taken = {name.casefold() for name in (*self.files, GAME_FILE, SCHEMA_FILE)}
        name, number = str(path), 1
        while name.casefold() in taken or is_reserved(name):
            number += 1
            name = str(path.with_stem(f"{path.stem}-{number}"))
        self.files[name] = content
        return name

    def write_game_file(self) -> str:
        questions = [line for question in self.questions for line in _write_question(question)]
        paragraphs = [[_HEAD.rstrip()], questions]
        for group in _GROUPS:
            lines = [line for key in group for line in self.lines if line.keys[0] == key]
            paragraphs.append(list(_write_lines(lines, depth=0)))
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _write_question(question: str) -> list[str]:
    # YAML takes more characters for the end of a line, and so of a comment, than a terminal does.
    text = "".join(letter if letter.isprintable() else " " for letter in escape_controls(question))
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=MARK,
        subsequent_indent=GOES_ON,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _write_lines(lines: list[DraftLine], depth: int) -> Iterator[str]:
    """The block of lines that share their first `depth` keys. Taking off a `#` puts a held one in use."""
    by_key: dict[str, list[DraftLine]] = {}
    for line in lines:
        by_key.setdefault(line.keys[depth], []).append(line)
    for key, inner in by_key.items():
        first = inner[0]
        head = f"{_begin_line(depth, all(line.is_held for line in inner))}{write_inline(key)}:"
        if len(first.keys) > depth + 1:
            yield head
            yield from _write_lines(inner, depth + 1)
        elif not first.is_item:
            # Rivals for one key, of which at most one is in use.
            for line in inner:
                yield f"{_begin_line(depth, line.is_held)}{write_inline(key)}: {write_inline(line.value)}"
        else:
            yield head
            yield from (
                f"{_begin_line(depth + 1, line.is_held)}- {write_inline(line.value)}" for line in inner
            )


def _begin_line(depth: int, is_held: bool) -> str:
    # With a space after it, whoever deleted only the # would spoil the indent.
    return _INDENT * depth + ("#" if is_held else "")
