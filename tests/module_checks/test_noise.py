"""One cause is one finding, and what works in the engine is no fault."""

import json
import shutil

import pytest

from hexwright.checks.modules import check_module
from hexwright.checks.policy import apply_policy, find_stale_waivers
from hexwright.findings import Source
from hexwright.model.policy import Policy, Waiver
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import make_trait
from module_checks.sample import FORT, M, commands, png, save, write_module
from support import DATA, ctrl, run

CASES = DATA / "modules"
STALE, DEAD = CASES / "same-stale-piece", CASES / "dead-prototype-errors"


def waive(check, *matches):
    return Policy(waivers=tuple(Waiver(check, "Known.", None, each, None, Source("g")) for each in matches))


def test_one_stale_piece_in_three_setups_is_one_finding():
    (found,) = check_module(STALE / "module").findings
    assert (found.check, found.facts["places"], len(found.related)) == ("stale-piece", 3, 2)
    assert sorted(found.facts["setups"]) == sorted(path.name for path in STALE.glob("module/*.vsav"))
    assert "3 set-ups" in found.message


def test_setups_that_are_stale_for_different_causes_stay_apart(tmp_path):
    setup = f'<{M}PredefinedSetup name="June" file="june.vsav"/>'
    entries = {
        "june.vsav": save(commands(states={11: "Units,5"})),
        "july.vsav": save(commands(states={11: "Forts,2"})),
    }
    module = write_module(tmp_path / "m.vmod", (setup, setup + setup.replace("une", "uly")), entries=entries)
    assert {found.facts["setup"] for found in check_module(module).findings} == {"june.vsav", "july.vsav"}


@pytest.mark.parametrize("case", [STALE, DEAD], ids=["merged", "folded"])
def test_a_baseline_of_the_first_release_still_covers_it(case):
    result = run("check", case / "module", "--strict", "--baseline", case / "baseline-1.0.0.json")
    assert (result.exit_code, result.stdout) == (0, "0 errors, 0 warnings, 0 notes, 1 waived\n")


def test_a_baseline_outlives_the_mending_of_some_setups_but_hides_no_new_one(tmp_path):
    module, baseline = shutil.copytree(STALE / "module", tmp_path / "m"), tmp_path / "baseline.json"
    run("check", module, "--write-baseline", baseline)
    written = json.loads(baseline.read_text())
    assert written == json.loads((STALE / "baseline-1.0.0.json").read_text())
    written["findings"].pop()
    baseline.write_text(json.dumps(written))
    assert run("check", module, "--strict", "--baseline", baseline).exit_code == 1


def test_a_merged_finding_is_waived_when_each_setup_is():
    report = check_module(STALE / "module")
    setups = report.findings[0].facts["setups"]
    assert not apply_policy(report, waive("stale-piece", *setups)).fails(strict=True)
    assert not apply_policy(report, waive("stale-piece", "3 set-ups")).fails(strict=True)
    assert apply_policy(report, waive("stale-piece", setups[0])).fails(strict=True)
    assert not list(find_stale_waivers(report.findings, waive("stale-piece", *setups)))


def test_the_faults_of_an_unused_prototype_are_in_its_note():
    report = check_module(DEAD / "module")
    (note,) = report.findings
    assert (note.check, note.severity) == ("unused-prototype", "note")
    assert sorted(note.facts["faults"]) == ["there is no image 'gone.png'", "there is no prototype 'Gone'"]
    assert not list(find_stale_waivers(report.findings, waive("missing-image", "gone.png")))


def test_a_fault_that_a_piece_shares_with_an_unused_prototype_is_shown_on_the_piece(tmp_path):
    broken = Piece((make_trait("prototype", name="Gone"), *FORT.traits)).slot_text()
    container = f"<{M}PrototypesContainer>"
    idle = f'{container}<{M}PrototypeDefinition name="Idle">{broken}</{M}PrototypeDefinition>'
    module = write_module(tmp_path / "m.vmod", (FORT.slot_text(), broken), (container, idle))
    error, note = check_module(module).findings
    assert (error.severity, error.where) == ("error", "Pieces > Fort [Single Piece]")
    assert [each.where for each in error.related] == [note.where]


def test_many_unused_things_are_one_line_of_text(tmp_path):
    module = write_module(tmp_path / "m.vmod", entries={f"images/{n}.png": png(1, 1) for n in "wxyz"})
    line, summary = run("check", module).stdout.splitlines()
    assert "4 images are not used, such as 'w.png', 'x.png', 'y.png'" in line
    assert summary == "0 errors, 0 warnings, 4 notes"
    assert run("check", module, "--severity", "unused-image=warning").stdout.count("nothing uses") == 4


@pytest.mark.parametrize("case", ["class-without-package", "help-link"])
def test_what_works_in_the_engine_is_not_reported(case):
    assert check_module(CASES / case / "module").findings == ()


