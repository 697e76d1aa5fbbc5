"""Who attacks, and which hex. The attacker is the side of the player who asks, if that has one."""

from typing import NamedTuple

from hexwright.board.nouns import adapt_wording
from hexwright.export.module.battles.selection import IS_SELECTED, RunningValue, SelectionProgram
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.chat_lines import escape
from hexwright.export.module.names import name_for_engine
from hexwright.export.module.translation.choices import (
    Choice,
    choose,
    find_by_name,
    write_integer,
    write_test,
)
from hexwright.export.module.translation.code import (
    add_up,
    all_of,
    any_of,
    is_positive,
    negate,
    pick,
    quote_filter,
    read_integer,
    read_text,
)
from hexwright.export.module.translation.counting import count_in_windows
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.rules.values import GamePiece

# A global property that is 1 while the player is to be asked who attacks, whatever their side.
ALWAYS_ASKS = "Battle_Asks"
TARGET = "Battle_Target"
_SIDE = "Battle_Side"
# In place of the key of a location, or of the place of a side.
_NONE, _SEVERAL = "(-1)", "(-2)"


class Parties(NamedTuple):
    attacker: Choice  # the name of the side
    target: Choice  # the Location of the defenders
    # Code that runs on a selected piece.
    is_attacker: str
    is_defender: str


def list_parties(game: Game) -> list[str]:
    """Those who can attack: the sides, or in a game without any the nations."""
    return list(game.sides or game.nations)


def find_parties(program: SelectionProgram) -> Parties:
    """Add the steps that find them, and that stop with a word of advice if the selection is no battle."""
    game, pieces = program.routines.builder.game, program.translator.reading.pieces
    names = list_parties(game)

    def place_party(piece: GamePiece | None) -> int:
        party = piece and (piece.placement.unit.side if game.sides else piece.placement.unit.nation)
        return names.index(party) if party in names else len(names)

    def stop_if(condition: str, reason: str) -> None:
        program.stop_if(condition, escape(adapt_wording(reason, game.boards.values())))

    is_in_hex = write_test(pieces.is_in_hex)
    is_hidden = write_test(pieces.unit, lambda piece: piece and piece.placement.state.is_secret)
    hidden = program.count("Battle_Hidden", all_of(is_in_hex, is_hidden))
    stop_if(
        is_positive(hidden), "A hidden piece is selected. It must be revealed before the odds are worked out."
    )

    party = write_integer(pieces.unit.map(place_party))
    wheres = []
    for place in range(len(names) + 1):
        wheres.append(
            _find_where(program, f"Battle_Where_{place}", all_of(is_in_hex, f"({party} == {place})"))
        )
    present = add_up(pick(f"({where} == {_NONE})", "0", "1") for where in wheres)
    stop_if(
        all_of(f"({present} == 0)", is_positive(_count_selected_units(program))),
        "These pieces are from an older version of the module. Use Tools > Refresh Counters first.",
    )
    stop_if(
        f"({present} < 2)",
        "Select the attackers and the defenders first: click one stack, and Shift-click each of the others.",
    )

    side = _choose_side(program, names, wheres[:-1])
    stop_if(f"({_read_where(side)} == {_NONE})", "None of the attacking side's units is selected.")
    is_defender = all_of(is_in_hex, f"({party} != {side})")
    target = _find_where(program, TARGET, is_defender)
    stop_if(f"({target} == {_SEVERAL})", "The defenders are in more than one hex. Select those of one.")
    is_attacker = all_of(is_in_hex, f"({party} == {side})")
    return Parties(choose(side, names), Choice(target, pieces.hex.values), is_attacker, is_defender)


def _count_selected_units(program: SelectionProgram) -> str:
    """Code that finds even those that lack the traits to answer. It is slow: it looks at every piece."""
    reading = program.translator.reading
    is_unit = write_test(reading.pieces.unit, lambda piece: piece and piece.is_unit)
    condition = all_of(IS_SELECTED, is_unit, write_test(reading.pieces.is_in_hex))
    return count_in_windows(list(reading.names.locations), quote_filter(condition))


def _read_where(side: str) -> str:
    return f'GetProperty("Battle_Where_" + {side})'


def _find_where(program: SelectionProgram, property: str, condition: str) -> str:
    """Code for the key of the one hex of the units that meet a condition, or for _NONE or _SEVERAL."""
    here, so_far = program.translator.reading.pieces.hex.key, read_integer(property)
    # A test is quicker than a key, so only a unit that changes the answer is given one.
    is_news = all_of(f"({so_far} != {_SEVERAL})", condition, f"({so_far} != {here})")
    program.gather(is_news, RunningValue(property, _NONE, pick(f"({so_far} == {_NONE})", here, _SEVERAL)))
    return so_far


def _choose_side(program: SelectionProgram, names: list[str], wheres: list[str]) -> str:
    """Code for the place of the attacking side.

    For a solitaire player or a referee, it is the side that is in several hexes, since defenders are in one.
    Failing that it is the side whose phase it is, and failing that the player is asked.
    """
    builder, reading = program.routines.builder, program.translator.reading
    seats = find_by_name(read_text("PlayerSide"), _place_seats(builder, names).items(), otherwise=-1)
    side = program.keep_integer(_SIDE, write_integer(seats))
    is_open = f"({side} == {_NONE})"
    spread = _NONE
    for place, where in enumerate(wheres):
        spread = pick(f"({where} == {_SEVERAL})", str(place), spread)
    program.set(_SIDE, pick(is_open, spread, side))
    phasing = write_integer(reading.phase.map(lambda phase: _place_phasing_side(phase or "", names)))
    is_present = all_of(f"({phasing} >= 0)", f"({_read_where(phasing)} != {_NONE})")
    program.set(_SIDE, pick(all_of(is_open, is_present), phasing, side))

    must_ask = program.keep_test("Battle_Unsure", any_of(is_open, f"({read_integer(ALWAYS_ASKS)} == 1)"))
    choices = [(text, place) for place, text in enumerate(name_for_engine(names).values())]
    answer = program.ask("Battle_Answer", "Who attacks?", choices, only_if=must_ask)
    program.set(_SIDE, pick(negate(must_ask), side, write_integer(answer.map(_place_answer))))
    program.stop_if(is_open)
    return side


def _place_answer(place: int | None) -> int:
    return -1 if place is None else place


def _place_seats(builder: ModuleBuilder, names: list[str]) -> dict[str, int]:
    """The place of the side for which each player fights, by VASSAL's name for the seat."""
    game = builder.game
    places = {builder.sides[side]: place for place, side in enumerate(game.sides)}
    for seat in game.added_seats:
        parties = {game.nations[nation].side if game.sides else nation for nation in seat.nations}
        known = [place for place, name in enumerate(names) if name in (parties or {seat.side})]
        if len(known) == 1:
            places[builder.sides[seat.name]] = known[0]
    return places


def _place_phasing_side(phase: str, names: list[str]) -> int:
    """The place of the one side that a phase's name speaks of, as "Blue combat" does, or else -1."""
    words = f" {fold(phase.replace(':', ' ').replace(',', ' '))} "
    named = [place for place, name in enumerate(names) if f" {fold(name)} " in words]
    return named[0] if len(named) == 1 else -1
