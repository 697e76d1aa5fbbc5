import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.checks.modules import check_module
from hexwright.findings import Report, Source
from hexwright.modules.opening import read_extended_name
from hexwright.vassal.archive import Metadata, zip_bytes
from hexwright.vassal.boards import BoardChoice
from hexwright.vassal.commands import OtherCommand, Player, SetBoards
from hexwright.vassal.saves import parse_save, write_save
from hexwright.vassal.traits import make_trait
from module_checks.sample import (
    BUILD,
    FORT,
    GRID,
    GUARDS,
    IMAGES,
    UNIT,
    M,
    W,
    commands,
    save,
    write_extension,
    write_module,
)  # fmt: skip
from support import ctrl

NO_SETUP = (f'<{M}PredefinedSetup name="June" file="june.vsav"/>', "")
END_PROTOTYPES = f"</{M}PrototypesContainer>"


def prototype(name, *traits):
    text = FORT._replace(traits=(*traits, make_trait("piece"))).slot_text()
    return (
        END_PROTOTYPES,
        f'<{M}PrototypeDefinition name="{name}">{text}</{M}PrototypeDefinition>{END_PROTOTYPES}',
    )


def on_fort(*traits):
    return FORT.slot_text(), FORT._replace(traits=(*traits, *FORT.traits)).slot_text()


def findings(tmp_path, *edits, entries=None):
    return check_module(write_module(tmp_path / "a.vmod", *edits, entries=entries)).findings


def test_the_sample_is_sound(tmp_path):
    report = check_module(write_module(tmp_path / "a.vmod"))
    assert (report.findings, report.skipped) == ((), ())


