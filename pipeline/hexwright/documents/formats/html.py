"""HTML. The standard library's parser is used because it gives the line of every piece of text."""

import codecs
import re
from html.parser import HTMLParser

from hexwright.documents.lines import Line, as_row, clean

_BLOCKS = re.compile(
    "p|div|h[1-6]|li|[uod]l|d[td]|br|hr|pre|blockquote|section|article|header|footer|nav|aside|main|body"
    "|figure|figcaption|caption|center|details|summary|address|table|t[rdh]"
)
_HIDDEN = ("script", "style", "title", "template", "svg", "noscript")
# A longer cell is a page's layout, not its data.
_CELL_LENGTH = 600


def declared_encoding(data: bytes) -> str | None:
    """The page's own claim, which browsers stretch from Latin-1 to Windows-1252. Valid UTF-8 overrides it."""
    claim = re.search(rb"<meta[^>]{0,200}charset\s*=\s*[\"']?([\w-]+)", data[:4096], re.I)
    if not claim or data.decode("utf-8", "ignore").encode() == data:
        return None
    try:
        name = codecs.lookup(claim[1].decode()).name
        b"a".decode(name, "ignore")
    except (LookupError, UnicodeError):
        return None
    return None if name.startswith("utf") else {"iso8859-1": "cp1252", "ascii": "cp1252"}.get(name, name)


def html_lines(text: str, first: int = 1) -> list[Line]:
    reader = _Reader(first)
    # Word's "<![if ...]>" and damaged declarations make the parser give up.
    reader.feed(re.sub(r"<!\[", "<!-[", text))
    reader.close()
    reader.end_row()
    for line in reader.lines:
        line.text = clean(line.text)
    return [line for line in reader.lines if line.text or line.figure]


class _Reader(HTMLParser):
    def __init__(self, first: int) -> None:
        super().__init__()
        self.first = first
        self.lines: list[Line] = []
        self.open = False  # whether text goes on in the last line
        self.hidden = ""
        self.heading = 0
        self.bold = 0
        self.pre = False
        self.marker = ""
        self.lists: list[tuple[str, int]] = []  # each open list's type, and its last number
        self.cells: list[int] = []  # where each cell of the open row starts in `lines`

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if _BLOCKS.fullmatch(tag):
            self.open = False
        if tag in _HIDDEN:
            self.hidden = self.hidden or tag
        elif re.fullmatch("h[1-6]", tag):
            self.heading = int(tag[1])
        elif tag in ("p", "body"):
            self.heading, self.hidden = 0, ""
        elif tag in ("b", "strong"):
            self.bold += 1
        elif tag == "pre":
            self.pre = True
        elif tag in ("ul", "ol"):
            self.lists.append((given.get("type", "1") if tag == "ol" else "", _number(given, "start", 1) - 1))
        elif tag == "li":
            self.marker = self._next_marker(given)
        elif tag in ("tr", "table"):
            self.end_row()
        elif tag in ("td", "th"):
            self.cells.append(len(self.lines))
        elif tag == "img" and not self.open and not self.hidden and not self.cells:
            self.lines.append(Line(given.get("alt", ""), self._line(), figure=True))

    def handle_endtag(self, tag: str) -> None:
        if _BLOCKS.fullmatch(tag):
            self.open = False
        if tag == self.hidden:
            self.hidden = ""
        elif re.fullmatch("h[1-6]", tag):
            self.heading = 0
        elif tag in ("b", "strong"):
            self.bold = max(0, self.bold - 1)
        elif tag == "pre":
            self.pre = False
        elif tag in ("ul", "ol"):
            self.lists, self.marker = self.lists[:-1], ""
        elif tag in ("tr", "table"):
            self.end_row()

    def handle_data(self, data: str) -> None:
        if self.hidden:
            return
        for extra, piece in enumerate(data.split("\n")):
            number = self._line() + extra
            if self.pre and extra:
                self.open = False
            if not piece.strip():
                if self.open:
                    self.lines[-1].text += " "
                continue
            if not self.open or self.lines[-1].line != number:
                touching = self.open and not extra and not self.lines[-1].text[-1].isspace()
                if not touching:
                    self._begin(number)
            self.lines[-1].text += piece
            self.lines[-1].bold &= self.bold > 0

    def end_row(self) -> None:
        starts, self.cells = self.cells, []
        if len(starts) < 2 or starts[0] == len(self.lines):
            return
        bounds = zip(starts, [*starts[1:], len(self.lines)], strict=True)
        cells = [" ".join(line.text for line in self.lines[start:end]) for start, end in bounds]
        if max(map(len, cells)) <= _CELL_LENGTH:
            self.lines[starts[0] :] = [as_row(Line("", self.lines[starts[0]].line), cells)]

    def _begin(self, number: int) -> None:
        indent = 4 * (len(self.lists) - bool(self.marker and self.lists))
        line = Line("", number, heading=self.heading, bold=True, marker=self.marker, indent=indent)
        line.glued = self.open
        self.lines.append(line)
        self.open, self.marker = True, ""

    def _line(self) -> int:
        return self.getpos()[0] + self.first - 1

    def _next_marker(self, given: dict[str, str]) -> str:
        if not self.lists or not self.lists[-1][0]:
            return "•"
        kind, last = self.lists[-1]
        count = _number(given, "value", last + 1)
        self.lists[-1] = (kind, count)
        return f"{chr(ord(kind) + (count - 1) % 26)}." if kind in ("a", "A") else f"{count}."


def _number(given: dict[str, str], name: str, default: int) -> int:
    return int(given[name]) if re.fullmatch("[0-9]{1,6}", given.get(name, "")) else default
