"""A log that VASSAL writes of today's module."""

from pathlib import Path

import hexwright
from engine.playing import needs_engine, play
from logged import LOGS, check_log, export_log
from recorded_logs import BEGIN, END, RAID, RAID_FINDINGS, summarize

pytestmark = needs_engine


def test_a_new_log_is_judged_as_the_recorded_one_is(tmp_path):
    log = tmp_path / "raid.vlog"
    play(hexwright.build(LOGS / "raid", tmp_path)[0], BEGIN % log.as_posix() + RAID + END, side="Blue")
    assert summarize(check_log(log, LOGS / "raid")) == RAID_FINDINGS


def test_a_battle_leaves_a_roll_and_no_finding(tmp_path):
    log, folder = tmp_path / "bridge.vlog", LOGS / "bridge"
    battling = Path(__file__).with_name("battling.bsh").read_text("utf-8")
    steps = 'fight("w-1 o-1"); choose(plaque(1), "Roll");'
    play(hexwright.build(folder, tmp_path)[0], battling + BEGIN % log.as_posix() + steps + END, side="Blue")
    [roll] = [event for event in export_log(log, "--game", folder)["events"] if event["kind"] == "roll"]
    assert roll["name"] == "1d6" and 1 <= int(roll["value"]) <= 6
    assert check_log(log, folder)["findings"] == []
