"""A table of hexes that gives a hex one row for each of its terrains."""

from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.words import fold
from hexwright.model.maps import TERRAIN_BAR, split_terrain
from hexwright.model.rows import HexRow


@check("terrain-in-two-rows", "warning", Input.MAP)
def terrain_in_two_rows() -> None:
    """Two rows in succession give one hex different terrains, and nothing else.

    The hex gets both. A mistyped label looks the same, so write the terrains in one row, with `|` between.

    Example:
        == hexes.csv
        hex,terrain,nation
        0101-0304,clear,Arland
        0401-0504,forest,Korsk
      - 0601-0604,forest,Korsk
      - 0601-0604,clear,
      + 0601-0604,forest|clear,Korsk
    """


def join_terrain_rows(diagnostics: Diagnostics, rows: list[HexRow]) -> list[HexRow]:
    """The rows, with each that only adds a terrain to the hex of the row above joined to that row."""
    joined: list[HexRow] = []
    for row in rows:
        if not (joined and row.hex == joined[-1].hex and _only_adds_terrain(row, joined[-1])):
            joined.append(row)
            continue
        above = joined.pop()
        terrain = f"{above.terrain}{TERRAIN_BAR}{row.terrain}"
        joined.append(above.model_copy(update={"terrain": terrain}))
        diagnostics.report(
            terrain_in_two_rows(
                "{hex} has a second row, and so is {terrain}",
                row.at("hex"),
                hint=f"if that is meant, write {terrain} in one row",
                related=[(above.at("hex"), "its first row is here")],
                hex=row.hex,
                terrain=terrain,
            )
        )
    return joined


def _only_adds_terrain(row: HexRow, above: HexRow) -> bool:
    """Whether a row has another terrain than the one above, and its other cells are empty or the same."""
    if not row.terrain or not above.terrain or fold(row.terrain) in map(fold, split_terrain(above.terrain)):
        return False
    are_cells_alike = row.nation in (None, above.nation) and row.place in ((), above.place)
    return are_cells_alike and row.properties.items() <= above.properties.items()
