"""The comparison of a grid with its scan. It is slow, so it poses as a drawing, to be cached like one."""

import hashlib
import json
from dataclasses import dataclass, field

from hexwright.board.lattice import Cell, Layout
from hexwright.findings import Source
from hexwright.formats.picture import Picture
from hexwright.model.maps import GameMap, Scan
from hexwright.scan.agreement import PrintAgreement


@dataclass(frozen=True)
class GridOnScan:
    picture: Picture = field(repr=False)
    digest: str  # stands for the picture in the repr
    file: str
    layout: Layout
    cells: tuple[Cell, ...]

    @classmethod
    def of(cls, map: GameMap, scan: Scan) -> "GridOnScan":
        grid = map.grid
        labels = grid.sheet_labels[scan.sheet] if scan.sheet else grid.cells
        digest = hashlib.sha256(scan.picture.data).hexdigest()
        return cls(scan.picture, digest, scan.file, scan.layout, tuple(grid.cells[label] for label in labels))

    def png(self) -> bytes:
        """Not a picture, but what `read_agreement` takes."""
        from hexwright.scan.comparison import compare_with_print

        agreement = compare_with_print(self.picture, self.layout, self.cells, Source(self.file))
        return json.dumps(agreement).encode()


def read_agreement(stored: bytes) -> PrintAgreement:
    verdict, unprinted = json.loads(stored)
    return PrintAgreement(verdict, tuple((column, row) for column, row in unprinted))
