"""A check's wrong and right example, from its docstring. They are written as one, as a diff is:

    Example:
        $ hexwright check . --strict
        == setup.csv
        unit,hex
      - guards,0909
      + guards,0101

The command may be left out, and is then `hexwright check .`. `== NAME (what it is)` stands for a file that is
not plain text, and that the tests make from the lines below it.
"""

import re
from typing import NamedTuple

_WRONG, _RIGHT, _BOTH = "  - ", "  + ", "    "
_FILE = re.compile(r"== (?P<name>.+?)(?: \((?P<form>.+)\))?")
DEFAULT_COMMAND = "hexwright check ."


class ExampleFile(NamedTuple):
    name: str
    form: str | None  # what it is, if its lines only describe it
    lines: list[str]


class Example(NamedTuple):
    commands: list[str]
    files: list[ExampleFile]


def parse_examples(text: str) -> tuple[Example, Example]:
    """The wrong example and the right one."""
    return _parse_side(text, _WRONG), _parse_side(text, _RIGHT)


def _parse_side(text: str, mark: str) -> Example:
    commands: list[str] = []
    files: list[ExampleFile] = []
    for marked in text.splitlines():
        margin, line = marked[: len(_BOTH)].ljust(len(_BOTH)), marked[len(_BOTH) :]
        if margin not in (_WRONG, _RIGHT, _BOTH):
            raise ValueError(f"this line of an example is wrongly indented: {marked}")
        if margin not in (mark, _BOTH):
            continue
        if header := _FILE.fullmatch(line):
            files.append(ExampleFile(header["name"], header["form"], []))
        elif files:
            files[-1].lines.append(line)
        else:
            commands.append(line.removeprefix("$ "))
    return Example(commands or [DEFAULT_COMMAND], files)
