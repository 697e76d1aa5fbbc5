"""Markdown. Its lines are kept apart, since converters write wrapped lines and whole rules alike."""

import re
from typing import Any

from markdown_it import MarkdownIt

from hexwright.documents.formats.html import html_lines
from hexwright.documents.lines import Line, clean

_MARKUP = re.compile(r"[*_`<&\\~]|\][(\[]")
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*)+---\n")
_TAG = re.compile(r"</?(?:a|b|i|u|s|em|strong|span|sup|sub|br|img|font|small|mark|ins|del|kbd)\b|<!--", re.I)


def markdown_lines(text: str) -> list[Line]:
    if front := _FRONT_MATTER.match(text):
        text = front[0].replace("---\n", "\n") + text[front.end() :]
    # Indented text is a nested rule far more often than code, and "[4.2]: Rivers" is no link definition.
    inline = MarkdownIt("commonmark").enable("strikethrough")
    blocks = MarkdownIt("commonmark", {"maxNesting": 100}).disable(["code", "inline", "reference"])
    source = text.split("\n")
    lines: list[Line] = []
    heading, marker, depth = 0, "", 0
    for token in blocks.parse(text):
        first = token.map[0] if token.map else 0
        if token.type in ("heading_open", "heading_close"):
            heading = int(token.tag[1]) if token.nesting > 0 else 0
        elif token.type in ("list_item_open", "list_item_close"):
            depth += token.nesting
            marker = token.info + token.markup if token.nesting > 0 else ""
        elif token.type == "html_block":
            lines += html_lines(token.content, first + 1)
        elif token.type == "fence":
            fenced = enumerate(token.content.split("\n"), first + 2)
            lines += [Line(clean(raw), number) for number, raw in fenced if raw.strip()]
        elif token.type == "inline":
            made = _inline(inline, token.content, first + 1)
            for line in made:
                # A rule under a long paragraph is meant as a rule, not as its underline.
                line.heading = heading if len(made) == 1 else 0
                line.indent = 4 * depth
            if made:
                made[0].gap = first > 0 and not source[first - 1].strip(" >")
                made[0].marker, marker = marker, ""
                made[0].indent -= 4 if made[0].marker else 0
            lines += made
    return lines


def _inline(parser: MarkdownIt, content: str, first: int) -> list[Line]:
    if not _MARKUP.search(content):
        made = [Line(clean(raw), number) for number, raw in enumerate(content.split("\n"), first)]
    elif content.startswith("|") and "\n" in content:
        rows = enumerate(content.split("\n"), first)
        made = [line for number, raw in rows for line in _inline(parser, raw, number)]
    else:
        made = _flatten(parser.parseInline(content)[0].children or [], first)
    return [line for line in made if line.text or line.figure]


def _flatten(tokens: list[Any], first: int) -> list[Line]:
    lines = [Line("", first, bold=True)]
    strong = 0
    for index, token in enumerate(tokens):
        line = lines[-1]
        if token.type in ("softbreak", "hardbreak"):
            lines.append(Line("", first + len(lines), bold=True))
        elif token.type in ("strong_open", "strong_close"):
            strong += token.nesting
        elif token.type == "image":
            line.figure = len(tokens) == 1
            line.text += token.content
        elif token.type == "html_inline" and _TAG.match(token.content):
            line.text += " " if token.content.lower().startswith("<br") else ""
        elif (
            token.markup == "*"
            and token.nesting
            and _between_digits(line.text, tokens[index + 1 : index + 2])
        ):
            line.text += "*"
        elif token.content:
            line.text += token.content
            line.bold &= strong > 0 or not token.content.strip()
    for line in lines:
        line.text = clean(line.text)
    return lines


def _between_digits(before: str, after: list[Any]) -> bool:
    """The stars of 2*3*4 multiply."""
    return before[-1:].isdigit() and any(token.content[:1].isdigit() for token in after)
