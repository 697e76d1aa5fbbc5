"""A picture of the hexes whose terrain is in doubt, each as it is printed, with its guess and runner-up."""

import math

from PIL import Image, ImageDraw

from hexwright.scan.pictures import MAGENTA, Fonts
from hexwright.scan.proposal import TerrainProposal

# More are too many to check. The user should give more examples instead.
_MOST_SHOWN = 240
_COLUMNS = 10
# In pixels: the side of a tile, the gap beside it, and the heights of its caption and of the title.
_TILE, _GAP, _CAPTION, _TITLE = 132, 8, 50, 44
# In hexes: how far from its centre a tile reaches.
_TILE_REACH = 0.75
# As a share of the tile: from the centre to a corner of the outline, which runs just outside the printed one.
_OUTLINE_RADIUS = 0.41


def draw_doubts(proposal: TerrainProposal, fonts: Fonts) -> Image.Image:
    """A sheet with a captioned tile for each doubtful hex, the least sure first."""
    doubtful = proposal.doubtful
    shown = doubtful[:_MOST_SHOWN]
    column_width, row_height = _TILE + _GAP, _TILE + _CAPTION
    rows = math.ceil(len(shown) / _COLUMNS)
    sheet = Image.new("RGB", (_GAP + _COLUMNS * column_width, _TITLE + rows * row_height), "white")
    draw = ImageDraw.Draw(sheet)

    summary = "no doubtful hexes"
    if shown:
        summary = f"{len(shown)} of {len(doubtful)} doubtful hexes, the least sure first"
    draw.text((_GAP, _GAP), f"{proposal.map.name}: {summary}", "black", fonts(20, bold=True))

    for i, label in enumerate(shown):
        row, column = divmod(i, _COLUMNS)
        left, top = _GAP + column * column_width, _TITLE + row * row_height
        sheet.paste(_draw_tile(proposal, label), (left, top))
        guess, caption_top = proposal.guesses[label], top + _TILE
        # The last caption may have run on into this one's room.
        draw.rectangle((left - _GAP, caption_top, sheet.width, caption_top + _CAPTION - 1), "white")
        draw.text((left, caption_top + 3), f"{label} {guess.terrain}", "black", fonts(15, bold=True))
        alternative = f"{guess.confidence:.2f}, or {guess.runner_up}"
        draw.text((left, caption_top + 21), alternative, "#555", fonts(14, bold=False))
    return sheet


def _draw_tile(proposal: TerrainProposal, label: str) -> Image.Image:
    """A hex and a little around it, cut from its scan and outlined."""
    scan = next(scan for scan in proposal.scans if label in scan.centres)
    x, y = scan.centres[label]
    reach = scan.spacing * _TILE_REACH
    box = (round(x - reach), round(y - reach), round(x + reach), round(y + reach))
    tile = scan.image.crop(box).resize((_TILE, _TILE), Image.Resampling.LANCZOS)
    circle = (_TILE / 2, _TILE / 2, _TILE * _OUTLINE_RADIUS)
    rotation = 30 if proposal.map.grid.layout.lattice.pointy else 0
    ImageDraw.Draw(tile).regular_polygon(circle, n_sides=6, rotation=rotation, outline=MAGENTA, width=2)
    return tile
