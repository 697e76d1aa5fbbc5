"""Tracks, and where scenarios start them."""

from collections.abc import Iterator

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.model.game import Track
from hexwright.model.game_spec import GameSpec, ScenarioSpec, TrackSpec
from hexwright.resolve.names import Names
from hexwright.resolve.validate import invalid_value


@check("unknown-track", "error", Input.SETUP)
def unknown_track() -> None:
    """A scenario sets a track that the game does not define.

    It is misspelt, or is lacking from `tracks`. Letter case does not matter.
    """


def resolve_tracks(sources: SourceFiles, spec: GameSpec) -> Iterator[Track]:
    for name, track in spec.tracks.items():
        if _fits(sources, name, track, track.start, track.at("start")):
            yield Track(name, track.start, track.min, track.max, track)


def starting_tracks(sources: SourceFiles, game: GameSpec, spec: ScenarioSpec) -> dict[str, int]:
    names = Names.declared(sources, unknown_track, "tracks", game.tracks)
    return {
        name: value
        for text, value in spec.tracks.items()
        if (name := names.find(text, spec.at, "tracks", text))
        and _fits(sources, name, game.tracks[name], value, spec.at("tracks", text))
    }


def _fits(sources: SourceFiles, name: str, track: TrackSpec, value: int, at: Source) -> bool:
    if not (fits := track.min <= value <= track.max):
        sources.diagnostics.report(
            invalid_value(f"{name} starts at {value}, but runs from {track.min} to {track.max}", at)
        )
    return fits
