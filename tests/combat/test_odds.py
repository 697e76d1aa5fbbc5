"""A battle's sum, by the command and by Python."""

import csv
import json
import re
from fractions import Fraction

import pytest

from assaults import assault, said, umpire
from games import append, edit
from support import DATA, run

EXPECTED = list(csv.DictReader((DATA / "assault" / "expected.csv").read_text("utf-8").splitlines()))
CRT = "combat:\n  table: crt.csv\n"


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["to"])
@pytest.mark.parametrize("is_pack", [False, True])
def test_assault_gives_what_is_expected(tmp_path, row, is_pack):
    game = DATA / "assault"
    if is_pack:
        run("export", "pack", game, "-o", game := tmp_path / "assault.json")
    hexes = ["--from", *row["from"].split(), "--to", row["to"]]
    answer = json.loads(run("odds", game, "--scenario", "The Bridgehead", *hexes, "--format", "json").output)
    words = row["chances"].split()
    assert answer == {
        "attack": float(row["attack"]),
        "defense": float(row["defense"]),
        "column": row["column"],
        "roll": int(row["roll"]),
        "chances": {
            result: float(Fraction(part)) for result, part in zip(words[::2], words[1::2], strict=True)
        },
    }


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("--from 0404 --to 0503", "there are no units in 0404"),
        ("--from 0402 --to 0502", "there are no units in 0502"),
        ("--from 0401 --to 0505", "0401 is not next to 0505"),
        ("--from 0402 --to 0403", "both hold units of Blue"),
        ("--from 0503 --to Ostheim", "cannot attack itself"),
        ("--from 0402 --to 0503 --scenario Bridgehed", "known: The Bridgehead"),
        ("--from 0402 --to 0503 --table Mobile", "there is no table 'Mobile'"),
        ("--from 9999 --to 0503", "9999"),
    ],
)
def test_a_wrong_call_says_why(arguments, problem):
    result = run("odds", DATA / "assault", *arguments.split())
    assert (result.exit_code, problem in result.output) == (2, True), result.output


def test_a_game_without_combat_says_so():
    result = run("odds", DATA / "crossing", "--from", "0101", "--to", "0102")
    assert result.exit_code == 2 and "has no `combat`" in result.output


def test_shifts_and_rolls_stop_at_the_ends(tmp_path):
    judge = umpire(assault(tmp_path))
    assert judge.odds("0405", "0505", shift=9, roll=9)[2:5] == ("4:1", 9, {"DE": 1})
    assert judge.odds("0405", "0505", shift=-9, roll=-9)[2:5] == ("1:2", -9, {"AE": 1})


def test_all_the_terrains_of_a_hex_count(tmp_path):
    folder = assault(tmp_path, hexes="hex,terrain\n0503,city|forest|hills\n")
    assert umpire(folder).odds(["0402", "0403"], "0503")[:4] == (Fraction(19, 2), 6, "1:1", -1)


def test_the_rest_of_a_features_effect_needs_every_attacker_to_cross(tmp_path):
    river = "features: {river: {kind: edge, combat: {attack: -1, defence: +2, shift: 1L, roll: -2}}}"
    judge = umpire(assault(tmp_path, river))
    alone, together = judge.odds("0402", "0503"), judge.odds(["0402", "0403"], "0503")
    assert (alone.attack, alone.defense, alone.shift, alone.roll) == (6, 8, -1, -2)
    assert (together.attack, together.defense, together.shift, together.roll) == (13, 6, 0, 0)


@pytest.mark.parametrize(("rounding", "attack"), [("down", 9), ("up", 10), ("nearest", 10)])
def test_totals_can_be_rounded(tmp_path, rounding, attack):
    judge = umpire(assault(tmp_path, f"{CRT}  round: {rounding}"))
    assert judge.odds(["0402", "0403"], "0503").attack == attack


def test_nothing_against_something_and_something_against_nothing(tmp_path):
    assert umpire(assault(tmp_path, f"{CRT}  defense: 0")).odds("0403", "0503").column == "4:1"
    assert umpire(assault(tmp_path, f"{CRT}  attack: 0\n  defense: 0")).odds("0403", "0503").column == "1:2"


