"""What a maker can switch off or change in the aids to battles, tables and turns."""

import re

import pytest
from lxml import etree

import hexwright
from assaults import assault, said
from games import edit, findings
from hexwright.export.assembly import assemble_from_tables
from hexwright.modules.toolbar_keys import list_toolbar_keys
from hexwright.project import Project
from hexwright.vassal.keys import parse_keystroke
from hexwright.vassal.shortcuts import explain_taken
from support import run

NEWS = "withdrawals: {Recall: {turn: 2, units: [w-1]}}\n"
SIGNS = {"battles": "Battle markers", "tables": "Roll on the combat table", "announcements": "Withdrawals of"}


def load(tmp_path, yaml):
    return Project(assault(tmp_path, yaml)).check().sound_game()


def write_module(game):
    files, _findings, _ = assemble_from_tables(game, lambda *_: None)
    return files["buildFile.xml"]


@pytest.mark.parametrize("off", SIGNS)
def test_each_aid_goes_without_the_others(tmp_path, off):
    xml = write_module(load(tmp_path, f"{NEWS}aids: {{{off}: no}}")).decode()
    assert {aid for aid, sign in SIGNS.items() if sign in xml} == set(SIGNS) - {off}


def test_without_aids_nothing_is_left_of_them(tmp_path):
    game = load(tmp_path, f"{NEWS}aids: no\ncalendar: {{turns: 3, clear: {{each turn: battles}}}}")
    xml = write_module(game).decode()
    assert "Battle" not in xml and "New turn" not in xml
    assert game.keys.odds.shortcut not in [key.shortcut for key in list_toolbar_keys(game)]


def test_no_usual_key_is_one_that_vassal_or_macos_takes(tmp_path):
    shortcuts = [key.shortcut for key in list_toolbar_keys(load(tmp_path, ""))]
    assert "Ctrl+O" in shortcuts and len(set(shortcuts)) == len(shortcuts)
    assert list(filter(explain_taken, shortcuts)) == []


def test_the_maker_chooses_the_keys(tmp_path):
    root = etree.fromstring(write_module(load(tmp_path, "keys: {odds: F4, roll: no}")))
    keys = [
        root.find(f".//*[@text='{text}']").get("hotkey")
        for text in ("Work out the odds", "Roll for the battle")
    ]
    assert keys == [parse_keystroke("F4"), ""]
    ((_check, _file, message),) = said(assault(tmp_path, "keys: {roll: Ctrl+Shift+O}"))
    assert message == "Ctrl+Shift+O is taken: in VASSAL it shows the overview"


@pytest.mark.parametrize(
    ("clear", "check", "slip", "meant"),
    [
        ("{Movment: moved}", "unknown-phase", "Movment", "Movement"),
        ("{each turm: battles}", "unknown-phase", "each turm", "each turn"),
        ("{Combat: [moved, Disruptd]}", "unknown-mark", "Disruptd", "Disrupted"),
        ("{each phase: Bleu Disrupted}", "unknown-mark", "Bleu Disrupted", "Blue Disrupted"),
    ],
)
def test_a_slip_in_what_the_calendar_clears_is_found_on_its_line(tmp_path, clear, check, slip, meant):
    yaml = "piece_types: {counter: {conditions: [Disrupted]}}\n"
    yaml += f"calendar:\n  phases: [Movement, Combat]\n  clear: {clear}"
    folder = assault(tmp_path, yaml)
    (finding,) = findings(folder)
    lines = (folder / "game.yaml").read_text("utf-8").splitlines()
    assert (finding.check, lines[finding.line - 1]) == (check, f"  clear: {clear}")
    assert (finding.facts["text"], finding.fix.replacement) == (slip, meant)
    edit(folder / "game.yaml", slip, meant)
    assert findings(folder) == []


def test_no_line_of_the_chat_has_tags_for_undo_to_spell_out(tmp_path):
    yaml = NEWS + "tables: {Fog: {by: {die roll: 1 to 6}, rows: {any: thick}}}"
    xml = write_module(load(tmp_path, yaml)).decode()
    assert "Column: " in xml and "Withdrawals of" in xml
    assert re.findall(r"&lt;/?[bi]&gt;", xml) == []


def test_a_module_that_clears_a_condition_is_clean(tmp_path):
    yaml = "piece_types: {counter: {conditions: [Shaken]}}\ncalendar: {turns: 3, clear: {each turn: Shaken}}"
    module, *_ = hexwright.build(assault(tmp_path, yaml), tmp_path / "out")
    assert run("check", module).output == "0 errors, 0 warnings, 0 notes\n"
