"""Which known column some values belong in.

Most values speak for themselves: they are the game's own names, or have a form such as 4-4. Plain numbers and
free text could be anything, so for those the heading or the rest of the table must speak too.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from hexwright.art.vocabulary import is_known_size, is_known_type
from hexwright.formats.tables.reading import TableReading
from hexwright.formats.words import fold, fold_value
from hexwright.model.game import Game
from hexwright.resolve.setup_lists.phrases import is_state

# A column may have a few slips or remarks, and still be what the rest of it says.
_ENOUGH_TO_FIT = 0.75
# Less will do for values that are seldom so by chance: nations, states, and factors such as 4-4.
_ENOUGH_IF_TELLING = 0.4
# So many different values tell what a column holds, and a larger table is no slower to judge.
_MOST_VALUES_TRIED = 200
# Fewer rows than this differ from each other by chance.
_FEWEST_TELLING_ROWS = 3
_MOST_COPIES, _HIGHEST_FACTOR, _MOST_STEPS_OF_A_BLOCK = 100, 99, 4
_MOST_WORDS_IN_A_NAME = 5

_FIGURE = r"[(\[]?(?:[0-9]{1,2}|[A-Z?*])[)\]]?[*+]?"
_FACTORS = re.compile(rf"(?=.*[0-9]){_FIGURE}(?: ?[-–] ?{_FIGURE}){{1,4}}")
_IMAGE_FILE = re.compile(r".+\.(png|jpe?g|gif|svg|bmp|tiff?|webp)", re.IGNORECASE)
_COLOR = re.compile(r"#[0-9a-f]{6}", re.IGNORECASE)
_AT_START = ("start", "at start", "0", "1")
_USUAL_TERRAIN = {"clear", "open", "forest", "woods", "rough", "hills", "mountain", "marsh", "swamp", "sea"}

# Words in a heading that tell what its numbers or its texts are.
_ABOUT_TURNS = re.compile(r"turn|entry|enter|arriv|reinf|round|when|(^|_)gt(_|$)")
_ABOUT_LEAVING = re.compile(r"withdr|exit|leav|remov|until|releas|last|return|per_")
_ABOUT_COUNTS = re.compile(r"(number|num|nr|no|amount|qty|quantity|copies|how_many)(_of_\w+)?|#")
_ABOUT_STRENGTH = re.compile(r"(combat|strength|cf|factor)(_(factors?|strength|value))?")
_ABOUT_OTHER_FIGURES = re.compile(r"mov|speed|range|attack|defen|combat|morale|rating|cost|vp|victory")
_ABOUT_NAMES = re.compile(r"name|title|label|designation|^unit$")
_ABOUT_PLACES = re.compile(r"city|cities|town|village|name|settlement")
_ABOUT_COSTS = re.compile(r"cost|movement|(^|_)mps?(_|$)")


class OwnColumn(NamedTuple):
    heading: str  # folded
    cells: Mapping[int, str]  # those that hold something, by row
    table: TableReading

    def is_mostly(self, fits: Callable[[str], object], share: float = _ENOUGH_TO_FIT) -> bool:
        """Whether nearly all of its cells pass a test."""
        counts = Counter(self.cells.values()).most_common(_MOST_VALUES_TRIED)
        fitting = sum(count for text, count in counts if fits(text))
        return fitting >= share * sum(count for _, count in counts)

    def is_among(self, names: Iterable[str], share: float = _ENOUGH_TO_FIT) -> bool:
        """Whether nearly all of its cells are these names, or several of them with bars between."""
        known = set(map(fold, names))
        return self.is_mostly(lambda text: known.issuperset(map(fold, text.split("|"))), share)

    def is_whole_numbers(self, highest: int) -> bool:
        numbers = set(map(str, range(1, highest + 1)))
        return self.is_mostly(lambda text: fold_value(text) in numbers)

    @property
    def has_gaps(self) -> bool:
        return len(self.cells) < self.table.count_rows()

    @property
    def are_all_different(self) -> bool:
        count = len(self.cells)
        return count >= _FEWEST_TELLING_ROWS and len(set(self.cells.values())) >= _ENOUGH_TO_FIT * count


class FieldGuess(NamedTuple):
    field: str
    contents: str  # for the message
    advice: str | None = None  # where it would not do to rename the column


class _Sign(NamedTuple):
    """A way to tell a field, and the kinds of table that have it."""

    guess: FieldGuess
    tables: tuple[str, ...]
    fits: Callable[[OwnColumn], bool]


class ColumnJudge:
    """Compares columns with what one game defines."""

    def __init__(self, game: Game) -> None:
        self._game = game
        ground = ("hexes", "spaces")
        pieces = ("units", "cards")
        by_nation = "a unit has the side of its nation, so give it a column 'nation'"
        self._signs = (
            _Sign(FieldGuess("nation", "nations"), ("units", "places", *ground), self._is_nations),
            _Sign(FieldGuess("nation", "sides", by_nation), ("units",), self._is_sides),
            _Sign(FieldGuess("terrain", "terrain"), ground, self._is_terrain),
            _Sign(FieldGuess("feature", "features"), ("links",), lambda own: own.is_among(game.features)),
            _Sign(FieldGuess("kind", "piece types"), ("units",), lambda own: own.is_among(game.piece_types)),
            _Sign(FieldGuess("factors", "factors"), ("units",), _is_factors),
            _Sign(FieldGuess("reduced", "reduced factors"), ("units",), _is_reduced_factors),
            _Sign(FieldGuess("steps", "steps"), ("units",), self._is_steps),
            _Sign(FieldGuess("type", "types of unit"), ("units",), _is_types),
            _Sign(FieldGuess("size", "sizes of unit"), ("units",), _is_sizes),
            _Sign(FieldGuess("class", "classes for movement"), ("units",), self._is_classes),
            _Sign(FieldGuess("image", "images"), pieces, _is_images),
            _Sign(FieldGuess("reduced_image", "images"), ("units",), _is_images),
            _Sign(FieldGuess("color", "colours"), ("units",), lambda own: own.is_mostly(_COLOR.fullmatch)),
            _Sign(FieldGuess("state", "states"), ("set-up",), self._is_states),
            _Sign(FieldGuess("count", "numbers of copies"), (*pieces, "set-up"), self._is_counts),
            _Sign(FieldGuess("turn", "turns"), ("set-up",), self._is_turns),
            _Sign(FieldGuess("hex", "hexes or places"), ("set-up", "places"), self._is_locations),
            _Sign(FieldGuess("rank", "ranks"), ("places",), _is_ranks),
            _Sign(FieldGuess("move", "movement costs"), ("links",), _is_costs),
            _Sign(FieldGuess("place", "names of places"), ("hexes",), self._is_place_names),
            _Sign(FieldGuess("name", "names"), (*pieces, "hexsides"), _is_names),
            _Sign(FieldGuess("text", "the cards' texts"), ("cards",), _is_prose),
        )

    def guess_field(
        self, own: OwnColumn, uses: Sequence[TableReading], taken: Collection[str]
    ) -> FieldGuess | None:
        """The first field that the values fit, that some use of their sheet lacks, and is not `taken`."""
        for sign in self._signs:
            field = sign.guess.field
            is_lacking = any(use.contents in sign.tables and self._lacks(use, field) for use in uses)
            if is_lacking and field not in taken and sign.fits(own):
                return sign.guess
        return None

    def _lacks(self, table: TableReading, field: str) -> bool:
        if table.contents == "hexes" and field in self._fields_of_hexes:
            return False  # One table may give hexes their terrain, and another their nation.
        if field == "hex" and (table.has_field("region") or table.has_field("x")):
            return False
        return not table.has_field(field)

    @cached_property
    def _fields_of_hexes(self) -> set[str]:
        fields: set[str] = set()
        for table in self._game.tables:
            if table.contents == "hexes":
                fields.update(filter(table.has_field, table.fields))
        return fields

    def _is_nations(self, own: OwnColumn) -> bool:
        return own.is_among(self._game.nations, _ENOUGH_IF_TELLING)

    def _is_sides(self, own: OwnColumn) -> bool:
        return own.is_among(self._game.sides)

    def _is_terrain(self, own: OwnColumn) -> bool:
        if self._game.declares_terrain:
            return own.is_among(self._game.terrain_kinds)
        return not _USUAL_TERRAIN.isdisjoint(map(fold, set(own.cells.values())))

    def _is_classes(self, own: OwnColumn) -> bool:
        classes = self._game.move_classes.difference(unit.move_class for unit in self._game.units.values())
        return not classes.isdisjoint(map(fold, set(own.cells.values())))

    def _is_steps(self, own: OwnColumn) -> bool:
        """Whether it has what each step shows, or a small number for blocks that have only one step."""
        if own.is_mostly(lambda text: "|" in text and all(map(_FACTORS.fullmatch, text.split("|")))):
            return True
        if _ABOUT_OTHER_FIGURES.search(own.heading) or not own.is_whole_numbers(_MOST_STEPS_OF_A_BLOCK):
            return False
        ids = own.table.list_field_cells("id")
        units = [self._game.units.get(ids.get(row, "")) for row in own.cells]
        return "step" in own.heading or all(unit and unit.piece_type.turns_for_steps for unit in units)

    def _is_states(self, own: OwnColumn) -> bool:
        names: set[str] = set()
        for piece_type in {unit.piece_type for unit in self._game.units.values()}:
            names.update(map(fold, piece_type.state_names))

        def is_part_of_state(part: str) -> bool:
            return is_state(part) or part.startswith("facing ") or part.rstrip("0123456789 :=") in names

        def is_whole_state(text: str) -> bool:
            return all(is_part_of_state(fold(part)) for part in re.split("[,;|]", text))

        return own.is_mostly(is_whole_state, _ENOUGH_IF_TELLING)

    def _is_counts(self, own: OwnColumn) -> bool:
        if "unlimited" in map(fold, set(own.cells.values())):
            return True
        if not own.is_whole_numbers(_MOST_COPIES):
            return False
        if own.table.contents == "set-up" and own.has_gaps and self._is_only_beside_copies(own):
            return True
        # Where every row has a number of its own, they are those of regiments or of cards.
        is_numbering = own.are_all_different and not own.has_gaps
        return bool(_ABOUT_COUNTS.fullmatch(own.heading)) and not is_numbering

    def _is_only_beside_copies(self, own: OwnColumn) -> bool:
        """Whether every cell is in the row of a unit that has several copies."""
        ids = own.table.list_field_cells("unit")
        units = [self._game.units.get(ids.get(row, "")) for row in own.cells]
        return not _ABOUT_TURNS.search(own.heading) and all(unit and unit.count != 1 for unit in units)

    def _is_turns(self, own: OwnColumn) -> bool:
        if _ABOUT_LEAVING.search(own.heading) or not own.is_mostly(self._is_turn):
            return False
        if _ABOUT_TURNS.search(own.heading) or not own.is_mostly(lambda text: fold_value(text).isdigit()):
            return True
        # Bare numbers are turns only in a game that has turns, and where many units are there at the start.
        later = [text for text in own.cells.values() if fold_value(text) not in _AT_START]
        is_for_some = 0 < len(later) <= own.table.count_rows() / 2
        return is_for_some and bool(self._game.calendar.turns) and own.table.contents == "set-up"

    def _is_turn(self, text: str) -> bool:
        if fold_value(text) in _AT_START:
            return True
        calendar = self._game.calendar
        try:
            turn = calendar.parse(text)
        except ValueError:
            return False
        return 1 <= turn <= (calendar.turns or turn)

    def _is_locations(self, own: OwnColumn) -> bool:
        parser = self._game.location_parser
        names = set(map(fold, (*parser.place_names, *self._game.regions)))
        is_setup = own.table.contents == "set-up"
        return own.is_mostly(lambda text: parser.exact(text) or (is_setup and fold(text) in names))

    def _is_place_names(self, own: OwnColumn) -> bool:
        if not own.is_mostly(_is_proper_name):
            return False
        if _ABOUT_PLACES.search(own.heading):
            return True
        has_places = any(place.location.is_on_map for place in self._game.places.values())
        return own.has_gaps and own.are_all_different and not has_places


def _is_factors(own: OwnColumn) -> bool:
    if _ABOUT_STRENGTH.fullmatch(own.heading) and own.is_whole_numbers(_HIGHEST_FACTOR):
        return True
    return own.is_mostly(_FACTORS.fullmatch, _ENOUGH_IF_TELLING)


def _is_reduced_factors(own: OwnColumn) -> bool:
    """Whether it has factors that are, row by row, weaker than those of the front."""
    if not own.is_mostly(_FACTORS.fullmatch):
        return False
    # The front may have been taken for a property too.
    table = own.table
    for column in [table.fields["factors"]] if table.has_field("factors") else table.properties.values():
        fronts = table.list_cells(column)
        weaker = sum(_is_weaker(text, fronts.get(row, "")) for row, text in own.cells.items())
        if weaker >= len(own.cells) / 2:
            return True
    return False


def _is_weaker(back: str, front: str) -> bool:
    back_figures, front_figures = (list(map(int, re.findall("[0-9]{1,3}", text))) for text in (back, front))
    return len(back_figures) == len(front_figures) and sum(back_figures) < sum(front_figures)


def _is_types(own: OwnColumn) -> bool:
    return own.is_mostly(lambda text: len(text) > 1 and is_known_type(text))


def _is_sizes(own: OwnColumn) -> bool:
    # An x alone is as often a tick, and a number may be anything.
    is_ticks = own.is_among(["x"])
    return not is_ticks and own.is_mostly(lambda text: not text.isdigit() and is_known_size(text))


def _is_images(own: OwnColumn) -> bool:
    return own.is_mostly(_IMAGE_FILE.fullmatch)


def _is_ranks(own: OwnColumn) -> bool:
    return own.is_among(("capital", "city", "town"))


def _is_costs(own: OwnColumn) -> bool:
    return bool(_ABOUT_COSTS.search(own.heading)) and own.is_mostly(lambda text: text[0].isdigit())


def _is_proper_name(text: str) -> bool:
    has_letters = text.upper() != text.lower()
    is_code = text[0].islower() or "_" in text
    return has_letters and not is_code and len(text.split()) <= _MOST_WORDS_IN_A_NAME


def _is_names(own: OwnColumn) -> bool:
    """Whether it names the rows. Where the ids are names already, another such column is something else."""
    is_headed_so = bool(_ABOUT_NAMES.search(own.heading))
    if not own.is_mostly(lambda text: _is_proper_name(text.capitalize() if is_headed_so else text)):
        return False
    if own.table.contents == "hexsides":
        return True  # They have no properties, so the column would be lost.
    ids = OwnColumn("id", own.table.list_field_cells("id"), own.table)
    if ids.cells and ids.is_mostly(lambda text: text.istitle() and not any(map(str.isdigit, text))):
        return False
    return is_headed_so or (own.are_all_different and not own.has_gaps)


def _is_prose(own: OwnColumn) -> bool:
    """Whether it has sentences, for cards that would be drawn with none."""
    if own.table.has_field("image"):
        return False
    return own.is_mostly(lambda text: text.endswith(".") or len(text.split()) > _MOST_WORDS_IN_A_NAME)