BROKEN_BUILDS = [
    ("undefined-prototype", "error", "did you mean 'Unit'", [on_fort(make_trait("prototype", name="Unti"))]),
    (
        "prototype-cycle",
        "error",
        "A > B > A",
        [
            prototype("B", make_trait("prototype", name="A")),
            prototype("A", make_trait("prototype", name="B")),
            on_fort(make_trait("prototype", name="B")),
        ],
    ),
    (
        "duplicate-prototype",
        "warning",
        "'A'",
        [prototype("A"), prototype("A"), on_fort(make_trait("prototype", name="A"))],
    ),
    ("unused-prototype", "note", "'A'", [prototype("A")]),
    ("prototype-substitution", "warning", "'Unit'", [("prototype;Unit\t", "prototype;Unit;\t")]),
    ("broken-piece", "error", "states for only 1", [(";Guards/\t", ";Guards/")]),
    ("broken-piece", "error", "form", [(";Fort/", ";Fort\\/")]),
    ("broken-piece", "error", "CDATA", [(FORT.slot_text(), f"<![CDATA[{FORT.slot_text()}]]>")]),
    ("broken-piece", "error", "formatter", [("\t", "\n   ")]),
    (
        "broken-piece",
        "error",
        "more states",
        [("prototype;Unit\t", "prototype;Unit\tcmt;a\\\\\t"), (";Guards/\t", ";Guards/\t\\\t")],
    ),
    (
        "unknown-trait",
        "error",
        "did you mean 'delete'",
        [on_fort(make_trait("delete")._replace(type="delte;x"))],
    ),
    ("unknown-trait", "error", "'calcProp'", [on_fort(make_trait("delete")._replace(type="calcProp"))]),
    ("duplicate-gpid", "error", "gpid 1", [('gpid="2"', 'gpid="1"')]),
    ("duplicate-gpid", "error", "gpid 3", [('gpid="2"', 'gpid="3"')]),
    ("missing-gpid", "warning", "no gpid", [('gpid="2"', "")]),
    ("missing-gpid", "warning", "not below", [('gpid="2"', 'gpid="9"')]),
    ("layer-level", "warning", "level 3 of 1", [on_fort(make_trait("emb2", "3", images=["back.png"]))]),
    ("layer-level", "warning", "version 0", [on_fort(make_trait("emb2", version=0, up_key=ctrl("U")))]),
    ("mask-style", "error", "no image", [("Mask;I;", "Mask;G;")]),
    ("outside-mask", "note", "Can Rotate", [on_fort(make_trait("rotate"), make_trait("obs"))]),
    (
        "outside-mask",
        "note",
        "Layer",
        [on_fort(make_trait("emb2", images=["back.png"], only_if="Side"), make_trait("obs"))],
    ),
    ("key-clash", "note", "Ctrl+F is the key of 'Flip' and 'Kill'", [("Kill;75", "Kill;70")]),
    ("side-not-in-roster", "warning", "did you mean 'Red'", [("sides:Red", "sides:red")]),
    ("undefined-map", "warning", "'Mian'", [(";Main;", ";Mian;")]),
    ("unknown-board", "error", "no board 'Sea'", [('owningBoard="Land"', 'owningBoard="Sea"')]),
    (
        "unknown-board",
        "error",
        "no board 'Sea'",
        [(f"<{M}map.BoardPicker>", f"<{M}map.BoardPicker><setup>MainBoardPicker\tSea\t0\t0</setup>")],
    ),
    ("undefined-location", "error", "'202'", [('"0202"', '"202"')]),
    ("undefined-location", "warning", "off the board", [('"0202"', '"9902"')]),
    ("undefined-destination", "error", "no zone 'Dead'", [('name="Dead"', 'name="Gone"')]),
    (
        "undefined-destination",
        "error",
        "no location 'A1'",
        [
            on_fort(
                make_trait("sendto", key=ctrl("S"), mode="G", map="Main", board="Land", grid_location="A1")
            )
        ],
    ),
    (
        "unused-prototype",
        "note",
        "which has 1 fault",
        [prototype("A", make_trait("sendto", key=ctrl("S"), mode="R", region="X"))],
    ),
    ("undefined-deck", "error", "'Events'", [('name="Events"', 'name="Cards"')]),
    ("undefined-marker", "error", "'Keep' is placed instead", [('entryName="Fort"', 'entryName="Keep"')]),
    (
        "undefined-marker",
        "error",
        "no piece at 'Pieces > Fort'",
        [(f"{W}PieceSlot:Fort", f"{W}ListWidget/{W}PieceSlot:Fort".replace("/", "\\/"))],
    ),
    (
        "missing-entry",
        "warning",
        "help file",
        [(f"<{M}Map ", f'<{M}documentation.HelpFile fileName="Intro.html"/><{M}Map ')],
    ),
    ("missing-encoder", "error", "BasicCommandEncoder", [(f"<{M}BasicCommandEncoder/>", "")]),
    ("bad-number", "error", "x is '350.0'", [('x="350"', 'x="350.0"')]),
    ("bad-number", "error", "x0 is '40.5'", [('x0="40"', 'x0="40.5"')]),
    (
        "duplicate-component",
        "warning",
        "decks",
        [(f"</{M}Map>", f'<{M}map.DrawPile name="Events"/></{M}Map>')],
    ),
    ("inert-map", "warning", "moved", [(f"<{M}map.PieceMover/>", "")]),
    ("undefined-layer", "note", "'Units'", [("Forts,Units", "Forts,Troops")]),
    ("undefined-shader", "warning", "'Fog'", [('name="Fog"', 'name="Mist"')]),
    ("undefined-button", "warning", "'Roll'", [('text="Roll"', 'text="Throw"')]),
    ("missing-image", "error", "differs only in case", [("front.png;Fort", "Front.PNG;Fort")]),
    ("missing-image", "warning", "'d6.png'", [('text="Roll"', 'text="Roll" icon="d6.png"')]),
    (
        "missing-image",
        "error",
        "'in.png'",
        [on_fort(make_trait("replace", gpid="4", spec="+/null/piece;;;in.png;In/null;0;0"))],
    ),
    ("beanshell-syntax", "error", "nothing follows '>'", [("{Size &gt; 1}", "{Size &gt;}")]),
    ("unpaired-dollar", "warning", "$location flips", [("$location$", "$location")]),
    ("undefined-property", "warning", "did you mean 'Size'", [("{Size * 2}", "{size * 2}")]),
    ("undefined-global-property", "error", "'Points'", [('name="Points"', 'name="VP"')]),
    ("non-numeric-property", "warning", "'big'", [("Units,2", "Units,big")]),
    ("endless-loop", "warning", "Double > Double", [("{Size * 2}", "{Double * 2}")]),
    (
        "endless-loop",
        "warning",
        "Ctrl+A > Ctrl+A",
        [on_fort(make_trait("macro", key=ctrl("A"), send_keys=[ctrl("A")]))],
    ),
    ("unhandled-key", "note", "'score'", [("score:I", "scores:I")]),
]


