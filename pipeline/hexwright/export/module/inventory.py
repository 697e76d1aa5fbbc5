"""The window that lists the units in play."""

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add
from hexwright.model.in_play import NEUTRAL_FOLDER
from hexwright.vassal.sequence import decode

_PRIVATE_WINDOWS = ("VASSAL.build.module.PrivateMap", "VASSAL.build.module.PlayerHand")


def add_inventory(builder: ModuleBuilder) -> None:
    """Add the inventory, once the module has all its maps."""
    if not builder.game.units:
        return
    # Of a hidden piece, it would give away any property but the name, so it shows no other.
    add(
        builder.root, "Inventory", name="Inventory", text="", tooltip="List the units in play",
        icon=builder.draw_icon("inventory"), include=_write_filter(builder),
        groupBy=["Side", NEUTRAL_FOLDER, "CurrentMap"],
        nonLeafFormat="$PropertyValue$", leafFormat="$PieceName$: $LocationName$", sortPieces=True,
        sortFormat="$PieceName$ $LocationName$", sorting="alpha", drawPieces=True, pieceZoom=0.4,
        centerOnPiece=True, forwardKeystroke=True, showMenu=True,
    )  # fmt: skip


def _write_filter(builder: ModuleBuilder) -> str:
    """An expression for the units that the player may know of: none in a cup, or in another's window.

    The engine would show the latter as unknown, but its Save button writes their names and places.
    """
    tests = ['Kind=="Unit"', 'DeckName==""']
    for window in builder.root:
        if window.tag not in _PRIVATE_WINDOWS:
            continue
        rights = [f'!GetString("CurrentMap").equals("{window.get("mapName")}")']
        rights += [
            f'GetString("PlayerSide").equals("{side}")' for side in decode(window.get("side", ""), ",")
        ]
        tests.append(f"({' || '.join(rights)})")
    return f"{{{' && '.join(tests)}}}"
