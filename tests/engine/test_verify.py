"""Each finding, from a module broken in one way and opened in the real engine."""

import json

import pytest
from PIL import Image, ImageChops

from engine.playing import needs_engine, play, verify
from engine.variants import END, SAVES, SETUP, TINY, save_with, tiny_with
from support import run

pytestmark = needs_engine


def setup(name, **attributes):
    text = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f'<VASSAL.build.module.PredefinedSetup name="{name}"{text}/>'


def found(result, check):
    return [f"{f['where']}: {f['message']}" for f in result["findings"] if f["check"] == check]


def test_a_good_module_gives_the_recorded_pieces_and_picture(tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("_JAVA_OPTIONS", f"-Duser.home={home} -DVASSAL.conf={home}")
    result = verify(tiny_with(tmp_path), "--picture", tmp_path / "map.png", "--strict")
    assert (result["exit"], result["findings"], result["skipped"]) == (0, [], [])
    recorded = json.loads((SAVES / "tiny.json").read_text("utf-8"))["pieces"]
    assert sorted((p["gpid"], p["map"], p["location"]) for p in result["games"][0]["pieces"]) == sorted(
        (p["gpid"], p["map"], p["location"]) for p in recorded
    )
    drawn, expected = (Image.open(p).convert("RGB") for p in (tmp_path / "map.png", SAVES / "tiny.png"))
    assert drawn.size == expected.size
    differing = sum(ImageChops.difference(drawn, expected).convert("L").histogram()[32:])
    # The recorded picture shows one masked piece as its owner sees it.
    assert differing < 0.02 * drawn.width * drawn.height
    assert not list(home.glob("**/*VASSAL*")) + list(home.glob("**/prefs"))


def test_every_set_up_is_opened_and_one_that_fails_spoils_no_other(tmp_path):
    menu = f"""<VASSAL.build.module.PredefinedSetup name="More" isMenu="true">
        {setup("Absent", file="absent.vsav")}{setup("Cut", file="cut.vsav")}
        {setup("Unended", file="end.vsav")}{setup("Lost", file="lost.vsav")}
        {setup("Empty", useFile="false")}{SETUP}
        </VASSAL.build.module.PredefinedSetup>"""
    entries = {
        "cut.vsav": save_with({"3 Gds/null;\t1\\\tUnit\\\\\tRed,a\\,b\\\\\\\t": "3 Gds/"}),
        "end.vsav": save_with({"end_save": "end_save\n"}),
        "lost.vsav": save_with({"Main Map;40;40": "Old Map;40;40"}),
    }
    result = verify(tiny_with(tmp_path, {SETUP: menu}, entries))
    assert {g["name"]: len(g["pieces"]) for g in result["games"]} == {
        "More > Absent": 0,
        "More > Cut": 8,
        "More > Unended": 0,
        "More > Lost": 8,
        "More > Empty": 2,
        "More > Scenario 1": 8,
    }
    failed = {f["where"] for f in result["findings"] if f["check"] == "engine-error"}
    assert failed == {"More > Absent", "More > Cut", "More > Unended"}
    absent, lost = found(result, "bad-data")
    assert "absent.vsav" in absent
    assert "Old Map" in lost
    assert result["exit"] == 1


def test_set_ups_are_picked_by_name(tmp_path):
    module = tiny_with(tmp_path, {SETUP: SETUP + setup("Früh = 1\\", useFile="false")})
    assert [g["name"] for g in verify(module, "--scenario", "Früh = 1\\")["games"]] == ["Früh = 1\\"]
    result = run("verify", module, "--scenario", "Scenario 2")
    assert result.exit_code == 2
    assert "did you mean 'Scenario 1'?" in result.output


def test_missing_images_are_bad_data_even_on_faces_that_are_not_showing(tmp_path):
    names = ["map.png", "red.png", "reduced.png", "card.png"]
    result = verify(tiny_with(tmp_path, {SETUP: ""}, {f"images/{name}": None for name in names}))
    assert [g["name"] for g in result["games"]] == ["New game"]
    assert [name for name in names if name not in " ".join(found(result, "bad-data"))] == []


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ({'x0="40"': 'x0="40.5"'}, "40.5"),
        ({END: "<no.such.Thing/>" + END}, "no.such.Thing"),
        ({END: ""}, "does not open"),
    ],
)
def test_a_module_that_does_not_build_is_an_error(tmp_path, edits, words):
    assert words in " ".join(found(verify(tiny_with(tmp_path, edits)), "engine-error"))


