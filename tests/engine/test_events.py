"""From the driver's lines to findings, with no engine."""

import json

import pytest

from hexwright.checks.engine import check_run
from hexwright.findings import CallError
from hexwright.vassal.engine.events import EnginePiece, read_events

OPENED = [
    ["engine", "3.7.26"],
    ["planned", ["June"]],
    ["game", "June"],
    ["started", True],
    ["piece", "1/7 Jäger", "12", "jaeger", "Main Map", 40, 110, "0102", None],
]
BASIC = ["piece;;;a.png;1/7 Jäger", ""]


def read(*events):
    return read_events([json.dumps(event) + "\n" for event in events], "game.vmod")


def report(*events):
    return check_run(read(*events))


def test_a_clean_run_has_pieces_and_no_findings():
    chatter = ["log", "INFO", "VASSAL.build.module.GameState", "Loading", ""]
    offline = ["log", "ERROR", "VASSAL.chat.X", "", "UnknownHostException: in hosts file"]
    events = [*OPENED, chatter, offline, ["done"]]
    assert read(*events).games[0].pieces == [EnginePiece(*OPENED[-1][1:])]
    assert (report(*events).findings, report(*events).skipped) == ((), ())


@pytest.mark.parametrize(
    ("event", "check", "severity", "words"),
    [
        (["log", "ERROR", "bug", "", "NumberFormatException: 40.5"], "engine-error", "error", "40.5"),
        (["log", "ERROR", "SVGRenderer", "bad path", ""], "engine-error", "warning", "logged: bad path"),
        (["started", False], "engine-error", "error", "does not start"),
        (
            ["log", "WARN", "VASSAL.tools.ErrorDialog", " no a.png ", ""],
            "bad-data",
            "error",
            "Data: no a.png",
        ),
        (["dialog", ["Oh", "Oh", "", "<html><b>A &amp; B</b>"]], "engine-dialog", "error", "Oh / A & B"),
        (["dialog", ["Is a <b> c?"]], "engine-dialog", "error", "Is a <b> c?"),
        (["problem", "question", "Choose Boards"], "engine-dialog", "warning", "Choose Boards"),
        (["problem", "gpid", "Piece Slot A"], "refresh-refused", "error", "Piece Slot A"),
        (["unmatched", 0], "refresh-unmatched", "warning", "'1/7 Jäger' at 0102 has the id '12'"),
    ],
)
def test_each_event_gives_its_finding(event, check, severity, words):
    (finding,) = report(*OPENED, event, ["done"]).findings
    assert (finding.check, finding.severity, finding.where) == (check, severity, "June")
    assert words in finding.message


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        (
            [["mark;Side", "Red"]],
            [["mark;Side", "Tan"]],
            "sets the state of 'mark;Side' from 'Red' to 'Tan'",
        ),
        ([], [["delete;Del", ""]], "adds 'delete;Del'"),
        ([["delete;Del", ""]], [], "removes 'delete;Del'"),
        (
            [["emb2;a.png", "2"]],
            [["emb2;b.png", "1"]],
            "redefines emb2, from 'emb2;a.png' to 'emb2;b.png'; "
            "sets the state of 'emb2;b.png' from '2' to '1'",
        ),
    ],
)
def test_a_refresh_names_what_it_changes(before, after, words):
    (finding,) = report(*OPENED, ["refreshed", 0, [*before, BASIC], [*after, BASIC]], ["done"]).findings
    assert (finding.check, finding.message.partition("0102: ")[2]) == ("refresh-changes", words)


def test_a_run_that_was_cut_short_says_what_it_did_not_see():
    lines = [json.dumps(event) + "\n" for event in [*OPENED, ["planned", ["June", "July"]]]]
    run = read_events([*lines, '["piece", "half a li'], "game.vmod")
    assert {s.reason for s in check_run(run).skipped} == {"not opened: July"}


def test_an_unknown_name_is_a_wrong_call():
    with pytest.raises(CallError, match="no map 'Mian'; did you mean 'Main'"):
        read(["unknown", "map", "Mian", ["Main", None]])