@pytest.mark.parametrize(
    ("check", "severity", "words", "edits"), BROKEN_BUILDS, ids=[b[0] for b in BROKEN_BUILDS]
)
def test_one_break_is_one_finding(tmp_path, check, severity, words, edits):
    found = [f for f in findings(tmp_path, NO_SETUP, *edits) if f.severity != "note" or severity == "note"]
    assert [(f.check, f.severity) for f in found] == [(check, severity)]
    assert words in f"{found[0].message} {found[0].hint}"
    assert found[0].line and found[0].where


def bare(text):
    return zip_bytes({"savedGame": text.encode()})


TEXT = parse_save(save(), Source("")).text
BROKEN_FILES = [
    ("missing-entry", "error", "june.vsav", {"june.vsav": None}),
    ("missing-image", "error", "map.png", {"images/map.png": None}),
    ("unused-image", "note", "old.png", {"images/old.png": b""}),
    ("broken-image", "error", "damaged", {"images/front.png": b"<html>"}),
    ("wrong-build-file", "error", "'buildFile'", {"moduledata": Metadata("Sample", "1", "", "3.4.2").xml()}),
    ("malformed-file", "error", "damaged", {"june.vsav": bare("!VCSKa5zz")}),
    ("broken-save", "error", "line break", {"june.vsav": bare(TEXT + "\n")}),
    ("broken-save", "error", "no earlier piece", {"june.vsav": save(commands()[::-1])}),
    ("broken-save", "error", "used twice", {"june.vsav": save(commands()[:1] + commands())}),
    ("broken-piece", "error", "states", {"june.vsav": save([OtherCommand("+/1/mark;a\tpiece;;;;/b")])}),
    ("undefined-map", "error", "'Old'", {"june.vsav": save(commands(map="Old"))}),
    ("unknown-board", "error", "'Sea'", {"june.vsav": save([SetBoards("Map0", [BoardChoice("Sea")])])}),
    ("orphan-piece", "warning", "'Guards'", {"june.vsav": save(commands(gpid="77"))}),
    ("stale-piece", "warning", "Size: '5' -> '2'", {"june.vsav": save(commands(states={11: "Units,5"}))}),
    ("player-in-setup", "warning", "'Red'", {"june.vsav": save([Player("hunter2", "Ann", "Red")])}),
    ("doubled-setup", "warning", "twice", {"june.vsav": bare(TEXT.replace("SETUP_STACK\t", ""))}),
    ("foreign-save", "note", "'Other'", {"june.vsav": write_save([], Metadata("Other", "1"))}),
]


@pytest.mark.parametrize(
    ("check", "severity", "words", "entries"), BROKEN_FILES, ids=[b[0] for b in BROKEN_FILES]
)
def test_one_bad_file_is_one_finding(tmp_path, check, severity, words, entries):
    (found,) = findings(tmp_path, entries=entries)
    assert (found.check, found.severity) == (check, severity)
    assert words in f"{found.message} {found.hint}"
    assert "hunter2" not in found.model_dump_json()


def test_a_piece_hidden_by_a_password_is_told_without_it(tmp_path):
    text = parse_save(save(commands(states={1: "hunter2;"})), Source("")).text.replace("sides:Red", "player:")
    (found,) = findings(tmp_path, ("sides:Red", "player:"), entries={"june.vsav": bare(text)})
    assert (found.check, "hunter2" in found.model_dump_json()) == ("player-in-setup", False)


