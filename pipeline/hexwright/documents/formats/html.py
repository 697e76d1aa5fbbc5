"""HTML. The standard library's parser is used because it gives the line of every piece of text."""

import codecs
import re
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from hexwright.documents.formats.merged_cells import CellSpreader, SpanningCell
from hexwright.documents.formats.raised import raise_mark
from hexwright.documents.formats.typed_layout import lay_out_typed
from hexwright.documents.lines import LIST_INDENT, LONGEST_CELL, TextLine, clean

_BLOCK_TAG = re.compile(
    "p|div|h[1-6]|li|[uod]l|d[td]|br|hr|pre|blockquote|section|article|header|footer|nav|aside|main|body"
    "|figure|figcaption|caption|center|details|summary|address|table|t[rdh]"
)
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_HIDDEN_TAGS = ("script", "style", "title", "template", "svg", "noscript")
_LIST_ALPHABETS = {"a": ascii_lowercase, "A": ascii_uppercase}

_CHARSET = re.compile(rb"<meta[^>]{0,200}charset\s*=\s*[\"']?(?P<name>[\w-]+)", re.I)
_HEAD_BYTES = 4096
# Browsers read both of these as Windows-1252.
_WIDENED_ENCODINGS = {"iso8859-1": "cp1252", "ascii": "cp1252"}


def find_declared_encoding(data: bytes) -> str | None:
    """The encoding that the page's <meta> tag claims, or None if there is no claim to believe.

    A page that is valid UTF-8 gives None whatever it claims.
    """
    claim = _CHARSET.search(data[:_HEAD_BYTES])
    if not claim or _is_utf8(data):
        return None
    try:
        name = codecs.lookup(claim["name"].decode()).name
        # Some codecs, such as base64, are not for text, and raise LookupError only when they are used.
        b"a".decode(name, "ignore")
    except (LookupError, UnicodeError):
        return None
    # The bytes are not UTF-8, and in UTF-16 or UTF-32 the claim itself could not have been read.
    if name.startswith("utf"):
        return None
    return _WIDENED_ENCODINGS.get(name, name)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True


def read_html(text: str, first_number: int = 1) -> list[TextLine]:
    """The lines of a page, or of a part of a file that starts at line `first_number`."""
    reader = _HtmlReader(first_number)
    # Word's "<![if ...]>" and damaged declarations make the parser give up.
    reader.feed(text.replace("<![", "<!-["))
    reader.close()
    reader.end_row()
    for line in reader.preformatted_lines:
        line.layout = lay_out_typed(line.text, line.line or 0)
    for line in reader.lines:
        line.text = clean(line.text)
    return [line for line in reader.lines if line.text or line.figure]


@dataclass
class _OpenHtmlList:
    style: str  # the `type` of a numbered list; empty for bullets
    count: int  # the number of its latest item


class _OpenHtmlTable(NamedTuple):
    number: int
    spreader: CellSpreader


