"""A pack back into a Game with its rules.

The rules are written out as game.yaml would have them, and bound anew from their text. So they are asked by
the one evaluator, and a caller's own expression can use their terms and tables.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from hexwright.findings import CallError
from hexwright.model.game import Game
from hexwright.model.pack import Pack, PackPlacement
from hexwright.model.pack.combat import PackCombat, PackCombatTable, PackEntry, PackModifier
from hexwright.model.pack.rules import PackRules, PackStatus, PackVictory
from hexwright.model.rules import OwnHeadings, PatchedRules, Rules
from hexwright.model.rules_spec import RulesSpec
from hexwright.model.scenarios import Placement, Scenario
from hexwright.resolve.own_headings import list_own_headings
from hexwright.resolve.pack import game_from_pack, unpack_placement

_WrittenEntry = dict[str, Any]

# The keys that the pack has under the same names as game.yaml, for each kind of entry that has only such.
_PLAIN_KEYS = {
    "terms": ("means",),
    "rules": ("when", "unless", "require", "count", "min", "max", "exactly", "severity", "scenarios"),
    "tables": ("by", "columns", "rows", "assume"),
    "income": ("of", "to", "when", "amount"),
    "budgets": ("choices", "total", "require", "remainder"),
}


def game_with_rules_from_pack(pack: Pack) -> Game:
    """The game, with an edition of the rules for each scenario. Raises CallError for a damaged pack."""
    game = game_from_pack(pack)
    editions = {rules.options: PatchedRules(_unpack_rules(rules), whole=True) for rules in pack.rules}
    editions = editions or {(): PatchedRules(RulesSpec(), whole=True)}
    headings = OwnHeadings(**pack.columns.model_dump()) if pack.columns else list_own_headings(game, ())
    rules = Rules({}, next(iter(editions)), editions, (), {}, {}, (), headings)
    if any(scenario.options not in editions for scenario in game.scenarios):
        raise CallError("this pack lacks the rules of one of its scenarios")
    return replace(game, rules=rules)


def unpack_placements(
    game: Game, scenario: Scenario, packed: Iterable[PackPlacement]
) -> tuple[Placement, ...]:
    """A caller's own pieces. Raises CallError for a unit, a step or a place that the game lacks."""
    areas = {placement.area.name: placement.area for placement in scenario.placements if placement.area}
    placements = []
    for one in packed:
        try:
            placement = unpack_placement(one, game.units, areas)
        except KeyError as lacking:
            raise CallError(f"there is no unit or area {lacking}") from None
        if not 0 <= one.step < len(placement.unit.faces):
            raise CallError(f"{one.unit} has no step {one.step}")
        if one.box and one.box not in game.places:
            raise CallError(f"there is no box '{one.box}'")
        if (hex := placement.hex) and hex.label not in game.boards.get(hex.map, ()):
            raise CallError(f"there is no '{hex.label}' on a map '{hex.map}'")
        if one.hex and not one.map:
            raise CallError(f"{one.unit} has a hex, but no map")
        placements.append(placement)
    return tuple(placements)


def _unpack_rules(rules: PackRules) -> RulesSpec:
    written: _WrittenEntry = {
        kind: _write_out(getattr(rules, kind), *keys) for kind, keys in _PLAIN_KEYS.items()
    }
    for rule in rules.rules:
        written["rules"][rule.name]["for"] = rule.subject
    written["withdrawals"] = _write_out(rules.withdrawals, "units")
    for withdrawal in rules.withdrawals:
        written["withdrawals"][withdrawal.name]["turn"] = str(withdrawal.turn)
    written["statuses"] = {status.name: _write_out_status(status) for status in rules.statuses}
    written["victory"] = {victory.name: _write_out_victory(victory) for victory in rules.victory}
    written["combat"] = _write_out_combat(rules.combat) if rules.combat else None
    try:
        return RulesSpec.model_validate(written)
    except ValidationError as failure:
        first_error, *_ = failure.errors()
        where = "/".join(map(str, first_error["loc"]))
        raise CallError(f"this pack's rules are damaged at {where}: {first_error['msg']}") from None


def _write_out_one(entry: PackEntry, *keys: str) -> _WrittenEntry:
    return {key: getattr(entry, key) for key in ("cite", "text", *keys)}


def _write_out(entries: Iterable[PackEntry], *keys: str) -> dict[str, _WrittenEntry]:
    return {entry.name: _write_out_one(entry, *keys) for entry in entries}


def _write_out_status(status: PackStatus) -> _WrittenEntry:
    changes = _write_out(status.changes, "nations", "to", "when")
    for change in status.changes:
        changes[change.name]["from"] = change.from_levels
    levels = _write_out(status.levels, "nations", "gives")
    return _write_out_one(status, "default") | {"levels": levels, "changes": changes}


def _write_out_victory(victory: PackVictory) -> _WrittenEntry:
    points = _write_out(victory.points, "to", "when", "amount")
    outright = {result.name: result.when for result in victory.outright}
    return _write_out_one(victory, "scenarios", "score", "levels") | {"points": points, "outright": outright}


def _write_out_combat(combat: PackCombat) -> _WrittenEntry:
    hits = {"at_least": combat.hits_at_least, "at_most": combat.hits_at_most}
    return _write_out_one(combat, "attack", "defense", "round", "results") | {
        "dice": combat.dice.name,
        "hits": hits if any(hits.values()) else None,
        "modifiers": {modifier.name: _write_out_modifier(modifier) for modifier in combat.modifiers},
        "tables": {table.name: _write_out_combat_table(table) for table in combat.tables},
    }


def _write_out_modifier(modifier: PackModifier) -> _WrittenEntry:
    written = _write_out_one(modifier, "when", "shift", "roll") | {"for": modifier.subject}
    for kind in ("attack", "defense"):
        for sign, amount in (
            ("x", getattr(modifier, f"{kind}_times")),
            ("+", getattr(modifier, f"{kind}_plus")),
        ):
            if amount:
                written[kind] = f"{sign} {amount}"
    return written


def _write_out_combat_table(table: PackCombatTable) -> _WrittenEntry:
    return _write_out_one(table, "when", "by") | {
        "columns": [column.heading for column in table.columns],
        "rows": {row.heading: row.results for row in table.rows},
    }
