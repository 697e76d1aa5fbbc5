"""`piece_types`, and the columns that change one unit's type."""

import pytest

from games import findings, found, game
from typed import TYPES, TYPES_LINE, UNITS, typed_game

PLAIN = "id,nation,kind\nfoot,Arland,\n"


def test_a_type_has_what_it_is_like(tmp_path):
    units = game(typed_game(tmp_path)).units
    spy = units["spy"].piece_type
    assert (spy.kind, spy.ancestors, spy.facings) == ("counter", ("tank", "counter"), 6)
    assert spy.state_names == ["Disrupted", "Out of supply", "Fatigue"]
    assert units["mine"].piece_type.state_names == ["Armed"]
    assert not units["mine"].piece_type.is_unit
    assert not units["tank"].piece_type.is_concealed


def test_a_type_changes_only_what_it_states(tmp_path):
    types = """piece_types:
      late: {like: early, conditions: [{shaken: {text: X}}, Routed], numbers: {morale: {max: 4}}, facing: no}
      early: {conditions: {Shaken: {color: red}}, numbers: {Morale: 3}, facing: 4, sends: reserve}
    """
    late = game(typed_game(tmp_path, types=types, units=PLAIN)).piece_types["late"]
    assert [(one.name, one.color, one.text) for one in late.conditions] == [
        ("Shaken", "#ff0000", "X"),
        ("Routed", None, None),
    ]
    assert [(one.name, one.start, one.most) for one in late.numbers] == [("Morale", 3, 4)]
    assert (late.facings, late.sends) == (0, ("Reserve",))


@pytest.mark.parametrize(
    ("entries", "check", "line"),
    [
        ("a: {like: a}", "type-cycle", 1),
        ("c: {like: a}\n  a: {like: b}\n  b: {like: A}", "type-cycle", 2),
        ("counter: {like: counter}", "type-cycle", 1),
        ("block: {like: counter}", "invalid-value", 1),
        ("a: {like: countr}\n  b: {like: a}", "unknown-type", 1),
        ("a: {facing: six}", "invalid-value", 1),
        ("a: {conditions: [[x]]}", "invalid-value", 1),
        ("a: {conditions: {X: {image: no.png}}}", "missing-image", 1),
        ("a: {numbers: {X: {start: 5, max: 3}}}", "invalid-value", 1),
        ("a: {conditions: X}\n  b: {like: a, numbers: x}\n  c: b", "duplicate-id", 2),
        ("a: {places: fot}", "unknown-unit", 1),
        ("a: {sends: Reserv}", "unknown-box", 1),
        ("a: {}\n  A: {}", "duplicate-id", 2),
    ],
)
def test_a_mistake_is_one_finding_at_its_line(tmp_path, entries, check, line):
    folder = typed_game(tmp_path, types=f"piece_types:\n  {entries}\n", units=PLAIN)
    assert found(folder) == [(check, "game.yaml", TYPES_LINE + line)]


def test_a_broken_type_is_not_reported_again_by_its_states(tmp_path):
    types = TYPES.replace("gun: {", "gun: {like: gun, ")
    assert [check for check, *_ in found(typed_game(tmp_path, "gun,0202,,Disrupted", types))] == [
        "type-cycle"
    ]


@pytest.mark.parametrize("types", ["", TYPES])
def test_an_unknown_kind_keeps_its_released_fingerprint(tmp_path, types):
    (finding,) = findings(typed_game(tmp_path, types=types, units="id,nation,kind\nfoot,Arland,Blok\n"))
    assert (finding.check, finding.fingerprint) == ("invalid-value", "c1128678aed5b7a0")
    assert finding.hint == "did you mean 'block'?"


def test_a_long_chain_of_types_is_resolved(tmp_path):
    chain = "".join(f"  t{n}: t{n + 1}\n" for n in range(1500))
    folder = typed_game(tmp_path, types=f"piece_types:\n{chain}  t1500: marker\n", units=PLAIN)
    assert game(folder).piece_types["t0"].kind == "marker"


def test_columns_change_one_unit_and_stay_properties(tmp_path):
    units = """id,nation,factors,reduced,Reduced name,hidden,facing,range
foot,Arland,4-4,2-4,Cadre,Yes,6.0,3
odd,Arland,4-4,,Cadre,partly,north,2-5
"""
    foot, odd = game(typed_game(tmp_path, types="", units=units)).units.values()
    assert foot.piece_type.title == "counter (facing 6, hidden, range 3)"
    assert (foot.piece_type.back, foot.full_steps, foot.properties["hidden"]) == ("Cadre", 2, "Yes")
    assert (odd.piece_type.title, odd.piece_type.back, len(odd.faces)) == ("counter", None, 1)


def test_a_back_that_cannot_be_shown_is_a_condition(tmp_path):
    units = UNITS + "siege,Siege,Arland,gun,artillery,,,3-1|2-1|1-1,\nbare,Bare,Arland,gun,artillery,1-1,,,\n"
    units = game(typed_game(tmp_path, units=units)).units
    assert units["wood"].piece_type.state_names == ["Disrupted", "Spent"]
    assert (units["siege"].piece_type.back, units["siege"].full_steps) == (None, 3)
    assert units["siege"].piece_type.conditions[-1].name == "Fired"
    assert (len(units["bare"].faces), units["bare"].full_steps) == (2, 1)


def test_a_layer_may_change_a_units_type(tmp_path):
    layers = """layers:
      Errata: {kind: erratum, patches: [{replace: units/gun/kind, old: gun, new: tank}]}
    """
    (gun,) = game(typed_game(tmp_path, "gun,0202,,facing 2", more=layers)).scenarios[0].placements
    assert (gun.unit.piece_type.name, gun.state.facing) == ("tank", 1)
