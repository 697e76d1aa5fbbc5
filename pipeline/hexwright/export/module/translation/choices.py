"""A value that can be only so many things, all of which Python can list.

A unit, a hex, a nation and a turn are such values. Whatever follows from them is worked out by Python for
every case, and the engine only looks the answer up. So the two cannot disagree about a word or a fraction.
"""

import enum
import itertools
import math
import operator
import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from hexwright.export.module.translation.code import (
    FALSE,
    TRUE,
    Untranslatable,
    add_up,
    quote,
)

# The cases of one lookup in several values. Each takes Python some microseconds, and the module a letter.
_MOST_CASES = 50_000
_LARGEST_INTEGER = 999_999_999
# Unicode's longest run of ordinary letters.
_FIRST_IDEOGRAPH, _MOST_LETTERS = 0x4E00, 20_000


class Doubt(enum.Enum):
    UNKNOWN = "unknown"


# The value of what cannot be judged, such as the strength of a hidden piece.
UNKNOWN = Doubt.UNKNOWN


@dataclass(frozen=True)
class Choice:
    key: str  # code for the place of the actual value among `values`
    values: tuple[Any, ...]

    def __hash__(self) -> int:
        # There may be a value for every hex, and those take long to hash.
        return hash((self.key, len(self.values), self.values[0]))

    @property
    def is_fixed(self) -> bool:
        return len(self.values) == 1

    @cached_property
    def distinct(self) -> list[Any]:
        return list(dict.fromkeys(self.values))

    def map(self, function: Callable[..., Any], *more: Any) -> "Choice":
        """What a function makes of it, and of any more arguments. The function is given UNKNOWN too."""
        results = {value: function(value, *more) for value in self.distinct}
        return choose(self.key, map(results.__getitem__, self.values))

    def compress(self) -> "Choice":
        """The same value, with a key that has one place for each thing that it can be."""
        places = {value: place for place, value in enumerate(self.distinct)}
        return Choice(write_integer(self.map(places.__getitem__)), tuple(places))


def fix(value: Any) -> Choice:
    """A value that is known already."""
    return Choice("0", (value,))


def choose(key: str, values: Iterable[Any]) -> Choice:
    """The one of these values that `key` gives the place of. If they are all alike, it needs no key."""
    listed = tuple(values)
    if key.isdecimal():
        return fix(listed[int(key)])
    return fix(listed[0]) if listed.count(listed[0]) == len(listed) else Choice(key, listed)


def combine(function: Callable[..., Any], *choices: Choice) -> Choice:
    """What a function makes of several values. Raises Untranslatable if they have too many cases."""
    varying = [place for place, choice in enumerate(choices) if not choice.is_fixed]
    if len(varying) == 1:
        [place] = varying
        fixed = [choice.values[0] for choice in choices]
        before, after = fixed[:place], fixed[place + 1 :]
        return choices[place].map(partial(function, *before), *after)
    places_by_key = defaultdict(list)
    for place, choice in enumerate(choices):
        places_by_key[choice.key].append(place)
    # Values with one key go together, so they make one axis of the table.
    axes = []
    for key, places in places_by_key.items():
        axes.append(Choice(key, tuple(zip(*(choices[place].values for place in places), strict=True))))
    order = list(itertools.chain.from_iterable(places_by_key.values()))
    sizes = [len(axis.distinct) for axis in axes]
    if math.prod(sizes) > max([_MOST_CASES, *sizes]):
        raise Untranslatable("it has too many cases to look up")

    results = []
    arguments: list[Any] = [None] * len(choices)
    for case in itertools.product(*(axis.distinct for axis in axes)):
        for place, value in zip(order, itertools.chain.from_iterable(case), strict=True):
            arguments[place] = value
        results.append(function(*arguments))
    return _tabulate(axes, results)


def _tabulate(axes: Sequence[Choice], results: list[Any]) -> Choice:
    """The choice among results that are listed for each case of the axes, the last axis running fastest."""
    telling = []
    for axis in reversed(axes):
        # The values of the axis that give the same results are one case, and it then goes to the front.
        count = len(axis.distinct)
        columns = {value: tuple(results[place::count]) for place, value in enumerate(axis.distinct)}
        cases = {column: case for case, column in enumerate(dict.fromkeys(columns.values()))}
        results = list(itertools.chain.from_iterable(cases))
        if len(cases) > 1:
            case_of_value = {value: cases[column] for value, column in columns.items()}
            telling.append(axis.map(case_of_value.__getitem__))
    if len(telling) == 1:
        return telling[0].map(results.__getitem__)
    terms, stride = [], 1
    for axis in telling:
        terms.append(write_integer(axis.map(operator.mul, stride)))
        stride *= len(axis.distinct)
    return choose(add_up(terms), results)


