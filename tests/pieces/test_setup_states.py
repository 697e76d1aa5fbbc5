"""States and leaders in set-up tables and lists, and in the pack."""

import json

import pytest

from games import findings, found, game
from hexwright.model.pieces import PieceState
from hexwright.resolve.pack import game_from_pack, read_pack
from support import run
from typed import TYPES, typed_game


def placed(folder):
    return game(folder).scenarios[0].placements


def places(folder):
    return [(one.unit.id, one.location.label, one.turn) for one in placed(folder)]


@pytest.mark.parametrize(
    ("unit", "text", "state"),
    [
        ("foot", "out of SUPPLY, Disrupted", PieceState(conditions=("Disrupted", "Out of supply"))),
        ("foot", "reduced; Fatigue 2", PieceState(1, numbers=(("Fatigue", 2),))),
        ("gun", "Fired|ammo=0|Fatigue: 0", PieceState(1, numbers=(("Ammo", 0),))),
        ("tank", "facing 3", PieceState(facing=2)),
        ("tank", "facing north-west", PieceState(facing=5)),
        ("tank", "SE", PieceState(facing=2)),
        ("tank", "facing 0304", PieceState(facing=3)),
        ("tank", "facing toward hex 0402", PieceState(facing=1)),
        ("spy", "revealed", PieceState(is_revealed=True)),
        ("wood", "2 steps, Spent, facing S", PieceState(1, conditions=("Spent",), facing=3)),
    ],
)
def test_a_state_is_read(tmp_path, unit, text, state):
    (placement,) = placed(typed_game(tmp_path, f'{unit},0303,,"{text}"'))
    assert placement.state == state


@pytest.mark.parametrize(
    ("orientation", "facing", "directions"),
    [
        ("flat", "6", "N NE SE S SW NW"),
        ("pointy", "6", "NE E SE SW W NW"),
        ("flat", "corners", "NE E SE SW W NW"),
        ("pointy", "corners", "N NE SE S SW NW"),
        ("pointy", "4", "N E S W"),
        ("flat", "12", "N NNE ENE E ESE SSE S SSW WSW W WNW NNW"),
    ],
)
def test_facings_fit_the_hexes(tmp_path, orientation, facing, directions):
    rows = "\n".join(f"mine,0303,,facing {direction}" for direction in directions.split()[:4])
    types = TYPES + f"  marker: {{facing: {facing}}}\n"
    placements = placed(typed_game(tmp_path, rows, types, orientation=orientation))
    assert placements[0].unit.piece_type.directions == directions.split()
    assert [one.state.facing for one in placements] == [0, 1, 2, 3]


def test_a_name_may_hold_a_comma(tmp_path):
    types = TYPES + '  marker: {conditions: ["Wet, cold", Wet], numbers: {"Mod 2": {min: -3}}}\n'
    (mine,) = placed(typed_game(tmp_path, 'mine,0303,,"wet, cold, Mod 2 -1"', types))
    assert (mine.state.conditions, mine.state.numbers) == (("Wet, cold",), (("Mod 2", -1),))


@pytest.mark.parametrize(
    ("row", "hint"),
    [
        ("foot,0303,,Disruptd", "did you mean 'Disrupted'?"),
        ("foot,0303,,reduced Disrupted", "put a comma between its parts: 'reduced, disrupted'"),
        ("foot,0303,,Fatigue 2 1 step", "put a comma between its parts: 'fatigue 2, 1 step'"),
        ("tank,0303,,full facing NE", "put a comma between its parts: 'full, facing ne'"),
        ("foot,0303,,reduced revealed", "it can be: full, reduced"),
        ("gun,0303,,fierd", "did you mean 'Fired'?"),
        ("foot,0303,,Fatige 2", "did you mean 'Fatigue 2'?"),
        ("foot,0303,,Fatigue 4", "Fatigue runs from 0 to 3"),
        ("foot,0303,,Fatigue", "Fatigue and a number"),
        ("foot,0303,,facing 2", "it can be: full, reduced"),
        ("tank,0303,,facing 7", "it can face 1 to 6, N, NE"),
        ("tank,0303,,facing E", "halfway between two facings"),
        ("tank,0303,,facing 0503", "halfway between two facings"),
        ("tank,0303,,facing 0303", "or another hex"),
        ("tank,Reserve,,facing 0303", "it is in no hex"),
    ],
)
def test_a_wrong_state_has_a_hint(tmp_path, row, hint):
    (finding,) = findings(typed_game(tmp_path, row))
    assert (finding.check, finding.line) == ("unknown-state", 2)
    assert hint in finding.hint


