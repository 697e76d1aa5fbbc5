"""The keys of game.yaml and of the files that it includes, each changed in the file that holds it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import Annotated, Any, TypeAlias, get_args, get_origin

from hexwright.findings import FindingError
from hexwright.findings.diagnostics import KeyPath
from hexwright.formats.editing import CannotEditError
from hexwright.formats.editing.text_file import EditableText
from hexwright.formats.editing.yaml_file import rewrite_yaml
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, Node, Text, entries, list_items
from hexwright.formats.yaml import parse_yaml
from hexwright.formats.yaml_writer import Plain
from hexwright.model.base import Spec
from hexwright.model.game_spec import GameSpec
from hexwright.resolve.game_file import GAME_FILE

# What a key may be set to. YAML is read as text, so numbers become that. None stands for no key.
KeyValue: TypeAlias = str | float | bool | Sequence["KeyValue"] | Mapping[str, "KeyValue"] | None


class GameKeys:
    """Keys match in any letter case, and a short form such as `Opening: setup.csv` counts as its long one."""

    def __init__(self, sources: SourceFiles, read: Callable[[str], bytes | None]) -> None:
        self._sources = sources
        self._read = read
        self._files: dict[str, EditableText] = {}
        self._contents: dict[str, str] = {}  # in the order in which their values count
        self._trees: dict[str, Entries] = {}
        self._add_file(GAME_FILE)

    def get(self, path: KeyPath) -> Node | None:
        """The value as it is written, or None. A mapping has the entries of all the files."""
        found = None
        for tree in self._trees.values():
            depth, node = _follow(tree, path)
            if depth == len(path):
                found = node if found is None else _merge(found, node)
        return found

    def find_holder(self, path: KeyPath) -> str:
        """The file that has the key, or else the most of the keys that lead to it."""
        return max(self._trees, key=lambda name: _follow(self._trees[name], path)[0])

    def set(self, path: KeyPath, value: KeyValue) -> None:
        """Give a key a value, or with None take it out of every file. One past a list's end appends."""
        if value is not None:
            self._rewrite(self.find_holder(path), path, _make_plain(value))
            return
        for name, tree in list(self._trees.items()):
            if _follow(tree, path)[0] == len(path):
                self._rewrite(name, path, None)

    def rename(self, path: KeyPath, new_key: str) -> None:
        """Give the last key of the path another text, in its place, in every file that has it."""
        for name, tree in list(self._trees.items()):
            _, parent = _follow(tree, path[:-1])
            if _follow(tree, path)[0] == len(path) and isinstance(parent, Entries):
                old_key = _respell(str(path[-1]), parent)
                renamed = {new_key if key == old_key else key: value for key, value in parent.items()}
                self._rewrite(name, path[:-1], renamed)

    def override(self, path: KeyPath, value: KeyValue) -> None:
        """Set a key in game.yaml itself, where it counts before that of any included file."""
        section, *below = path
        siblings = self.get((section,))
        if below and isinstance(siblings, Entries):
            name = _respell(str(below[0]), siblings)
            # Maps and scenarios keep their order only if the earlier ones are named here too.
            for earlier in takewhile(lambda key: key != name, siblings):
                if self.find_holder((section, earlier)) != GAME_FILE:
                    self._rewrite(GAME_FILE, (section, earlier), "")
        self._rewrite(GAME_FILE, path, _make_plain(value))

    def list_changed(self) -> dict[str, bytes]:
        changed = {}
        for name, file in self._files.items():
            if self._contents[name] != file.content:
                changed[name] = file.encode(self._contents[name])
        return changed

    def _add_file(self, name: str) -> None:
        data = self._read(name)
        if data is None:
            raise CannotEditError(f"there is no {name} yet")
        try:
            self._files[name] = EditableText(data, name)
            self._keep(name, self._files[name].content)
            _, included = _follow(self._trees[name], ("include",))
            if included is self._trees[name]:
                return
            for written in list_items(included):
                if not isinstance(written, Text) or not written:
                    continue
                if (other := self._sources.require(written, written.source)) not in self._files:
                    self._add_file(other)
        except FindingError as error:
            raise CannotEditError(f"{error}; mend that in a text editor first") from None

    def _keep(self, name: str, content: str) -> None:
        self._trees[name] = parse_yaml(content, name, [])
        self._contents[name] = content

    def _rewrite(self, name: str, path: KeyPath, value: Plain | None) -> None:
        wanted = _replace(self._trees[name], path, 0, value)
        assert isinstance(wanted, Mapping)
        self._keep(name, rewrite_yaml(self._contents[name], wanted, name))


