"""A fault that no player can meet is a note that says why, and the same fault within reach is not."""

import json
import zipfile
from xml.sax.saxutils import escape

import pytest

from hexwright.checks.modules import check_module, mendable
from hexwright.export import mending
from hexwright.vassal.commands import AddPiece, Player
from hexwright.vassal.keys import named_key
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import make_trait
from module_checks.sample import FORT, METADATA, M, W, commands, save, write_module
from support import ctrl, run

PALETTE = f'<{M}PieceWindow name="Pieces">'
CONTAINER = f"<{M}PrototypesContainer>"
LOST = make_trait("sendto", text="Go", key=ctrl("S"), map="Main", mode="Z", zone="Nowhere")
WAITING = LOST.with_fields(text="", key=named_key("retreat"))


def text_of(*traits, name="Spare"):
    return escape(Piece((*traits, make_trait("piece", image="front.png", name=name))).slot_text())


def on_fort(*traits):
    return FORT.slot_text(), text_of(*traits, name="Fort")


def prototype(name, *traits):
    return (
        CONTAINER,
        f'{CONTAINER}<{M}PrototypeDefinition name="{name}">{text_of(*traits)}</{M}PrototypeDefinition>',
    )


def spare(*traits, hidden="true"):
    slot = f'<{W}PieceSlot entryName="Spare" gpid="7">{text_of(*traits)}</{W}PieceSlot>'
    return PALETTE, f'<{M}PieceWindow name="Store" hidden="{hidden}">{slot}</{M}PieceWindow>{PALETTE}'


def placing(key):
    return make_trait(
        "placemark", text="", key=key, gpid="8", spec=f"{M}PieceWindow:Store/{W}PieceSlot:Spare"
    )


def find(tmp_path, *edits, check="undefined-destination", entries=None):
    module = write_module(tmp_path / "m.vmod", *edits, entries=entries)
    (found,) = [each for each in check_module(module).findings if each.check == check]
    return found


def test_a_fault_in_a_hidden_palette_is_a_note_with_the_same_fingerprint(tmp_path):
    shown, hidden = find(tmp_path, spare(LOST, hidden="false")), find(tmp_path, spare(LOST))
    assert (shown.severity, hidden.severity, hidden.fingerprint) == ("error", "note", shown.fingerprint)
    assert hidden.message == f"{shown.message}; this does no harm, as {hidden.facts['harmless']}"
    assert "hidden palette" in hidden.message


@pytest.mark.parametrize(("key", "severity"), [(ctrl("P"), "error"), (named_key("never"), "note")])
def test_a_hidden_piece_is_in_play_if_a_working_trait_places_it(tmp_path, key, severity):
    assert find(tmp_path, spare(LOST), on_fort(placing(key))).severity == severity


def test_a_hidden_piece_that_only_places_itself_is_out_of_reach(tmp_path):
    assert find(tmp_path, spare(LOST, placing(ctrl("P")))).severity == "note"


def test_a_hidden_piece_is_in_play_if_a_setup_has_it(tmp_path):
    piece = Piece((LOST, make_trait("piece", name="Spare"))).placed("Main", 100, 145, "7")
    entries = {"june.vsav": save([*commands(), AddPiece("5", piece)])}
    assert find(tmp_path, spare(LOST), entries=entries).severity == "error"


@pytest.mark.parametrize("entries", [{"Spawner.class": b"code"}, {"june.vsav": None}])
def test_a_class_or_an_absent_setup_may_draw_on_a_hidden_palette(tmp_path, entries):
    assert find(tmp_path, spare(LOST), entries=entries).severity == "error"


def test_a_prototype_is_out_of_reach_only_if_all_its_pieces_are(tmp_path):
    use = make_trait("prototype", name="Lost")
    assert "no piece that has this" in find(tmp_path, prototype("Lost", LOST), spare(use)).message
    assert find(tmp_path, prototype("Lost", LOST), spare(use), on_fort(use)).severity == "error"


def test_a_finding_is_shown_where_it_does_harm(tmp_path):
    for harmless in (spare(LOST), spare(WAITING, hidden="false")):
        found = find(tmp_path, harmless, on_fort(LOST))
        assert (found.severity, found.facts["places"], "Fort" in found.where) == ("error", 2, True)


