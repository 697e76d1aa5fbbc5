"""The base's set-ups brought up to date, and new ones made from its pieces."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from hexwright.export.base.placing import Placing
from hexwright.export.module.draft import ARRIVALS
from hexwright.export.module.windows import board_choice
from hexwright.model.base_module import INHERITED, TAKEN
from hexwright.model.game import Scenario
from hexwright.resolve.base.contents import Setup
from hexwright.vassal.archive import Metadata
from hexwright.vassal.boards import BoardChoice
from hexwright.vassal.commands import AddDeck, AddPiece, Command, SetBoards, pile_fields
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.saves import write_save
from hexwright.vassal.sequence import decode_list, encode
from hexwright.vassal.states import is_stale, refreshed
from hexwright.vassal.table_top import TableTop


def updated_save(module: Module, scenario: Scenario, setup: Setup, placing: Placing) -> bytes | None:
    """None if it needs no change."""
    assert setup.save
    table = _table(module, setup.save.commands)
    units = {key: unit for unit, key in placing.base.slots.items()}
    fresh: dict[str, Piece] = {}
    for known in setup.pieces.values():
        unit, saved = units[known.stock.key], table.piece(known.id)
        # A piece that is known only by its looks may be a variant, made on purpose.
        if unit in placing.base.edits or (saved.gpid and saved.gpid == known.stock.slot.gpid):
            if unit not in fresh:
                fresh[unit] = placing.pieces[unit].expanded(placing.prototypes)
            if is_stale(saved, fresh[unit]):
                table.replace(known.id, refreshed(saved, fresh[unit]))
    for standing, placement, position in placing.changes(scenario, setup):
        if standing and placement:
            table.replace(standing.id, placing.in_state(table.piece(standing.id), placement))
        if standing is None or standing.position != position:
            piece = table.piece(standing.id) if standing else None
            if standing:
                table.remove(standing.id)
            if placement and position:
                table.put(piece or placing.in_play(placement), position, standing.id if standing else None)
    commands = table.commands()
    if commands == setup.save.commands and not _waiting(scenario, placing):
        return None
    commands[-1:-1] = _waiting(scenario, placing)
    # What has not changed keeps its very text.
    texts = dict(zip(map(id, setup.save.commands), setup.save.texts, strict=True))
    text = encode((texts.get(id(command)) or command.encode() for command in commands), "\x1b")
    return replace(setup.save, text=text).to_bytes()


def new_save(module: Module, scenario: Scenario, placing: Placing, metadata: Metadata) -> bytes:
    """The engine adds the at-start stacks and decks itself, unless the scenario moves a piece of them."""
    taken = any(placement.row.ref == TAKEN for placement in scenario.placements)
    inherits = scenario.spec.at_start and not taken
    table = _table(module, _decks(module) if taken else ())
    for _, placement, position in placing.changes(scenario, None):
        if placement and position and not (inherits and placement.row.ref == INHERITED):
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
    return [board_choice(ARRIVALS, arrivals.board)] if arrivals and arrivals.spots else []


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
