"""Checks on the boxes and tracks that are printed on maps."""

from collections.abc import Iterator, Mapping
from typing import Any

from hexwright.board.location import Location
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.wording import list_first
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.model.out_of_play import Destinations, OutOfPlay
from hexwright.model.printed import PrintedArea

# Neighbours that share a printed rule overlap by less than this share of the smaller one.
_SLIVER = 0.1
_MOST_LABELS_SHOWN = 5


@check("overlapping-boxes", "warning", Input.MAP, on=Game)
def overlapping_boxes(game: Game, found: Check) -> Iterator[Finding]:
    """Two printed boxes, or cells of printed tracks, overlap.

    Where they do, a piece is in the smaller. A box that lies wholly within a larger one may well be meant,
    and is only a note. If a track's cells are too large, give it a `size`.

    Example:
        == game.yaml
        boxes:
          Reserve: {rect: [0, 0, 200, 40]}
      -   Losses: {rect: [100, 0, 200, 40]}
      +   Losses: {rect: [200, 0, 200, 40]}
    """
    owners = _name_owners(game)
    reported = set()
    for areas in game.printed_places.values():
        for smaller, larger, is_within in _find_overlaps(areas):
            pair = frozenset((owners[smaller], owners[larger]))
            if pair in reported:
                continue
            reported.add(pair)
            are_boxes = owners[smaller] == smaller and owners[larger] == larger
            yield found(
                "{smaller} overlaps {larger}, and there a piece is in {smaller}",
                game.places[smaller].at,
                related=[(game.places[larger].at, f"{larger} is printed here")],
                severity="note" if is_within and are_boxes else None,
                hexes=[Location.off_map(smaller), Location.off_map(larger)],
                smaller=smaller,
                larger=larger,
            )


@check("covered-ground", "note", Input.MAP, on=Game)
def covered_ground(game: Game, found: Check) -> Iterator[Finding]:
    """A printed box or track covers the centres of hexes or spaces.

    The box wins: a piece that is put there is in the box. A grid often runs on under a box, and then those
    hexes belong in the map's `missing`, so that no path leads through them. It is a warning if a set-up uses
    one of them.

    Example:
        == game.yaml
        boxes:
      -   Reserve: {rect: [60, 0, 100, 150]}
      +   Reserve: {rect: [60, 0, 100, 40]}
    """
    if not any(game.printed_places.values()):
        return
    owners = _name_owners(game)
    used = {placement.hex for scenario in game.scenarios for placement in scenario.placements}
    for map in game.maps.values():
        covered: dict[str, list[str]] = {}
        places = {}
        for label, name in _find_covered(map, game.printed_places[map.name]).items():
            covered.setdefault(owners[name], []).append(label)
            places[owners[name]] = game.places[name]
        for owner, labels in covered.items():
            hexes = [Location(map.name, label) for label in map.board.in_order(labels)]
            in_use = [hex.label for hex in hexes if hex in used]
            advice = "list them in the map's `missing` if they are not in play" if map.has_hexes else None
            yield found(
                "{box} covers {ground}, and a piece that is put there is in {box}",
                places[owner].at,
                hint=f"a set-up uses {in_use[0]}" if in_use else advice,
                severity="warning" if in_use or not map.has_hexes else None,
                hexes=hexes,
                key=owner,
                box=owner,
                ground=list_first([hex.label for hex in hexes], _MOST_LABELS_SHOWN),
            )


@check("telltale-box", "warning", Input.SETUP, on=Game)
def telltale_box(game: Game, found: Check) -> Iterator[Finding]:
    """A side's hidden units do not all go to one box, so the box would tell what each is.

    The module keeps the secret, and sends them all to its own Eliminated or Arrivals window instead. Give
    the side's nations the same box, or give one to the hidden units' piece type.

    Example:
        == game.yaml
        boxes: {Losses: {}}
        nations:
          Arland: {side: Blue, eliminated_to: Losses}
      -   Korsk: {side: Blue}
      +   Korsk: {side: Blue, eliminated_to: Losses}
        == units.csv
        id,name,nation,kind
        guards,Guards,Arland,block
        rifles,Rifles,Arland,block
        lancers,Lancers,Korsk,block
    """
    out_of_play = OutOfPlay(game)
    yield from _describe_divided(found, game, out_of_play.dead, "when eliminated", "nations")
    yield from _describe_divided(found, game, out_of_play.waiting, "before they arrive", "reinforcements")


def _describe_divided(found: Check, game: Game, goes: Destinations, when: str, key: str) -> Iterator[Finding]:
    for side, places in goes.divided_sides.items():
        yield found(
            "the hidden units of {side} would be told apart {when}, so they do not go to {boxes: or }",
            game.origin.at(key),
            hint="send all of them to one box",
            side=side,
            when=when,
            boxes=sorted(filter(None, places)),
        )


def _name_owners(game: Game) -> dict[str, str]:
    """What each printed place is a part of, so that a whole track gets one finding. A box is its own."""
    owners = {name: name for name, place in game.places.items() if place.printed}
    for strip in game.strips:
        owners |= {cell.name: f"the {strip.name} track" for cell in strip.cells}
    return owners


def _make_polygons(areas: Mapping[str, PrintedArea]) -> list[Any]:
    import shapely

    return [shapely.Polygon(area.outline) for area in areas.values()]


def _find_overlaps(areas: Mapping[str, PrintedArea]) -> Iterator[tuple[str, str, bool]]:
    """Each pair that overlaps, with the winner first, and whether that lies within the other."""
    if len(areas) < 2:
        return
    import shapely

    names, polygons = list(areas), _make_polygons(areas)
    touching = shapely.STRtree(polygons).query(polygons, predicate="intersects")
    for first, second in sorted(touching.T.tolist()):
        smaller, larger = polygons[first], polygons[second]
        if first < second and smaller.intersection(larger).area > _SLIVER * smaller.area:
            yield names[first], names[second], larger.covers(smaller) and not smaller.covers(larger)


def _find_covered(map: GameMap, areas: Mapping[str, PrintedArea]) -> dict[str, str]:
    """The box or cell that lies over each hex or space whose centre is covered, by label."""
    labels = list(map.board)
    if not areas or not labels:
        return {}
    import shapely

    centers = shapely.points([map.board.center(label) for label in labels])
    names = list(areas)
    covered: dict[str, str] = {}
    pairs = shapely.STRtree(centers).query(_make_polygons(areas), predicate="contains")
    for area, center in pairs.T.tolist():
        covered.setdefault(labels[center], names[area])
    return covered
