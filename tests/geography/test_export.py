"""`hexwright export`."""

import csv
import json
import os
import shutil
import subprocess
from collections import Counter

import pytest
import shapely
from lxml import etree
from PIL import Image

from games import crossing, edit, game, write_game
from hexwright.art.canvas import render_elements
from hexwright.art.map import draw_map_png
from hexwright.board.location import Location
from hexwright.export.maps.sketch import draw_sketch
from hexwright.model.document import Document
from support import DATA, run


def exported(*arguments):
    result = run("export", *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def features(folder, *options):
    collection = json.loads(exported("geojson", folder, *options))
    shapes = [(f["properties"], shapely.geometry.shape(f["geometry"])) for f in collection["features"]]
    assert all(shape.is_valid and not shape.is_empty for _, shape in shapes)
    areas = [part for _, shape in shapes for part in shapely.get_parts(shape) if part.area]
    assert all(area.exterior.is_ccw and not any(ring.is_ccw for ring in area.interiors) for area in areas)
    return shapes


def projected(tmp_path, crs, origin):
    folder = crossing(tmp_path)
    projection = f"projection: {{crs: '{crs}', km: 30, origin: {origin}}}"
    edit(folder / "game.yaml", "    hexes: hexes.csv", f"    {projection}\n    hexes: hexes.csv")
    return folder


def test_geojson_in_pixels():
    shapes = features(DATA / "crossing")
    kinds = {"hex": 96, "territory": 3, "border": 3, "region": 2, "edge": 15, "link": 9, "place": 5}
    assert Counter(own["kind"] for own, _ in shapes) == kinds
    land, border = (shape for own, shape in shapes if own.get("nation") == "Borovia" and "side" in own)
    assert land.boundary.buffer(0.1).contains(border)
    assert [own["name"] for own, at in shapes if own["kind"] == "place" and land.contains(at)] == [
        "Borové",
        "Ostrau",
    ]


def test_geojson_on_the_globe(tmp_path):
    own, first = features(projected(tmp_path, "EPSG:32633", [15, 50]))[0]
    assert own["id"] == "0101"
    assert first.centroid.coords[0] == pytest.approx((15, 50), abs=0.001)


def test_geojson_is_cut_at_the_antimeridian(tmp_path):
    shapes = features(projected(tmp_path, "+proj=laea +lon_0=180 +lat_0=50", [179, 50]))
    areas = [shape.area for own, shape in shapes if own["kind"] == "hex"]
    assert max(areas) < 1.1 * min(areas)
    assert shapely.total_bounds([shape for _, shape in shapes])[::2].tolist() == [-180, 180]


def test_geojson_of_a_map_that_goes_round_the_world(tmp_path):
    grid = "grid: {columns: 40, rows: 3, orientation: pointy, shifted: odd}"
    write_game(
        tmp_path, f"maps: {{M: {{{grid}, projection: {{crs: +proj=eqc, km: 1010, origin: [-178, 9]}}}}}}"
    )
    areas = [shape.area for _, shape in features(tmp_path)]
    assert max(areas) == pytest.approx(min(areas), rel=0.001)


def test_geojson_cannot_go_round_a_pole(tmp_path):
    assert "holds a pole" in run("export", "geojson", projected(tmp_path, "EPSG:3995", [-135, 89])).stderr


def test_geojson_on_a_turn(front):
    regions = [own["name"] for own, _ in features(front, "--turn", "1 Aug 1941") if own["kind"] == "region"]
    assert regions == ["Late"]


def test_csv_holds_no_formulas(front, tmp_path):
    exported("csv", front, "-o", tmp_path / "out")
    tables = {
        path.stem: list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
        for path in (tmp_path / "out").iterdir()
    }
    assert [(row["name"], row["note"]) for row in tables["units"][:2]] == [("'=1+1", "'@here"), ("Two", "-2")]
    assert tables["hexes"][0]["neighbors"] == "0201|0102"
    assert tables["places"][0]["name"] == "Pörten"
    assert [len(tables[name]) for name in ("hexsides", "links", "regions", "placements")] == [7, 1, 1, 5]


def test_sources_are_never_overwritten(front):
    before = {path: path.read_bytes() for path in front.iterdir()}
    for arguments in (("csv", front, "-o", front), ("pack", front, "-o", front / "game.yaml")):
        result = run("export", *arguments)
        assert result.exit_code == 2 and "one of the sources" in result.stderr
    assert {path: path.read_bytes() for path in front.iterdir()} == before


def test_pictures_have_the_map_s_size(front, tmp_path):
    exported("png", front, "-o", tmp_path / "map.png")
    svg, size = etree.fromstring(exported("svg", front)), game(front).maps["Front"].size
    assert Image.open(tmp_path / "map.png").size == size == (int(svg.get("width")), int(svg.get("height")))


def test_a_sketch_is_cut_from_a_map_that_is_past_pillow_s_limit(front, monkeypatch):
    made = game(front)
    sketch = draw_sketch(made, made.maps["Front"], [Location("Front", "0202")], [], [])
    whole = draw_map_png(made, made.maps["Front"], None)
    expected = sketch.png(None)
    # The marks are drawn at the sketch's own size, which is below any real limit.
    marks = render_elements(sketch.marks, sketch.frame, *sketch.size)
    monkeypatch.setattr("hexwright.export.maps.sketch.render_elements", lambda *_: marks)
    monkeypatch.setattr("hexwright.export.maps.sketch.draw_map_png", lambda *_: whole)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    assert sketch.png(None) == expected


def test_a_document_s_model(tmp_path):
    (tmp_path / "rules.txt").write_text("1.0 Movement\n\n1.1 Units move; see 1.2.\n\n1.2 Then they stop.\n")
    document = Document.model_validate_json(exported("document", tmp_path / "rules.txt"))
    assert [section.number for section in document.sections] == ["1.0", "1.1", "1.2"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["png"], "needs --out"),
        (["svg", "--map", "Frnt"], "did you mean 'Front'?"),
        (["pack", "--turn", "2"], "means nothing"),
        (["document"], "is not a document"),
    ],
)
def test_wrong_calls(front, arguments, message):
    result = run("export", arguments[0], front, *arguments[1:])
    assert result.exit_code == 2 and message in result.stderr


