"""The running text of the help, and the marks that errata make in it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class HelpText(NamedTuple):
    """A stretch of text, all in one type."""

    text: str
    href: str = ""
    style: str = ""
    tip: str = ""
    bold: bool = False
    italic: bool = False
    change: str = ""  # "del" for words that an erratum takes out, and "ins" for those that it puts in


class HelpChange(NamedTuple):
    """Characters of a block that give way to new ones."""

    start: int
    end: int
    new: str
    href: str  # of the erratum
    tip: str


def mark_changes(pieces: list[HelpText], offset: int, changes: Sequence[HelpChange]) -> list[HelpText]:
    """The pieces with the old words struck out, and the new ones after them.

    The pieces begin at `offset` in their block. They may be one cell of it, and a change may span cells."""
    end = offset + sum(len(piece.text) for piece in pieces)
    # Going backwards leaves the offsets of the earlier changes as they are.
    for change in sorted(changes, key=lambda change: (change.start, change.end))[::-1]:
        before, rest = _cut(pieces, change.start - offset)
        old, after = _cut(rest, change.end - max(change.start, offset))
        marked = [piece._replace(change="del", href="", style="", tip=change.tip) for piece in old]
        if change.new and offset < change.end <= end:
            like = old[0] if old else HelpText("")
            marked.append(like._replace(text=change.new, change="ins", href=change.href, tip=change.tip))
        pieces = [*before, *marked, *after]
    return pieces


def mark_in_table(rows: list[list[list[HelpText]]], block_text: str, change: HelpChange) -> bool:
    """Mark the change in the only cell that has its old words and no mark yet. False if there is none."""
    places = list(_find_in_cells(rows, block_text[change.start : change.end]))
    if len(places) != 1:
        return False
    [(cell, match)] = places
    cell[:] = mark_changes(cell, 0, [change._replace(start=match.start(), end=match.end())])
    return True


def _find_in_cells(
    rows: list[list[list[HelpText]]], words: str
) -> Iterator[tuple[list[HelpText], re.Match[str]]]:
    pattern = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)")
    for row in rows:
        for cell in row:
            if words and len(cell) == 1 and not cell[0].change:
                yield from ((cell, match) for match in pattern.finditer(cell[0].text))


def _cut(pieces: list[HelpText], length: int) -> tuple[list[HelpText], list[HelpText]]:
    """The pieces that make up the first so many characters, and the others."""
    head, tail = [], []
    for piece in pieces:
        first, second = piece.text[: max(length, 0)], piece.text[max(length, 0) :]
        if first:
            head.append(piece._replace(text=first))
        if second:
            tail.append(piece._replace(text=second))
        length -= len(piece.text)
    return head, tail
