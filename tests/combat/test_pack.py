"""The pack is enough for another program, and the umpire that reads it agrees with the game's own."""

import json
import re
import shutil
import subprocess
from typing import get_args

import jsonschema
import pytest
from PIL import Image

import hexwright
from assaults import assault, umpire
from games import game
from hexwright.export.pack.rules import PackedRules
from hexwright.export.pack.trees import TreeWriter
from hexwright.model.pack.expressions import PackOperation
from hexwright.resolve.pack.rules import game_with_rules_from_pack
from hexwright.rules import tree
from support import DATA, ROOT, run

PAGE = (ROOT / "docs" / "pack.md").read_text("utf-8")
# Between them, its expressions have every kind of node.
EVERYTHING = """
regions: {North: {hexes: 0101-0802}, Late: {hexes: 0106, from: 3}}
tracks: {Losses: 3}
terms: {enemies: units where side != this.side}
tables: {Cost: {by: {n: number}, rows: {under 3/2: = 2 * n, "3:2": 1}}}
statuses: {mood: {levels: {Calm: {gives: {share: 1/2}}}, default: Calm}}
income: {Tax: {of: PP, amount: mood.share}}
budgets: {Fuel: {choices: {a: 1 to 2}, total: 4, remainder: rest, require: {some: rest >= 1}}}
victory: {Usual: {points: {Towns: count(places where control = this)}, levels: {0 or less: Red, 1+: Blue}}}
rules:
  Logic: {for: unit, require: "not reduced or (if attack > 1 then turn < 9 else type in (armor, infantry))"}
  Lists:
    for: unit
    require: sum(enemies + stack - markers, steps) * Losses / 1 + 1 >= min(enemies, Cost(1)) - 9
  Most: {require: "max(units, attack) <= 99 and income(Blue, PP) = 1/2 and unit(o-1).hex = Ostheim"}
  Ground:
    for: unit
    require: in North + Westmark - Late or within 9 hexes of enemies
      or in "within 1 hex of Late" or in trace(Westmark)
"""
MODIFIERS = """
rules: {Stacking: {for: hex, count: stack where type = infantry, max: 1, severity: note}}
terms: {tanks: attackers where type = armor}
combat:
  table: crt.csv
  modifiers:
    Tanks: {when: any(tanks), shift: +1, defense: -1}
    Woods: {for: attacker, when: target.terrain = forest and attack >= 6, attack: x2/3}
"""


def list_nodes(value):
    if isinstance(value, dict) and "type" in value and "op" in value:
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from list_nodes(part)


def export(folder, *options):
    result = run("export", "pack", folder, *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.output)


def test_every_kind_of_node_is_written_documented_and_in_the_schema(tmp_path, monkeypatch):
    written = set()
    write = TreeWriter.write
    monkeypatch.setattr(TreeWriter, "write", lambda self, node: written.add(type(node)) or write(self, node))
    pack = export(assault(tmp_path, EVERYTHING))
    assert written == set(get_args(tree.Expression))
    assert {node["op"] for node in list_nodes(pack)} == set(get_args(PackOperation))
    assert [op for op in get_args(PackOperation) if f"`{op}`" not in PAGE] == []
    [schema] = (ROOT / "schemas").glob("pack*.json")
    jsonschema.validate(pack, json.loads(schema.read_text("utf-8")))


def test_bands_are_numbers_in_order(tmp_path):
    [table] = export(assault(tmp_path, EVERYTHING))["rules"][0]["tables"]
    assert [case["bands"] for case in table["cases"]] == [[[{"under": [3, 2]}]], [[{"at_least": [3, 2]}]]]


@pytest.mark.parametrize("name", ["everything", "eto", "red-barricades", "salt-road"])
def test_rules_that_are_read_from_a_pack_have_the_same_trees(tmp_path, name):
    folder = assault(tmp_path, EVERYTHING) if name == "everything" else ROOT / "sources" / name
    pack = hexwright.load(folder)
    again = PackedRules(game_with_rules_from_pack(pack))
    again._list_choices = list
    repacked = hexwright.Pack.model_validate(pack.model_dump() | again.make_record())
    assert repacked.rules == pack.rules


def test_a_pack_and_its_game_give_the_same_answers(tmp_path):
    folder = assault(tmp_path, EVERYTHING)
    of_pack, of_game = umpire(folder), hexwright.Umpire(game(folder))
    for expression in ["points(Red)", "Cost(1/3)", "North", "units where reduced", "Ostheim", "last turn"]:
        assert of_pack.evaluate(expression) == of_game.evaluate(expression) is not None
    with pytest.raises(ValueError, match="did you mean 'units'"):
        of_pack.evaluate("count(unitz)")