def test_a_stack_on_an_absent_board_is_the_only_error_of_its_pieces(tmp_path):
    stack = f'<{M}map.SetupStack name="Old" owningBoard="Sea"><{W}PieceSlot gpid="7">{text_of(LOST)}</{W}PieceSlot></{M}map.SetupStack>'  # noqa: E501
    module = write_module(tmp_path / "m.vmod", (f"</{M}Map>", f"{stack}</{M}Map>"))
    found = [(each.check, each.severity) for each in check_module(module).findings]
    assert found == [("unknown-board", "error"), ("undefined-destination", "note")]


def trigger(key, text=""):
    return make_trait("macro", text=text, key=key, send_keys=[named_key("retreat")])


@pytest.mark.parametrize(
    ("sender", "severity"),
    [
        (trigger(ctrl("R")), "error"),
        (trigger(named_key("rout"), text="Rout"), "error"),
        (make_trait("button", key=named_key("retreat")), "error"),
        (make_trait("globalkey", key=ctrl("R"), send_key=named_key("retreat")), "error"),
        (trigger(named_key("rout")), "note"),
        (trigger(named_key("retreat")), "note"),
        (make_trait("hideCmd", keys=[named_key("retreat")]), "note"),
    ],
)
def test_a_trait_does_harm_only_if_its_key_can_come(tmp_path, sender, severity):
    found = find(tmp_path, on_fort(WAITING, sender))
    assert (found.severity, "key command 'retreat'" in found.message) == (severity, severity == "note")


def test_a_button_or_a_class_may_send_a_key(tmp_path):
    button = (PALETTE, f'<{M}GlobalKeyCommand name="All" hotkey="{named_key("retreat")}"/>{PALETTE}')
    assert find(tmp_path, on_fort(WAITING), button).severity == "error"
    assert find(tmp_path, on_fort(WAITING), entries={"A.class": b"\0retreat\1"}).severity == "error"


def test_hooks_beside_their_prototypes_are_one_note(tmp_path):
    uses = [make_trait("prototype", name=name) for name in ("Gun", "GunExtra", "Unit", "UnitExtra")]
    found = find(tmp_path, prototype("Gun"), on_fort(*uses), check="undefined-prototype")
    assert (found.severity, found.facts["prototypes"]) == ("note", ("GunExtra", "UnitExtra"))


@pytest.mark.parametrize(("name", "severity"), [("Events", "warning"), ("Spares", "note")])
def test_two_decks_of_one_name_matter_if_something_looks_for_it(tmp_path, name, severity):
    decks = (f"</{M}Map>", f'<{M}map.DrawPile name="{name}"/>' * 2 + f"</{M}Map>")
    assert find(tmp_path, decks, check="duplicate-component").severity == severity


@pytest.mark.parametrize(("side", "severity"), [("Nobody", "note"), ("Green", "warning")])
def test_a_piece_may_be_locked_by_giving_it_to_nobody(tmp_path, side, severity):
    locked = on_fort(make_trait("restrict", sides=[side]))
    assert find(tmp_path, locked, check="side-not-in-roster").severity == severity


@pytest.mark.parametrize(("when", "severity"), [("Never", "note"), ("Always", "warning")])
def test_a_missing_icon_matters_if_it_is_shown(tmp_path, when, severity):
    icon = ('mapName="Main"', f'mapName="Main" markMoved="{when}" markUnmovedIcon="gone.png"')
    assert find(tmp_path, icon, check="missing-image").severity == severity


def test_a_card_that_lies_face_down_has_no_password(tmp_path):
    for owner, count in (("nobody", 0), ("secret", 1)):
        mask = make_trait("obs", key=ctrl("M"), state=f"{owner};")
        card = Piece((mask, make_trait("piece", name="Card"))).placed("Main", 100, 145, "")
        entries = {"june.vsav": save([AddPiece("5", card)])}
        findings = check_module(write_module(tmp_path / "m.vmod", entries=entries)).findings
        assert [each.check for each in findings].count("player-in-setup") == count


def test_a_folder_of_sources_may_wait_for_its_classes_and_its_version(tmp_path):
    entries = {"moduledata": METADATA._replace(vassal_version="${vassal.version}").xml()}
    module = write_module(tmp_path / "m.vmod", (PALETTE, f"<my.Dice/>{PALETTE}"), entries=entries)
    zipfile.ZipFile(module).extractall(tmp_path / "m")
    packed, folder = (
        [(f.check, f.severity) for f in check_module(m).findings] for m in (module, tmp_path / "m")
    )
    assert packed == [("wrong-build-file", "error"), ("missing-entry", "warning")]
    assert folder == [("missing-entry", "note")]


def test_every_check_that_fix_mends_says_so():
    assert {*mendable.ALWAYS_MENDED, *mendable.SOMETIMES_MENDED} == set(mending._USUAL)
    assert mendable.MENDED_ON_REQUEST == mending._ON_REQUEST


