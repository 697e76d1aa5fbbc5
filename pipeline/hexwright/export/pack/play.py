"""The pack's records for dice, charts, factors and the effects of the ground."""

from collections.abc import Mapping

from hexwright.export.pack.records import Record, keep_if_any, write_exact
from hexwright.model.combat_effects import NO_EFFECT, CombatEffect, StrengthChange
from hexwright.model.game import Chart
from hexwright.model.pieces import Face
from hexwright.model.play import Dice


def make_dice_record(dice: Dice) -> Record:
    return {
        "name": dice.name,
        "count": dice.number,
        "sides": dice.sides,
        "plus": dice.plus,
        **keep_if_any("faces", [face.text for face in dice.faces]),
        "asks": dice.asks,
    }


def make_chart_record(chart: Chart) -> Record:
    return {"name": chart.name, "rows": chart.rows}


def make_factors_record(face: Face) -> Record:
    record = {}
    for figure in face.figures:
        value = None if figure.value is None else write_exact(figure.value)
        record[figure.name] = {"value": value, "mark": figure.mark}
    return record


def make_effects_record(combat: CombatEffect, properties: Mapping[str, str]) -> Record:
    """The keys that a terrain or a feature has for what it does besides its cost."""
    record = keep_if_any("properties", properties)
    if combat != NO_EFFECT:
        record["combat"] = {
            "attack": _make_change_record(combat.attack),
            "defense": _make_change_record(combat.defense),
            "shift": combat.shift,
            "roll": combat.roll,
        }
    return record


def _make_change_record(change: StrengthChange) -> Record:
    return {"times": write_exact(change.times), "plus": write_exact(change.plus)}
