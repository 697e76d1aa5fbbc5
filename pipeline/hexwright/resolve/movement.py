"""`movement`, with its names bound."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from hexwright.findings import Source
from hexwright.findings.hints import did_you_mean
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.model.base import Located
from hexwright.model.game import Game
from hexwright.model.movement import Allowance, MoveKind, Movement, list_group_names
from hexwright.model.movement_spec import MovementSpec, SpecialMoveSpec
from hexwright.resolve.clearing import unknown_phase
from hexwright.resolve.names import DefinedNames, unknown_side
from hexwright.resolve.validate import invalid_value


def add_movement(sources: SourceFiles, spec: MovementSpec | None, game: Game) -> Game:
    """The game with its rules of movement. A name that it lacks is reported."""
    if spec is None:
        return game
    names = _MovementNames(sources, game)
    sides = DefinedNames.declared(sources, unknown_side, "sides", game.sides)
    allowances = {}
    for units, allowance in spec.allowance.items():
        if fold(units) != "default":
            names.check_units(units, spec.at_key("allowance", units))
        names.check_allowance(allowance, spec.at("allowance", units))
        allowances[fold(units)] = allowance
    movement = Movement(
        phases=names.find_phases(spec),
        allowances=allowances,
        zoc=spec.zoc,
        no_zoc=names.find_units(spec, "no_zoc"),
        ignored=names.find_units(spec, "ignore"),
        allies=frozenset(sides.find_each(spec.allies, spec.at, "allies")),
        retreat=spec.retreat,
        special=tuple(_resolve_special(names, name, special) for name, special in spec.special.items()),
    )
    return replace(game, movement=movement)


def _resolve_special(names: "_MovementNames", name: str, spec: SpecialMoveSpec) -> MoveKind:
    allowance = spec.allowance or Allowance()
    names.check_allowance(allowance, spec.at("allowance"))
    if spec.condition:
        names.check_condition(spec.condition, spec.at("condition"))
    condition = fold(spec.condition) if spec.condition else None
    return MoveKind(
        name, allowance, spec.by, names.find_phases(spec), names.find_units(spec, "units"), condition
    )


class _MovementNames:
    """The phases, units, factors and conditions of which `movement` may speak."""

    def __init__(self, sources: SourceFiles, game: Game) -> None:
        self._diagnostics = sources.diagnostics
        # A base may have a turn counter with phases of its own.
        is_whole = self._diagnostics.is_all_read() and bool(game.calendar.phases or not game.base)
        self._phases = DefinedNames(sources, unknown_phase, game.calendar.phases or game.sides, is_whole)
        groups, factors = dict.fromkeys(game.piece_types), dict.fromkeys(game.factor_names)
        conditions: dict[str, None] = {}
        for unit in game.units.values():
            groups.update(dict.fromkeys(list_group_names(unit)))
            factors.update(dict.fromkeys(unit.properties))
            conditions.update(dict.fromkeys(condition.name for condition in unit.piece_type.conditions))
            conditions.update(dict.fromkeys(filter(None, [unit.piece_type.back])))
        self.check_units = partial(self._check, "type, class, nation, side or unit", groups)
        self.check_condition = partial(self._check, "condition", conditions)
        self._check_factor = partial(self._check, "factor or column", factors)

    def find_phases(self, spec: MovementSpec | SpecialMoveSpec) -> frozenset[str]:
        self._phases.find_each(spec.phases, spec.at, "phases")
        return frozenset(map(fold, spec.phases))

    def find_units(self, spec: Located, key: str) -> frozenset[str]:
        for index, name in enumerate(getattr(spec, key)):
            self.check_units(name, spec.at(key, index))
        return frozenset(map(fold, getattr(spec, key)))

    def check_allowance(self, allowance: Allowance, at: Source) -> None:
        if allowance.name:
            self._check_factor(allowance.name, at)

    def _check(self, kind: str, known: Iterable[str], text: str, at: Source) -> None:
        """Report a name that is not known, unless it may be in something that could not be read."""
        if fold(text) not in map(fold, known) and self._diagnostics.is_all_read():
            hint = did_you_mean(text, known)
            self._diagnostics.report(
                invalid_value("there is no {kind} '{text}'", at, hint=hint, kind=kind, text=text)
            )
