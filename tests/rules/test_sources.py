"""The example games. Each is loaded once, with a small scenario added for each rule to be broken."""

import functools
import json
import shutil

import pytest

import hexwright
from games import append, check_game
from hexwright.checks.logs.movers import Movers
from hexwright.checks.logs.routes import Obstacles, RouteFinder
from hexwright.rules.engine import RuleEngine
from support import ROOT, run

SOURCES = ROOT / "sources"
TITE = {"game": "TITE", "options": "Thunder in the East"}
TMS = {"game": "TMS", "options": "The Middle Sea", "start": "1943-06-20"}
HOME = "hu-6@Debrecen; hu-7@Miskolc; hu-8@Kassa; hu-9@Pecs"
FOUR = "hu-1@Lvov; hu-2@Kiev; hu-3@Uman; hu-4@Rovno"
THREAT = "ge-pz41@Luga; ge-pz56@Mozhaisk"
AUGUST = TITE | {"start": "1941-08-24"}
CARDS = {"options": ["Rumanian Pride", "Rise of Ukraine", "The Stalin Line", "Dortmund Withdrawals"]}

# Each case is a scenario's keys, its rows as unit@hex@turn@state@entry, and what it breaks, if anything.
CASES = {
    "eto": [
        (AUGUST, f"{FOUR}; {HOME}; hu-mtn@Lutsk; hu-border@Kovel; hu-hq1@Lvov; hu-air@Kiev", None),
        (AUGUST, f"{FOUR}; hu-5@Odessa; {HOME}; hu-rapid@Györ", "Expeditionary army"),
        (AUGUST, "hu-1@Lvov; hu-2@Kiev; hu-3@Budapest", "Expeditionary army"),
        (AUGUST, "hu-hq1@Lvov; hu-hq2@Kiev", "Expeditionary HQ"),
        (AUGUST, "fi-2@Viipuri; fi-3@Petrozavodsk; cr-legion@Kiev", None),
        (AUGUST, "fi-2@Leningrad", "Non-Intervention army"),
        (AUGUST, "fi-2@Leningrad; su-7@Joensuu", "'Emergency Commitment' makes it Fully Active"),
        (TITE | {"start": "1943-12-26"}, "su-7@Stanislav", None),
        (TITE | {"start": "1944-01-02"}, "su-7@Stanislav", "starts Hungary as Limited Active"),
        (TITE | {"start": "1944-01-02"}, "su-7@Proskurov", None),
        (TITE | {"start": "2"}, "ge-1@Budapest; it-csir@Vienna; hu-mtn@Bucharest", None),
        (TITE | {"start": "2"}, "it-csir@Budapest", "Transit rights"),
        (AUGUST, "it-csir@Budapest", None),
        (AUGUST, "sk-1@Budapest", "Transit rights"),
        (AUGUST, "ge-1@Stockholm", "Transit rights"),
        (AUGUST, "su-7@Ankara", "Transit rights"),
        (AUGUST | {"statuses": {"commitment": {"Hungary": "Neutral"}}}, "hu-1@Budapest", "Deployment"),
        (
            AUGUST | {"statuses": {"commitment": {"Slovakia": "Limited Active"}}},
            "",
            "Slovakia breaks 'Home Army",
        ),
        (TMS, "br-para@Athens", None),
        (TMS, "br-3@Athens", "'Allies in the Balkans' makes it Fully Active"),
        (TMS | {"game": "TITE"}, "", "option-out-of-scope"),
        (TITE | {"start": "14"}, "su-7@2969; su-8@2971", None),
        (AUGUST, "hu-air@Ankara", "Bases among neutrals"),
        (AUGUST, "hu-hq1@Ankara", "Bases among neutrals"),
        (AUGUST, "hu-air@Stockholm", "Bases among neutrals"),
        (AUGUST, "hu-air@Athens", None),
    ],
    "fury-in-the-east": [
        ({}, f"{THREAT}; militia@Leningrad@1; militia@Moscow@1", None),
        (
            {},
            "; ".join([THREAT, *(f"militia@{h}" for h in ("Moscow", "5340", "4028", "4129") * 3)]),
            "Militia pool",
        ),
        (
            {},
            "; ".join(
                [THREAT, *(f"militia@{h}@1" for h in ("Moscow", "5340", "5342") * 2), "militia@5440@1"]
            ),
            "Militia for one city",
        ),
        ({}, f"{THREAT}; militia@5641@1", "Militia placement"),
        ({}, "militia@5641", None),
        ({}, "militia@5741", "Militia stay close"),
        ({}, "ge-1@5241; militia@Moscow@1", "Militia avoid the enemy"),
        ({}, f"{THREAT}; fi-2@4028; militia@Leningrad@1", None),
        ({}, "fi-2@4028; ge-1@4030; militia@Leningrad@1", "Militia avoid the enemy"),
        ({}, "fi-2@5241; militia@Moscow@1", "Militia avoid the enemy"),
        ({}, "fi-2@4028; militia@Leningrad@1", "Militia need a threat"),
        ({}, "ge-1@4841; militia@Moscow@1", "Militia need a threat"),
        ({}, "fi-2@4941; militia@Moscow@1", None),
        ({}, "entered@Tula; militia@Moscow@1", None),
        ({}, f"{THREAT}; su-3@Moscow; su-4@Moscow; su-5@Moscow; militia@Moscow@1", "Militia stacking"),
        ({}, "ge-1@5241; su-3@Moscow@1@@reinforcement", None),
        ({}, "ge-1@5241; su-3@Moscow@1@@replacement", "Replacements avoid the enemy"),
        ({}, "su-3@Moscow; ge-sh1@5241; ge-1@5241", None),
        ({}, "su-3@Moscow; ge-sh1@5241; ro-3@5241", "Lone Supply Head"),
    ],
    "blocks-in-the-east": [
        (
            CARDS,
            "ro-3@Ploesti; ro-4@Ploesti; ge-art1@Ploesti; ge-fk1@Ploesti; uk-1@Lvov; ge-1@Helsinki",
            None,
        ),
        ({}, "ge-1@Warsaw; ge-2@Warsaw; ge-art1@Warsaw; ge-art2@Warsaw", "Axis ground stacking"),
        ({}, "ge-1@Warsaw; ge-2@Warsaw; ge-4@Warsaw", "Axis combat stacking"),
        ({"game": "Test", "options": ["Rumanian Pride", "Move the tower"]}, "", "Flak Tower"),
        (CARDS, "uk-1@Warsaw", "Ukrainians"),
        ({}, "ge-1@Helsinki; ge-art1@Oulu", "Germans in Finland"),
        ({}, "hu-3@Budapest@10; hu-4@Budapest@10; hu-7@Budapest@10", "Arrivals in a city"),
        (CARDS, "ge-1@5241; fort@Moscow@1@1 step; fort@Tula@1; ge-hq-north@Smolensk", None),
        (CARDS, "ge-1@5241; fort@Moscow@1", "Forts next to the enemy"),
        (CARDS, "; ".join(["fort@Tula", "fort@Kiev"] * 3), "placed-twice"),
        (CARDS | {"start": "January 1942"}, "hu-rapid@Minsk", "withdrawn-unit"),
        (CARDS | {"start": "July 1942"}, "ge-22-ll@Minsk", None),
        (CARDS | {"start": "August 1942"}, "ge-22-ll@Minsk", "withdrawn-unit"),
        ({}, "su-hq-west@Murmansk; ge-1@4309", "HQ on an open railway"),
        ({}, "su-hq-west@Murmansk; ge-art1@4309", None),
        ({}, "ge-1@Kiev; ge-2@Kiev; su-3@Kiev; su-4@Kiev; ge-fk1@Kiev; ge-fk2@Kiev", None),
        ({}, "su-3@Kiev; ge-fk1@Kiev; ge-fk2@Kiev; ge-fk4@Kiev", "Axis aircraft in a battle"),
        ({}, "su-3@Kiev; su-4@Kiev; su-5@Kiev", "Soviet combat stacking"),
        (CARDS, "su-3@Ploesti", "Flak Tower alone"),
        ({}, "su-factory@Moscow@@Evacuating; ge-1@5340", "Evacuation"),
        ({}, "su-factory@Moscow@@Evacuating; ro-3@5340", None),
    ],
    "eastfront": [
        ({"game": "WestFront", "options": ["Total War", "Rising Costs", "No Strategic Bombing"]}, "", None),
        ({"game": "WestFront", "options": "Mobilisation"}, "", "option-out-of-scope"),
        (
            {"game": "EastFront", "options": "Total War", "start": "May 1942"},
            "su-3@Breslau",
            "Germany invaded",
        ),
        ({"game": "EastFront", "options": "Total War", "start": "June 1942"}, "su-3@Breslau", None),
        ({"options": "No Strategic Bombing", "tracks": {"Bombing halt turn": 6}}, "", "No halt before"),
    ],
}
MOVE_THE_TOWER = {
    "needs": "Rumanian Pride",
    "applies_to": "Test",
    "patches": [{"replace": "setup/flak", "old": "Ploesti", "new": "Bucharest"}],
}


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    copy = shutil.copytree(SOURCES, tmp_path_factory.mktemp("games") / "sources")

    @functools.cache
    def loaded(name):
        folder, scenarios = copy / name, {}
        for n, (keys, rows, _) in enumerate(CASES.get(name, ())):
            lines = ["unit,hex,turn,state,entry", *(row.replace("@", ",") for row in rows.split("; "))]
            (folder / f"case-{n}.csv").write_text("\n".join(lines), "utf-8")
            scenarios[f"<{n}>"] = keys | {"setup": f"case-{n}.csv"}
        more = {"scenarios": scenarios}
        if name == "blocks-in-the-east":
            more["layers"] = {"Move the tower": MOVE_THE_TOWER}
        (folder / "cases.yaml").write_text(json.dumps(more, indent=1), "utf-8")
        text = (folder / "game.yaml").read_text("utf-8")
        (folder / "game.yaml").write_text(text.replace("include: [", "include: [cases.yaml, "), "utf-8")
        return check_game(folder)

    return loaded


