"""A map that has its own pictures: one scan, or one for each sheet."""

import base64
import hashlib
import io
from dataclasses import dataclass, field

from PIL import Image, ImageDraw

from hexwright.art.canvas import encode
from hexwright.art.colors import rgb
from hexwright.art.map.curves import rings
from hexwright.art.map.scene import document, id_prefix, path_data
from hexwright.art.map.styles import PAPER
from hexwright.board.lattice import Point
from hexwright.findings import Source
from hexwright.formats.images import read_pixels
from hexwright.formats.picture import Picture
from hexwright.model.maps import GameMap

_MEDIA = {"png": "image/png", "jpg": "image/jpeg", "gif": "image/gif", "svg": "image/svg+xml"}


@dataclass(frozen=True)
class _Sheet:
    picture: Picture = field(repr=False)
    digest: str
    file: str
    box: tuple[float, float, float, float]  # left, top, width and height on the map
    outline: tuple[Point, ...]  # of its own hexes


@dataclass(frozen=True)
class ScannedMap:
    """Whole scans lie underneath, for their margins, and each sheet's own hexes on top. The first wins."""

    size: tuple[int, int]
    sheets: tuple[_Sheet, ...]

    @classmethod
    def of(cls, map: GameMap) -> "ScannedMap":
        layout, sheets = map.grid.layout, []
        for (picture, own, file, _), sheet in zip(map.scans, map.grid.sheets, strict=False):
            across, down = (layout.scale[i] / own.scale[i] for i in (0, 1))
            box = (layout.x - own.x * across, layout.y - own.y * down)
            rim = max(rings(layout.lattice, set(sheet.cells())), key=len) if len(map.scans) > 1 else []
            sheets.append(
                _Sheet(
                    picture,
                    hashlib.sha256(picture.data).hexdigest(),
                    file,
                    (*box, picture.width * across, picture.height * down),
                    tuple(layout.pixel(side.start) for side in rim),
                )
            )
        return cls(map.size, tuple(reversed(sheets)))

    def png(self) -> bytes:
        if len(self.sheets) == 1 and self.sheets[0].picture.kind == "png":
            return self.sheets[0].picture.data
        image, covered = Image.new("RGB", self.size, rgb(PAPER)), Image.new("1", self.size)
        for sheet in self.sheets:
            left, top, width, height = (round(value) for value in sheet.box)
            scan = read_pixels(sheet.picture.data, Source(sheet.file))
            if scan.size != (width, height):
                scan = scan.resize((max(width, 1), max(height, 1)), Image.Resampling.LANCZOS)
            if sheet.outline:
                ImageDraw.Draw(covered).polygon(sheet.outline, 0)
            mask = scan.getchannel("A") if scan.mode == "RGBA" else Image.new("L", scan.size, 255)
            mask.paste(0, (-left, -top), covered)
            image.paste(scan, (left, top), mask)
            if sheet.outline:
                ImageDraw.Draw(covered).polygon(sheet.outline, 1)
        return encode(image)

    def svg(self) -> str:
        prefix = id_prefix(self)
        under, over = [], []
        for number, sheet in enumerate(self.sheets):
            name, (left, top, width, height) = f"{prefix}-{number}", sheet.box
            under.append(
                f'<image id="{name}" x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
                f' preserveAspectRatio="none" href="{_data_url(sheet)}"/>'
            )
            if sheet.outline:
                over.append(
                    f'<clipPath id="{name}c"><path d="{path_data(sheet.outline, closed=True)}"/></clipPath>'
                    f'<use href="#{name}" clip-path="url(#{name}c)"/>'
                )
        return document("".join(under + over), self.size[0], 0, self.size[1])


def _data_url(sheet: _Sheet) -> str:
    """A heavy scan is sent as a JPEG, of at most 16 megapixels, to keep a web page quick."""
    kind, data = sheet.picture.kind, sheet.picture.data
    if len(data) > 3_000_000:
        scan = read_pixels(data, Source(sheet.file))
        scan = scan.reduce(int((scan.width * scan.height / 16e6) ** 0.5) + 1)
        flat, out = Image.new("RGB", scan.size, rgb(PAPER)), io.BytesIO()
        flat.paste(scan, mask=scan if scan.mode == "RGBA" else None)
        flat.save(out, "JPEG", quality=70)
        if out.tell() < len(data):
            kind, data = "jpg", out.getvalue()
    return f"data:{_MEDIA[kind]};base64,{base64.b64encode(data).decode()}"
