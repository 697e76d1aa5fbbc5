"""Finding the map that a box or a track is printed on, and a box's outline there."""

import math
from collections.abc import Mapping, Sequence

from hexwright.board.lattice import Point
from hexwright.findings import FaultyShape, Source
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.model.game_spec import GameSpec
from hexwright.model.maps import GameMap
from hexwright.model.outlines import outline_rect
from hexwright.model.printed import PrintedArea
from hexwright.model.printed_spec import BoxSpec, PrintedSpec
from hexwright.resolve.names import DefinedNames, unknown_map
from hexwright.resolve.validate import invalid_value, missing_value

# In pixels. A box at the edge of a scan is seldom measured more exactly.
_SLACK = 2


@check("off-image", "error", Input.MAP)
def off_image() -> None:
    """A space, a printed box or a cell of a printed track is not on its map's image.

    Positions are in pixels from the image's top left corner. A `rect` is left, top, width and height, and
    not two corners. The numbers may also have been measured on a copy of another size. A map that is drawn
    grows to the right and downwards to hold what is printed on it.

    Example:
        == game.yaml
        boxes:
      -   Reserve: {rect: [10, -100, 200, 40]}
      +   Reserve: {rect: [10, 0, 200, 40]}
    """


class PrintedMaps:
    """The maps that things can be printed on. Each method reports what is wrong."""

    def __init__(self, sources: SourceFiles, spec: GameSpec, maps: Mapping[str, GameMap]) -> None:
        self._diagnostics = sources.diagnostics
        self._specs = spec.maps
        self._maps = maps
        self._is_on_base = spec.base is not None
        self._names = DefinedNames.declared(sources, unknown_map, "maps", spec.maps)

    def find(self, printed: BoxSpec | PrintedSpec, name: str) -> GameMap | None:
        """The map that is named, or else the only one. None if there is none that could be read."""
        if printed.map:
            return self._maps.get(self._names.find(printed.map, printed.at, "map") or "")
        if len(self._specs) == 1:
            return next(iter(self._maps.values()), None)
        if self._names.whole:
            hint = f"add `map`: {' or '.join(self._specs)}" if self._specs else "add one to `maps`"
            self._diagnostics.report(
                missing_value("{name} needs a map to be printed on", printed.at(), hint=hint, name=name)
            )
        return None

    def sketch(
        self, printed: BoxSpec | PrintedSpec, shapes: Mapping[str, Sequence[Point]]
    ) -> list[FaultyShape]:
        """Faulty shapes by name, for the report to draw on the map that they are meant for."""
        maps = self._names.list_matches(printed.map) if printed.map else list(self._specs)
        if len(maps) != 1:
            return []
        return [FaultyShape(maps[0], name, tuple(corners)) for name, corners in shapes.items()]

    def holds(
        self,
        map: GameMap,
        points: Sequence[Point],
        name: str,
        at: Source,
        shapes: Sequence[FaultyShape],
        hint: str | None = None,
    ) -> bool:
        """Whether all the points are on the map's image. `shapes` are what is left out if they are not."""
        spec = self._specs[map.name]
        names_image = spec.image or any(sheet.image for sheet in spec.sheets.values())
        if names_image and not map.scans and not map.picture:
            # The image could not be read, so its size is not known.
            return True
        width, height = map.size
        grows = spec.grows_to_fit and not self._is_on_base
        right, bottom = (math.inf, math.inf) if grows else map.size
        for x, y in points:
            if not (-_SLACK <= x <= right + _SLACK and -_SLACK <= y <= bottom + _SLACK):
                if not hint and all(0 <= y <= width and 0 <= x <= height for x, y in points):
                    hint = "give the distance from the left first, and then that from the top"
                self._diagnostics.report(
                    off_image(
                        "{name} reaches {x:g}, {y:g}, but {map} is {width} by {height} pixels",
                        at,
                        hint=hint,
                        shapes=shapes,
                        name=name,
                        x=round(x),
                        y=round(y),
                        map=map.name,
                        width=width,
                        height=height,
                    )
                )
                return False
        return True

    def outline_box(self, name: str, box: BoxSpec) -> PrintedArea | None:
        """Where a box is printed. None if it is not, or has a mistake."""
        if self._diagnostics.is_incomplete("boxes", name):
            return None
        outline = self._read_outline(name, box)
        map = self.find(box, name) if outline else None
        if outline is None or map is None:
            return None
        area, points = PrintedArea(map.name, outline), outline
        if self._is_on_base:
            # A base's zones often jut over the edge of their board, so any part on it will do.
            left, top, _right, _bottom = area.bounds
            points = ((max(left, 0), max(top, 0)),)
        at = box.at("rect" if box.rect else "polygon")
        shapes, hint = self.sketch(box, {name: outline}), _suggest_rect(box, map)
        return area if self.holds(map, points, name, at, shapes, hint) else None

    def _read_outline(self, name: str, box: BoxSpec) -> tuple[Point, ...] | None:
        report = self._diagnostics.report
        if box.rect and box.polygon:
            report(invalid_value("give only one of `rect` and `polygon`", box.at("polygon")))
            return None
        if box.rect:
            return outline_rect(*box.rect)
        if box.polygon is None:
            if box.map:
                report(missing_value("a box on a map needs a `rect` or a `polygon`", box.at()))
            return None
        import shapely

        if not shapely.Polygon(box.polygon).is_valid:
            hint = "list its corners in order, as you would walk round it"
            at, shapes = box.at("polygon"), self.sketch(box, {name: box.polygon})
            report(
                invalid_value(
                    "the outline of {box} crosses itself, or is flat", at, hint=hint, shapes=shapes, box=name
                )
            )
            return None
        return box.polygon


def _suggest_rect(box: BoxSpec, map: GameMap) -> str | None:
    """A hint for a `rect` that would fit the map if its last two numbers were a corner."""
    if not box.rect:
        return None
    left, top, right, bottom = box.rect
    width, height = map.size
    if not (left < right <= width + _SLACK and top < bottom <= height + _SLACK):
        return None
    meant = f"[{left:g}, {top:g}, {right - left:g}, {bottom - top:g}]"
    return f"a `rect` ends with a width and a height; did you mean {meant}?"
