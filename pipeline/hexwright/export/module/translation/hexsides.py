"""The features between two locations that both vary. On a large map, their pairs are too many to list."""

from hexwright.board.location import Location
from hexwright.export.module.translation.choices import (
    UNKNOWN,
    Choice,
    combine,
    find_by_name,
    write_integer,
)
from hexwright.export.module.translation.code import Untranslatable
from hexwright.rules.evaluation.field_readers import FieldReaders

# The number of a pair must fit in one of the engine's whole numbers.
_MOST_LOCATIONS = 46_000


def find_hexside(fields: FieldReaders, first: Choice, second: Choice) -> Choice:
    """The names of the features, or None. Only the pairs that have any are listed, each by a number."""
    pairs = fields.list_joined_pairs()
    # 0 is for a location with no feature, and for none.
    numbers = {hex: number for number, hex in enumerate(dict.fromkeys(hex for hex, _ in pairs), start=1)}
    if len(numbers) > _MOST_LOCATIONS:
        raise Untranslatable("its maps have too many hexsides to look up")
    stride = len(numbers) + 1

    def number_location(hex: Location | None) -> int:
        return numbers.get(hex, 0) if hex else 0

    one, other = (write_integer(end.map(number_location)) for end in (first, second))
    names = [(str(numbers[a] * stride + numbers[b]), fields.name_features(a, b)) for a, b in pairs]
    features = find_by_name(f"String.valueOf({one} * {stride} + {other})", names)
    doubts = [end.map(lambda hex: hex is UNKNOWN) for end in (first, second)]
    return combine(lambda found, *are_unknown: UNKNOWN if any(are_unknown) else found, features, *doubts)
