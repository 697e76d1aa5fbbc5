"""A log cut into the phases that were played."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.resolve.saved_game import PositionReader
from hexwright.vassal.logs import GameSnapshot, LogStep, PlayedLog, list_movers
from hexwright.vassal.undoing import list_standing_steps


class LogMoment(NamedTuple):
    """When something happened in a log, and who was playing. What the log does not tell is None."""

    step: int
    turn: int | None
    phase: str | None
    player: str | None

    def __str__(self) -> str:
        turn = f"turn {self.turn}" if self.turn else None
        player = f"by {self.player}" if self.player else None
        return ", ".join(filter(None, (f"step {self.step}", turn, self.phase, player)))


@dataclass(eq=False)
class LoggedPhase:
    """The steps that were made while the turn counter stood still. Those that were undone are left out."""

    turn: int | None
    name: str | None
    start: GameSnapshot
    steps: list[LogStep] = field(default_factory=list)
    players: dict[LogStep, str | None] = field(default_factory=dict)  # for each step, and for `closed_by`
    closed_by: LogStep | None = None  # the step that began the next

    def find_moment(self, step: LogStep) -> LogMoment:
        return LogMoment(step.number, self.turn, self.name, self.players.get(step))

    def make_end(self) -> GameSnapshot:
        """The game as it stood just before the turn counter moved on."""
        end = self.start.copy()
        for step in self.steps:
            end.advance(step)
        return end


def split_into_phases(positions: PositionReader, log: PlayedLog) -> list[LoggedPhase]:
    """The phases in order. One that was left by mistake, and returned to with nothing done, goes on."""
    now = log.start.copy()
    phases = [LoggedPhase(*positions.read_turn(now.turn), now.copy())]
    movers = list_movers(log)
    for step in list_standing_steps(log):
        phase = phases[-1]
        phase.players[step] = movers[step]
        is_new_phase = step.turn is not None and step.turn != now.turn
        now.advance(step)
        if not is_new_phase:
            phase.steps.append(step)
        elif (place := _find_resumed(phases, now)) is not None:
            _resume(phases, place, step)
        else:
            phase.closed_by = step
            phases.append(LoggedPhase(*positions.read_turn(now.turn), now.copy()))
    return phases


def _find_resumed(phases: list[LoggedPhase], now: GameSnapshot) -> int | None:
    """The place of the phase to which the counter has gone back, if no piece has changed since it ended."""
    for place in reversed(range(len(phases))):
        if phases[place].start.turn == now.turn:
            return place
        if any(step.pieces for step in phases[place].steps):
            return None
    return None


def _resume(phases: list[LoggedPhase], place: int, step: LogStep) -> None:
    """Make all that has happened since a phase ended a part of it, up to this step."""
    resumed = phases[place]
    steps = []
    for phase in phases[place:]:
        steps += [*phase.steps, phase.closed_by or step]
        resumed.players.update(phase.players)
    resumed.steps, resumed.closed_by = steps, None
    del phases[place + 1 :]
