"""Boxes, tracks and the turn record that are printed on a map, as they play."""

import pytest

import hexwright
from engine.playing import needs_engine, play
from hexwright.findings import Source
from hexwright.modules.track_values import name_track_property
from hexwright.vassal.logs import play_log
from hexwright.vassal.saves import parse_save
from hexwright.vassal.text import remove_guards
from printed_games import UNITS, write_printed_game

pytestmark = needs_engine

WORDS = """
GamePiece named(String name) { return find("BasicName", name); }
String at(String name) { return property(named(name), "LocationName"); }
String spot(String name) { return named(name).getPosition().x + "," + named(name).getPosition().y; }
String value(String name) { return String.valueOf(module.getProperty(name)); }
void undo() { click("Undo"); }
"""


def build(folder):
    return hexwright.build(folder, folder / "build")[0]


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    return build(write_printed_game(tmp_path_factory.mktemp("printed")))


def test_a_marker_and_its_value_are_one(module):
    told = play(
        module,
        WORDS
        + """
        Object[] vp() { return new Object[] {value("Track_Victory_points"), at("Victory points"), chat()}; }
        Object[] ammo() { return new Object[] {value("Track_Ammo"), at("Ammo ×10"), at("Ammo ×1"), chat()}; }
        tell("start", vp());
        moveTo(named("Victory points"), "Main", 775, 700);
        tell("dragged", vp());
        undo(); chat();
        tell("undone", vp());
        move(named("Victory points"), "0303");
        tell("astray", vp());
        choose(named("Victory points"), "Take 1");
        tell("taken", vp());
        tell("ammo", ammo());
        choose(named("Ammo ×1"), "Add 1");
        tell("carried", ammo());
        choose(named("Ammo ×10"), "Take 1");
        tell("borrowed", ammo());
        moveTo(named("Ammo ×10"), "Main", 360, 720);
        tell("tens", ammo());
        moveTo(named("Ammo ×10"), "Main", 860, 720);
        tell("beyond", ammo());
        tell("morale", value("Track_Morale"));
        choose(named("Morale"), "Add 1");
        tell("raised", new Object[] {value("Track_Morale"), chat()});
        """,
        side="Blue",
    )
    assert told["start"] == ["4", "Victory points 4", []]
    assert told["dragged"] == ["7", "Victory points 7", ["* Set Victory points to 7"]]
    assert told["undone"] == told["astray"] == told["start"]
    assert told["taken"] == ["3", "Victory points 3", ["* Set Victory points to 3"]]
    assert told["ammo"] == ["19", "Victory points 1", "Victory points 9", []]
    assert told["carried"] == ["20", "Victory points 2", "Victory points 0", ["* Set Ammo to 20"]]
    assert told["borrowed"] == ["19", "Victory points 1", "Victory points 9", ["* Set Ammo to 19"]]
    assert told["tens"] == ["39", "Victory points 3", "Victory points 9", ["* Set Ammo to 39"]]
    assert told["beyond"] == ["45", "Victory points 4", "Victory points 5", ["* Set Ammo to 45"]]
    assert told["morale"] == "7"
    assert told["raised"] == ["8", ["* Set Morale to 8"]]


def test_the_turn_marker_and_the_turn_counter_are_one(module):
    told = play(
        module,
        WORDS
        + """
        Object[] now() { return new Object[] {value("Turn"), value("Phase"), at("Turn"), chat()}; }
        tell("start", now());
        click("Next"); click("Next"); chat();
        tell("last phase", now());
        click("Next");
        tell("next", now());
        undo(); chat();
        tell("undone", now());
        moveTo(named("Turn"), "Main", 510, 610);
        tell("forward", now());
        undo(); chat();
        tell("drag undone", now());
        moveTo(named("Turn"), "Main", 100, 600);
        tell("back", now());
        click("Prev");
        tell("round", now());
        move(named("Turn"), "0303");
        tell("astray", now());
        """,
        side="Blue",
    )
    assert told["start"] == ["Turn 2", "Move", "Turn 2", []]
    assert told["last phase"] == ["Turn 2", "Rally", "Turn 2", []]
    assert told["next"] == [
        "Turn 3",
        "Move",
        "Turn 3",
        ["* Now Turn 3 – Move", "* Arrivals of Blue: Delta → 0104"],
    ]
    assert told["undone"] == told["drag undone"] == told["last phase"]
    assert told["forward"] == ["Turn 5", "Move", "Turn 5", ["* Now Turn 5 – Move"]]
    assert told["back"] == ["Turn 1", "Move", "Turn 1", ["* Now Turn 1 – Move"]]
    assert told["round"] == ["Turn 6", "Rally", "Turn 6", ["* Now Turn 6 – Rally"]]
    assert told["astray"] == ["Turn 6", "Rally", "Turn 6", []]


