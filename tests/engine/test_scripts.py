"""Makers' scripts: how they are read, and what the real engine makes of them."""

import shutil

import pytest

from engine.playing import needs_engine, verify
from hexwright.vassal.engine.script import read_script
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import make_trait
from module_checks.sample import GUARDS, M, commands, save, write_module
from support import DATA, ctrl, run

BUTTONS = f"""<{M}DoActionButton name="Act" text="Night &amp; Fog" hotkey="78,130" doReport="true"
    reportFormat="Night falls"/><{M}ToolbarMenu"""


def in_engine(test):
    for mark in needs_engine:
        test = mark(test)
    return test


def write(tmp_path, text):
    (tmp_path / "test.txt").write_text(text, encoding="utf-8")
    return tmp_path / "test.txt"


def play_script(tmp_path, text, *edits, entries=None):
    """Each finding's line, check and words."""
    module = write_module(tmp_path / "m.vmod", (f"<{M}ToolbarMenu", BUTTONS), *edits, entries=entries)
    result = verify(module, "--script", write(tmp_path, text))
    return [(f["line"], f["check"], f"{f['message']} {f['hint'] or ''}".strip()) for f in result["findings"]]


@pytest.mark.parametrize(
    ("line", "kind", "names"),
    [
        (
            "Move 3rd  Guards in 0202 to 0303",
            "move",
            {"piece": "3rd Guards", "from": "0202", "place": "0303"},
        ),
        (
            'choose "Fire on it" on “Man in Black”',
            "choose",
            {"command": "Fire on it", "piece": "Man in Black"},
        ),
        ('expect Gun of "8"" How" is ""', "property", {"property": "Gun", "piece": '8" How', "value": ""}),
        ("expect chat it is on fire at last", "chat", {"text": "it is on fire at last"}),
    ],
)
def test_a_line_is_read_into_its_names(tmp_path, line, kind, names):
    opening, step = read_script(write(tmp_path, f"# A remark\n\n{line}\n"), [])
    assert (opening.kind, step.kind, step.names, step.at.line) == ("open", kind, names, 3)


def test_lines_that_are_no_steps_are_found_without_the_engine(tmp_path):
    script = write(tmp_path, 'open June\nmoev A to B\nmove A\nclick "Roll\n')
    result = run("verify", write_module(tmp_path / "m.vmod"), "--script", script, "--vassal", tmp_path)
    assert (result.exit_code, result.stdout.count("[invalid-step]")) == (1, 3)
    for words in ("test.txt:2: error", "did you mean 'move'?", "`move PIECE to PLACE`", "test.txt:4: error"):
        assert words in result.stdout


def test_an_empty_script_does_not_pass(tmp_path):
    result = run("verify", write_module(tmp_path / "m.vmod"), "--script", write(tmp_path, "# Later\n"))
    assert (result.exit_code, "has no steps" in result.stdout) == (1, True)


@in_engine
def test_every_kind_of_step_works(tmp_path):
    script = """
        open june
        join red
        expect guards at 0202 on main
        move Guards to 0303
        expect Guards at 0303
        expect no Guards in 0202
        press ctrl-f on Guards
        expect step_level of Guards is 2
        expect chat 0303 flips
        expect command Flip on Guards
        choose flip on Guards in 0303
        expect Step_Level of Guards is 1
        press Ctrl+T on Guards
        press SCORE on Guards
        expect Points is 2
        expect no chat flips
        click night & fog
        expect chat Night falls
        press Ctrl+N
        expect chat Night falls
        move Guards to dead
        expect Guards at Dead
        expect no piece Fort
        choose Dig on Guards
        expect Fort at Dead
        open new game
        move Guards to Events
        expect Guards at Events
        open June
        expect Points is ""
        expect Guards on Main
        expect Guards in main
    """
    assert play_script(tmp_path, script) == []


