"""Maps, boards, zones, decks and slots that are named but not there."""

from collections.abc import Iterator

from hexwright.checks.modules.faults import Fault, module_check
from hexwright.findings import Severity
from hexwright.modules.index import Index, Use
from hexwright.vassal.boards import Board
from hexwright.vassal.commands import SetBoards, parse_command
from hexwright.vassal.maps import ANY_BOARD, MapWindow
from hexwright.vassal.module import SLOTS
from hexwright.vassal.sequence import decode, integer
from hexwright.vassal.text import is_computed
from hexwright.vassal.traits import MARKERS


def has_fixed_boards(map: MapWindow) -> bool:
    """A map or board picker of the module's own may find its boards anywhere."""
    parts = [map.component, *(c for c in map.component.children if c.kind.endswith("Picker"))]
    return not any(part.custom for part in parts)


def _knows_grid(map: MapWindow, board: Board) -> bool:
    """Not if it has a bad number, which is reported by itself, or is of a class that is not known here."""
    parts = list(next(c for c in map.board_components if c.get("name") == board.name).walk())
    unread = board.grid is None and any(part.kind.endswith("Grid") for part in parts)
    return not unread and not any(part.custom or part.kind.startswith("Oblique") for part in parts)


def no_board(map: MapWindow, name: str) -> str:
    return f"the map '{map.name}' has no board '{name}'"


def _sends(index: Index, modes: str) -> Iterator[tuple[Use, MapWindow | None]]:
    """Each Send To Location that can be set off, with its map where that is fixed."""
    for use in index.uses("sendto"):
        if (use.trait.get("mode") or "L")[0] in modes and use.trait.get("key"):
            yield use, index.module.map(use.trait.get("map"))


def _is_fixed(name: str) -> bool:
    return bool(name.strip()) and not is_computed(name)


@module_check("undefined-map", "error")
def undefined_map(index: Index) -> Iterator[Fault]:
    """A set-up or a Send To Location trait names a map that the module lacks.

    A set-up's pieces on that map are lost. The trait uses whichever map the piece is on, which is only
    sometimes right, so that is a warning. Usually the map was renamed."""
    index.need_base()
    known = [map.name for map in index.module.maps]
    for (component, trait), map in _sends(index, "LGZR"):
        if map is None and _is_fixed(name := trait.get("map")):
            message = f"there is no map '{name}', so Send To Location stays on the piece's own"
            yield Fault(component, message, severity="warning", name=name, known=known)


@module_check("unknown-board", "error")
def unknown_board(index: Index) -> Iterator[Fault]:
    """A stack, deck, set-up or trait names a board that its map lacks.

    The stack or deck never appears; a set-up opens without its board. Usually the board was renamed. A Send
    To Location by coordinates still works, though it measures from the map's corner, so that is a warning."""
    for holder in index.components("SetupStack", "DrawPile"):
        map, name = index.module.map_of(holder), holder.get("owningBoard")
        if map and has_fixed_boards(map) and name not in (*ANY_BOARD, *map.boards):
            yield Fault(holder, no_board(map, name), name=name, known=map.boards)
    for setup in index.components("setup"):
        map, command = index.module.map_of(setup), parse_command(setup.text)
        if map and has_fixed_boards(map) and isinstance(command, SetBoards):
            for name in (board.name for board in command.boards if board.name not in map.boards):
                yield Fault(setup.parent or setup, no_board(map, name), name=name, known=map.boards)
    for (component, trait), map in _sends(index, "LG"):
        name = trait.get("board")
        if map and has_fixed_boards(map) and _is_fixed(name) and name not in map.boards:
            severity: Severity | None = index.harm(component) if trait.get("mode") == "G" else "warning"
            yield Fault(component, no_board(map, name), severity=severity, name=name, known=map.boards)


@module_check("undefined-location", "error")
def undefined_location(index: Index) -> Iterator[Fault]:
    """An at-start stack is placed at a location that its board's grid does not have.

    VASSAL reports Bad Data and uses the stack's old coordinates. A hex number needs its leading zeros. A
    stack that lies off its board is a warning."""
    for stack in index.components("SetupStack"):
        map = index.module.map_of(stack)
        board = map.board_of(stack) if map and has_fixed_boards(map) else None
        if not map or not board or stack.get("owningBoard") not in (*ANY_BOARD, board.name):
            continue
        location = stack.get("location")
        if location and stack.flag("useGridLocation"):
            if (point := map.grid_point(stack)) is None and _knows_grid(map, board):
                # Descending numbers, and so whether a hex lies in its zone, hang on the board's size.
                message = f"the board '{board.name}' has no location '{location}'"
                yield Fault(stack, message, severity=None if board.sized else "warning")
            elif point and board.sized and not board.contains(point):
                yield Fault(
                    stack,
                    f"'{location}' lies off the board '{board.name}'",
                    severity="warning",
                    key=f"off {board.name}",
                )


