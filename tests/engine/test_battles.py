"""Battles and look-ups, as players meet them."""

import csv
import json
import re
import shutil

import pytest

import hexwright
from aids.skirmishes import VOCABULARY
from assaults import assault
from engine.playing import needs_engine, play, verify
from hexwright.vassal.text import remove_guards
from recorded_logs import BEGIN, END
from support import DATA
from support import run as command

pytestmark = needs_engine

OSTHEIM = [
    "* Battle 1: Blue attacks 0503 (Ostheim)",
    "* Attack: 9.5 · 1st Armoured in 0402: 7 x1/2 (river) = 3.5"
    " · 2nd Infantry in 0403: 4 · 3rd Infantry in 0403: 2",
    "* Defense: 6 · 6th Rifles in 0503: 3 · In all: 3 x2 (city) = 6",
    "* Column: 3:2 · 9.5 to 6 gives 3:2",
    "* Roll: 1d6 · Chances: AR 2/6, EX 1/6, DR 3/6",
]


def build(folder):
    return hexwright.build(folder, folder.parent / "out")[0]


def run(folder, snippet, side="Blue", **options):
    return play(build(folder), VOCABULARY + snippet, side=side, **options)


def test_the_assault_gives_what_is_expected(tmp_path):
    saved = json.dumps(str(tmp_path / "saved.vsav"))
    folder = assault(tmp_path)
    told = run(
        folder,
        f"""
        tell("0", fight("w-1 w-2 w-3 o-1")); tell("1", fight("w-4 o-2")); tell("2", fight("w-5 o-3"));
        tell("declared", plaques()); tell("markers", countMarkers()); tell("menu", wholeMenu(plaque(1)));
        undo(); tell("undone", plaques());
        save({saved}); load({saved});
        key(plaque(1), "ctrl CLOSE_BRACKET"); key(plaque(1), "ctrl G"); tell("by hand", chat());
        tell("changed", plaques());
        for (int i = 0; i < 40; i++) choose(plaque(1), "Roll");
        tell("rolls", chat()); tell("rolled", plaques());
        for (int i = 0; i < 3; i++) choose(plaque(2), "Shift right");
        tell("end", chat());
        fight("w-1 o-1"); tell("replaced", plaques()); tell("fewer", countMarkers());
        choose(plaque(1), "Clear this battle"); tell("cleared", plaques());
        chat(); hotkey("ctrl shift R"); tell("no battle", chat());
        click("Clear all battles"); tell("none", countMarkers());
        fight("w-5 o-3"); tell("afresh", plaques()); save({saved});
        """,
    )
    assert told["0"] == OSTHEIM
    for number, row in enumerate(csv.DictReader((DATA / "assault" / "expected.csv").open())):
        _title, attack, defense, column, roll = told[str(number)]
        assert attack.startswith(f"* Attack: {row['attack']} ·")
        assert defense.startswith(f"* Defense: {row['defense']} ·")
        assert column.startswith(f"* Column: {row['column']} ·")
        assert roll.startswith(f"* Roll: 1d6 {row['roll']} ·".replace(" 0 ", " "))
        assert roll.replace(",", "").endswith(row["chances"])
    assert told["declared"] == ["0501 3 2:1 roll -1", "0503 1 3:2", "0505 2 2:1"]
    assert told["markers"] == 7
    assert told["menu"][:3] == ["Roll", "Shift right", "Shift left"]
    assert told["undone"] == ["0503 1 3:2", "0505 2 2:1"]
    assert told["by hand"][1] == (
        "* Battle 1: +1 to the roll (by hand) · Column: 2:1 · Roll: 1d6 +1 · Chances: EX 1/6, DR 3/6, DE 2/6"
    )
    assert told["changed"][0] == "0503 1 2:1 roll +1"
    results = {2: "EX: Exchange", 6: "DE: Defender eliminated", 7: "DE: Defender eliminated"}
    faces = [int(re.search(r"1d6: (\d)", line)[1]) for line in told["rolls"]]
    assert len(faces) == 40 and len(set(faces)) > 3
    titles = ["Battle 1", *["Battle 1, rolled again"] * 39]
    for title, face, line in zip(titles, faces, told["rolls"], strict=True):
        result = results.get(face + 1, "DR: Defender retreats")
        assert line == f"* {title}: Blue player rolls 1d6: {face} +1 = {face + 1} on 2:1 · {result}"
    assert told["rolled"][0] == f"0503 1 2:1 {result[:2]}"
    assert "Column: 4:1 · The table ends at 4:1" in told["end"][-1]
    assert (told["replaced"], told["fewer"]) == (["0503 1 1:2", "0505 2 4:1"], 4)
    assert told["cleared"] == ["0505 2 4:1"]
    assert told["no battle"] == ["* Work out the odds of a battle first."]
    assert (told["none"], told["afresh"]) == (0, ["0501 1 2:1 roll -1"])
    assert "0 errors, 0 warnings" in command("check", tmp_path / "saved.vsav", "--game", folder).output
    assert verify(build(folder))["exit"] == 0


