"""The hexes, places and regions that an expression names. The game's one parser of places reads them."""

from collections.abc import Sequence
from functools import cached_property, partial

from hexwright.board.location import Location
from hexwright.board.places import AmbiguousPlace, Area, PlaceError, Reading
from hexwright.model.game import Game
from hexwright.model.maps import Place, Territories
from hexwright.rules.errors import ExpressionError
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.tree import Constant, Expression, HexesByTurn, NamedRegion
from hexwright.rules.value_types import HEX, PLACE, REGION, ValueType
from hexwright.rules.values import NamedHex


class PlaceNames:
    """Finds places by name. A method gives None for unknown text, and raises ExpressionError if ambiguous."""

    def __init__(self, game: Game, nation_type: ValueType) -> None:
        self._game = game
        self._nation_type = nation_type
        self._regions = {fold_identifier(name): name for name in game.regions}

    def find_region(self, word: str) -> NamedRegion | None:
        name = self._regions.get(fold_identifier(word))
        return None if name is None else NamedRegion(REGION, name)

    def find_place(self, word: str) -> Constant | None:
        """The place with this name or alias, unless the parser takes the word for another hex."""
        place = self._places.get(fold_identifier(word))
        if place is None:
            return None
        # Of two places with one alias the last counts, since games that rely on that must still build.
        readings = self._game.location_parser.readings(word)
        if len(readings) > 1 and self._game.location_parser.is_space_and_place(word):
            raise _explain_ambiguous_hex(word)
        if readings and [place.location] not in readings:
            return None
        return Constant(PLACE, NamedHex.of(place))

    def find_hexes(self, text: str, may_be_several: bool) -> Constant | None:
        """A hex; or, if there may be several, the region of a range or of a choice."""
        readings = self._game.location_parser.readings(self._spaces.get(fold_identifier(text), text))
        if not may_be_several:
            readings = [reading for reading in readings if len(reading) == 1]
        match _choose_reading(text, readings):
            case []:
                return None
            case [only]:
                return Constant(HEX, only)
            case several:
                return Constant(REGION, frozenset(several))

    def find_phrase(self, text: str) -> Expression | None:
        """The hexes of any place as a set-up table may write it, such as "within 2 hexes of Eastmark"."""
        if hexes := self.find_hexes(text, may_be_several=True):
            return hexes
        # Regions may change during the game, so the phrase is read for each era: the turns between changes.
        eras = {}
        for turn, territories in self._game.eras.items():
            area = self._parse_area(text, territories)
            if area is None:
                return None
            # "Anywhere in Korsk" gives that nation's own area, and should mean all that `Korsk` does.
            if named := self._find_region_or_nation(area.name):
                return named
            eras[turn] = area.locations
        return HexesByTurn(REGION, eras)

    def _parse_area(self, text: str, territories: Territories) -> Area | None:
        try:
            parsed = self._game.location_parser.parse(text, None, partial(self._find_area, territories))
        except AmbiguousPlace as error:
            raise _explain_ambiguous_hex(error.text) from None
        except PlaceError:
            return None
        return parsed if isinstance(parsed, Area) else None

    def _find_area(self, territories: Territories, text: str) -> Area | None:
        if region := self.find_region(text):
            return Area(region.name, territories.regions[region.name])
        if nation := self._nation_type.find_word(text):
            return Area(nation, territories.home[nation])
        return None

    def _find_region_or_nation(self, name: str) -> Expression | None:
        if region := self.find_region(name):
            return region
        if nation := self._nation_type.find_word(name):
            return Constant(self._nation_type, nation)
        return None

    @cached_property
    def _spaces(self) -> dict[str, str]:
        """The names of spaces by folded name, so that `Le_Havre` is one."""
        names: dict[str, str] = {}
        for board in self._game.boards.values():
            names |= {fold_identifier(name): name for name in board.list_names()}
        return names

    @cached_property
    def _places(self) -> dict[str, Place]:
        """The places by folded name and alias. A name goes before an alias."""
        places = {}
        for place in self._game.places.values():
            for alias in place.aliases:
                places[fold_identifier(alias)] = place
        for place in self._game.places.values():
            places[fold_identifier(place.name)] = place
        return places


def _choose_reading(text: str, readings: Sequence[Reading]) -> list[Location]:
    """The locations that a text stands for, if any. Raises ExpressionError if it can be read in two ways."""
    match readings:
        case []:
            return []
        case [only]:
            return only
    if all(len(reading) == 1 for reading in readings):
        raise _explain_ambiguous_hex(text)
    raise ExpressionError("'{text}' fits more than one map", hint="name a region instead", text=text)


def _explain_ambiguous_hex(text: str) -> ExpressionError:
    return ExpressionError(
        "'{text}' fits more than one hex", hint="name a region or a place instead", text=text
    )
