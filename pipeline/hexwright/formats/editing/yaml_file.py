"""A YAML text changed in place. Loading and dumping it would respace the lines that did not change."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import accumulate
from typing import Any, NamedTuple

import yaml

from hexwright.findings import FindingError
from hexwright.findings.diagnostics import KeyPath
from hexwright.formats.editing import CannotEditError
from hexwright.formats.editing.yaml_steps import YamlStep, list_steps
from hexwright.formats.yaml import parse_yaml
from hexwright.formats.yaml_errors import LOADER
from hexwright.formats.yaml_writer import Plain, write_inline, write_yaml

# To YAML this is a comment, and to our reader a value.
_UNQUOTED_COLOR = re.compile(r" +#[0-9a-fA-F]{6}\b")
_WIDEST_LINE = 110


def rewrite_yaml(content: str, wanted: Mapping[str, Plain], name: str) -> str:
    """The text changed so that it holds `wanted`. All else stays as typed, and new keys come last.

    Raises FindingError if it is not YAML, and CannotEditError if the result would not hold just that."""
    steps = list(list_steps(parse_yaml(content, name, []), wanted))
    # A comment goes with what is only removed. Where something takes its place, the comment may still hold.
    keeps_comments = any(step.action != "remove" for step in steps)
    try:
        for step in steps:
            content = _YamlText(content, keeps_comments).apply_within_width(step)
        if parse_yaml(content, name, [], explains=False) == wanted:
            return content
    except (FindingError, yaml.YAMLError, LookupError):
        pass
    raise CannotEditError(
        f"this part of {name} is shared through & and *, or is laid out in an unusual way; "
        "change it in a text editor"
    )


class _Member(NamedTuple):
    """An entry of a mapping, or an item of a list, which has no key."""

    key: yaml.Node | None
    value: yaml.Node


class _YamlText:
    """A text with the places of its nodes, good for one step."""

    def __init__(self, content: str, keeps_comments: bool = True) -> None:
        self._content = content
        self._keeps_comments = keeps_comments
        self._root = yaml.compose(content.replace("\xa0", " "), Loader=LOADER)
        self._line_starts = [0, *accumulate(len(line) + 1 for line in content.split("\n"))]

    def apply_within_width(self, step: YamlStep) -> str:
        """The text after the step. Brackets that it fills past a line's width give way to indentation."""
        changed = self.apply(step)
        for depth in range(1, len(step.path)):
            node = self._find_node(step.path[:depth])
            if _is_flow(node):
                start, end = self._start(node), self._end(node)
                width = self._column(start) + end - start
                was_tidy = width <= _WIDEST_LINE and not re.search(r"[\n&*]", self._content[start:end])
                if was_tidy and width + len(changed) - len(self._content) > _WIDEST_LINE:
                    return _YamlText(changed).spread(step.path[:depth])
                break
        return changed

    def spread(self, path: KeyPath) -> str:
        """The text with a value that stood between brackets written anew."""
        value: Any = parse_yaml(self._content, "", [], explains=False)
        for step in path:
            value = value[step]
        return self.apply(YamlStep("replace", path, value))

    def apply(self, step: YamlStep) -> str:
        *leading, last = step.path
        parent = self._find_node(tuple(leading))
        members = _list_members(parent)
        if step.action == "add":
            return self._add(parent, last, step.value)
        place = _find_place(parent, last)
        member = members[place]
        if step.action == "remove":
            return self._remove(parent, place)
        if step.action == "rename" and member.key:
            return self._splice(self._start(member.key), self._end(member.key), write_inline(step.value))
        return self._replace(parent, member, step.value)

    def _find_node(self, path: KeyPath) -> yaml.Node:
        node = self._root
        assert node  # the text holds a mapping
        for step in path:
            node = _list_members(node)[_find_place(node, step)].value
        return node

    def _replace(self, parent: yaml.Node, member: _Member, value: Plain) -> str:
        key, old = member
        end = self._end(old)
        is_on_one_line = "\n" not in self._content[self._start_member(parent, member) : end]
        is_absent = self._start(old) == end
        if not is_absent and (_is_flow(parent) or (is_on_one_line and isinstance(value, str))):
            return self._splice(self._start(old), end, _write_like(value, old))
        if is_absent and (color := _UNQUOTED_COLOR.match(self._content, end)):
            end = color.end()
        start = self._start_member(parent, member)
        name = key.value if key else 0
        if _is_flow(parent):
            return self._splice(start, end, _write_flow_member(name, value))
        written = _write_block_member(name, value, self._column(start))
        return self._splice(start, end, written.lstrip(" "))

    def _add(self, parent: yaml.Node, name: str | int, value: Plain) -> str:
        members = _list_members(parent)
        is_last = isinstance(name, str) or name == len(members)
        neighbour = members[-1] if is_last else members[int(name)]
        start = self._start_member(parent, neighbour)
        if _is_flow(parent):
            written = _write_flow_member(name, value)
            if is_last:
                end = self._end(neighbour.value)
                return self._splice(end, end, f", {written}")
            return self._splice(start, start, f"{written}, ")
        indent = self._column(start)
        written = _write_block_member(name, value, indent)
        if is_last:
            end = self._end_line(self._end(neighbour.value))
            return self._splice(end, end, f"\n{written}")
        return self._splice(start, start, f"{written.lstrip(' ')}\n{' ' * indent}")

    def _remove(self, parent: yaml.Node, place: int) -> str:
        """Take out a member, and any comment on its own lines. A comment above it stays."""
        members = _list_members(parent)
        start = self._start_member(parent, members[place])
        end = self._end(members[place].value)
        line_start = start - self._column(start)
        if not _is_flow(parent) and not self._content[line_start:start].strip():
            return self._splice(line_start, self._end_line(end) + 1, "")
        if place + 1 < len(members):
            return self._splice(start, self._start_member(parent, members[place + 1]), "")
        return self._splice(self._end(members[place - 1].value), end, "")

    def _start_member(self, parent: yaml.Node, member: _Member) -> int:
        """Where its key or its dash stands."""
        if member.key:
            return self._start(member.key)
        start = self._start(member.value)
        return start if _is_flow(parent) else self._content.rfind("-", 0, start)

    def _start(self, node: yaml.Node) -> int:
        return self._locate(node.start_mark)

    def _end(self, node: yaml.Node) -> int:
        """Just past its last character. The parser's own mark runs on over any comments below a block."""
        if not isinstance(node, yaml.ScalarNode) and not _is_flow(node):
            return self._end(_list_members(node)[-1].value)
        start = self._start(node)
        end = self._locate(node.end_mark)
        return start + len(self._content[start:end].rstrip())

    def _end_line(self, offset: int) -> int:
        end = self._content.find("\n", offset)
        return len(self._content) if end < 0 else end

    def _column(self, offset: int) -> int:
        return offset - self._content.rfind("\n", 0, offset) - 1

    def _splice(self, start: int, end: int, text: str) -> str:
        """The text with a stretch replaced. That stretch's comments move to lines above it."""
        content = self._content
        line_start = start - self._column(start)
        line = content[line_start:]
        indent = " " * (len(line) - len(line.lstrip(" ")))
        comments = self._list_comments(start, end) if self._keeps_comments else []
        kept = "".join(f"{indent}{comment}\n" for comment in comments)
        return content[:line_start] + kept + content[line_start:start] + text + content[end:]

    def _list_comments(self, start: int, end: int) -> list[str]:
        if "#" not in self._content[start:end]:
            return []
        comments, gap_start = [], 0
        for token in yaml.scan(self._content.replace("\xa0", " "), Loader=LOADER):
            gap = self._content[max(gap_start, start) : min(self._locate(token.start_mark), end)]
            comments += re.findall("#.*", _UNQUOTED_COLOR.sub("", gap))
            gap_start = self._locate(token.end_mark)
        return comments

    def _locate(self, mark: yaml.Mark) -> int:
        return int(self._line_starts[mark.line] + mark.column)


