"""Tracks, and where scenarios start them."""

from collections.abc import Iterator, Mapping

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.model.game import Track
from hexwright.model.game_spec import GameSpec, ScenarioSpec, TrackSpec
from hexwright.model.printed import Strip
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.track_markers import TrackMarkers
from hexwright.resolve.validate import invalid_value


@check("unknown-track", "error", Input.SETUP)
def unknown_track() -> None:
    """A scenario sets a track that the game does not define.

    It is misspelt, or is lacking from `tracks`. Letter case does not matter.

    Example:
        == game.yaml
        tracks: {Supply: 5}
        scenarios:
      -   Opening: {setup: setup.csv, tracks: {Suply: 3}}
      +   Opening: {setup: setup.csv, tracks: {Supply: 3}}
    """


@check("placed-marker", "warning", Input.SETUP)
def placed_marker() -> None:
    """A set-up places a unit that is the marker of a printed track, or of the turn.

    Such a marker always stands on the cell of its value, so the row is left out. To start it elsewhere, give
    the scenario `tracks`, or a `start` turn.

    Example:
        == game.yaml
        tracks:
          Supply: {max: 2, printed: {first: [30, 20], last: [110, 20], marker: supply}}
        units: [units.csv, markers.csv]
        == markers.csv
        id,name,kind
        supply,Supply,marker
        == setup.csv
        unit,hex
        guards,0202
      - supply,Supply 1
    """


def resolve_tracks(
    sources: SourceFiles, spec: GameSpec, strips: Mapping[str, Strip], markers: TrackMarkers
) -> Iterator[Track]:
    """The game's tracks. One that starts outside its own range is reported and left out."""
    for name, track in spec.tracks.items():
        printed = (
            markers.put_on(strips.get(name), track.printed, track.printed.digits) if track.printed else None
        )
        if _is_on_track(sources, name, track, track.start, track.at("start")):
            yield Track(name, track.start, track.min, track.most, track, printed)


def resolve_starting_tracks(sources: SourceFiles, game: GameSpec, spec: ScenarioSpec) -> dict[str, int]:
    """The tracks that a scenario starts elsewhere than the game does, with their values."""
    names = DefinedNames.declared(sources, unknown_track, "tracks", game.tracks)
    starts = {}
    for text, value in spec.tracks.items():
        name = names.find(text, spec.at_key, "tracks", text)
        if name and _is_on_track(sources, name, game.tracks[name], value, spec.at("tracks", text)):
            starts[name] = value
    return starts


def _is_on_track(sources: SourceFiles, name: str, track: TrackSpec, value: int, at: Source) -> bool:
    """Whether the track has this value. It is reported if not."""
    if track.min <= value <= track.most:
        return True
    sources.diagnostics.report(
        invalid_value(
            "{track} starts at {value}, but runs from {least} to {most}",
            at,
            track=name,
            value=value,
            least=track.min,
            most=track.most,
        )
    )
    return False