def test_an_edited_prototype_leaves_its_set_up_stale(tmp_path):
    many = [command for n in range(5) for command in commands(id=str(n))]
    (found,) = findings(tmp_path, ("Kill;", "Slay;"), entries={"june.vsav": save(many)})
    assert (found.check, found.where) == ("stale-piece", "June [Pre-defined Setup]")
    assert "5 pieces" in found.message and "'Kill' -> 'Slay'" in found.hint


def test_a_finding_has_its_line_and_path_and_lists_other_places(tmp_path):
    (found,) = findings(tmp_path, NO_SETUP, entries={"images/front.png": None})
    assert (found.file, found.where) == ("a.vmod", "Main > Start > Guards [Single Piece]")
    assert 'entryName="Guards"' in BUILD.splitlines()[found.line - 1]
    assert [r.where for r in found.related] == ["Pieces > Fort [Single Piece]"]


def test_a_finding_carries_its_facts_and_any_certain_fix(tmp_path):
    (found,) = findings(tmp_path, NO_SETUP, ("front.png", "Front.png"), entries={"images/front.png": None})
    assert (found.facts, found.fix) == ({"image": "Front.png", "places": 2}, None)
    (found,) = findings(tmp_path, NO_SETUP, ("front.png;Fort", "Front.png;Fort"))
    assert found.fix.description == "use the image 'front.png'"


def test_a_finding_in_a_set_up_names_its_file_as_a_fact(tmp_path):
    moved = [command for id in "12" for command in commands(map="Old", id=id)]
    (found,) = findings(tmp_path, entries={"june.vsav": save(moved)})
    assert found.message == "june.vsav: there is no map 'Old', on which it has 2 pieces"
    assert found.facts == {"setup": "june.vsav", "map": "Old", "count": 2, "places": 1}


def test_a_cause_is_placed_where_it_does_most_harm(tmp_path):
    mask = make_trait("obs", style="G")
    (found, _unused) = findings(tmp_path, NO_SETUP, prototype("Idle", mask), on_fort(mask))
    assert (found.severity, found.where) == ("error", "Pieces > Fort [Single Piece]")
    assert [related.where.rpartition(" > ")[2] for related in found.related] == ["Idle [Definition]"]


def test_fingerprints_survive_renaming_and_more_uses(tmp_path):
    broken = ('name="Unit"', 'name="Troop"')
    more = [
        on_fort(make_trait("prototype", name="Unit")),
        ("\n<", "\n\n<"),
        ('name="Sample"', 'name="Sample 2"'),
    ]
    old = check_module(write_module(tmp_path / "a.vmod", NO_SETUP, broken))
    new = check_module(write_module(tmp_path / "b.vmod", NO_SETUP, broken, *more))
    assert old.findings[0].message != new.findings[0].message
    assert [f.fingerprint for f in old.findings] == [f.fingerprint for f in new.findings]


def test_ways_of_naming_an_image_that_work(tmp_path):
    names = ["plain", "caf\u00e9.png", "/images/moved.gif", "moved.gif", "$Face$.png"]
    entries = {"images/plain.gif": b"GIF89a\1\0\1\0", "images/cafe\u0301.png": IMAGES["images/back.png"]}
    entries |= {"images/in label.png": IMAGES["images/back.png"]}
    label = make_trait("label", '&lt;img src="in label.png"&gt;')
    assert findings(tmp_path, on_fort(make_trait("emb2", images=names), label), entries=entries) == ()


def test_custom_code_is_given_the_benefit_of_the_doubt(tmp_path):
    custom = (f"<{M}BasicCommandEncoder/>", "<my.Encoder/>")
    found = findings(
        tmp_path,
        custom,
        on_fort(make_trait("cmt")._replace(type="mine;x")),
        entries={"my/Encoder.class": b""},
    )
    assert [(f.check, f.severity) for f in found] == [("unknown-trait", "note")]


