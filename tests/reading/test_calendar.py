"""Turns of hours and minutes."""

import datetime
import json

import pytest

from games import append, findings, game, write_game
from hexwright.formats.dates import parse_moment
from hexwright.model.calendar import Calendar, check_length
from hexwright.resolve.pack import game_from_pack, read_pack
from rulesets import FirstScenario
from support import run

DAWN = datetime.datetime(1915, 5, 9, 6)
TWO_DAYS = Calendar(turns=20, start=DAWN, length="2 hours")
ONE_DAY = Calendar(turns=8, start=DAWN, length="2 hours")
BATTLE = """
nations: {Arland: {side: Blue}}
maps:
  Main:
    grid: {top_left: 0101, bottom_right: 0404, orientation: flat, shifted: even}
units: units.csv
calendar: {start: 1915-05-09 06:00, length: 2 hours, turns: 20}
regions:
  Lit: {hexes: 0101, from: 9 May 1915 8 am, until: 1915-05-09}
"""
UNITS = "id,name,nation\nguards,Guards,Arland\n"


def battle(tmp_path, setup, file="setup.csv"):
    folder = write_game(tmp_path, f"{BATTLE}scenarios: {{Dawn: {file}}}", units=UNITS)
    (folder / file).write_text(setup)
    return folder


@pytest.mark.parametrize(
    ("length", "third"),
    [
        ("2 hours", "9 May 1915 10:00"),
        ("20 minutes", "9 May 1915 06:40"),
        ("1 hour 30 minutes", "9 May 1915 09:00"),
        ("1 hr and 30 min", "9 May 1915 09:00"),
        ("1.5 hours", "9 May 1915 09:00"),
        ("half an hour", "9 May 1915 07:00"),
        ("12 hours", "10 May 1915 06:00"),
        ("1 day", "11 May 1915 06:00"),
    ],
)
def test_a_turn_is_named_by_its_date_and_time(length, third):
    assert Calendar(start=DAWN, length=check_length(length)).name(3) == third


@pytest.mark.parametrize("length", ["0 hours", "30 seconds", "hours", "2", "1:30", ", "])
def test_what_is_no_length(length):
    with pytest.raises(ValueError, match="should be a time"):
        check_length(length)


@pytest.mark.parametrize(
    "text",
    [
        "1915-05-09 14:00",
        "1915-05-09T14:00:00",
        "1915-05-09 13:59:59.999997",
        "9 May 1915 14:00",
        "May 9th, 1915 at 2 PM",
        "9.5.1915 14h00",
        "9 May 1915, 2.00 p.m.",
        "9 May 1915 1400",
        "9 May 1915 1400 hrs",
    ],
)
def test_a_moment_as_people_and_spreadsheets_write_it(text):
    assert parse_moment(text) == datetime.datetime(1915, 5, 9, 14)
    assert TWO_DAYS.parse(text) == 5


def test_a_day_is_its_first_turn_or_its_last():
    assert [TWO_DAYS.parse("9 May 1915"), TWO_DAYS.parse("9 May 1915", as_end=True)] == [1, 9]
    assert TWO_DAYS.parse("10 May 1915") == 10
    assert TWO_DAYS.parse("1915-05-09 05:59") == 0
    assert TWO_DAYS.parse("1915-05-09 24:00") == 10


def test_a_time_alone_names_a_turn_if_it_comes_once():
    times = ("10:00", "10:00:00", "11 am", "1000", "0800", "noon", "3")
    assert [ONE_DAY.parse(time) for time in times] == [3, 3, 3, 3, 2, 4, 3]
    assert TWO_DAYS.parse("02:00") == 11
    with pytest.raises(ValueError, match="more than one day; write it as 1915-05-09 10:00"):
        TWO_DAYS.parse("10:00")


@pytest.mark.parametrize("turn", ["1915-05-09 25:00", "1915-05-09 10:75", "1915-05-20 10:00", "10:00"])
def test_a_wrong_time_is_a_finding_at_its_line(tmp_path, turn):
    [finding] = findings(battle(tmp_path, f"unit,hex,turn\nguards,0202,{turn}\n"))
    assert (finding.check, finding.file, finding.line) == ("unknown-turn", "setup.csv", 2)


def test_a_printed_list_may_be_headed_by_a_time(tmp_path):
    folder = battle(tmp_path, "9 May 1915 10:00:\n0202: Guards\n", "setup.txt")
    assert game(folder).scenarios[0].placements[0].turn == 3


def test_rules_compare_moments_and_days(tmp_path):
    folder = battle(tmp_path, "unit,hex\nguards,0202\n")
    append(folder / "game.yaml", "terms: {night: hour >= 20}")
    scenario = FirstScenario(game(folder))

    def list_turns(text):
        return [turn for turn in range(1, 13) if scenario.evaluate(text, turn)]

    assert list_turns("date before 1915-05-09 10:00") == [1, 2]
    assert list_turns("date = 9 May 1915 10:00") == [3]
    assert list_turns("date after 9 May 1915") == [10, 11, 12]
    assert list_turns("night and minute = 0") == [8, 9]


def test_the_pack_holds_the_time_beside_the_date(tmp_path):
    folder = battle(tmp_path, "unit,hex,turn\nguards,0202,1915-05-09 10:00:00\n")
    run("build", folder, "-o", tmp_path / "out")
    [file] = (tmp_path / "out").glob("*.pack.json")
    pack = json.loads(file.read_text())
    assert pack["turns"][2] == {
        "number": 3,
        "name": "9 May 1915 10:00",
        "date": "1915-05-09",
        "time": "10:00",
    }
    assert (pack["regions"][0]["first_turn"], pack["regions"][0]["last_turn"]) == (2, 9)
    assert pack["scenarios"][0]["placements"][0]["turn"] == 3
    assert game_from_pack(read_pack(file)).calendar.parse("1915-05-09 15:00") == 5
