"""Tracks, and where scenarios start them."""

from collections.abc import Iterator

from hexwright.findings import Source, define_check
from hexwright.model.game import Track
from hexwright.model.game_spec import GameSpec, ScenarioSpec, TrackSpec
from hexwright.read.folder import Folder
from hexwright.read.validate import INVALID_VALUE
from hexwright.resolve.names import Names

UNKNOWN_TRACK = define_check(
    "unknown-track",
    "error",
    """A scenario sets a track that the game does not define.

    It is misspelt, or is lacking from `tracks`. Letter case does not matter.""",
)


def resolve_tracks(folder: Folder, spec: GameSpec) -> Iterator[Track]:
    for name, track in spec.tracks.items():
        if _fits(folder, name, track, track.start, track.at("start")):
            yield Track(name, track.start, track.min, track.max)


def starting_tracks(folder: Folder, game: GameSpec, spec: ScenarioSpec) -> dict[str, int]:
    names = Names.declared(folder, UNKNOWN_TRACK, "tracks", game.tracks)
    return {
        name: value
        for text, value in spec.tracks.items()
        if (name := names.find(text, spec.at, "tracks", text))
        and _fits(folder, name, game.tracks[name], value, spec.at("tracks", text))
    }


def _fits(folder: Folder, name: str, track: TrackSpec, value: int, at: Source) -> bool:
    if not (fits := track.min <= value <= track.max):
        folder.report(
            INVALID_VALUE(f"{name} starts at {value}, but runs from {track.min} to {track.max}", at)
        )
    return fits
