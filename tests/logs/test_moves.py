"""Which moves, arrivals and breaches a log is faulted for."""

import pytest

import hexwright
from games import edit, found
from hexwright.modules.chosen_levels import name_levels_property
from logged import LOGS, check_log, export_log, list_messages, raid, write_log
from support import run

NEXT = "next phase"
TO_RED = [NEXT, NEXT]
NO_ZONES = "movement: {zoc: no}"


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    return hexwright.build(LOGS / "raid", tmp_path_factory.mktemp("raid"))[0]


@pytest.fixture
def play(module, tmp_path):
    """Gives a log of these steps, and its game."""

    def play(steps, yaml=""):
        folder = raid(tmp_path, yaml)
        return write_log(tmp_path / "turn.vlog", module, folder, steps), folder

    return play


def list_faults(log, folder, *options):
    return [
        (f["check"], f["severity"], f["facts"]["step"]) for f in check_log(log, folder, *options)["findings"]
    ]


@pytest.mark.parametrize(
    ("steps", "yaml"),
    [
        (["foot to 0104"], ""),  # three hexes of road
        (["foot to 1210", "foot to 0102"], ""),  # put right by hand
        (["foot to 0201", "foot to 0301"], "movement: {allowance: 3}"),
        (["guard to 0204", *TO_RED, *TO_RED, "guard to 0206"], ""),
        (["guard to 0301"], "movement: {allowance: {guard: 0}, special: {Crawl: +3}}"),
        (
            ["levy to 0401", NEXT, NEXT, NEXT, NEXT, "levy to 0301"],
            "movement: {allowance: 0}",
        ),  # one hex each
        (["marine to South"], ""),
        (["marine to 0909"], ""),  # to another map
        (["scout to 0107", "scout to 0410"], ""),
        (["tank to 0604", NEXT, "picket to 0608", "tank to 0605"], ""),
        (["tank to 0604", "picket to 0608"], ""),  # a retreat, with the counter left where it was
        (
            ["levy to 0503", "tank to 0604", "roll", "picket to Eliminated", "tank to 0606"],
            "movement: {allowance: {tank: 1}}",
        ),
        (["tank to 0607"], NO_ZONES),
        (["tank to 0605"], "movement: {zoc: +1}"),
        (["tank to 0607"], "movement: {zoc: +1}"),
        (["tank to 0607"], "movement: {zoc: stop, no_zoc: picket, allowance: {tank: 5}}"),
        (["tank to 0607"], "movement: {ignore: Korsk, allowance: {tank: 4}}"),
        (["tank to 0607"], "movement: {allies: [blue, red], allowance: {tank: 4}}"),
        (["guard to 0207"], "movement: {special: {Rail: {by: rail, allowance: any}}}"),
        (["guard to 0206"], "movement: {special: {Forced march: x2}}"),
        (["foot to 0106"], "movement: {special: {Drop: {by: air, allowance: 5, units: Infantry}}}"),
        (
            [NEXT, "guard to 0207"],
            "movement: {special: {Rail: {by: rail, allowance: 5, phases: blue combat}}}",
        ),
        (["late to 0110", "late to Arrivals"], ""),
        ([*TO_RED, *TO_RED, "late to 0110", "late to 0310", "levy#3 to 0401"], ""),
        ([*TO_RED, "slow to 1205"], ""),  # It could be the Cossacks.
        (["foot to 0202", "levy to 0401", "foot to 0101"], ""),
    ],
)
def test_legal_play_is_passed(play, steps, yaml):
    assert list_messages(*play(steps, yaml)) == []


