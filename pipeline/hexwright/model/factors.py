"""The figures on a unit's face, by the names that `factors` gives them."""

import functools
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from hexwright.formats.numbers import try_parse_number

# A dash that begins a figure is its sign, as in 4-(-1)-6 and 4--1-6.
_DASH = re.compile(r"(?<=[^\s(\[{<\-–—])\s*[-–—‐‑−]\s*")
_OTHER_SEPARATORS = (re.compile(r"[\s·•|;:]+"), re.compile(r"[\s·•|;:/]+"), re.compile(r"[\s·•|;:/,.]+"))
_NUMBER = re.compile(r"[-−]?(?:[0-9]*[¼-¾⅐-⅞]|[0-9]+/[0-9]+|[0-9]*[.,]?[0-9]+)")


class Factor(NamedTuple):
    """One figure of a face."""

    name: str
    value: Fraction | None  # None for a figure with no number, such as "U"
    mark: str  # what is printed with the number: "()", "*", "[]", "+"; empty for none


@functools.lru_cache(maxsize=4096)
def split_figures(text: str, wanted: int) -> tuple[str, ...]:
    """The figures of a face such as 4-(3)-6. Other separators than dashes count if they give as many."""
    by_dashes = _DASH.split(text.strip())
    for figures in _list_readings(by_dashes):
        if len(figures) == wanted:
            return figures
    return tuple(by_dashes)


def _list_readings(by_dashes: Sequence[str]) -> Iterator[tuple[str, ...]]:
    yield tuple(by_dashes)
    for separator in _OTHER_SEPARATORS:
        yield tuple(filter(None, separator.split(" ".join(by_dashes))))


@functools.lru_cache(maxsize=4096)
def read_factor(name: str, text: str) -> Factor:
    """A figure's first number, and its mark, which is all the rest."""
    number = _NUMBER.search(text)
    if number is None:
        return Factor(name, None, text)
    value = try_parse_number(number.group())
    if value is None:
        return Factor(name, None, text)
    mark = text[: number.start()] + text[number.end() :]
    return Factor(name, value, mark.replace(" ", ""))