def of_case(finding, n):
    return f"<{n}>" in finding.message or finding.file == f"case-{n}.csv"


@pytest.mark.parametrize("name", CASES)
def test_each_rule_catches_what_breaks_it_and_no_more(load, name):
    standing = [f for f in load(name).report.findings if f.severity != "note" and not f.waived]
    for n, (_, rows, broken) in enumerate(CASES[name]):
        found = [
            f"{f.message} [{f.check}]"
            for f in standing
            if of_case(f, n) and f.check != "placed-twice" * (broken == "Militia pool")
        ]
        assert bool(found) == bool(broken) and all(broken in text for text in found), (rows, found)
    own = [f for f in standing if not any(of_case(f, n) for n in range(len(CASES[name])))]
    assert own == []


@pytest.mark.parametrize(
    ("name", "check", "said"),
    [
        ("eto", "table-gap", "guest = Medium, date = July 1941"),
        ("eto", "broken-rule", "Occupied France breaks 'Home Army type'"),
        ("fury-in-the-east", "table-overlap", "score = 41 to 49"),
        ("blocks-in-the-east", "broken-limit", "the count is 51; it should be 59"),
        ("eastfront", "unscoped-option", "No Strategic Bombing"),
        ("red-barricades", "table-gap", "= 17; days 5 and 6 = 18, which 162 plans reach"),
        ("red-barricades", "table-overlap", "which 30 plans reach, such as 6, 7, 9"),
        ("red-barricades", "budget-overspend", "220 of the 810 plans"),
        ("red-barricades", "budget-overspend", "down to -5"),
        ("red-barricades", "dead-end", "14 positions"),
    ],
)
def test_the_originals_defects_are_shown_and_waived(load, name, check, said):
    assert any(f.check == check and said in f.message and f.waived for f in load(name).report.findings)


