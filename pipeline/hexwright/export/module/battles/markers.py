"""The markers of a battle: a plaque on the defenders, and an arrow from each attacking hex.

They are one piece, which knows what it is by where it lands. Each holds all that its battle needs for a shift
or a roll. It only hands that to the module and takes it back, so its traits outlive any change to the game.
"""

from collections.abc import Iterable, Sequence

from hexwright.art.battle_marks import AttackArrow, OddsPlaque, ResultPlaque
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.chat_lines import SPACE, show_signed, tell_if
from hexwright.export.module.elements import add, add_slot
from hexwright.export.module.pieces.common import mark
from hexwright.export.module.pieces.stored import make_property, set_to
from hexwright.export.module.pieces.track_markers import MARKER_LAYER, set_global
from hexwright.export.module.slot_paths import write_path
from hexwright.export.module.toolbar import estimate_width
from hexwright.export.module.translation.code import add_message, add_up, read_integer
from hexwright.model.in_play import BATTLE_KIND, DRAWING_LAYER
from hexwright.modules import piece_commands as do
from hexwright.modules.piece_ids import BATTLE_MARKER_KEY, hash_to_id
from hexwright.vassal.keys import parse_keystroke
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import Trait, make_trait

IS_MARKER = ("Kind", BATTLE_KIND)
PLACE, UPDATE, REMOVE = (
    do.name_signal(f"{verb} the battle marker") for verb in ("place", "update", "remove")
)

# Global properties about the battle in hand. STATE holds several of them in one text.
STATE, NUMBER, ODDS, RESULT = "Battle_State", "Battle_Number", "Battle_Odds", "Battle_Result"
SHIFT, ROLL, HAND_SHIFT, HAND_ROLL = "Battle_Shift", "Battle_Roll", "Battle_Own_Shift", "Battle_Own_Roll"
# Code for all that is added to its roll.
MODIFIER = add_up(map(read_integer, (ROLL, HAND_ROLL)))
TARGET_X, TARGET_Y = "Battle_X", "Battle_Y"
# A marker's own: the number of its battle, and the same again if it lies on the defenders.
OWN_NUMBER, DEFENDED = "Marker_Battle", "Marker_Defended"

_PALETTE, _NAME = "Battle markers", "Battle"
_OWN_STATE, _OWN_ODDS, _OWN_RESULT = "Marker_State", "Marker_Odds", "Marker_Result"
_LOOK, _SHOWS_RESULT, _ACROSS, _UP = "Marker_Look", "Marker_Rolled", "Battle_Across", "Battle_Up"
_ON_PLAQUE, _ON_ARROW = "Marker_On_Plaque", "Marker_On_Arrow"
_SETTLE = do.name_signal("settle the battle marker")
_SMALL = "<small>"
_ARROWS = 12
# As shares of a counter: the height of a plaque, and how far an arrow stands from the middle of its stack.
_PLAQUE, _ARROW_DISTANCE = 0.4, 0.66
_SMALLEST_PLAQUE = 19


def make_placing_trait() -> Trait:
    """The trait by which a unit places a marker. Its offsets are messages that hold code."""
    steps = [("module.PieceWindow", _PALETTE), ("widget.ListWidget", _PALETTE), ("widget.PieceSlot", _NAME)]
    return make_trait(
        "placemark",
        key=PLACE,
        spec=write_path([(f"VASSAL.build.{tag}", name) for tag, name in steps]),
        x=f"${_ACROSS}$",
        y=f"${_UP}$",
        after_key=_SETTLE,
        # Nothing uses it, but Refresh Counters will not run without one.
        gpid=hash_to_id("place a battle marker"),
    )


def write_modifier() -> str:
    """Code for what a marker shows in place of its result, until that is rolled."""
    return tell_if(f"({MODIFIER} != 0)", f"<html>{_SMALL}roll{SPACE}", show_signed(MODIFIER))


def add_marker(
    builder: ModuleBuilder, commands: Sequence[do.PieceCommand], odds: Iterable[str], results: Iterable[str]
) -> None:
    """Add the marker to a palette that nobody sees. It has room for the longest of these odds and results."""
    _add_offsets(builder)
    traits = [
        set_global(STATE, {parse_keystroke(one.shortcut): f"${_OWN_STATE}$" for one in commands}),
        *(
            make_trait("globalhotkey", text=one.text, key=parse_keystroke(one.shortcut), send_key=one.signal)
            for one in commands
        ),
        *_make_properties(),
        *_make_looks(builder, odds, results),
        # Only a click selects it, so that it never goes along with the units.
        make_trait("immob", select="gZ", move="V", stack="R"),
        make_trait("delete", key=REMOVE),
        mark(dict([IS_MARKER, (DRAWING_LAYER, MARKER_LAYER)])),
        make_trait("piece", name=_NAME),
    ]
    palette = add(builder.root, "PieceWindow", name=_PALETTE, text="", icon="", hidden=True)
    piece = Piece(tuple(traits)).placed(None, 0, 0, str(builder.piece_ids[BATTLE_MARKER_KEY]))
    add_slot(add(palette, "widget.ListWidget", entryName=_PALETTE), piece, (builder.counter_size,) * 2)