@pytest.fixture(params=["flat odd", "flat even", "pointy odd", "pointy even"])
def tmx(request, tmp_path):
    """A map with one red hex and one missing, and where it says that each hex's centre is."""
    orientation, shifted = request.param.split()
    grid = f"grid: {{columns: 4, rows: 3, orientation: {orientation}, shifted: {shifted}}}"
    yaml = f"terrain: {{clear: {{}}, lava: {{color: red}}}}\nmaps: {{M: {{{grid}, hexes: hexes.csv,"
    write_game(tmp_path, yaml + " unlisted: clear, missing: 0403}}", hexes="hex,terrain\n0202,lava\n")
    exported("tiled", tmp_path, "-o", tmp_path / "map.tmx")
    root = etree.parse(tmp_path / "map.tmx").getroot()
    points = root.iterfind("objectgroup[@name='labels']/object")
    return request.param, root, {p.get("name"): (int(p.get("x")), int(p.get("y"))) for p in points}


def test_tiled(tmx):
    kind, root, centers = tmx
    # Tiled counts from 0, so its odd lines are the printed even ones.
    assert root.get("staggeraxis") == ("x" if "flat" in kind else "y")
    assert root.get("staggerindex") == ("odd" if "even" in kind else "even")
    assert root.findtext("layer/data").split() == ["1,1,1,1,", "1,2,1,1,", "1,1,1,0"]
    assert root.find("tileset/tile[@id='1']/properties/property").attrib == {
        "name": "terrain",
        "value": "lava",
    }
    assert len(centers) == 11


def test_a_tiled_export_can_be_read_back(front, tmp_path):
    exported("tiled", front, "-o", tmp_path / "back" / "map.tmx")
    again = write_game(tmp_path / "back", "nations: {West: {}, East: {}}\nmaps: {Front: {hexes: map.tmx}}")
    before, after = (game(folder).maps["Front"] for folder in (front, again))
    assert (after.terrain, after.nation) == (before.terrain, before.nation)
    assert after.grid.neighbors == before.grid.neighbors


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled's tmxrasterizer is not installed")
def test_tiled_itself_draws_each_hex_where_we_say(tmx, tmp_path):
    command = ["tmxrasterizer", tmp_path / "map.tmx", tmp_path / "drawn.png"]
    subprocess.run(command, check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    image = Image.open(tmp_path / "drawn.png").convert("RGB")
    for label, (x, y) in tmx[2].items():
        reds = [image.getpixel((x + i, y + j)) == (255, 0, 0) for i in (-16, 16) for j in (-16, 16)]
        assert reds == [label == "0202"] * 4
