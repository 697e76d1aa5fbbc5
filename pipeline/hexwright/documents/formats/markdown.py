"""Markdown. Its lines are kept apart, since converters write wrapped lines and whole rules alike."""

import re
from itertools import zip_longest

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hexwright.documents.formats.html import read_html
from hexwright.documents.formats.html_struck import strike_unseen_html
from hexwright.documents.formats.raised import raise_mark
from hexwright.documents.formats.struck import STRUCK
from hexwright.documents.lines import LIST_INDENT, TextLine, clean

_MARKUP = re.compile(r"[*_`<&\\~]|\][(\[]")
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*)+---\n")
# A link definition that nothing uses is Markdown's way to write a comment.
_COMMENT = re.compile(r"^\[(?://|comment)\]: *(?:#|<>).*", re.MULTILINE)
# Other words in angle brackets, such as <hex>, are text.
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|span|sup|sub|br|img|font|small|mark|ins|del|strike|kbd)\b|<!--", re.I
)


def read_markdown(text: str) -> list[TextLine]:
    # Its fences would be read as a heading's underline. Blanking them keeps the lines' numbers.
    if front_matter := _FRONT_MATTER.match(text):
        text = front_matter.group().replace("---\n", "\n") + text[front_matter.end() :]
    text = strike_unseen_html(_COMMENT.sub("", text), must_close=True)
    # Indented text is a nested rule far more often than code, and "[4.2]: Rivers" is no link definition.
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).disable(["code", "inline", "reference"])
    reader = _MarkdownReader(text)
    for token in parser.parse(text):
        reader.take(token)
    return reader.lines


class _MarkdownReader:
    """Makes lines of the tokens of Markdown's blocks."""

    def __init__(self, text: str) -> None:
        self.lines: list[TextLine] = []
        self._typed = text.split("\n")
        self._inline_parser = MarkdownIt("commonmark").enable("strikethrough")
        self._heading = 0
        self._list_depth = 0
        self._marker = ""  # of an item that has no text yet

    def take(self, token: Token) -> None:
        """Add the lines that a token holds, or note the heading or item that it opens or closes."""
        lines_before, _ = token.map or (0, 0)
        number = lines_before + 1
        match token.type:
            case "heading_open":
                self._heading = int(token.tag.removeprefix("h"))
            case "heading_close":
                self._heading = 0
            case "list_item_open":
                self._list_depth += 1
                self._marker = token.info + token.markup
            case "list_item_close":
                self._list_depth -= 1
                self._marker = ""
            case "html_block":
                self.lines += read_html(token.content, number)
            case "fence":
                fenced = enumerate(token.content.split("\n"), number + 1)
                self.lines += [TextLine(clean(typed), line) for line, typed in fenced if typed.strip()]
            case "inline":
                self._add_paragraph(token.content, number)

    def _add_paragraph(self, content: str, number: int) -> None:
        """Add the lines of a paragraph or heading that starts at line `number` of the file."""
        lines = self._read_inline(content, number)
        if not lines:
            return
        for line in lines:
            line.indent = LIST_INDENT * self._list_depth
        first = lines[0]
        # Dashes under a paragraph of several lines are meant as a divider, not as a heading's underline.
        if len(lines) == 1:
            first.heading = self._heading
        first.gap = number > 1 and not self._typed[number - 2].strip(" >")
        if self._marker:
            first.marker = self._marker
            first.indent -= LIST_INDENT
            self._marker = ""
        self.lines += lines

    def _read_inline(self, content: str, first_number: int) -> list[TextLine]:
        """The lines of a paragraph's source, without their markup, and less any that are empty."""
        numbered = enumerate(content.split("\n"), first_number)
        if not _MARKUP.search(content):
            lines = [TextLine(clean(typed), number) for number, typed in numbered]
        elif content.startswith("|") and "\n" in content:
            # Emphasis does not run from one row of a table into the next.
            lines = []
            for number, row in numbered:
                lines += self._read_inline(row, number)
        else:
            [parsed] = self._inline_parser.parseInline(content)
            lines = _flatten(parsed.children or [], first_number)
        return [line for line in lines if line.text or line.figure]


def _flatten(tokens: list[Token], first_number: int) -> list[TextLine]:
    """The lines of a paragraph's tokens, without their markup. A line is bold if all its words are."""
    line = TextLine("", first_number, bold=True)
    lines = [line]
    strong_depth = 0
    struck_depth = 0
    is_raised = False
    for token, following in zip_longest(tokens, tokens[1:]):
        if token.type in ("softbreak", "hardbreak"):
            line = TextLine("", first_number + len(lines), bold=True, glued=struck_depth > 0)
            lines.append(line)
        elif token.type in ("strong_open", "strong_close"):
            strong_depth += token.nesting
        elif token.type in ("s_open", "s_close"):
            struck_depth += token.nesting
        elif struck_depth:
            line.text += STRUCK
        elif token.type == "image":
            line.figure = len(tokens) == 1
            line.text += token.content
        elif token.type == "html_inline" and _TAG.match(token.content):
            is_raised = token.content.lower() == "<sup>"
            if token.content.lower().startswith("<br"):
                line.text += " "
        elif _is_multiplication(line.text, token, following):
            line.text += "*"
        else:
            line.text += raise_mark(token.content) if is_raised else token.content
            if token.content.strip() and strong_depth <= 0:
                line.bold = False
    for line in lines:
        line.text = clean(line.text)
    return lines


def _is_multiplication(before: str, token: Token, following: Token | None) -> bool:
    """Whether a star that was taken for emphasis stands between digits, as in 2*3*4."""
    if token.markup != "*" or not token.nesting or following is None:
        return False
    return before[-1:].isdigit() and following.content[:1].isdigit()
