"""How to read a printed table of a set-up, or of reinforcements."""

import re
from dataclasses import replace
from itertools import product

from hexwright.resolve.printed_tables.mapping import GROUP_COLUMN, PrintedMapping, UnreadCell
from hexwright.resolve.printed_tables.units import COUNT_HEADING
from hexwright.resolve.setup_lists.phrases import parse_stage, parse_turn, split_after_turn

UNIT_HEADINGS = (
    "(?:unit )?id",
    r"units?(?: s)?|(?:unit )?name|designation",
    r"forces?|reinforcements?|troops|formations?|counters?|pieces?",
)
TURN_HEADING = r"(?:game |entry |arrival )?turn(?: of \w+)?|gt|arrives?|arrival|enters?|when|date"
PLACE_HEADING = (
    r"(?:(?:set ?up|start(?:ing)?|entry|arrival|initial|at) )?"
    r"(?:hex(?:es| s)?|locations?|place(?:ment)?|position|space|area|box)(?: (?:of )?(?:set ?up|entry))?"
    r"|set ?up|deployment|where|enters? at|entry|start|at start|sets? up"
)
_STATE_HEADING = "state|status"
_SIDE_HEADING = "side|player|nation(?:ality)?|notes?|remarks?"
_AT_START = re.compile(r"(?:at[- ])?start|set[- ]?up|[-–—]+|s|0", re.IGNORECASE)
_START_AND_PLACE = re.compile(
    r"(?:at[- ]start|sets? up|starts?)[,:]? (?:(?:at|in|on) )?(?P<place>.+)", re.IGNORECASE
)
_NUMBER_AND_PLACE = re.compile(r"[0-9]{1,2}(?:,| at| in| \().*")
_BEFORE_TURN = re.compile(
    r"^(?:reinforcements?|enters?|arrives?)[:,]? (?:on )?(?=(?:game[- ])?turn |gt)", re.I
)
_OPENS_WITH_HEX = re.compile(r"(?:[Hh]ex )?[A-Z]?[0-9]{4}(?![0-9])")
_SPACED_HEX = re.compile(r"\b([A-Z]) (?=[0-9]{4}\b)")


def map_setup(mapping: PrintedMapping) -> None:
    """Read its units, places and turns by their usual headings. A cell of units is taken apart later."""
    mapping.guess("unit", *UNIT_HEADINGS)
    mapping.guess("turn", TURN_HEADING)
    mapping.guess("hex", PLACE_HEADING)
    mapping.guess("state", _STATE_HEADING)
    mapping.guess("count", COUNT_HEADING)
    for field in ("region", "x", "y", "map"):
        mapping.guess(field, field)
    of_hexes = [column for column in mapping.list_free() if are_hexes(mapping.list_cells(column))]
    if len(of_hexes) == 1 and mapping.list_sources("unit"):
        mapping.take("hex", of_hexes)
    groups = mapping.list_free(GROUP_COLUMN)
    if (
        groups
        and any(map(parse_turn, mapping.list_cells(groups[0])))
        and mapping.list_sources("turn") is None
    ):
        mapping.take("turn", groups)
        mapping.translate("turn", lambda heading: heading if split_arrival(heading)[0] != heading else "")
    # A schedule may have a column of units for each side.
    others = mapping.list_free(f"{_SIDE_HEADING}|{GROUP_COLUMN}")
    if mapping.list_sources("turn") or mapping.list_sources("hex"):
        mapping.take("unit", [column for column in mapping.list_free() if column not in others], join="; ")
    _fill_down(mapping)
    _blank_empty_units(mapping)
    mapping.drop_rows(row for row in mapping.list_rows() if _has_no_unit(mapping, row))
    for field in ("unit", "turn", "hex", "state"):
        mapping.translate(field, lambda cell: cell if cell.strip("-–—") else "")
    mapping.translate("count", _read_count)


def are_hexes(cells: list[str]) -> bool:
    """Whether most begin with a hex's label, and some with one that is no year and no round amount."""
    labelled = [cell for cell in cells if _OPENS_WITH_HEX.match(cell)]
    is_distinct = any(re.match("0|[A-Zh]", cell) for cell in labelled)
    return is_distinct and 2 * len(labelled) > len(cells)


def drop_words_before_turn(text: str) -> str:
    """`Turn 3 at 1017`, from `Reinforcement: Turn 3 at 1017` or `Enters on Turn 3 at 1017`."""
    return _BEFORE_TURN.sub("", text)


def _fill_down(mapping: PrintedMapping) -> None:
    """Give a turn or a hex in the first column to the rows under it that leave that column blank."""
    if [0] not in (mapping.list_sources("turn"), mapping.list_sources("hex")):
        return
    rows = [list(row) for row in mapping.sheet.rows]
    for place in range(2, len(rows)):
        rows[place][0] = rows[place][0] or rows[place - 1][0]
    mapping.sheet = replace(mapping.sheet, rows=rows)


def _blank_empty_units(mapping: PrintedMapping) -> None:
    """Empty the cells of units that hold only a dash or the word none."""
    rows = [list(row) for row in mapping.sheet.rows]
    for row, column in product(mapping.list_rows(), mapping.list_sources("unit") or ()):
        if rows[row][column].lower().strip("-–—") in ("", "none"):
            rows[row][column] = ""
    mapping.sheet = replace(mapping.sheet, rows=rows)


def _has_no_unit(mapping: PrintedMapping, row: int) -> bool:
    cells = [mapping.sheet.get_cell(row, column) for column in mapping.list_sources("unit") or ()]
    return bool(cells) and not any(cells)


def _read_count(cell: str) -> str:
    number = cell.strip("x× -–—")
    if number and not number.isdecimal():
        raise UnreadCell("a number of pieces", "2")
    return number


def is_setup_group(text: str) -> bool:
    return bool(parse_turn(text) or parse_stage(text))


def split_arrival(text: str) -> tuple[str, str]:
    """The turn and the place in a cell such as `Turn 3 at 1017 or 1018`. Any other text is all turn."""
    if _AT_START.fullmatch(text):
        return "", ""
    if start := _START_AND_PLACE.fullmatch(text):
        return "", start["place"]
    spelt = f"Turn {text}" if _NUMBER_AND_PLACE.fullmatch(text) else text
    parts = split_after_turn(spelt)
    if parts and not parse_turn(parts.more) and parts.more.lower() not in ("reinforcements", "arrivals"):
        return parse_turn(parts.turn) or parts.turn, parts.more
    return parse_turn(spelt) or text, ""


def close_up_hexes(place: str) -> str:
    """A place with `C 4807` as `C4807`."""
    return _SPACED_HEX.sub(r"\1", place)