@module_check("undefined-destination", "error")
def undefined_destination(index: Index) -> Iterator[Fault]:
    """A Send To Location trait names a zone, region or grid location that is not there.

    The command reports Bad Data and leaves the piece where it is."""
    index.need_base()
    places = {
        (map, kind): sorted({c.get("name") for c in map.component.all(kind)})
        for map in index.module.maps
        for kind in ("Zone", "Region")
    }
    for (component, trait), map in _sends(index, "ZRG"):
        harm = index.harm(component)
        if map and not has_fixed_boards(map):
            continue
        if trait.get("mode")[0] == "G":
            board, name = map.boards.get(trait.get("board")) if map else None, trait.get("grid_location")
            if (
                map
                and board
                and board.sized
                and _is_fixed(name)
                and not board.locate(name)
                and _knows_grid(map, board)
            ):
                yield Fault(component, f"the board '{board.name}' has no location '{name}'", severity=harm)
            continue
        kind = "Zone" if trait.get("mode")[0] == "Z" else "Region"
        name = trait.get(kind.lower())
        known = [n for m in ([map] if map else index.module.maps) for n in places[m, kind]]
        if _is_fixed(name) and name not in known:
            owner = f"the map '{map.name}' has no" if map else "no map has a"
            yield Fault(component, f"{owner} {kind.lower()} '{name}'", severity=harm, name=name, known=known)


@module_check("undefined-deck", "error")
def undefined_deck(index: Index) -> Iterator[Fault]:
    """A Return To Deck trait, or a deck's own command, names a deck that is not there.

    The command reports Bad Data and the cards stay where they are."""
    index.need_base()
    decks = [deck.name for deck in index.module.all("DrawPile")]
    named = [(c, c.get("reshuffleTarget")) for c in index.components("DrawPile") if c.flag("reshufflable")]
    named += [
        (c, c.get("targetDeck")) for c in index.components("DeckSendKeyCommand") if not c.flag("variableDeck")
    ]
    for component, written in index.uses("return"):
        if not (trait := written.canonical()).flag("ask") and trait.get("key"):
            named.append((component, trait.get("deck")))
    for component, name in named:
        numbered = name.startswith("Deck") and 0 <= integer(name[4:], -1) < len(decks)
        if _is_fixed(name) and name not in decks and not numbered:
            yield Fault(
                component,
                f"there is no deck '{name}'",
                severity=index.harm(component),
                name=name,
                known=decks,
            )


@module_check("undefined-marker", "error")
def undefined_marker(index: Index) -> Iterator[Fault]:
    """A Place Marker or Replace trait points at a palette piece that is no longer there.

    The trait remembers a path through the palette, so renaming or moving the piece breaks it. VASSAL then
    reports Bad Data or, without a word, takes the first piece of the same panel. Select the piece again."""
    index.need_base()
    root = (index.module.base or index.module).root
    for component, trait in index.uses(*MARKERS):
        spec = trait.get("spec")
        if not spec.startswith("VASSAL.") or not trait.get("key"):
            continue
        steps = [[*decode(step, ":"), ""][1] for step in decode(spec, "/")]
        wanted = " > ".join(filter(None, steps))
        if (reached := root.follow(spec)) is None:
            yield Fault(component, f"there is no piece at '{wanted}'", severity=index.harm(component))
        elif not reached[1] and reached[0].kind in SLOTS:
            siblings = reached[0].parent.all(*SLOTS) if reached[0].parent else []
            known = [index.module.slot(slot).name for slot in siblings]
            # A slot with no name of its own goes by its piece's, which a label or a layer may change.
            if steps[-1] not in known and all(slot.name for slot in siblings):
                message = f"there is no piece at '{wanted}', so '{known[0]}' is placed instead"
                yield Fault(
                    component,
                    message,
                    severity=index.harm(component),
                    key=wanted,
                    name=steps[-1],
                    known=known,
                )
