"""The printed tracks and the turn record: their strips, and the places that those make."""

import math
from collections.abc import Iterable, Iterator

from hexwright.board.location import Location
from hexwright.findings import FindingError
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.limits import PRINTED_CELLS
from hexwright.model.game_spec import GameSpec, TrackSpec
from hexwright.model.maps import Place
from hexwright.model.printed import BASE_TEN, CELL, TURN, Strip
from hexwright.model.printed_spec import PrintedTrackSpec
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.not_printed import not_printed
from hexwright.resolve.printed_areas import PrintedMaps
from hexwright.resolve.strips import StripRequest, lay_strip, list_stated_cells, track_cells
from hexwright.resolve.tracks import unknown_track
from hexwright.resolve.validate import invalid_value, missing_value

# In pixels. Two measurements of one cell differ by no more.
_SAME_CELL = 6
_KEYS_OF_LAYOUT = ("map", "first", "last", "via", "per_row", "snake", "cells", "size", "name")


class Strips:
    """Lays out the strips of a game. A track with a mistake is reported, and is left unprinted."""

    def __init__(self, sources: SourceFiles, spec: GameSpec, maps: PrintedMaps) -> None:
        self._sources = sources
        self._spec = spec
        self._maps = maps
        # A strip that could not be laid keeps its names, so that set-ups which use them are not reported too.
        self._unlaid: list[StripRequest] = []
        self.by_track: dict[str, Strip] = {}
        self.turn_record: Strip | None = None
        if spec.base is None:
            self.turn_record = self._lay_turn_record()
            self._lay_tracks()
        elif spec.calendar.printed:
            # That a base gets no tracks at all is reported by its checks.
            at = spec.calendar.at("printed")
            sources.diagnostics.report(
                not_printed("{name} is not printed on a base's map", at, name="the turn record")
            )

    def list_places(self) -> Iterator[Place]:
        """A place for each cell. On a shared strip, it answers to the name of each track."""
        for strip in self._list_strips():
            sharers = [name for name, on in self.by_track.items() if on is strip and name != strip.name]
            for cell in strip.cells:
                aliases = tuple(f"{name} {cell.number}" for name in sharers)
                location = Location.off_map(cell.name)
                yield Place(cell.name, location, CELL, None, aliases, {}, strip.at, printed=cell.area)
        for name, numbers, spec in self._unlaid:
            for number in numbers[: PRINTED_CELLS.most]:
                cell_name = f"{name} {number}"
                yield Place(cell_name, Location.off_map(cell_name), CELL, None, (), {}, spec.at())

    def _list_strips(self) -> Iterable[Strip]:
        strips = [self.turn_record, *self.by_track.values()]
        return {strip.name: strip for strip in strips if strip}.values()

    def _lay_turn_record(self) -> Strip | None:
        calendar = self._spec.calendar
        if calendar.printed is None:
            return None
        if turns := calendar.turns or len(calendar.names):
            return self._lay(StripRequest(TURN, range(1, turns + 1), calendar.printed), "calendar")
        if not self._sources.diagnostics.is_incomplete("calendar"):
            at = calendar.at("printed")
            self._sources.diagnostics.report(missing_value("a printed calendar needs `turns` or `names`", at))
        return None

    def _lay_tracks(self) -> None:
        """Lay the longest first, so that a shorter track on the same cells joins it."""
        requests, sharers = {}, []
        for name, track in self._spec.tracks.items():
            printed = track.printed
            if printed is None or not self._has_sound_range(name, track, printed):
                continue
            if printed.like:
                sharers.append((name, _list_numbers(track), printed))
            else:
                requests[name] = StripRequest(printed.name or name, _list_numbers(track), printed)
        for name in sorted(requests, key=lambda name: -len(requests[name].numbers)):
            if strip := self._lay(requests[name], "tracks", name):
                self._add_strip(name, strip)
        for name, numbers, printed in sharers:
            self._share(name, numbers, printed)

    def _lay(self, request: StripRequest, *key: str) -> Strip | None:
        strip = None
        if not self._sources.diagnostics.is_incomplete(*key):
            try:
                strip = lay_strip(request, self._maps)
            except FindingError as error:
                shapes = tuple(self._maps.sketch(request.spec, list_stated_cells(request)))
                self._sources.diagnostics.report(error.finding.model_copy(update={"shapes": shapes}))
        if strip is None:
            self._unlaid.append(request)
        return strip

    def _add_strip(self, track: str, strip: Strip) -> None:
        """Put a track on its own strip, or on one that has the same cells."""
        for other in self._list_strips():
            if _lies_on(strip, other):
                self.by_track[track] = other
                return
            if fold(other.name) == fold(strip.name):
                self._sources.diagnostics.report(
                    invalid_value(
                        "two printed tracks in different places call their cells '{name}'",
                        strip.at,
                        hint="give this one another `name` under `printed`",
                        related=[(other.at, "the other is printed here")],
                        name=strip.name,
                    )
                )
                return
        self.by_track[track] = strip

    def _share(self, name: str, numbers: range, printed: PrintedTrackSpec) -> None:
        """Put a track on the strip of the one that it is `like`."""
        strip = self._find_shared(name, printed)
        if strip is None:
            self._unlaid.append(StripRequest(name, numbers, printed))
            return
        least, most = strip.cells[0].number, strip.cells[-1].number
        if least <= numbers.start and numbers.stop - 1 <= most:
            self.by_track[name] = strip
            return
        self._unlaid.append(StripRequest(name, numbers, printed))
        self._sources.diagnostics.report(
            track_cells(
                "{track} needs cells from {low} to {high}, but {strip} runs from {least} to {most}",
                printed.at("like"),
                hint="give its `min` and `max`, or `digits` if it has a ×10 marker",
                track=name,
                low=numbers.start,
                high=numbers.stop - 1,
                strip=strip.name,
                least=least,
                most=most,
            )
        )

    def _find_shared(self, name: str, printed: PrintedTrackSpec) -> Strip | None:
        report = self._sources.diagnostics.report
        for key in _KEYS_OF_LAYOUT:
            if getattr(printed, key):
                report(invalid_value("give only one of `like` and `{key}`", printed.at(key), key=key))
                return None
        names = DefinedNames.declared(self._sources, unknown_track, "tracks", self._spec.tracks)
        names.add_aliases((strip.name, track) for track, strip in _first_on_each(self.by_track))
        other = names.find(printed.like, printed.at, "like")
        if other is None or self._sources.diagnostics.is_incomplete("tracks", other):
            return None
        theirs = self._spec.tracks[other].printed
        if theirs is None or theirs.like:
            at = printed.at("like")
            report(
                invalid_value(
                    "{other} has no cells of its own for {track} to share", at, other=other, track=name
                )
            )
            return None
        return self.by_track.get(other)

    def _has_sound_range(self, name: str, track: TrackSpec, printed: PrintedTrackSpec) -> bool:
        """Whether its markers can show all its values. One with no values at all is reported elsewhere."""
        highest = BASE_TEN**printed.digits - 1
        if printed.digits == 1 or (track.min >= 0 and track.most <= highest):
            return track.min <= track.most
        self._unlaid.append(StripRequest(printed.name or name, range(BASE_TEN), printed))
        self._sources.diagnostics.report(
            track_cells(
                "{track} runs from {least} to {most}, but {digits} markers show only 0 to {highest}",
                printed.at("digits"),
                track=name,
                least=track.min,
                most=track.most,
                digits=printed.digits,
                highest=highest,
            )
        )
        return False


def _list_numbers(track: TrackSpec) -> range:
    """The numbers of the cells that a printed track needs."""
    if track.printed and track.printed.digits > 1:
        return range(BASE_TEN)
    return range(track.min, track.most + 1)


def _first_on_each(by_track: dict[str, Strip]) -> list[tuple[str, Strip]]:
    """The first track on each strip, with that strip."""
    first: dict[str, tuple[str, Strip]] = {}
    for track, strip in by_track.items():
        first.setdefault(strip.name, (track, strip))
    return list(first.values())


def _lies_on(strip: Strip, other: Strip) -> bool:
    """Whether the other strip has each of this one's numbers, in the same place."""
    centers = {cell.number: cell.center for cell in other.cells}
    if strip.map != other.map or any(cell.number not in centers for cell in strip.cells):
        return False
    return all(math.dist(cell.center, centers[cell.number]) <= _SAME_CELL for cell in strip.cells)
