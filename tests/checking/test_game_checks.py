"""Each test takes a sound game, breaks one thing, and expects that finding and no other."""

import json
import shutil

import pytest

from games import append, crossing, edit, findings, found
from support import DATA, run


@pytest.fixture
def game(tmp_path):
    return crossing(tmp_path)


@pytest.fixture
def frontier(tmp_path):
    return shutil.copytree(DATA / "frontier", tmp_path / "frontier")


@pytest.mark.parametrize("name", ["crossing", "frontier"])
def test_the_samples_are_sound(name):
    assert found(DATA / name) == []


@pytest.mark.parametrize(
    ("file", "old", "new", "check", "line", "hint"),
    [
        ("opening.csv", "ar-hq", "ar-qh", "unknown-unit", 5, "did you mean 'ar-hq'?"),
        ("opening.csv", "0502", "1309", "unknown-hex", 4, "the grid runs from 0101 to 1208"),
        ("opening.csv", "0502", "05O2", "unknown-hex", 4, "did you mean '0502'?"),
        ("opening.csv", "0202", "Arlberg", "unknown-hex", 5, "did you mean 'Arlburg'?"),
        ("opening.csv", "0502", "0303", "impassable-hex", 4, None),
        ("opening.csv", "ar-3,0502", "ar-1,0502", "placed-twice", 4, None),
        ("opening.csv", "0502", "0603", "overstacked", 4, None),
        ("opening.csv", "0502,,", "0502,,reduced", "unknown-state", 4, "it can be: full"),
        ("opening.csv", "1205,2", "1205,soon", "unknown-turn", 11, None),
        ("opening.csv", "0502", "", "missing-value", 4, "give it a `hex`, or a `turn` on which it arrives"),
        ("units.csv", "Corps,Arland", "Corps,Arlnd", "unknown-nation", 5, "did you mean 'Arland'?"),
        ("units.csv", "cavalry", "cavlary", "unknown-symbol", 6, "did you mean 'cavalry'?"),
        (
            "units.csv",
            "I Corps",
            "第一軍",
            "undrawable-text",
            5,
            "name a font file that has them as `font` in game.yaml",
        ),
        ("hexes.csv", "0108,forest", "0108,forrest", "unknown-terrain", 9, "did you mean 'forest'?"),
        ("hexsides.csv", "0202,0302,road", "0202,0302,raod", "unknown-feature", 17, "did you mean 'road'?"),
        (
            "hexsides.csv",
            "0202,0302",
            "0202,0402",
            "not-adjacent",
            17,
            "0202 touches 0201, 0302, 0303, 0203, 0103, 0102",
        ),
        ("game.yaml", "[Eastmark]", "[Eastmrk]", "unknown-region", 9, "did you mean 'Eastmark'?"),
        ("game.yaml", "side: Red", "side: Rde", "unknown-side", 10, "did you mean 'Red'?"),
        ("game.yaml", "units.csv", "unit.csv", "missing-file", 32, "did you mean 'units.csv'?"),
    ],
)
def test_one_mistake_gives_one_finding(game, file, old, new, check, line, hint):
    edit(game / file, old, new)
    assert [(f.check, f.file, f.line, f.hint) for f in findings(game)] == [(check, file, line, hint)]


def test_one_run_reports_every_mistake(game):
    edit(game / "game.yaml", "stacking: 2", "stacking: two")
    edit(game / "opening.csv", "ar-3,0502", "ar-7,9999")
    append(game / "units.csv", "ko-4,Again,Korsk")
    append(game / "hexsides.csv", "0701,0601,river")
    assert sorted(found(game)) == [
        ("duplicate-hexside", "hexsides.csv", 26),
        ("duplicate-id", "units.csv", 12),
        ("invalid-value", "game.yaml", 33),
        ("unknown-hex", "opening.csv", 4),
        ("unknown-unit", "opening.csv", 4),
    ]


def test_a_finding_names_every_row_that_takes_part(game, monkeypatch):
    edit(game / "opening.csv", "0502", "0603")
    monkeypatch.chdir(game)
    assert run("check", ".").stdout.splitlines()[:4] == [
        "opening.csv:4: error: 0603 holds 3 units; the limit is 2 [overstacked]",
        "  opening.csv:2: 1st Armoured is placed here",
        "  opening.csv:3: 2nd Infantry is placed here",
        "  game.yaml:33: the limit is set here",
    ]


def test_a_wrong_stagger_is_one_finding_at_its_cause(game):
    edit(game / "game.yaml", "shifted: even", "shifted: odd")
    assert found(game) == [("not-adjacent", "game.yaml", 24)]


def test_a_range_may_end_on_a_missing_hex_but_a_unit_may_not_stand_there(frontier):
    edit(frontier / "hexes.csv", "A0102-A0106", "A0101-A0106")
    assert found(frontier) == []
    edit(frontier / "west.csv", "A0303", "A0101")
    assert [(f.check, "`missing`" in f.hint) for f in findings(frontier)] == [("unknown-hex", True)]


