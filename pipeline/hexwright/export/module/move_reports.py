"""What a map writes in the chat when pieces are dragged on it: one line for each stack.

Such a line cannot read the zone that the stack has landed in. So it looks the location up in a text.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, find_or_add
from hexwright.export.module.location_reading import LocationReading
from hexwright.model.maps import GameMap
from hexwright.vassal.text import guard_text

_MOVED = "Moved $pieceName$: $previousLocation$ → $location$"
# It may have come from a hand or from another private map, so it is not named.
_MOVED_IN_PRIVATE = "Moved a piece from $previousMap$ to $mapName$"
_ADDED = "Added $pieceName$ in $location$"
_MARKERS = "Track markers"
_FROM, _TO = "previousLocation", "location"


class _MoveFormats(NamedTuple):
    within: str
    to_map: str  # from another window
    added: str


def add_move_reports(builder: ModuleBuilder, marker_names: Sequence[str]) -> None:
    """Set the reports of the game's maps. The markers of tracks report their values instead."""
    reading = LocationReading.choose(builder.game)
    reading.respell_zones(builder.root)
    if marker_names:
        _add_text(builder, _MARKERS, f"¦{'¦'.join(marker_names)}¦", "Pieces whose moves are not reported")
    for map in builder.game.maps.values():
        formats = _MoveFormats(_MOVED, _MOVED, _ADDED)
        gazetteer = _write_gazetteer(builder, map, reading)
        origin = _write_origin(builder, map, reading.read(_FROM))
        if map.private_to:
            formats = _MoveFormats("", _MOVED_IN_PRIVATE, "")
        elif gazetteer or marker_names or origin != reading.read(_FROM):
            name = f"Whereabouts on {builder.maps[map.name]}"
            _add_text(builder, name, f"«»{gazetteer}", "Locations, and then what a report says of them")
            formats = _write_formats(name, origin, reading, has_markers=bool(marker_names))
        builder.find_window(builder.maps[map.name]).attrib.update(
            {
                "moveWithinFormat": formats.within,
                "moveToFormat": formats.to_map,
                "createFormat": formats.added,
            }
        )


def _write_formats(gazetteer: str, origin: str, reading: LocationReading, has_markers: bool) -> _MoveFormats:
    """Reports that look the location up. One that is not listed gets the first, empty entry."""
    text = f'GetString("{gazetteer}")'
    start, end = reading.read(_FROM), reading.read(_TO)
    where = f'{end} + {text}.substring({text}.indexOf("¦" + {end} + "¦") + 1).split("[«»]", 3)[1]'
    unless_marker = f'GetString("{_MARKERS}").contains("¦" + pieceName + "¦") ? "" : ' if has_markers else ""
    return _MoveFormats(
        within=f'{{{unless_marker}"Moved " + pieceName + ": " + {start} + " → " + {where}}}',
        to_map=f'{{{unless_marker}"Moved " + pieceName + ": " + {origin} + " → " + {where}}}',
        added=f'{{"Added " + pieceName + " in " + {where}}}',
    )


def _write_origin(builder: ModuleBuilder, destination: GameMap, start: str) -> str:
    """An expression for where a piece has come from: "0101 on Field", or only the name of a private map."""
    origin = start
    for map in builder.game.maps.values():
        name = builder.maps[map.name]
        if map is destination:
            continue
        if map.private_to:
            origin = f'(previousMap.toString().equals("{name}") ? "{name}" : {origin})'
        elif not map.is_gridless and len(builder.game.maps_with_locations) > 1:
            origin = f'(previousMap.toString().equals("{name}") ? {start} + " on {name}" : {origin})'
    return origin


def _add_text(builder: ModuleBuilder, name: str, text: str, description: str) -> None:
    """Add a text that expressions can read. Saves do not hold it, as they would a global property."""
    texts = find_or_add(builder.root, "properties.GlobalTranslatableMessages")
    add(texts, "properties.GlobalTranslatableMessage", name=name, initialValue=text, description=description)


def _write_gazetteer(builder: ModuleBuilder, map: GameMap, reading: LocationReading) -> str:
    """A text such as ¦0101¦0102¦« (Bigtown)», for the locations of which a report says more."""
    labels_by_text = defaultdict(list)
    ground = builder.describe_ground(map)
    texts = {facts: facts.whereabouts for facts in set(ground.values())}
    for label, facts in ground.items():
        labels_by_text[texts[facts]].append(label)
    labels_by_text.pop("", None)
    entries = []
    for text, labels in labels_by_text.items():
        said = guard_text(text).replace("«", "‹").replace("»", "›")
        listed = "¦".join(guard_text(label) for label in labels)
        entries.append(f"¦{reading.spell(listed)}¦«{said}»")
    return "".join(entries)
