import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from hexwright.findings import CallError
from hexwright.vassal.keys import describe_key, named_key, parse_keystroke
from hexwright.vassal.pieces import Piece, PieceError
from hexwright.vassal.text import guard_text, remove_guards, simplify_name
from hexwright.vassal.trait_table import TRAITS
from hexwright.vassal.traits import Trait, encode_property_command, make_marker, make_trait
from support import DATA, ctrl

VECTORS = json.loads((DATA / "vassal" / "traits.json").read_text("utf-8"))
BASIC = make_trait("piece", name="One")


def test_traits_are_written_back_as_the_engine_does():
    for kind in VECTORS["traits"]:
        for case in kind["cases"]:
            assert Trait(case["inputType"]).canonical().type == case["type"]


def test_the_table_has_as_many_fields_as_the_engine_writes():
    for kind in VECTORS["traits"]:
        default = Trait(kind["default"]["type"])
        assert len(default.fields) == len(default.kind.fields) or default.id in ("table", "propertysheet")
        assert kind["default"]["state"] in (None, make_trait(default.id).state)


def test_pieces_are_built_and_expanded_as_the_engine_does():
    with zipfile.ZipFile(DATA / "vassal" / "saves" / "tiny.vmod") as module:
        definition = etree.fromstring(module.read("buildFile.xml")).findtext(".//*[@name='Unit']")
    for case in VECTORS["pieces"]:
        built = Piece.from_slot(case["built"]["addPiece"])
        assert (built.type, built.state) == (case["built"]["type"], case["built"]["state"])
        assert built.slot_text("1") == case["built"]["addPiece"]
        given_types = [case["base"], *(t[0] for t in case["traitsInnermostFirst"])]
        assert [t.canonical().type for t in built.traits] == [
            Trait(t).canonical().type for t in given_types[::-1]
        ]
        expanded = built.expanded({"Unit": Piece.from_slot(definition)})
        assert expanded.slot_text("1") == case["expanded"]["addPiece"]


def test_a_new_trait_has_every_field_and_no_live_key():
    layer = make_trait("emb2", state="2", images=["a,b.png", "c.png"], up_key=ctrl("F"), loop=False)
    assert (layer.items("images"), layer.get("up_key"), layer.flag("loop")) == (
        ["a,b.png", "c.png"],
        "70,130",
        False,
    )
    assert layer.canonical() == layer
    for id in TRAITS:
        assert not any(value for field, value in make_trait(id).named_fields() if field.kind == "key")
    assert make_trait("prototype", name="Unit").type == "prototype;Unit"
    assert (
        make_trait("rotate", facings=1, key=ctrl("R"), text="Turn").type == "rotate;1;82,130;Turn;;;;;;;;true"
    )
    steps = make_trait("PROP", name="Steps", commands=[encode_property_command("Up", ctrl("U"), "I", "1")])
    assert steps.get("commands") == "Up:85\\,130:I\\,1"
    with pytest.raises(KeyError, match="colour"):
        make_trait("label", colour="0,0,0")


def test_unknown_traits_and_extra_fields_are_kept():
    text = "+/null/mine;'a';b\tdelete;Go;68,130;;extra\\\tpiece;;;;x/s\t\\\tnull;0;0;;0"
    piece = Piece.from_slot(text)
    assert piece.slot_text() == text
    assert piece.traits[1].with_fields(text="Off").type == "delete;Off;68,130;;extra"


def test_keys():
    assert (parse_keystroke("Ctrl+Shift+F"), describe_key("70,195"), describe_key("57399,0,go")) == (
        "70,195",
        "Ctrl+Shift+F",
        "go",
    )
    with pytest.raises(ValueError, match="commas"):
        named_key("a,b")


def test_placing_keeps_the_gpid_and_properties():
    piece = Piece((BASIC.with_state("null;0;0;7;1;k;v"),)).placed("A;B", 3, -4)
    assert (piece.position, piece.gpid, piece.state) == (("A;B", 3, -4), "7", "A\\;B;3;-4;7;1;k;v")
    assert piece.placed(None, 0, 0, "9").state == "null;0;0;9;1;k;v"


def test_expansion_takes_parameters_and_survives_cycles():
    prototypes = {"P": Piece((make_marker({"a": "$v$"}), Trait("prototype;P"), Trait("cmt;x"), BASIC))}
    piece = Piece((Trait("prototype;P;v=3"), Trait("prototype;Gone"), BASIC))
    assert piece.expanded(prototypes).traits == (make_marker({"a": "3"}), BASIC)


def test_expansion_is_bounded():
    prototypes = {str(n): Piece((Trait(f"prototype;{n + 1}"),) * 2 + (BASIC,)) for n in range(40)}
    with pytest.raises(PieceError, match="nest"):
        prototypes["0"].expanded(prototypes)


@given(st.text("+/\t\\;'ap", max_size=20))
def test_any_text_gives_a_piece_or_an_error(text):
    try:
        piece = Piece.from_slot("+/" + text)
    except PieceError:
        return
    assert piece.traits and piece.placed("M", 1, 2).position == ("M", 1, 2)


@given(st.text("a{}$<>;/,'\\&\" ", max_size=12))
def test_users_text_survives(text):
    piece = Piece(
        (
            make_marker({"a": guard_text(text), "b": guard_text(text)}),
            make_trait("piece", name=guard_text(text)),
        )
    )
    back = Piece.from_slot(piece.slot_text())
    assert [remove_guards(t) for t in (back.name, *back.properties().values())] == [text] * 3


def test_guards():
    assert guard_text("<HTML>a\nb &amp; c") == "\u200b<HTML>a b &\u200bamp; c"
    assert simplify_name("{East}/West; $1$") == "East West 1"
    with pytest.raises(CallError, match="001B"):
        guard_text("a\x1b")
