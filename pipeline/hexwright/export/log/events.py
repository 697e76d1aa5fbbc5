"""A log's steps as events."""

import re
from collections.abc import Iterator
from typing import Any

from hexwright.export.log.sight import PieceSight
from hexwright.model.log_events import LogEvent, LogEvents, LogStart, StartingPiece
from hexwright.resolve.saved_game import PositionReader
from hexwright.resolve.saved_tracks import read_track_values
from hexwright.resolve.saved_turn import SavedTurn
from hexwright.vassal.commands import Player
from hexwright.vassal.logs import ROLL_ENDING, LogStep, PieceChange, PlayedLog, list_movers
from hexwright.vassal.saves import Save
from hexwright.vassal.text import remove_guards
from hexwright.vassal.undoing import pair_undone_steps

# The fields of an event that depend on its kind.
_Details = dict[str, Any]
# A built module's line for a roll on a table. Unlike a dice button, that leaves no property of its own.
_ROLL_ON_TABLE = re.compile(r"\* .*? rolls (?P<name>\d*d\d+(?:[-+]\d+)?): (?P<value>-?\d+)")


def list_events(save: Save, log: PlayedLog, positions: PositionReader | None, reveal: bool) -> LogEvents:
    """The whole log. Without `positions`, nothing is known of the game's units, hexes or calendar."""
    writer = _EventWriter(save, log, positions, reveal)
    start, movers = writer.describe_start(), list_movers(log)
    players = {player.name: player.side for player in save.all(Player) if not player.is_stand_in}
    players |= {step.player.name: step.player.side for step in log.steps if step.player and movers[step]}
    return LogEvents(
        module=remove_guards(save.metadata.name) if save.metadata else None,
        version=save.metadata.version if save.metadata else None,
        scenario=positions.scenario.name if positions else None,
        revealed=reveal,
        players=players,
        steps=len(log.steps),
        start=start,
        events=tuple(writer.write_events()),
    )


class _EventWriter:
    def __init__(self, save: Save, log: PlayedLog, positions: PositionReader | None, reveal: bool) -> None:
        self._log = log
        self._positions = positions
        self._sight = PieceSight(save, log, positions, reveal)
        self._now = log.start.copy()

    def describe_start(self) -> LogStart:
        pieces = []
        for saved in self._now.pieces.values():
            if self._sight.is_shown(saved) and (place := self._sight.describe_place(saved)):
                pieces.append(StartingPiece(piece=self._sight.describe_piece(saved), place=place))
        # In the order of their places, since the save's could tell which hidden piece is which.
        pieces.sort(key=lambda one: (one.place.map, one.place.x, one.place.y, one.piece.model_dump_json()))
        turn, phase = self._read_turn()
        return LogStart(turn=turn, phase=phase, tracks=self._read_tracks(), pieces=tuple(pieces))

    def write_events(self) -> Iterator[LogEvent]:
        undone = pair_undone_steps(self._log)
        undoing = {undo: step for step, undo in undone.items()}
        movers = list_movers(self._log)
        for step in self._log.steps:
            happenings = self._play(step)
            if step in undoing:
                happenings = [{"kind": "undo", "value": undoing[step].number}]
            elif step.is_undo:
                happenings.insert(0, {"kind": "undo"})
            turn, phase = self._read_turn()
            for details in happenings:
                yield LogEvent(
                    step=step.number,
                    turn=turn,
                    phase=phase,
                    player=movers[step],
                    undone=step in undone,
                    **details,
                )

    def _play(self, step: LogStep) -> list[_Details]:
        """Make a step, and give what happened in it."""
        may_count = bool(step.properties) or any(map(_is_changed_in_place, step.pieces.values()))
        turn, levels = self._now.turn, self._read_levels()
        tracks = self._read_tracks() if may_count else {}
        self._now.advance(step)
        happenings: list[_Details] = [{"kind": "phase"}] if self._now.turn != turn else []
        happenings += filter(None, map(self._describe_change, step.pieces.values()))
        for name, value in (self._read_tracks() if may_count else {}).items():
            if tracks.get(name) != value:
                happenings.append({"kind": "track", "name": name, "value": value})
        for (status, nation), level in self._read_levels().items():
            if (status, nation) not in levels or levels[status, nation] != level:
                happenings.append({"kind": "status", "name": status, "nation": nation, "value": level})
        for name, text in step.properties.items():
            if name.endswith(ROLL_ENDING):
                happenings.append({"kind": "roll", "name": name.removesuffix(ROLL_ENDING), "value": text})
        for line in map(remove_guards, step.chat):
            if roll := _ROLL_ON_TABLE.match(line):
                happenings.append({"kind": "roll", **roll.groupdict()})
            happenings.append({"kind": "chat", "value": line})
        return happenings

    def _describe_change(self, change: PieceChange) -> _Details | None:
        """What an opponent, or a referee, sees happen to a piece. None if that is nothing."""
        sight = self._sight
        before, after = (saved if sight.is_shown(saved) else None for saved in change)
        origin, destination = map(sight.describe_place, change)
        if after is None:
            if before is None:
                return None
            kind = "move" if destination else "remove"
            return {
                "kind": kind,
                "piece": sight.describe_piece(before),
                "origin": origin,
                "destination": destination,
            }
        piece = sight.describe_piece(after)
        if origin is None:
            return {"kind": "add", "piece": piece, "destination": destination}
        if origin != destination:
            return {"kind": "move", "piece": piece, "origin": origin, "destination": destination}
        if before and piece != sight.describe_piece(before):
            return {"kind": "change", "piece": piece, "destination": destination}
        # Without the game, it can be told only that a piece has changed.
        if before and piece.id and not piece.state and before.piece.outer_traits != after.piece.outer_traits:
            return {"kind": "change", "piece": piece, "destination": destination}
        return None

    def _read_turn(self) -> SavedTurn:
        return self._positions.read_turn(self._now.turn) if self._positions else SavedTurn()

    def _read_tracks(self) -> dict[str, int]:
        return read_track_values(self._positions.game, self._now) if self._positions else {}

    def _read_levels(self) -> dict[tuple[str, str], str | None]:
        if self._positions is None:
            return {}
        return {key: level.name for key, level in self._positions.read_levels(self._now).items()}


def _is_changed_in_place(change: PieceChange) -> bool:
    """Whether a piece has changed without moving, as the counter of a track does."""
    return bool(change.before and change.after and change.before.position == change.after.position)
