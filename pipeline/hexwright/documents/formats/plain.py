"""Plain text, with the tables, headings and forum markup that people type into it.

Here a "rule" is a line of dashes or the like, not a rule of the game."""

import re

from hexwright.documents.formats.struck import strike_out
from hexwright.documents.lines import LIST_INDENT, TextLine, clean

_RULE = re.compile(r"[-=_*~+|: ─━═]{3,}")
_UNDERLINE_LEVELS = {"=": 1, "-": 2}
# An underline is typed to about the length of its heading, unless the heading is short.
_UNDERLINE_SLACK = 5
_SHORT_HEADING = 50

_HASHES = re.compile(r"(?P<marks>#{1,6}) (?=\S)")
_WIKI_HEADING = re.compile(r"(?P<marks>={1,6}) ?(?P<title>[^=]+?) ?(?P=marks)")
_LONGEST_WIKI_HEADING = 120
# Only where it opens a line, since stars also multiply and mark footnotes.
_STARRED = re.compile(r"(?:\*{2,3} ?|\*(?=[0-9]+\.[0-9]))(?P<words>[^*]{1,200}?) ?\*{1,3}(?= |:|$)")

# A closing tag shows that the text is from a forum. A lone "[b]" may letter a list.
_FORUM_CLOSING_TAG = re.compile(r"\[/(?:b|i|u|size|color|url)\]", re.I)
_FORUM_TAG = re.compile(
    r"\[(?:/?(?:b|i|u|center)|(?:size|color|url)=[^\]]{1,200}|/(?:size|color|url))\]", re.I
)
_FORUM_BOLD = re.compile(r"(?:\[\w+=[^\]]*\])*\[b\](?:(?!\[/b\]).)*(?:\[/\w+\])+", re.I)
_LONGEST_BOLD_LINE = 300
# Forums strike text out with [s] or [-], and chats with two tildes. Its length is capped to keep this quick.
_STRUCK = re.compile(r"\[(s|-)\].{1,2000}?\[/\1\]|(?<!~)~~[^\s~][^~\n]{0,2000}(?<!\s)~~(?!~)", re.I | re.S)


def read_plain_text(text: str) -> list[TextLine]:
    """The lines that have text, without their markup. Form feeds, if there are any, part the pages."""
    lines: list[TextLine] = []
    page = 1 if "\f" in text else None
    is_from_forum = bool(_FORUM_CLOSING_TAG.search(text))
    text = _STRUCK.sub(lambda passage: strike_out(passage.group()), text)
    gap = False
    for number, typed in enumerate(text.split("\n"), 1):
        if page:
            page += typed.count("\f")
        line = TextLine(clean(typed), number, page=page, gap=gap)
        if not line.text:
            gap = True
        elif _RULE.fullmatch(line.text):
            if lines and not gap:
                _apply_underline(line.text, lines[-1])
            # A rule with bars lies inside a table.
            gap = "|" not in line.text
        else:
            gap = False
            line.indent = _measure_indent(typed)
            _strip_markup(line, is_from_forum)
            if line.text:
                lines.append(line)
    return lines


def _measure_indent(typed: str) -> int:
    spaced = typed.replace("\f", "").expandtabs(LIST_INDENT)
    return len(spaced) - len(spaced.lstrip())


def _strip_markup(line: TextLine, is_from_forum: bool) -> None:
    """Take the marks of headings and bold type out of the line's text, and set `heading` and `bold`."""
    if is_from_forum:
        line.bold = bool(_FORUM_BOLD.fullmatch(line.text[:_LONGEST_BOLD_LINE]))
        line.text = clean(_FORUM_TAG.sub("", line.text))
    if hashes := _HASHES.match(line.text):
        line.heading = len(hashes["marks"])
        line.text = line.text[hashes.end() :]
    elif len(line.text) < _LONGEST_WIKI_HEADING and (wiki := _WIKI_HEADING.fullmatch(line.text)):
        line.heading = len(wiki["marks"])
        line.text = wiki["title"].strip()
    elif starred := _STARRED.match(line.text):
        line.bold = starred.end() == len(line.text)
        line.text = clean(starred["words"] + line.text[starred.end() :])


def _apply_underline(rule: str, above: TextLine) -> None:
    """Make the line above a heading, if the rule underlines it and does not only part two passages."""
    fits = abs(len(rule) - len(above.text)) <= _UNDERLINE_SLACK
    is_short_title = len(above.text) < _SHORT_HEADING and not above.text.endswith((".", ":"))
    for character, level in _UNDERLINE_LEVELS.items():
        if set(rule) == {character} and (fits or is_short_title):
            above.heading = level