def _is_flow(node: yaml.Node) -> bool:
    """Whether it is a list or a mapping between brackets."""
    return isinstance(node, yaml.CollectionNode) and bool(node.flow_style)


def _list_members(node: yaml.Node) -> list[_Member]:
    if isinstance(node, yaml.MappingNode):
        return [_Member(key, value) for key, value in node.value]
    return [_Member(None, item) for item in node.value]


def _find_place(parent: yaml.Node, step: str | int) -> int:
    """The index of the member. Raises KeyError for a key that is not written there, such as one from `<<`."""
    if isinstance(step, int):
        return step
    for place, (key, _) in enumerate(_list_members(parent)):
        if key and unicodedata.normalize("NFC", key.value) == step:
            return place
    raise KeyError(step)


def _write_like(value: Plain, old: yaml.Node) -> str:
    """The value on one line, in double quotes if the old one was and they need no escapes."""
    was_quoted = isinstance(old, yaml.ScalarNode) and old.style == '"'
    if was_quoted and isinstance(value, str) and value.isprintable() and not set(value) & set('"\\'):
        return f'"{value}"'
    return write_inline(value)


def _write_flow_member(name: str | int, value: Plain) -> str:
    if isinstance(name, int):
        return write_inline(value)
    return f"{write_inline(name)}: {write_inline(value)}"


def _write_block_member(name: str | int, value: Plain, indent: int) -> str:
    """An entry or an item, on as many lines as it needs. A mapping of mappings gets a line for each."""
    if isinstance(name, int):
        lines = write_yaml([value]).splitlines()
    elif isinstance(value, Mapping) and any(isinstance(inner, Mapping) for inner in value.values()):
        inner_lines = [_write_block_member(key, inner, indent + 2) for key, inner in value.items()]
        return "\n".join([f"{' ' * indent}{write_inline(name)}:", *inner_lines])
    else:
        lines = write_yaml({name: value}).splitlines()
    return "\n".join(" " * indent + line for line in lines)
