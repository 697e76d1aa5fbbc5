"""The readable syntax of a trait."""

import json
import random
import re

import jsonschema
import pytest
import yaml
from lxml import etree

from hexwright.formats.yaml import parse_yaml
from hexwright.formats.yaml_writer import write_yaml
from hexwright.vassal.notation.layouts import list_layouts
from hexwright.vassal.notation.traits import TraitReader, TraitWriter, collect_key_numbers
from hexwright.vassal.pieces import Piece, PieceError
from hexwright.vassal.trait_table import TRAITS
from hexwright.vassal.trait_text import write_type
from hexwright.vassal.traits import Trait, make_trait
from support import DATA, ROOT, SHARED, run

ODD_TEXTS = [
    "", " ", "a;b", "a,b", "a:b|c", "x/y", "'quoted'", "it's", '"', "\\n", "a\\b", "{A > 1}", "$x$",
    "null", "~", "?",
    "<<", "#1", "a #b", "- a", "-", "a: b", "[x]", "*x", "&x", "!x", "%x", "@x", "0101", "yes", "line\nbreak",
    "tab\there", " padded ", "no\xa0break", "e\u0301", "\n\u0301", "日本語", "\u2028", "\u200b",
    "\U0001f3b2",
]  # fmt: skip


def read(text, key_numbers=None):
    findings = []
    tree = parse_yaml("traits:\n" + text, "game.yaml", findings)
    return TraitReader(findings, key_numbers).read_traits(tree["traits"]), findings


def read_one(text):
    (trait,), findings = read("- " + text)
    assert findings == []
    return trait


def show(*traits, key_numbers=None):
    return write_yaml(TraitWriter(key_numbers).show_traits(traits))


def count_verbatim(pieces):
    """How many of the pieces' traits are verbatim, having checked that all come back the same."""
    numbers = collect_key_numbers(trait for piece in pieces for trait in piece.traits)
    writer, count = TraitWriter(numbers), 0
    for piece in pieces:
        text = write_yaml(writer.show_traits(piece.traits))
        assert read(text, numbers) == (list(piece.traits), [])
        count += text.count("Verbatim:")
    return count


def list_pieces(build_file):
    pieces = []
    for element in etree.parse(build_file).iter(etree.Element):
        if element.tag.endswith(("PieceSlot", "CardSlot", "PrototypeDefinition")):
            try:
                pieces.append(Piece.from_slot(element.text or "", lenient=True))
            except PieceError:
                assert "reindented" in str(build_file) or not (element.text or "").startswith("+/")
    return pieces


@pytest.mark.parametrize(
    ("text", "type", "state"),
    [
        ("Delete: {text: Remove, key: Ctrl+D}", "delete;Remove;68,130;", ""),
        ("Delete: {key: {named: Delete}}", "delete;;57344,0,Delete;", ""),
        ("Delete: {key: Ctrl+key 521}", "delete;;521,130;", ""),
        ("Prototype: Unit", "prototype;Unit", ""),
        ("Menu Separator", "menuSeparator;;", ""),
        ("Marker: {Side: Red, Note: 'a,b;c'}", "mark;Side,Note", "Red,a\\,b;c"),
        ("Marker: {exact: yes}", "mark;exact", "yes"),
        ("Does Not Stack: {move: never, select: shift, ignore_grid: true}", "immob;ig;V;R;", ""),
        ("Can Rotate: {facings: any, angle: 30.0}", "rotate;1;;;;;;;;;;true", "30.0"),
        ("Can Rotate: {facing: 3}", "rotate;6;;;;;;;;;;;;true", "2"),
        (
            "Dynamic Property: {name: Crew, limits: {min: 0, max: 6}, "
            "commands: [{key: Less, add: -1}], value: 6}",
            "PROP;Crew;true,0,6,false;:57344\\,0\\,Less:I\\,-1;",
            "6",
        ),
        (
            "Dynamic Property: {commands: [{text: Pick, ask: Which, choices: [a, b]}]}",
            "PROP;;false,0,100,false;Pick::E\\,Which\\,a\\\\,b;",
            "",
        ),
        (
            "Mask: {image: back.png, access: [Red, Solo], owner_image: frame.png}",
            "obs;;back.png;;Gframe.png;?;sides:Red:Solo;;;false;;",
            "null;",
        ),
        (
            "Global Key Command: {send_key: Alt+F5, "
            "target: {zone: Sea, property: Hull, compare: '>'}, range: 2}",
            "globalkey;;;116,520;;true;2;true;true;;;-1;COUNTER|true|ZONE|||Sea||0|0||true|Hull||GREATER||;false;",
            "",
        ),
        ("Send To Location: {map: Main, zone: Port}", "sendto;;;Main;;0;0;;;0;0;0;0;;Z;Port;;;", ";;"),
        (
            "Action Button: {click_zone: [[0, 0], [9, 0], [9, -9]]}",
            "button;;0;0;0;0;;false;false;1;3;0;0;9;0;9;-9",
            "",
        ),
        (
            "Place Marker: {piece: [{Basic Piece: {name: Smoke}}, Delete]}",
            "placemark;;;+/null/delete\\;\\;\\;\tpiece\\;\\;\\;\\;Smoke/\tnull\\;0\\;0\\;\\;0;null;0;0;false;;;;0;"
            "false;false;;1",
            "",
        ),
        (
            "Place Marker: {from_palette: [Game Piece Palette, {Single Piece: Fort}]}",
            "placemark;;;VASSAL.build.module.PieceWindow/VASSAL.build.widget.PieceSlot:Fort;null;0;0;false;;;;0;"
            "false;false;;1",
            "",
        ),
        ("Clone: {extra: [new, '']}", "clone;;;;new;", ""),
        ("Clone: {key: Go, exact: {fields: 2, key_numbers: {Go: 57400}}}", "clone;;57400,0,Go", ""),
        ("Verbatim: {type: 'custom;1', state: x}", "custom;1", "x"),
    ],
)
def test_a_trait_and_its_text(text, type, state):
    assert read_one(text) == Trait(type, state)
    assert TraitWriter().show_trait(Trait(type, state)) == parse_yaml(f"t: [{text}]", "", [])["t"][0]


