"""A log that VASSAL writes of today's module."""

import hexwright
from engine.playing import needs_engine, play
from logged import LOGS, check_log
from recorded_logs import BEGIN, END, RAID, RAID_FINDINGS, summarize

pytestmark = needs_engine


def test_a_new_log_is_judged_as_the_recorded_one_is(tmp_path):
    log = tmp_path / "raid.vlog"
    play(hexwright.build(LOGS / "raid", tmp_path)[0], BEGIN % log.as_posix() + RAID + END, side="Blue")
    assert summarize(check_log(log, LOGS / "raid")) == RAID_FINDINGS