@pytest.mark.parametrize(
    ("steps", "yaml", "words"),
    [
        (["guard to 0205"], "", "which costs at least 3; its allowance is 2"),
        (["guard to 0204", "guard to 0206"], "", "from 0202 on Main to 0206 on Main, which costs at least 4"),
        (["guard to 0204", NEXT, "last phase", "guard to 0206"], "", "which costs at least 4"),
        (["guard to 0204", "roll", "guard to 0206"], "", "which costs at least 4"),
        (["guard to 0204", "guard to Eliminated", "guard to 0204", "guard to 0206"], "", "at least 4"),
        (["foot to 0301"], "", "which costs at least 3;"),
        (["foot to 0105", "foot to Eliminated"], "", "but the terrain leaves it no way there"),
        (["marine to Reef"], "", "which costs at least 3"),
        (
            ["tank to 0607"],
            "movement: {allowance: 4}",
            "at least 5 because of enemy units; its allowance is 4",
        ),
        (
            ["tank to 0607"],
            "movement: {zoc: stop, allowance: 5}",
            "at least 6 because of enemy zones of control",
        ),
        (["tank to 0605"], "movement: {zoc: stop}", "but enemy zones of control bar every way there"),
        (
            ["tank to 0604", "tank to 0705"],
            "movement: {zoc: +2, allowance: 3}",
            "at least 4 because of enemy z",
        ),
        (["guard to 0206"], "movement: {special: {March: +1}}", "at least 4 by March; its allowance is 3"),
        (["guard to 0208"], "movement: {special: {Rail: {by: rail, allowance: any}}}", "at least 6;"),
        (["guard to 0206"], "movement: {special: {March: {allowance: x2, condition: forced march}}}", "is 2"),
        (["guard to 0206"], "movement: {special: {Dash: {allowance: x2, units: armor}}}", "is 2"),
        ([NEXT, "guard to 0206"], "movement: {phases: Blue combat}", "at least 4"),
        (
            [NEXT, "guard to 0206"],
            "movement: {special: {Dash: {phases: Blue combat, units: armor}}}",
            "only for Dash",
        ),
        ([*TO_RED, *TO_RED, "late to 0110", "late to 0410"], "", "from 0110 on Main to 0410"),
        ([*TO_RED, "slow to 1206"], "", "a hidden Red piece moved from 1201 on Main to 1206 on Main"),
    ],
)
def test_an_illegal_move_is_told_once_at_its_last_drag(play, steps, yaml, words):
    log, folder = play(steps, yaml)
    [finding] = check_log(log, folder)["findings"]
    assert (finding["check"], finding["severity"]) == ("illegal-move", "warning")
    assert words in finding["message"]
    assert finding["facts"]["player"] == "Ann"


def test_a_finding_names_its_moment(play):
    [message] = list_messages(*play([*TO_RED, *TO_RED, "guard to 0204", "guard to 0205"]))
    assert message.endswith("(step 6, turn 2, Blue movement, by Ann)")


def test_a_game_that_is_silent_on_zones_gets_a_note(play):
    assert list_faults(*play(["tank to 0607"], "movement: {allowance: 5}")) == [("illegal-move", "note", 1)]


@pytest.mark.parametrize("phase", ["Blue combat", "Blue fights", "Fighting"])
def test_a_long_move_in_a_combat_phase_gets_a_note(play, phase):
    log, folder = play([NEXT, "guard to 0206"])
    edit(folder / "game.yaml", "Blue combat", phase)
    assert list_faults(log, folder) == [("illegal-move", "note", 2)]


def test_reveal_uses_a_hidden_piece_s_own_allowance(play):
    log, folder = play([*TO_RED, "slow to 1205"])
    [message] = list_messages(log, folder, "--reveal")
    assert message.startswith("Siege Train moved from 1201 on Main to 1205 on Main, which costs at least 4")


@pytest.mark.parametrize(
    ("steps", "yaml", "reason"),
    [
        (["marine to 0909"], "", "no link leads there"),
        (["guard to 0209"], "movement: {phases: Red movement}", "Blue movement is no movement phase"),
        ([*TO_RED, "slow to 1203"], "", "--reveal uses its own allowance"),
    ],
)
def test_what_is_not_judged_is_said(play, steps, yaml, reason):
    log, folder = play(steps, yaml)
    assert reason in run("check", log, "--game", folder).stdout


def test_a_unit_with_no_allowance_is_not_judged(play):
    log, folder = play(["guard to 0209"])
    edit(folder / "game.yaml", "[combat, move]", "[combat, morale]")
    result = run("check", log, "--game", folder, "--strict")
    assert (result.exit_code, "1 move of the log, in step 1: no allowance is known" in result.stdout) == (
        0,
        True,
    )


def test_the_pieces_of_one_unit_arrive_by_count(play):
    steps = [*TO_RED, *TO_RED, "levy#2 to 0401", "levy#3 to 0401", *TO_RED]
    assert list_messages(*play(steps)) == [
        "Levy came on in 0401 on Main, but is not due until turn 3 (step 6, turn 2, Blue movement, by Ann)"
    ]


def test_a_hidden_piece_from_a_box_keeps_its_turn_secret(tmp_path):
    folder = raid(tmp_path, "reinforcements: Reserve")
    module = hexwright.build(folder, tmp_path / "out")[0]
    log = write_log(tmp_path / "turn.vlog", module, folder, ["rear to 1205"])
    assert list_faults(log, folder) == []
    assert list_faults(log, folder, "--reveal") == [("early-arrival", "warning", 1)]