def test_a_wrong_hex_does_not_spoil_the_facing(tmp_path):
    assert found(typed_game(tmp_path, "tank,0909,,facing 0303")) == [("unknown-hex", "setup.csv", 2)]


def test_followers_take_their_leaders_place_and_turn(tmp_path):
    folder = typed_game(
        tmp_path, "foot,with Old Guard,,\nguard,With NEY,3,\nney,0404,3,\ntank,with foot,,0403"
    )
    assert [check for check, *_ in found(folder)] == ["unknown-state"]
    folder = typed_game(
        tmp_path, "foot,with Old Guard,,\nguard,With NEY,3,\nney,0404,3,\ntank,with foot,,facing 0405"
    )
    assert places(folder) == [(id, "0404", 3) for id in ("foot", "guard", "ney", "tank")]
    assert placed(folder)[-1].state.facing == 3


def test_a_follower_shares_a_free_set_up_or_a_box(tmp_path):
    ney, guard, _, gun = placed(
        typed_game(tmp_path, "ney,0101-0203,,\nguard,with ney,,\nfoot,Reserve,,\ngun,with foot,,")
    )
    assert (guard.area, gun.box) == (ney.area, "Reserve")
    assert len(guard.area.locations) == 6


@pytest.mark.parametrize(
    ("rows", "check", "line"),
    [
        ("foot,with Ney,,\ngun,with foot,,", "missing-leader", 2),
        ("foot,with Neyy,,", "unknown-unit", 2),
        ("foot,with foot,,", "missing-leader", 2),
        ("gun,with foot,,\nfoot,with ney,,\nney,with foot,,", "missing-leader", 3),
        ("mine,0101,,\nmine,0102,,\nfoot,with mine,,", "missing-leader", 4),
        ("ney,0101,,\nfoot,with ney,2,", "missing-leader", 3),
        ("ney,0909,,\nfoot,with ney,,", "unknown-hex", 2),
    ],
)
def test_a_mistake_about_a_leader_is_one_finding(tmp_path, rows, check, line):
    assert found(typed_game(tmp_path, rows)) == [(check, "setup.csv", line)]


@pytest.mark.parametrize(
    "text",
    [
        "With Ney: Old Guard (Disrupted, Fatigue 1)",
        "Old Guard (Disrupted) (Fatigue 1) with Ney.",
        "With Ney:\n  Old Guard (Fatigue 1, Disrupted)",
    ],
)
def test_a_list_has_states_and_leaders(tmp_path, text):
    folder = typed_game(
        tmp_path, f"0202: Ney, A Squadron (facing NE), 1st Battery (Fired)\n{text}", file="a.txt"
    )
    assert found(folder) == []
    _, tank, gun, guard = placed(folder)
    assert (tank.state.facing, gun.state.steps_lost, guard.hex.label) == (1, 1, "0202")
    assert guard.state == PieceState(conditions=("Disrupted",), numbers=(("Fatigue", 1),))


@pytest.mark.parametrize(
    "text", ["Old Guard: with Ney", "Old Guard (with Ney)", "Old Guard stacked with Ney"]
)
def test_a_list_may_put_the_leader_after_the_unit(tmp_path, text):
    folder = typed_game(tmp_path, f"{text}\nTurn 2:\n0202: Ney", file="a.txt")
    assert places(folder) == [("guard", "0202", 2), ("ney", "0202", 2)]


def test_the_pack_holds_types_and_states(tmp_path):
    rows = 'gun,0202,,"Fired, Ammo 2, Disrupted"\nspy,0303,,"facing E, revealed"'
    folder = typed_game(tmp_path / "game", rows, orientation="pointy")
    assert run("build", folder, "-o", tmp_path).exit_code == 0
    path = tmp_path / "test.pack.json"
    pack = json.loads(path.read_text("utf-8"))
    unit = next(unit for unit in pack["units"] if unit["id"] == "gun")
    assert (unit["kind"], unit["piece_type"], unit["back"]) == ("counter", "gun", "Fired")
    gun, _ = pack["scenarios"][0]["placements"]
    assert (gun["step"], gun["conditions"], gun["numbers"]) == (1, ["Disrupted"], {"Fatigue": 0, "Ammo": 2})

    for read, written in zip(
        game_from_pack(read_pack(path)).scenarios[0].placements, placed(folder), strict=True
    ):
        assert read.state == written.state
        assert read.unit.piece_type.bearings == written.unit.piece_type.bearings
        assert read.unit.full_steps == written.unit.full_steps