def test_units_go_to_boxes_and_come_back(module, tmp_path):
    told = play(
        module,
        WORDS
        + """
        tell("start", new Object[] {at("Charlie"), at("Delta"), spot("Charlie"), spot("Echo")});
        key(named("Delta"), "ctrl R");
        tell("arrived", new Object[] {at("Delta"), chat()});
        key(named("Alpha"), "ctrl E");
        key(named("Bravo"), "ctrl E");
        tell("dead", new Object[] {at("Alpha"), spot("Alpha"), spot("Bravo"), chat()});
        key(named("Alpha"), "ctrl R");
        key(named("Delta"), "ctrl E");
        tell("returned", new Object[] {at("Alpha"), spot("Delta")});
        chat();
        moveTo(named("Alpha"), "Main", 830, 170);
        tell("snapped", new Object[] {spot("Alpha"), chat()});
        playAs("Red");
        key(named("Xray"), "ctrl E");
        key(named("Yankee"), "ctrl E");
        tell("camp", new Object[] {mapOf(named("Xray")), at("Xray"), spot("Xray"), spot("Yankee")});
        key(named("Yankee"), "ctrl R");
        tell("left camp", at("Yankee"));
        """,
        side="Blue",
    )
    in_box, waiting, first_spot, second_spot = told["start"]
    assert (in_box, waiting) == ("Reserve", "Turn 3")
    assert first_spot != second_spot
    assert told["arrived"] == ["0104", ["* Moved Delta: Turn 3 → 0104"]]
    box, alpha, bravo, chat = told["dead"]
    assert (box, alpha, bravo) == ("Losses", "644,62", "720,62")
    assert chat == ["* Eliminated Alpha in 0101", "* Eliminated Bravo in 0102"]
    assert told["returned"] == ["0101", alpha]
    assert told["snapped"] == ["796,138", ["* Moved Alpha: 0101 → Losses"]]
    window, camp, xray, yankee = told["camp"]
    assert (window, camp) == ("Boxes", "Camp")
    assert xray != yankee
    assert told["left camp"] == "0402"


def test_a_game_without_a_scenario_has_working_markers(module):
    told = play(
        module,
        WORDS
        + """
        tell("start", new Object[] {at("Turn"), at("Victory points"), value("Track_Victory_points")});
        moveTo(named("Turn"), "Main", 400, 600);
        tell("turn", new Object[] {value("Turn"), value("Phase"), at("Turn")});
        moveTo(named("Victory points"), "Mat", 100, 100);
        tell("astray", at("Victory points"));
        """,
        setup="New game, with no pieces set up",
    )
    assert told["start"] == ["Turn 1", "Victory points 3", "3"]
    assert told["turn"] == ["Turn 4", "Move", "Turn 4"]
    assert told["astray"] == "Victory points 3"


def test_names_stay_text_and_values_may_be_negative(tmp_path):
    name = 'Очки $Turn$ {"a"}; b|c, <i>&'
    folder = write_printed_game(
        tmp_path,
        (
            "  Victory points:\n    start: 3\n    max: 9",
            f"  '{name}':\n    min: -4\n    max: 5\n    start: -1",
        ),
        ("    printed: {like: Victory points, digits: 2}\n", ""),
        ("Victory points: 4, ", ""),
        ("eliminated_to: Losses", f"eliminated_to: 'Dead {name}'"),
        ("  Losses:", f"  'Dead {name}':"),
        ("turns: 6\n  phases: [Move, Fight, Rally]", "names: [1 A, 2 B, $C$, D, E, F]\n  phases: [Only]"),
    )
    told = play(
        build(folder),
        WORDS
        + f"""
        marker = find("MarkerOf", "{name_track_property(name)}");
        moveTo(marker, "Main", 160, 720);
        choose(marker, "Take 1");
        choose(marker, "Take 1");
        tell("track", new Object[] {{value("{name_track_property(name)}"), marker.getPosition().x, chat()}});
        key(named("Alpha"), "ctrl E");
        key(named("Bravo"), "ctrl E");
        tell("dead", new Object[] {{spot("Alpha"), spot("Bravo")}});
        click("Next");
        tell("turn", at("Turn"));
        """,
        side="Blue",
    )
    value, x, chat = told["track"]
    assert (value, x) == ("-4", 60)
    assert [remove_guards(line) for line in chat] == [f"* Set {name} to -3", f"* Set {name} to -4"]
    assert told["dead"] == ["644,62", "720,62"]
    assert told["turn"] == "Turn 3"


def test_a_unit_that_is_the_turn_marker_can_flip(tmp_path):
    folder = write_printed_game(
        tmp_path,
        ("last: [600, 600]}", "last: [600, 600], marker: clock}"),
        units=UNITS + "clock,Clock,West,marker,Day,Night\n",
    )
    told = play(
        build(folder),
        WORDS
        + """
        key(named("Clock"), "ctrl F");
        chat();
        moveTo(named("Clock"), "Main", 400, 600);
        tell("clock", new Object[] {property(named("Clock"), "Step"), at("Clock"), chat()});
        """,
        side="Blue",
    )
    assert told["clock"] == ["2", "Turn 4", ["* Now Turn 4 – Move"]]


def test_markers_survive_a_refresh_and_a_log_holds_their_values(module, tmp_path):
    log = tmp_path / "moves.vlog"
    told = play(
        module,
        WORDS
        + f"""
        new GameRefresher(module).execute(new HashSet(), null);
        logger = module.getBasicLogger();
        FieldUtils.writeField(logger, "outputFile", new File("{log.as_posix()}"), true);
        FieldUtils.writeField(logger, "beginningState", game.getRestoreCommand(), true);
        FieldUtils.writeField(logger, "metadata", new VASSAL.build.module.metadata.SaveMetaData(), true);
        choose(named("Ammo ×1"), "Add 1");
        choose(named("Morale"), "Take 1");
        tell("ammo", new Object[] {{at("Ammo ×10"), at("Ammo ×1")}});
        logger.write();
        """,
        side="Blue",
    )
    assert told["ammo"] == ["Victory points 2", "Victory points 0"]
    values = play_log(parse_save(log.read_bytes(), Source("log"))).end.properties
    assert (values["Track_Ammo"], values["Track_Morale"]) == ("20", "6")
