"""The pack's records for combat."""

from hexwright.export.pack.play import make_dice_record
from hexwright.export.pack.records import Record, write_exact
from hexwright.export.pack.trees import TreeWriter
from hexwright.rules.combat.entries import Combat, CombatModifier, CombatTable
from hexwright.rules.entries import RulebookEntry


def make_entry_record(entry: RulebookEntry) -> Record:
    return {"name": entry.name, "cite": entry.cite, "text": entry.text}


def make_combat_record(combat: Combat, trees: TreeWriter) -> Record:
    formulas = {"attack": combat.attack, "defense": combat.defense}
    if combat.hits:
        formulas["hits_at_least" if combat.hits.is_at_least else "hits_at_most"] = combat.hits.needed
    return {
        **make_entry_record(combat),
        "dice": make_dice_record(combat.dice),
        **trees.write_formulas(**formulas),
        "round": combat.rounding,
        "modifiers": [_make_modifier_record(modifier, trees) for modifier in combat.modifiers],
        "tables": [_make_table_record(table, trees) for table in combat.tables],
        "results": combat.meanings,
    }


def _make_modifier_record(modifier: CombatModifier, trees: TreeWriter) -> Record:
    formulas = {"when": modifier.when, "shift": modifier.shift, "roll": modifier.roll}
    for kind, change in (("attack", modifier.attack), ("defense", modifier.defense)):
        if change:
            formulas[f"{kind}_times" if change.is_multiple else f"{kind}_plus"] = change.amount
    given = {key: formula for key, formula in formulas.items() if formula}
    return {**make_entry_record(modifier), "subject": modifier.role, **trees.write_formulas(**given)}


def _make_table_record(table: CombatTable, trees: TreeWriter) -> Record:
    columns, rows = [], []
    for column in table.results.columns:
        columns.append(
            {"heading": column.heading, "least": write_exact(column.least), "strict": column.is_strict}
        )
    for row in table.results.rows:
        rows.append({"heading": row.heading, "least": row.least, "most": row.most, "results": row.results})
    return {
        **make_entry_record(table),
        **trees.write_formulas(when=table.when),
        "by": table.results.by,
        "columns": columns,
        "rows": rows,
    }
