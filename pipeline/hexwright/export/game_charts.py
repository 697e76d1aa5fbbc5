"""The charts that players get, on the screen or on paper."""

from collections.abc import Mapping
from typing import NamedTuple

from hexwright.board.network import Costs
from hexwright.model.combat_effects import CombatEffect
from hexwright.model.game import Chart, Game


def list_charts(game: Game) -> list[Chart]:
    """The game's own, and one of what its terrain costs and does."""
    if not game.declares_terrain:
        return list(game.charts)
    return [*game.charts, _make_movement_chart(game)]


class _MovementRow(NamedTuple):
    """A terrain or a feature in the movement chart."""

    name: str
    costs: Costs
    is_added: bool  # to the cost of the hex, as a river's is and a road's is not
    combat: CombatEffect
    properties: Mapping[str, str]

    @property
    def effects(self) -> dict[str, str]:
        """What it does besides its cost, by the heading of its column."""
        cells = {"Combat": str(self.combat), **self.properties}
        return {heading.capitalize(): cell for heading, cell in cells.items() if cell}

    def write_cost(self, move_class: str) -> str:
        cost = self.costs.get(move_class, self.costs.get("default"))
        if cost is None:
            return "–"
        return f"+{cost}" if self.is_added else f"{cost}"


def _make_movement_chart(game: Game) -> Chart:
    """A row for each terrain and feature, and a column for each class of unit and each effect."""
    rows = []
    for name, terrain in game.terrain_kinds.items():
        costs, is_added = terrain.added or terrain.move, terrain.added is not None
        rows.append(_MovementRow(name, costs, is_added, terrain.combat, terrain.properties))
    for name, feature in game.features.items():
        rows.append(_MovementRow(name, feature.move, not feature.link, *game.feature_effects[name]))
    classes = _list_move_classes(rows)
    headings = dict.fromkeys(heading for row in rows for heading in row.effects)

    table = [("Terrain", *classes, "others" if classes else "Movement points", *headings)]
    for row in rows:
        cells = [row.write_cost(move_class) for move_class in (*classes, "default")]
        table.append((row.name, *cells, *(row.effects.get(heading, "") for heading in headings)))
    return Chart("Terrain effects" if headings else "Movement costs", picture=None, rows=tuple(table))


def _list_move_classes(rows: list[_MovementRow]) -> list[str]:
    """The classes of unit that have a cost of their own, in the order met."""
    classes = []
    for row in rows:
        for move_class in row.costs:
            if move_class != "default" and move_class not in classes:
                classes.append(move_class)
    return classes
