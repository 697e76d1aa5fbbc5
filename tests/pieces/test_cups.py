"""Cups of chits."""

import json
from collections import Counter

import pytest

import hexwright
from engine.playing import needs_engine, play, verify
from games import edit
from hexwright.project import Project
from typed import TYPES_LINE, typed_game, typed_on_base

UNITS = """id,name,nation,kind,count
rain,Rain,,event,2
fog,Fog,,event,
lull,Lull,,event,
foot,1st Foot,Arland,,
spy,Scouts,Korsk,block,
"""
CUPS = (
    "piece_types: {event: marker}\ncups:\n  Events: event\n  Draft: {units: [foot, spy], drawn_to: Reserve}\n"
)


def write_cups(folder, setup="", cups=CUPS):
    return typed_game(folder, setup, cups, UNITS)


def list_problems(path):
    return [finding for finding in hexwright.check(path) if finding.severity != "note"]


def list_contents(folder, cup):
    (scenario,) = Project(folder).load().scenarios
    return sorted(placement.unit.id for placement in scenario.placements if placement.box == cup)


@pytest.mark.parametrize(
    ("setup", "contents"),
    [
        ("", ["fog", "lull", "rain", "rain"]),
        ("rain,0202,,\nfog,Reserve,,", ["lull", "rain"]),
        ("fog,events,,\nfoot,Events,,", ["fog", "foot"]),
    ],
)
def test_a_scenario_may_fill_a_cup_otherwise(tmp_path, setup, contents):
    assert list_contents(write_cups(tmp_path, setup), "Events") == contents
    assert [finding.check for finding in list_problems(tmp_path)] == ([] if setup else ["empty-scenario"])


def test_the_pack_and_the_module(tmp_path):
    module, pack, *_ = hexwright.build(write_cups(tmp_path / "game"), tmp_path / "out")
    assert json.loads(pack.read_text("utf-8"))["cups"] == [
        {"name": "Events", "units": ["rain", "rain", "fog", "lull"], "drawn_to": "Drawn from Events"},
        {"name": "Draft", "units": ["foot", "spy"], "drawn_to": "Reserve"},
    ]
    assert list_problems(module) == []


@pytest.mark.parametrize(
    ("old", "new", "check"),
    [
        ("[foot,", "[fot,", "unknown-unit"),
        ("to: Reserve", "to: Resrve", "unknown-box"),
        ("to: Reserve", "to: Events", "invalid-value"),
    ],
)
def test_a_mistake_is_one_finding_at_its_line(tmp_path, old, new, check):
    (finding,) = list_problems(write_cups(tmp_path, cups=CUPS.replace(old, new)))
    assert (finding.check, finding.line) == (check, TYPES_LINE + 3)


def test_a_base_has_no_cups(tmp_path):
    (finding,) = list_problems(typed_on_base(tmp_path, "foot,0202,,", CUPS, UNITS))
    assert "cannot have cups" in finding.message


WORDS = """
String at(String name) { return property(find("BasicName", name), "LocationName"); }
int inCup(String name) { return findAll("DeckName", name + " (cup)").length; }
"""


class TestInTheEngine:
    pytestmark = needs_engine

    @pytest.mark.parametrize("box", ["", "Events: {map: Main, rect: [150, 150, 120, 120]}, "])
    def test_drawing_and_returning(self, tmp_path, box):
        game = write_cups(tmp_path, "lull,0606,,", CUPS.replace("Draft: {", "# {"))
        edit(game / "game.yaml", "boxes: {", "boxes: {" + box)
        module = hexwright.build(game, game / "out")[0]
        told = play(
            module,
            WORDS
            + """
            chat();
            for (i = 0; i < 4; i++) click("Draw from Events");
            tell("drawn", new Object[] {inCup("Events"), at("Fog")});
            tell("chat", chat());
            choose(find("BasicName", "Fog"), "Return to Events");
            tell("one back", inCup("Events"));
            move(find("BasicName", "Fog"), "Main", "0505");
            tell("dragged", inCup("Events"));
            click("Refill Events");
            tell("refilled", new Object[] {inCup("Events"), at("Lull")});
            chat();
            for (i = 0; i < 25; i++) { click("Draw from Events"); click("Refill Events"); }
            tell("many", chat());
            """,
        )
        assert told["drawn"] == [0, "Drawn from Events"]
        *draws, empty = (line.lstrip("* ") for line in told["chat"])
        assert Counter(draws) == {"Drew Rain from Events": 2, "Drew Fog from Events": 1}
        assert empty == "Nothing is left in Events"
        assert (told["one back"], told["dragged"], told["refilled"]) == (1, 0, [3, "0606"])
        # Fog has one chance in three, so this fails once in 25,000 runs.
        assert {line.lstrip("* ") for line in told["many"]} == {*draws, "Refilled Events"}
        assert verify(module)["exit"] == 0

    def test_a_hidden_piece_is_drawn_unnamed(self, tmp_path):
        game = write_cups(tmp_path, "spy,Draft,,")
        told = play(
            hexwright.build(game, game / "out")[0],
            WORDS
            + """
            chat();
            draw = module.getComponentsOf(VASSAL.build.module.GlobalKeyCommand.class).get(2);
            draw.apply(); settle();
            tell("drawn", new Object[] {at("Scouts"), chat()});
            """,
            side="Red",
        )
        place, (line,) = told["drawn"]
        assert place == "Reserve"
        assert "Drew" in line and "Scouts" not in line

    def test_any_name_and_a_game_with_no_scenario(self, tmp_path):
        name = 'A$b$, {"c"}; <d> é'
        types = f"piece_types: {{event: marker, counter: {{sends: ['{name}']}}}}\n"
        game = write_cups(tmp_path, "foot,0202,,", f"{types}cups: {{'{name}': fog}}\n")
        module = hexwright.build(game, game / "out")[0]
        snippet = f"""
            String cup = {json.dumps(name)};
            chat();
            for (i = 0; i < 2; i++) click("Draw from A b c d é");
            click("Refill A b c d é");
            tell("chat", chat());
            tell("back", property(find("BasicName", "Fog"), "DeckName"));
            for (foot : findAll("BasicName", "1st Foot")) {{
              choose(foot, "Send to " + cup);
              tell("sent", property(foot, "DeckName"));
            }}
            """
        for setup in ("New game, with no pieces set up", "One"):
            told = play(module, snippet, setup=setup)
            drew, empty, refilled = (line.lstrip("* ") for line in told["chat"])
            assert (drew, refilled) == (f"Drew Fog from {name}", f"Refilled {name}")
            assert empty.startswith("Nothing is left") and told["back"].endswith("(cup)")
        assert told["sent"] == told["back"]
