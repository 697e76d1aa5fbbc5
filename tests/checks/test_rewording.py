"""A baseline or a waiver that was written with a release outlives any change to a message."""

import json
import runpy

import pytest

from checks.examples import parse_examples
from checks.staging import run_commands, stage
from hexwright.checks.policy import apply_policy
from hexwright.findings import Report, Source
from hexwright.findings.checks import malformed_file
from hexwright.model.policy import Policy, Waiver
from hexwright.resolve.place_finder import unknown_hex
from support import DATA, ROOT

# Release 1.0.0 was run on each check's wrong example. This file is never changed.
RELEASED = json.loads((DATA / "released" / "fingerprints.json").read_text("utf-8"))

# These notes are no longer given, since they found nothing that was wrong.
WITHDRAWN = {
    '"{lead_in}" is followed by prose, not a table',
    "the components list {stated} {component}, but this has {count} headings",
}


@pytest.mark.parametrize("check", RELEASED)
def test_a_finding_keeps_the_fingerprint_of_the_first_release(check, tmp_path):
    wrong, _ = parse_examples("\n".join(RELEASED[check]["example"]))
    report = json.loads(run_commands(wrong, stage(wrong, tmp_path / "game"), "--format", "json").stdout)
    fingerprints = sorted(f["fingerprint"] for f in report["findings"] if f["check"] == check)
    assert fingerprints == RELEASED[check]["fingerprints"]


def test_no_released_wording_is_lost():
    released = (DATA / "released" / "wordings.txt").read_text("utf-8").splitlines()
    current = runpy.run_path(str(ROOT / "tools" / "wordings.py"))["find_wordings"]()
    assert [wording for wording in released if wording not in current | WITHDRAWN] == [], (
        "keep it as `formerly=`"
    )


def test_a_reworded_finding_keeps_its_fingerprint_and_its_waivers():
    at = Source("setup.csv", 2)
    old = unknown_hex("there is no hex '{text}'", at, text="0909")
    new = unknown_hex("{text} is off the map", at, formerly="there is no hex '{text}'", text="0909")
    assert (new.message, new.fingerprint) == ("0909 is off the map", old.fingerprint)
    for match in ("no hex '0909'", "0909 is off"):
        policy = Policy(waivers=(Waiver("unknown-hex", "Meant.", None, match, None, at),))
        assert apply_policy(Report(findings=(new,)), policy).findings[0].waived == "Meant."


def test_braces_in_a_makers_text_stay_text():
    finding = malformed_file("not valid: {reason}", Source("a"), reason="{reason.__class__} {0}")
    assert finding.message == "not valid: {reason.__class__} {0}"
