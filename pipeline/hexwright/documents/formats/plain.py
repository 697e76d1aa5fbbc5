"""Plain text, with the tables, headings and forum markup that people type into it."""

import re

from hexwright.documents.lines import Line, clean

_RULE = re.compile(r"[-=_*~+|: ─━═]{3,}")
_HASHES = re.compile(r"(#{1,6}) (?=\S)")
_WIKI_HEADING = re.compile(r"(={1,6}) ?([^=]+?) ?\1")
_FORUM_TAG = re.compile(
    r"\[(?:/?(?:b|i|u|center)|(?:size|color|url)=[^\]]{1,200}|/(?:size|color|url))\]", re.I
)
_FORUM_BOLD = re.compile(r"(?:\[\w+=[^\]]*\])*\[b\](?:(?!\[/b\]).)*(?:\[/\w+\])+", re.I)
# Only where it opens a line, since stars also multiply and mark footnotes.
_STARRED = re.compile(r"(\*{2,3} ?|\*(?=[0-9]+\.[0-9]))([^*]{1,200}?) ?\*{1,3}(?= |:|$)")


def plain_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    page = 1 if "\f" in text else None
    gap = False
    # A lone "[b]" may letter a list.
    forum = bool(re.search(r"\[/(?:b|i|u|size|color|url)\]", text, re.I))
    for number, raw in enumerate(text.split("\n"), 1):
        if page:
            page += raw.count("\f")
        line = Line(clean(raw), number, page=page, gap=gap)
        if not line.text:
            gap = True
        elif _RULE.fullmatch(line.text):
            if lines and not gap and set(line.text) in ({"="}, {"-"}) and _underlines(line, lines[-1]):
                lines[-1].heading = 1 if "=" in line.text else 2
            gap = "|" not in line.text
        else:
            gap = False
            spaced = raw.replace("\f", "").expandtabs(4)
            line.indent = len(spaced) - len(spaced.lstrip())
            _unmark(line, forum)
            if line.text:
                lines.append(line)
    return lines


def _unmark(line: Line, forum: bool) -> None:
    if forum:
        line.bold = bool(_FORUM_BOLD.fullmatch(line.text[:300]))
        line.text = clean(_FORUM_TAG.sub("", line.text))
    if hashes := _HASHES.match(line.text):
        line.heading, line.text = len(hashes[1]), line.text[hashes.end() :]
    elif len(line.text) < 120 and (wiki := _WIKI_HEADING.fullmatch(line.text)):
        line.heading, line.text = len(wiki[1]), wiki[2].strip()
    elif starred := _STARRED.match(line.text):
        line.bold = starred.end() == len(line.text)
        line.text = clean(starred[2] + line.text[starred.end() :])


def _underlines(rule: Line, above: Line) -> bool:
    return abs(len(rule.text) - len(above.text)) <= 5 or (len(above.text) < 50 and above.text[-1] not in ".:")
