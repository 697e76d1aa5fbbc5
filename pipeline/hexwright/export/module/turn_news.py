"""What the chat says at the start of a turn: who arrives, who is withdrawn, and what each side earns."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from hexwright.export.module.builder import LeftToPlayers
from hexwright.export.module.chat_lines import THEN, escape, show_number, tell_if
from hexwright.export.module.pieces.entering import describe_destination
from hexwright.export.module.programs import Program
from hexwright.export.module.routines import Routines
from hexwright.export.module.rulebooks import PlayedRules
from hexwright.export.module.translation import numbers
from hexwright.export.module.translation.choices import combine, fix, write_integer
from hexwright.export.module.translation.code import TRUE, Untranslatable, any_of, quote
from hexwright.export.module.translation.numbers import EngineNumber, as_number
from hexwright.export.module.translation.reading import EngineReading
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.translator import Translator
from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.model.scenarios import Placement, Scenario
from hexwright.rules.entries import Income

# A line of the chat names no more pieces. The rest are counted.
_MOST_NAMED = 12
_ZERO = as_number(fix(0))

# The text of a line, by the scenario and the turn on which it is said.
_NewsLines = dict[tuple[Scenario, int], str]


def list_news_steps(routines: Routines, reading: EngineReading, editions: Sequence[PlayedRules]) -> list[str]:
    """The steps that tell it all. There are none in a game that has nothing to tell."""
    game = reading.game
    if "announcements" in game.aids_off:
        return []
    steps = [_say_when_due(routines, reading, lines) for lines in _write_arrivals(game).values()]
    steps += [
        _say_when_due(routines, reading, lines) for lines in _write_withdrawals(game, editions).values()
    ]
    for edition in editions:
        if edition.rulebook.incomes:
            translator = edition.make_translator()
            program = Program(routines, translator)
            _tell_income(program, translator, list(edition.rulebook.incomes.values()))
            steps.append(program.finish("tell the income", edition.is_played))
    return steps


def _say_when_due(routines: Routines, reading: EngineReading, lines: _NewsLines) -> str:
    """The lines differ much in length, so they are kept one after another, and each case has its start."""
    starts, text = {"": 0}, "\N{BROKEN BAR}"
    for line in dict.fromkeys(lines.values()):
        starts[line] = len(text.encode("utf-16-le")) // 2
        text += f"{line.replace(text[0], '&#166;')}{text[0]}"
    scenario = reading.read_scenario(reading.scenarios)
    turns = {turn for _scenario, turn in lines}
    turn = reading.turn.map(lambda turn: turn if turn in turns else None)
    start = write_integer(combine(lambda *case: starts[lines.get(case, "")], scenario, turn))
    return routines.say(f"{quote(text)}.substring({start}).split({quote(text[0])}, 2)[0]")


def _write_arrivals(game: Game) -> Mapping[str | None, _NewsLines]:
    """Each side's lines."""
    due = defaultdict(list)
    for scenario in game.scenarios:
        for placement in scenario.placements:
            if placement.turn is not None:
                due[placement.unit.side, scenario, placement.turn].append(placement)
    by_side: dict[str | None, _NewsLines] = {side: {} for side in (*game.sides, None)}
    for (side, scenario, turn), placements in due.items():
        by_side[side][scenario, turn] = _write_line("Arrivals", side, _describe_arrivals(game, placements))
    return {side: lines for side, lines in by_side.items() if lines}


def _write_withdrawals(game: Game, editions: Sequence[PlayedRules]) -> Mapping[str | None, _NewsLines]:
    """Each side's lines. The schedule is one of the charts, so it is no secret."""
    due = defaultdict(list)
    for edition in editions:
        for withdrawal in edition.rulebook.withdrawals.values():
            for unit in (game.units[id] for id in withdrawal.units if id in game.units):
                for scenario in edition.scenarios:
                    due[unit.side, scenario, withdrawal.turn].append(unit)
    by_side: dict[str | None, _NewsLines] = {side: {} for side in (*game.sides, None)}
    for (side, scenario, turn), units in due.items():
        by_side[side][scenario, turn] = _write_line("Withdrawals", side, _abridge(units, _list_names))
    return {side: lines for side, lines in by_side.items() if lines}


