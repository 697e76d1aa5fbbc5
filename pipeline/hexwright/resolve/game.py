"""A folder into a Game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import PurePosixPath, PureWindowsPath
from typing import TYPE_CHECKING

from hexwright.board.network import Feature
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.formats.yaml import duplicate_id
from hexwright.model.base import Spec
from hexwright.model.game import Chart, Game
from hexwright.model.game_spec import GameSpec
from hexwright.model.map_spec import FeatureSpec, TerrainSpec
from hexwright.model.maps import GameMap, Nation, Region, Terrain
from hexwright.model.table_spec import FileSpec
from hexwright.resolve.maps import Vocabulary, resolve_map
from hexwright.resolve.names import (
    Names,
    unknown_feature,
    unknown_nation,
    unknown_region,
    unknown_side,
    unknown_terrain,
)
from hexwright.resolve.pictures import Pictures
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.places import resolve_links, resolve_places
from hexwright.resolve.policy import resolve_policy
from hexwright.resolve.regions import Regions
from hexwright.resolve.scenarios import Setups
from hexwright.resolve.tables import read_sheet
from hexwright.resolve.tracks import resolve_tracks
from hexwright.resolve.turns import resolve_calendar
from hexwright.resolve.units import resolve_decks, resolve_unit, unit_names, unit_rows

if TYPE_CHECKING:
    from hexwright.resolve.base import OpenBase
    from hexwright.resolve.layers import Layers

_NATION_COLORS = ("#7f9cc4", "#cf7a64", "#a9c48a", "#d9c06c", "#9aa0a6", "#b491bf", "#7fbfb4", "#c9a27e")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".bmp", ".tif", ".tiff", ".webp")


def resolve_game(
    sources: SourceFiles, spec: GameSpec, layers: "Layers | None" = None, base: "OpenBase | None" = None
) -> Game:
    """Mistakes are reported to the folder, and what they touch is left out. Rules need `layers`."""
    pictures = Pictures(sources)
    _report_names_alike(sources, spec)
    sides = _sides(sources, spec)
    nations = dict(_nations(sources, spec, sides))
    features = {name: resolve_feature(name, feature) for name, feature in spec.features.items()}
    names = Vocabulary(
        Names.declared(sources, unknown_nation, "nations", nations),
        Names.declared(sources, unknown_terrain, "terrain", spec.terrain) if spec.terrain else None,
        Names.declared(sources, unknown_feature, "features", features),
    )
    resolved = (resolve_map(sources, name, map, names, pictures) for name, map in spec.maps.items())
    in_progress = {each.map.name: each for each in resolved if each}
    maps = {name: base.sized(each.map) if base else each.map for name, each in in_progress.items()}
    terrain = {
        name: resolve_terrain(name, kind)
        for name, kind in (spec.terrain or _terrain_as_written(maps)).items()
    }
    places = resolve_places(sources, spec, in_progress, names)
    whole = len(maps) == len(spec.maps) and not any(
        p[0] == "maps" and len(p) <= 2 for p in sources.diagnostics.left_out
    )
    finder = PlaceFinder(
        sources.diagnostics, {name: map.grid for name, map in maps.items()}, places.values(), whole
    )
    calendar = resolve_calendar(sources, spec.calendar)
    terrain_names = names.terrain or Names(sources, unknown_terrain, terrain)
    regions = Regions(sources, spec, maps, finder, calendar, names.nations, terrain_names)
    regions.check()
    make_unit = partial(resolve_unit, sources, nations, names.nations, pictures)
    rows, all_units = unit_rows(sources, spec)
    units = {id: make_unit(row) for id, row in (base.unit_rows(rows, pictures) if base else rows).items()}
    setups = Setups(sources, calendar, maps, finder, regions, units, unit_names(sources, units, all_units))
    if base:
        setups = base.setups(setups)
    game = Game(
        id=spec.id,
        name=spec.name,
        version=spec.version,
        description=spec.description,
        folder=sources.root,
        origin=spec,
        declares_terrain=bool(spec.terrain),
        dice=spec.dice,
        stacking=spec.stacking,
        counter_size=spec.counter_size,
        policy=resolve_policy(sources, spec),
        document_count=len(spec.documents),
        sides=sides,
        nations=nations,
        terrain=terrain,
        features=features,
        calendar=calendar,
        maps=maps,
        places=places,
        links=tuple(resolve_links(sources, in_progress, finder, features, names)),
        regions={name: Region(name, *regions.turns(region)) for name, region in spec.regions.items()},
        eras=regions.eras(),
        units=units,
        decks=tuple(resolve_decks(sources, spec, pictures)),
        charts=tuple(_charts(sources, spec, pictures)),
        encodings=dict(_stated_encodings(spec)),
        scenarios=(),
        tracks=tuple(resolve_tracks(sources, spec)),
        base=base.resolved(spec, units) if base else None,
    )
    if layers is None:
        scenarios = (setups.scenario(name, s, setups.rows(s)) for name, s in spec.scenarios.items())
        return replace(game, scenarios=tuple(scenarios))
    from hexwright.resolve.rules import with_rules

    return with_rules(game, layers, setups, make_unit)


def _report_names_alike(sources: SourceFiles, spec: GameSpec) -> None:
    """Names match in any letter case, so two that differ only in that cannot be told apart."""
    for key in ("nations", "terrain", "features", "maps", "regions", "boxes", "decks", "scenarios"):
        seen: dict[str, str] = {}
        for name in getattr(spec, key):
            if (first := seen.setdefault(fold(name), name)) != name:
                related = [(spec.at(key, first), f"{first} is defined here")]
                sources.diagnostics.report(
                    duplicate_id(
                        f"'{name}' differs from '{first}' only in case", spec.at(key, name), related=related
                    )
                )


def _sides(sources: SourceFiles, spec: GameSpec) -> tuple[str, ...]:
    """As listed, or else as the nations name them."""
    sides: dict[str, str] = {}
    for i, side in enumerate(spec.sides or [n.side for n in spec.nations.values() if n.side]):
        if spec.sides and fold(side) in sides:
            sources.diagnostics.report(duplicate_id(f"side '{side}' is listed twice", spec.at("sides", i)))
        sides.setdefault(fold(side), side)
    return tuple(sides.values())


def _nations(sources: SourceFiles, spec: GameSpec, sides: tuple[str, ...]) -> Iterator[tuple[str, Nation]]:
    names = Names.declared(sources, unknown_side, "sides", sides)
    regions = Names.declared(sources, unknown_region, "regions", spec.regions)
    for (name, nation), color in zip(spec.nations.items(), cycle(_NATION_COLORS)):
        side = names.find(nation.side, nation.at, "side")
        ceded, claims = (
            tuple(filter(None, (regions.find(text, nation.at, key, i) for i, text in enumerate(written))))
            for key, written in (("ceded", nation.ceded), ("claims", nation.claims))
        )
        yield name, Nation(name, side, nation.color or color, ceded, claims, nation)


def resolve_feature(name: str, spec: FeatureSpec) -> Feature:
    return Feature(
        name, spec.kind == "link", spec.costs(), spec.zoc, spec.is_rail(name), spec.style, spec.color
    )


def resolve_terrain(name: str, spec: TerrainSpec) -> Terrain:
    return Terrain(
        name, spec.costs(), spec.is_water(name), spec.at(), spec.water is False, spec.style, spec.color
    )


def _terrain_as_written(maps: Mapping[str, GameMap]) -> dict[str, TerrainSpec]:
    return dict.fromkeys((kind for map in maps.values() for kind in map.terrain.values()), TerrainSpec())


def _charts(sources: SourceFiles, spec: GameSpec, pictures: Pictures) -> Iterator[Chart]:
    for name, chart in spec.charts.items():
        if PurePosixPath(chart.file).suffix.lower() in _PICTURES:
            if picture := pictures.get(chart.file, chart.at("file")):
                yield Chart(name, picture)
        elif sheet := read_sheet(sources, chart):
            yield Chart(name, None, tuple(map(tuple, sheet.rows)))


def _stated_encodings(value: object) -> Iterator[tuple[str, str]]:
    """The name of each file whose encoding is stated anywhere in a part of game.yaml, with that encoding."""
    if isinstance(value, FileSpec) and value.encoding:
        yield PureWindowsPath(value.file).name.casefold(), value.encoding
    elif isinstance(value, Spec):
        yield from _stated_encodings(tuple(part for key, part in value if key != "origin"))
    elif isinstance(value, dict):
        yield from _stated_encodings(tuple(value.values()))
    elif isinstance(value, tuple):
        for part in value:
            yield from _stated_encodings(part)
