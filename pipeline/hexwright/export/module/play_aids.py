"""The aids to play: those that judge the position, and battles, tables and the start of a turn."""

from collections.abc import Sequence

from hexwright.export.module.battles.buttons import add_battles
from hexwright.export.module.builder import LeftToPlayers, ModuleBuilder
from hexwright.export.module.position.buttons import add_position_aids
from hexwright.export.module.routines import Routines
from hexwright.export.module.rulebooks import list_played_rules
from hexwright.export.module.table_menu import add_table_menu
from hexwright.export.module.toolbar import TurnListener
from hexwright.export.module.translation.reading import EngineReading
from hexwright.export.module.turn_news import list_news_steps
from hexwright.export.module.turn_start import add_turn_start


def add_play_aids(builder: ModuleBuilder, reshade: Sequence[str] = ()) -> list[TurnListener]:
    """Add them, and give what the turn counter is to set off. `reshade` makes shading follow the turn."""
    game, reading = builder.game, EngineReading(builder)
    editions = list_played_rules(reading)
    add_position_aids(reading, editions)
    clear_battles = add_battles(builder, editions)
    add_table_menu(builder, editions)
    if game.base:
        if game.clearings:
            reason = "the base module keeps the turn in its own way"
            builder.left_to_players.append(
                LeftToPlayers("the clearing of marks", reason, game.origin.at("calendar", "clear"))
            )
        return []
    routines = Routines(builder, "New turn")
    news = list_news_steps(routines, reading, editions)
    # No press of + begins a scenario's first turn. It is not worth a menu of its own, though.
    if news and builder.aid_buttons:
        tooltip = "Say again what arrives, what is withdrawn and what is earned"
        builder.aid_buttons.append(routines.offer("This turn's arrivals and income", tooltip, news))
    return add_turn_start(routines, news, clear_battles, reshade)
