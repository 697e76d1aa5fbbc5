"""What a table seems to be, by its headings, its cells and its title."""

import re
from typing import Literal

from hexwright.formats.tables.sheet import TableSheet
from hexwright.resolve.printed_tables.setups import PLACE_HEADING, TURN_HEADING, UNIT_HEADINGS, are_hexes
from hexwright.resolve.printed_tables.terrain import TERRAIN_HEADING
from hexwright.resolve.printed_tables.units import FACTORS, FACTORS_HEADING, FIGURE_HEADINGS, NAME_HEADINGS

TableKind = Literal[
    "combat",
    "terrain",
    "features",
    "units",
    "setup",
    "hexes",
    "matrix",
    "hexsides",
    "places",
    "spaces",
    "lookup",
    "chart",
]
KINDS_IN_WORDS: dict[TableKind, str] = {
    "combat": "a combat table",
    "terrain": "a terrain chart",
    "features": "a table of features",
    "units": "an order of battle",
    "setup": "a set-up",
    "hexes": "a table of hexes",
    "matrix": "a matrix of the hexes' terrain",
    "hexsides": "a table of hexsides",
    "places": "a table of places",
    "spaces": "a table of spaces",
    "lookup": "a table to roll on",
    "chart": "a chart for the players",
}

# A letter before the odds keeps a spreadsheet from taking them for a time.
_ODDS = re.compile(r"(?:\W*|[a-z])[0-9.½]+ ?(?::| to | ?[-–] ?(?=1\b)) ?[0-9.]+\b.*|[0-9]+%.*")
_BAND = re.compile(r"[-+−–<>≤≥= ]*[0-9][-+−–0-9.,… *]*(?:(?:to|or|and) .*)?")
# A figure on a counter, such as 4, (12) or B2. Words under the heading Strength are something else.
_SHORT_FIGURE = re.compile(r"\S{1,5}|" + FACTORS)
# A matrix has at least so many rows and columns, and so many cells for each word that it uses.
_SMALLEST_MATRIX, _CELLS_TO_A_TERRAIN = 4, 5
_WORD = re.compile(r"[^\W\d_]+(?:[ _-][^\W\d_]+)?")
_OF_DICE = re.compile(r"\b(?:die|dice|roll|dr|[0-9]?d[0-9]+)\b")
_OF_COMBAT = re.compile(r"\b(?:combat|crt|assault|fire|barrage|bombardment|odds)\b", re.IGNORECASE)
_OF_SPACES = re.compile(r"spaces|areas|provinces|points", re.IGNORECASE)
_OF_SETUP = re.compile(r"set[- ]?up|deploy|reinforce|schedule|arrival|at start|scenario", re.IGNORECASE)


def guess_kinds(sheet: TableSheet) -> list[TableKind]:
    """What it may be used as, or else a chart for the players. Its first row is its header."""
    table = _TableSigns(sheet)
    if not sheet.printed and _is_matrix(sheet):
        return ["matrix"]
    if not sheet.printed and find_unheaded_factors(sheet) is not None:
        return ["units"]
    if table.is_combat_table():
        return ["combat"]
    if kind := table.guess_kind_of_ground():
        return [kind]
    kinds: list[TableKind] = []
    if table.lists_units():
        kinds.append("units")
    if table.is_setup(lists_units=bool(kinds)):
        kinds.append("setup")
    if kinds:
        return kinds
    if table.has("name") and table.has("hex"):
        return ["places"]
    if table.is_rolled_on():
        return ["lookup"]
    return ["chart"]