def test_the_findings_that_point_to_fix_are_those_that_it_mends(tmp_path):
    stranger = Piece((make_trait("piece", name="Stranger"),)).placed("Main", 100, 145, "88")
    setup = f'<{M}PredefinedSetup name="June" file="june.vsav"/>'
    module = write_module(
        tmp_path / "m.vmod",
        ('image="map.png"', 'image="Map.png"'),
        (setup, setup.replace("june", "June") + setup.replace("une", "uly") + setup.replace("une", "an")),
        spare(make_trait("emb2", images=["gone.png"]), hidden="false"),
        ('gpid="7"', 'gpid="2"'),
        entries={"july.vsav": save(commands(gpid="77")), "jan.vsav": save([AddPiece("5", stranger)])},
    )

    def check(path):
        findings = json.loads(run("check", path, "--format", "json").output)["findings"]
        return [each for each in findings if each["severity"] != "note"]

    before = check(module)
    pointing = [each for each in before if "`hexwright fix` mends this" in (each["hint"] or "")]
    assert {each["check"] for each in pointing} == {
        "missing-image",
        "missing-entry",
        "duplicate-gpid",
        "orphan-piece",
    }
    assert [each for each in before if each["fix"]] == pointing
    run("fix", module, "-o", tmp_path / "fixed.vmod")
    left = [each["message"] for each in before if each not in pointing]
    assert [each["message"] for each in check(tmp_path / "fixed.vmod")] == left != []


@pytest.mark.parametrize(
    ("wanted", "first", "severity"),
    [
        ("Frot", "Fort", "note"),
        ("Fort", "Stone Fort", "note"),
        ("Fort 2", "Fort 3", "error"),
        ("Mine", "Fort", "error"),
    ],
)
def test_a_marker_is_harmless_if_the_engine_makes_do_with_the_one_meant(tmp_path, wanted, first, severity):
    edits = ("PieceSlot:Fort", f"PieceSlot:{wanted}"), ('entryName="Fort"', f'entryName="{first}"')
    assert find(tmp_path, *edits, check="undefined-marker").severity == severity


def test_a_stack_that_was_copied_to_other_maps_is_one_finding(tmp_path):
    stack = f'<{M}map.SetupStack name="Copy" owningBoard="Land"/>'
    maps = "".join(f'<{M}Map mapName="{name}">{stack}</{M}Map>' for name in "AB")
    assert find(tmp_path, (PALETTE, maps + PALETTE), check="unknown-board").facts["maps"] == ("A", "B")


@pytest.mark.parametrize(("count", "findings"), [(6, 6), (7, 1)])
def test_many_missing_images_in_one_panel_are_one_finding(tmp_path, count, findings):
    layer = make_trait("emb2", images=[f"gone{number}.png" for number in range(count)])
    report = check_module(write_module(tmp_path / "m.vmod", on_fort(layer)))
    assert [each.check for each in report.findings] == ["missing-image"] * findings


@pytest.mark.parametrize(("taken", "severity"), [("C", "warning"), ("CD", "note"), ("BCD", "warning")])
def test_spare_sides_may_be_shut_in_a_setup(tmp_path, taken, severity):
    sides = ("<entry>Blue</entry>", "".join(f"<entry>{side}</entry>" for side in "BCD"))
    entries = {"june.vsav": save([*commands(), *(Player(f"secret{side}", "Ann", side) for side in taken)])}
    assert find(tmp_path, sides, check="player-in-setup", entries=entries).severity == severity


def test_the_icon_that_old_versions_gave_the_retire_button_is_not_missing(tmp_path):
    icon = (f"<{M}PlayerRoster>", f'<{M}PlayerRoster buttonIcon="Retire">')
    assert check_module(write_module(tmp_path / "m.vmod", icon)).findings == ()


@pytest.mark.parametrize(
    ("key", "parameters", "is_reported"),
    [("nothing", "Size:0", False), ("nothing", "", True), ("retreats", "Size:0", True)],
)
def test_a_key_that_only_carries_properties_needs_no_answer(tmp_path, key, parameters, is_reported):
    button = f'<{M}GlobalKeyCommand name="All" hotkey="{named_key(key)}" parameters="{parameters}"/>'
    module = write_module(tmp_path / "m.vmod", on_fort(WAITING), (PALETTE, button + PALETTE))
    found = check_module(module).findings
    assert (key in [one.facts["command"] for one in found if one.check == "unhandled-key"]) == is_reported