def test_a_cut_line_of_communication_stops_a_contribution(load):
    game = load("eto").game
    engine = RuleEngine(game)
    by_name = {
        s.name: engine.make_timeline(s).sum_income(s.start) for s in game.scenarios if s.start in (1, 14)
    }
    assert [by_name[name]["Romania"]["FP"] for name in ("Barbarossa", "<21>")] == [4, 0]
    assert by_name["<21>"]["Hungary"] == {"EP": 3, "FP": 0, "PP": 1}


def test_a_unit_that_an_event_has_released_may_go_abroad(tmp_path):
    folder = shutil.copytree(SOURCES / "eto", tmp_path / "eto")
    rows = "unit,hex,state\nfi-2,Leningrad,Released by event\nfi-3,Novgorod,\n"
    (folder / "kiev.csv").write_text(rows, "utf-8")
    findings = check_game(folder).report.findings
    assert [(f.check, f.line) for f in findings if f.file == "kiev.csv"] == [("broken-rule", 3)]


def test_the_game_without_hexes_is_clean_and_its_guns_keep_to_low_ground(tmp_path):
    assert not check_game(SOURCES / "salt-road").report.fails(strict=True)
    setup = shutil.copytree(SOURCES / "salt-road", tmp_path / "game") / "setup.csv"
    setup.write_text(setup.read_text("utf-8").replace("Midford", "High Fells"), "utf-8")
    errors = [f.message for f in check_game(setup.parent).report.findings if f.severity == "error"]
    assert len(errors) == 1 and "Guns keep to low ground" in errors[0]


