"""The sides that a scenario has of its own."""

from collections.abc import Mapping

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.model.game_spec import GameSpec, ScenarioSpec
from hexwright.model.maps import Nation
from hexwright.model.play import SOLO, Seat
from hexwright.resolve.names import DefinedNames, unknown_nation, unknown_side


@check("conflicting-sides", "error", Input.SETUP)
def conflicting_sides() -> None:
    """A scenario's `sides` do not say plainly who plays what.

    Each nation has one player. A side that the game does not have needs a name of its own, and means the same
    nations in every scenario, since a module fixes once for all who may see a hidden piece.

    Example:
        == game.yaml
        scenarios:
          Three players:
            setup: setup.csv
      -     sides: [Red, North: Arland, South: Arland]
      +     sides: [Red, North: Arland]
    """


def resolve_seating(
    sources: SourceFiles, spec: GameSpec, sides: tuple[str, ...], nations: Mapping[str, Nation]
) -> dict[str, tuple[Seat, ...]]:
    """The seats of each scenario that names its sides. One with a mistake there has the game's sides."""
    reader = _SeatReader(sources, sides, nations)
    findings = sources.diagnostics.findings
    seating = {}
    for name, scenario in spec.scenarios.items():
        reported_before = len(findings)
        seats = reader.read(scenario)
        if seats and len(findings) == reported_before and not sources.diagnostics.is_incomplete("scenarios"):
            seating[name] = seats
    return seating


class _SeatReader:
    def __init__(self, sources: SourceFiles, sides: tuple[str, ...], nations: Mapping[str, Nation]) -> None:
        self._report = sources.diagnostics.report
        self._nations = nations
        self._sides = {fold(side): side for side in sides}
        self._nation_names = DefinedNames.declared(sources, unknown_nation, "nations", nations)
        # A nation's name alone makes it a side.
        names = [*sides, *(nation for nation in nations if fold(nation) not in self._sides)]
        self._side_names = DefinedNames.declared(sources, unknown_side, "sides", names)
        self._earlier: dict[str, tuple[Seat, Source]] = {}

    def read(self, scenario: ScenarioSpec) -> tuple[Seat, ...]:
        listed: dict[str, Source] = {}
        own: list[Seat] = []
        for written, spec in scenario.sides.items():
            at = scenario.at_key("sides", written)
            if spec.nations:
                nations = self._nation_names.find_each(spec.nations, spec.at, "nations")
                own += self._admit(Seat(written, frozenset(nations)), at, own)
            elif name := self._side_names.find(written, scenario.at_key, "sides", written):
                if fold(name) in self._sides:
                    listed[name] = at
                else:
                    own += self._admit(Seat(name, frozenset([name])), at, own)
        return (*(self._make_rest(side, at, own) for side, at in listed.items()), *own)

    def _admit(self, seat: Seat, at: Source, others: list[Seat]) -> list[Seat]:
        """The seat as it was first spelt, or nothing once it is reported that it conflicts."""
        if fold(seat.name) in (*self._sides, fold(SOLO)):
            hint = "give it another name, or list it without nations"
            self._report(
                conflicting_sides("the game has a side '{side}' already", at, hint=hint, side=seat.name)
            )
            return []
        for other in others:
            if shared := sorted(other.nations & seat.nations):
                self._report(
                    conflicting_sides(
                        "{nation} is given to both {first} and {second}",
                        at, nation=shared[0], first=other.name, second=seat.name,
                    )
                )  # fmt: skip
                return []
        first, first_at = self._earlier.setdefault(fold(seat.name), (seat, at))
        if first.nations != seat.nations and first.nations and seat.nations:
            self._report(
                conflicting_sides(
                    "the side '{side}' has other nations in an earlier scenario",
                    at,
                    hint="give one of the two another name",
                    related=[(first_at, f"{first.name} is defined here")],
                    side=seat.name,
                )
            )
            return []
        return [first]

    def _make_rest(self, side: str, at: Source, own: list[Seat]) -> Seat:
        """The seat of one of the game's sides. It has another name if it has lost nations to other seats."""
        nations = [name for name, nation in self._nations.items() if nation.side == side]
        lost = [nation for nation in nations if any(nation in seat.nations for seat in own)]
        if not lost:
            return Seat(side, frozenset(nations), side)
        # A nation whose side is misspelt may be this side's.
        if lost == nations and not any(nation.has_unknown_side for nation in self._nations.values()):
            hint = "leave it out of this scenario's sides"
            self._report(conflicting_sides("{side} is left with no nation", at, hint=hint, side=side))
        return Seat(f"{side} without {' and '.join(lost)}", frozenset(nations) - set(lost), side)
