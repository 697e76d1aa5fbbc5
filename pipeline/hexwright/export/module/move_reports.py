"""What a map writes in the chat when pieces are dragged on it: one line for each stack.

Such a line cannot read the zone that the stack has landed in. So it looks the location up in a text.
"""

from collections import defaultdict

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import XmlValue, add, find_or_add
from hexwright.export.module.ground import gather_ground_facts
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.vassal.text import guard_text

_MOVED = "Moved $pieceName$: $previousLocation$ → $location$"
_ADDED = "Added $pieceName$ in $location$"
# The engine would read a location such as 10.10 as a number, unless a method is called on it.
_FROM, _TO = "previousLocation.toString()", "location.toString()"


def add_move_reports(builder: ModuleBuilder, map: GameMap) -> dict[str, XmlValue]:
    """Add what a map's reports need, and give their formats. A private map reports nothing."""
    moved, added = _MOVED, _ADDED
    if map.private_to:
        moved = added = ""
    elif (gazetteer := _write_gazetteer(builder.game, map)) and not _has_backslash(builder.game):
        name = f"Whereabouts on {builder.maps[map.name]}"
        add(
            find_or_add(builder.root, "properties.GlobalTranslatableMessages"),
            "properties.GlobalTranslatableMessage", name=name, initialValue=gazetteer,
            description="For the map's reports: locations, and then what is said of them",
        )  # fmt: skip
        text = f'GetString("{name}")'
        where = f'{_TO} + {text}.substring({text}.indexOf("¦" + {_TO} + "¦") + 1).split("[«»]", 3)[1]'
        moved = f'{{"Moved " + pieceName + ": " + {_FROM} + " → " + {where}}}'
        added = f'{{"Added " + pieceName + " in " + {where}}}'
    return {"moveWithinFormat": moved, "moveToFormat": moved, "createFormat": added}


def _write_gazetteer(game: Game, map: GameMap) -> str:
    """A text such as «»¦0101¦0102¦« (Bigtown)». The first, empty entry serves any other location."""
    labels_by_text = defaultdict(list)
    for label, facts in gather_ground_facts(game, map).items():
        labels_by_text[facts.whereabouts].append(label)
    labels_by_text.pop("", None)
    entries = []
    for text, labels in labels_by_text.items():
        said = guard_text(text).replace("«", "‹").replace("»", "›")
        entries.append(f"¦{guard_text('¦'.join(labels))}¦«{said}»")
    return "«»" + "".join(entries) if entries else ""


def _has_backslash(game: Game) -> bool:
    """Whether a location's name has one. The engine pastes the name into code, and escapes only quotes."""
    names = [*game.places, *(label for map in game.maps.values() for label in map.board)]
    return "\\" in "".join(names)
