"""What is to be cut out: a game's counters and cards, each with its two sides and its true size."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from lxml import etree

from hexwright.art.cards import CardBack, CardFace
from hexwright.art.pieces import Marker
from hexwright.art.units import plan_drawn_face
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.cards import measure_cards
from hexwright.export.paper.pen import DOTS_PER_MM
from hexwright.export.paper.sides import PrintedSide
from hexwright.model.game import Game
from hexwright.model.pieces import Deck, Unit
from hexwright.model.printed import BASE_TEN, TURN

# Of a piece that has no limit, and of the marker of each condition.
_HANDFUL = 6
# In millimetres: a poker card, which fits the commonest sleeves.
_CARD_WIDTH, _CARD_HEIGHT = 63.5, 88.9
# Counters cut from a scan differ by a few pixels, and are still meant to be alike.
_SIZE_SLACK = 0.12
_MARKER_COLOR = "#f3eedc"
# Finer than the rest, since a counter's letters are the smallest in the game.
_COUNTER_DOTS_PER_MM = 16
_MOST_COUNTER_DOTS = 600


class Cutout(NamedTuple):
    group: str  # a new one begins a new row
    size: tuple[float, float]  # in millimetres
    front: PrintedSide
    back: PrintedSide | None


class PieceScale:
    """How large the module's pixels are on paper, so that its commonest piece is `counter_width` across."""

    def __init__(self, game: Game, counter_width: float) -> None:
        self._module = ModuleBuilder(game, etree.Element("module"), cache=None)
        sizes = Counter(max(self._module.measure_unit(unit)) for unit in game.units.values())
        self._usual = max(sizes, key=sizes.__getitem__, default=self._module.counter_size)
        self.counter_width = counter_width
        self.pixel_width = counter_width / self._usual

    def measure(self, unit: Unit) -> tuple[float, float]:
        width, height = map(self._convert, self._module.measure_unit(unit))
        return width, height

    def _convert(self, pixels: int) -> float:
        is_usual = abs(pixels - self._usual) <= self._usual * _SIZE_SLACK
        return self.counter_width if is_usual else pixels * self.pixel_width


def list_counters(game: Game, scale: PieceScale) -> list[Cutout]:
    """The units by nation, and then the markers that stand for what the module shows by itself."""
    copies = _count_copies(game)
    order = {nation: index for index, nation in enumerate(game.nations)}
    cutouts = []
    for unit in sorted(game.units.values(), key=lambda unit: order.get(unit.nation or "", len(order))):
        size = scale.measure(unit)
        sides = _list_sides(unit, _count_dots(max(size)))
        # A third and a fourth step are a counter of their own.
        for front, back in zip_longest(sides[::2], sides[1::2]):
            cutouts += [Cutout(unit.nation or "", size, front, back)] * copies[unit.id]
    for side in _list_markers(game, _count_dots(scale.counter_width)):
        cutouts.append(Cutout("", (scale.counter_width, scale.counter_width), side, back=None))
    return cutouts


def list_cards(game: Game) -> list[Cutout]:
    return [cutout for deck in game.decks for cutout in _cut_deck(deck)]


def _count_dots(length: float) -> int:
    return min(round(length * _COUNTER_DOTS_PER_MM), _MOST_COUNTER_DOTS)


def _count_copies(game: Game) -> Counter[str]:
    """How many of each unit: its `count`, or more if one scenario or the cups need more."""
    copies = Counter({id: _HANDFUL if unit.count is None else unit.count for id, unit in game.units.items()})
    copies |= Counter(chit.unit for cup in game.cups for chit in cup.chits)
    for scenario in game.scenarios:
        copies |= Counter(placement.unit.id for placement in scenario.placements)
    return copies


def _list_sides(unit: Unit, dots: int) -> list[PrintedSide]:
    faces = unit.faces[:1] if unit.piece_type.turns_for_steps else unit.faces
    return [PrintedSide(face.picture or plan_drawn_face(unit, step, dots)) for step, face in enumerate(faces)]


def _list_markers(game: Game, dots: int) -> Iterator[PrintedSide]:
    for track, printed in game.printed_tracks:
        for digit, face in enumerate(printed.markers):
            worth = f"×{BASE_TEN**digit}" if len(printed.markers) > 1 else ""
            if face.unit is None:
                yield PrintedSide(
                    face.picture or Marker(dots, _MARKER_COLOR, track.name if track else TURN, worth)
                )
    conditions = {one.name: one for unit in game.units.values() for one in unit.piece_type.conditions}
    for name, condition in conditions.items():
        yield from [PrintedSide(Marker(dots, condition.color or _MARKER_COLOR, name))] * _HANDFUL


def _cut_deck(deck: Deck) -> Iterator[Cutout]:
    pixels = measure_cards(deck)
    scale = min(_CARD_WIDTH / min(pixels), _CARD_HEIGHT / max(pixels))
    width, height = (length * scale for length in pixels)
    dots = round(width * DOTS_PER_MM), round(height * DOTS_PER_MM)
    back = PrintedSide(deck.back or CardBack(*dots, deck.color, deck.name))
    for card in deck.cards:
        front = PrintedSide(
            card.picture or CardFace(*dots, deck.color, card.name, card.text or "", card.footnote)
        )
        yield from [Cutout("", (width, height), front, back)] * card.copies