def test_the_setups_of_a_renamed_module_are_one_note():
    findings = check_module(CASES / "renamed-module-setups" / "module").findings
    assert [(found.check, found.severity) for found in findings] == [("foreign-save", "note")]


def on_fort(*traits):
    return FORT.slot_text(), Piece((*traits, *FORT.traits)).slot_text()


@pytest.mark.parametrize(
    ("name", "severity"),
    [("# See the rules", "note"), ("Shadow", "note"), ("Unit (disabled)", "note"), ("Box", "error")],
)
def test_a_prototype_that_is_a_remark_or_was_switched_off_is_a_note(tmp_path, name, severity):
    container = f"<{M}PrototypesContainer>"
    idle = f'{container}<{M}PrototypeDefinition name="Shadow x">{FORT.slot_text()}</{M}PrototypeDefinition>'
    module = write_module(tmp_path / "m.vmod", on_fort(make_trait("prototype", name=name)), (container, idle))
    assert [f.severity for f in check_module(module).findings if f.check == "undefined-prototype"] == [
        severity
    ]


@pytest.mark.parametrize(("items", "severity"), [("Roll,Later", "note"), ("Dice,Roll (F2)", "warning")])
def test_a_menu_item_with_no_likely_button_is_a_note(tmp_path, items, severity):
    module = write_module(tmp_path / "m.vmod", ('menuItems="Roll"', f'menuItems="{items}"'))
    assert [(f.check, f.severity) for f in check_module(module).findings] == [("undefined-button", severity)]


def test_a_key_that_deletes_its_piece_makes_no_loop(tmp_path):
    traits = make_trait("macro", key=ctrl("A"), send_keys=[ctrl("A")]), make_trait("delete", key=ctrl("A"))
    findings = check_module(write_module(tmp_path / "m.vmod", on_fort(*traits))).findings
    assert "endless-loop" not in [found.check for found in findings]


def test_a_folder_of_images_that_was_left_out_is_one_finding(tmp_path):
    names = [f"level{n}.png" for n in range(30)]
    layer = make_trait("emb2", images=[*names, "FRONT.png"], up_key=ctrl("U"))
    findings = check_module(write_module(tmp_path / "m.vmod", on_fort(layer))).findings
    assert {found.facts.get("images") or found.facts["image"] for found in findings} == {
        tuple(names),
        "FRONT.png",
    }


@pytest.mark.parametrize(
    ("test", "severity"),
    [('Skirmisher == "Y"', "note"), ('Szie == "Y"', "warning"), ('Skirmisher == "Red"', "warning")],
)
def test_a_switch_that_nothing_sets_is_a_note(tmp_path, test, severity):
    module = write_module(tmp_path / "m.vmod", on_fort(make_trait("calcProp", name="A", expression=test)))
    assert [(f.check, f.severity) for f in check_module(module).findings] == [
        ("undefined-property", severity)
    ]


@pytest.mark.parametrize(("board", "severity"), [("Land", "note"), ("Box", "warning")])
def test_a_send_to_the_only_map_by_its_old_name_is_a_note(tmp_path, board, severity):
    send = make_trait("sendto", key=ctrl("S"), map="Table", board=board)
    findings = check_module(write_module(tmp_path / "m.vmod", on_fort(send))).findings
    assert [(f.check, f.severity) for f in findings] == [("undefined-map", severity)]


def test_a_deleted_board_among_the_default_ones_is_a_note(tmp_path):
    picker = f"<{M}map.BoardPicker>"
    chosen = f"{picker}<setup>MainBoardPicker\tLand\t0\t0\tSea\t1\t0</setup>"
    findings = check_module(write_module(tmp_path / "m.vmod", (picker, chosen))).findings
    assert [(f.check, f.severity) for f in findings] == [("unknown-board", "note")]


def test_prototypes_that_are_left_for_extensions_are_one_warning(tmp_path):
    container = f"<{M}PrototypesContainer>"
    gun = f'{container}<{M}PrototypeDefinition name="Gun">{FORT.slot_text()}</{M}PrototypeDefinition>'
    uses = [make_trait("prototype", name=name) for name in ("GunExtra", "UnitExtra2", "Units")]
    error, warning, _unused = check_module(
        write_module(tmp_path / "m.vmod", on_fort(*uses), (container, gun))
    ).findings
    assert (error.facts["prototype"], warning.facts["prototypes"]) == ("Units", ("GunExtra", "UnitExtra2"))


@pytest.mark.parametrize(("margin", "severity"), [("0", "note"), ("50", "warning")])
def test_a_send_to_a_renamed_board_is_a_note_if_it_lands_in_the_same_spot(tmp_path, margin, severity):
    send = on_fort(make_trait("sendto", key=ctrl("S"), map="Main", board="Field"))
    module = write_module(
        tmp_path / "m.vmod", send, ('mapName="Main"', f'mapName="Main" edgeWidth="{margin}"')
    )
    assert [f.severity for f in check_module(module).findings if f.check == "unknown-board"] == [severity]
