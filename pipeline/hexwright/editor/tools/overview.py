"""What the first tab and the findings ask."""

from collections.abc import Iterator

from hexwright.board.location import Location
from hexwright.editor.actions import Request, query
from hexwright.editor.citations import cite
from hexwright.editor.finding_data import describe_findings
from hexwright.editor.refusals import describe_read_only
from hexwright.editor.sources.table_source import ReadOnlyError
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.spots import ScriptData
from hexwright.findings.diagnostics import KeyPath
from hexwright.formats.editing import CannotEditError
from hexwright.model import rows
from hexwright.model.game import Game
from hexwright.model.maps import split_terrain
from hexwright.resolve.origins import get_game_spec


class SpotRequest(Request):
    map: str
    label: str


@query("findings")
def list_findings(workspace: Workspace, request: Request) -> ScriptData:
    return describe_findings(workspace.check())


@query("summary")
def count_contents(workspace: Workspace, request: Request) -> list[tuple[str, int]]:
    """How many the game has of each kind of thing that it has at all."""
    game = workspace.game
    if game is None:
        return []
    maps = game.maps.values()
    counts = {
        "Hexes": sum(len(map.grid.cells) for map in maps if map.has_hexes),
        "Spaces": sum(len(map.spaces.spaces) for map in maps if not map.has_hexes),
        "Hexsides": sum(len(map.hexsides) for map in maps),
        "Places and boxes": len(game.places),
        "Nations": len(game.nations),
        "Units": len(game.units),
        "Scenarios": len(game.scenarios),
    }
    return [(kind, count) for kind, count in counts.items() if count]


@query("spot")
def describe_spot(workspace: Workspace, request: SpotRequest) -> list[tuple[str, str]]:
    """What is known of a hex, a space or a box, as pairs of a heading and a text."""
    game, label = workspace.game, request.label
    if game is None or request.map not in game.maps:
        return []
    map = game.maps[request.map]
    location = Location(map.name, label) if label in map.board else Location.off_map(label)
    places = [place.name for place in game.places.values() if location in place.locations]
    facts = [
        ("Name", ", ".join(name for name in places if name != label)),
        ("Terrain", ", ".join(split_terrain(map.terrain.get(label, "")))),
        ("Nation", map.nation.get(label, "")),
        *map.properties.get(label, {}).items(),
    ]
    for side in map.hexsides:
        if label in (side.a, side.b):
            facts.append((f"To {side.b if side.a == label else side.a}", side.name or side.feature))
    for scenario in game.scenarios:
        units = [placed.unit.name for placed in scenario.placements if placed.location == location]
        facts.append((scenario.name, ", ".join(units)))
    if label in map.hex_origins:
        facts.append(("Written in", cite(map.at(label))))
    return [(heading, text) for heading, text in facts if text]


@query("tables")
def list_tables(workspace: Workspace, request: Request) -> list[ScriptData]:
    """Each table that the tools may change, and for a read-only one why it is so."""
    draft = workspace.start_draft()
    tables = []
    for contents, path, model in _list_table_keys(workspace.game) if workspace.game else ():
        try:
            sources = draft.open_table(path, model).sources
        except CannotEditError:
            continue  # A finding says why.
        for source in sources:
            table: ScriptData = {"file": source.file, "contents": contents}
            if source.reason:
                refusal = ReadOnlyError(source.file, source.reason, source.key)
                table |= describe_read_only(refusal) | {"reason": source.reason}
            tables.append(table)
    return tables


def _list_table_keys(game: Game) -> Iterator[tuple[str, KeyPath, type[rows.Row]]]:
    spec = get_game_spec(game)
    has_spaces = any(not map.has_hexes for map in game.maps.values())
    for name, map in spec.maps.items():
        models: dict[str, type[rows.Row]] = {
            "hexes": rows.HexRow,
            "spaces": rows.SpaceRow,
            "hexsides": rows.HexsideRow,
            "links": rows.LinkRow,
            "places": rows.PlaceAmongSpacesRow if map.spaces else rows.PlaceRow,
        }
        for key, model in models.items():
            yield f"{key.capitalize()} of {name}", ("maps", name, key), model
    yield "Units", ("units",), rows.UnitRow
    setup = rows.SetupAmongSpacesRow if has_spaces else rows.SetupRow
    for name in spec.scenarios:
        yield f"Set-up of {name}", ("scenarios", name, "setup"), setup
