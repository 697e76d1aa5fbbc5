"""All that the page shows of one map's ground."""

from collections.abc import Iterator
from fractions import Fraction

from hexwright.art.map.styles import choose_line_looks, choose_terrain_looks
from hexwright.board.location import Locations
from hexwright.editor.actions import query
from hexwright.editor.tools.ground.common import MapRequest
from hexwright.editor.tools.ground.links import list_shown_ends
from hexwright.editor.tools.ground.marking import choose_marking_colors
from hexwright.editor.tools.ground.places import get_written_name
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.spots import ScriptData
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.map_spec import FeatureSpec, TerrainSpec
from hexwright.model.maps import GameMap
from hexwright.model.printed import BASE_TEN, PrintedTrack
from hexwright.model.printed_spec import PrintedSpec
from hexwright.resolve.origins import get_game_spec

_KEYS_OF_LAYOUT = {"first", "last", "via", "cells", "size", "per_row", "snake"}


@query("ground")
def describe_ground(workspace: Workspace, request: MapRequest) -> ScriptData | None:
    game = workspace.game
    if game is None or request.map not in game.maps:
        return None
    map = game.maps[request.map]
    return {
        "map": map.name,
        "terrains": list(_describe_terrains(game, map)),
        "features": list(_describe_features(game)),
        "nations": list(_describe_nations(game)),
        "sides": game.sides,
        "eras": [_describe_era(game, map, turn) for turn in game.eras],
        "terrain": map.terrain,
        # These have their terrain only from the map's `unlisted`.
        "unlisted": [label for label in map.terrain if label not in map.hex_origins],
        "nation": map.nation,
        "hexsides": [(side.a, side.b, side.feature, side.name or "") for side in map.hexsides],
        "places": list(_describe_places(game, map)),
        "boxes": list(_describe_boxes(game, map)),
        "tracks": list(_describe_tracks(game, map)),
        "spaces": [] if map.has_hexes else list(_describe_spaces(map)),
        "links": list(_describe_links(game, map)),
    }


def _describe_costs(spec: TerrainSpec | FeatureSpec) -> ScriptData:
    costs = {unit_class: _spell_cost(cost) for unit_class, cost in spec.move.items()}
    return {
        "move": costs.pop("default", ""),
        "classes": costs,
        "passable": spec.passable,
        "hasOwnColor": spec.color is not None,
    }


def _spell_cost(cost: Fraction | None) -> str:
    return "no" if cost is None else str(cost)


def _describe_terrains(game: Game, map: GameMap) -> Iterator[ScriptData]:
    colors = choose_marking_colors(game)
    if map.is_drawn:
        colors = {name: look.color for name, look in choose_terrain_looks(game.terrain_kinds).items()}
    for name, color in colors.items():
        spec = get_game_spec(game).terrain.get(name) or TerrainSpec()
        yield {"name": name, "color": color, "adds": spec.adds, **_describe_costs(spec)}


def _describe_features(game: Game) -> Iterator[ScriptData]:
    for name, look in choose_line_looks(game.features).items():
        spec = get_game_spec(game).features[name]
        yield {
            "name": name,
            "color": look.color,
            "kind": spec.kind,
            "style": look.style,
            **_describe_costs(spec),
        }


def _describe_nations(game: Game) -> Iterator[ScriptData]:
    for name, nation in game.nations.items():
        yield {
            "name": name,
            "color": nation.color,
            "hasOwnColor": get_game_spec(game).nations[name].color is not None,
            "side": nation.side or "",
            "ceded": nation.ceded,
            "claims": nation.claims,
        }


def _describe_era(game: Game, map: GameMap, turn: int) -> ScriptData:
    """The regions from a turn on. The page joins them to the nations' hexes, to keep up with a brush."""

    def list_labels(locations: Locations) -> list[str]:
        return [location.label for location in locations if location.map == map.name]

    return {
        "turn": turn,
        "regions": {name: list_labels(hexes) for name, hexes in game.eras[turn].regions.items()},
    }


def _describe_places(game: Game, map: GameMap) -> Iterator[ScriptData]:
    for place in game.places.values():
        if place.location.map == map.name:
            labels = [location.label for location in place.locations]
            yield {"id": place.name, "name": get_written_name(place), "labels": labels, "rank": place.rank}


def _describe_boxes(game: Game, map: GameMap) -> Iterator[ScriptData]:
    """The boxes on this map, and with no outline those that are printed nowhere."""
    for name, spec in get_game_spec(game).boxes.items():
        if area := game.printed_places[map.name].get(name):
            yield {"name": name, "outline": area.outline}
        elif not (spec.rect or spec.polygon):
            yield {"name": name, "outline": None}


def _describe_tracks(game: Game, map: GameMap) -> Iterator[ScriptData]:
    """The tracks on this map, and with no layout those printed nowhere. The turn record has no name."""
    spec = get_game_spec(game)
    if _may_be_on(spec.calendar.printed, map):
        numbers = {"least": 1, "most": game.calendar.turns, "digits": 1}
        yield {"name": None, "numbers": numbers, **_describe_strip(spec.calendar.printed, game.turn_record)}
    laid = {track.name: track.printed for track in game.tracks}
    for name, track in spec.tracks.items():
        printed = track.printed
        if not _may_be_on(printed, map) or (printed and printed.like):
            continue
        has_most = printed or "max" in track.model_fields_set
        numbers = {"least": track.min, "most": track.most if has_most else None, "digits": 1}
        if printed and printed.digits > 1:
            numbers = {"least": 0, "most": BASE_TEN - 1, "digits": printed.digits}
        yield {"name": name, "numbers": numbers, **_describe_strip(printed, laid.get(name))}


def _may_be_on(printed: PrintedSpec | None, map: GameMap) -> bool:
    return printed is None or fold(printed.map or map.name) == fold(map.name)


def _describe_strip(printed: PrintedSpec | None, laid: PrintedTrack | None) -> ScriptData:
    """Its keys, and its cells. It has no cells if it has a mistake, and can then be mended by its keys."""
    cells = [{"number": cell.number, "outline": cell.area.outline} for cell in laid.cells] if laid else []
    layout = printed and printed.model_dump(mode="json", include=_KEYS_OF_LAYOUT, exclude_defaults=True)
    return {"layout": layout, "cells": cells}


def _describe_spaces(map: GameMap) -> Iterator[ScriptData]:
    for label, space in map.spaces.spaces.items():
        outline = space.outline if space.is_area else None
        yield {
            "name": label,
            "center": space.center,
            "outline": outline,
            "neighbors": map.board.neighbors[label],
        }


def _describe_links(game: Game, map: GameMap) -> Iterator[ScriptData]:
    for link in game.links:
        if shown := list_shown_ends(game, link, map):
            feature = link.feature.name if link.feature.name in game.features else ""
            yield {"ends": (link.a.label, link.b.label), "shown": shown, "feature": feature}
