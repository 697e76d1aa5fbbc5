"""What players see of `combat`: its tables, what their results mean, and its modifiers."""

from collections.abc import Iterator, Mapping

from hexwright.model.combat_spec import CombatSpec, CombatTableSpec, ModifierSpec

CombatChartRows = tuple[tuple[str, ...], ...]


def list_combat_charts(combat: CombatSpec) -> Iterator[tuple[str, CombatChartRows]]:
    """Each chart with its title."""
    for name, table in combat.all_tables.items():
        yield name, _lay_out_table(table, combat.dice)
    if combat.results:
        yield "Key to combat results", (("Result", "Meaning"), *combat.results.items())
    if combat.modifiers:
        yield "Combat modifiers", _lay_out_modifiers(combat.modifiers)


def _lay_out_table(table: CombatTableSpec, dice: str) -> CombatChartRows:
    return (dice, *table.headings), *((roll, *results) for roll, results in table.rows.items())


def _lay_out_modifiers(modifiers: Mapping[str, ModifierSpec]) -> CombatChartRows:
    rows = [("Name", "Effect", "When")]
    for name, modifier in modifiers.items():
        amounts = {key: getattr(modifier, key) for key in ("attack", "defense", "shift", "roll")}
        effect = ", ".join(f"{key} {amount}" for key, amount in amounts.items() if amount)
        if modifier.for_ != "battle":
            effect += f" for each {modifier.for_}"
        rows.append((name, effect, modifier.text or modifier.when or "always"))
    return tuple(rows)
