"""Pieces that a game adds to a base, and the states of the base's own."""

import random

import pytest

import hexwright
from based import (
    SIDES,
    built,
    entries,
    imported,
    in_editor,
    own_base,
    saved,
    set_cells,
    tiny,
    with_entry,
    with_sides,
)
from games import append, edit, findings, write_game
from hexwright.modules.opening import read_module
from hexwright.modules.piece_states import read_state
from hexwright.project import Project
from hexwright.vassal.behaviours import is_masked

ON_BASE = f"base: ../base.vmod\n{SIDES}\nunits: units.csv\nscenarios: {{S: setup.csv}}"
# The layer in which release 1.0.0 kept the step of a new counter, and so the one that its saves hold.
RELEASED_LAYER = (
    "emb2;;128;;Flip;128;;;128;;;;1;false;0;0;unit-new.png,unit2-new.png;,+ (reduced);true;Step;;;false;;1;1;"
    "true;;70,130;;;1.0;;true"
)


def on_base(tmp_path, units, setup):
    return write_game(tmp_path / "game", ON_BASE, units=units, setup=setup)


def on_tiny(tmp_path, units, setup, sides=("Blue", "Red")):
    with_sides(tiny(tmp_path), *sides).rename(tmp_path / "base.vmod")
    return on_base(tmp_path, units, setup)


def placements(game):
    return [(p.unit, p.step, p.revealed) for p in hexwright.load(game).scenarios[0].placements]


def random_tables(seed):
    """The tables of some units of every type, and the step and the revealing that each is set up with."""
    rng = random.Random(seed)
    units, setup, states = ["id,nation,kind,steps,type,factors,Morale"], ["unit,hex,turn,state"], {}
    for number in range(30):
        id, kind = f"u{number}", rng.choice(["counter", "block", "marker"])
        steps = rng.randint(1, 4 if kind == "block" else 6)
        lost, is_revealed = rng.randrange(steps), kind == "block" and rng.random() < 0.5
        nation = rng.choice(["Blue", "Red", ""])
        units.append(f"{id},{nation},{kind},{steps},infantry,3-4,{rng.randint(1, 9)}")
        state = f"{steps - lost} steps" + ("|revealed" if is_revealed else "")
        setup.append(f"{id},0{rng.randint(1, 3)}0{rng.randint(1, 3)},{rng.choice(['', '', '2'])},{state}")
        states[id] = (lost, is_revealed or (kind == "block" and not nation))
    return "\n".join(units), "\n".join(setup), states


def as_players_know_it(piece):
    hidden_keys = {key for t in piece.find("hideCmd") if t.get("action") == "Hide" for key in t.items("keys")}
    properties = piece.properties()
    return {
        "gpid": piece.gpid,
        "menu": sorted(item for t in piece.traits for item in t.menu() if item[1] not in hidden_keys),
        "reports": [t.type for t in piece.find("report")],
        "faces": [(t.items("images"), t.items("level_names"), t.state) for t in piece.find("emb2")],
        "basic": piece.basic.type,
        "facing": piece.find("rotate"),
        "mask": [(t.get("access"), t.get("mask_name"), t.state) for t in piece.find("obs")],
        "movers": piece.find("restrict"),
        "way back": [t.state for t in piece.find("sendto")],
        "properties": {name: properties[name] for name in properties.keys() - {"Step", "Stepping"}},
    }


@pytest.mark.parametrize("seed", range(2))
def test_a_piece_is_the_same_on_a_base_as_in_a_new_module(seed, tmp_path):
    units, setup, states = random_tables(seed)
    new = saved(own_base(tmp_path / "new", units, setup), "S")
    own_base(tmp_path)
    game = on_base(tmp_path, units, setup)
    added, resolved = saved(built(game), "S"), Project(game).load().units
    for id, state in states.items():
        assert as_players_know_it(added[id]) == as_players_know_it(new[id])
        assert read_state(added[id], resolved[id])[:2] == read_state(new[id], resolved[id])[:2] == state


def test_what_is_added_changes_nothing_of_the_base_and_has_no_faults(tmp_path):
    base = own_base(tmp_path)
    with_entry(base, "images/moved.png", entries(base)["images/unit-old.png"])
    module = built(on_base(tmp_path, *random_tables(0)[:2]))
    before, after = entries(base), entries(module)
    assert {name for name in before if before[name] != after[name]} <= {"buildFile.xml", "moduledata"}
    with read_module(base) as old, read_module(module) as new:
        assert old.prototypes.items() < new.prototypes.items()
    assert hexwright.check(module) == []


def test_new_units_use_the_dead_piles_of_a_base_that_has_theirs(tmp_path):
    own_base(tmp_path)
    with read_module(built(on_base(tmp_path, "id,nation\nnew,Blue", "unit,hex\nnew,0101"))) as module:
        assert [window.name for window in module.maps] == ["Main", "Eliminated"]


