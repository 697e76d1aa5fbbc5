import io
import math
import pickle

import numpy as np
import pytest
import resvg_py
from lxml import etree
from PIL import Image

from games import append, crossing, edit, game, write_game
from hexwright.art import cache, font, workers
from hexwright.art.colors import to_rgb
from hexwright.art.map import courses, draw_map_svg, make_map_picture, numbers, raster, styles
from hexwright.art.map.plan import make_plan
from hexwright.art.render import render_all
from hexwright.model.map_spec import FeatureSpec, TerrainSpec
from hexwright.resolve.game import resolve_feature
from hexwright.resolve.terrain import resolve_terrain
from support import DATA

SVG = "{http://www.w3.org/2000/svg}"


def first_map(folder):
    made = game(folder)
    return made, next(iter(made.maps.values()))


def pixels(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def drawn(folder):
    made, map = first_map(folder)
    return map, pixels(make_map_picture(made, map).png())


def from_svg(svg):
    fonts = [str(font.REGULAR), str(font.BOLD)]
    return pixels(bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=fonts)))


def ground(image, map, label):
    """The commonest colour in the middle of a hex."""
    (x, y), half = map.grid.center(label), map.grid.layout.dy * 0.28
    return max(image.crop((x - half, y - half, x + half, y + half)).getcolors(10_000))[1]


def small(folder, more="", grid="columns: 6, rows: 5, orientation: flat, shifted: even", top="", **tables):
    named = "".join(f"    {name}: {name}.csv\n" for name in tables)
    return write_game(folder, f"{top}\nmaps:\n  Main:\n    grid: {{{grid}}}\n{named}    {more}", **tables)


def test_terrain_is_where_the_layout_puts_it():
    map, image = drawn(DATA / "crossing")
    assert image.size == map.size
    looks = styles.choose_terrain_looks(game(DATA / "crossing").terrain)
    for label, terrain in map.terrain.items():
        assert terrain == "city" or ground(image, map, label) == to_rgb(looks[terrain].color), label


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize("shifted", ["odd", "even"])
def test_a_bare_grid_has_every_side_and_number_and_no_missing_hex(tmp_path, orientation, shifted):
    folder = small(
        tmp_path, "missing: 0303", f"columns: 6, rows: 5, orientation: {orientation}, shifted: {shifted}"
    )
    map, image = drawn(folder)
    assert image.getpixel(map.grid.layout.center((2, 2))) == to_rgb(styles.PAPER)
    assert ground(image, map, "0304") == to_rgb(styles.LAND)

    def darkest(*box):
        return image.crop(box).convert("L").getextrema()[0]

    for cell in map.grid.cells.values():
        corners = np.array(map.grid.layout.corners(cell))
        for x, y in (corners + np.roll(corners, 1, axis=0)) / 2:
            assert darkest(x - 2, y - 2, x + 2, y + 2) < 220
    assert all(darkest(*box) < 150 for box in numbers.list_number_bounds(make_plan(*first_map(folder))))


def test_the_svg_shows_the_same_map():
    made, map = first_map(DATA / "crossing")
    svg = draw_map_svg(made, map)
    a, b = (np.asarray(i.reduce(26), int) for i in (from_svg(svg), pixels(make_map_picture(made, map).png())))
    assert np.abs(a - b).mean() < 1.5
    texts = {text.text for text in etree.fromstring(svg).iter(f"{SVG}text")}
    assert {*map.grid.cells, "Sankt Märgen", "Forest", "River"} <= texts


def test_bands_leave_no_seam(tmp_path, monkeypatch):
    folder = small(
        tmp_path, "hex_size: 60", hexes="hex,terrain,place\n0202-0404,forest,\n0503,sea,\n0603,city,Ur"
    )
    whole = drawn(folder)[1]
    monkeypatch.setattr(raster, "BAND_PIXELS", whole.width * 97)
    difference = np.abs(np.asarray(drawn(folder)[1], int) - np.asarray(whole, int))
    assert difference.mean(axis=(1, 2)).max() < 2


def test_the_same_sources_give_the_same_bytes_and_key(tmp_path):
    one, two = (make_map_picture(*first_map(folder)) for folder in (DATA / "crossing", crossing(tmp_path)))
    assert cache.make_key(one) == cache.make_key(two)
    assert render_all([one], tmp_path / "cache") == [pickle.loads(pickle.dumps(two)).png()]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("hexes.csv", "0101,clear", "0101,forest"),
        ("hexes.csv", "0101,clear,Arland", "0101,clear,Korsk"),
        ("hexes.csv", "Ostrau", "Ostrava"),
        ("hexsides.csv", "0601,0701,river", "0601,0701,road"),
        ("game.yaml", "#7f9cc4", "#7f9cc5"),
        ("game.yaml", "forest: {move: 2}", "forest: {style: jungle}"),
        ("game.yaml", "hexes: hexes.csv", "hexes: hexes.csv\n    credit: Mine"),
    ],
)
def test_what_shows_changes_the_key(tmp_path, file, old, new):
    folder = crossing(tmp_path)
    before = cache.make_key(make_map_picture(*first_map(folder)))
    edit(folder / file, old, new)
    assert cache.make_key(make_map_picture(*first_map(folder))) != before


