"""The base's set-ups brought up to date, and new ones made from its pieces."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count

from hexwright.export.base.placing import Placing
from hexwright.export.module.draft import ARRIVALS
from hexwright.export.module.windows import board_choice
from hexwright.model.base_module import INHERITED, TAKEN
from hexwright.model.scenarios import Scenario
from hexwright.modules.contents import Contents, Setup, image_of
from hexwright.vassal.archive import Metadata
from hexwright.vassal.boards import BoardChoice
from hexwright.vassal.commands import AddDeck, AddPiece, Command, SetBoards, pile_fields
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.saves import write_save
from hexwright.vassal.sequence import decode_list, encode
from hexwright.vassal.states import definition, refreshed
from hexwright.vassal.table_top import TableTop


def updated_save(
    contents: Contents, setup: Setup, placing: Placing, scenario: Scenario | None
) -> bytes | None:
    """None if it needs no change. One that is no scenario takes only the tables' changes to its units."""
    assert setup.save
    table = _table(contents.module, setup.save.commands)
    for piece_id, fresh in _fresh(contents, setup, placing, everything=scenario is not None):
        saved = table.piece(piece_id)
        if definition(saved) != definition(fresh) or (fresh.gpid and not saved.gpid):
            table.replace(piece_id, refreshed(saved, fresh))
    for standing, placement, position in placing.changes(scenario, setup) if scenario else ():
        if standing is None:
            assert placement and position
            table.put(placing.in_play(placement), position)
        elif placement is None or position is None:
            table.remove(standing.id)
        elif position == standing.position:
            table.replace(standing.id, placing.in_state(table.piece(standing.id), placement))
        else:
            piece = placing.in_state(table.piece(standing.id), placement)
            table.remove(standing.id)
            table.put(piece, position, standing.id)
    commands = table.commands()
    commands[-1:-1] = _waiting(scenario, placing) if scenario else []
    if commands == setup.save.commands:
        return None
    # What has not changed keeps its very text.
    texts = dict(zip(map(id, setup.save.commands), setup.save.texts, strict=True))
    text = encode((texts.get(id(command)) or command.encode() for command in commands), "\x1b")
    return replace(setup.save, text=text).to_bytes()


def _fresh(
    contents: Contents, setup: Setup, placing: Placing, everything: bool
) -> Iterator[tuple[str, Piece]]:
    """The id of each saved piece that is to follow its slot, with the slot's piece."""
    assert setup.save
    module = contents.module
    units = {key: unit for unit, key in placing.base.slots.items()}
    cards = {slot.gpid: slot for slot in module.slots if slot.gpid and slot.component.above("DrawPile")}
    expanded = cache(lambda unit: placing.pieces[unit].expanded(placing.prototypes))
    for id, saved, *_ in setup.save.pieces:
        card = module.in_play(cards[saved.gpid]) if saved.gpid in cards else None
        if card and (card.name == saved.name or image_of(card) == image_of(saved)):
            if everything:
                yield id, card
        elif stock := contents.stock_of(saved):
            old = contents.former(stock)
            # One known only by its looks, and never like its slot, may be a variant made on purpose.
            is_copy = (saved.gpid and saved.gpid == stock.slot.gpid) or (
                old and old.definition == definition(saved)
            )
            if units[stock.key] in placing.base.edits or (everything and is_copy):
                yield id, expanded(units[stock.key])


def new_save(module: Module, scenario: Scenario, placing: Placing, metadata: Metadata) -> bytes:
    """The engine adds the at-start stacks and decks itself, unless the scenario moves a piece of them."""
    taken = any(placement.ref == TAKEN for placement in scenario.placements)
    inherits = scenario.keeps_at_start and not taken
    table = _table(module, _decks(module) if taken else ())
    for _, placement, position in placing.changes(scenario, None):
        if placement and position and not (inherits and placement.ref == INHERITED):
            table.put(placing.in_play(placement), position)
    boards = [
        SetBoards(window.name, window.default_boards or [BoardChoice(name) for name in window.boards][:1])
        for window in module.maps
        if window.boards
    ]
    return write_save(
        [*table.commands(), *boards, *_waiting(scenario, placing)], metadata, complete=not inherits
    )


def _waiting(scenario: Scenario, placing: Placing) -> list[Command]:
    arrivals = placing.arrivals.get(scenario)
    return [board_choice(placing.windows[ARRIVALS], arrivals.board)] if arrivals and arrivals.spots else []


def _table(module: Module, commands: Iterable[Command]) -> TableTop:
    def identify(name: str | None) -> str | None:
        return window.id if (window := module.map(name)) else name

    layers = {
        window.id: (c.get("property"), decode_list(c.get("layerOrder")))
        for window in module.maps
        for c in window.component.all("LayeredPieceCollection")
    }

    def layer(piece: Piece, position: Position) -> str | None:
        if any(trait.get("stack") != "L" for trait in piece.find("immob")) or piece.find("mat"):
            return None
        name, order = layers.get(identify(position.map) or "", ("", []))
        return value if (value := piece.properties().get(name, "")) in order else ""

    return TableTop(commands, identify, layer)


def _decks(module: Module) -> Iterator[Command]:
    """As a new game deals them."""
    ids = (f"d{number}" for number in count(1))
    for window in module.maps:
        layout = window.layout()
        for pile in window.component.all("DrawPile"):
            if point := window.start_of(pile, layout):
                position = Position(window.name, *point)
                pieces = (module.in_play(module.slot(card)) for card in pile.all("CardSlot", "PieceSlot"))
                cards = [AddPiece(next(ids), piece.placed(*position)) for piece in pieces if piece]
                yield from cards
                face_down = pile.get("faceDown", "Always") not in ("Never", "MenuDefaultUp")
                yield AddDeck(
                    next(ids), position, [card.id for card in cards], pile_fields(pile.attributes), face_down
                )