def _add_offsets(builder: ModuleBuilder) -> None:
    """An arrow stands on the way to the target, and no more than half way."""
    across, down = f"({TARGET_X} - CurrentX)", f"({TARGET_Y} - CurrentY)"
    share = (
        f"Math.min(0.5, {round(builder.counter_size * _ARROW_DISTANCE)} / (1 + Math.hypot({across}, {down})))"
    )
    for name, length in ((_ACROSS, across), (_UP, f"-{down}")):
        add_message(builder, name, f"{{Math.round({length} * {share})}}")


def _make_properties() -> list[Trait]:
    across, down = f"({TARGET_X} - CurrentX)", f"({TARGET_Y} - CurrentY)"
    is_on_target = f"{across} == 0 && {down} == 0"
    arrow = f"(Math.round(Math.atan2({across}, -{down}) * {_ARROWS} / 2 / Math.PI) + {_ARROWS}) % {_ARROWS}"
    settled = {
        OWN_NUMBER: f"${NUMBER}$",
        DEFENDED: f"{{{is_on_target} ? {NUMBER} : 0}}",
        _ON_PLAQUE: f'{{{is_on_target} ? GetString("{NUMBER}") : ""}}',
        _ON_ARROW: f'{{{is_on_target} ? "" : GetString("{NUMBER}")}}',
        _LOOK: f"{{{is_on_target} ? 0 : 1 + {arrow}}}",
    }
    result = f'GetString("{_OWN_RESULT}")'
    updated = {
        _OWN_STATE: f"${STATE}$",
        _OWN_ODDS: f'{{{DEFENDED} > 0 ? GetString("{ODDS}") : ""}}',
        _OWN_RESULT: f'{{{DEFENDED} > 0 ? GetString("{RESULT}") : ""}}',
        _SHOWS_RESULT: f'{{{result}.isEmpty() ? 0 : {result}.contains("{_SMALL}") ? 1 : 2}}',
    }
    return [
        *(make_property(name, 0, {_SETTLE: set_to(value)}) for name, value in settled.items()),
        *(make_property(name, 0, {UPDATE: set_to(value)}) for name, value in updated.items()),
    ]


def _make_looks(builder: ModuleBuilder, odds: Iterable[str], results: Iterable[str]) -> list[Trait]:
    """Layers, and texts over them. None has an expression, so a marker is as quick to draw as a counter."""
    counter = builder.counter_size
    height = max(_SMALLEST_PLAQUE, round(counter * _PLAQUE))
    font = round(height * 0.58)

    def measure(texts: Iterable[str]) -> int:
        return max(height, *(estimate_width(text, font) for text in texts)) + font * 2 // 3

    width, result_width = height + measure(odds), measure(results) + font // 2
    top = -counter // 2
    arrows = [
        builder.draw(f"battle-arrow-{place}", AttackArrow(round(height * 1.9), place * 360 / _ARROWS))
        for place in range(_ARROWS)
    ]
    plaque = builder.draw("battle-odds", OddsPlaque(width, height))
    result = builder.draw("battle-result", ResultPlaque(result_width, height, is_rolled=True))
    modifier = builder.draw(
        "battle-modifier", ResultPlaque(measure(["roll +1"]), height - 4, is_rolled=False)
    )
    return [
        _make_label(f"${_OWN_RESULT}$", font, (0, top + height - 2)),
        _make_label(f"${_OWN_ODDS}$", font, (height // 2 - font // 6, top)),
        _make_label(f"${_ON_PLAQUE}$", font, ((height - width) // 2, top), color="255,255,255"),
        _make_label(f"${_ON_ARROW}$", font, (0, 0), color="255,255,255"),
        _make_layer("Result", _SHOWS_RESULT, ["", modifier, result], top + height - 2),
        _make_layer("Plaque", _LOOK, [plaque, *[""] * _ARROWS], top),
        _make_layer("Arrow", _LOOK, ["", *arrows], 0),
    ]


def _make_layer(name: str, followed: str, images: list[str], y: int) -> Trait:
    return make_trait(
        "emb2", name=name, images=images, follow=True, followed=followed, first_value=0, loop=False, y=y
    )


def _make_label(format: str, font: int, middle: tuple[int, int], color: str = "29,27,25") -> Trait:
    x, y = middle
    return make_trait(
        "label", format, name_format="$pieceName$", property="", font_size=font, font_style=1, color=color,
        background="", v_position="c", h_position="c", v_justify="c", h_justify="c", x=x, y=y,
    )  # fmt: skip
