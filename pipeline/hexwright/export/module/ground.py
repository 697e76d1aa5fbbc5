"""What a module tells of the ground: the terrain, place, territory and regions of each hex or space."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.board.location import Location, Locations
from hexwright.export.module.elements import add
from hexwright.export.module.terrain_properties import describe_terrains
from hexwright.model.game import Game
from hexwright.model.maps import GameMap, split_terrain
from hexwright.vassal.text import guard_text

# Whereabouts follows a location in reports. OtherRegions has those that it leaves out, for tooltips.
GROUND_PROPERTIES = (
    "Terrain", "Territory", "RightfulTerritory", "Place", "Regions", "Whereabouts", "OtherRegions",
)  # fmt: skip
# In letters. A region is named in a report only if all that follows the location then stays within this.
_LONGEST_WHEREABOUTS = 36


class RegionSpell(NamedTuple):
    """A region that a hex is in, and when."""

    name: str
    turns: str  # in words. It is empty if the hex is in the region all game long

    def describe(self) -> str:
        return f"{self.name} ({self.turns})" if self.turns else self.name


class GroundFacts(NamedTuple):
    """What pieces can read of the ground. Hexes that agree in all of it share a zone."""

    place: str
    terrain: str
    territory: str  # the nation that the map gives it to
    rightful: tuple[str, ...]  # the nations whose Rightful Territory it is in
    regions: tuple[RegionSpell, ...]  # the smallest first
    of_terrain: tuple[tuple[str, str], ...] = ()  # more properties, which follow from the terrain

    def summarize(self) -> str:
        """All of it in a line, to name a zone by."""
        claims = [f"claimed by {nation}" for nation in self.rightful if nation != self.territory]
        regions = [region.name for region in self.regions]
        return " - ".join(filter(None, [self.place, self.terrain, self.territory, *claims, *regions]))

    @property
    def whereabouts(self) -> str:
        """What follows the location in a report."""
        names = self._list_whereabouts()
        return f" ({', '.join(names)})" if names else ""

    def add_properties(self, zone: Element) -> None:
        """Give a zone those of GROUND_PROPERTIES that have a value."""
        whereabouts = self._list_whereabouts()
        others = [region.describe() for region in self.regions if region.name not in whereabouts]
        values = (
            self.terrain,
            self.territory,
            ", ".join(self.rightful),
            self.place,
            ", ".join(region.name for region in self.regions),
            self.whereabouts,
            f" · {', '.join(others)}" if others else "",
        )
        for name, value in (*zip(GROUND_PROPERTIES, values, strict=True), *self.of_terrain):
            if value:
                add(zone, "properties.ZoneProperty", name=name, initialValue=guard_text(value))

    def _list_whereabouts(self) -> list[str]:
        """The place, the smallest region that holds all game long if there is room, and the territory."""
        lasting = [region.name for region in self.regions if not region.turns]
        for region in [*lasting[:1], ""]:
            names = list(dict.fromkeys(filter(None, (self.place, region, self.territory))))
            if len(", ".join(names)) <= _LONGEST_WHEREABOUTS:
                break
        return names


def gather_ground_facts(game: Game, map: GameMap) -> dict[str, GroundFacts]:
    """The facts of each of the map's hexes or spaces, by its label."""
    claimants = _index_by_label(map, game.territories(1).rightful)
    regions = _index_regions(game, map)
    of_terrain = describe_terrains(game)
    spell_terrain = cache(lambda terrain: ", ".join(split_terrain(terrain)))
    facts = {}
    for label in map.board:
        places = game.places_at.get(Location(map.name, label))
        terrain = map.terrain.get(label, "")
        facts[label] = GroundFacts(
            # A space's own name is not said twice.
            place=", ".join(place.name for place in places if place.name != label) if places else "",
            terrain=spell_terrain(terrain),
            territory=map.nation.get(label, ""),
            rightful=tuple(claimants.get(label, ())),
            regions=tuple(regions.get(label, ())),
            of_terrain=of_terrain.get(terrain, ()),
        )
    return facts


def find_region_extents(game: Game) -> dict[str, Locations]:
    """Each region as it stands on the first turn on which it holds anything."""
    extents = {}
    for name in game.regions:
        for turn in sorted(game.eras):
            if locations := game.eras[turn].regions.get(name):
                extents[name] = locations
                break
    return extents


def _index_regions(game: Game, map: GameMap) -> dict[str, list[RegionSpell]]:
    """For each label on the map, the regions that ever hold it. Those that begin smallest come first."""
    extents = find_region_extents(game)
    spells = defaultdict(list)
    for name in sorted(extents, key=lambda name: len(extents[name])):
        history = {turn: era.regions[name] for turn, era in game.eras.items()}
        is_fixed = len(set(history.values())) == 1
        for location in frozenset().union(*history.values()):
            if location.map != map.name:
                continue
            is_held = {} if is_fixed else {turn: location in held for turn, held in history.items()}
            spells[location.label].append(RegionSpell(name, _describe_turns(is_held)))
    return spells


def _index_by_label(map: GameMap, extents: Mapping[str, Locations]) -> dict[str, list[str]]:
    """For each label on the map, the names of the extents that hold it, in their order."""
    names_at = defaultdict(list)
    for name, locations in extents.items():
        for location in locations:
            if location.map == map.name:
                names_at[location.label].append(name)
    return names_at


def _describe_turns(is_held: Mapping[int, bool]) -> str:
    """Words such as "turns 1–3, from turn 8", or none for all game long. The keys are eras' starts."""
    spans = []
    since = None
    for turn, holds in sorted(is_held.items()):
        if holds and since is None:
            since = turn
        elif not holds and since is not None:
            spans.append(f"turn {since}" if since == turn - 1 else f"turns {since}–{turn - 1}")
            since = None
    if since is not None and since > 1:
        spans.append(f"from turn {since}")
    return ", ".join(spans)