class _TableSigns:
    """The questions that tell one kind of table from another."""

    def __init__(self, sheet: TableSheet) -> None:
        self._header, *self._body = sheet.rows
        self._headings = [_reduce_to_words(cell) for cell in self._header]
        self._title = sheet.name or sheet.file
        self._side = [row[0] for row in self._body if row[0]]

    def has(self, *patterns: str) -> bool:
        """Whether any heading fits any of the patterns."""
        return any(re.fullmatch(pattern, heading) for pattern in patterns for heading in self._headings)

    def is_combat_table(self) -> bool:
        top = self._header[1:]
        if len(top) < 2:
            return False
        if _mostly_fit(_ODDS, top) or _mostly_fit(_ODDS, self._side):
            return True
        is_of_bands = _mostly_fit(_BAND, top) and _mostly_fit(_BAND, self._side)
        return is_of_bands and bool(_OF_COMBAT.search(self._title))

    def guess_kind_of_ground(self) -> TableKind | None:
        has, first = self.has, self._headings[0]
        if has("from") and has("to") and has("feature"):
            return "hexsides"
        if has("hex") and has("terrain"):
            return "hexes"
        has_terrain_costs = has("move", ".*cost") and "terrain" in self._title.lower()
        if re.fullmatch(TERRAIN_HEADING, first) or has_terrain_costs:
            return "features" if "feature" in first and has("kind") else "terrain"
        has_pixels = has("polygon") or (has("x") and has("y"))
        is_of_ground = has("space", "terrain", "polygon") or _OF_SPACES.search(self._title)
        if has("space", "name") and has_pixels and is_of_ground and not has(FACTORS_HEADING):
            return "spaces"
        return None

    def lists_units(self) -> bool:
        if not self.has("id", *NAME_HEADINGS):
            return False
        if self.has(FACTORS_HEADING) or (self.has("id") and self.has("nation")):
            return True
        if any(_mostly_fit(re.compile(FACTORS), column) for column in self._list_columns()[1:]):
            return True
        return any(
            re.fullmatch("|".join(FIGURE_HEADINGS), heading) and _mostly_fit(_SHORT_FIGURE, cells)
            for heading, *cells in zip(self._headings, *self._body, strict=True)
        )

    def is_setup(self, lists_units: bool) -> bool:
        names_units = self.has(*UNIT_HEADINGS) and (lists_units or not self.has("name"))
        is_titled_so = bool(_OF_SETUP.search(self._title))
        if self.has(PLACE_HEADING, TURN_HEADING):
            return names_units or is_titled_so
        if not (names_units and is_titled_so):
            return False
        return any(are_hexes(list(filter(None, column))) for column in self._list_columns())

    def is_rolled_on(self) -> bool:
        return bool(_OF_DICE.search(self._headings[0])) and _mostly_fit(_BAND, self._side)

    def _list_columns(self) -> list[list[str]]:
        return [list(column) for column in zip(*self._body, strict=True)]


def _reduce_to_words(heading: str) -> str:
    return " ".join(re.findall(r"[\w#]+", heading.lower().replace("_", " ")))


def find_unheaded_factors(sheet: TableSheet) -> int | None:
    """The column that has factors of three figures from its very first row, if the table has no header."""
    for place, column in enumerate(zip(*sheet.rows, strict=True)):
        # With two figures, they may be the odds or the bands along the top of a combat table.
        is_factors = re.fullmatch(FACTORS, column[0]) and len(re.findall("[0-9]+", column[0])) > 2
        if is_factors and _mostly_fit(re.compile(FACTORS), list(column)):
            return place
    return None


def _is_matrix(sheet: TableSheet) -> bool:
    """Whether it is a few words over and over, even where a header would be."""
    cells = [cell for row in sheet.rows for cell in row if cell]
    first = [cell for cell in sheet.rows[0] if cell]
    if min(sheet.width, len(sheet.rows)) < _SMALLEST_MATRIX or len(set(first)) == len(first):
        return False
    words = set(cells)
    return len(words) * _CELLS_TO_A_TERRAIN <= len(cells) and all(map(_WORD.fullmatch, words))


def _mostly_fit(pattern: re.Pattern[str], cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    return 2 * sum(bool(pattern.fullmatch(cell)) for cell in filled) > len(filled)