def test_traits_stand_in_the_editors_order():
    piece = make_trait("delete"), make_trait("piece", name="A")
    assert show(*piece) == "- Basic Piece: {name: A}\n- Delete\n"


def test_names_and_words_match_in_any_case():
    assert read_one("text label: {Font Size: 12, KEY: shift + ctrl + n, Vertical: Bottom}") == read_one(
        "Text Label: {font_size: 12, key: Ctrl+Shift+N, vertical: bottom}"
    )


@pytest.mark.parametrize("layout", list_layouts(), ids=lambda layout: layout.id)
def test_a_bare_trait_is_shown_bare(layout):
    names = [setting.name for setting in layout.settings]
    assert len(set(names)) == len(names)
    assert show(read_one(layout.kind.title)) == f"- {layout.kind.title}\n"


OLD_LAYER = Trait("emb2;;0;;Flip;2;F;;0;;;;1;false;0;0;a.png,b.png;,;true;;;;false;;1", "1;")


def test_an_old_layer_is_shown_as_one_of_today():
    text = " ".join(show(OLD_LAYER).split())
    assert "increase_text: Flip increase_key: Ctrl+F" in text
    assert text.endswith("exact: {fields: 24, state_fields: 2}")


def test_an_edit_wins_over_the_notes_of_exactness():
    (same_form,), _ = read(show(OLD_LAYER).replace("b.png", "c.png"))
    assert same_form == Trait(OLD_LAYER.type.replace("b.png", "c.png"), "1;")
    (upgraded,), _ = read(show(OLD_LAYER).replace("Ctrl+F", "Turn over"))
    assert (upgraded.get("up_key"), upgraded.get("version")) == ("57344,0,Turn over", "1")


