"""Maps of several sheets, where the sheets meet."""

import pytest

import hexwright
from games import found, game, write_game
from support import run

GRID = "{top_left: 0101, bottom_right: 0504, orientation: flat, shifted: even}"


def sheets(tmp_path, joint="right_of: C, overlap: 1, offset: 1", region="C0401-D0201"):
    return write_game(
        tmp_path,
        f"""maps:
  M:
    sheets:
      C: {{grid: {GRID}}}
      D: {{grid: {GRID}, {joint}}}
regions: {{R: {{hexes: {region}}}}}
scenarios: {{East: {{sheets: [D]}}}}""",
    )


@pytest.mark.parametrize(
    ("span", "expected"),
    [
        ("D0101-03", "C0502 C0503 C0504"),
        ("C0502-03", "C0502 C0503"),
        ("D0101-0202", "C0502 C0503 D0201 D0202"),
        ("C0101-0201", "C0101 C0201"),
    ],
)
def test_a_range_ends_on_the_sheet_that_it_names(tmp_path, span, expected):
    hexes = game(sheets(tmp_path, region=span)).territories(1).regions["R"]
    assert " ".join(sorted(hex.label for hex in hexes)) == expected


@pytest.mark.parametrize(
    "joint",
    ["right_of: C, overlap: 7", "right_of: C, overlap: 1, offset: 50", "below: C, offset: -6"],
)
def test_sheets_must_have_a_seam(tmp_path, joint):
    assert found(sheets(tmp_path, joint)) == [("invalid-grid", "game.yaml", 8)]


def test_a_shared_hex_answers_to_both_labels(tmp_path):
    assert run("hex", "distance", sheets(tmp_path), "D0101", "C0502").stdout == "0\n"


def test_answers_keep_to_a_scenarios_sheets(tmp_path):
    folder = sheets(tmp_path)
    assert run("hex", "region", folder, "R", "--scenario", "East").stdout.split() == ["C0502", "D0201"]
    assert run("hex", "zoc", folder, "C0402", "--scenario", "East").stdout == ""


def test_a_pack_knows_a_shared_hex_by_both_its_labels(tmp_path):
    pack = hexwright.load(sheets(tmp_path))
    own, id = next(iter(pack.maps[0].sheets[1].shared.items()))
    assert (own, id[0]) == ("D0101", "C")
    assert hexwright.Geography(pack).hex(own).label == id
