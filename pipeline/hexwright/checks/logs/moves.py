"""The moves in a log, against the map and the units' allowances."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from hexwright.board.location import Location
from hexwright.board.nouns import adapt_wording
from hexwright.checks.logs.marches import Drag, March, MarchReader
from hexwright.checks.logs.movers import Gait, Movers, is_for_combat
from hexwright.checks.logs.reporting import UnjudgedSteps, add_moment, locate_in_log
from hexwright.checks.logs.routes import Obstacles, RouteFinder
from hexwright.findings import Fact, Finding, Report, Severity
from hexwright.findings.checks import Input, check
from hexwright.model.movement import MoveKind, Points, ZoneEffect
from hexwright.model.scenarios import Placement
from hexwright.resolve.logged_phases import LoggedPhase
from hexwright.resolve.saved_game import PositionReader

_NO_ALLOWANCE = "no allowance is known; name a factor `move`, or give `movement` an `allowance`"
_NO_LINK = "it goes to another map, and no link leads there"
_HIDDEN = "a hidden piece is held only to the best of its side's; --reveal uses its own allowance"
_ASK_FOR_ZOC = "say what zones of control do, with `movement: {zoc: stop}` or `movement: {zoc: no}`"


@check("illegal-move", "warning", Input.SAVE)
def illegal_move() -> None:
    """A unit in a log has moved where no legal path within its allowance leads.

    All of a unit's drags in one phase count as one move. If the rules allow it by rail, by forced march or
    the like, list that under `special` in the game's `movement`. It is only a note where the move breaks a
    rule that the game may not have.

    Example:
        $ hexwright check turn.vlog --game .
        == turn.vlog (a log of the game)
      - guards to 0404
      - guards to 0604
      + guards to 0302
    """


class _MoveFault(NamedTuple):
    """The end of a finding's sentence."""

    wording: str
    facts: Mapping[str, Fact] = {}
    hint: str | None = None
    severity: Severity = "warning"
    way: Sequence[Location] = ()


def find_illegal_moves(positions: PositionReader, phases: Sequence[LoggedPhase]) -> Report:
    judge = _MoveJudge(positions)
    findings = [finding for phase in phases for finding in judge.judge_phase(phase)]
    return Report(findings=tuple(findings), skipped=tuple(judge.unjudged.list_skipped()))