def test_an_early_unit_is_told_of_though_it_is_eliminated(tmp_path):
    folder = raid(tmp_path)
    edit(folder / "game.yaml", "{side: Blue}", "{side: Blue, eliminated_to: Reserve}")
    edit(folder / "game.yaml", "Reserve: {}", "Reserve: {map: Main, rect: [0, 0, 50, 50]}")
    module = hexwright.build(folder, tmp_path / "out")[0]
    log = write_log(tmp_path / "turn.vlog", module, folder, ["late to 0110", "late to Main"])
    assert list_faults(log, folder) == [("early-arrival", "warning", 1)]


CROWD = ["foot to 0202", "levy to 0202"]
FAR = "movement: {allowance: any, zoc: no}\n"


def test_a_breach_that_lasts_is_told_once(play):
    log, folder = play([*CROWD, NEXT, NEXT, NEXT], FAR)
    assert list_faults(log, folder) == [("overstacked", "error", 3)]


def test_a_breach_keeps_the_fingerprint_that_a_save_gives_it(play, module, tmp_path):
    log, folder = play([*CROWD, NEXT, "levy to 0203", NEXT, "levy to 0202", NEXT], FAR)
    short = write_log(tmp_path / "short.vlog", module, folder, CROWD)
    mended, standing = check_log(log, folder)["findings"]
    [alone] = check_log(short, folder)["findings"]
    assert (mended["severity"], standing["severity"]) == ("warning", "error")
    assert mended["fingerprint"] != standing["fingerprint"] == alone["fingerprint"]
    assert alone["message"].endswith("(at the end of the log: step 2, turn 1, Blue movement, by Ann)")


def test_a_unit_that_goes_on_breaking_a_rule_as_it_moves_is_told_once(play):
    rule = "rules: {Keep out: {for: unit, require: not in 0801-0904}}"
    log, folder = play(["tank to 0802", NEXT, "tank to 0803", NEXT, "tank to 0902", NEXT], FAR + rule)
    assert list_faults(log, folder) == [("broken-rule", "error", 2)]


def test_a_rule_of_one_phase_is_judged_as_that_ends_and_only_once(play):
    rule = "rules: {Keep out: {for: unit, when: phase = Blue combat, require: not in 0802}}"
    log, folder = play(["tank to 0802", *[NEXT] * 7], FAR + rule)
    assert list_faults(log, folder) == [("broken-rule", "warning", 3)]


def test_rules_use_the_statuses_of_their_moment(play):
    yaml = """\
statuses: {mood: {levels: {Calm: {}, Wild: {}}, default: Calm}}
rules:
  Quiet: {for: nation, require: mood = Calm}"""
    mood = name_levels_property("mood")
    steps = [f"set {mood}=<Korsk:Wild:1>", NEXT, f"set {mood}=<Korsk:Calm:1>", NEXT]
    log, folder = play(steps, yaml)
    assert list_faults(log, folder) == [("broken-rule", "warning", 2)]
    events = [event for event in export_log(log, "--game", folder)["events"] if event["kind"] == "status"]
    assert [(event["nation"], event["value"]) for event in events] == [("Korsk", "Wild"), ("Korsk", "Calm")]


def test_a_move_can_be_waived(play):
    log, folder = play(["guard to 0205"], "waivers: [{check: illegal-move, match: Guard, reason: Agreed.}]")
    assert run("check", log, "--game", folder, "--strict").exit_code == 0
    assert found(folder) == []


@pytest.mark.parametrize(
    ("yaml", "words"),
    [
        ("phases: Blue movment", "did you mean 'Blue movement'?"),
        ("allowance: mvoe", "did you mean 'move'?"),
        ("allowance: {armour: 3}", "did you mean 'armor'?"),
        ("allowance: -1", "cannot be negative"),
        ("zoc: sticky", "should be stop, no, or an extra cost"),
        ("allies: [Blue, Rde]", "did you mean 'Red'?"),
        ("special: {March: {condition: Forced marsh}}", "did you mean 'Forced march'?"),
        ("special: {March: {by: sea}}", "rail"),
    ],
)
def test_a_slip_in_movement_is_one_error(tmp_path, yaml, words):
    result = run("check", raid(tmp_path, f"movement: {{{yaml}}}"))
    assert words in result.stdout
    assert "1 error," in result.stdout