class _HtmlReader(HTMLParser):
    def __init__(self, first_number: int) -> None:
        super().__init__()
        self.lines: list[TextLine] = []
        self.preformatted_lines: list[TextLine] = []
        self._first_number = first_number
        self._in_paragraph = False  # whether more text goes on from the last line
        self._hidden_by = ""  # the open tag whose content is not shown
        self._heading = 0
        self._bold_depth = 0
        self._preformatted = False
        self._marker = ""  # of an item that has no text yet
        self._lists: list[_OpenHtmlList] = []
        self._cell_starts: list[int] = []  # where each cell of the open row starts in `lines`
        self._cell_spans: list[SpanningCell] = []  # how far each of them reaches
        self._tables: list[_OpenHtmlTable] = []
        self._table_count = 0
        self._is_raised = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if _BLOCK_TAG.fullmatch(tag):
            self._in_paragraph = self._is_raised = False
        if tag in _HIDDEN_TAGS:
            self._hidden_by = self._hidden_by or tag
        elif tag in _HEADING_LEVELS:
            self._heading = _HEADING_LEVELS[tag]
        elif tag in ("p", "body"):
            # These end a heading or a title that was never closed.
            self._heading = 0
            self._hidden_by = ""
        elif tag in ("b", "strong"):
            self._bold_depth += 1
        elif tag == "pre":
            self._preformatted = True
        elif tag == "sup":
            self._is_raised = True
        else:
            self._start_structure(tag, {name: value or "" for name, value in attrs})

    def _start_structure(self, tag: str, attributes: dict[str, str]) -> None:
        """Handle the opening tag of a list, an item, a table, a row, a cell or a picture."""
        if tag in ("ul", "ol"):
            style = attributes.get("type", "1") if tag == "ol" else ""
            self._lists.append(_OpenHtmlList(style, _parse_count(attributes.get("start", ""), 1) - 1))
        elif tag == "li":
            self._marker = self._count_item(attributes)
        elif tag == "tr":
            self.end_row()
        elif tag == "table":
            self.end_row()
            self._table_count += 1
            self._tables.append(_OpenHtmlTable(self._table_count, CellSpreader()))
        elif tag in ("td", "th"):
            self._cell_starts.append(len(self.lines))
            columns, rows = (_parse_count(attributes.get(key, ""), 1) for key in ("colspan", "rowspan"))
            self._cell_spans.append(SpanningCell("", columns, rows))
        elif tag == "img" and not (self._in_paragraph or self._hidden_by or self._cell_starts):
            self.lines.append(TextLine(attributes.get("alt", ""), self._line_number, figure=True))

    def handle_endtag(self, tag: str) -> None:
        if _BLOCK_TAG.fullmatch(tag):
            self._in_paragraph = False
        if tag == self._hidden_by:
            self._hidden_by = ""
        elif tag in _HEADING_LEVELS:
            self._heading = 0
        elif tag in ("b", "strong"):
            self._bold_depth = max(0, self._bold_depth - 1)
        elif tag == "pre":
            self._preformatted = False
        elif tag in ("ul", "ol"):
            self._lists = self._lists[:-1]
            self._marker = ""
        elif tag == "sup":
            self._is_raised = False
        elif tag == "tr":
            self.end_row()
        elif tag == "table":
            self.end_row()
            self._tables = self._tables[:-1]

    def handle_data(self, data: str) -> None:
        if self._hidden_by:
            return
        if self._is_raised and self._in_paragraph:
            data = raise_mark(data)
        for newlines, piece in enumerate(data.split("\n")):
            if self._preformatted and newlines:
                self._in_paragraph = False
            if piece.strip():
                self._add_text(piece, self._line_number + newlines, after_newline=newlines > 0)
            elif self._in_paragraph:
                self.lines[-1].text += " "

    def end_row(self) -> None:
        """Replace the lines of the open row's cells with one row, unless the table only lays out the page."""
        starts, spans = self._cell_starts, self._cell_spans
        self._cell_starts, self._cell_spans = [], []
        if not starts:
            return
        cells = []
        for start, end in pairwise([*starts, len(self.lines)]):
            cells.append(" ".join(line.text for line in self.lines[start:end]))
        table = self._tables[-1] if self._tables else _OpenHtmlTable(0, CellSpreader())
        spread = table.spreader.spread(
            [span._replace(text=text) for span, text in zip(spans, cells, strict=True)]
        )
        row_start = starts[0]
        if row_start == len(self.lines):
            return
        if len(cells) > 1 and max(map(len, cells)) <= LONGEST_CELL:
            row = TextLine("", self.lines[row_start].line)
            row.set_cells(cells)
            self.lines[row_start:] = [row]
        for line in self.lines[row_start:]:
            line.table = table.number
        self.lines[row_start].spread = spread

    @property
    def _line_number(self) -> int:
        line, _column = self.getpos()
        return line + self._first_number - 1

    def _add_text(self, text: str, number: int, after_newline: bool) -> None:
        """Add text from line `number` of the file to the last line, or to a new one."""
        if not self._goes_on_last_line(number, after_newline):
            self._begin_line(number)
        line = self.lines[-1]
        line.text += text
        if not self._bold_depth:
            line.bold = False

    def _goes_on_last_line(self, number: int, after_newline: bool) -> bool:
        if not self._in_paragraph:
            return False
        last = self.lines[-1]
        # A line break inside a tag does not part the word that the tag stands in.
        return last.line == number or not (after_newline or last.text[-1].isspace())

    def _begin_line(self, number: int) -> None:
        """Start an empty line, which takes any waiting marker. It is bold until plain text is added to it."""
        depth = len(self._lists)
        # An item's marker stands one level out from the rest of its text.
        if depth and self._marker:
            depth -= 1
        line = TextLine("", number, heading=self._heading, bold=True, marker=self._marker)
        line.indent = LIST_INDENT * depth
        line.glued = self._in_paragraph
        self.lines.append(line)
        if self._preformatted:
            self.preformatted_lines.append(line)
        self._in_paragraph = True
        self._marker = ""

    def _count_item(self, attributes: dict[str, str]) -> str:
        """Count one more item in the open list, and return its marker."""
        innermost = self._lists[-1] if self._lists else None
        if innermost is None or not innermost.style:
            return "•"
        innermost.count = _parse_count(attributes.get("value", ""), innermost.count + 1)
        if alphabet := _LIST_ALPHABETS.get(innermost.style):
            return f"{alphabet[(innermost.count - 1) % len(alphabet)]}."
        return f"{innermost.count}."


def _parse_count(text: str, default: int) -> int:
    return int(text) if re.fullmatch("[0-9]{1,6}", text) else default
