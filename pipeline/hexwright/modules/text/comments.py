"""What a maker adds to a module's YAML that is no part of the module: comments and layout."""

import json
import re
from collections.abc import Iterator

from hexwright.findings import Finding, FindingError
from hexwright.formats.tree import Node, walk_texts
from hexwright.formats.yaml import parse_yaml
from hexwright.modules.text.components import invalid_component

# As in `Die #1` and `Turn #$n$`. A comment that is meant hardly begins so.
_NUMBER_SIGN = re.compile(r" #[\d$]")
_COMMENT = re.compile(rb"(^|\s)#(?! yaml-language-server)", re.MULTILINE)


def has_comments(written: bytes) -> bool:
    """Whether it may have comments besides the line that names the schema. A # within quotes may count."""
    return _COMMENT.search(written) is not None


def says_the_same(written: bytes, exported: bytes) -> bool:
    """Whether two files of YAML differ only in comments, quotes and layout."""
    mistakes: list[Finding] = []
    try:
        ours, theirs = (parse_yaml(each.decode("utf-8-sig"), "", mistakes) for each in (written, exported))
    except (FindingError, UnicodeError):
        return False
    # As text, since the order of a Marker's properties counts.
    return not mistakes and json.dumps(ours) == json.dumps(theirs)


def find_cut_texts(content: str, tree: Node) -> Iterator[Finding]:
    """A finding for each text whose end YAML has taken for a comment."""
    if not _NUMBER_SIGN.search(content):
        return
    lines = content.split("\n")
    for text in walk_texts(tree):
        span = text.source.span
        if span and _NUMBER_SIGN.match(lines[span.end_line - 1], span.end_column - 1):
            hint = "put quotes round the whole text, or a space after the # of a comment"
            yield invalid_component("the text '{text}' ends at a #", text.source, hint=hint, text=str(text))