def test_who_attacks(tmp_path):
    told = run(
        assault(tmp_path, "calendar: {turns: 2, phases: [Red combat, Supply]}"),
        """
        tell("nothing", fight("")); tell("one side", fight("w-1 w-2"));
        tell("two hexes", fight("w-1 o-1 o-2"));
        tell("far", fight("w-4 o-1"));
        playAs("Red"); tell("Red", fight("w-4 o-2"));
        playAs("Solo"); tell("spread", fight("w-1 w-2 o-1")); tell("phase", fight("w-4 o-2"));
        expectQuestions(new String[] {"Blue", "", "Blue"});
        pressAid("Work out the odds for a side\\u2026"); tell("chosen", chat());
        hotkey("ctrl N"); tell("cancelled", fight("w-5 o-3")); tell("asked", fight("w-5 o-3"));
        """,
    )
    assert told["nothing"] == told["one side"] and "Shift-click" in told["nothing"][0]
    assert told["two hexes"] == ["* The defenders are in more than one hex. Select those of one."]
    assert told["far"][1] == "* Attack: 6 · 4th Infantry in 0405: 6 (not adjacent)"
    titles = [told[name][0].partition(": ")[2] for name in ("Red", "spread", "phase", "chosen", "asked")]
    assert titles == [
        "Red attacks 0405",
        "Blue attacks 0503 (Ostheim)",
        "Red attacks 0405",
        "Blue attacks 0505",
        "Blue attacks 0501",
    ]
    assert told["cancelled"] == []


def test_blocks_keep_their_secrets_and_then_roll_to_hit(tmp_path):
    units = "id,name,nation,kind,type,steps\nw-1,Tanks,Westmark,block,armor,4\nw-2,Foot,Westmark,block,,2\n"
    units += "o-1,Guards,Ostland,block,,3\n"
    yaml = "factors: []\ncombat: {hits: if type = armor then 5 else 6}"
    folder = assault(tmp_path, yaml, units=units, bridgehead="unit,hex\nw-1,0403\nw-2,0504\no-1,0503\n")
    told = run(
        folder,
        """
        for (id : new String[] {"w-1", "w-2"}) choose(find("UnitId", id), "Reveal or hide");
        tell("hidden", fight("w-1 w-2 o-1")); tell("markers", countMarkers()); tell("globals", globals());
        playAs("Red"); tell("own", fight("w-1 o-1")); choose(find("UnitId", "o-1"), "Reveal or hide");
        playAs("Blue"); tell("revealed", fight("w-1 w-2 o-1")); tell("menu", menu(plaque(1)));
        choose(plaque(1), "Add 1 to the roll"); tell("by hand", chat());
        hotkey("ctrl shift R"); tell("rolled", chat()); tell("plaques", plaques());
        """,
    )
    refusal = ["* A hidden piece is selected. It must be revealed before the odds are worked out."]
    assert told["hidden"] == told["own"] == refusal
    assert told["markers"] == 0 and not re.search("Guards|o-1", str(told["globals"]))
    assert told["revealed"][-2:] == [
        "* The attackers roll 4d6 for 5 or more and 2d6 for 6 or more",
        "* The defenders roll 6d6 for 6 or more",
    ]
    assert "Shift right" not in told["menu"]
    assert told["by hand"][0].endswith("The attackers roll 4d6 for 4 or more and 2d6 for 5 or more")
    hits = []
    for line in told["rolled"]:
        pools = re.findall(r"(\d)d6 for (\d) or more: ([\d, ]+) ", line)
        assert pools and all(len(faces.split(",")) == int(count) for count, _, faces in pools)
        hits.append(sum(int(face) >= int(needed) for _, needed, faces in pools for face in faces.split(",")))
        assert re.search(rf" · {hits[-1]} hits?$", line)
    assert told["plaques"] == [f"0503 1 6 v 6 {hits[0]} – {hits[1]}"]


SCOUTS = """
piece_types: {scout: {hidden: yes}}
calendar: {turns: 3, phases: [Fight]}
combat:
  table: crt.csv
  modifiers:
    Reserves: {when: any(units where side = Red and type = armor and within 1 hex of target), shift: -1}
    Support: {for: attacker, when: any(units where side = Red and attack > 5), attack: -1}
income:
  Spoils: {of: PP, to: Red, amount: "sum(units where side = this, attack)"}
"""


