"""Plain text, with the tables and underlined headings that people type into it."""

import re

from hexwright.read.documents.lines import Line, clean

_RULE = re.compile(r"[-=_*~+|: ─━═]{3,}")
_HASHES = re.compile(r"(#{1,6}) (?=\S)")


def plain_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    page = 1 if "\f" in text else None
    gap = False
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
            if hashes := _HASHES.match(line.text):
                line.heading, line.text = len(hashes[1]), line.text[hashes.end() :]
            lines.append(line)
    return lines


def _underlines(rule: Line, above: Line) -> bool:
    return abs(len(rule.text) - len(above.text)) <= 5 or (len(above.text) < 50 and above.text[-1] not in ".:")
