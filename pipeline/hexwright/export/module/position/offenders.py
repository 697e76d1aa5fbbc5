"""Finding the pieces or the hexes that break a rule, and putting them in words."""

from collections.abc import Sequence

from hexwright.board.location import Location
from hexwright.export.module.pieces.naming import (
    BEFORE_FIGURES,
    BEFORE_NAME,
    BEFORE_PLACE,
    CAN_NAME,
    DOLLAR,
    NAME_YOURSELF,
    NAMED,
    NAMING,
)
from hexwright.export.module.position.steps import AidSteps
from hexwright.export.module.translation.choices import choose, write_text
from hexwright.export.module.translation.code import (
    all_of,
    any_of,
    concatenate,
    is_positive,
    pick,
    publish_for_piece,
    quote,
    quote_filter,
    read_integer,
    read_text,
    store_text,
)
from hexwright.export.module.translation.counting import count_in_windows, count_plainly
from hexwright.export.module.translation.piece_reader import IS_HIDDEN
from hexwright.export.module.translation.reading import EngineReading
from hexwright.model.in_play import UNIT_ID
from hexwright.vassal.text import guard_text

# A list that is longer is cut short, since the chat is slow, and nobody reads on.
_MOST_ENTRIES = 60
# Each place that is sought on a base takes a dozen looks at every piece.
_MOST_SOUGHT = 5
# Global properties: the locations after the first and up to the second hold the next offender, and how many
# more may be sought.
_AFTER, _UP_TO, _TO_SEEK = "Aid_After", "Aid_Up_To", "Aid_To_Seek"
_IS_IN_FIRST_HALF = "Aid_First_Half"
_IS_FIRST = f"({read_integer(_IS_IN_FIRST_HALF)} == 1)"
_NAMED = read_text(NAMED)
_HAS_ROOM = f"({_NAMED}.split({quote(BEFORE_NAME)}).length <= {_MOST_ENTRIES})"


class OffenderFinder:
    def __init__(self, steps: AidSteps, reading: EngineReading) -> None:
        self._steps = steps
        self._reading = reading

    def find(
        self, condition: str, windows: Sequence[str], once_for_each_place: bool, figures: str = ""
    ) -> list[str]:
        """The steps that list the pieces which meet a condition, for `write_names` or `write_places`.

        `figures` is code for a text that each piece adds in brackets, where pieces can.
        """
        steps = self._steps
        clear = steps.assign(NAMED, quote(""))
        if self._reading.game.base:
            return clear + self._seek_places(condition, windows)
        place = read_text("LocationName")
        if len(self._reading.game.maps_with_locations) > 1:
            place = concatenate(place, quote(" on "), read_text("CurrentMap"))
        name = pick(IS_HIDDEN, quote("a hidden piece"), read_text("BasicName"))
        entry = [quote(BEFORE_NAME), quote("") if once_for_each_place else name, quote(BEFORE_PLACE), place]
        if figures:
            entry += [quote(f"{BEFORE_FIGURES}("), figures, quote(")")]
        task = publish_for_piece(steps.builder, concatenate(_NAMED, _spell(*entry)))
        tests = [condition, _HAS_ROOM]
        if once_for_each_place:
            ended = concatenate(_NAMED, quote(BEFORE_NAME))
            listed = f"{ended}.replace({quote(BEFORE_FIGURES)}, {quote(BEFORE_NAME)})"
            tests.append(f"!{listed}.contains({_spell(quote(BEFORE_PLACE), place, quote(BEFORE_NAME))})")
        return [
            *clear,
            *steps.assign(NAMING, quote(store_text(steps.builder, task))),
            *steps.send("name the pieces", NAME_YOURSELF, all_of(*tests)),
        ]

    def write_has_found(self, condition: str, windows: Sequence[str]) -> str:
        """Code for whether any piece meets the condition, once `find` has listed those that can be named."""
        mute = count_plainly(windows, f"{UNIT_ID} != null && {CAN_NAME} = null")
        is_any_left = is_positive(count_in_windows(windows, quote_filter(condition)))
        return any_of(f"!{_NAMED}.isEmpty()", all_of(is_positive(mute), is_any_left))

    def write_names(self) -> str:
        """Code for "3rd Corps in 0304; 5th Corps in 0305"."""
        if self._reading.game.base:
            return concatenate(quote("in "), self.write_places())
        return self._finish(f"{_NAMED}.replace({quote(BEFORE_PLACE)}, {quote(' in ')})")

    def write_places(self) -> str:
        """Code for "0304; 0305"."""
        return self._finish(f"{_NAMED}.replaceAll({quote(f'[^{BEFORE_NAME}]*{BEFORE_PLACE}')}, {quote('')})")

    def _finish(self, entries: str) -> str:
        listed = f"{entries}.substring(1).replace({quote(BEFORE_NAME)}, {quote('; ')})"
        listed += f".replace({quote(BEFORE_FIGURES)}, {quote(' ')})"
        is_whole = f"({read_integer(_TO_SEEK)} > 0)" if self._reading.game.base else _HAS_ROOM
        ending = pick(is_whole, quote(""), quote("; and maybe more"))
        text = concatenate(f"{listed}.replace({quote(DOLLAR)}, {quote('$')})", ending)
        # A piece in a cup takes no key, and one in an older saved game lacks the trait that names it.
        advice = "use Tools > Refresh Counters to have them named"
        if self._reading.game.cups:
            advice = f"in a cup; or else {advice}"
        return pick(f"{_NAMED}.isEmpty()", quote(f"({advice})"), text)

    def _seek_places(self, condition: str, windows: Sequence[str]) -> list[str]:
        """A base's pieces cannot name themselves, so their places are found by halving the list of all."""
        steps, location = self._steps, self._reading.pieces.location
        after, up_to, last = read_integer(_AFTER), read_integer(_UP_TO), len(location.values) - 1
        middle = f"(({after} + {up_to}) / 2)"

        def write_any_up_to(end: str) -> str:
            is_there = f"({location.key} > {after} && {location.key} <= {end})"
            return f"({count_in_windows(windows, quote_filter(all_of(is_there, condition)))} > 0)"

        def name(place: object) -> str:
            text = self._reading.game.hex_name(place) if isinstance(place, Location) else ""
            return guard_text(text).replace("$", DOLLAR)

        halve = [
            *steps.assign(_IS_IN_FIRST_HALF, pick(write_any_up_to(middle), "1", "0")),
            *steps.assign(_UP_TO, pick(_IS_FIRST, middle, up_to)),
            *steps.assign(_AFTER, pick(_IS_FIRST, after, middle)),
        ]
        place = write_text(choose(up_to, map(name, location.values)))
        seek_next = [
            *steps.assign(_UP_TO, str(last)),
            *steps.run_while("halve the places", f"({up_to} - {after} > 1)", halve),
            *steps.assign(NAMED, concatenate(_NAMED, quote(BEFORE_NAME + BEFORE_PLACE), place)),
            *steps.assign(_AFTER, up_to),
            *steps.assign(_TO_SEEK, f"{read_integer(_TO_SEEK)} - 1"),
        ]
        is_more = all_of(f"({read_integer(_TO_SEEK)} > 0)", write_any_up_to(str(last)))
        start = [*steps.assign(_AFTER, "0"), *steps.assign(_TO_SEEK, str(_MOST_SOUGHT))]
        return start + steps.run_while("seek the places", is_more, seek_next)


def _spell(*texts: str) -> str:
    """Code for texts in a row, as a property can hold them."""
    return f"{concatenate(*texts)}.replace({quote('$')}, {quote(DOLLAR)})"
