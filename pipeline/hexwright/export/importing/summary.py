"""What an import tells its user."""

from collections.abc import Mapping

from hexwright.model.base_module import AT_START, Imported
from hexwright.model.maps import GameMap
from hexwright.modules.cells import as_cell
from hexwright.modules.contents import ModuleIndex
from hexwright.vassal.maps import MapWindow

# More names than this make too long a line.
_MOST_SETUPS_NAMED = 8


def summarise(record: Imported, maps: Mapping[str, GameMap]) -> list[str]:
    """A line for each thing that the tables hold."""
    lines = [f"{len(record.units):,} pieces"]
    for name, map in maps.items():
        lines.append(f"{name}: {len(list(map.board)):,} {'hexes' if map.has_hexes else 'spaces'}")
    if record.boxes:
        lines.append(f"boxes: {'; '.join(record.boxes)}")
    lines += [f"{name}: {len(placements):,} placed" for name, placements in record.setups.items()]
    return lines


def list_left_out(index: ModuleIndex, record: Imported) -> list[str]:
    """A line for each kind of thing that the tables do not hold."""
    lines = _list_left_out_of_setups(index)
    lines += [f"{what}: {count:,}" for what, count in _count_left_out(index, record).items() if count > 0]
    return [*lines, "the traits of pieces, and every other component"]


def _list_left_out_of_setups(index: ModuleIndex) -> list[str]:
    lines, unread = [], []
    for name in (AT_START, *index.predefined):
        if setup := index.find_setup(name):
            lines += [f"{name}, pieces that {why}: {count:,}" for why, count in setup.left_out.items()]
        else:
            unread.append(name)
    if len(unread) > _MOST_SETUPS_NAMED:
        unread[_MOST_SETUPS_NAMED:] = [f"and {len(unread) - _MOST_SETUPS_NAMED} more"]
    if unread:
        lines.append(f"set-ups whose files are absent or cannot be read: {'; '.join(unread)}")
    return lines


def _count_left_out(index: ModuleIndex, record: Imported) -> dict[str, int]:
    """How many things of each kind the tables do not hold, by the words that describe the kind."""
    module = index.module
    cards = sum(slot.component.above("DrawPile") is not None for slot in module.slots)
    own_pieces = [
        piece for piece in index.slot_pieces.values() if not (piece.is_marker or piece.is_of_module)
    ]
    imageless = sum(
        as_cell(window.name) not in record.maps and _lacks_image(window) for window in module.maps
    )
    gridless = len(module.maps) - len(record.maps) - imageless
    listed = {*record.regions, *record.boxes}
    for spaces in record.spaces.values():
        listed.update(label for label, space in spaces.items() if space.outline)
    other_zones = len(module.all("Zone")) - len(listed)
    return {
        "maps whose board image is absent, so that their hexes cannot be counted": imageless,
        "maps with no spaces or hexes that tables can describe (set-ups name their locations)": gridless,
        "zones that hold no such hexes or spaces (set-ups can name them)": other_zones,
        "cards in decks": cards,
        "pieces that the engine cannot build": len(module.slots) - cards - len(own_pieces),
        "prototypes": len(module.prototypes),
    }


def _lacks_image(window: MapWindow) -> bool:
    return any(board.grid and not board.sized for board in window.layout().boards)