def test_the_errata_bring_the_italians_on_turn_two(load):
    second = {p.unit.id for p in load("fury-in-the-east").game.scenarios[0].placements if p.turn == 2}
    assert "it-csir" in second and "ro-arm" not in second


def test_the_cards_are_a_deck_and_change_blocks(load):
    game = load("blocks-in-the-east").game
    assert len(game.decks[0].cards) == 12
    steps = [
        len(p.unit.faces) for s in game.scenarios[:2] for p in s.placements if p.unit.id.startswith("ge-fk8")
    ]
    assert steps == [3, 4]


def test_all_sixteen_combinations_are_checked(load):
    game = load("eastfront").game
    tried = {s.options for s in (*game.scenarios, *game.rules.variants) if s.name == "Summer 1941"}
    assert len(tried) == 16


def test_red_barricades(load, tmp_path):
    report = load("red-barricades").report
    assert not report.fails(strict=True) and not report.skipped
    assert any("810 meet the requirements and 590 are legal" in f.message for f in report.findings)
    assert (
        run("rules", "plan", SOURCES / "red-barricades", *"777777").output
        == "Not legal: day 7 must be 6, not 7.\n"
    )
    rules = shutil.copytree(SOURCES / "red-barricades", tmp_path / "game") / "rules.yaml"
    rules.write_text(rules.read_text("utf-8").replace(" 6: 8,", ""), "utf-8")
    broken = [
        f.check for f in check_game(rules.parent).report.findings if f.severity == "error" and not f.waived
    ]
    assert broken == ["table-gap", "failed-example"]


def place(pack, rows):
    """Placements for rows of unit@hex@condition. A hex may be a place."""
    geography, placements = hexwright.Geography(pack), []
    for row in rows.split("; "):
        unit, where, *conditions = row.split("@")
        hex = geography.hex(where)
        spot = {"map": hex.map, "hex": hex.label} if hex.map else {"map": None, "hex": None, "box": hex.label}
        record = pack.scenarios[0].placements[0].model_copy(update={"unit": unit, "conditions": conditions})
        placements.append(record.model_copy(update=spot))
    return placements


