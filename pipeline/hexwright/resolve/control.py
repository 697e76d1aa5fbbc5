"""The hexes that a scenario gives to each side at its start."""

from functools import partial

from hexwright.board.location import Location
from hexwright.board.places import Area
from hexwright.formats.source_files import SourceFiles
from hexwright.model.game_spec import ScenarioSpec
from hexwright.resolve.names import DefinedNames, unknown_side
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.regions import Regions


def resolve_starting_control(
    sources: SourceFiles, spec: ScenarioSpec, finder: PlaceFinder, regions: Regions, turn: int
) -> dict[Location, str]:
    """The side that holds each hex which the scenario's `control` names. Of two, the later has it."""
    if not spec.control:
        return {}
    game = regions.spec
    sides = game.sides or [nation.side for nation in game.nations.values() if nation.side]
    names = DefinedNames.declared(sources, unknown_side, "sides", sides)
    find_area = partial(regions.find_area, turn=turn)
    control = {}
    for written_side, texts in spec.control.items():
        side = names.find(written_side, spec.at_key, "control", written_side)
        for i, text in enumerate(texts):
            at = spec.at("control", written_side, i)
            found = finder.parse(text, at, None, find_area, [*game.regions, *game.nations])
            hexes = found.locations if isinstance(found, Area) else finder.parser.widen(text, found)
            if side:
                control.update(dict.fromkeys(sorted(hexes), side))
    return control
