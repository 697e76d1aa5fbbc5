"""A folder into a Game."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING, NamedTuple

from hexwright.board.board import Board
from hexwright.board.network import Feature
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.formats.yaml import duplicate_id
from hexwright.model.base import Spec
from hexwright.model.base_module import BaseModule
from hexwright.model.combat_effects import FeatureEffects
from hexwright.model.game import Chart, Game
from hexwright.model.game_spec import GameSpec
from hexwright.model.map_spec import FeatureSpec
from hexwright.model.maps import GameMap, Link, Nation, Place, Region, Terrain
from hexwright.model.pieces import Unit
from hexwright.model.rows import UnitRow
from hexwright.model.table_spec import FileSpec
from hexwright.resolve.box_names import index_box_names
from hexwright.resolve.cups import CupReader, add_cup_members, list_cup_boxes
from hexwright.resolve.factors import FactorNamer, list_factor_names
from hexwright.resolve.fonts import resolve_fonts
from hexwright.resolve.links import LinkReader
from hexwright.resolve.maps import Vocabulary, resolve_map
from hexwright.resolve.names import (
    DefinedNames,
    unknown_feature,
    unknown_nation,
    unknown_region,
    unknown_side,
    unknown_terrain,
)
from hexwright.resolve.pictures import Pictures, is_picture_file
from hexwright.resolve.piece_types import PieceTypes
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.places import resolve_boxes, resolve_places
from hexwright.resolve.play import resolve_dice, resolve_keys
from hexwright.resolve.policy import resolve_policy
from hexwright.resolve.printed_areas import PrintedMaps
from hexwright.resolve.printed_tracks import Strips
from hexwright.resolve.regions import Regions
from hexwright.resolve.reinforcements import resolve_reinforcements
from hexwright.resolve.scenarios import Setups
from hexwright.resolve.seats import resolve_seating
from hexwright.resolve.spaces import fit_printed_areas, resolve_spaces
from hexwright.resolve.tables import read_sheet
from hexwright.resolve.terrain import resolve_terrains
from hexwright.resolve.track_markers import TrackMarkers
from hexwright.resolve.tracks import resolve_tracks
from hexwright.resolve.turns import resolve_calendar
from hexwright.resolve.units import index_unit_names, read_unit_rows, resolve_decks, resolve_unit

if TYPE_CHECKING:
    from hexwright.resolve.base.opening import OpenBase
    from hexwright.resolve.layers import Layers

# Middle tones, then dark ones, then pale ones, so that a game of many nations has no two alike.
_NATION_COLORS = (
    "#7f9cc4", "#cf7a64", "#a9c48a", "#d9c06c", "#9aa0a6", "#b491bf", "#7fbfb4", "#c9a27e",
    "#3f5f94", "#d98a2b", "#4f7f45", "#a8436b", "#2f7f86", "#6f4f96", "#7d5a3c", "#85852f",
    "#bfdcf0", "#f0b5c4", "#cfe86a", "#f5d0a0", "#55595f", "#d6c9f2", "#a5ecc8", "#8f2f2f",
)  # fmt: skip
_KEYS_OF_NAMES = (
    "nations",
    "terrain",
    "features",
    "maps",
    "regions",
    "boxes",
    "piece_types",
    "cups",
    "decks",
    "scenarios",
)

_UnitMaker = Callable[[UnitRow], Unit]


class _ResolvedGround(NamedTuple):
    """The maps and all that lies on them, and the readers of the names for those."""

    maps: dict[str, GameMap]
    terrain: dict[str, Terrain]
    features: dict[str, Feature]
    places: Mapping[str, Place]
    links: tuple[Link, ...]
    finder: PlaceFinder
    regions: Regions
    strips: Strips


class _ResolvedPieces(NamedTuple):
    """The units and their types, and the readers of all that names them."""

    types: PieceTypes
    setups: Setups  # it holds the units
    make_unit: _UnitMaker
    unit_names: DefinedNames
    box_names: DefinedNames
    markers: TrackMarkers
    nations: dict[str, Nation]  # with their dead boxes
    base_module: BaseModule | None


def resolve_game(
    sources: SourceFiles, spec: GameSpec, layers: "Layers | None" = None, base: "OpenBase | None" = None
) -> Game:
    """The game. A mistake is reported to `sources`, and what it touches is left out. Rules need `layers`."""
    pictures = Pictures(sources)
    _report_names_alike(sources.diagnostics, spec)
    sides = _resolve_sides(sources.diagnostics, spec)
    nations = _resolve_nations(sources, spec, sides)
    nation_names = DefinedNames.declared(sources, unknown_nation, "nations", nations)
    ground = _resolve_ground(sources, spec, sides, nation_names, pictures, base)
    pieces = _resolve_pieces(sources, spec, nations, nation_names, ground, pictures, base)
    nations, markers = pieces.nations, pieces.markers

    game = Game(
        id=spec.id,
        name=spec.name,
        version=spec.version,
        description=spec.description,
        cover=pictures.get(spec.cover, spec.at("cover")),
        folder=sources.root,
        origin=spec,
        declares_terrain=bool(spec.terrain),
        dice=resolve_dice(sources, spec, pictures),
        keys=resolve_keys(spec),
        aids_off=spec.aids.list_switched_off(),
        has_solo=spec.solo,
        seating=resolve_seating(sources, spec, sides, nations),
        stacking=spec.stacking.max if spec.stacking else None,
        counter_size=spec.counter_size,
        fonts=resolve_fonts(sources, spec),
        policy=resolve_policy(sources, spec),
        document_count=len(spec.documents),
        sides=sides,
        nations=nations,
        terrain=ground.terrain,
        features=ground.features,
        feature_effects={name: _resolve_effects(feature) for name, feature in spec.features.items()},
        factor_names=list_factor_names(spec.factors),
        calendar=ground.regions.calendar,
        maps=ground.maps,
        has_all_maps=len(ground.maps) == len(spec.maps),
        places=ground.places,
        links=ground.links,
        regions={name: Region(name, *ground.regions.turns(region)) for name, region in spec.regions.items()},
        eras=ground.regions.eras(),
        piece_types=pieces.types.by_name,
        units=pieces.setups.units,
        decks=tuple(resolve_decks(sources, spec, pictures)),
        charts=tuple(_resolve_charts(sources, spec, pictures)),
        encodings=dict(_find_stated_encodings(spec)),
        tracks=tuple(resolve_tracks(sources, spec, ground.strips.by_track, markers)),
        turn_record=markers.put_on(ground.strips.turn_record, spec.calendar.printed),
        reinforcements=resolve_reinforcements(sources, spec, sides, nations, pieces.box_names),
        base=pieces.base_module,
    )
    cup_reader = CupReader(sources, pieces.setups.units, pieces.unit_names, pieces.box_names, markers.units)
    game = replace(game, cups=cup_reader.read_all(spec))
    return add_cup_members(_add_scenarios_and_rules(game, spec, pieces, layers))


def _add_scenarios_and_rules(
    game: Game, spec: GameSpec, pieces: _ResolvedPieces, layers: "Layers | None"
) -> Game:
    setups = replace(pieces.setups, track_markers=pieces.markers.units, cups=game.cups)
    if layers is not None:
        from hexwright.resolve.rules import with_rules

        return with_rules(game, layers, setups, pieces.make_unit)
    scenarios = [
        setups.scenario(name, scenario, setups.rows(scenario)) for name, scenario in spec.scenarios.items()
    ]
    return replace(game, scenarios=tuple(scenarios))


def resolve_feature(name: str, spec: FeatureSpec) -> Feature:
    is_link = spec.kind == "link"
    return Feature(name, is_link, spec.costs(), spec.zoc, spec.is_rail(name), spec.style, spec.color)


def _resolve_effects(spec: FeatureSpec) -> FeatureEffects:
    return FeatureEffects(spec.combat.resolve(), spec.properties)


def _report_names_alike(diagnostics: Diagnostics, spec: GameSpec) -> None:
    """Report two names that differ only in case. Names match in any case, so those cannot be told apart."""
    for key in _KEYS_OF_NAMES:
        spellings: dict[str, str] = {}
        for name in getattr(spec, key):
            first = spellings.setdefault(fold(name), name)
            if first != name:
                diagnostics.report(
                    duplicate_id(
                        "'{name}' differs from '{first}' only in case",
                        spec.at(key, name),
                        related=[(spec.at(key, first), f"{first} is defined here")],
                        name=name,
                        first=first,
                    )
                )


def _resolve_sides(diagnostics: Diagnostics, spec: GameSpec) -> tuple[str, ...]:
    """The sides as they are listed, or else as the nations name them."""
    named_by_nations = [nation.side for nation in spec.nations.values() if nation.side]
    sides: dict[str, str] = {}
    for i, side in enumerate(spec.sides or named_by_nations):
        if fold(side) not in sides:
            sides[fold(side)] = side
        elif spec.sides:
            diagnostics.report(duplicate_id("side '{side}' is listed twice", spec.at("sides", i), side=side))
    return tuple(sides.values())


def _resolve_nations(sources: SourceFiles, spec: GameSpec, sides: tuple[str, ...]) -> dict[str, Nation]:
    side_names = DefinedNames.declared(sources, unknown_side, "sides", sides)
    region_names = DefinedNames.declared(sources, unknown_region, "regions", spec.regions)
    nations = {}
    for (name, nation), default_color in zip(spec.nations.items(), cycle(_NATION_COLORS)):
        side = side_names.find(nation.side, nation.at, "side")
        nations[name] = Nation(
            name=name,
            side=side,
            has_unknown_side=bool(nation.side) and side is None,
            color=nation.color or default_color,
            ceded=tuple(region_names.find_each(nation.ceded, nation.at, "ceded")),
            claims=tuple(region_names.find_each(nation.claims, nation.at, "claims")),
            origin=nation,
        )
    return nations


def _add_dead_boxes(
    nations: Mapping[str, Nation], spec: GameSpec, box_names: DefinedNames
) -> dict[str, Nation]:
    """The nations with their `eliminated_to`. Boxes name nations, so this is bound last."""
    completed = {}
    for name, written in spec.nations.items():
        box = box_names.find(written.eliminated_to, written.at, "eliminated_to")
        completed[name] = nations[name]._replace(eliminated_to=box)
    return completed


def _resolve_ground(
    sources: SourceFiles,
    spec: GameSpec,
    sides: tuple[str, ...],
    nation_names: DefinedNames,
    pictures: Pictures,
    base: "OpenBase | None",
) -> _ResolvedGround:
    """The maps with their terrain, places, links and regions. A map with no usable grid is left out."""
    features = {name: resolve_feature(name, feature) for name, feature in spec.features.items()}
    names = Vocabulary(
        nation_names,
        DefinedNames.declared(sources, unknown_terrain, "terrain", spec.terrain) if spec.terrain else None,
        DefinedNames.declared(sources, unknown_feature, "features", features),
        DefinedNames.declared(sources, unknown_side, "sides", sides),
        links={name for name, feature in features.items() if feature.link},
    )
    read_spaces = base.resolve_spaces if base else resolve_spaces
    in_progress, maps = {}, {}
    for name, map_spec in spec.maps.items():
        if resolved := resolve_map(sources, name, map_spec, names, pictures, read_spaces):
            in_progress[name] = resolved
            maps[name] = base.fit_map(resolved.map) if base else resolved.map
    terrain = resolve_terrains(spec.terrain, maps.values())
    printed_maps = PrintedMaps(sources, spec, maps)
    boxes = [*resolve_boxes(spec, nation_names, printed_maps), *list_cup_boxes(spec)]
    strips = Strips(sources, spec, printed_maps)
    places = resolve_places(sources, in_progress, names, [*boxes, *strips.list_places()])

    has_all_maps = len(maps) == len(spec.maps) and not sources.diagnostics.lacks_names("maps")
    finder = PlaceFinder(sources.diagnostics, _list_boards(maps), places.values(), has_all_maps)
    link_reader = LinkReader(sources, in_progress, finder, features, spec.features, names)
    links = link_reader.read_all()
    for name, map in maps.items():
        if base is None:
            map = fit_printed_areas(sources.diagnostics, map, spec.maps[name], places.values())
        maps[name] = link_reader.join_spaces(map, links)
    if not all(map.has_hexes for map in maps.values()):
        # Links make spaces neighbours, and all that follows must see them so.
        finder = PlaceFinder(sources.diagnostics, _list_boards(maps), places.values(), has_all_maps)
    calendar = resolve_calendar(sources, spec.calendar)
    terrain_names = names.terrain or DefinedNames(sources, unknown_terrain, terrain)
    regions = Regions(sources, spec, maps, links, finder, calendar, nation_names, terrain_names)
    regions.check()
    return _ResolvedGround(maps, terrain, features, places, links, finder, regions, strips)


def _resolve_pieces(
    sources: SourceFiles,
    spec: GameSpec,
    nations: dict[str, Nation],
    nation_names: DefinedNames,
    ground: _ResolvedGround,
    pictures: Pictures,
    base: "OpenBase | None",
) -> _ResolvedPieces:
    """The units of the tables, with those of the base if there is one."""
    rows, has_all_rows = read_unit_rows(sources, spec)
    merged = base.merge_units(rows, pictures) if base else None
    rows = merged.rows if merged else rows
    unit_names = index_unit_names(sources, rows, has_all_rows)
    box_names = index_box_names(sources, ground.places.values())
    nations = _add_dead_boxes(nations, spec, box_names)
    markers = TrackMarkers(sources, pictures, unit_names)
    piece_types = PieceTypes(
        sources,
        spec.piece_types,
        pictures,
        unit_names,
        box_names,
        _has_pointy_hexes(ground.maps),
        base.index.module if base else None,
    )
    make_unit: _UnitMaker = partial(resolve_unit, sources, nations, nation_names, piece_types, pictures)
    make_unit = FactorNamer(sources.diagnostics, spec).extend_maker(make_unit)
    setups = _make_setups(sources, ground, rows, unit_names, make_unit)
    base_module = None
    if base and merged:
        setups, shown_steps = base.extend_setups(setups, merged, spec, ground.places)
        make_unit = shown_steps.extend_maker(make_unit)
        base_module = base.resolve(spec, merged)
    return _ResolvedPieces(
        piece_types, setups, make_unit, unit_names, box_names, markers, nations, base_module
    )


def _list_boards(maps: Mapping[str, GameMap]) -> dict[str, Board]:
    return {name: map.board for name, map in maps.items()}


def _has_pointy_hexes(maps: Mapping[str, GameMap]) -> bool:
    """Whether the first map of hexes has pointy ones. Pieces turn alike on every map, so that decides."""
    return next((map.grid.layout.lattice.pointy for map in maps.values() if map.has_hexes), False)


def _make_setups(
    sources: SourceFiles,
    ground: _ResolvedGround,
    rows: Mapping[str, UnitRow],
    names: DefinedNames,
    make_unit: _UnitMaker,
) -> Setups:
    """The resolver of scenarios, with the units of these rows."""
    units = {id: make_unit(row) for id, row in rows.items()}
    return Setups(sources, ground.regions.calendar, ground.maps, ground.finder, ground.regions, units, names)


def _resolve_charts(sources: SourceFiles, spec: GameSpec, pictures: Pictures) -> Iterator[Chart]:
    """Each chart that can be read, from a picture or from a table."""
    for name, chart in spec.charts.items():
        if is_picture_file(chart.file):
            if picture := pictures.get(chart.file, chart.at("file")):
                yield Chart(name, picture)
        elif sheet := read_sheet(sources, chart):
            yield Chart(name, None, tuple(map(tuple, sheet.rows)))


def _find_stated_encodings(value: object) -> Iterator[tuple[str, str]]:
    """The name of each file whose encoding is stated anywhere in a part of game.yaml, with that encoding."""
    if isinstance(value, FileSpec) and value.encoding:
        yield PureWindowsPath(value.file).name.casefold(), value.encoding
    elif isinstance(value, Spec):
        yield from _find_stated_encodings(tuple(part for key, part in value if key != "origin"))
    elif isinstance(value, dict):
        yield from _find_stated_encodings(tuple(value.values()))
    elif isinstance(value, tuple):
        for part in value:
            yield from _find_stated_encodings(part)
