"""The sides of a draft, where its table of units gives them."""

from collections import defaultdict

from hexwright.export.drafting.draft import DraftLine
from hexwright.export.drafting.trial import DraftTrial


def add_sides(trial: DraftTrial) -> None:
    """Put each nation on the side that the column `side` gives all its units."""
    draft = trial.draft
    found: dict[str, set[str]] = defaultdict(set)
    tables = [line for line in draft.lines if line.keys == ("units",) and not line.is_held]
    are_nations_sides = all(map(_takes_nation_from_side, tables))
    for unit in trial.game.units.values() if trial.game else ():
        if are_nations_sides and unit.nation:
            found[unit.nation].add(unit.nation)
        for heading, value in unit.properties.items():
            if heading.lower() == "side" and unit.nation and str(value):
                found[unit.nation].add(str(value))
    sides = {nation: min(named) for nation, named in found.items() if len(named) == 1}
    if not sides:
        return
    nations = [line for line in draft.lines if line.keys[0] == "nations" and line.keys[1] in sides]
    for line in nations:
        line.value = {"side": sides[line.keys[1]]}
    if trial.admit(draft.add(("sides",), list(dict.fromkeys(sides.values())))):
        draft.lines.pop()
        for line in nations:
            line.value = {}


def _takes_nation_from_side(table: DraftLine) -> bool:
    match table.value:
        case {"columns": {"nation": str(heading)}}:
            return heading.lower() == "side"
    return False
