"""The marks of terrain on a drawn map of areas."""

import io

import numpy as np
import pytest
from PIL import Image

from games import game
from hexwright.art import font
from hexwright.art.canvas import render_svg
from hexwright.art.map import draw_map_png, draw_map_svg, raster
from theatres import write_theatre

AREAS = """space,terrain,polygon
Woods,woods,"20,20 500,20 20,500"
Plain,clear,"500,20 500,500 20,500"
"""


@pytest.mark.parametrize("band_pixels", [raster.BAND_PIXELS, 60_000])
def test_the_stamped_picture_looks_as_the_svg_does(tmp_path, monkeypatch, band_pixels):
    monkeypatch.setattr(raster, "BAND_PIXELS", band_pixels)
    theatre = game(write_theatre(tmp_path, AREAS, links=""))
    map = theatre.maps["Theatre"]
    stamped = Image.open(io.BytesIO(draw_map_png(theatre, map, None))).convert("RGB")
    drawn = render_svg(draw_map_svg(theatre, map), font.list_font_paths()).convert("RGB")
    assert len(stamped.crop((30, 250, 130, 350)).getcolors()) > 10
    difference = np.abs(np.asarray(stamped, int) - np.asarray(drawn, int)).max(axis=2)
    assert (difference > 24).mean() < 0.005
