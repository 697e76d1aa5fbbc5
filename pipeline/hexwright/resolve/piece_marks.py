"""The conditions and the numbers of a piece type."""

from dataclasses import replace

from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.words import fold
from hexwright.formats.yaml import duplicate_id
from hexwright.model.in_play import name_state_property
from hexwright.model.piece_spec import PieceTypeSpec
from hexwright.model.piece_types import Condition, PieceNumber, PieceType
from hexwright.resolve.pictures import Pictures
from hexwright.resolve.validate import invalid_value

# Two digits fit a badge.
_USUAL_MOST = 99


def add_conditions(piece_type: PieceType, spec: PieceTypeSpec, pictures: Pictures) -> PieceType:
    """The type with the conditions that `spec` gives. One that it has already is changed as far as stated."""
    conditions = {fold(condition.name): condition for condition in piece_type.conditions}
    for name, own in spec.conditions.items():
        condition = conditions.get(fold(name), Condition(name, own))
        condition = condition._replace(color=own.color or condition.color, text=own.text or condition.text)
        if own.key:
            condition = condition._replace(key=own.key, origin=own)
        if own.image:
            condition = condition._replace(image=own.image, picture=pictures.get(own.image, own.at("image")))
        conditions[fold(name)] = condition
    return replace(piece_type, conditions=tuple(conditions.values()))


def add_numbers(piece_type: PieceType, spec: PieceTypeSpec, diagnostics: Diagnostics) -> PieceType:
    """The type with the numbers that `spec` gives. One that it has already is changed as far as stated."""
    numbers = {fold(number.name): number for number in piece_type.numbers}
    for name, own in spec.numbers.items():
        usual = PieceNumber(name, own, start=0, least=0, most=max(_USUAL_MOST, own.start or 0, own.min or 0))
        before = numbers.get(fold(name), usual)
        least = before.least if own.min is None else own.min
        most = before.most if own.max is None else own.max
        start = min(max(before.start, least), most) if own.start is None else own.start
        if not least <= start <= most:
            diagnostics.report(
                invalid_value(
                    "{number} starts at {value}, but runs from {least} to {most}",
                    own.at("start"),
                    number=name,
                    value=start,
                    least=least,
                    most=most,
                )
            )
            least, most = min(least, start), max(most, start)
        numbers[fold(name)] = PieceNumber(before.name, own, start, least, most)
    return replace(piece_type, numbers=tuple(numbers.values()))


def report_names_alike(piece_type: PieceType, spec: PieceTypeSpec, diagnostics: Diagnostics) -> None:
    """Report a back, a condition or a number of `spec` that the type cannot tell from another."""
    places = {fold(name): spec.at_key("conditions", name) for name in spec.conditions}
    places |= {fold(name): spec.at_key("numbers", name) for name in spec.numbers}
    if spec.back:
        places[fold(spec.back)] = spec.at("back")
    earlier: dict[str, str] = {}
    for name in piece_type.state_names:
        key = name_state_property(name)
        # A clash that it has only inherited is reported where it arose.
        if key in earlier and (at := places.get(fold(name)) or places.get(fold(earlier[key]))):
            diagnostics.report(
                duplicate_id(
                    "{type} has two states called '{name}'",
                    at,
                    hint="give its back, each condition and each number a name of its own",
                    type=piece_type.name,
                    name=name,
                )
            )
        earlier[key] = name
