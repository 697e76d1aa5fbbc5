"""A folder into a Game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from hexwright.hexes.network import Feature
from hexwright.model.game import Chart, Game, GameMap, Nation
from hexwright.model.game_spec import GameSpec
from hexwright.model.map_spec import TerrainSpec
from hexwright.read.documents import read_document
from hexwright.read.folder import Folder
from hexwright.read.tables import read_sheet
from hexwright.read.yaml import DUPLICATE_ID
from hexwright.resolve.atlas import Atlas
from hexwright.resolve.maps import Vocabulary, resolve_map
from hexwright.resolve.names import (
    UNKNOWN_FEATURE,
    UNKNOWN_NATION,
    UNKNOWN_REGION,
    UNKNOWN_SIDE,
    UNKNOWN_TERRAIN,
    Names,
    fold,
)
from hexwright.resolve.pictures import Pictures
from hexwright.resolve.places import resolve_links, resolve_places
from hexwright.resolve.regions import Regions
from hexwright.resolve.scenarios import Setups
from hexwright.resolve.tracks import resolve_tracks
from hexwright.resolve.turns import resolve_calendar
from hexwright.resolve.units import resolve_decks, resolve_unit, unit_names, unit_rows

if TYPE_CHECKING:
    from hexwright.model.document import Document
    from hexwright.resolve.base import OpenBase
    from hexwright.resolve.layers import Layers

_NATION_COLORS = ("#7f9cc4", "#cf7a64", "#a9c48a", "#d9c06c", "#9aa0a6", "#b491bf", "#7fbfb4", "#c9a27e")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".bmp", ".tif", ".tiff", ".webp")


def resolve_game(
    folder: Folder, spec: GameSpec, layers: "Layers | None" = None, base: "OpenBase | None" = None
) -> Game:
    """Mistakes are reported to the folder, and what they touch is left out. Rules need `layers`."""
    pictures = Pictures(folder)
    _report_names_alike(folder, spec)
    sides = _sides(folder, spec)
    nations = dict(_nations(folder, spec, sides))
    features = {
        name: Feature(name, f.kind == "link", f.costs(), f.zoc, f.is_rail(name))
        for name, f in spec.features.items()
    }
    names = Vocabulary(
        Names.declared(folder, UNKNOWN_NATION, "nations", nations),
        Names.declared(folder, UNKNOWN_TERRAIN, "terrain", spec.terrain) if spec.terrain else None,
        Names.declared(folder, UNKNOWN_FEATURE, "features", features),
    )
    resolved = (resolve_map(folder, name, map, names, pictures) for name, map in spec.maps.items())
    maps = {map.name: base.sized(map) if base else map for map in resolved if map}
    terrain = spec.terrain or _terrain_as_written(maps)
    places = resolve_places(folder, spec, maps, names)
    whole = len(maps) == len(spec.maps) and not any(p[0] == "maps" and len(p) <= 2 for p in folder.dropped)
    atlas = Atlas(folder, {name: map.grid for name, map in maps.items()}, places.values(), whole)
    calendar = resolve_calendar(folder, spec.calendar)
    terrain_names = names.terrain or Names(folder, UNKNOWN_TERRAIN, terrain)
    regions = Regions(folder, spec, maps, atlas, calendar, names.nations, terrain_names)
    regions.check()
    make_unit = partial(resolve_unit, folder, nations, names.nations, pictures)
    rows, all_units = unit_rows(folder, spec)
    units = {id: make_unit(row) for id, row in (base.unit_rows(rows, pictures) if base else rows).items()}
    setups = Setups(folder, calendar, maps, atlas, regions, units, unit_names(folder, units, all_units))
    if base:
        setups = base.setups(setups)
    game = Game(
        folder=folder.root,
        spec=spec,
        sides=sides,
        nations=nations,
        terrain=terrain,
        features=features,
        calendar=calendar,
        maps=maps,
        places=places,
        links=tuple(resolve_links(folder, maps, atlas, features, names)),
        territories=regions.on,
        region_turns={name: regions.turns(region) for name, region in spec.regions.items()},
        units=units,
        decks=tuple(resolve_decks(folder, spec, pictures)),
        charts=tuple(_charts(folder, spec, pictures)),
        documents=tuple(_documents(folder, spec)),
        scenarios=(),
        tracks=tuple(resolve_tracks(folder, spec)),
        base=base.resolved(spec, units) if base else None,
    )
    if layers is None:
        scenarios = (setups.scenario(name, s, setups.rows(s)) for name, s in spec.scenarios.items())
        return replace(game, scenarios=tuple(scenarios))
    from hexwright.resolve.rules import with_rules

    return with_rules(game, layers, setups, make_unit)


def _report_names_alike(folder: Folder, spec: GameSpec) -> None:
    """Names match in any letter case, so two that differ only in that cannot be told apart."""
    for key in ("nations", "terrain", "features", "maps", "regions", "boxes", "decks", "scenarios"):
        seen: dict[str, str] = {}
        for name in getattr(spec, key):
            if (first := seen.setdefault(fold(name), name)) != name:
                related = [(spec.at(key, first), f"{first} is defined here")]
                folder.report(
                    DUPLICATE_ID(
                        f"'{name}' differs from '{first}' only in case", spec.at(key, name), related=related
                    )
                )


def _sides(folder: Folder, spec: GameSpec) -> tuple[str, ...]:
    """As listed, or else as the nations name them."""
    sides: dict[str, str] = {}
    for i, side in enumerate(spec.sides or [n.side for n in spec.nations.values() if n.side]):
        if spec.sides and fold(side) in sides:
            folder.report(DUPLICATE_ID(f"side '{side}' is listed twice", spec.at("sides", i)))
        sides.setdefault(fold(side), side)
    return tuple(sides.values())


def _nations(folder: Folder, spec: GameSpec, sides: tuple[str, ...]) -> Iterator[tuple[str, Nation]]:
    names = Names.declared(folder, UNKNOWN_SIDE, "sides", sides)
    regions = Names.declared(folder, UNKNOWN_REGION, "regions", spec.regions)
    for (name, nation), color in zip(spec.nations.items(), cycle(_NATION_COLORS)):
        side = names.find(nation.side, nation.at, "side")
        ceded, claims = (
            tuple(filter(None, (regions.find(text, nation.at, key, i) for i, text in enumerate(written))))
            for key, written in (("ceded", nation.ceded), ("claims", nation.claims))
        )
        yield name, Nation(name, side, nation.color or color, ceded, claims, nation)


def _terrain_as_written(maps: Mapping[str, GameMap]) -> dict[str, TerrainSpec]:
    return dict.fromkeys((kind for map in maps.values() for kind in map.terrain.values()), TerrainSpec())


def _charts(folder: Folder, spec: GameSpec, pictures: Pictures) -> Iterator[Chart]:
    for name, chart in spec.charts.items():
        if PurePosixPath(chart.file).suffix.lower() in _PICTURES:
            if picture := pictures.get(chart.file, chart.at("file")):
                yield Chart(name, picture)
        elif sheet := read_sheet(folder, chart):
            yield Chart(name, None, tuple(map(tuple, sheet.rows)))


def _documents(folder: Folder, spec: GameSpec) -> "Iterator[Document]":
    for file in spec.documents:
        if name := folder.locate(file.file, file.at("file")):
            reader = partial(read_document, name=name, findings=folder.findings, encoding=file.encoding)
            if document := folder.read(name, reader):
                yield document