def test_markers_and_reinforcements_do_not_stack(frontier):
    append(frontier / "war.csv", "oos,A0502,,,9")
    edit(frontier / "war.csv", "A0302,4", "A0502,4")
    edit(frontier / "game.yaml", "stacking: 3", "stacking: 1")
    assert found(frontier) == []


def test_identical_counters_may_be_placed_up_to_their_count(frontier):
    append(frontier / "war.csv", "militia,A0303")
    assert [f.message for f in findings(frontier)] == ["Militia is placed 6 times, but there are only 5"]


@pytest.mark.parametrize(
    ("file", "old", "new", "check"),
    [
        ("west.csv", "A0303", "B0303", "out-of-play"),
        ("war.csv", "A0302,4", "A0302,7", "unknown-turn"),
        ("war.csv", "B0203,,3", "B0203,,5", "unknown-state"),
        ("war.csv", "A0502", "A0101", "unknown-hex"),
        ("game.yaml", "sheets: [A]", "sheets: [C]", "unknown-sheet"),
        ("game.yaml", "armor: 3}}", "armor: 3, infantry: no}}", None),
        ("game.yaml", "clear: {}", "clear: {move: {armor: no}}", "impassable-hex"),
        ("game.yaml", "  West / Only", "  whole war: {}\n  West / Only", "duplicate-id"),
        ("units.csv", "1-1-2,,", "1-1-2,0-1-2,1", "invalid-value"),
        ("game.yaml", "side: South, ", "", "sideless-block"),
        ("game.yaml", "Combat: combat.csv", "Combat: combat.png", "missing-image"),
        ("game.yaml", "{hexes: [B0101", "{map: Frnot, hexes: [B0101", "unknown-map"),
    ],
)
def test_mistakes_in_a_larger_game(frontier, file, old, new, check):
    edit(frontier / file, old, new)
    assert {f.check for f in findings(frontier)} == ({check} if check else set())


def test_two_ids_with_one_piece_number_are_reported(game):
    edit(game / "units.csv", "reduced\n", "reduced,gpid\n")
    edit(game / "units.csv", "3-2-8", "3-2-8,7")
    edit(game / "units.csv", "2-2-4", "2-2-4,7")
    assert found(game) == [("piece-id-clash", "units.csv", 3)]


def test_a_waiver_keeps_its_finding_but_lets_the_run_pass(game):
    edit(game / "opening.csv", "0502", "0603")
    append(game / "game.yaml", "waivers:\n  - {check: overstacked, match: '0603', reason: As printed.}")
    result = run("check", game, "--strict", "--format", "json")
    assert result.exit_code == 0
    assert [f["waived"] for f in json.loads(result.stdout)["findings"]] == ["As printed."]


@pytest.mark.parametrize(
    ("waiver", "check"),
    [
        ("{check: overstacked, reason: Once.}", "stale-waiver"),
        ("{check: overstacked}", "missing-value"),
        ("{check: overstaked, reason: Once.}", "invalid-waiver"),
        ("{check: malformed-file, reason: Once.}", "invalid-waiver"),
    ],
)
def test_a_waiver_that_is_no_use_is_a_finding(game, waiver, check):
    append(game / "game.yaml", f"waivers:\n  - {waiver}")
    assert found(game) == [(check, "game.yaml", 38)]


def test_a_baseline_lets_old_findings_pass_when_lines_move(game, tmp_path):
    baseline = tmp_path / "baseline.json"
    edit(game / "opening.csv", "0502", "0603")
    assert run("check", game, "--write-baseline", baseline).exit_code == 0
    edit(game / "opening.csv", "state\n", "state\n\n\n")
    assert run("check", game, "--baseline", baseline).exit_code == 0
    edit(game / "opening.csv", "0202", "0303")
    result = run("check", game, "--baseline", baseline)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "1 error, 0 warnings, 0 notes, 1 waived")


def test_severity_is_set_in_the_game_or_on_the_command_line(game):
    edit(game / "opening.csv", "0502", "0603")
    append(game / "game.yaml", "severity: {overstacked: warning}")
    codes = [
        run("check", game, *options).exit_code
        for options in ([], ["--strict"], ["--severity", "overstacked=error"], ["--severity", "nothing=off"])
    ]
    assert codes == [0, 1, 1, 2]
    off = run("check", game, "--severity", "overstacked=off").stdout
    assert off == "0 errors, 0 warnings, 0 notes\n"


def test_explain_describes_a_check_and_suggests_one():
    assert "Markers and reinforcements are not counted." in run("explain", "overstacked").stdout
    result = run("explain", "overstaked")
    assert (result.exit_code, "did you mean 'overstacked'?" in result.stderr) == (2, True)
