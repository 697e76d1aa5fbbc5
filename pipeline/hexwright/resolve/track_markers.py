"""The markers that show a printed track's value, or the turn."""

from hexwright.findings import Source
from hexwright.formats.source_files import SourceFiles
from hexwright.model.printed import MarkerFace, PrintedTrack, Strip
from hexwright.model.printed_spec import PrintedSpec
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.pictures import Pictures, is_picture_file
from hexwright.resolve.validate import invalid_value


class TrackMarkers:
    """Binds the `marker` of each printed track. One with a mistake is reported, and drawn instead."""

    def __init__(self, sources: SourceFiles, pictures: Pictures, unit_names: DefinedNames) -> None:
        self._diagnostics = sources.diagnostics
        self._pictures = pictures
        self._unit_names = unit_names
        self.units: dict[str, Source] = {}  # where each unit that is a marker was named

    def put_on(self, strip: Strip | None, spec: PrintedSpec | None, count: int = 1) -> PrintedTrack | None:
        """The strip with so many markers on it, if there is a strip."""
        if strip is None or spec is None:
            return None
        if len(spec.marker) == count:
            return PrintedTrack(strip, tuple(self._find_face(spec, index) for index in range(count)))
        if spec.marker:
            self._diagnostics.report(
                invalid_value(
                    "`marker` names {named}, where {count} should be",
                    spec.at("marker"),
                    hint="a track has one marker for each of its `digits`, from ×1 up",
                    named=len(spec.marker),
                    count=count,
                )
            )
        return PrintedTrack(strip, (MarkerFace(),) * count)

    def _find_face(self, spec: PrintedSpec, index: int) -> MarkerFace:
        text, at = spec.marker[index], spec.at("marker", index)
        if is_picture_file(text):
            return MarkerFace(picture=self._pictures.get(text, at), image=text)
        unit = self._unit_names.find(text, spec.at, "marker", index)
        if unit is None:
            return MarkerFace()
        if unit in self.units:
            related = [(self.units[unit], "it is first named here")]
            self._diagnostics.report(
                invalid_value("{unit} is a track's marker already", at, related=related, unit=unit)
            )
            return MarkerFace()
        self.units[unit] = at
        return MarkerFace(unit)