def test_users_text_stays_text(tmp_path):
    name = "<script>a</script> & {b} 'c'"
    folder = small(
        tmp_path,
        f'credit: "{name} 1"',
        top=f'features: {{"river {name}": {{kind: edge}}}}\nboxes: {{"{name} 5": }}',
        hexes=f"hex,terrain\n0101,{name} 2",
        places=f"name,hex\n{name} 3,0302",
        captions=f"text,hex\n{name} 4,0304",
        links=f"from,to,move\n0605,{name} 5,2\n0101,0505,3",
    )
    root = etree.fromstring(draw_map_svg(*first_map(folder)))
    texts = " ".join(text.text or "" for text in root.iter(f"{SVG}text"))
    assert all(f"{name} {number}" in texts for number in range(1, 6))
    assert not list(root.iter(f"{SVG}script"))


def test_names_cover_no_number_and_no_other_name(tmp_path):
    ranks = ("town", "city", "town", "capital")
    rows = (
        f"Newtown {c}{r},0{c}0{r},{ranks[(c + r) % 4]}" for c in range(1, 7) for r in range(1, 6) if r != 3
    )
    made, map = first_map(small(tmp_path, places="name,hex,rank\n" + "\n".join(rows)))
    boxes = list(numbers.list_number_bounds(make_plan(made, map)))
    for text in etree.fromstring(draw_map_svg(made, map)).iter(f"{SVG}text"):
        if (text.text or "").lower().startswith("newtown"):
            x, y = (float(n) for n in text.get("transform")[10:-1].split())
            half, rise = -float(text.get("x")), float(text.get("y"))
            assert half <= x <= map.size[0] - half
            assert not any(
                a < x + half and c > x - half and b < y + rise and d > y - rise for a, b, c, d in boxes
            )
            boxes.append((x - half, y - rise, x + half, y + rise))
    assert len(boxes) == 30 + 24


def test_a_river_keeps_to_its_hexsides_and_is_named(tmp_path):
    folder = crossing(tmp_path)
    table = folder / "hexsides.csv"
    table.write_text(
        table.read_text()
        .replace("feature", "feature,name")
        .replace("river", "river,Aar")
        .replace("road", "road,")
    )
    made, map = first_map(folder)
    (river,) = courses.trace_edges(make_plan(made, map))
    for side in (side for side in map.hexsides if side.name):
        middle = np.mean([map.grid.center(side.a), map.grid.center(side.b)], axis=0)
        assert min(math.dist(middle, point) for point in river.points) < map.grid.layout.dy * 0.12
    assert ">Aar<" in draw_map_svg(made, map)


def test_borders_are_in_each_nations_colour_on_its_own_side(tmp_path):
    top = "nations: {A: {color: red}, B: {color: blue}}"
    map, image = drawn(small(tmp_path, top=top, hexes="hex,nation\n0101-0602,A\n0103-0605,B"))
    x, y = np.mean([map.grid.center("0302"), map.grid.center("0303")], axis=0)
    (r, _, b), (r2, _, b2) = image.getpixel((x + 20, y - 6)), image.getpixel((x + 20, y + 6))
    assert r > b + 100 and b2 > r2 + 100


def test_the_share_of_land_moves_the_shore(tmp_path):
    def water(land):
        image = drawn(
            small(tmp_path, hexes=f"hex,terrain,land\n0101-0305,clear,\n0401-0405,sea,{land}\n0501-0605,sea,")
        )[1]
        return {color: n for n, color in image.getcolors()}[to_rgb(styles.WATER)]

    assert water("30%") < water("") * 0.95 and water("much") == water("")


def test_the_legend_takes_the_room_of_missing_hexes(tmp_path):
    grid = "columns: 14, rows: 10, orientation: flat, shifted: even"
    made, map = first_map(small(tmp_path, "missing: 0801-1407", grid, hexes="hex,terrain\n0101,swamp"))
    (entry,) = (t for t in etree.fromstring(draw_map_svg(made, map)).iter(f"{SVG}text") if t.text == "Swamp")
    column, row = map.grid.layout.cell_at(*(float(n) for n in entry.get("transform")[10:-1].split()))
    assert 7 < column < 14 and 0 < row < 7


