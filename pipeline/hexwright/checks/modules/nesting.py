"""Components that stand within the wrong one, as a slip of indentation or of pasting leaves them."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.modules.causes import Causes
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.index import ModuleParts
from hexwright.vassal.components import Component


class _Home(NamedTuple):
    """Where a kind of component belongs: in words, and by the kinds that may hold it."""

    words: str
    kinds: tuple[str, ...]


_MAP = _Home("a map window", ("Map", "PrivateMap", "PlayerHand", "WidgetMap"))
_PIECE_HOLDER = _Home(
    "a palette, an at-start stack or a deck",
    ("PieceWindow", "ListWidget", "PanelWidget", "TabWidget", "BoxWidget", "SetupStack", "DrawPile"),
)
_GRID_HOLDER = _Home("a board or a zone", ("Board", "ZonedGrid", "Zone"))
_ON_A_MAP = (
    "BoardPicker CounterDetailViewer DrawPile GlobalMap HidePiecesButton HighlightLastMoved ImageSaver "
    "LayeredPieceCollection LOS_Thread MapShader MassKeyCommand SetupStack StackMetrics TextSaver Zoomer"
)
_HOMES = {
    **dict.fromkeys(_ON_A_MAP.split(), _MAP),
    **dict.fromkeys(("PieceSlot", "CardSlot"), _PIECE_HOLDER),
    **dict.fromkeys(("HexGrid", "SquareGrid", "RegionGrid", "ZonedGrid"), _GRID_HOLDER),
    **dict.fromkeys(("HexGridNumbering", "SquareGridNumbering"), _Home("a grid", ("HexGrid", "SquareGrid"))),
    **dict.fromkeys(("CounterTurnLevel", "ListTurnLevel"), _Home(
        "a turn counter", ("TurnTracker", "CounterTurnLevel", "ListTurnLevel")
    )),
    "Board": _Home("a map's boards", ("BoardPicker",)),
    "Zone": _Home("a multi-zoned grid", ("ZonedGrid",)),
    "Region": _Home("an irregular grid", ("RegionGrid",)),
    "PrototypeDefinition": _Home("the prototype definitions", ("PrototypesContainer",)),
    "DeckGlobalKeyCommand": _Home("a deck", ("DrawPile",)),
    "SpecialDie": _Home("a symbolic dice button", ("SpecialDiceButton",)),
    "SpecialDieFace": _Home("a symbolic die", ("SpecialDie",)),
}  # fmt: skip


@check("misplaced-component", "warning", Input.MODULE, on=ModuleParts)
def misplaced_component(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A component is within one that cannot hold it.

    VASSAL leaves it out, or fails to open the module. Move it to where the editor would have put it. In a
    module that is kept as text, look at how far it is indented.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (part of its buildFile.xml)
        <VASSAL.build.module.Map mapName="Reserves">
      +   <VASSAL.build.module.map.Zoomer/>
        </VASSAL.build.module.Map>
      - <VASSAL.build.module.map.Zoomer/>
    """
    causes = Causes(found)
    for component in parts.find_components(*_HOMES):
        home, holder = _HOMES[component.kind], _find_holder(component)
        if holder and not component.custom and holder.kind not in home.kinds:
            causes.add("this {title} belongs in {home}", component, title=component.title, home=home.words)
    yield from causes.make_findings()


def _find_holder(component: Component) -> Component | None:
    """What it is in, folders aside. None if that is a custom class, or a place in an extension's module."""
    holder = component.parent
    while holder and holder.kind.endswith("Folder"):
        holder = holder.parent
    if holder is None or holder.custom or holder.kind == "ExtensionElement":
        return None
    return holder