@pytest.fixture(scope="module")
def packs():
    return functools.cache(lambda name: hexwright.load(SOURCES / name))


@pytest.mark.parametrize(
    ("name", "phase", "rows", "broken"),
    [
        ("fury-in-the-east", "Soviet movement", "su-3@Moscow; ge-1@5340", ["Soviets must", "Germans must"]),
        ("fury-in-the-east", "Soviet movement", "su-3@Moscow@Engaged; ge-1@5340", ["Germans must"]),
        ("fury-in-the-east", "Soviet movement", "su-3@Moscow@Engaged; ge-1@5340@Engaged", []),
        ("fury-in-the-east", "Soviet movement", "su-3@Moscow; ge-1@5241; ro-3@5340", []),
        ("fury-in-the-east", "Soviet movement", "su-3@Moscow; ge-hoth@5340", ["Germans must"]),
        ("fury-in-the-east", "Axis movement", "su-3@Moscow; ge-1@5340", []),
        ("blocks-in-the-east", "Axis blitz", "ge-1@Berlin@Hit; ge-okh@Berlin@Activated", []),
        ("blocks-in-the-east", "Soviet production", "ge-1@Berlin@Hit", ["Half steps"]),
        ("blocks-in-the-east", "Soviet production", "ge-okh@Berlin@Activated", ["HQs stand down"]),
        ("blocks-in-the-east", "Victory", "ge-pz3@Berlin@In reserve", []),
        ("blocks-in-the-east", "Soviet production", "ge-pz3@Berlin@In reserve", ["Reserves lapse"]),
        ("blocks-in-the-east", "Victory", "su-14@Murmansk; ge-mtn@4406", ["Out of supply", "surrenders"]),
        ("blocks-in-the-east", "Victory", "su-14@Murmansk", []),
    ],
)
def test_rules_of_a_phase(packs, name, phase, rows, broken):
    pack = packs(name)
    position = {"turn": "January 1942", "phase": phase, "placements": place(pack, rows)}
    findings = hexwright.Umpire(pack, scenario=pack.scenarios[0].name, **position).broken_rules()
    messages = [f.message for f in findings if f.check == "broken-rule" or f.check == "broken-limit"]
    assert len(messages) == len(broken) and all(any(rule in text for text in messages) for rule in broken)


@pytest.mark.parametrize(
    ("rows", "paid"),
    [("su-3@Tula", 37), ("ge-mtn@Teheran", 36), ("axis@Teheran", 36), ("ge-fk1@Teheran", 37)],
)
def test_teheran_pays_the_soviets_only_while_they_control_it(packs, rows, paid):
    pack = packs("blocks-in-the-east")
    umpire = hexwright.Umpire(pack, scenario="Dortmund Campaign", placements=place(pack, rows))
    assert umpire.evaluate("income(USSR, PP)") == paid


def test_the_short_scenario_has_no_black_dots(tmp_path):
    folder = shutil.copytree(SOURCES, tmp_path / "sources") / "blocks-in-the-east"
    append(folder / "case-blue.csv", "ge-23,Berlin")
    errors = [f.message for f in check_game(folder).report.findings if f.severity == "error"]
    assert len(errors) == 1 and "Black dots" in errors[0]


@pytest.mark.parametrize(
    ("unit", "phase", "is_legal"),
    [
        ("ge-okh", "Axis rail movement", True),
        ("ge-fk1", "Axis rail movement", True),
        ("ge-okh", "Axis movement", False),
    ],
)
def test_a_train_goes_any_distance_and_takes_aircraft(load, unit, phase, is_legal):
    game = load("blocks-in-the-east").game
    placements = {placed.unit.id: placed for placed in game.scenarios[0].placements}
    movers, piece = Movers(game), placements[unit]
    routes = RouteFinder(game.map_queries(), piece.hex, piece.hex._replace(label="2249"))  # Warsaw
    assert routes.is_explained(movers.list_gaits(piece, movers.list_kinds(phase)), Obstacles()) == is_legal
