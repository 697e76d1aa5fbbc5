"""Checking the position, counting points, changing statuses and shading by turn, in the real engine."""

import random
from pathlib import Path

import pytest

import hexwright
from aids.agreement import MARCHES, Trial
from aids.positions import AIDS, BUTTONS, SaveMaker, make_state
from aids.watches import write_watch
from engine.playing import needs_engine, play
from games import append, edit
from hexwright.vassal.text import remove_guards
from support import ROOT, run

pytestmark = needs_engine

WORDS = f"""{AIDS}
{Path(__file__).with_name("battling.bsh").read_text()}
List ask(String aid) {{ chat(); pressAid(aid); return chat(); }}
"""
ON_A_BASE = """
stacking: 1
rules:
  Keep west: {for: unit, when: name = Foot, require: not in 0501-0604, text: Foot stays west.}
  Late: {when: turn > 2, count: units, max: 1}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_watch(tmp_path_factory.mktemp("watch"))


@pytest.fixture(scope="module")
def module(folder, tmp_path_factory):
    return hexwright.build(folder, tmp_path_factory.mktemp("out"))[0]


def hear(module, snippet, **how):
    """The lists of lines that the snippet tells, as players read them."""
    told = play(module, WORDS + snippet, **how)
    return {name: [remove_guards(line).removeprefix("* ") for line in lines] for name, lines in told.items()}


def list_breaches(lines):
    return [line for line in lines if line.startswith("Broken")]


def test_a_fifth_major_hungarian_unit_abroad_is_fudging(tmp_path):
    snippet = """
        move(find("UnitId", "hu-6"), locationOf("hu-mtn"));
        move(find("UnitId", "hu-7"), locationOf("hu-mtn"));
        tell("four", ask("Check the position"));
        String home = locationOf("hu-9");
        move(find("UnitId", "hu-9"), locationOf("hu-border"));
        tell("five", ask("Check the position"));
        move(find("UnitId", "hu-9"), home);
        tell("home", ask("Check the position"));
    """
    locating = 'String locationOf(String id) { return property(find("UnitId", id), "LocationName"); }'
    module = hexwright.build(ROOT / "sources" / "eto", tmp_path)[0]
    told = hear(module, locating + snippet, setup="The Road to Kiev", timeout=300)
    (breach,) = list_breaches(told["five"])
    assert breach.startswith(
        "Broken: Fudging by an Expeditionary army (553.3.1, 553.4), by Hungary: "
        "the count is 5; the limit is 4."
    )
    assert told["four"] == told["home"]
    assert told["home"][-1].startswith("Checked the position: no rule is broken.")


def test_a_status_set_by_hand_overrules_and_is_saved(folder, module, tmp_path):
    save = (tmp_path / "war.vsav").as_posix()
    snippet = f"""
        List change(String nation, String level) {{
          expectQuestions(new String[] {{nation, level}});
          return ask("Change a nation's stance");
        }}
        move(find("UnitId", "foot"), "0403");
        tell("wary", ask("Check the position"));
        tell("cancelled", change("Arland", ""));
        tell("changed", change("Arland", "At war"));
        save("{save}");
        undo();
        tell("undone", ask("Check the position"));
        load("{save}");
        tell("shown", ask("Show the statuses"));
        tell("at war", ask("Check the position"));
        change("Arland", "(as the rules have it)");
        tell("handed back", ask("Check the position"));
    """
    told = hear(module, snippet, side="Blue")
    assert list_breaches(told["wary"]) == ["Broken: Stay home, by 1 piece: Foot in 0403. The wary stay home."]
    assert told["cancelled"] == []
    assert told["changed"] == ["Set the stance of Arland to At war"]
    assert told["shown"] == ["Status: stance, At war: Arland (set by hand), Korsk"]
    assert list_breaches(told["at war"]) == []
    assert told["wary"] == told["undone"] == told["handed back"]
    assert "breaks 'Stay home'" not in run("check", save, "--game", folder).output


def test_each_side_hears_the_same_whichever_piece_is_hidden_there(module):
    snippet = """
        Object spy = find("UnitId", "spy"), rider = find("UnitId", "rider");
        void listen(String when) {
          for (String side : new String[] {"Blue", "<observer>", "Red"}) {
            playAs(side);
            List lines = ask("Check the position");
            lines.addAll(ask("Count the victory points"));
            lines.addAll(ask("Show who controls what"));
            tell(when + " " + side, lines);
          }
        }
        move(spy, "0101");
        listen("spy");
        move(spy, "0602");
        move(rider, "0101");
        listen("rider");
        key(rider, "ctrl H");
        playAs("Blue");
        tell("revealed", ask("Check the position"));
    """
    told = hear(module, snippet, side="Red")
    revealed = told.pop("revealed")
    assert len(told) == 6
    assert all(lines == told["spy Blue"] for lines in told.values())
    assert told["spy Blue"] == [
        "Not judged: Stay home, for 2 pieces in 0602; 0101. It may depend on a hidden piece.",
        "Not judged: No horses, for 1 piece in 0101. It may depend on a hidden piece.",
        "Broken: Crowding, by 1 piece: a hidden piece in 0101. Required: not in Arlburg, when side = Red.",
        "Checked the position: 1 rule is broken. Judged 3 rules, 2 of them only in part. "
        "1 more is left to you: see Help > Aids to play.",
        "Points of Blue: 0 (Cities: 0; Horses: 0)",
        "Points of Red: not known (Cities: 10; Horses: not known)",
        "Score: not known. It may depend on a hidden piece. Victory conditions: Campaign.",
        "Controlled by Red: Arlburg; Korskgrad",
    ]
    assert revealed[1].startswith("Broken: No horses, by 1 piece: Rider in 0101.")


class HiddenSaveMaker(SaveMaker):
    """Hides all that can be hidden. `stand_ins` puts other units, in other states, under the same backs."""

    def __init__(self, game, stand_ins):
        super().__init__(game)
        self.stand_ins = stand_ins
        self.rng = random.Random(len(stand_ins))

    def place(self, rng, scenario):
        for placed in super().place(rng, scenario):
            if placed.unit.piece_type.is_concealed:
                unit = self.game.units[self.stand_ins.get(placed.unit.id, placed.unit.id)]
                placed = placed._replace(unit=unit, state=make_state(self.rng, unit, hiding=1))
            yield placed


def test_no_word_and_no_property_depends_on_what_is_hidden_in_random_positions(tmp_path):
    folder, seeds = MARCHES / "hexes", range(6)
    game = Trial(folder).game
    presses = "".join(f'pressAid("{text}");' for text in (*BUTTONS, "Show who controls what"))
    snippet = WORDS
    for world, stand_ins in (("real", {}), ("other", {"spy": "horde", "horde": "spy"})):
        maker = HiddenSaveMaker(game, stand_ins)
        for seed in seeds:
            save = tmp_path / f"{world}-{seed}.vsav"
            save.write_bytes(maker.make(seed))
            snippet += f"""
                load("{save.as_posix()}"); playAs("{game.sides[seed % 2]}"); chat();
                for (piece : pieces()) KeyBuffer.getBuffer().add(piece);
                {presses}
                tell("{world} {seed}", new Object[] {{chat(), globals()}});
            """
    told = play(hexwright.build(folder, tmp_path / "out")[0], snippet, timeout=600)
    assert "a hidden piece in" in str(told) and "Not judged" in str(told)
    assert [told[f"real {seed}"] for seed in seeds] == [told[f"other {seed}"] for seed in seeds]


def test_pieces_in_a_cup_are_counted_and_not_named(tmp_path):
    folder = write_watch(tmp_path / "game", "cups: {Pool: [levy]}\nseverity: {broken-limit: note}")
    append(folder / "units.csv", "levy,Levy,Korsk,,cavalry")
    edit(folder / "game.yaml", "rules:\n", "rules:\n  Empty: {count: pieces where in Pool, max: 0}\n")
    lines = hear(hexwright.build(folder, tmp_path)[0], 'tell("said", ask("Check the position"));')["said"]
    assert lines[0].startswith("Broken: Empty: the count is 1; the limit is 0.")
    assert lines[1].startswith("Counted: (in a cup;")


def test_a_crowded_hex_is_named_even_under_a_card(tmp_path):
    more = "stacking: 1\ndecks: {Events: {cards: events.csv}}"
    folder = write_watch(tmp_path / "game", more)
    (folder / "events.csv").write_text("id,name\nrain,Rain\n", "utf-8")
    snippet = """
        Object spy = find("UnitId", "spy"), card = find("BasicName", "Rain");
        move(find("UnitId", "rider"), "0601");
        move(card, "Main", "0601");
        spy.getParent().add(card);
        tell("said", ask("Check the position"));
    """
    told = hear(hexwright.build(folder, tmp_path / "out")[0], snippet, side="Red")
    assert list_breaches(told["said"]) == [
        "Broken: Stacking limit, in 0601 (count 2, limit 1). A hex holds 1 unit at most."
    ]


def test_a_crowded_hex_is_found_among_pieces_that_cannot_name_it(tmp_path):
    save = (tmp_path / "old.vsav").as_posix()
    old = hexwright.build(write_watch(tmp_path / "old", "aids: no"), tmp_path / "old out")[0]
    play(old, f'move(find("UnitId", "rider"), "0601"); save("{save}");', side="Red")
    module = hexwright.build(write_watch(tmp_path / "new", "stacking: 1"), tmp_path / "out")[0]
    told = hear(module, 'tell("said", ask("Check the position"));', save=Path(save), side="Red")
    assert list_breaches(told["said"]) == [
        "Broken: Stacking limit, in (use Tools > Refresh Counters to have them named). "
        "A hex holds 1 unit at most."
    ]


def test_a_module_on_a_base_gives_the_places_of_its_breaches(tmp_path):
    base = hexwright.build(write_watch(tmp_path / "game", "aids: no"), tmp_path / "base")[0]
    folder = tmp_path / "imported"
    assert run("import", base, "-o", folder).exit_code == 0
    append(folder / "game.yaml", ON_A_BASE)
    snippet = """
        tell("before", ask("Check the position"));
        move(find("UnitId", "foot"), "0601");
        tell("after", ask("Check the position"));
    """
    told = hear(hexwright.build(folder, tmp_path / "out")[0], snippet, side="Blue")
    assert list_breaches(told["before"]) == []
    assert list_breaches(told["after"]) == [
        "Broken: Stacking limit, in 0601. A hex holds 1 unit at most.",
        "Broken: Keep west, by 1 piece: in 0601. Foot stays west.",
    ]
    assert told["after"][-1].endswith("1 more is left to you: see Help > Aids to play.")


def test_shading_follows_the_turn(module, tmp_path):
    save = (tmp_path / "shaded.vsav").as_posix()
    snippet = f"""
        List shaded() {{
          List names = new ArrayList();
          Object grid = mapNamed("Main").getBoards().iterator().next().getGrid();
          for (Object zone : grid.getZonesList().toArray()) {{
            if (absent(FieldUtils.readField(zone, "highlighter", true))) continue;
            for (String hex : "0101 0301 0302 0404".split(" ")) {{
              if (zone.contains(pointOf("Main", hex))) names.add(hex);
            }}
          }}
          return names;
        }}
        tell("off", shaded());
        pressAid("Shade Arland");
        tell("too early", ask("Shade Truce"));
        tell("turn 1", shaded());
        click("Next");
        tell("turn 2", shaded());
        undo();
        tell("undone", shaded());
        click("Next");
        click("Next");
        save("{save}");
        load("{save}");
        tell("turn 3", shaded());
        click("Prev");
        tell("back", shaded());
        pressAid("Shade Arland");
        tell("cleared", shaded());
    """
    told = hear(module, snippet)
    assert told["off"] == told["cleared"] == []
    assert told["too early"] == ["Nothing is shaded for Truce on this turn"]
    assert told["turn 1"] == told["undone"] == ["0101", "0301"]
    assert told["turn 2"] == told["back"] == ["0101", "0302"]
    assert told["turn 3"] == ["0101", "0302", "0404"]


def test_the_engine_agrees_with_python_on_positions_that_are_not_recorded(tmp_path):
    trial, seeds = Trial(MARCHES / "spaces"), range(1000, 1003)
    assert trial.ask_engine(seeds, tmp_path) == [trial.ask_python(seed) for seed in seeds]


def test_the_order_of_a_list_does_not_tell_hidden_pieces_apart(module, tmp_path):
    swapped = write_watch(tmp_path / "game")
    edit(swapped / "setup.csv", "spy,0601\nrider,0602", "spy,0602\nrider,0601")
    snippet = 'tell("check", ask("Check the position"));'
    told = hear(module, snippet)
    assert any("0601" in line and "0602" in line for line in told["check"])
    assert hear(hexwright.build(swapped, tmp_path / "out")[0], snippet) == told