class _MoveJudge:
    def __init__(self, positions: PositionReader) -> None:
        self._positions = positions
        self._game = positions.game
        self._queries = self._game.map_queries(positions.scenario.sheets)
        self._movers = Movers(self._game)
        self.unjudged = UnjudgedSteps(self._game, illegal_move, "move")
        self._free_placements: dict[str | None, list[Placement]] = defaultdict(list)  # by side
        for placed in positions.scenario.placements:
            if placed.area:
                self._free_placements[placed.unit.side].append(placed)

    def judge_phase(self, phase: LoggedPhase) -> Iterator[Finding]:
        kinds = self._movers.list_kinds(phase.name)
        for march in MarchReader(self._positions, self._queries, self._movers, phase).read():
            # If it was hidden for a part of the way, what it is must not be told of that part.
            pieces = [drag.piece for drag in march.drags if drag.piece.state.is_secret][:1] or march.states
            if not self._movers.may_be_ignored(pieces[0]) and not self._is_setting_up(phase, march):
                yield from self._judge_march(phase, march.drags, pieces, kinds)

    def _judge_march(
        self, phase: LoggedPhase, drags: list[Drag], pieces: list[Placement], kinds: list[MoveKind]
    ) -> Iterator[Finding]:
        """The finding for a march, if it needs one. `pieces` are the states in which the unit was seen."""
        if drags[0].start == drags[-1].end:
            return
        moment = phase.find_moment(drags[-1].step)
        gaits = _list_best_gaits(gait for piece in pieces for gait in self._movers.list_gaits(piece, kinds))
        if not gaits and self._is_short(drags):
            return
        if not gaits and not kinds and not is_for_combat(phase.name):
            self.unjudged.add(moment, f"{phase.name} is no movement phase; see `phases` under `movement`")
            return
        fault = self._find_fault(drags, gaits) if gaits else self._describe_wrong_phase(kinds)
        if isinstance(fault, str):
            self.unjudged.add(moment, fault)
        elif fault and not self._ends_in_combat(drags, gaits):
            yield add_moment(self._report(phase, drags, pieces[0], fault), moment)
        elif pieces[0].state.is_secret:
            self.unjudged.add(moment, _HIDDEN)

    def _is_setting_up(self, phase: LoggedPhase, march: March) -> bool:
        """Whether the unit is only being put elsewhere in the area in which its player may place it."""
        piece, ends = march.drags[0].piece, {march.drags[0].start, march.drags[-1].end}
        is_opening = self._is_opening(phase)
        for placed in self._free_placements[piece.unit.side]:
            if not piece.state.is_secret and (placed.unit.version_of or placed.unit.id) != piece.unit.id:
                continue
            is_due = march.has_entered or (is_opening and placed.turn is None)
            if is_due and placed.area and ends <= placed.area.locations:
                return True
        return False

    def _is_opening(self, phase: LoggedPhase) -> bool:
        """Whether it may be the scenario's first phase, in which a free set-up is still being arranged."""
        start = self._positions.scenario.start
        first_phase = (self._game.calendar.phases or self._game.sides)[:1]
        return phase.turn in (None, start) and phase.name in (None, *first_phase)

    def _is_short(self, drags: Sequence[Drag]) -> bool:
        """Whether these drags together could be a retreat or an advance."""
        distance = self._queries.distance(drags[0].start, drags[-1].end)
        return distance is not None and distance <= self._game.movement.retreat

    def _ends_in_combat(self, drags: list[Drag], gaits: list[Gait]) -> bool:
        """Whether a march is a legal move, if any, and then a retreat or an advance."""
        for place, drag in enumerate(drags):
            if drag.may_follow_combat and self._is_short(drags[place:]):
                fault = self._find_fault(drags[:place], gaits) if place else None
                if not isinstance(fault, _MoveFault):
                    return True
        return False

    def _find_fault(self, drags: list[Drag], gaits: list[Gait]) -> _MoveFault | str | None:
        """What is wrong with a move, or why it cannot be judged, or None if it is legal."""
        start, end = drags[0].start, drags[-1].end
        routes = RouteFinder(self._queries, start, end)
        enemies = frozenset.intersection(*{drag.enemies for drag in drags})
        stated = self._game.movement.zoc
        obstacles = Obstacles(enemies, stated or ZoneEffect())
        if routes.is_explained(gaits, obstacles):
            is_in_doubt = stated is None and self._game.maps[start.map].has_hexes
            if is_in_doubt and not routes.is_explained(gaits, Obstacles(enemies, ZoneEffect(stops=True))):
                wording = "which it can reach only through an enemy zone of control"
                return _MoveFault(wording, hint=_ASK_FOR_ZOC, severity="note")
            return None
        open_ways = [gait for gait in gaits if routes.find_way(gait, Obstacles())]
        if not open_ways and start.map != end.map:
            return _NO_LINK
        if not open_ways:
            return _MoveFault("but the terrain leaves it no way there")
        if any(gait.points is None for gait in open_ways):
            return _NO_ALLOWANCE
        return self._describe_shortfall(routes, open_ways, obstacles)

    def _describe_shortfall(self, routes: RouteFinder, gaits: list[Gait], obstacles: Obstacles) -> _MoveFault:
        """Why the gait that comes nearest falls short. Each has points, and a way if enemies are left out."""

        def measure_excess(gait: Gait) -> Points:
            way = routes.find_way(gait, Obstacles())
            assert way is not None and gait.points is not None
            return way.cost - gait.points

        gait = min(gaits, key=measure_excess)
        way = routes.find_way(gait, obstacles)
        facts: dict[str, Fact] = {"allowance": _show_points(gait.points), "special": gait.kind.name or None}
        by = " by {special}" if gait.kind.name else ""
        around = ""
        if measure_excess(gait) <= 0:
            is_by_zones = routes.is_explained([gait], Obstacles(obstacles.enemies))
            around = "enemy zones of control" if is_by_zones else "enemy units"
        if way is None and around:
            return _MoveFault(f"but {around} bar every way there{by}", facts)
        way = way or routes.find_way(gait, Obstacles())
        assert way is not None
        facts["cost"] = _show_points(way.cost)
        because = f" because of {around}" if around else ""
        hint = (
            f"the cheapest way is {' > '.join(hex.label for hex in way.locations)}" if way.locations else None
        )
        wording = f"which costs at least {{cost}}{by}{because}; its allowance is {{allowance}}"
        return _MoveFault(wording, facts, hint, way=way.locations)

    def _describe_wrong_phase(self, kinds: list[MoveKind]) -> _MoveFault:
        if kinds:
            return _MoveFault("but this phase is only for {only:or}", {"only": tuple(k.name for k in kinds)})
        hint = "move the turn counter on before moving, or raise `retreat` under `movement`"
        return _MoveFault("which is too far for a retreat or an advance", hint=hint, severity="note")

    def _report(self, phase: LoggedPhase, drags: list[Drag], piece: Placement, fault: _MoveFault) -> Finding:
        start, end, wording = drags[0].start, drags[-1].end, fault.wording
        if piece.state.is_secret:
            wording = wording.replace("its allowance is", "its allowance is at most")
        earlier = []
        for drag in drags[:-1]:
            earlier.append(
                (locate_in_log(f"step {drag.step.number}"), f"it is moved to {self._game.hex_name(drag.end)}")
            )
        return illegal_move(
            "{unit} moved from {start} to {end}, " + adapt_wording(wording, self._game.boards.values()),
            locate_in_log(self._game.hex_name(end)),
            hint=fault.hint,
            related=earlier,
            hexes=[hex for hex in fault.way or (start, end) if hex.is_on_map],
            severity=fault.severity,
            key=" ".join([piece.unit.id, *start, *end, str(phase.turn), str(phase.name)]),
            unit=piece.unit.name,
            start=self._game.hex_name(start),
            end=self._game.hex_name(end),
            **fault.facts,  # type: ignore[arg-type]
        )


def _list_best_gaits(gaits: Iterable[Gait]) -> list[Gait]:
    """For each way to move and each class, the gait with the most points. Unknown points could be any."""
    best: dict[tuple[MoveKind, str | None], Gait] = {}
    for gait in gaits:
        key = (gait.kind, gait.move_class)
        best[key] = max(
            best.get(key, gait), gait, key=lambda one: math.inf if one.points is None else one.points
        )
    return list(best.values())


def _show_points(points: Points | None) -> Fact:
    if points is None or points == math.inf:
        return None
    return int(points) if points == int(points) else round(float(points), 2)
