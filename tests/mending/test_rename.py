"""`hexwright rename`."""

import pytest

import hexwright
from based import entries
from hexwright.modules.opening import read_save
from hexwright.modules.renaming.texts import TextRenamer
from hexwright.vassal.commands import AddDeck, AddStack, SetProperty, list_deck_fields
from hexwright.vassal.pieces import Position
from hexwright.vassal.traits import encode_property_command, make_marker, make_trait
from mending.mendable import M, add, change, piece, prototype, read_setup, slot, write_extension, write_module
from support import ctrl, run

NAMES = {
    "map": {"Main": "West"}, "zone": {"Dead": "Lost"}, "property": {"Size": "Weight", "Hits": "Hit count"},
    "image": {"a.png": "b.png"},
}  # fmt: skip
RENAMES = [
    ("prototype", "Trooper", "Foot; or horse"), ("map", "Main", "West/Front, 1"),
    ("zone", "Dead", "Lost|Gone"),
    ("deck", "Events", "Fate"), ("property", "Size", "Größe 2"), ("property", "Losses", "Toll"),
    ("image", "unit.png", "foot 1.png"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("role", "text", "new"),
    [
        ("words", '{CurrentMap=="Main" && "Dead" != OldZone}', '{CurrentMap=="West" && "Lost" != OldZone}'),
        ("words", '{GetProperty("CurrentMap") == "Main"}', '{GetProperty("CurrentMap") == "West"}'),
        ("words", '{CurrentMap.equals("Main")}', '{CurrentMap.equals("West")}'),
        ("words", '{previousMap.toString().equals("Main")}', '{previousMap.toString().equals("West")}'),
        ("words", '{GetProperty("OldZone").equals("Dead")}', '{GetProperty("OldZone").equals("Lost")}'),
        ("words", '{"Dead".equals(GetString("OldZone"))}', '{"Lost".equals(GetString("OldZone"))}'),
        ("words", '{"Main" == GetProperty("OldMap")}', '{"West" == GetProperty("OldMap")}'),
        ("words", '{mapName.trim() != "Main"}', '{mapName.trim() != "West"}'),
        ("words", '{OldMap.equalsIgnoreCase("Main")}', '{OldMap.equalsIgnoreCase("West")}'),
        ("words", '{Size.toString() + "Size.trim()"}', '{Weight.toString() + "Size.trim()"}'),
        ("words", '{"$CurrentMap$" == "Main"}', '{"$CurrentMap$" == "West"}'),
        ("words", '{GetZoneProperty("Size", "Dead", "Main")}', '{GetZoneProperty("Weight", "Lost", "West")}'),
        (
            "words",
            r'{Count("{OldMap == \"Main\" && Size > 1}")}',
            r'{Count("{OldMap == \"West\" && Weight > 1}")}',
        ),
        ("words", '{Sum("Size", "CurrentZone = Dead")}', '{Sum("Weight", "CurrentZone = Lost")}'),
        ("words", "{Size + Sizes + x.Size + Hits}", '{Weight + Sizes + x.Size + GetProperty("Hit count")}'),
        ("words", "Size is $Size$, $a$Size$b$", "Size is $Weight$, $a$Size$b$"),
        ("map", '{Side == "Red" ? "Main" : "East"}', '{Side == "Red" ? "West" : "East"}'),
        (
            "filter",
            "CurrentMap = Main && Size>=2 || A=$Size$",
            "CurrentMap = West && Weight>=2 || A=$Weight$",
        ),
        ("words", "<html><img src='a.png'><img src='aa.png'>", "<html><img src='b.png'><img src='aa.png'>"),
    ],
)
def test_a_name_is_followed_into_a_text(role, text, new):
    renamer = TextRenamer(NAMES)
    assert (renamer.rewrite(text, role), renamer.doubts) == (new, [])


@pytest.mark.parametrize(
    ("role", "text"),
    [
        ("words", '{Home == "Main"}'), ("map", '{"Ma" + Ending}'), ("map", "Ma$Ending$"), ("value", "Dead"),
        ("filter", "CurrentZone =~ Dead|Hurt"), ("words", '{GetProperty("Hit" + s)}'),
        ("words", '{Home.toString().equals("Main")}'),
        ("unknown", "smoke;Main;1"), ("map", '{(a ? "Main" : "Far") + " Hand"}'),
    ],
)  # fmt: skip
def test_what_may_be_the_name_is_left_and_told(role, text):
    renamer = TextRenamer(NAMES, place="Guards")
    assert (renamer.rewrite(text, role), renamer.doubts) == (text, [(text, "Guards")])


def write_tangled_module(path):
    """A module that names each thing of RENAMES in several ways."""
    traits = (
        make_trait("sendto", key=ctrl("K"), map="Main", mode="Z", zone="Dead"),
        make_trait("return", key=ctrl("D"), deck="Events"),
        make_trait(
            "setprop", name="Losses", level="Named Zone", place="Dead",
            commands=[encode_property_command("", ctrl("L"), "I", "{Size}")],
        ),
        make_trait(
            "globalkey", key=ctrl("G"), target="COUNTER|true|ZONE|Main||Dead||0|0||true|Size|2|EQUALS||"
        ),
        make_trait(
            "calcProp", name="Sum",
            expression='{Size + Events_numPieces + GetZoneProperty("Losses", "Dead", "Main")}',
        ),
        make_trait("emb2", name="Pips", images=["", "unit.png"], follow=True, followed="Size"),
        make_marker({"Size": "2"}),
    )  # fmt: skip
    use = make_trait("prototype", name="Trooper")
    dig = make_trait("placemark", key=ctrl("P"), gpid="2", spec=piece("Trench", use).slot_text())
    commands = [
        add(1, 1, piece("Guards", dig, *traits)),
        AddStack("2", Position("Main", 51, 50), ("1",)),
        add(3, 3, piece("Rain")),
        AddDeck("4", Position("Main", 200, 200), ("3",), list_deck_fields({"name": "Events"})),
        SetProperty("Losses\tDead\tLand\tMain", "5", ""),
    ]
    slots = slot(1, piece("Guards", dig, use)) + slot(3, piece("Rain"))
    on_map = f"""<{M}map.DrawPile name="Events" x="200" y="200"/>
<{M}map.MassKeyCommand name="Rally" filter="CurrentZone = Dead &amp;&amp; Size > 1" icon="unit.png"/>"""
    page = {"help.html": b'<img src="unit.png">'}
    return write_module(path, slots, commands, prototype("Trooper", *traits), on_map, entries=page)


def read_all_text(module):
    return (
        entries(module)["buildFile.xml"].decode()
        + read_setup(module).text
        + str(entries(module)["help.html"])
    )


@pytest.mark.parametrize(("kind", "old", "new"), RENAMES)
def test_no_trace_of_the_old_name_is_left_and_renaming_back_undoes_it(tmp_path, kind, old, new):
    module = write_tangled_module(tmp_path / "raid.vmod")
    out, account = change("rename", module, kind, old.upper(), new)
    assert old not in read_all_text(out)
    assert account["left"] == []
    assert [each.check for each in hexwright.check(out)] == [each.check for each in hexwright.check(module)]
    if kind != "property":
        assert run("diff", module, change("rename", out, kind, new, old)[0]).exit_code == 0


def test_a_value_that_may_be_the_name_is_told_with_its_places(tmp_path):
    slots = slot(1, piece("Fleet", make_marker({"Home": "Main"})))
    module = write_module(tmp_path / "raid.vmod", slots, [SetProperty("Last", "Main")])
    (left,) = change("rename", module, "map", "Main", "West")[1]["left"]
    assert left["where"] == "Pieces > All > Fleet [Single Piece]"
    assert left["message"].endswith("Main (and in 1 more: 'june.vsav > Last [Global Property]')")


def test_a_loose_save_is_renamed_in(tmp_path):
    (tmp_path / "game.vsav").write_bytes(entries(write_tangled_module(tmp_path / "raid.vmod"))["june.vsav"])
    out, _ = change("rename", tmp_path / "game.vsav", "map", "Main", "West")
    assert {saved.position.map for saved in read_save(out).pieces} == {"West"}
    assert read_save(out).all(SetProperty) == [SetProperty("Losses\tDead\tLand\tWest", "5", "")]


def test_an_extension_is_told_of_and_renamed_in(tmp_path):
    module = write_tangled_module(tmp_path / "raid.vmod")
    extension = write_extension(tmp_path / "more.vmdx", f"<{M}map.Zoomer/>", target=f"{M}Map:Main")
    assert [deed["where"] for deed in change("rename", module, "map", "Main", "West")[1]["left"]] == [
        "more.vmdx"
    ]
    assert b"Map:West" in entries(change("rename", extension, "map", "Main", "West")[0])["buildFile"]


def test_references_to_a_lost_name_can_be_turned_to_a_present_one(tmp_path):
    guards = piece("Guards", make_trait("prototype", name="Unit"))
    module = write_module(tmp_path / "raid.vmod", slot(1, guards), prototypes=prototype("Combat Unit"))
    assert hexwright.check(change("rename", module, "prototype", "Unit", "Combat Unit")[0]) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("map", "Mian", "West"), "did you mean 'Main'?"), (("property", "Size", "Sum"), "'Sum' already"),
        (("zone", "Dead", "$a$"), "cannot have '$'"), (("property", "CurrentMap", "A"), "its own use"),
        (("image", "unit.png", "../a.png"), "cannot have '..'"), (("map", "Main", ""), "a different one"),
    ],
)  # fmt: skip
def test_a_rename_that_would_do_harm_is_refused(tmp_path, arguments, message):
    result = run(
        "rename", write_tangled_module(tmp_path / "raid.vmod"), *arguments, "-o", tmp_path / "new.vmod"
    )
    assert (result.exit_code, message in result.output, (tmp_path / "new.vmod").exists()) == (2, True, False)
