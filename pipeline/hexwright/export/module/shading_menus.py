"""The menus that switch shading on and off, and the steps by which it follows the turn."""

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add
from hexwright.export.module.names import list_engine_names
from hexwright.export.module.routines import Routines
from hexwright.export.module.shading import Shading, shade_regions, shade_sheets, shade_territories
from hexwright.export.module.toolbar import add_property
from hexwright.export.module.translation.choices import write_is
from hexwright.export.module.translation.code import all_of, pick, quote, read_text
from hexwright.export.module.translation.reading import EngineReading
from hexwright.vassal.text import guard_text

# A longer menu would run off a small screen, so it is split.
_LONGEST_MENU = 25


def add_shading_switches(builder: ModuleBuilder) -> list[str]:
    """Add the switches and the menus of territories and of regions. Give the steps for a change of turn."""
    game, buttons = builder.game, _ShadingButtons(builder)
    for shading in shade_sheets(game):
        add_property(builder, shading.switch)
    if texts := buttons.add_all(shade_territories(game)):
        _add_menu(builder, "Territories", "Shade a nation's Rightful Territory", "territory", texts)
    if texts := buttons.add_all(shade_regions(game)):
        _add_menu(builder, "Regions", "Shade a region", "region", texts)
    return buttons.following


class _ShadingButtons:
    def __init__(self, builder: ModuleBuilder) -> None:
        self._builder = builder
        self._routines = Routines(builder, "Shading")
        self._reading = EngineReading(builder)
        self._texts: list[str] = []  # a menu finds its buttons by their text, so no two may have the same
        self.following: list[str] = []

    def add_all(self, shadings: list[Shading]) -> list[str]:
        """Add a button that switches each shading on and off, and give their texts."""
        texts = []
        for shading in shadings:
            if not shading.maps:
                continue
            (text,) = list_engine_names([f"Shade {shading.name}"], self._texts)
            self._texts.append(text)
            texts.append(text)
            # The switch is set to its own name, or to nothing if it holds that already.
            toggle = f'{shading.switch}=="{shading.switch}" ? "" : "{shading.switch}"'
            if shading.history:
                steps = [self._routines.assign(shading.switch, toggle), *self._follow_turn(shading)]
                self._routines.offer(text, text, steps)
            else:
                add(
                    add_property(self._builder, shading.switch), "properties.ChangePropertyButton", text=text,
                    tooltip=text, propChanger=["P", f"{{{toggle}}}"], reportFormat="",
                )  # fmt: skip
        return texts

    def _follow_turn(self, shading: Shading) -> list[str]:
        """The steps that pass its switch on to this turn's stage, and say so if there is none."""
        assert shading.history is not None
        extent, switch = self._reading.era.map(shading.history.get), read_text(shading.switch)
        steps = []
        for stage in shading.stages:
            is_due = write_is(extent, stage.locations)
            steps.append(self._routines.assign(stage.switch, pick(is_due, switch, quote(""))))
        self.following += steps
        is_idle = all_of(f"!{switch}.isEmpty()", write_is(extent, frozenset()))
        excuse = quote(guard_text(f"Nothing is shaded for {shading.name} on this turn"))
        return [*steps, self._routines.say(pick(is_idle, excuse, quote("")))]


def _add_menu(builder: ModuleBuilder, title: str, tooltip: str, icon: str, buttons: list[str]) -> None:
    """Add a menu of the buttons. Many are sorted into submenus, each named by its first and last."""
    items = buttons
    if len(buttons) > _LONGEST_MENU:
        items, in_order = [], sorted(buttons, key=str.casefold)
        for start in range(0, len(in_order), _LONGEST_MENU):
            part = in_order[start : start + _LONGEST_MENU]
            text = f"{part[0]} … {part[-1].removeprefix('Shade ')}"
            add(builder.root, "ToolbarMenu", name=text, text=text, menuItems=part)
            items.append(text)
    add(
        builder.root, "ToolbarMenu", name=title, text=title, tooltip=tooltip, icon=builder.draw_icon(icon),
        menuItems=items,
    )  # fmt: skip