def test_nobody_is_told_anything_that_depends_on_a_hidden_piece(tmp_path):
    """Two games differ only in which scout is which."""
    units = "id,name,nation,kind,type,factors\nw-1,Foot,Westmark,,,4-4-4\no-1,Rifles,Ostland,,,2-2-4\n"
    units += "strong,Tigers,Ostland,scout,armor,9-9-9\nweak,Cooks,Ostland,scout,infantry,1-1-1\n"
    worlds = []
    for near, late in (("strong", "weak"), ("weak", "strong")):
        setup = f"unit,hex,turn\nw-1,0403,\no-1,0503,\n{near},0603,\n{late},0101,2\n"
        snippet = """
            for (side : new String[] {"Blue", "Red", "Solo"}) {
              playAs(side);
              tell(side + " selects it", fight("w-1 o-1 %s"));
              tell(side, fight("w-1 o-1"));
              hotkey("ctrl N"); tell(side + " news", chat());
              tell(side + " globals", globals()); tell(side + " plaques", plaques());
              hotkey("ctrl shift N");
              expectQuestions(new String[] {"Blue"});
            }
        """
        worlds.append(run(assault(tmp_path / near, SCOUTS, units=units, bridgehead=setup), snippet % near))
    told, other = worlds
    assert told == other
    assert told["Blue"][-1] == "* Not counted · Reserves, which may depend on a hidden piece"
    for side in ("Blue", "Red", "Solo"):
        assert "A hidden piece is selected" in told[f"{side} selects it"][0]
        assert told[side][1].endswith("(Support cannot be judged, and is not counted)")
        assert told[f"{side} news"][1:] == [
            "* Arrivals of Red: 1 hidden piece",
            "* Income of Red: 0 PP so far · Spoils is not counted",
        ]


def test_a_game_saved_with_the_first_release_fights_once_it_is_refreshed(tmp_path):
    folder = shutil.copytree(DATA / "format1" / "game", tmp_path / "game")
    with (folder / "game.yaml").open("a") as file:
        file.write("combat: {attack: 3, defense: 2, table: {columns: ['1:1', '3:2'], rows: {1-6: [AR, DE]}}}")
    told = run(
        folder,
        """
        move(find("UnitId", "tank"), "Front", "B0202"); key(find("UnitId", "guard"), "ctrl H");
        tell("old", fight("tank guard"));
        new GameRefresher(module).execute(new HashSet(), null); tell("refresh", chat());
        playAs("North"); tell("new", fight("tank guard")); tell("plaques", plaques());
        """,
        side="Solo",
        save=DATA / "format1" / "turn.vsav",
    )
    assert told["old"][0].endswith("Use Tools > Refresh Counters first.")
    assert told["new"][3] == "* Column: 3:2 · 3 to 2 gives 3:2"
    assert told["plaques"] == ["B0203 1 3:2"]


def test_a_log_with_battles_is_sound_and_keeps_the_roll(tmp_path):
    folder, log = assault(tmp_path), tmp_path / "turn.vlog"
    battle = 'fight("w-1 w-2 o-1"); hotkey("ctrl shift R"); tell("roll", chat()); hotkey("ctrl N");'
    told = run(folder, BEGIN % log.as_posix() + battle + END)
    assert "0 errors, 0 warnings" in command("check", log, "--game", folder).output
    assert command("export", "log", log, "--game", folder, "-o", tmp_path / "log.json").exit_code == 0
    assert re.search(r"rolls 1d6: \d", told["roll"][0])[0] in (tmp_path / "log.json").read_text("utf-8")


def test_odd_names_stay_text_and_what_is_not_counted_is_said(tmp_path):
    odd = "{1st} $Turn$ <b>&amp; a/b,c\\ Ж"
    units = f'id,name,nation,factors\nw-1,"{odd}",Westmark,7-4-8\no-1,0.50,Ostland,3-3-4\n'
    yaml = f"""
combat:
  table: {{columns: [0, +1], rows: {{1-6: ["$a$", "<i>+1"]}}}}
  results: {{"$a$": "x", "<i>+1": '{odd}'}}
  modifiers:
    '{odd}': {{attack: +5}}
    Supply: {{when: "not in trace(0101, attackers)", shift: +1}}
"""
    folder = assault(tmp_path, yaml, units=units, bridgehead="unit,hex\nw-1,0403\no-1,0503\n")
    told = run(
        folder,
        """
        tell("sum", fight("w-1 o-1"));
        hotkey("ctrl shift R"); tell("roll", chat()); tell("shown", plaques());
        """,
    )
    assert remove_guards(told["sum"][1]) == f"* Attack: 12 · {odd} in 0403: 7 · In all: 7 +5 ({odd}) = 12"
    assert remove_guards(told["sum"][2]).startswith("* Defense: 6 · 0.50 in 0503: 3")
    assert told["sum"][-1] == "* Not counted · Supply"
    assert told["roll"][0].endswith(f"on +1 · <i>+1: {odd}")
    assert told["shown"] == ["0503 1 +1 &lt;i&gt;+1"]


