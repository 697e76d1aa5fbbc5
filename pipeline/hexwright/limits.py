"""How large input may be. Each limit is well above what a real game needs."""

from typing import NamedTuple

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check


@check("limit-exceeded", "error", Input.FILE, waivable=False)
def limit_exceeded() -> None:
    """Input is larger than Hexwright will read.

    The limits keep a damaged or hostile file from using up the machine. They are far above what real games
    need, so look first for a slip such as an extra digit.

    Example:
        == game.yaml
        maps:
          Main:
      -     grid: {columns: 6000, rows: 400, orientation: flat, shifted: even}
      +     grid: {columns: 60, rows: 40, orientation: flat, shifted: even}
    """


class Limit(NamedTuple):
    name: str  # of what is counted
    most: int

    def enforce(self, amount: int, at: Source) -> None:
        """Raise FindingError if `amount` is too much."""
        if amount > self.most:
            raise FindingError(self.describe(at))

    def describe(self, at: Source) -> Finding:
        """The finding for input that is over this limit."""
        return limit_exceeded("over the limit of {limit:,} {counted}", at, limit=self.most, counted=self.name)


YAML_BYTES = Limit("bytes in a YAML file", 2_000_000)
YAML_VALUES = Limit("values in a YAML file, with its aliases expanded", 200_000)
YAML_TEXT = Limit("characters in a YAML file, with its aliases expanded", 5_000_000)
TEXT_BYTES = Limit("bytes in a table or text", 20_000_000)
FILE_BYTES = Limit("bytes in an image, a PDF or other file", 200_000_000)
NESTING = Limit("levels of nesting", 60)
ROWS = Limit("rows in a table", 200_000)
CELLS = Limit("cells in a table", 5_000_000)
CELL_TEXT = Limit("characters in a table, with repeated cells expanded", 50_000_000)
TABLE_HEXES = Limit("hexes in a table, with its ranges expanded", 400_000)
WORKBOOK_BYTES = Limit("bytes in a workbook, unpacked", 50_000_000)
XML_NODES = Limit("elements and attributes in a workbook or a Tiled map", 2_000_000)
JSON_GROUPS = Limit("lists and objects in a JSON table", 250_000)
TILES = Limit("tiles in all the layers of a Tiled map", 2_000_000)
HEXES = Limit("hexes on a map", 200_000)
SPACES = Limit("spaces on a map", 10_000)
SPACE_CORNERS = Limit("corners in the outlines of a map's spaces", 500_000)
NEAR_SPACES = Limit("pairs of spaces that touch or overlap", 60_000)
PIECES = Limit("pieces in a scenario", 100_000)
TURNS = Limit("turns", 2_000)
# VASSAL ends a loop after so many rounds, and a dragged turn marker steps through the turns in one.
PRINTED_CELLS = Limit("cells on a printed track", 500)
CORNERS = Limit("corners of a box", 1_000)
PIXELS = Limit("pixels in an image", 400_000_000)
ARCHIVE_BYTES = Limit("bytes in an archive, unpacked", 4_000_000_000)
ARCHIVE_ENTRIES = Limit("entries in an archive", 100_000)
ENTRY_BYTES = Limit("bytes in one entry of an archive, unpacked", 200_000_000)
EXPRESSION_DEPTH = Limit("levels in an expression", 40)
SCRIPT_BYTES = Limit("bytes in a script", 200_000)
SCRIPT_LINE = Limit("characters in a line of a script", 500)