def _follow(tree: Entries, path: KeyPath) -> tuple[int, Node]:
    """How many steps of the path the tree has, and the value that they lead to."""
    node: Node = tree
    for depth, step in enumerate(path):
        child: Node | None = None
        if isinstance(step, int):
            child = next(iter(list_items(node)[step:]), None)
        elif isinstance(node, Entries):
            child = node.get(_respell(step, node))
        elif step == _find_shorthand(path[:depth]):
            child = node
        if child is None or (child == "" and depth + 1 < len(path)):
            return depth, node
        node = child
    return len(path), node


def _replace(old: Plain, path: KeyPath, depth: int, value: Plain | None) -> Plain | None:
    """`old`, which stands at `depth` along the path, with the value at the path's end."""
    if depth == len(path):
        return value
    step = path[depth]
    if isinstance(step, int):
        is_list = isinstance(old, list)
        members = list(old) if isinstance(old, list) else [old] * bool(old)
        new = _replace(next(iter(members[step:]), ""), path, depth + 1, value)
        members[step : step + 1] = [] if new is None else [new]
        return members[0] if len(members) == 1 and not is_list else members
    shorthand = _find_shorthand(path[:depth])
    if isinstance(old, Mapping):
        mapping = dict(old)
    elif not old:
        mapping = {}
    elif shorthand:
        mapping = {shorthand: old}
    elif isinstance(old, list) and all(isinstance(name, str) for name in old):
        mapping = dict.fromkeys(old, "")  # Names alone stand for entries with nothing said of them.
    else:
        raise CannotEditError(f"`{path[depth - 1]}` is not written as keys; change it in a text editor")
    key = _respell(step, mapping)
    new = _replace(mapping.get(key, ""), path, depth + 1, value)
    if new is None:
        del mapping[key]
    else:
        mapping[key] = new
    was_short = bool(old) and not isinstance(old, Mapping)
    if was_short and list(mapping) == [shorthand]:
        return mapping[key]
    return mapping or ""


def _respell(key: str, mapping: Mapping[str, object]) -> str:
    """The key as the mapping spells it."""
    if key in mapping:
        return key
    return next((own for own in mapping if own.casefold() == key.casefold()), key)


def _merge(first: Node, second: Node) -> Node:
    if not isinstance(first, Entries) or not isinstance(second, Entries):
        return first or second
    merged = entries(first.items(), first.source)
    for key, value in second.items():
        merged[key] = _merge(merged[key], value) if key in merged else value
    return merged


def _find_shorthand(path: KeyPath) -> str | None:
    """The key that a lone value at this place stands for, if there is one."""
    spec: type[Spec] | None = GameSpec
    names_to_pass = 0
    for step in path:
        if spec is None or isinstance(step, int):
            continue
        if names_to_pass:
            names_to_pass -= 1
            continue
        fields = {field.alias or name: field.annotation for name, field in spec.model_fields.items()}
        spec, names_to_pass = _find_spec(fields.get(step.lower()))
    return spec.shorthand if spec and not names_to_pass else None


def _find_spec(annotation: Any) -> tuple[type[Spec] | None, int]:
    """The kind of mapping that a field holds, and under how many of the maker's own names."""
    origin = get_origin(annotation)
    if origin is None:
        is_spec = isinstance(annotation, type) and issubclass(annotation, Spec)
        return (annotation if is_spec else None), 0
    arguments = get_args(annotation)
    for argument in arguments[:1] if origin is Annotated else arguments:
        spec, names = _find_spec(argument)
        if spec:
            return spec, names + (origin is dict)
    return None, 0


def _make_plain(value: KeyValue) -> Plain:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return str(value).removesuffix(".0")
    if isinstance(value, Mapping):
        return {key: _make_plain(inner) for key, inner in value.items() if inner is not None}
    return [_make_plain(item) for item in value or ()]