@in_engine
def test_failed_expectations_and_typos_are_found_at_their_lines(tmp_path):
    script = """expect Size of Guards is 3
        expect Guards at 0303
        expect chat Victory
        expect no command Flip on Guards
        expect Szie of Guards is 2
        expect no Guards at Daed
        move Gaurds to 0303
        expect Guards at 0303
        open June
        choose Flop on Guards
        open June
        click Nigt & Fog
        open June
        press scor on Guards
        open Jnue
        open June
        expect chat "); System.exit(3); (" {1+1} $Points$"""
    found = play_script(tmp_path, script)
    expected = [
        (1, "failed-expectation", "but it is '2'"),
        (2, "failed-expectation", "but it is at 0202 on Main"),
        (3, "failed-expectation", "a line of chat with 'Victory'"),
        (4, "failed-expectation", "no command 'Flip'"),
        (5, "failed-step", "did you mean 'Size'?"),
        (6, "failed-step", "did you mean 'Dead'?"),
        (7, "failed-step", "did you mean 'Guards'?"),
        (10, "failed-step", "did you mean 'Flip'?"),
        (12, "failed-step", "did you mean 'Night & Fog'?"),
        (14, "failed-step", "did you mean 'score'?"),
        (15, "failed-step", "did you mean 'June'?"),
        (17, "failed-expectation", "); System.exit(3); ( {1+1} $Points$"),
    ]
    assert [each[:2] for each in found] == [each[:2] for each in expected]
    assert all(words in message for (*_, words), (*_, message) in zip(expected, found, strict=True)), found


@in_engine
def test_bad_data_is_found_at_the_step_that_meets_it_and_a_shared_name_needs_a_place(tmp_path):
    entries = {"june.vsav": save([*commands()[:2], *commands(x=160, y=180, id="2")])}
    script = "press Ctrl+T on Guards in 0202\nchoose Flip on Guards"
    found = play_script(tmp_path, script, ('name="Points"', 'name="VP"'), entries=entries)
    assert [each[:2] for each in found] == [(1, "bad-data"), (2, "failed-step")]
    assert "0202 on Main" in found[1][2]


@in_engine
@pytest.mark.parametrize(
    ("trait", "words"),
    [
        (make_trait("immob", move="V"), "never be dragged"),
        (make_trait("restrict", sides=["Red"]), "this player"),
    ],
    ids=["fixed", "restricted"],
)
def test_a_move_that_a_player_could_not_make_fails(tmp_path, trait, words):
    edit = (GUARDS.slot_text(), Piece((trait, *GUARDS.traits)).slot_text())
    ((line, check, message),) = play_script(tmp_path, "open New game\njoin Blue\nmove Guards to 0303", edit)
    assert (line, check, words in message) == (3, "failed-step", True)


@in_engine
def test_a_trigger_that_sends_its_own_key_ends_when_that_deletes_the_piece(tmp_path):
    traits = make_trait("macro", key=ctrl("A"), send_keys=[ctrl("A")]), make_trait("delete", key=ctrl("A"))
    edit = (GUARDS.slot_text(), Piece((*traits, *GUARDS.traits)).slot_text())
    assert play_script(tmp_path, "open New game\npress Ctrl+A on Guards\nexpect no piece Guards", edit) == []


@in_engine
def test_cargo_stays_on_its_mat_and_a_brief_run_lists_no_pieces(tmp_path):
    case = shutil.make_archive(tmp_path / "m", "zip", DATA / "modules" / "verify-mat-cargo" / "module")
    first, last = run("verify", case, "--brief", "--strict").stdout.splitlines()
    assert (first.split(":")[0], last) == ("One", "0 errors, 0 warnings, 0 notes")


@in_engine
def test_a_brief_run_makes_one_finding_of_pieces_that_are_stale_alike(tmp_path):
    entries = {"june.vsav": save([*commands()[:2], *commands(x=160, y=180, id="2")])}
    module = write_module(tmp_path / "m.vmod", ("Flip", "Turn"), entries=entries)
    (found,) = verify(module, "--brief")["findings"]
    assert (found["check"], found["facts"]["places"]) == ("refresh-changes", 2)