@pytest.mark.parametrize(
    ("hexes", "shift"),
    [("0502 0504", 1), ("0402 0602 0504", 1), ("0402 0403 0504", 0), ("0402 0504", 0), ("0402", 0)],
)
def test_a_concentric_attack(tmp_path, hexes, shift):
    setup = "".join(f"w-{number},{hex}\n" for number, hex in enumerate(hexes.split(), 1))
    yaml = CRT + "  modifiers: {Pincers: {when: concentric, shift: +1}}"
    folder = assault(tmp_path, yaml, bridgehead=f"unit,hex\no-1,0503\n{setup}")
    assert umpire(folder).odds(hexes.split(), "0503").shift == shift


def test_modifiers_for_units_and_for_the_battle(tmp_path):
    yaml = f"""{CRT}  modifiers:
    Tanks: {{for: attacker, when: type = armor, attack: +1}}
    Dug in: {{for: defender, when: not reduced, defense: x steps}}
    Numbers: {{attack: + count(attackers where type = infantry), roll: count(attacking hexes) - 1}}
    Mud: {{when: Weather = 2, attack: halved}}
tracks: {{Weather: 1}}"""
    folder = assault(tmp_path, yaml)
    dry = umpire(folder).odds(["0402", "0403"], "0503")
    assert (dry.attack, dry.defense, dry.roll) == (Fraction(25, 2), 12, 1)
    assert "  1st Armoured in 0402: 7 x1/2 (river) +1 (Tanks) = 4.5" in dry.steps
    assert umpire(folder, tracks={"weather": 2}).odds(["0402", "0403"], "0503").attack == Fraction(29, 4)


def test_one_battle_is_not_answered_from_anothers_lists(tmp_path):
    judge = umpire(assault(tmp_path, CRT + "  modifiers: {All: {roll: count(attackers where steps > 0)}}"))
    assert [judge.odds(hex, "0503").roll for hex in ("0402", "0403")] == [1, 2]


def test_terrain_chooses_the_table_and_a_player_can_overrule_it(tmp_path):
    yaml = """combat:
  dice: 2d6
  tables:
    Assault:
      when: terrain = city
      columns: [0 or less, +1, "+2,3", +4]
      rows: {2-7: [a, b, c, d], 8+: [e, f, g, h]}
    Mobile: {columns: ["1:1"], rows: {2-12: "-"}}"""
    judge = umpire(assault(tmp_path, yaml))
    in_city = judge.odds(["0402", "0403"], "0503")
    assert (in_city.table, in_city.column) == ("Assault", "+2,3")
    assert in_city.chances == {"c": Fraction(21, 36), "g": Fraction(15, 36)}
    assert judge.odds("0405", "0505").table == judge.odds("0402", "0503", table="mobile").table == "Mobile"


def test_only_units_with_the_range_fire_from_afar(tmp_path):
    folder = assault(tmp_path, "factors: {default: [attack, defense, move], artillery: [attack, range]}")
    append(folder / "units.csv", "gun,Guns,Westmark,artillery,,3-2,")
    append(folder / "bridgehead.csv", "gun,0401,")
    assert umpire(folder).odds(["0402", "0401"], "0503").attack == Fraction(13, 2)


def test_dice_rolled_to_hit(tmp_path):
    units = "id,nation,kind,type,steps\nw-1,Westmark,block,armor,4\n"
    units += "w-2,Westmark,block,infantry,1\no-1,Ostland,block,,1\n"
    yaml = "factors: []\ncombat: {hits: if type = armor then 5 else 6}"
    folder = assault(tmp_path, yaml, units=units, bridgehead="unit,hex\nw-1,0402\nw-2,0403\no-1,0503\n")
    odds = umpire(folder).odds(["0402", "0403"], "0503")
    assert (odds.attack, odds.defense, odds.column) == (3, 2, None)
    assert odds.chances["0 hits"] == Fraction(2, 3) ** 2 * Fraction(5, 6)
    assert odds.chances["3 hits"] == Fraction(1, 3) ** 2 * Fraction(1, 6)
    assert odds.defender_chances == {
        "0 hits": Fraction(25, 36),
        "1 hit": Fraction(10, 36),
        "2 hits": Fraction(1, 36),
    }
    assert umpire(folder).odds("0403", "0503", roll=1).chances["1 hit"] == Fraction(1, 3)
    edit(folder / "game.yaml", "if type = armor then 5 else 6", "{at_most: 2}, dice: d10")
    assert umpire(folder).odds("0403", "0503").chances["1 hit"] == Fraction(1, 5)


