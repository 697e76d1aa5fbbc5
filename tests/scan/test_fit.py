import json
import math
import random

import pytest
from PIL import Image

from games import check_game
from hexwright.board.grid import Grid, Sheet
from hexwright.board.lattice import REGULAR, Lattice, Layout
from hexwright.findings import CallError, FindingError, Source
from hexwright.model.map_spec import GridSpec
from hexwright.resolve.sheets import read_numbering
from hexwright.scan.fit import fit_grid
from hexwright.scan.naming import name_grid
from scan.scans import decoy, errors, scan
from support import SHARED, run

AT = Source("scan.png")


@pytest.mark.parametrize(
    ("style", "pointy"),
    [("faint", False), ("light", True), ("ticks", True), ("dots", False), ("tiles", False)],
)
def test_the_grid_is_found(style, pointy):
    image, layout, cells = scan(1, style, spacing=41.3, shape=(11, 10), pointy=pointy)
    fit = fit_grid(image, AT)
    spacing, centre = errors(fit.layout, layout, cells)
    assert spacing < 0.005 and centre < 0.04 and fit.list_findings(AT) == []


@pytest.mark.parametrize("kind", ["noise", "land", "squares", "bricks", "triangles", "spots"])
def test_other_pictures_have_no_grid(kind):
    with pytest.raises(FindingError, match="no hex grid"):
        fit_grid(decoy(3, kind, (320, 280)), AT)


@pytest.mark.parametrize("size", [(1, 1), (900, 3), (40, 40), (300, 300)])
def test_a_blank_picture_is_a_finding(tmp_path, size):
    Image.new("RGBA", size).save(tmp_path / "blank.png")
    result = run("map", "fit", tmp_path / "blank.png", "--format", "json")
    assert (result.exit_code, result.stdout) == (1, "") and "[no-grid]" in result.stderr


def test_a_tilted_scan_is_told_how_to_turn():
    image, *_ = scan(2, "lines", spacing=36, shape=(14, 12))
    (finding,) = fit_grid(image.rotate(2, Image.Resampling.BICUBIC), AT).list_findings(AT)
    degrees, way = finding.hint.split()[3::2]
    assert (finding.check, float(degrees), way) == ("crooked-scan", pytest.approx(2, abs=0.05), "clockwise")


@pytest.mark.parametrize("pointy", [False, True])
def test_the_block_loads_and_puts_hexes_where_they_are_printed(tmp_path, monkeypatch, pointy):
    monkeypatch.chdir(tmp_path)
    image, layout, cells = scan(4, "thick", spacing=44, shape=(9, 8), pointy=pointy)
    image.save("map.png")
    named = [
        "--hex={:02}{:02}={:.0f},{:.0f}".format(c + 1, r + 1, *layout.center((c, r)))
        for c, r in ((0, 0), (7, 5))
    ]
    result = run("map", "fit", "map.png", *named)
    assert "Other numberings" not in result.stderr and Image.open("map.overlay.jpg").width > image.width
    block = result.stdout.replace("\n", "\n    ")
    (tmp_path / "game.yaml").write_text(
        f"format: 1\nid: g\nname: G\nversion: 1.0.0\nmaps:\n  Main:\n    image: map.png\n    {block}"
    )
    grid = check_game(tmp_path).sound_game().maps["Main"].grid
    assert all(math.dist(grid.center(f"{c + 1:02}{r + 1:02}"), layout.center((c, r))) < 1 for c, r in cells)


@pytest.mark.parametrize(("orientation", "shifted"), [("flat", "even"), ("pointy", "odd")])
@pytest.mark.parametrize(
    "keys",
    [
        {"top_left": "0101", "bottom_right": "1209"},
        {"top_left": "01.35", "bottom_right": "12.27"},
        {"top_left": "1400", "bottom_right": "0209", "order": "row-column"},
        {"top_left": "A1", "bottom_right": "AD9"},
        {"top_left": "A1", "bottom_right": "P9", "skip_letters": ["I"]},
        {"top_left": "1120", "bottom_right": "3035", "diagonal": True},
    ],
)
def test_naming_the_hexes_that_it_asks_for_settles_any_numbering(orientation, shifted, keys):
    if "diagonal" in keys:
        keys = keys | {"diagonal": "up" if orientation == "flat" else "left"}
    numbering = read_numbering(
        GridSpec.model_validate({"orientation": orientation, "shifted": shifted, **keys})
    )
    truth = Grid.of(Layout(numbering.lattice, 50, 60, 43, 50), [Sheet("", numbering)])
    fitted = Layout(Lattice(orientation == "pointy", 1), *truth.layout.center((3, 4)), 43, 50)
    printed = {fitted.cell_at(*truth.center(label)) for label in truth.cells}
    points = {label: truth.center(label) for label in [truth.labels[2, 1]]}
    while (named := name_grid(fitted, printed, points)).to_confirm:
        point = named.grid.center(named.to_confirm[0])
        points[truth.label_at(*point)] = point
        assert len(points) <= 5
    assert named.grid.cells.keys() == truth.cells.keys()
    assert all(math.dist(named.grid.center(label), truth.center(label)) < 0.01 for label in truth.cells)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ({"0101": (0, 0), "0909": (90, 0)}, "no numbering"),
        ({"Paris": (0, 0)}, "no numbering"),
        ({"0101": (0, 0), "0102": (3, 3)}, "same hex"),
    ],
)
def test_impossible_names_are_refused(points, message):
    with pytest.raises(CallError, match=message):
        name_grid(Layout(Lattice(False, 1), 0, 0, 43, 50), {(0, 0), (1, 1), (4, 4)}, points)


