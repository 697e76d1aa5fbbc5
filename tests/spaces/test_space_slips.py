"""The slips that makers of maps without hexes make, and what they are told."""

import pytest

from games import OF_THE_IDLE, check_game, edit, findings, game, write_game
from theatres import AREAS, ask, labels, write_theatre

POINTS = "space,x,y\nAlpha,50,50\nBravo,200,50\nCharlie,350,50\nDelta,350,200\n"
ACROSS_A_RIVER = "from,to,feature\nAlpha,Bravo,\nBravo,Charlie,river\nBravo,Delta,river\nCharlie,Delta,\n"
BANK = "regions: {Bank: {enclosed: {around: Alpha, features: river}}}"
FORCES = "units: units.csv\nscenarios: {One: {setup: setup.csv}}\n"


def write_forces(tmp_path, more="", setup="unit,space\nfoot,Coast\n"):
    return write_theatre(tmp_path, more=FORCES + more, units="id,nation\nfoot,West\n", setup=setup)


def test_a_river_on_links_encloses_a_region(tmp_path):
    folder = write_theatre(tmp_path, POINTS, ACROSS_A_RIVER, more=BANK)
    assert labels(ask(folder).region("Bank")) == ["Alpha", "Bravo"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Alpha,Delta,", "these borders enclose nothing"),
        ("Alpha,Dleta,", "there is no space or place 'Dleta'"),
    ],
)
def test_a_way_round_the_river_is_one_finding(tmp_path, row, message):
    folder = write_theatre(tmp_path, POINTS, f"{ACROSS_A_RIVER}{row}\n", more=BANK)
    assert [finding.message for finding in findings(folder)] == [message]


@pytest.mark.parametrize("region", ["[Coast, Fens]", "{hexes: Coast}", "{terrain: woods}"])
def test_an_unreadable_table_of_spaces_is_not_blamed_on_regions(tmp_path, region):
    folder = write_theatre(tmp_path, AREAS.replace("space,", "area,"), more=f"regions: {{Shore: {region}}}")
    assert [finding.file for finding in findings(folder)] == ["spaces.csv"]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("regions: {Odd: {terrain: peak}}", "the region Odd holds no space"),
        ("rules: {R: {for: unit, require: space.terain = clear}}", "a space has no 'terain'"),
        ("rules: {R: {for: unit, require: space = 3}}", "there is no space '3'"),
        ("rules: {R: {for: unit, require: space.hexagon = 3}}", "a space has no 'hexagon'"),
        (
            "regions: {Odd: {enclosed: {around: Coast, features: wall}}}",
            "no border or link of this map has 'wall'",
        ),
        (
            "regions: {Odd: {enclosed: {around: Coast, hexsides: Fens}}}",
            "the border 'Fens' should be two spaces with a slash between",
        ),
        (
            "regions: {Odd: {enclosed: {around: Coast or Fens, hexsides: Coast/Fens}}}",
            "'Coast or Fens' is a range, where one space is wanted",
        ),
    ],
)
def test_a_space_is_not_called_a_hex(tmp_path, more, message):
    assert [finding.message for finding in findings(write_forces(tmp_path, more))] == [message]


@pytest.mark.parametrize(
    "rule",
    [
        "{for: unit, require: space.nation = West}",
        "{for: unit, require: here.terrain != peak}",
        "{count: units where space.nation = West, min: 1}",
    ],
)
def test_the_ground_under_a_unit_that_sets_up_freely_is_not_judged(tmp_path, rule):
    more = f"terms: {{here: this.space}}\nrules: {{R: {rule}}}"
    report = check_game(write_forces(tmp_path, more, "unit,space\nfoot,anywhere in West\n")).report
    [warning] = [f for f in report.findings if f.severity != "note" and f.check not in OF_THE_IDLE]
    assert warning.check == "unjudged-rule" and "whose space" in warning.message
    assert any("a unit whose space the players choose" in skipped.reason for skipped in report.skipped)


@pytest.mark.parametrize(("key", "written"), [("spaces", "areas"), ("links", "connections")])
def test_a_usual_word_for_a_key_is_one_finding_with_its_fix(tmp_path, key, written):
    folder = write_forces(tmp_path, "regions: {Shore: [Coast]}")
    edit(folder / "game.yaml", f"{key}:", f"{written}:")
    assert [(found.check, found.fix.replacement) for found in findings(folder)] == [("unknown-key", key)]


def test_a_set_up_headed_area_is_told_how_to_map_it(tmp_path):
    hints = [found.hint for found in findings(write_forces(tmp_path, setup="unit,area\nfoot,Coast\n"))]
    assert hints == [
        "add `columns: {hex: area}`, or else `properties: [area]`",
        "give it a `space`, or a `turn` on which it arrives",
    ]


def test_a_box_that_juts_over_the_top_is_not_told_the_size_of_the_map(tmp_path):
    folder = write_theatre(tmp_path, "space,x,y,w,h\nA,50,10,60,60\nB,200,90,60,60\n", "from,to\nA,B\n")
    (finding,) = findings(folder)
    assert finding.message.endswith("-20, beyond the top edge of Theatre")


def test_without_nations_each_is_asked_for_once(tmp_path):
    units = "id,nation\n" + "".join(f"u{number},{'ge' if number % 2 else 'su'}\n" for number in range(60))
    told = findings(write_game(tmp_path, "units: units.csv", units=units))
    assert [found.message for found in told] == ["there is no nation 'su'", "there is no nation 'ge'"]
    assert told[0].hint == "game.yaml has no `nations`; define it there"


def test_two_dozen_nations_all_get_their_own_colour(tmp_path):
    nations = ", ".join(f"N{number}: {{}}" for number in range(24))
    colors = {
        nation.color for nation in game(write_game(tmp_path, f"nations: {{{nations}}}")).nations.values()
    }
    assert len(colors) == 24
