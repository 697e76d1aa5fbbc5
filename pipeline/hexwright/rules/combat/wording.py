"""A battle's sum, step by step, as players would say it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from hexwright.model.combat_effects import StrengthChange
from hexwright.model.game import Game
from hexwright.rules.combat.entries import Combat
from hexwright.rules.combat.odds import BattleSum, HitsOutcome, SideStrength, TableOutcome
from hexwright.rules.combat.strengths import NamedEffect, StrengthKind, apply_effects
from hexwright.rules.values import show_decimal

_INDENT = "  "
# A chance below this would be shown as 0%.
_LEAST_SHOWN = Fraction(1, 200)


def explain_battle(game: Game, combat: Combat, summed: BattleSum) -> list[str]:
    lines = [*_explain_side(game, summed, "attack"), *_explain_side(game, summed, "defense")]
    if summed.on_table:
        lines += _explain_column(combat, summed, summed.on_table)
        lines += _explain_roll(combat, summed)
        lines += _explain_results(combat, summed.on_table)
        return lines
    if summed.roll:
        lines += _explain_roll(combat, summed)
    for who, outcome in zip(("attackers", "defenders"), summed.hits, strict=True):
        lines += _explain_hits(combat, who, outcome)
    return lines


def name_shift(columns: int) -> str:
    return f"Shift {abs(columns)} {'right' if columns > 0 else 'left'}"


def name_hits(count: int) -> str:
    return "1 hit" if count == 1 else f"{count} hits"


def _explain_side(game: Game, summed: BattleSum, kind: StrengthKind) -> Iterator[str]:
    side: SideStrength = getattr(summed, kind)
    yield f"{kind.capitalize()}: {show_decimal(side.total)}"
    for unit in side.units:
        where = f" in {game.hex_name(unit.piece.hex)}" if unit.piece.hex else ""
        floor = ", which counts as 0" if apply_effects(unit.basic, unit.effects, kind) < 0 else ""
        yield f"{_INDENT}{unit.piece.name}{where}: {_explain_changes(unit.basic, unit.effects, kind)}{floor}"
    together = sum((unit.total for unit in side.units), Fraction(0))
    changed = apply_effects(together, summed.effects, kind)
    if any(getattr(named.effect, kind) != StrengthChange() for named in summed.effects):
        yield f"{_INDENT}In all: {_explain_changes(together, summed.effects, kind)}"
    if changed != side.total:
        yield f"{_INDENT}{show_decimal(changed)} counts as {show_decimal(side.total)}"


def _explain_changes(strength: Fraction, effects: Sequence[NamedEffect], kind: StrengthKind) -> str:
    """Such as "7 x1/2 (river) = 3.5". What multiplies comes before what adds."""
    changes = [(getattr(named.effect, kind), named.cause) for named in effects]
    steps = [
        f"{StrengthChange(times=change.times)} ({cause})" for change, cause in changes if change.times != 1
    ]
    steps += [f"{StrengthChange(plus=change.plus)} ({cause})" for change, cause in changes if change.plus]
    if not steps:
        return show_decimal(strength)
    result = show_decimal(apply_effects(strength, effects, kind))
    return " ".join([show_decimal(strength), *steps, "=", result])


def _explain_column(combat: Combat, summed: BattleSum, outcome: TableOutcome) -> Iterator[str]:
    results = outcome.table.results
    attack, defense = summed.attack.total, summed.defense.total
    measures = {
        "odds": f"{show_decimal(attack)} to {show_decimal(defense)}",
        "difference": f"A difference of {show_decimal(attack - defense)}",
        "attack": f"An attack of {show_decimal(attack)}",
    }
    on_table = f" of {outcome.table.name}" if len(combat.tables) > 1 else ""
    yield f"Column: {outcome.heading}{on_table}"
    yield f"{_INDENT}{measures[results.by]} gives {results.columns[outcome.reached].heading}"
    for cause, effect in summed.effects:
        if effect.shift:
            yield f"{_INDENT}{name_shift(effect.shift)} ({cause})"
    if outcome.column != outcome.reached + summed.shift:
        yield f"{_INDENT}The table ends at {outcome.heading}"


def _explain_roll(combat: Combat, summed: BattleSum) -> Iterator[str]:
    yield f"Roll: {combat.dice.name} {summed.roll:+}" if summed.roll else f"Roll: {combat.dice.name}"
    for cause, effect in summed.effects:
        if effect.roll:
            yield f"{_INDENT}{effect.roll:+} ({cause})"


def _explain_results(combat: Combat, outcome: TableOutcome) -> Iterator[str]:
    yield "Chances:"
    all_ways = combat.dice.sides**combat.dice.number
    ways = {result: f"{chance * all_ways}/{all_ways}" for result, chance in outcome.chances.items()}
    name_width, ways_width = max(map(len, ways)), max(map(len, ways.values()))
    for result, chance in outcome.chances.items():
        figures = f"{result:<{name_width}}  {ways[result]:>{ways_width}}  {_show_percent(chance)}"
        yield f"{_INDENT}{figures}  {combat.explain_result(result) or ''}".rstrip()


def _explain_hits(combat: Combat, who: str, outcome: HitsOutcome) -> Iterator[str]:
    assert combat.hits is not None
    if not outcome.dice:
        yield f"The {who} roll no dice"
        return
    way = "more" if combat.hits.is_at_least else "less"
    pools = [f"{count}d{combat.dice.sides} for {needed} or {way}" for needed, count in outcome.dice.items()]
    mean = sum(hits * chance for hits, chance in outcome.chances.items())
    yield f"The {who} roll {' and '.join(pools)}, and hit {float(mean):.2f} times on average"
    for hits, chance in outcome.chances.items():
        if chance >= _LEAST_SHOWN:
            yield f"{_INDENT}{name_hits(hits):<7}  {_show_percent(chance)}"


def _show_percent(chance: Fraction) -> str:
    return " <1%" if chance < _LEAST_SHOWN else f"{float(chance):>4.0%}"
