"""The battle of a worked example, with its hexes found and its figures read."""

from fractions import Fraction

from hexwright.board.location import Location
from hexwright.findings import Source
from hexwright.model.example_spec import ExampleBattleSpec
from hexwright.rules.binding.place_names import PlaceNames
from hexwright.rules.entries import ExampleBattle, StatedFigure
from hexwright.rules.errors import ExpressionError, UnknownName, errors_at
from hexwright.rules.values import NamedHex, read_number


def bind_example_battle(spec: ExampleBattleSpec, places: PlaceNames) -> ExampleBattle:
    """Raises RuleError for a hex that is unknown, or a figure that is no number."""
    sources = tuple(_find_hex(text, places, spec.at("from", i)) for i, text in enumerate(spec.from_))
    totals = {}
    for key in ("attack", "defense", "roll"):
        if (text := getattr(spec, key)) is not None:
            totals[key] = _read_figure(text, spec.at(key))
    chances = {}
    for key in ("chances", "defender_chances"):
        for result, text in getattr(spec, key).items():
            chances[key, result] = _read_figure(text, spec.at(key, result))
    return ExampleBattle(spec, sources, _find_hex(spec.to, places, spec.at("to")), totals, chances)


def _find_hex(text: str, places: PlaceNames, at: Source) -> Location:
    with errors_at(at):
        found = places.find_place(text) or places.find_hexes(text, may_be_several=False)
        if found is None:
            raise UnknownName("'{text}' is no hex or place", text=text)
    location: Location = found.value.hex if isinstance(found.value, NamedHex) else found.value
    return location


def _read_figure(text: str, at: Source) -> StatedFigure:
    """A number, which is exact, or a percentage, which is rounded to its last digit."""
    digits = text.removesuffix("%").removeprefix("+").strip()
    number = read_number(digits)
    with errors_at(at):
        if number is None:
            raise ExpressionError("'{text}' should be a number, such as 4, 1/6 or 17%", text=text)
    if not text.endswith("%"):
        return StatedFigure(text, at, Fraction(number), leeway=Fraction(0))
    last_digit = Fraction(1, 100 * 10 ** len(digits.partition(".")[2]))
    return StatedFigure(text, at, Fraction(number) / 100, leeway=last_digit / 2)
