"""A game in progress, read back from its save as a scenario."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from hexwright.board.location import Location
from hexwright.findings import CallError, Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.words import fold
from hexwright.model.base import ORIGIN, FixedOrigin
from hexwright.model.game import Game
from hexwright.model.game_spec import ScenarioSpec
from hexwright.model.in_play import BLOCK_EDGES, SCENARIO, STEP, UNIT_ID
from hexwright.model.maps import GameMap
from hexwright.model.pieces import BLOCK, Face, PieceState, Unit
from hexwright.model.rows import SetupRow, UnitRow
from hexwright.model.scenarios import Placement, Scenario
from hexwright.modules.contents import Contents
from hexwright.modules.ground import Ground
from hexwright.modules.opening import read_module
from hexwright.vassal.commands import AddDeck, SetProperty, SetTurn
from hexwright.vassal.logs import played, steps
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.saves import Save
from hexwright.vassal.sequence import decode, integer
from hexwright.vassal.text import simple_name, unguarded


@check("foreign-piece", "warning", Input.SAVE)
def foreign_piece() -> None:
    """A save is of another game, or has pieces on the map that are none of the game's units.

    Those pieces cannot be checked. The save may be of a version that had other units.
    """


_UnitOf = Callable[[Piece], Unit | None]
_HexAt = Callable[[Position], Location | None]


def position_of(game: Game, save: Save, name: str | None, reveal: bool, findings: list[Finding]) -> Scenario:
    """Its placements are the pieces in hexes. Unless `reveal`, a masked one keeps only its side."""
    scenario = _scenario(game, save, name)
    placements, foreign = [], []
    with _readers(game, save, reveal) as (unit_of, hex_at, module_name):
        pieces = played(save)
        for _, piece, position, holder in pieces:
            hex = None if isinstance(holder, AddDeck) else hex_at(position)
            if hex is None or (_is_owned(piece, "hide") and not reveal) or "CardId" in piece.properties():
                continue
            hidden = _is_owned(piece, "obs") and not reveal
            if (unit := unit_of(piece)) is None:
                foreign.append(hex)
                continue
            unit = _anonymous(unit) if hidden else unit
            origin = FixedOrigin(Source(save.at.file, None, game.hex_name(hex)))
            row = SetupRow.model_validate({"unit": unit.id, "hex": hex.label, ORIGIN: origin})
            step = 0 if hidden else min(_steps_lost(piece), len(unit.faces) - 1)
            placements.append(Placement(unit, row, hex, state=PieceState(step, is_secret=hidden)))
        is_known = any(unit_of(saved.piece) for saved in pieces)
    if save.metadata and (saved_by := unguarded(save.metadata.name)) not in (module_name, game.name):
        findings.append(
            foreign_piece(f"this is a save of {saved_by}, not of {module_name}", Source(save.at.file))
        )
    elif pieces and not is_known:
        findings.append(foreign_piece(f"none of its pieces is a unit of {module_name}", Source(save.at.file)))
    elif foreign:
        message = f"{len(foreign)} of the pieces in hexes are not units of {game.name}"
        findings.append(foreign_piece(message, Source(save.at.file), hexes=foreign, key="foreign"))
    # In the map's order, since the save's could tell which hidden piece is which.
    placements.sort(key=lambda p: (p.hex, p.unit.name))
    return replace(scenario, start=_turn(game, save) or scenario.start, placements=tuple(placements))


def _scenario(game: Game, save: Save, name: str | None) -> Scenario:
    """It decides which layers and statuses are in force."""
    recorded = next((unguarded(p.value) for p in save.all(SetProperty) if p.name == SCENARIO), "")
    scenarios = {fold(scenario.name): scenario for scenario in game.scenarios}
    if name and fold(name) not in scenarios:
        hint = did_you_mean(name, (scenario.name for scenario in game.scenarios))
        raise CallError(f"there is no scenario '{name}'{f'; {hint}' if hint else ''}")
    if found := scenarios.get(fold(name or recorded)):
        return found
    if len({(s.options, s.sheets, repr(s.statuses)) for s in game.scenarios}) > 1:
        raise CallError("the save does not say which scenario it is, and their rules differ; add --scenario")
    options = game.rules.options if game.rules else ()
    return next(iter(game.scenarios), None) or Scenario("Game", ScenarioSpec(), options=options)


@contextmanager
def _readers(game: Game, save: Save, reveal: bool) -> Iterator[tuple[_UnitOf, _HexAt, str]]:
    """With the name of the module that the game builds."""

    def by_id(piece: Piece) -> Unit | None:
        return game.units.get(unguarded(piece.properties().get(UNIT_ID, "")))

    def on_own_map(position: Position) -> Location | None:
        map = maps.get(position.map)
        return (
            Location(map.name, label)
            if map and (label := map.grid.label_at(position.x, position.y))
            else None
        )

    def by_slot(piece: Piece) -> Unit | None:
        stock = contents.stock_of(piece)
        return units.get(stock.key) if stock else by_id(piece) or edited.get(piece.name)

    def on_base_map(position: Position) -> Location | None:
        window = module.map(position.map)
        if window is None or (window.component.kind in ("PrivateMap", "PlayerHand") and not reveal):
            return None
        return ground.hex_at(position._replace(map=window.name))

    if game.base is None:
        maps: dict[str | None, GameMap] = {simple_name(name): map for name, map in game.maps.items()}
        yield by_id, on_own_map, game.name
        return
    with read_module(game.folder / game.base.file) as module:
        contents = Contents(module, game.base.imported)
        ground = Ground(module.layouts(save), game.maps, game.base.boards)
        units = {key: game.units[id] for id, key in game.base.slots.items() if id in game.units}
        edited = {edit.name: game.units[id] for id, edit in game.base.edits.items() if edit.name}
        yield by_slot, on_base_map, unguarded(module.name)


def _is_owned(piece: Piece, trait_id: str) -> bool:
    """Whether a mask, or invisibility, is on."""
    return any(decode(trait.state, ";")[0] not in ("null", "") for trait in piece.find(trait_id))


def _anonymous(unit: Unit) -> Unit:
    name = f"a hidden {unit.side} piece" if unit.side else "a hidden piece"
    row = UnitRow.model_validate({"id": name, "kind": "block", "count": "unlimited"})
    return Unit(name, name, BLOCK, None, unit.side, "#808080", (Face(None),), row, count=None)


def _steps_lost(piece: Piece) -> int:
    for trait in piece.traits:
        if trait.id in ("PROP", "emb2", "rotate") and trait.get("name") == STEP:
            return (
                -integer(trait.state) % BLOCK_EDGES
                if trait.id == "rotate"
                else max(0, integer(trait.state) - 1)
            )
    return 0


def _turn(game: Game, save: Save) -> int | None:
    """A built module lists its turns from 0 where the calendar ends, and counts them where it does not."""
    if game.base or not (turns := [*save.all(SetTurn), *(c for c in steps(save) if isinstance(c, SetTurn))]):
        return None
    value = integer(decode(decode(turns[-1].state, "|")[-1], ";")[0])
    return max(1, value + 1 if game.calendar.turns else value)