@pytest.mark.parametrize("options", [["--hex", "0101"], ["--hex", "0101=999,1"], ["--picture", "map.png"]])
def test_wrong_calls(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (50, 50)).save("map.png")
    assert run("map", "fit", "map.png", *options).exit_code == 2


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["bastogne.png", "kassala.png", "longest-day-f.png", "ragnarok.jpg"])
def test_published_maps(name):
    path = SHARED / "corpus" / "maps" / name
    known = json.loads(path.with_name("grids.json").read_text())[name]
    found = json.loads(run("map", "fit", path, "--format", "json").stdout)
    lattice = Lattice(found["orientation"] == "pointy", 1)
    declared = Layout(lattice, *lattice.turn(known["x0"], known["y0"]), known["dx"], known["dy"])
    layout = Layout(lattice, found["x"], found["y"], found["dx"], found["dy"])
    assert lattice.pointy == known["sideways"]
    assert errors(layout, declared, [(0, 0), declared.cell_at(*Image.open(path).size)])[1] < 0.08
    # One map is drawn by hand, and its printed corners are spaced otherwise than its module says.
    spacings = (229.3, 265.1) if name == "kassala.png" else (known["dx"], known["dy"])
    assert (layout.dx, layout.dy) == pytest.approx(spacings, rel=0.005)


@pytest.mark.parametrize(
    ("seed", "style"), [(108, "faint"), (214, "ticks")], ids=["large chart", "centre dots"]
)
def test_other_print_does_not_mislead(seed, style):
    image, layout, cells = scan(seed, style)
    spacing, centre = errors(fit_grid(image, AT).layout, layout, cells)
    assert spacing < 0.005 and centre < 0.04


def test_a_few_large_hexes_with_only_their_corners_under_woods():
    rng = random.Random(4)
    shape = {"spacing": rng.uniform(110, 170), "shape": (rng.randint(5, 7), rng.randint(4, 6))}
    image, layout, cells = scan(4, "ticks", **shape)
    fit = fit_grid(image, AT)
    spacing, centre = errors(fit.layout, layout, cells)
    assert spacing < 0.005 and centre < 0.04
    assert [finding.check for finding in fit.list_findings(AT)] == ["faint-grid"]


def test_hexes_that_are_squashed():
    image, layout, _ = scan(1, "lines", spacing=40, shape=(9, 8), pointy=False)
    found = fit_grid(image.resize((round(image.width * 1.28 * REGULAR * 40 / layout.dx), image.height)), AT)
    assert (found.layout.dx, found.layout.dy) == pytest.approx((1.28 * REGULAR * 40, 40), rel=0.005)


def test_large_spots_are_no_corners():
    with pytest.raises(FindingError, match="no hex grid"):
        fit_grid(decoy(304, "spots"), AT)


@pytest.mark.parametrize(
    ("first", "last", "top_left", "guessed"),
    [
        ("A10", "I13", "A1", "A1"),
        ("A10", "I09", "A01", None),
        ("A10", "I9", "A1", None),
        ("01.10", "09.13", "01.01", "01.01"),
        ("0110", "0913", "0101", None),
    ],
)
def test_zeros_before_a_number_are_seen_or_asked_about(first, last, top_left, guessed):
    layout = Layout(Lattice(False, 1), 0, 0, 43, 50)
    printed = {(column, row) for column in range(9) for row in range(13)}
    last_row = 12 if last.endswith("13") else 8
    named = name_grid(layout, printed, {first: layout.center((0, 9)), last: layout.center((8, last_row))})
    assert (named.spec.top_left, named.guessed_padding) == (top_left, guessed)
