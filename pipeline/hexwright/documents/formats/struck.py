"""Text that is struck out or hidden. A reader puts a mark in its place, and the marks are cleared here."""

import re
from itertools import pairwise

from hexwright.documents.lines import TextLine, clean
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check

# Unicode keeps this character for a program's own use.
STRUCK = "\ufdd0"

_PASSAGE = f"{STRUCK}(?: ?{STRUCK})*+"
# The space before a passage goes with it where punctuation follows, as do brackets that held only it.
_MARKS = re.compile(rf" ?\({_PASSAGE}\)| {_PASSAGE}(?=[.,;:!?)])|{_PASSAGE}")
# Forums without markup strike text with a combining stroke after each character.
_STROKED = re.compile("(?:.[\u0335\u0336])+")
_STRUCK_MARKDOWN = re.compile(r"(?<!~)~~[^\s~][^~\n]{0,2000}(?<!\s)~~(?!~)|<(s|del)>.{0,2000}?</\1>")
_COMMENT = re.compile(r"<!--(?:(?!<!--).){0,20000}?-->", re.DOTALL)
_PUNCTUATION = re.compile(f"{STRUCK}*[.,;:!?)]+")


@check("struck-text", "note", Input.DOCUMENT)
def struck_text() -> None:
    """Text that is struck out or hidden was left out.

    Living rules often keep their old wording with a line through it. Such text is not checked, cannot be
    cited, and is not shown in the module's help.

    Example:
        $ hexwright check rules.md
        == rules.md
      - Units may ~~not~~ retreat across a river.
      + Units may retreat across a river.
    """


def report_struck_text(first: Source) -> Finding:
    return struck_text("text that is struck out or hidden is left out; the first is here", first)


def strike_out(text: str) -> str:
    """A mark in place of the text. Its line breaks stay, so that later lines keep their numbers."""
    if not text.strip():
        return text
    return STRUCK + "\n" * text.count("\n")


def blank_struck_markdown(text: str, name: str, findings: list[Finding]) -> str:
    """A table or a list in Markdown, with spaces for its comments and its struck text. All else stays put."""
    text = _COMMENT.sub(_blank, text)
    if first := _STRUCK_MARKDOWN.search(text):
        findings.append(report_struck_text(Source(name, text.count("\n", 0, first.start()) + 1)))
    return _STRUCK_MARKDOWN.sub(_blank, text)


def _blank(passage: re.Match[str]) -> str:
    return re.sub(".", " ", passage.group())


def is_all_struck(text: str) -> bool:
    return STRUCK in text and not text.replace(STRUCK, "").strip(" |")


def clear_struck_text(lines: list[TextLine], name: str, findings: list[Finding]) -> list[TextLine]:
    """The lines without their marks, less any that held nothing else. A note says where the first was."""
    for line in lines:
        if "\u0335" in line.text or "\u0336" in line.text:
            _mark_strokes(line)
    first = next((line for line in lines if STRUCK in line.text), None)
    if first is None:
        return lines
    findings.append(report_struck_text(Source(name, first.line, first.where)))
    kept: list[TextLine] = []
    for index, line in enumerate(lines):
        if not is_all_struck(line.text):
            kept.append(line)
        elif index + 1 < len(lines):
            _take_place_of(line, lines[index + 1])
    for line, following in pairwise(kept):
        # A passage that ran over a line's end may leave its full stop alone on the next.
        if line.text.endswith(STRUCK) and following.glued and (stop := _PUNCTUATION.match(following.text)):
            line.text += stop.group()
            following.text = following.text[stop.end() :].lstrip()
    for line in kept:
        if STRUCK in line.text:
            _clear_marks(line)
    return [line for line in kept if line.text or line.figure]


def _mark_strokes(line: TextLine) -> None:
    if line.cells:
        line.set_cells([_STROKED.sub(STRUCK, cell) for cell in line.cells])
    else:
        line.text = _STROKED.sub(STRUCK, line.text)


def _clear_marks(line: TextLine) -> None:
    line.spread = tuple(clean(_MARKS.sub("", cell)) for cell in line.spread)
    if line.layout:
        words = [word._replace(text=word.text.replace(STRUCK, "")) for word in line.layout.words]
        line.layout = line.layout._replace(words=[word for word in words if word.text])
    if line.cells:
        line.set_cells([_MARKS.sub("", cell) for cell in line.cells])
    else:
        line.text = clean(_MARKS.sub("", line.text))


def _take_place_of(dropped: TextLine, line: TextLine) -> None:
    """Let the line begin the paragraph or the item that the dropped line began."""
    if dropped.marker and not line.marker and line.indent > dropped.indent:
        line.marker, line.indent = dropped.marker, dropped.indent
    line.gap = line.gap or dropped.gap
    line.glued = line.glued and dropped.glued
