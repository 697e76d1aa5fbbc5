"""The types of values, and the type of a column of cells."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from hexwright.findings import Source
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.values import ExactNumber, read_number

ValueKind = Literal[
    "none", "truth", "number", "date", "word", "nation", "side", "unit", "hex", "place", "region", "list"
]
TRUTH_WORDS = {"yes": True, "no": False, "true": True, "false": False}
_KIND_DESCRIPTIONS = {"truth": "yes or no", "none": "none"}


class OddCell(NamedTuple):
    """A cell that makes a column one of words, though others in it are numbers, or yes and no."""

    text: str
    heading: str
    usual: str  # what the others are: "a number"
    at: Source


class ValueType(NamedTuple):
    """The type of an expression's value."""

    kind: ValueKind
    # Of a word, a nation or a side: all that it can be, by folded spelling.
    words: Mapping[str, str] | None = None
    item: "ValueType | None" = None  # of a list
    label: str = ""  # what messages call such a word: "terrain", "level of commitment"
    is_open: bool = False  # whether a word in quotes may be one that `words` lacks
    may_be_several: bool = False  # whether a value may be a mix, which equals each of its words
    odd_cells: tuple[OddCell, ...] = ()  # of a column of words that may not be meant as one

    def __str__(self) -> str:
        if self.item is None:
            return _KIND_DESCRIPTIONS.get(self.kind, f"a {self.kind}")
        return "a list of hexes" if self.item.kind == "hex" else f"a list of {self.item.kind}s"

    @property
    def is_located(self) -> bool:
        """Whether such a value is in one hex."""
        return self.kind in ("unit", "hex", "place")

    @property
    def is_spatial(self) -> bool:
        """Whether such a value can stand for a region."""
        single = self.item or self
        return single.is_located or single.kind in ("region", "nation")

    def find_word(self, text: str | None) -> str | None:
        """The word as this type spells it, if it is one of its own."""
        if text is None or self.words is None:
            return None
        return self.words.get(fold_identifier(text))


NONE = ValueType("none")
TRUTH = ValueType("truth")
NUMBER = ValueType("number")
DATE = ValueType("date")
UNIT = ValueType("unit")
HEX = ValueType("hex")
PLACE = ValueType("place")
REGION = ValueType("region")
# A column with nothing in it yet, which may stand for anything.
BLANK = ValueType("none", label="blank")


def make_word_type(
    words: Iterable[str], label: str, kind: ValueKind = "word", is_open: bool = False
) -> ValueType:
    """The type of these words. Of two spellings of one word, the first counts."""
    spellings = {fold_identifier(word): word for word in reversed(list(words))}
    return ValueType(kind, spellings, label=label, is_open=is_open)


def make_list_type(item: ValueType) -> ValueType:
    return ValueType("list", item=item)


def find_common_type(first: ValueType, second: ValueType) -> ValueType | None:
    """The type that holds values of both, if there is one."""
    if first.kind == "none":
        return second
    if second.kind == "none":
        return first
    if first.kind != second.kind:
        return None
    if first.item and second.item and find_common_type(first.item, second.item) is None:
        return None
    if first.words is None or second.words is None or first.words == second.words:
        return first
    words = {**second.words, **first.words}
    return ValueType(
        first.kind,
        words,
        label="word",
        is_open=first.is_open or second.is_open,
        may_be_several=first.may_be_several or second.may_be_several,
    )


def infer_column_type(cells: Iterable[str], label: str) -> ValueType:
    """The type that fits all of a column's cells."""
    distinct = list(dict.fromkeys(cells))
    if not distinct:
        return BLANK
    if all(fold_identifier(cell) in TRUTH_WORDS for cell in distinct):
        return TRUTH
    if all(read_number(cell) is not None for cell in distinct):
        return NUMBER
    return make_word_type(distinct, label, is_open=True)


def read_cell(column_type: ValueType, cell: str | None) -> bool | ExactNumber | str | None:
    """The value of a cell. An empty one is none, or `no` in a column of yes and no."""
    if column_type == TRUTH:
        return TRUTH_WORDS.get(fold_identifier(cell or ""), False)
    if column_type == NUMBER and cell is not None:
        return read_number(cell)
    return column_type.find_word(cell)
