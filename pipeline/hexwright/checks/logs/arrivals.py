"""The reinforcements in a log, against the turns on which they are due."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.checks.logs.reporting import UnjudgedSteps, add_moment, locate_in_log
from hexwright.findings import Finding, Report
from hexwright.findings.checks import Input, check
from hexwright.model.out_of_play import OutOfPlay, list_dead_boxes
from hexwright.model.pieces import Unit
from hexwright.model.scenarios import Placement
from hexwright.resolve.logged_phases import LoggedPhase, LogMoment
from hexwright.resolve.saved_game import DEAD_PILE, PositionReader
from hexwright.vassal.logs import GameSnapshot
from hexwright.vassal.saves import SavedPiece

# On a base that has a window of this name, ours has a word before it.
_ARRIVALS_WINDOW = "Arrivals"
_NO_TURN = "the module has no turn counter that shows the turn's number"
_HIDDEN = "the turn on which a hidden piece is due is a secret; --reveal uses it"


@check("early-arrival", "warning", Input.SAVE)
def early_arrival() -> None:
    """A reinforcement in a log has come on to the map before its turn.

    The turn is the one that VASSAL's turn counter shows, so move that on before you bring units on. A unit
    that is taken off again in the same phase is not reported.

    Example:
        $ hexwright check turn.vlog --game .
        == setup.csv
        unit,hex,turn
        guards,0202,2
        == turn.vlog (a log of the game)
      + next phase
      + next phase
        guards to 0202
    """


class _Entry(NamedTuple):
    """A piece's coming on to the map."""

    moment: LogMoment
    before: SavedPiece | None
    piece: Placement  # as the opponent sees it
    unit: Unit


def find_early_arrivals(positions: PositionReader, phases: Sequence[LoggedPhase]) -> Report:
    judge = _ArrivalJudge(positions)
    findings = [finding for phase in phases for finding in judge.judge_phase(phase)]
    return Report(findings=tuple(findings), skipped=tuple(judge.unjudged.list_skipped()))


class _ArrivalJudge:
    def __init__(self, positions: PositionReader) -> None:
        self._positions = positions
        self.unjudged = UnjudgedSteps(positions.game, early_arrival, "arrival")
        out_of_play = OutOfPlay(positions.game)
        self._turns: dict[str, list[int]] = defaultdict(list)  # by unit, for each of its pieces; 0 at start
        self._waiting_places: set[str | None] = set()
        self._reinforced_sides = set()
        for placed in positions.scenario.placements:
            self._turns[placed.unit.version_of or placed.unit.id].append(placed.turn or 0)
            if placed.turn:
                self._waiting_places.add(out_of_play.find_waiting_place(placed))
                self._reinforced_sides.add(placed.unit.side)
        self._dead_places = {DEAD_PILE.label, *list_dead_boxes(positions.game)} - self._waiting_places
        record = positions.game.turn_record
        self._turn_cells = {cell.name for cell in record.cells} if record else set()
        self._reported: set[str] = set()

    def judge_phase(self, phase: LoggedPhase) -> Iterator[Finding]:
        entries = self._list_entries(phase) if self._reinforced_sides else {}
        if not entries:
            return
        # Pieces of one unit are alike, so what counts is how many still wait.
        waiting = self._count_waiting(phase.make_end())
        for id, entry in reversed(entries.items()):
            if entry.piece.state.is_secret and not self._shows_its_turn(entry.before):
                if entry.piece.unit.side in self._reinforced_sides:
                    self.unjudged.add(entry.moment, _HIDDEN)
            elif phase.turn is None:
                if any(self._turns[entry.unit.id]):
                    self.unjudged.add(entry.moment, _NO_TURN)
            elif (due := self._find_due_turn(entry, phase.turn, waiting)) and id not in self._reported:
                self._reported.add(id)
                yield self._report(entry, due)

    def _list_entries(self, phase: LoggedPhase) -> dict[str, _Entry]:
        """By id, the pieces that came on to the map in a phase, and did not go back."""
        entries: dict[str, _Entry] = {}
        for step in phase.steps:
            for id, (before, after) in step.pieces.items():
                piece = self._positions.see(after) if after else None
                if after is None or piece is None or piece.hex is None:
                    # One that is eliminated has still taken part.
                    if piece is None or piece.box not in self._dead_places:
                        entries.pop(id, None)
                elif not self._was_in_play(before) and (
                    unit := self._positions.reader.find_unit(after.piece)
                ):
                    entries.setdefault(id, _Entry(phase.find_moment(step), before, piece, unit))
        return entries

    def _was_in_play(self, saved: SavedPiece | None) -> bool:
        if saved is None:
            return False
        location = self._positions.locate(saved.position)
        return location.is_on_map if location else saved.position.map == DEAD_PILE.label

    def _find_due_turn(self, entry: _Entry, turn: int, waiting: dict[str, int]) -> int | None:
        """The later turn on which a piece was due, if it is early. It is then counted as waiting again."""
        turns = self._turns[entry.unit.id]
        later = sorted((due for due in turns if due > turn), reverse=True)
        if not self._is_waiting(entry.before):
            # It is from the palette or a box, and may be any of its unit's pieces.
            return min(later) if later and len(later) == len(turns) else None
        left = waiting[entry.unit.id]
        waiting[entry.unit.id] += 1
        return later[left] if left < len(later) else None

    def _count_waiting(self, now: GameSnapshot) -> dict[str, int]:
        counts: dict[str, int] = defaultdict(int)
        for saved in now.pieces.values():
            if self._is_waiting(saved) and (unit := self._positions.reader.find_unit(saved.piece)):
                counts[unit.id] += 1
        return counts

    def _is_waiting(self, saved: SavedPiece | None) -> bool:
        if saved is None:
            return False
        location = self._positions.locate(saved.position)
        if location is None:
            return (saved.position.map or "").endswith(_ARRIVALS_WINDOW)
        return not location.is_on_map and location.label in self._waiting_places

    def _shows_its_turn(self, saved: SavedPiece | None) -> bool:
        """Whether all can see when a piece is due, as they can in Arrivals and on the turn record."""
        if saved is None or not self._is_waiting(saved):
            return False
        location = self._positions.locate(saved.position)
        return location is None or location.label in self._turn_cells

    def _report(self, entry: _Entry, due: int) -> Finding:
        piece, moment = entry.piece, entry.moment
        assert piece.hex is not None
        hex_name = self._positions.game.hex_name(piece.hex)
        finding = early_arrival(
            "{unit} came on in {hex}, but is not due until turn {due}",
            locate_in_log(hex_name),
            hexes=[piece.hex],
            key=" ".join([piece.unit.id, *piece.hex, str(moment.turn)]),
            unit=piece.unit.name,
            hex=hex_name,
            due=due,
        )
        return add_moment(finding, moment)
