"""Carrying a maker's comments over to the file of changes when `adopt` writes it anew."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hexwright.formats.tree import Entries, Node, list_items, walk_texts
from hexwright.formats.yaml_writer import Plain, write_yaml
from hexwright.modules.text.components import NAMING_ATTRIBUTES

_VERBS = ("add", "change", "move", "remove", "file", "remove_file")
_LEFT_OVER = "# These comments were on changes that are gone, or at the end of the file."


class Comment(NamedTuple):
    text: str  # from its #
    line: str  # what it stands above or beside, without the indent
    is_beside: bool = False


class ChangeComments:
    """The comments of a file of changes: those at its head, and those of each change."""

    def __init__(self, content: str, tree: Entries | None) -> None:
        """`tree` is what `content` holds, or None if that is only comments."""
        changes = list_items(tree["changes"]) if tree and tree.get("changes") else []
        by_first_line = {_find_first_line(change): change for change in changes}
        self.head: list[str] = []
        self._by_change: dict[str, list[Comment]] = {}
        self._at_end: list[str] = []
        thing = None
        for number, comments in _find_comments(content, tree):
            if number in by_first_line:
                thing = _name_thing(by_first_line[number])
            if thing is None:
                self.head += [comment.text for comment in comments]
            elif number is None:
                self._at_end += [comment.text for comment in comments]
            else:
                self._by_change.setdefault(thing, []).extend(comments)

    def write_changes(self, changes: Sequence[Plain]) -> str:
        """The changes as a list in YAML, each with the comments of the former change to the same thing."""
        waiting = dict(self._by_change)
        blocks = [_write_change(change, waiting.pop(_name_thing(change), [])) for change in changes]
        left_over = [comment.text for comments in waiting.values() for comment in comments] + self._at_end
        if left_over := [text for text in left_over if text != _LEFT_OVER]:
            blocks.append("".join(f"{text}\n" for text in (_LEFT_OVER, *left_over)))
        return "\n".join(blocks)


def _write_change(change: Plain, comments: list[Comment]) -> str:
    """One change. A comment whose line is no longer in it goes above it."""
    lines = []
    for line in write_yaml([change]).removesuffix("\n").split("\n"):
        own = [comment for comment in comments if comment.line == line.strip()]
        comments = [comment for comment in comments if comment not in own]
        indent = line.removesuffix(line.lstrip())
        lines += [indent + comment.text for comment in own if not comment.is_beside]
        lines.append("  ".join([line, *(comment.text for comment in own if comment.is_beside)]))
    return "".join(f"{line}\n" for line in (*(comment.text for comment in comments), *lines))


def _find_comments(content: str, tree: Node | None) -> Iterator[tuple[int | None, list[Comment]]]:
    """The number of each line that says something, with its comments. Those at the end come with None."""
    lines = content.split("\n")
    text_ends = _find_text_ends(lines, tree)
    above: list[str] = []
    for number, line in enumerate(lines, 1):
        end = text_ends.get(number, 0)
        between, sign, remark = line[end:].partition("#")
        said, comment = (line[:end] + between).strip(), (sign + remark).strip()
        if said:
            beside = [Comment(comment, said, is_beside=True)] if comment else []
            yield number, [Comment(text, said) for text in above] + beside
            above = []
        elif comment:
            above.append(comment)
    yield None, [Comment(text, "") for text in above]


def _find_text_ends(lines: list[str], tree: Node | None) -> dict[int, int]:
    """How far into each line the keys and values reach. A # before that begins no comment."""
    ends: dict[int, int] = {}
    for text in walk_texts(tree, with_keys=True):
        span, line = text.source.span, text.source.line
        if span and line:
            ends |= {number: len(lines[number - 1]) for number in range(line, span.end_line)}
            ends[span.end_line] = max(ends.get(span.end_line, 0), span.end_column - 1)
        elif line and "#" in text:
            ends[line] = len(lines[line - 1])
    return ends


def _find_first_line(change: Node) -> int | None:
    return next((text.source.line for text in walk_texts(change, with_keys=True)), None)


def _name_thing(change: Plain) -> str:
    """What a change does, and to what, in words that outlast an edit of it."""
    if not isinstance(change, Mapping):
        return ""
    verb = next((key for key in change if key in _VERBS), "")
    thing = change.get(verb, "")
    if isinstance(thing, Mapping):
        kind, settings = next(iter(thing.items()), ("", ""))
        names = [settings.get(name) for name in NAMING_ATTRIBUTES] if isinstance(settings, Mapping) else []
        thing = f"{kind} {next(filter(None, names), '')}"
    # A maker may write only the last step of a path.
    _, _, last_step = str(thing).rpartition(" > ")
    return f"{verb} {last_step}".casefold()
