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
    header, *body = sheet.rows
    headings = [" ".join(re.findall(r"[\w#]+", cell.lower().replace("_", " "))) for cell in header]
    title = sheet.name or sheet.file
    side = [row[0] for row in body if row[0]]

    def has(*patterns: str) -> bool:
        return any(re.fullmatch(pattern, heading) for pattern in patterns for heading in headings)

    if not sheet.printed and _is_matrix(sheet):
        return ["matrix"]
    if not sheet.printed and find_unheaded_factors(sheet) is not None:
        return ["units"]
    has_odds = _mostly_fit(_ODDS, header[1:]) or _mostly_fit(_ODDS, side)
    is_of_bands = _mostly_fit(_BAND, header[1:]) and _mostly_fit(_BAND, side)
    if len(header) > 2 and (has_odds or (is_of_bands and _OF_COMBAT.search(title))):
        return ["combat"]
    if has("from") and has("to") and has("feature"):
        return ["hexsides"]
    if has("hex") and has("terrain"):
        return ["hexes"]
    if re.fullmatch(TERRAIN_HEADING, headings[0]) or (has("move", ".*cost") and "terrain" in title.lower()):
        return ["features" if "feature" in headings[0] and has("kind") else "terrain"]
    has_pixels = has("polygon") or (has("x") and has("y"))
    is_of_ground = has("space", "terrain", "polygon") or _OF_SPACES.search(title)
    if has("space", "name") and has_pixels and is_of_ground and not has(FACTORS_HEADING):
        return ["spaces"]
    kinds: list[TableKind] = []
    has_factors = any(
        _mostly_fit(re.compile(FACTORS), list(column)) for column in list(zip(*body, strict=True))[1:]
    )
    has_figures = any(
        re.fullmatch("|".join(FIGURE_HEADINGS), heading) and _mostly_fit(_SHORT_FIGURE, cells)
        for heading, *cells in zip(headings, *body, strict=True)
    )
    if has("id", *NAME_HEADINGS) and (
        has_factors or has_figures or has(FACTORS_HEADING) or (has("id") and has("nation"))
    ):
        kinds.append("units")
    names_units = has(*UNIT_HEADINGS) and (kinds or not has("name"))
    if has(PLACE_HEADING, TURN_HEADING) and (names_units or _OF_SETUP.search(title)):
        kinds.append("setup")
    elif names_units and _OF_SETUP.search(title):
        columns = zip(*body, strict=True)
        if any(are_hexes(list(filter(None, column))) for column in columns):
            kinds.append("setup")
    if kinds:
        return kinds
    if has("name") and has("hex"):
        return ["places"]
    if _OF_DICE.search(headings[0]) and _mostly_fit(_BAND, side):
        return ["lookup"]
    return ["chart"]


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
