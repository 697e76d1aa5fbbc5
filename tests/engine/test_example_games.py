"""The example games' battles and rules in VASSAL, against what Python gives."""

import re
from itertools import islice
from pathlib import Path

import pytest

import hexwright
from aids.agreement import Trial
from engine.playing import needs_engine, play
from games import edit
from published_tables import write_assaye_battle
from rulesets import with_rules
from support import ROOT

pytestmark = needs_engine
BATTLING = Path(__file__).with_name("battling.bsh").read_text("utf-8")
SOURCES = ROOT / "sources"
FRONT = "Eastern Front"


def play_game(tmp_path, folder, setup, side, snippet, options=()):
    module, *_ = hexwright.build(folder, tmp_path / "out", options=options)
    told = play(module, BATTLING + snippet, setup=setup, side=side, timeout=240)
    return {key: re.sub("<.*?>|\u200b", " ", " ".join(lines)) for key, lines in told.items()}


def list_totals(chat):
    return [float(total) for total in re.findall(r"(?:Attack|Defense): ([\d.]+)", chat)]


def test_a_panzer_attack_is_stopped_by_a_river(tmp_path):
    snippet = f"""
    for (id : new String[] {{"ge-pz3", "su-11"}}) key(find("UnitId", id), "ctrl H");
    move(find("UnitId", "su-11"), "{FRONT}", "6464");
    playAs("Axis");
    List attack(String from) {{
      move(find("UnitId", "ge-pz3"), "{FRONT}", from);
      return fight("ge-pz3 su-11");
    }}
    tell("open", attack("6463"));
    tell("river", attack("6565"));
    """
    told = play_game(tmp_path, SOURCES / "blocks-in-the-east", "Dortmund Campaign", "Solo", snippet)
    assert (list_totals(told["open"]), list_totals(told["river"])) == ([5, 2], [4, 2]), told


def test_a_battle_within_an_area_rolls_five_dice_at_most(tmp_path):
    snippet = """
    for (id : new String[] {"guard", "osric", "watch"}) move(find("UnitId", id), "Saltpans");
    tell("battle", fight("guard osric watch pans"));
    """
    told = play_game(tmp_path, SOURCES / "salt-road", "The Spring March", "Highland", snippet)
    assert list_totals(told["battle"]) == [5, 4], told


@pytest.mark.corpus
def test_assaye_is_fought_on_its_own_table(tmp_path):
    folder = write_assaye_battle(tmp_path / "game")
    [scenario] = hexwright.load(folder, options=["Contact"]).scenarios
    ids = [placed.unit for placed in scenario.placements if placed.hex in ("0807", "0808", "0809")]
    snippet = f'tell("odds", fight("{" ".join(ids)}")); choose(plaque(1), "Roll"); tell("roll", chat());'
    told = play_game(tmp_path, folder, "Battle", "British", snippet, ["Contact"])
    assert list_totals(told["odds"]) == [10, 4] and "10 to 4 gives 2:1" in told["odds"], told
    roll, result = re.search(r"(\d) +on 2:1 · +(\w+)", told["roll"]).groups()
    assert result == ["AR", "AR", "DR", "DR", "DR", "DE"][int(roll) - 1]


def test_the_compulsory_attacks_are_found_as_python_finds_them(tmp_path):
    trial = Trial(SOURCES / "fury-in-the-east")
    answers = {seed: trial.ask_python(seed) for seed in range(40)}
    seeds = [seed for seed, answer in answers.items() if "Broken: Soviets must attack" in answer][:2]
    assert seeds and trial.ask_engine(seeds, tmp_path) == [answers[seed] for seed in seeds]


def test_a_box_is_controlled_and_a_hexside_is_found_as_in_python(tmp_path):
    yaml = """
    piece_types: {air: {takes_control: no}}
    boxes: {Depot: {nation: Arland}}
    calendar: {turns: 2}
    rules:
      Depot: {require: Depot.control = Blue}
      Places: {for: place, require: control = nation.side}
      Banks:
        for: unit
        require: hexside(this, if turn = 1 then "0704" else "0603") != river
        severity: note
      Zones: {for: unit, require: "side = Red or not in zoc(units where side = Red, river)", severity: note}
    """
    folder = with_rules(tmp_path, yaml)
    (folder / "air.csv").write_text("id,nation,kind,count\nair,Korsk,air,9\nfoot,Korsk,counter,5", "utf-8")
    edit(folder / "game.yaml", "units: units.csv", "units: [units.csv, air.csv]")
    # The chat's lists are parted at semicolons.
    edit(folder / "units.csv", "Jäger;", "Jäger")
    trial = Trial(folder)
    # Few positions have a unit across a river from those hexes.
    rare = (seed for seed in range(8, 300) if "Broken: Banks" in trial.ask_python(seed))
    seeds = [*range(8), *islice(rare, 2)]
    answers = [trial.ask_python(seed) for seed in seeds]
    assert {"Broken: Depot", "Broken: Places", "Broken: Banks", "Broken: Zones"} <= set().union(*answers)
    assert trial.ask_engine(seeds, tmp_path) == answers
