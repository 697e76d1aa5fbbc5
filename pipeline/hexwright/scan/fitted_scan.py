"""A scan with its grid found and perhaps numbered: all that `map fit` shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from hexwright.board.lattice import Point
from hexwright.findings import Finding, Source
from hexwright.scan.fit import GridFit, fit_grid
from hexwright.scan.naming import NamedGrid, name_grid
from hexwright.scan.pictures import Fonts, draw_overlay


@dataclass(frozen=True)
class FittedScan:
    image: Image.Image
    fit: GridFit
    named: NamedGrid | None  # if the user named any hex
    findings: list[Finding]

    @property
    def orientation(self) -> str:
        return "pointy" if self.fit.layout.lattice.pointy else "flat"

    def draw_proof(self, fonts: Fonts) -> Image.Image:
        """The scan with its grid drawn over it, and its labels if it has them."""
        if self.named is None:
            cells = self.fit.list_cells(self.image.size)
            return draw_overlay(self.image, self.fit.layout, cells, labels={}, fonts=fonts)
        grid = self.named.grid
        return draw_overlay(self.image, grid.layout, outlined=grid.labels, labels=grid.labels, fonts=fonts)

    def as_json(self) -> dict[str, Any]:
        layout = self.fit.layout
        record: dict[str, Any] = {
            "orientation": self.orientation,
            "dx": round(layout.dx, 3),
            "dy": round(layout.dy, 3),
            "x": round(layout.x, 3),
            "y": round(layout.y, 3),
        }
        if self.named:
            record["grid"] = self.named.spec.model_dump(exclude_defaults=True)
        return record


def fit_scan(image: Image.Image, path: Path, points: Mapping[str, Point]) -> FittedScan:
    """The grid of an RGB picture, numbered by `points`: labels, each with a pixel in its hex."""
    at = Source(path.as_posix())
    fit = fit_grid(image, at)
    named = name_grid(fit.layout, fit.find_printed(), points) if points else None
    return FittedScan(image, fit, named, fit.list_findings(at))
