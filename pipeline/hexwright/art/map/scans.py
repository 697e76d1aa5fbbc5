"""A map that has its own pictures: one scan, or one for each sheet."""

import base64
import hashlib
import io
import math
from dataclasses import dataclass, field

from PIL import Image, ImageDraw

from hexwright.art.canvas import OPAQUE, encode_png
from hexwright.art.colors import to_rgb
from hexwright.art.map.curves import find_rings
from hexwright.art.map.scene import make_id_prefix, write_document, write_path_data
from hexwright.art.map.styles import PAPER
from hexwright.board.lattice import Cell, Layout, Point
from hexwright.findings import Source
from hexwright.formats.images import read_pixels
from hexwright.formats.picture import Picture
from hexwright.model.maps import GameMap, Scan

_MEDIA_TYPES = {"png": "image/png", "jpg": "image/jpeg", "gif": "image/gif", "svg": "image/svg+xml"}
# To keep a web page quick, a heavier scan is sent as a JPEG of at most so many pixels.
_HEAVIEST_IN_PAGE = 3_000_000
_MOST_PIXELS_IN_PAGE = 16_000_000


@dataclass(frozen=True)
class _PlacedScan:
    picture: Picture = field(repr=False)
    digest: str  # stands for the picture in the repr
    file: str
    box: tuple[float, float, float, float]  # left, top, width and height on the map
    outline: tuple[Point, ...]  # of its own hexes; empty if it is the only scan


@dataclass(frozen=True)
class ScannedMap:
    """A map joined from scans.

    Whole scans lie underneath, for their margins, and each sheet's own hexes on top. Where sheets share a
    hex, the one that the map lists first shows.
    """

    size: tuple[int, int]
    sheets: tuple[_PlacedScan, ...]  # the lowest first

    @classmethod
    def from_map(cls, map: GameMap) -> "ScannedMap":
        if map.picture and not map.has_hexes:
            digest = hashlib.sha256(map.picture.data).hexdigest()
            return cls(map.size, (_PlacedScan(map.picture, digest, map.name, (0, 0, *map.size), ()),))
        layout = map.grid.layout
        placed = []
        # A single scan may show several sheets. It needs no outline, since no other overlaps it.
        for scan, sheet in zip(map.scans, map.grid.sheets, strict=False):
            outline = _trace_rim(layout, set(sheet.cells())) if len(map.scans) > 1 else ()
            digest = hashlib.sha256(scan.picture.data).hexdigest()
            placed.append(_PlacedScan(scan.picture, digest, scan.file, _locate_scan(scan, layout), outline))
        return cls(map.size, tuple(reversed(placed)))

    def png(self) -> bytes:
        first, *others = self.sheets
        if first.picture.kind == "png" and not others:
            return first.picture.data
        image = Image.new("RGB", self.size, to_rgb(PAPER))
        finished_hexes = Image.new("1", self.size)
        for sheet in self.sheets:
            _paste_scan(image, sheet, finished_hexes)
        return encode_png(image)

    def svg(self) -> str:
        prefix = make_id_prefix(self)
        whole_scans, own_hexes = [], []
        for number, sheet in enumerate(self.sheets):
            id = f"{prefix}-{number}"
            left, top, width, height = sheet.box
            whole_scans.append(
                f'<image id="{id}" x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
                f' preserveAspectRatio="none" href="{_make_data_url(sheet)}"/>'
            )
            if sheet.outline:
                rim = write_path_data(sheet.outline, closed=True)
                own_hexes.append(f'<clipPath id="{id}c"><path d="{rim}"/></clipPath>')
                own_hexes.append(f'<use href="#{id}" clip-path="url(#{id}c)"/>')
        map_width, map_height = self.size
        return write_document("".join(whole_scans + own_hexes), map_width, top=0, bottom=map_height)


def _locate_scan(scan: Scan, layout: Layout) -> tuple[float, float, float, float]:
    """The left, top, width and height at which a scan's hexes lie on those of `layout`."""
    map_scale_x, map_scale_y = layout.scale
    scan_scale_x, scan_scale_y = scan.layout.scale
    stretch_x, stretch_y = map_scale_x / scan_scale_x, map_scale_y / scan_scale_y
    left, top = layout.x - scan.layout.x * stretch_x, layout.y - scan.layout.y * stretch_y
    return left, top, scan.picture.width * stretch_x, scan.picture.height * stretch_y


def _trace_rim(layout: Layout, cells: set[Cell]) -> tuple[Point, ...]:
    """The outer outline of the cells, in pixels."""
    rim = max(find_rings(layout.lattice, cells), key=len)
    return tuple(layout.pixel(side.start) for side in rim)


def _paste_scan(image: Image.Image, sheet: _PlacedScan, finished_hexes: Image.Image) -> None:
    """Paste a scan, but not over other sheets' hexes. Its own are then added to the mask of those."""
    left, top, width, height = map(round, sheet.box)
    scan = read_pixels(sheet.picture.data, Source(sheet.file))
    if scan.size != (width, height):
        scan = scan.resize((max(width, 1), max(height, 1)), Image.Resampling.LANCZOS)
    if sheet.outline:
        ImageDraw.Draw(finished_hexes).polygon(sheet.outline, fill=0)
    mask = scan.getchannel("A") if scan.mode == "RGBA" else Image.new("L", scan.size, OPAQUE)
    mask.paste(0, (-left, -top), finished_hexes)
    image.paste(scan, (left, top), mask)
    if sheet.outline:
        ImageDraw.Draw(finished_hexes).polygon(sheet.outline, fill=1)


def _make_data_url(sheet: _PlacedScan) -> str:
    kind, data = sheet.picture.kind, sheet.picture.data
    if len(data) > _HEAVIEST_IN_PAGE:
        jpeg = _encode_light_jpeg(read_pixels(data, Source(sheet.file)))
        if len(jpeg) < len(data):
            kind, data = "jpg", jpeg
    return f"data:{_MEDIA_TYPES[kind]};base64,{base64.b64encode(data).decode()}"


def _encode_light_jpeg(scan: Image.Image) -> bytes:
    scan = scan.reduce(int(math.sqrt(scan.width * scan.height / _MOST_PIXELS_IN_PAGE)) + 1)
    on_paper = Image.new("RGB", scan.size, to_rgb(PAPER))
    on_paper.paste(scan, mask=scan if scan.mode == "RGBA" else None)
    out = io.BytesIO()
    on_paper.save(out, "JPEG", quality=70)
    return out.getvalue()