def test_an_unpacked_folder(tmp_path):
    with zipfile.ZipFile(write_module(tmp_path / "a.vmod", ('"0202"', '"x"'))) as archive:
        archive.extractall(tmp_path / "a")
    assert [(f.check, f.file) for f in check_module(tmp_path / "a").findings] == [
        ("undefined-location", "buildFile.xml")
    ]


def test_an_extension_alone_and_with_its_module(tmp_path):
    base = write_module(tmp_path / "a.vmod")
    slot = f'<{W}PieceSlot gpid="e:1">{GUARDS.slot_text()}</{W}PieceSlot>'
    good = write_extension(tmp_path / "good.vmdx", f"{M}PieceWindow:Pieces", slot)
    assert (read_extended_name(good), read_extended_name(base)) == ("Sample", None)
    alone = check_module(good)
    assert alone.findings == () and {"undefined-prototype", "missing-image"} <= {
        s.check for s in alone.skipped
    }
    assert check_module(good, base) == Report()
    bad = write_extension(
        tmp_path / "bad.vmdx", f"{M}ChartWindow:X/{W}TabWidget", slot.replace(";Unit", ";Tank")
    )
    assert [f.check for f in check_module(bad, base).findings] == [
        "extension-mismatch",
        "undefined-prototype",
    ]
    stack = f'<{M}map.SetupStack owningBoard="Sea"/>'
    grafted = write_extension(tmp_path / "stack.vmdx", f"{M}Map:Main", stack)
    assert [(f.check, f.where) for f in check_module(grafted, base).findings] == [
        ("unknown-board", "Main > [At-Start Stack]")
    ]


def test_a_save_alone_and_with_its_module(tmp_path):
    (tmp_path / "a.vsav").write_bytes(save([*commands(map="Old"), Player("pw", "Ann", "Red")]))
    assert check_module(tmp_path / "a.vsav").findings == ()
    (found,) = check_module(tmp_path / "a.vsav", write_module(tmp_path / "a.vmod")).findings
    assert (found.check, found.file) == ("undefined-map", "a.vsav")


@given(
    st.lists(
        st.tuples(st.integers(0, len(BUILD)), st.integers(0, 30), st.text(";\t/\\,{$0a", max_size=3)),
        max_size=3,
    )
)
def test_any_damage_gives_a_report(tmp_path_factory, cuts):
    build = BUILD
    for n, (at, length, text) in enumerate(cuts):
        # Most cuts go where the traits are.
        at = at if n == 2 else BUILD.index("+/null") + at % len(UNIT.slot_text())
        build = build[:at] + text + build[at + length :]
    path = write_module(tmp_path_factory.getbasetemp() / "damaged.vmod", (BUILD, build))
    assert all(f.file == "damaged.vmod" for f in check_module(path).findings)


def test_a_marker_may_come_from_a_stack_by_its_long_name(tmp_path):
    spec = f"{M}Map:Main/{M}map.SetupStack:Start - Guards - 0202/{W}PieceSlot:Guards"
    other = f'<{M}map.SetupStack><{W}PieceSlot entryName="X" gpid="5"/></{M}map.SetupStack><{M}map.DrawPile'
    marker = on_fort(make_trait("placemark", key=ctrl("P"), gpid="4", spec=spec))
    assert findings(tmp_path, marker, (f"<{M}map.DrawPile", other)) == ()


def test_zones_of_one_name_are_found_though_another_map_has_such_a_board(tmp_path):
    zone = f'<{GRID}mapgrid.Zone name="Dead" path="300,0;400,0;400,99;300,99"/>'
    board = BUILD[BUILD.index(f"<{M}map.BoardPicker>") : BUILD.index(f"<{M}map.MapShader")]
    second = (f"</{M}Map>", f'</{M}Map><{M}Map mapName="Other">{board}</{M}Map>')
    doubled = (f"{zone}\n", zone * 2)
    for edits, messages in [
        ([second], []),
        ([doubled, second], ["several zones of 'Land' are named 'Dead' (2 places)"]),
    ]:
        found = check_module(write_module(tmp_path / "m.vmod", *edits)).findings
        assert [f.message for f in found if f.check == "duplicate-component"] == messages