@pytest.mark.parametrize(
    ("yaml", "problem"),
    [
        (CRT + "  modifiers: {A: {shift: cuont(attackers)}}", "there is no table or function 'cuont'"),
        (CRT + "  modifiers: {A: {attack: 2}}", "should multiply, as x2 and x1/2 do"),
        (CRT + "  modifiers: {A: {for: attacker, shift: 1}}", "can have only `attack`"),
        (CRT + "  hits: 6", "both a table and `hits`"),
        (CRT + "  dice: 2x6", "should be dice"),
        ("combat: {dice: d6}", "combat needs a `table`, or `hits`"),
        ("combat: {hits: 6, dice: 2d6}", "each point of strength rolls one die"),
        ("combat: {table: ctr.csv}", "ctr.csv"),
        ("factors: []", "nothing says how strong a unit is"),
        ("factors: [attack, Attack, move]", "factor 'Attack' is listed twice"),
        ("rules: {A: {count: attackers, max: 1}}", "only the keys of `combat` can"),
        ("features: {river: {kind: edge, combat: {attack: half as much}}}", "should multiply"),
        ("features: {river: {kind: edge, combat: {shift: 1/2}}}", "a small whole number"),
    ],
)
def test_one_mistake_is_one_finding(tmp_path, yaml, problem):
    [(_, file, message)] = said(assault(tmp_path, yaml))
    assert file == "game.yaml" and problem in message


def test_the_starter_fights_and_counts_points_once_its_comments_are_lifted(tmp_path):
    run("init", folder := tmp_path / "game")
    before, _, rest = (folder / "game.yaml").read_text("utf-8").partition("# victory:")
    [command] = re.findall(r"`hexwright odds \. (.*?)`", before)
    assert "6 to 3 gives 2:1" in run("odds", folder, *command.split()).output
    lifted = re.sub("^# ", "", f"victory:{rest}", flags=re.MULTILINE)
    (folder / "game.yaml").write_text(before + lifted, "utf-8")
    assert said(folder) == []
    assert umpire(folder).evaluate("points(Blue) > 0 and points(Red) > 0")


def test_the_command_tells_of_errors_that_may_bear_on_its_answer(tmp_path):
    battle = ["--from", "0402", "--to", "0503"]
    assert run("odds", assault(tmp_path), *battle).stderr == ""
    layer = "layers: {E: {kind: erratum, patches: [{replace: units/w-1/factors, old: 9-9-9, new: 1-1-1}]}}"
    result = run("odds", assault(tmp_path, layer), *battle)
    assert result.exit_code == 0 and "has errors" in result.stderr


@pytest.mark.parametrize(
    ("control", "sources", "strengths"),
    [
        ("{Red: 0101}", ["0101"], (7, 3)),
        ("{Blue: 0101}", ["0101"], (3, 4)),
        ("{Blue: 0101}", ["0101", "0102"], (11, 3)),
        ("{Blue: 0101}", ["0102"], (4, 3)),
    ],
)
def test_a_battle_within_one_hex(tmp_path, control, sources, strengths):
    yaml = f"scenarios: {{S: {{setup: s.csv, control: {control}}}}}"
    odds = umpire(assault(tmp_path, yaml, s="unit,hex\nw-1,0101\no-1,0101\nw-2,0102")).odds(sources, "0101")
    assert (odds.attack, odds.defense) == strengths


def test_on_nobodys_ground_nothing_tells_who_attacks(tmp_path):
    hexes = "hex,terrain\n0102,forest\n0103,city\n0104,hills"
    folder = assault(tmp_path, bridgehead="unit,hex\nw-1,0101\no-1,0101", hexes=hexes)
    with pytest.raises(ValueError, match="nothing tells who attacks"):
        umpire(folder).odds("0101", "0101")


def test_a_unit_below_nothing_takes_nothing_from_the_others(tmp_path):
    folder = assault(tmp_path, f"{CRT}  modifiers: {{Weary: {{for: attacker, attack: -3}}}}")
    odds = umpire(folder).odds("0403", "0503")
    assert odds.attack == 1
    assert "  3rd Infantry in 0403: 2 -3 (Weary) = -1, which counts as 0" in odds.steps