def write_test(choice: Choice, test: Callable[[Any], object] = bool) -> str:
    """Code for whether the value passes a test."""
    passes = choice.map(lambda value: bool(test(value)))
    if passes.is_fixed:
        return TRUE if passes.values[0] else FALSE
    for outcome, sign in ((True, "=="), (False, "!=")):
        if passes.values.count(outcome) == 1:
            return f"({passes.key} {sign} {passes.values.index(outcome)})"
    digits = "".join(map("01".__getitem__, passes.values))
    return f"({quote(digits)}.charAt({passes.key}) == '1')"


def write_is(choice: Choice, wanted: Any) -> str:
    """Code for whether the value is this one."""
    return write_test(choice, lambda value: value == wanted)


def list_members(sets: Choice) -> list[Choice]:
    """The first member of a value that is a set, the second, and so on. Each is None where it has fewer."""
    in_order = sets.map(lambda members: tuple(sorted(members or ())))

    def take(members: tuple[Any, ...], place: int) -> Any:
        return members[place] if place < len(members) else None

    return [in_order.map(take, place) for place in range(max(map(len, in_order.distinct)))]


def write_integer(choice: Choice) -> str:
    """Code for a value that is always a whole number."""
    least, most = min(choice.distinct), max(choice.distinct)
    if max(-least, most, most - least) > _LARGEST_INTEGER:
        raise Untranslatable("its numbers grow too large")
    start = str(least) if least >= 0 else f"({least})"
    if choice.is_fixed:
        return start
    step = choice.values[1] - least
    if step > 0 and choice.values == tuple(range(least, most + 1, step)):
        return add_up([choice.key if step == 1 else f"({choice.key} * {step})", start])
    if most - least < _MOST_LETTERS:
        zero = find_zero(most - least + 1) - least
        letters = {value: chr(zero + value) for value in choice.distinct}
        return read_letter(quote("".join(map(letters.__getitem__, choice.values))), choice.key, zero)
    width = len(str(most - least))
    digits = quote("".join(f"{value - least:0{width}}" for value in choice.values))
    return add_up(
        [f"Integer.parseInt({digits}.substring({choice.key} * {width}).substring(0, {width}))", start]
    )


def find_zero(count: int) -> int:
    """The code of the first of so many letters in a row, which stand for numbers in a text."""
    return ord("A") if count <= len(string.ascii_uppercase) else _FIRST_IDEOGRAPH


def read_letter(letters: str, place: str, zero: int) -> str:
    """Code for the number that one letter of a text stands for."""
    return (
        f"({letters}.charAt({place}) - {zero})"
        if zero >= 0
        else add_up([f"{letters}.charAt({place})", str(-zero)])
    )


def write_text(choice: Choice) -> str:
    """Code for a value that is always a text. One that varies loses any spaces at its ends."""
    if choice.is_fixed:
        return quote(choice.values[0])
    if len(choice.values) > 2 * len(choice.distinct):
        choice = choice.compress()
    width = max(map(measure_text, choice.distinct))
    cells = "".join(text + " " * (width - measure_text(text)) for text in choice.values)
    return f"{quote(cells)}.substring({choice.key} * {width}).substring(0, {width}).trim()"


def measure_text(text: str) -> int:
    """Its length as Java counts, to which some letters are two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def find_by_name(name: str, values: Iterable[tuple[str, Any]], otherwise: Any = None) -> Choice:
    """The value that goes with a text. `name` is code for that text, and `values` has each with its own.

    The names stand in one text, at even steps, so that where one is found tells which it is.
    """
    named = dict(values)
    if not named:
        return fix(otherwise)
    letters = set("".join(named))
    bar = next(
        sign for sign in itertools.chain("~#|", map(chr, range(0x2500, 0x2600))) if sign not in letters
    )
    lengths = sorted(map(measure_text, named))
    step = lengths[len(lengths) // 2] + 1
    # The first place is for a name that is not found, which gives -1, and for an empty one.
    cells, listed = [bar * step], [otherwise]
    for text, value in named.items():
        places = math.ceil((measure_text(text) + 1) / step)
        cells.append(bar + text + bar * (places * step - 1 - measure_text(text)))
        listed += [value, *[otherwise] * (places - 1)]
    found = f"{quote(''.join(cells) + bar)}.indexOf({quote(bar)} + {name} + {quote(bar)})"
    return choose(f"({found} / {step})", listed)
