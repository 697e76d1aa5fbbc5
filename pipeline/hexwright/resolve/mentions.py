"""Which names game.yaml mentions. A thing that is mentioned is known to its maker, and likely meant."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from hexwright.formats.tree import Entries, Items, Text
from hexwright.formats.words import fold
from hexwright.model.game_spec import RULE_KEYS, GameSpec

# These are written for people, so a name in them has no effect.
_KEYS_OF_PROSE = ("text", "description", "cite", "waivers")


class NameSearch:
    """Looks for names as whole words, in any letter case."""

    def __init__(self, spec: GameSpec) -> None:
        self._spec = spec

    def is_in_rules(self, name: str) -> bool:
        """Whether the rules or the layers have the name."""
        return _count_uses(name, self._rules) > 0

    def is_in_layers(self, name: str) -> bool:
        return _count_uses(name, self._layers) > 0

    def is_anywhere(self, name: str) -> bool:
        return _count_uses(name, self._everything) > 0

    def is_repeated(self, name: str) -> bool:
        """Whether a name that game.yaml defines stands anywhere else in it."""
        return _count_uses(name, self._everything) > 1

    @cached_property
    def _rules(self) -> str:
        return _join_texts(getattr(self._spec, key) for key in (*RULE_KEYS, "layers"))

    @cached_property
    def _layers(self) -> str:
        return _join_texts([self._spec.layers])

    @cached_property
    def _everything(self) -> str:
        return _join_texts([self._spec.origin])


def list_texts(node: object) -> Iterator[Text]:
    """Every key and value in a part of game.yaml, without its prose."""
    if isinstance(node, Text):
        yield node
    elif isinstance(node, Items):
        for item in node:
            yield from list_texts(item)
    elif isinstance(node, Entries):
        for key, value in node.items():
            if key not in _KEYS_OF_PROSE:
                yield from list_texts(key)
                yield from list_texts(value)


def _fold_words(text: str) -> str:
    """A text in which a column `move_cost` is found as `Move cost`, since rules may write it either way."""
    return fold(text.replace("_", " "))


def _join_texts(nodes: Iterable[object]) -> str:
    lines: list[str] = []
    for node in nodes:
        lines += map(_fold_words, list_texts(node))
    return "\n".join(lines)


def _count_uses(name: str, texts: str) -> int:
    return len(re.findall(rf"(?<!\w){re.escape(_fold_words(name))}(?!\w)", texts))