def test_looks_by_name_and_style():
    names = {
        "Light Woods": "forest",
        "woods": "forest",
        "Swamps": "marsh",
        "minor city": "town",
        "Xy": "",
        "Z": "",
    }
    terrain = {name: resolve_terrain(name, TerrainSpec()) for name in names} | {
        "B": resolve_terrain("B", TerrainSpec(style="alpine", color="red"))
    }
    looks = styles.choose_terrain_looks(terrain)
    assert {name: look.texture for name, look in looks.items()} == names | {"B": "mountain"}
    assert len({look.color for look in looks.values()}) == len(looks) and looks["B"].color == "#ff0000"
    kinds = {"Major River": "edge", "creek": "edge", "RR": "link", "railroad": "link", "main road": "link"}
    found = styles.choose_line_looks(
        {name: resolve_feature(name, FeatureSpec(kind=kind)) for name, kind in kinds.items()}
    )
    assert [line.style for line in found.values()] == ["great river", "stream", "plain", "railway", "highway"]


def test_every_look_draws_marks_of_its_own(tmp_path):
    kinds = "forest taiga jungle orchard rough hills mountain marsh desert steppe tundra scrub fields ice"
    kinds += " city town fort"
    rows = [f"0{i % 6 + 1}0{i // 6 + 1},{kind}" for i, kind in enumerate(kinds.split())]
    map, image = drawn(small(tmp_path, hexes="hex,terrain\n" + "\n".join(rows)))
    for row in rows:
        x, y = map.grid.center(row[:4])
        assert len(image.crop((x - 30, y - 15, x + 30, y + 30)).getcolors(5000)) > 2, row


CORNERS = "top_left: 0101, bottom_right: 0404, orientation: flat, shifted: even"


def scanned(folder, scale):
    """Two sheets of one colour each, whose margins overlap each other's hexes."""
    folder.mkdir(exist_ok=True)
    Image.new("RGB", (300, 300), "red").save(folder / "a.png")
    Image.new("RGB", (300 * scale, 300 * scale), "blue").save(folder / "b.png")

    def sheet(image, k):
        anchors = f"{{0101: [{70 * k}, {60 * k}], 0404: [{226 * k}, {270 * k}]}}"
        return f"image: {image}, grid: {{{CORNERS}, anchors: {anchors}}}"

    sheets = f"A: {{{sheet('a.png', 1)}}}, B: {{{sheet('b.png', scale)}, right_of: A}}"
    return write_game(folder, f"maps:\n  Main:\n    sheets: {{{sheets}}}")


@pytest.mark.parametrize("scale", [1, 2])
def test_each_scan_shows_its_own_hexes(tmp_path, scale):
    made, map = first_map(scanned(tmp_path, scale))
    for image in (pixels(make_map_picture(made, map).png()), from_svg(draw_map_svg(made, map))):
        assert image.size == map.size
        for label in map.grid.cells:
            assert ground(image, map, label) == to_rgb("red" if label[0] == "A" else "blue"), label


def test_a_scans_content_is_in_the_key(tmp_path):
    before = cache.make_key(make_map_picture(*first_map(scanned(tmp_path, 1))))
    Image.new("RGB", (300, 300), "green").save(tmp_path / "a.png")
    assert cache.make_key(make_map_picture(*first_map(tmp_path))) != before


def test_a_single_scan_is_wrapped(tmp_path):
    grid = CORNERS + ", anchors: {0101: [70, 60], 0404: [226, 270]}"
    append(small(tmp_path, grid=grid) / "game.yaml", "    image: a.gif")
    Image.new("RGB", (300, 310), "red").save(tmp_path / "a.gif")
    made, map = first_map(tmp_path)
    for image in (pixels(make_map_picture(made, map).png()), from_svg(draw_map_svg(made, map))):
        assert image.getcolors() == [(300 * 310, (255, 0, 0))]


def test_a_river_that_fills_its_hexes_is_drawn_as_water():
    names = {"river": True, "Volga River": True, "canals": True, "river bank": False, "River Valley": False}
    looks = styles.choose_terrain_looks({name: resolve_terrain(name, TerrainSpec()) for name in names})
    assert {name: look.water for name, look in looks.items()} == names


def test_a_changed_hex_redraws_only_its_bands_and_gives_the_same_bytes(tmp_path, monkeypatch):
    folder, redrawn, draw = crossing(tmp_path), [], raster._draw_band
    monkeypatch.setattr(raster, "BAND_PIXELS", 1214 * 124)
    monkeypatch.setattr(workers, "PATIENCE", 600)
    monkeypatch.setattr(raster, "_draw_band", lambda *band: redrawn.append(band) or draw(*band))
    make_map_picture(*first_map(folder), tmp_path / "cache").png()
    edit(folder / "hexes.csv", "0108,forest", "0108,clear")
    assert len(redrawn) == 8
    cached = make_map_picture(*first_map(folder), tmp_path / "cache").png()
    assert 8 < len(redrawn) < 14
    assert cached == make_map_picture(*first_map(folder)).png()
