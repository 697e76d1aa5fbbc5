"""The cover, the opening view, dice, charts and sides of a built module."""

import io
import json
import shutil

import pytest
from lxml import etree
from PIL import Image

import hexwright
from games import append, edit, findings, game
from hexwright.modules.opening import read_module
from hexwright.vassal.keys import describe_key
from support import DATA


@pytest.fixture
def council(tmp_path):
    return shutil.copytree(DATA / "council", tmp_path / "council")


class Built:
    def __init__(self, folder):
        self.path, self.pack, *_ = hexwright.build(folder, folder / "out")
        with read_module(self.path) as module:
            self.files = dict(module.archive)
        self.root = etree.fromstring(self.files["buildFile.xml"])

    def all(self, kind):
        return [element for element in self.root.iter("*") if element.tag.rpartition(".")[2] == kind]

    def measure(self, image):
        return Image.open(io.BytesIO(self.files[f"images/{image}"])).size


def told(folder):
    return [(finding.check, finding.message) for finding in findings(folder)]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ((3000, 4000), (420, 560)),
        ((4000, 1000), (720, 480)),
        ((16, 16), (260, 480)),
        ((400, 500), (400, 500)),
    ],
)
def test_a_cover_fits_a_small_screen(council, given, shown):
    Image.new("P", given).save(council / "box.gif")
    append(council / "game.yaml", "cover: box.gif")
    built = Built(council)
    [about] = built.all("AboutScreen")
    assert built.measure(about.get("fileName")) == shown


def test_the_about_page_has_a_drawn_cover_and_what_the_game_says_of_itself(council):
    built = Built(council)
    page = built.files["pages/about-this-game.html"].decode()
    for part in (
        '<img src="cover-small.png">',
        "Council of War",
        "Version 1.0.0",
        "Two fronts",
        "Red, Green",
    ):
        assert part in page
    assert built.measure("cover.png") == (440, 560)


def test_only_a_map_that_hides_its_pieces_gets_a_camera(council):
    assert len(Built(council).all("MoveCameraButton")) == 1
    for file in ("east.csv", "south.csv"):
        (council / file).write_text("unit,hex\nrifles,0303\n")
    assert Built(council).all("StartupGlobalKeyCommand") == []


def test_the_linter_accepts_charts_and_closed_sides(council):
    assert hexwright.check(Built(council).path) == []


def test_charts_are_maps_that_come_after_all_others(council):
    built = Built(council)
    names = [window.get("mapName") for window in built.root.iterfind(".//*[@mapName]")]
    assert names[-3:] == ["Chart of Combat", "Chart of Flag", "Chart of Movement costs"]
    assert all(chart.find("VASSAL.build.module.map.Zoomer") is not None for chart in built.all("WidgetMap"))


@pytest.mark.parametrize("table", ["Die,Result\n1,退却\n", "Die,Result\n" + "1,AR\n" * 1500])
def test_a_table_that_cannot_be_drawn_is_shown_as_text(council, table):
    (council / "combat.csv").write_text(table, "utf-8")
    assert [chart.get("chartName") for chart in Built(council).all("HtmlChart")] == ["Combat"]


def test_dice_get_the_digit_of_their_number_where_it_is_free(council):
    keys = {dice.name: dice.hotkey.shortcut for dice in game(council).dice}
    assert keys == {"3d6+1": "Ctrl+3", "?d10": "F5", "Average": "Ctrl+2", "Battle $die$": "Ctrl+1"}


def test_the_maker_may_change_and_remove_keys(council):
    append(council / "game.yaml", "keys: {next: ctrl+k, back: no}")
    built = Built(council)
    [tracker], [charts] = built.all("TurnTracker"), built.all("ChartWindow")
    assert (describe_key(tracker.get("nexthotkey")), charts.get("hotkey")) == ("Ctrl+K", "")
    assert "Ctrl+Shift+N" not in built.files["pages/keys.html"].decode()


@pytest.mark.parametrize(
    ("dice", "check"),
    [
        ("{name: Fire}", "invalid-value"),
        ("{roll: 2d6, faces: [a, b]}", "invalid-value"),
        ("{roll: d6, count: 2}", "invalid-value"),
        ("{faces: [a, b], count: 500}", "invalid-value"),
        ("{faces: [hit.png, miss]}", "missing-image"),
        ("{roll: 2d6, name: average}", "duplicate-id"),
        ("{roll: d8, key: Crtl+X}", "invalid-value"),
        ("{roll: d8, key: Ctrl+Q}", "reserved-key"),
        ("{roll: d8, key: Ctrl+E}", "duplicate-key"),
        ("{roll: d8, key: F5}", "duplicate-key"),
    ],
)
def test_a_mistake_in_dice_is_one_finding_at_its_line(council, dice, check):
    edit(council / "game.yaml", "charts:", f"  - {dice}\ncharts:")
    assert [(finding.check, finding.line) for finding in findings(council)] == [(check, 31)]


def test_solo_can_be_left_out(council):
    append(council / "game.yaml", "solo: no")
    built = Built(council)
    assert [side.text for side in built.all("entry")] == [
        "Blue",
        "Red",
        "Green",
        "Blue without Belmark",
        "Belmark",
    ]
    assert b"Solo" not in built.files["buildFile.xml"]


def test_the_pack_lists_a_scenarios_own_sides(council):
    _east, south = json.loads(Built(council).pack.read_text())["scenarios"]
    assert south["sides"] == [
        {"name": "Blue without Belmark", "nations": ["Arland"]},
        {"name": "Red", "nations": ["Korsk"]},
        {"name": "Belmark", "nations": ["Belmark"]},
    ]


@pytest.mark.parametrize(
    ("sides", "check", "words"),
    [
        ("[Bleu, Red]", "unknown-side", "Bleu"),
        ("[Blue, Red, Third: Belmrak]", "unknown-nation", "Belmrak"),
        ("[Red, A: [Arland, Belmark], B: Belmark]", "conflicting-sides", "Belmark is given to both A and B"),
        ("[Blue, Red: Belmark]", "conflicting-sides", "has a side 'Red' already"),
        ("[Blue, Red, solo: Belmark]", "conflicting-sides", "has a side 'solo' already"),
        ("[Blue, Red, Korsk]", "conflicting-sides", "Red is left with no nation"),
        ("[Blue, Red, Belmark: Arland]", "conflicting-sides", "other nations in an earlier scenario"),
        ("[red]", "unplayed-nation", "Arland and Belmark"),
    ],
)
def test_wrong_sides_are_one_finding(council, sides, check, words):
    append(council / "game.yaml", f"  Third: {{setup: south.csv, sides: {sides}}}")
    [(found, message)] = told(council)
    assert found == check
    assert words in message
