import csv
import random

import pytest
from PIL import Image, ImageDraw

from games import check_game
from hexwright.board.lattice import Lattice, Layout
from support import run

LAYOUT = Layout(Lattice(False, 1), 30, 30, 35, 40)
GAME = """format: 1
id: g
name: G
version: 1.0.0
maps:
  Main:
    image: map.png
    hexes: hexes.csv
    grid: {orientation: flat, shifted: even, columns: 12, rows: 9,
           anchors: {0101: [30, 30], 1209: [415, 370]}}
"""
GROUNDS = {"clear": "#e8e0c0", "woods": "#e8e0c0", "sea": "#79b", "swamp": "#c0d0b0"}


@pytest.fixture
def truth(tmp_path):
    """Writes a game with three examples of each terrain, and one hex that is like none."""
    rng, kinds = random.Random(1), {}
    draw = ImageDraw.Draw(image := Image.new("RGB", (450, 400), "white"))
    for cell in ((column, row) for column in range(12) for row in range(9)):
        kind = kinds[f"{cell[0] + 1:02}{cell[1] + 1:02}"] = rng.choice(list(GROUNDS))
        draw.polygon(LAYOUT.corners(cell), GROUNDS[kind], "black")
        for _ in range(rng.randint(8, 25) * (kind == "woods")):
            x, y = (at + rng.uniform(-13, 11) for at in LAYOUT.center(cell))
            draw.ellipse((x, y, x + 3, y + 3), "#373")
    for _ in range(12):
        draw.line((0, rng.randrange(400), 450, rng.randrange(400)), "#422", 2)
    draw.polygon(LAYOUT.corners((11, 8)), "red")
    del kinds["1209"]
    image.save(tmp_path / "map.png")
    examples = [f"{h},{kind}" for kind in GROUNDS for h in [h for h in kinds if kinds[h] == kind][:3]]
    table = "\n".join(["hex,terrain,place,note", *examples, "1101,,Łódź,=1+1"])
    (tmp_path / "hexes.csv").write_text(table, "utf-8")
    (tmp_path / "game.yaml").write_text(GAME)
    return kinds


def test_the_proposal_is_right_and_can_replace_the_table(tmp_path, truth):
    assert run("map", "terrain", tmp_path).exit_code == 0
    text = (tmp_path / "proposed-hexes.csv").read_text("utf-8-sig")
    rows = {row["hex"]: row for row in csv.DictReader(text.splitlines())}
    assert {label: rows[label]["terrain"] for label in truth} == truth
    assert float(rows["1209"]["confidence"]) < 0.5 and rows["1101"]["note"] == "'=1+1"
    assert sum(row["confidence"] == "1.00" for row in rows.values()) == 12
    assert Image.open(tmp_path / "proposed-hexes.png").height > 200
    (tmp_path / "game.yaml").write_text(GAME.replace("hexes.csv", "proposed-hexes.csv"))
    game = check_game(tmp_path).sound_game()
    assert truth.items() <= game.maps["Main"].terrain.items() and game.places["Łódź"].location.label == "1101"


def test_an_example_that_looks_wrong_is_named(tmp_path, truth):
    assert "looks like" not in run("map", "terrain", tmp_path).stderr
    *_, sea = (label for label, kind in truth.items() if kind == "sea")
    with (tmp_path / "hexes.csv").open("a") as table:
        table.write(f"\n{sea},woods")
    first, *_ = run("map", "terrain", tmp_path, "--force").stderr.splitlines()
    assert first == f"The example {sea} is woods, but looks like sea"


def test_nothing_is_overwritten_unasked(tmp_path, truth):
    (earlier := tmp_path / "proposed-hexes.csv").write_text("mine")
    assert "--force" in run("map", "terrain", tmp_path).stderr and earlier.read_text() == "mine"
    for source in ("hexes.csv", "map.csv"):
        assert (
            "one of the sources" in run("map", "terrain", tmp_path, "--force", "-o", tmp_path / source).stderr
        )
    assert run("map", "terrain", tmp_path, "--force").exit_code == 0 and earlier.read_text("utf-8") != "mine"


@pytest.mark.parametrize(
    ("file", "text", "code", "message"),
    [
        ("hexes.csv", "hex,terrain\n0101,sea\n", 2, "at least two terrains"),
        ("hexes.csv", "hex,terrain\n0101,sea\n9999,clear\n", 1, "[unknown-hex]"),
        ("game.yaml", GAME.replace("image: map.png", ""), 2, "has an `image`"),
        ("game.yaml", GAME + "    unlisted: missing\n", 2, "take out `unlisted: missing`"),
    ],
)
def test_what_is_lacking_is_named(tmp_path, truth, file, text, code, message):
    (tmp_path / "hexes.csv").write_text("hex,terrain\n0101,sea\n0102,clear\n")
    (tmp_path / file).write_text(text)
    result = run("map", "terrain", tmp_path)
    assert result.exit_code == code and message in result.stderr


def test_mistakes_away_from_the_map_do_not_stop_it(tmp_path, truth):
    (tmp_path / "game.yaml").write_text(GAME + "scenarios: {S: setup.csv}\n")
    (tmp_path / "setup.csv").write_text("unit,hex\nnobody,9999\n")
    result = run("map", "terrain", tmp_path)
    assert result.exit_code == 0 and "errors elsewhere" in result.stderr
    assert (tmp_path / "proposed-hexes.csv").exists()