TABLES = """
tables:
  Weather:
    by: {season: [spring, "01", high summer], die roll: 0 to 7}
    columns: [2 or less, 3 to 6, 7]
    rows: {spring: [mud, rain, clear], otherwise: clear}
  Fort cost:
    by: {steps: 1 to 4}
    rows: {any: = 3 * steps / 2}
  Verdict:
    by: {points: 0 to 500}
    rows: {under 100: defeat, 100 or more: victory}
"""


@pytest.mark.parametrize("is_on_base", [False, True])
def test_tables_are_looked_up_and_rolled_on(tmp_path, is_on_base):
    folder = assault(tmp_path, TABLES)
    if is_on_base:
        base = build(assault(tmp_path / "base", "aids: no"))
        folder = tmp_path / "on base"
        assert command("import", base, "-o", folder).exit_code == 0
        with (folder / "game.yaml").open("a") as file:
            file.write(
                f"{TABLES}combat: {{attack: 1, table: {{columns: ['1:1', '3:2'], rows: {{1-6: [AR, DE]}}}}}}"
            )
    told = run(
        folder,
        """
        void use(String name, String item, String[] answers) {
          expectQuestions(answers); click(item); tell(name, chat());
        }
        use("word", "Look up Weather", new String[] {"01", "2"});
        use("rolled", "Roll on Weather", new String[] {"spring", "+9"});
        use("cancelled", "Roll on Weather", new String[] {"spring", ""});
        use("formula", "Look up Fort cost", new String[] {"3"});
        use("typed", "Look up Verdict", new String[] {" 99,5"});
        use("no number", "Look up Verdict", new String[] {"lots"});
        use("combat", "Roll on the combat table", new String[] {"3\\u22362", "+9"});
        """,
    )
    assert told["word"] == ["* Weather · season = 01, die roll = 2 · clear"]
    assert re.fullmatch(r"\* Weather: Blue player rolls 1d6: \d \+9 = 1\d", told["rolled"][0])
    assert told["rolled"][1] == "* Weather · season = spring, die roll = 7 · clear"
    assert told["cancelled"] == []
    assert told["formula"] == ["* Fort cost · steps = 3 · 4.5"]
    assert told["typed"] == ["* Verdict · points = 99.5 · defeat"]
    assert told["no number"] == ["* Type a number, such as 12 or 2.5."]
    assert f"on 3:2 · {'DE' if is_on_base else 'DR: Defender retreats'}" in told["combat"][0]


def test_undo_repeats_a_line_as_it_was_shown(tmp_path):
    yaml = """
calendar: {turns: 2, phases: [Combat]}
withdrawals: {Recall: {turn: 2, units: [w-1]}}
tables: {"!Fog & <rain>": {by: {die roll: 1 to 6}, rows: {any: thick}}}
combat:
  table: {columns: ["1:1"], rows: {1-6: ["-"]}}
  results: {"-": No effect}
"""
    snippet = """
        void takeBack(String name, List lines) { tell(name, lines); undo(); tell(name + " undone", chat()); }
        takeBack("odds", fight("w-4 o-1"));
        fight("w-1 o-1"); hotkey("ctrl shift R"); takeBack("roll", chat());
        hotkey("ctrl N"); takeBack("news", chat());
        expectQuestions(new String[] {"0"}); pressAid(%s); takeBack("table", chat());
    """
    told = run(assault(tmp_path, yaml), snippet % json.dumps("Roll on !Fog rain\u2026"))
    for name in ("odds", "roll", "news", "table"):
        assert sorted(told[f"{name} undone"]) == sorted(f"* UNDO: {line}" for line in told[name])
    assert told["odds"][-1] == "* Roll: 1d6 · Chances: No effect 6/6"
    assert told["roll"][0].endswith("on 1:1 · No effect")
    assert told["news"][-1] == "* Withdrawals of Blue: 1st Armoured"
    assert told["table"][0].startswith("* !Fog & <rain>: Blue player rolls")
