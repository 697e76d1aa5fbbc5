"""The toolbar's buttons that clear conditions from every piece."""

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add
from hexwright.export.module.names import ARRIVALS
from hexwright.export.module.pieces.common import quote_in_format
from hexwright.export.module.pieces.conditions import CLEAR_ALL, name_clearing
from hexwright.export.module.pieces.way_back import IS_WAITING_IN_BOX
from hexwright.export.module.waiting import has_arrivals
from hexwright.model.in_play import name_state_property
from hexwright.vassal.text import simplify_name


def add_condition_buttons(builder: ModuleBuilder) -> None:
    """Add a menu that clears one condition or all of them, or for a lone condition just a button."""
    by_property: dict[str, str] = {}
    for piece_type in dict.fromkeys(unit.piece_type for unit in builder.game.units.values()):
        for condition in piece_type.conditions:
            by_property.setdefault(name_state_property(condition.name), condition.name)
    if not by_property:
        return
    icon = builder.draw_icon("clear-conditions")
    if len(by_property) == 1:
        (name,) = by_property.values()
        _add_button(builder, name, name_clearing(name), icon)
        return
    texts = [_add_button(builder, name, name_clearing(name)) for name in by_property.values()]
    texts.append(_add_button(builder, "all conditions", CLEAR_ALL))
    tooltip = f"Clear a condition from {_name_reached(builder)}"
    add(
        builder.root, "ToolbarMenu", description=tooltip, text="", tooltip=tooltip, icon=icon, menuItems=texts
    )


def _add_button(builder: ModuleBuilder, what: str, key: str, icon: str = "") -> str:
    """Add a button that sends a key to every piece but reinforcements, and give its text."""
    # The engine works out a button's text, so that must hold nothing that it would take for a property.
    text = f"Clear {simplify_name(what)}"
    reached = _name_reached(builder)
    tests = list_arrival_tests(builder)
    add(
        builder.root, "GlobalKeyCommand", name=text, buttonText="" if icon else text, icon=icon,
        tooltip=f"{text} from {reached}", hotkey=key, deckCount=0, reportSingle=True,
        filter=f"{{{' && '.join(tests)}}}" if tests else "",
        reportFormat=f"Cleared {quote_in_format(what)} from {reached}",
    )  # fmt: skip
    return text


def list_arrival_tests(builder: ModuleBuilder) -> list[str]:
    """Expressions that are all true unless a piece is a reinforcement that is yet to come."""
    tests = [f'CurrentMap!="{builder.name_window(ARRIVALS)}"'] if has_arrivals(builder.game) else []
    if builder.game.reinforcements:
        tests.append(f"!({IS_WAITING_IN_BOX})")
    return tests


def _name_reached(builder: ModuleBuilder) -> str:
    """The pieces that obey. A hidden piece takes keys only from a player who may move it."""
    for unit in builder.game.units.values():
        if unit.piece_type.conditions and unit.piece_type.is_concealed:
            return "every piece but other sides' hidden ones"
    return "every piece"