@pytest.mark.parametrize("prototypes", ["", "Unit"])
def test_a_new_counter_keeps_its_step_where_released_saves_have_it(prototypes, tmp_path):
    game = on_tiny(tmp_path, f"id,steps,prototypes\nnew,2,{prototypes}", "unit,hex,state\nnew,0101,reduced")
    assert saved(built(game), "S")["new"].find("emb2")[-1] == (RELEASED_LAYER, "2")


def test_a_block_is_face_up_and_warned_of_where_the_base_lacks_its_side(tmp_path):
    units = "id,nation,kind,steps\nnew,Blue,block,4\nmore,Blue,block,4"
    game = on_tiny(tmp_path, units, "unit,hex,state\nnew,0101,2 steps\nmore,0102", sides=["Allies"])
    (finding,) = (f for f in findings(game) if f.file == "units.csv")
    assert (finding.check, finding.severity, finding.facts) == ("face-up-block", "warning", {"side": "Blue"})
    piece = saved(built(game), "S")["new"]
    assert (piece.find("obs"), piece.find("rotate")[0].state) == ([], "2")


@pytest.mark.parametrize(
    ("access", "owner", "checks"), [("side:", "BLUE", []), ("player:", "", ["face-up-block"])]
)
def test_a_block_uses_the_mask_of_the_prototypes_that_it_names(access, owner, checks, tmp_path):
    units = "id,nation,kind,steps,prototypes\nnew,Blue,block,4,Unit"
    game = on_tiny(tmp_path, units, "unit,hex,state\nnew,0101,3 steps", sides=["BLUE"])
    in_editor(tmp_path / "base.vmod", "player:", access)
    assert [f.check for f in findings(game) if f.file == "units.csv"] == checks
    piece = saved(built(game), "S")["new"]
    ids = [t.id for t in piece.traits if t.id in ("obs", "emb2", "mark", "rotate")]
    assert ids == ["obs", "emb2", "mark", "rotate", "mark"]
    assert (piece.find("obs")[0].owner, piece.find("rotate")[0].state) == (owner, "3")


def test_a_block_whose_prototypes_have_no_mask_gets_one_outside_them(tmp_path):
    own_base(tmp_path, "id,nation\nold,Red")
    game = on_base(tmp_path, "id,nation,kind,prototypes\nnew,Blue,block,Type counter", "unit,hex\nnew,0101")
    piece = saved(built(game), "S")["new"]
    assert is_masked(piece) and [t.id for t in piece.traits[:4]] == ["restrict", "macro", "report", "obs"]
    assert [trait.get("text") for trait in piece.find("sendto")].count("Eliminate") == 1


def test_the_pack_has_the_step_that_a_row_gives_a_piece_of_the_base(tmp_path):
    own_base(tmp_path)
    game = on_base(tmp_path, "id\n", "unit,hex,state\nold,0202,reduced\nold,0101,Step=2\nold,0303")
    assert [step for _, step, _ in placements(game)] == [1, 1, 0]
    assert [len(unit.steps) for unit in hexwright.load(game).units] == [2]


def test_the_pack_has_the_state_in_which_a_set_up_of_the_base_has_its_pieces(tmp_path):
    units = "id,nation,kind,steps\nweak,Red,counter,3\nshown,Red,block,4\nhidden,Red,block,4"
    setup = "unit,hex,state\nweak,0101,1 step\nshown,0102,3 steps|revealed\nhidden,0103"
    game = imported(own_base(tmp_path, units, setup), tmp_path / "game")
    (game / "units.csv").write_text("id,name,kind\nshown,shown,block\nhidden,hidden,block\n")
    (scenario,) = (s for s in hexwright.load(game).scenarios if s.name == "S")
    assert [(p.unit, p.step, p.revealed) for p in scenario.placements] == [
        ("weak", 2, False), ("shown", 1, True), ("hidden", 0, False),
    ]  # fmt: skip


def test_a_piece_of_the_base_keeps_its_state_where_a_layer_changes_its_unit(tmp_path):
    game = on_tiny(tmp_path, "id,name,factors\nold,5 Cav,4-4", "unit,hex,state\nold,0202,reduced")
    in_editor(tmp_path / "base.vmod", "mark;Kind", "mark;Sort")
    edit(game / "game.yaml", "S: setup.csv", "S: {setup: setup.csv, options: Veterans}")
    append(
        game / "game.yaml",
        "layers: {Veterans: {patches: [{replace: units/old/factors, old: 4-4, new: 5-4}]}}",
    )
    assert placements(game)[-1] == ("old+veterans", 1, False)
    assert saved(built(game), "S")["5 Cav"].find("emb2")[0].state == "2"


def test_a_saved_piece_is_refreshed_where_its_row_sets_a_trait_that_it_lacks(tmp_path):
    module = tiny(tmp_path)
    in_editor(module, 'gpid="5"', 'gpid="15"')
    in_editor(module, "true;Step;", "true;Strength;")
    game = imported(module, tmp_path / "game")
    set_cells(game / "setups" / "scenario-1.csv", "u-5-cav", state="Strength=2")
    (layer,) = saved(built(game))["5 Cav"].find("emb2")
    assert (layer.get("name"), layer.state) == ("Strength", "2")
