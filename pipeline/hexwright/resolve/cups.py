"""`cups`: their boxes, their contents, and what each scenario puts in them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from hexwright.board.location import Location
from hexwright.findings import Source
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.limits import PIECES
from hexwright.model.base import FixedOrigin
from hexwright.model.cups import Chit, Cup, CupSpec
from hexwright.model.game import Game
from hexwright.model.game_spec import GameSpec
from hexwright.model.maps import Place
from hexwright.model.out_of_play import OutOfPlay
from hexwright.model.pieces import Unit
from hexwright.model.scenarios import Placement
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.validate import invalid_value


def list_cup_boxes(spec: GameSpec) -> Iterator[Place]:
    """A box for each cup, and one for what is drawn from it, unless the game has boxes of those names."""
    taken = set(map(fold, spec.boxes))
    for name, cup in spec.cups.items():
        for box in (name,) if cup.drawn_to else (name, _name_drawn_box(name)):
            if fold(box) not in taken:
                taken.add(fold(box))
                yield Place(box, Location.off_map(box), "box", None, (), {}, cup.at())


def _name_drawn_box(cup: str) -> str:
    return f"Drawn from {cup}"


class CupReader:
    def __init__(
        self,
        sources: SourceFiles,
        units: Mapping[str, Unit],
        unit_names: DefinedNames,
        box_names: DefinedNames,
        track_markers: Collection[str],
    ) -> None:
        self._diagnostics = sources.diagnostics
        self._units = {id: unit for id, unit in units.items() if id not in track_markers}
        self._unit_names = unit_names
        self._box_names = box_names

    def read_all(self, spec: GameSpec) -> tuple[Cup, ...]:
        """The cups. One with a mistake in its boxes is reported, and left out."""
        if spec.cups and spec.base:
            hint = "add a Deck to the base in VASSAL's editor"
            self._refuse("a game on a base module cannot have cups", spec.at("cups"), hint)
            return ()
        cups = []
        for name, cup in spec.cups.items():
            chits = tuple(self._list_chits(cup))
            PIECES.enforce(len(chits), cup.at())
            box = self._find_own_box(name, cup)
            if cup.drawn_to:
                drawn_to = self._box_names.find(cup.drawn_to, cup.at, "drawn_to")
            else:
                drawn_to = self._find_own_box(_name_drawn_box(name), cup)
            if drawn_to and fold(drawn_to) in map(fold, spec.cups):
                self._refuse("what is drawn cannot be laid in a cup", cup.at("drawn_to"), "name a box")
            elif box and drawn_to:
                cups.append(Cup(box, drawn_to, chits))
        return tuple(cups)

    def _find_own_box(self, name: str, cup: CupSpec) -> str | None:
        for box in self._box_names.list_matches(name):
            return box
        self._refuse(f"'{name}' is a place on a map, so a cup cannot have that name", cup.at(), "rename it")
        return None

    def _list_chits(self, cup: CupSpec) -> Iterator[Chit]:
        """Every copy of each unit that the cup names, by itself or by its type."""
        seen = set()
        for number, text in enumerate(cup.units):
            for unit in self._find_units(text, cup, number):
                if unit.id not in seen:
                    seen.add(unit.id)
                    yield from [Chit(unit.id, cup.at("units", number))] * (unit.count or 1)

    def _find_units(self, text: str, cup: CupSpec, number: int) -> list[Unit]:
        if not self._unit_names.list_matches(text):
            of_type = [unit for unit in self._units.values() if _is_of_type(unit, text)]
            if of_type:
                return of_type
        id = self._unit_names.find(text, cup.at, "units", number)
        if id in self._units:
            return [self._units[id]]
        if id:
            self._refuse(f"{id} is a track's marker, so it cannot be in a cup", cup.at("units", number))
        return []

    def _refuse(self, reason: str, at: Source, hint: str | None = None) -> None:
        self._diagnostics.report(invalid_value("{reason}", at, hint=hint, reason=reason))


def _is_of_type(unit: Unit, name: str) -> bool:
    return fold(name) in map(fold, (unit.piece_type.name, *unit.piece_type.ancestors))


def fill_cups(cups: Iterable[Cup], units: Mapping[str, Unit], placed: Sequence[Placement]) -> list[Placement]:
    """The placements to add to a scenario's own, so that its cups have their usual contents.

    A cup that the set-up fills gets none, and a piece that the set-up puts elsewhere stays out.
    """
    filled = {placement.box for placement in placed if placement.turn is None}
    elsewhere = Counter(placement.unit.id for placement in placed)
    added = []
    for cup in cups:
        for chit in () if cup.name in filled else cup.chits:
            if elsewhere[chit.unit]:
                elsewhere[chit.unit] -= 1
            elif chit.unit in units:
                added.append(Placement(units[chit.unit], FixedOrigin(chit.at), Location.off_map(cup.name)))
    return added


def add_cup_members(game: Game) -> Game:
    """The game, with each cup told all the units that a set-up or a command can put in it."""
    members = {cup.name: {chit.unit for chit in cup.chits} for cup in game.cups}
    if not members:
        return game
    out_of_play = OutOfPlay(game)
    for scenario in game.scenarios:
        for placement in scenario.placements:
            for box in members.keys() & {placement.box, out_of_play.find_waiting_place(placement)}:
                members[box].add(placement.unit.version_of or placement.unit.id)
    for unit in game.units.values():
        for box in members.keys() & {*unit.piece_type.sends, out_of_play.dead.find(unit)}:
            members[box].add(unit.id)
    cups = [cup._replace(members=frozenset(members[cup.name])) for cup in game.cups]
    return replace(game, cups=tuple(cups))