def test_a_callers_own_position(tmp_path):
    pack = hexwright.load(assault(tmp_path, "rules: {Late: {when: turn > 2, count: units, max: 1}}"))
    first, *_, last = pack.scenarios[0].placements
    moved = [first.model_copy(update={"hex": "0502", "step": 1}), last]
    judge = hexwright.Umpire(pack, placements=moved, turn=3)
    assert judge.odds("0502", "0501")[:3] == (3, 2, "3:2")
    assert [finding.check for finding in judge.broken_rules()] == ["broken-limit"]
    assert hexwright.Umpire(pack, placements=moved).broken_rules() == []
    for slip in ({"hex": "0909"}, {"step": 2}, {"unit": "w-9"}, {"map": None}):
        with pytest.raises(ValueError):
            hexwright.Umpire(pack, placements=[first.model_copy(update=slip)])


def test_a_client_can_switch_layers(tmp_path):
    yaml = """
terms: {most: 2}
rules: {Few: {for: hex, count: stack, max: most}, Gone: {count: units, min: 1}}
layers:
  Tight:
    patches:
      - {replace: terms/most, old: 2, new: 3}
      - {remove: rules/Gone}
      - {replace: combat/dice, old: 1d6, new: 1d6-1}
  Reserve: {patches: [{replace: setup/w-5/hex, old: "0401", new: "0101"}]}
scenarios: {The Bridgehead: {setup: bridgehead.csv, may_use: [Reserve]}}"""
    folder = assault(tmp_path, yaml)
    pack = export(folder)
    assert [(layer["on"], layer["changes"]) for layer in pack["layers"]] == [
        (False, ["rules"]),
        (False, ["setup"]),
    ]
    [choice] = pack["rule_choices"]
    assert (choice["options"], choice["removed"], choice["combat"]["dice"]["plus"]) == (
        ["Tight"],
        {"rules": ["Gone"]},
        -1,
    )
    [few] = choice["rules"]
    assert pack["expressions"][few["trees"]["max"]["shared"][0]]["value"] == 3

    [scenario] = pack["scenarios"]
    [choice] = scenario["choices"]
    kept = [piece for place, piece in enumerate(scenario["placements"]) if place not in choice["removed"]]
    wanted = export(folder, "--option", "Reserve")["scenarios"][0]["placements"]
    assert sorted(map(str, kept + choice["added"])) == sorted(map(str, wanted)) != sorted(map(str, kept))


def test_dice_phases_and_charts():
    pack = hexwright.load(DATA / "assault")
    assert [(dice.count, dice.sides) for dice in pack.dice] == [(1, 6), (2, 6)]
    assert pack.phases == ("Blue movement", "Blue combat", "Red movement", "Red combat")
    assert pack.charts[0].rows[1] == ("0", "AE", "AE", "AR", "AR", "AR", "EX")


def test_images_go_beside_the_pack_on_request(tmp_path):
    file = tmp_path / "salt.pack.json"
    assert run("export", "pack", ROOT / "sources" / "salt-road", "-o", file, "--images").exit_code == 0
    pack = hexwright.load(file)
    for map in (*pack.maps, *pack.boards):
        assert Image.open(tmp_path / pack.images.maps[map.name]).size == (map.width, map.height)
    for unit in pack.units:
        assert all(Image.open(tmp_path / path).width for path in pack.images.units[unit.id])
    assert run("export", "pack", DATA / "assault", "--images").exit_code == 2


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_javascript_example_agrees_with_python(tmp_path):
    folder = assault(tmp_path, MODIFIERS)
    [script] = re.findall(r"```javascript\n(.*?)```", PAGE, re.DOTALL)
    (tmp_path / "umpire.mjs").write_text(script, "utf-8")
    run("export", "pack", folder, "-o", tmp_path / "pack.json")
    judge = umpire(folder)
    broken = [hex.label for hex in judge.evaluate("hexes where count(stack where type = infantry) > 1")]
    assert broken == ["0403"] and len(judge.broken_rules()) == 1
    for sources, target in [
        ("0402,0403", "0503"),
        ("0402", "0503"),
        ("0405", "0505"),
        ("0401", "0501"),
        ("0503", "0403"),
    ]:
        command = ["node", "umpire.mjs", "pack.json", sources, target, "Stacking"]
        answer = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)
        odds = judge.odds(sources.split(","), target)
        assert answer.pop("chances") == pytest.approx(
            {result: float(part) for result, part in odds.chances.items()}
        )
        assert list(answer.values()) == [
            pytest.approx(float(odds.attack)),
            odds.defense,
            odds.column,
            odds.roll,
            broken,
        ]