def test_a_dialog_is_reported_and_closed(tmp_path):
    result = verify(
        tiny_with(tmp_path, {'name="Tiny Hex"': 'name="Another game"'}), "--save", SAVES / "tiny.vsav"
    )
    assert "Another game" in found(result, "engine-dialog")[0]


def test_the_choice_of_boards_is_a_warning_and_that_of_side_is_nothing(tmp_path):
    roster = "<VASSAL.build.module.PlayerRoster><entry>Red</entry></VASSAL.build.module.PlayerRoster>"
    result = verify(tiny_with(tmp_path, {SETUP: roster, 'name="Board"': 'name="Board" reversible="true"'}))
    assert [(f["check"], f["severity"]) for f in result["findings"]] == [("engine-dialog", "warning")]


def test_an_endless_loop_meets_the_time_limit():
    with pytest.raises(AssertionError, match="timeout: VASSAL was stopped after"):
        play(TINY, "while (true) { }", timeout=6)


def test_refresh_is_foretold_as_the_engine_does_it(tmp_path):
    edits = {"Red,a\\,b\\\tnull;0;0;3": "Green,a\\,b\\\tnull;0;0;3", "red.png;4 Gds": "red.png;4 Guards"}
    module = tiny_with(tmp_path, edits | {'gpid="6"': 'gpid="60"'})
    result = verify(module)
    marked, renamed = found(result, "refresh-changes")
    assert "'3 Gds' at 0504: sets the state of 'mark;Side,Note' from 'Red,a\\,b' to 'Green,a\\,b'" in marked
    assert "4 Guards" in renamed
    assert "'6 Res'" in found(result, "refresh-unmatched")[0]
    assert result["exit"] == 0
    told = play(
        module,
        """
        new GameRefresher(module).execute(new HashSet(), null);
        tell("green", nameOf(find("Side", "Green")));
        tell("renamed", findAll("BasicName", "4 Guards").length);
        """,
    )
    assert told == {"green": "3 Gds", "renamed": 1}


def test_a_repeated_gpid_stops_refresh(tmp_path):
    result = verify(tiny_with(tmp_path, {'gpid="4"': 'gpid="3"'}))
    assert "4 Gds" in found(result, "refresh-refused")[0]
    assert {s["check"] for s in result["skipped"]} == {"refresh-changes", "refresh-unmatched"}


def test_a_file_that_is_no_module_is_an_error():
    assert "not take this file for a module" in found(verify(SAVES / "tiny.vsav"), "engine-error")[0]


def test_text_lists_each_piece_with_its_unit_even_under_a_mask(tmp_path):
    edits = {"mark;Side,Note": "mark;UnitId,Note"}
    module = tiny_with(tmp_path, edits, {"s1.vsav": save_with(edits)})
    result = run("verify", module, "--picture", tmp_path / "tray.png", "--map", "Reserve")
    assert "  Main Map, 0702 (400, 110): 5 Cav [gpid 5, unit Red]\n" in result.stdout
    assert result.stdout.endswith("0 errors, 0 warnings, 0 notes\n")
    assert Image.open(tmp_path / "tray.png").size == (300, 140)


def test_a_dialog_while_the_module_is_built_does_not_hang(tmp_path):
    result = verify(tiny_with(tmp_path, {'VassalVersion="3.7.26"': 'VassalVersion="9.9.9"'}))
    assert "9.9.9" in found(result, "engine-dialog")[0]
    assert len(result["games"][0]["pieces"]) == 8


def test_an_expression_in_a_label_is_not_taken_for_an_image(tmp_path):
    label = 'label;;;10;;0,0,0;t;0;c;0;b;c;{false ? "&lt;img src=" + "x>" : "a"};Dialog;0;0;'
    slot = f'<VASSAL.build.widget.PieceSlot gpid="9">+/null/{label}\tpiece;;;red.png;L/\tnull;0;0;9;0'
    end = "</VASSAL.build.widget.ListWidget>"
    assert (
        verify(tiny_with(tmp_path, {end: f"{slot}</VASSAL.build.widget.PieceSlot>{end}"}))["findings"] == []
    )