def test_shared_key_numbers_stay_out_of_the_text():
    traits = [make_trait("delete", key="57400,0,Go"), make_trait("clone", key="57400,0,Go")]
    numbers = collect_key_numbers(traits)
    assert numbers == {"Go": 57400}
    assert show(*traits, key_numbers=numbers) == "- Clone: {key: Go}\n- Delete: {key: Go}\n"


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("Text Lable: {}", "did you mean 'Text Label'?"),
        ("Trigger: {}", "Trigger Action"),
        ("Text Label: {font_sise: 12}", "did you mean 'font_size'?"),
        ("Text Label: {vertical: botom}", "did you mean 'bottom'?"),
        ("Text Label: {color: olvie}", "did you mean 'olive'?"),
        ("Text Label: {font_size: big}", ""),
        ("Text Label: {text: Go, then stop}", "put quotes"),
        ("Text Label: {text: 'a\\'}", ""),
        ('Text Label: {text: "\\e"}', ""),
        ("Delete: {key: Crtl+D}", "did you mean 'Ctrl+D'?"),
        ("Delete: {key: Ctrl-D}", "did you mean 'Ctrl+D'?"),
        ("Delete: {key: Cmd+Del}", "did you mean 'Ctrl+Delete'?"),
        ("Delete: {key: Ctrl+}", "write a keystroke as"),
        ("Delete: {key: 'a, b'}", "as a list"),
        ("Delete: Remove", ""),
        ("{Delete: {}, key: Ctrl+D}", "indent"),
        ("Trigger Action: {filter: {A > 1}}", "put quotes"),
        ("Trigger Action: {loop: ture}", "did you mean 'true'?"),
        ("Dynamic Property: {commands: [{key: Go, ad: 1}]}", "did you mean 'add'?"),
        ("Dynamic Property: {commands: [{key: Go}]}", ""),
        ("Global Key Command: {target: {where: curent map}}", "did you mean 'current map'?"),
        ("Mask: {access: any sied}", "did you mean 'any side'?"),
        ("Place Marker: {piece: [Delete]}", ""),
        ("Place Marker: {piece: [Basic Peice]}", "did you mean 'Basic Piece'?"),
        ("Area Of Effect: {opacity: 101}", ""),
        ("Clone: {exact: {feilds: 2}}", "did you mean 'fields'?"),
    ],
)
def test_a_mistake_is_one_finding_at_its_line(text, hint):
    traits, (finding,) = read(f"- Clone\n- {text}\n- Delete")
    assert [trait.id for trait in traits] == ["delete", "clone"]
    assert (finding.check, finding.line) == ("invalid-trait", 3)
    assert hint in (finding.hint or "")


@pytest.mark.parametrize("text", ODD_TEXTS)
def test_any_text_survives_yaml(text):
    data = {"list": [text, [text], {"key": text}], "long": {"padding": "x" * 200, "key": text}}
    assert parse_yaml(write_yaml(data), "", []) == data


def test_traits_of_any_content_come_back_the_same():
    chance = random.Random(1)
    values = [
        *ODD_TEXTS,
        "true",
        "false",
        "0",
        "1",
        "-1",
        "1.5",
        "70,130",
        "57350,0,Go",
        "1,2,3",
        "99999999999",
    ]
    pieces = []
    for id in list(TRAITS) * 30:
        fields = list(make_trait(id).fields) + [""] * 2
        for _ in range(2):
            fields[chance.randrange(len(fields))] = chance.choice(values)
        state = chance.choice([TRAITS[id].state, chance.choice(values)])
        pieces.append(Piece((Trait(write_type(id, fields[: chance.randint(1, len(fields))]), state),)))
    assert count_verbatim(pieces) < len(pieces) / 3


def test_pieces_within_pieces_come_back_however_deep():
    piece = Piece((make_trait("piece"),))
    for _ in range(25):
        piece = Piece((make_trait("placemark", spec=piece.slot_text()), make_trait("piece")))
    assert count_verbatim([piece]) == 1


def test_our_own_pieces_are_never_verbatim(tmp_path):
    assert run("build", DATA / "sample", "-o", tmp_path, "--unpacked").exit_code == 0
    (build_file,) = tmp_path.rglob("buildFile.xml")
    pieces = list_pieces(build_file)
    assert pieces and count_verbatim(pieces) == 0


@pytest.mark.corpus
def test_hand_made_modules_come_back_the_same():
    build_files = list((SHARED / "corpus" / "modules").rglob("buildFile*"))
    assert build_files and sum(count_verbatim(list_pieces(file)) for file in build_files) <= 6


EXAMPLES = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / "traits.md").read_text("utf-8"), re.DOTALL)
GAME_SCHEMA = json.loads((ROOT / "schemas" / "game.schema.json").read_text("utf-8"))


def validate_game(text):
    jsonschema.validate({"format": 1, "id": "g", "name": "G"} | yaml.safe_load(text), GAME_SCHEMA)


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_manuals_examples_are_read_and_fit_the_schema(example):
    if example.startswith("- "):
        example = "piece_types:\n ship:\n  traits:\n" + re.sub("(?m)^-", "  -", example)
    validate_game(example)
    findings = []
    for piece_type in parse_yaml(example, "", findings)["piece_types"].values():
        assert TraitReader(findings).read_traits(piece_type["traits"])
    assert findings == []


def test_the_schema_refuses_a_misspelt_field():
    with pytest.raises(jsonschema.ValidationError):
        validate_game("piece_types: {ship: {traits: [{Text Label: {font_sise: 12}}]}}")
