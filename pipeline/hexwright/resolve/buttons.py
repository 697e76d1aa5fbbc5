"""`buttons` and `drawing_order`, which speak of a game's pieces as its layers have left them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.model.buttons import ButtonSpec, PieceButton
from hexwright.model.drawing_layers import USUAL_LAYER
from hexwright.model.game import Game
from hexwright.model.game_spec import GameSpec
from hexwright.model.pieces import Unit
from hexwright.model.play_spec import NO_KEY
from hexwright.modules.buttons import list_state_tests, strip_not
from hexwright.resolve.names import DefinedNames, unknown_nation, unknown_side, unknown_unit
from hexwright.resolve.unit_states import unknown_state


@check("unknown-drawing-layer", "error", Input.SETUP)
def unknown_drawing_layer() -> None:
    """`drawing_order` names a layer that no piece type is in.

    A type names its layer with `layer`. Those that name none are in the layer `units`.

    Example:
        == game.yaml
        piece_types:
          plane: {layer: air}
      - drawing_order: [units, aire]
      + drawing_order: [units, air]
    """


def add_buttons_and_order(sources: SourceFiles, spec: GameSpec, game: Game) -> Game:
    if not spec.buttons and not spec.drawing_order:
        return game
    reader = _ButtonReader(sources, game)
    buttons = tuple(reader.read(text, button) for text, button in spec.buttons.items())
    layers = {fold(layer): layer for one in game.piece_types.values() if (layer := one.layer)}
    names = DefinedNames(sources, unknown_drawing_layer, {USUAL_LAYER: USUAL_LAYER, **layers}.values())
    names.whole = has_whole_types(sources, game)
    order = names.find_each(spec.drawing_order, spec.at, "drawing_order")
    return replace(game, buttons=buttons, drawing_order=tuple(order))


def has_whole_types(sources: SourceFiles, game: Game) -> bool:
    if sources.diagnostics.lacks_names("piece_types"):
        return False
    return all(piece_type.is_whole for piece_type in game.piece_types.values())


class _ButtonReader:
    def __init__(self, sources: SourceFiles, game: Game) -> None:
        self._sources = sources
        self._game = game
        self._has_all_units = not sources.diagnostics.is_incomplete("units") and has_whole_types(
            sources, game
        )
        self._by_name = _index_units(game)
        self._piece_names = DefinedNames(sources, unknown_unit, self._by_name, self._has_all_units)

    def read(self, text: str, spec: ButtonSpec) -> PieceButton:
        game = self._game
        names = self._piece_names.find_each(spec.pieces, spec.at, "pieces")
        sides = self._find_each(spec, "side", unknown_side, game.sides)
        nations = self._find_each(spec, "nation", unknown_nation, game.nations)
        named = (
            [unit for name in names for unit in self._by_name[name]] if spec.pieces else game.units.values()
        )
        units = [
            unit
            for unit in named
            if (not spec.side or unit.side in sides) and (not spec.nation or unit.nation in nations)
        ]
        is_understood = len([*names, *sides, *nations]) == len([*spec.pieces, *spec.side, *spec.nation])
        is_whole = self._has_all_units and is_understood and self._check_states(spec, units)
        shortcut = "" if spec.key in (None, NO_KEY) else str(spec.key)
        ids = frozenset(unit.id for unit in units)
        return PieceButton(text, spec, spec.command, ids, spec.state, shortcut, is_whole)

    def _find_each(self, spec: ButtonSpec, key: str, unknown: Check, known: Iterable[str]) -> list[str]:
        names = DefinedNames.declared(self._sources, unknown, f"{key}s", known)
        return names.find_each(getattr(spec, key), spec.at, key)

    def _check_states(self, spec: ButtonSpec, units: list[Unit]) -> bool:
        """Whether some of the units can be in each state. Any other is reported."""
        known: dict[str, str] = {}
        for unit in units if spec.state else ():
            known |= {fold(name): name for name in list_state_tests(self._game, unit)}
        is_sound = True
        for index, state in enumerate(spec.state):
            if units and fold(state) not in known and strip_not(state) not in known:
                is_sound = False
                hint = did_you_mean(strip_not(state), known.values())
                at = spec.at("state", index)
                self._sources.diagnostics.report(
                    unknown_state("none of the button's pieces can be '{state}'", at, hint=hint, state=state)
                )
        return is_sound


def _index_units(game: Game) -> Mapping[str, list[Unit]]:
    """The units that each name stands for. A piece type comes first, then an id, a name, and a `type`."""
    by_type: dict[str, list[Unit]] = {name: [] for name in game.piece_types}
    by_id, by_name, by_symbol = (defaultdict[str, list[Unit]](list) for _ in range(3))
    for unit in game.units.values():
        for name in (unit.piece_type.name, *unit.piece_type.ancestors):
            by_type.setdefault(name, []).append(unit)
        by_id[unit.version_of or unit.id].append(unit)
        by_name[unit.name].append(unit)
        if unit.type:
            by_symbol[unit.type.lower()].append(unit)
    index: dict[str, list[Unit]] = {}
    for names in (by_type, by_id, by_name, by_symbol):
        taken = set(map(fold, index))
        index |= {name: units for name, units in names.items() if fold(name) not in taken}
    return index