def _write_line(what: str, side: str | None, parts: Sequence[str]) -> str:
    return f"{what}{f' of {escape(side)}' if side else ''}: {escape('; '.join(parts))}"


def _describe_arrivals(game: Game, placements: Sequence[Placement]) -> list[str]:
    """The pieces by where they enter. Those that their opponents may not know are only counted."""

    def list_by_destination(named: Sequence[Placement]) -> Iterator[str]:
        by_destination = defaultdict(list)
        for placement in named:
            by_destination[describe_destination(game, placement)].append(placement.unit)
        for destination, units in by_destination.items():
            yield "".join(_list_names(units)) + (f" → {destination}" if destination else "")

    shown = [placement for placement in placements if not _is_secret(game, placement)]
    parts = _abridge(shown, list_by_destination)
    if hidden := len(placements) - len(shown):
        parts.append(f"{hidden} hidden {'piece' if hidden == 1 else 'pieces'}")
    return parts


def _is_secret(game: Game, placement: Placement) -> bool:
    where = placement.pixel or placement.hex
    box = game.places.get(placement.box or "")
    printed = box.printed if box else None
    map = where.map if where else printed and printed.map
    return placement.unit.piece_type.is_concealed or bool(map and game.maps[map].private_to)


def _abridge(things: Sequence, describe: Callable[[Sequence], Iterator[str]]) -> list[str]:  # type: ignore[type-arg]
    parts = list(describe(things[:_MOST_NAMED])) if things else []
    return parts + ([f"{len(things) - _MOST_NAMED} more"] if len(things) > _MOST_NAMED else [])


def _list_names(units: Sequence[Unit]) -> Iterator[str]:
    """Copies of one unit are counted."""
    names = [unit.name for unit in units]
    counts = {name: names.count(name) for name in names}
    yield ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def _tell_income(program: Program, translator: Translator, incomes: Sequence[Income]) -> None:
    """A line for each recipient and resource, with its parts. One with nothing to tell is left out."""
    by_account = defaultdict(list)
    for income in incomes:
        for recipient in income.payment.recipients:
            by_account[recipient, income.resource].append(income)
    for (recipient, resource), entries in by_account.items():
        amounts, parts, tests = [_ZERO], [], []
        for place, income in enumerate(entries):
            amount = _keep_payment(program, translator, income, recipient, f"Income_{place}")
            sure = EngineNumber(amount.top, amount.bottom)
            amounts.append(numbers.pick_number(any_of(amount.doubt, amount.is_none), _ZERO, sure))
            is_paid = numbers.compare("!=", amounts[-1], _ZERO).holds
            parts.append(tell_if(is_paid, f"{THEN}{escape(income.name)}: ", show_number(sure)))
            parts.append(tell_if(amount.doubt, f"{THEN}{escape(income.name)} is not counted"))
            tests += [is_paid, amount.doubt]
        is_partial = any_of(*tests[1::2])
        total = [
            show_number(numbers.total(amounts)),
            quote(f" {escape(resource)}"),
            tell_if(is_partial, " so far"),
        ]
        program.say(quote(f"Income of {escape(recipient)}: "), *total, *parts, only_if=any_of(*tests))


def _keep_payment(
    program: Program, translator: Translator, income: Income, recipient: str, property: str
) -> EngineNumber:
    try:
        return program.keep_number(
            property, translator.translate_number(income.payment, Scope(subject=fix(recipient)))
        )
    except Untranslatable as refusal:
        left = LeftToPlayers(f"the income '{income.name}'", refusal.reason, income.origin.at())
        program.routines.builder.left_to_players.append(left)
        return _ZERO._replace(doubt=TRUE)
