import pytest
from PIL import Image, ImageOps

from hexwright.scan.cut import CounterSpacing
from support import run

LAYOUT = ["--rows=2", "--columns=3", "--margin=7,5,11,3", "--gutter=4,6", "--group=2,1"]


@pytest.fixture(autouse=True)
def sheets(tmp_path, monkeypatch):
    """Two counters, a gutter and one more, in two rows. Each is one colour: its row and its column."""
    monkeypatch.chdir(tmp_path)
    sheet = Image.new("RGB", (82, 54), "white")
    for row, y in enumerate((5, 31), 1):
        for column, x in enumerate((7, 27, 51), 1):
            sheet.paste((row, column, 0), (x, y, x + 20, y + 20))
    sheet.save("front.png")
    ImageOps.mirror(sheet).save("back.png")
    ImageOps.expand(ImageOps.mirror(sheet), 10).save("wide.png")


@pytest.mark.parametrize(
    "back", [["back.png"], ["front.png", "--backs=same"], ["wide.png", "--back-margin=21,15,17,13"]]
)
def test_each_front_gets_its_own_back(tmp_path, back):
    assert run("map", "cut", "front.png", *back, *LAYOUT).exit_code == 0
    for row in (1, 2):
        for column in (1, 2, 3):
            for side in ("", "-back"):
                face = Image.open(f"images/front-r0{row}-c0{column}{side}.png")
                assert face.getcolors() == [(400, (row, column, 0))]
    assert len(list(tmp_path.glob("images/*"))) == 13


def test_rounding_does_not_add_up():
    spans = CounterSpacing(20).divide(1510, 0, 0)
    assert {end - start for start, end in spans} == {75} and spans[0][0] == 0 and spans[-1][1] == 1510


def test_nothing_is_written_if_anything_would_be_overwritten(tmp_path):
    (mine := tmp_path / "front-r02-c03.png").write_text("mine")
    assert run("map", "cut", "front.png", *LAYOUT, "-o", ".").exit_code == 2
    assert list(tmp_path.glob("front-*")) == [mine] and mine.read_text() == "mine"
    assert run("map", "cut", "front.png", *LAYOUT, "-o", ".", "--force").exit_code == 0


@pytest.mark.parametrize(
    "option", ["--margin=1,2", "--margin=40", "--gutter=-1", "--group=0", "--back-margin=1"]
)
def test_wrong_calls(option):
    assert run("map", "cut", "front.png", *LAYOUT, option).exit_code == 2


def test_oblong_counters_are_remarked_on():
    assert "not square" in run("map", "cut", "front.png", "--rows=1", "--columns=3").stderr
