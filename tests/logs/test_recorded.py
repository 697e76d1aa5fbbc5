"""Logs that VASSAL wrote: checking them, and exporting them as events."""

import json

import jsonschema
import pytest

from based import imported, in_editor, tiny
from games import append
from logged import LOGS, check_log, export_log, list_messages, raid
from recorded_logs import RAID_FINDINGS, TURN_COUNTER, summarize
from support import DATA, ROOT, SHARED, run

BY_MOUSE, RAID_LOG, RAID = LOGS / "assault-by-mouse.vlog", LOGS / "raid.vlog", LOGS / "raid"
BRIDGE_LOG = LOGS / "bridge-by-mouse.vlog"
SECRETS = ("Siege Train", "Cossacks", "Rearguard", "Ambush", '"slow"', '"fast"', '"rear"')


def test_a_turn_that_was_played_by_mouse():
    """It has a dragged stack, a move in two drags, an Undo, a retreat, and an overstack that lasts."""
    assert list_messages(BY_MOUSE, DATA / "assault") == [
        "5th Infantry moved from 0401 to 0106, which costs at least 6; its allowance is 4"
        " (step 4, turn 1, Blue movement, by Ann)",
        "0404 holds 3 units; the limit is 2"
        " (since the end of a phase: step 7, turn 1, Blue movement, by Ann)",
    ]


def test_a_turn_with_a_battle_and_a_change_of_status():
    """Played by mouse. Westmark turns Bold in the third phase, which mends 'Stay home' but not 'Fed'."""
    findings = check_log(BRIDGE_LOG, LOGS / "bridge")["findings"]
    assert [(each["check"], each["severity"], each["facts"]["step"]) for each in findings] == [
        ("illegal-move", "warning", 1),
        ("broken-rule", "warning", 3),
        ("broken-limit", "error", 9),
        ("broken-rule", "warning", 9),
        ("early-arrival", "warning", 11),
    ]


def test_a_battle_s_roll_and_a_status_are_events():
    events = export_log(BRIDGE_LOG, "--game", LOGS / "bridge")["events"]
    named = [
        (event["step"], event["kind"], event["name"], event["value"]) for event in events if event["name"]
    ]
    assert named == [(5, "roll", "1d6", "6"), (10, "status", "stance", "Bold")]


def test_sends_set_ups_boxes_spaces_and_blocks():
    assert summarize(check_log(RAID_LOG, RAID)) == RAID_FINDINGS


def test_a_log_of_a_module_from_the_first_release_still_passes():
    log = LOGS / "crossing-1.0.0.vlog"
    assert summarize(check_log(log, DATA / "crossing")) == [
        ("illegal-move", "I Corps", 3, "Blue", "Blue player"),
        ("impassable-hex", "I Corps", 7, "Blue", "Blue player"),
        ("early-arrival", "11th Artillery", 8, "Red", "Blue player"),
    ]
    assert run("check", log, "--game", DATA / "crossing").exit_code == 0


def test_a_base_s_own_turn_counter_parts_the_moves(tmp_path):
    module = tiny(tmp_path)
    in_editor(module, "</VASSAL.build.GameModule>", TURN_COUNTER + "</VASSAL.build.GameModule>")
    folder = imported(module, tmp_path / "game")
    append(folder / "game.yaml", "movement: {allowance: 4, zoc: no}")
    messages = list_messages(LOGS / "tiny.vlog", folder, "--scenario", "Scenario 1", "--reveal")
    assert [message for message in messages if "turn 2" in message] == [
        "5 Cav moved from 0101 to 0504, which costs at least 5; its allowance is 4 (step 5, turn 2, Movement)"
    ]


def test_a_rule_sees_a_track_as_it_then_stood(tmp_path):
    folder = raid(tmp_path, "rules: {Thrift: {require: Supply <= 3}}")
    assert ("broken-rule", None, 18, "Blue movement", "Blue player") in summarize(check_log(RAID_LOG, folder))


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", RAID_LOG, "--game", RAID, "--format", "json"),
        ("export", "log", RAID_LOG, "--game", RAID),
        ("export", "log", RAID_LOG),
    ],
)
def test_hidden_pieces_are_named_only_with_reveal(arguments):
    assert [secret for secret in SECRETS if secret in run(*arguments).stdout] == []
    assert "Cossacks" in run(*arguments, "--reveal").stdout


def test_no_password_is_exported():
    assert "test-pw" not in json.dumps(export_log(BY_MOUSE, "--reveal"))


def test_the_events_fit_their_schema_and_lead_to_the_last_position():
    exported = export_log(BY_MOUSE, "--game", DATA / "assault")
    jsonschema.validate(exported, json.loads((ROOT / "schemas" / "log.schema.json").read_text("utf-8")))
    hexes = {one["piece"]["unit"]: one["place"]["location"] for one in exported["start"]["pieces"]}
    for event in exported["events"]:
        if event["kind"] == "move" and not event["undone"]:
            assert hexes[event["piece"]["unit"]] == event["origin"]["location"]
            hexes[event["piece"]["unit"]] = event["destination"]["location"]
    assert hexes == {
        "w-1": "0402", "w-2": "0404", "w-3": "0404", "w-4": "0404", "w-5": "0106",
        "o-1": "0702", "o-2": "0705", "o-3": "0501",
    }  # fmt: skip


def test_each_kind_of_event():
    events = export_log(RAID_LOG, "--game", RAID)["events"]
    values = {(event["step"], event["kind"]): (event["name"], event["value"]) for event in events}
    assert (values[11, "undo"], values[16, "track"]) == ((None, 10), ("Supply", 4))
    assert values[19, "roll"][0] == "1d6"
    assert [event["phase"] for event in events if event["kind"] == "phase" and not event["undone"]] == [
        "Blue combat",
        "Red movement",
    ]
    [flip] = [event for event in events if event["kind"] == "change" and event["piece"]["unit"]]
    assert (flip["piece"]["unit"], flip["piece"]["state"]["steps_lost"]) == ("foot", 1)


def test_a_log_of_another_game_is_neither_followed_nor_exported():
    assert [f["check"] for f in check_log(BY_MOUSE, RAID)["findings"]] == ["foreign-piece"]
    result = run("export", "log", BY_MOUSE, "--game", RAID)
    assert (result.exit_code, "not of The Raid" in result.output) == (1, True)


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["vasl-saves/saves/full.vlog", "vassal-tour/saves/tour.log"])
def test_other_people_s_logs_are_exported(name):
    path = SHARED / "corpus" / "modules" / name
    if not path.exists():
        pytest.skip("the corpus is absent")
    assert {"chat", "change"} <= {event["kind"] for event in export_log(path, "--reveal")["events"]}
