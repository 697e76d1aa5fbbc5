import io
import json
import shutil

import pytest
from PIL import Image

from based import in_editor
from games import edit
from hexwright.modules.diff.pieces import compare_pieces
from hexwright.vassal.commands import AddPiece, OtherCommand, Player, SetProperty
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import make_trait
from module_checks.sample import BUILD, FORT, IMAGES, M, W, commands, png, save, write_module
from support import DATA, run

SAVES = DATA / "vassal" / "saves"


def diff(tmp_path, *edits, entries=None, options=()):
    old, new = write_module(tmp_path / "a.vmod"), write_module(tmp_path / "b.vmod", *edits, entries=entries)
    return run("diff", old, new, *options)


def test_what_the_editor_rewrites_does_not_show(tmp_path):
    result = diff(
        tmp_path,
        ("\n<", "\r\n    <"),
        ('VassalVersion="3.7.0" nextPieceSlotId="9"', 'nextPieceSlotId="20" VassalVersion="3.7.26"'),
        ("57344", "57999"),
        ('dx="60"', 'dx="60.0" snapTo="true" sideways="false"'),
        ('gpid="2"', 'gpid="2" width="9" height="9"'),
        (";Fort/null;0;0;;0", ";Fort/null;7;7;2;0"),
        (f"</{M}Map>", f'<{M}map.Flare circleSize="100"/></{M}Map>'),
        (
            f'<{M}DiceButton name="Die" text="Roll"/>',
            f'<{M}folder.ModuleSubFolder><{M}DiceButton name="Die" text="Roll"/></{M}folder.ModuleSubFolder>',
        ),
        entries={"june.vsav": save(commands(id="777"))},
    )
    assert (result.exit_code, result.stdout) == (0, "No differences.\n")


def test_a_save_resaved_by_the_engine_does_not_differ():
    assert run("diff", SAVES / "tiny.vsav", SAVES / "tiny.resaved.vsav").exit_code == 0


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("Kill;75,130", "Kill;75,195"), "Send To Location 'Kill': key: 'Ctrl+K' -> 'Ctrl+Shift+K'"),
        (("Units,2", "Units,3"), "Size: '2' -> '3'"),
        (('name="Unit"', 'name="Troop"'), "name: 'Unit' -> 'Troop'"),
        ((";Fort/", ";Keep/"), "Basic Piece: name: 'Fort' -> 'Keep'"),
        (('x0="40"', 'x0="44"'), "Changed in Main > Land: Hex Grid\n    - x offset: '40' -> '44'"),
        (('stagger="false"', ""), "stagger: 'false' -> 'true'"),
        (('"0202"', '"0303"'), "location: '0202' -> '0303'"),
        (("<entry>Blue</entry>", ""), "sides: 'Red, Blue' -> 'Red'"),
        (('gpid="2"', 'gpid="7"'), "gpid changed"),
        ((f'<{M}map.MapShader name="Fog"/>', ""), "Removed in Main: Map Shading 'Fog'"),
        ((f"</{M}PieceWindow>", f'<{W}PieceSlot entryName="New"/></{M}PieceWindow>'), "Added in Pieces: New"),
        (
            (
                FORT.slot_text(),
                FORT._replace(traits=(make_trait("clone", text="Copy"), *FORT.traits)).slot_text(),
            ),
            "added Clone 'Copy'",
        ),
    ],
)
def test_one_edit_is_one_change(tmp_path, edit, words):
    result = diff(tmp_path, edit)
    assert result.exit_code == 1 and words in result.stdout
    assert len(json.loads(diff(tmp_path, edit, options=["--format", "json"]).stdout)["changes"]) == 1


@pytest.mark.parametrize(
    ("changed", "old", "new", "changes"),
    [
        (make_trait("rotate"), "0", "2", ["Can Rotate: facing 1 -> facing 3"]),
        (make_trait("rotate", facings=1), "0.0", "-90.0", ["Can Rotate: 0 degrees -> 90 degrees"]),
        (make_trait("emb2", always_active=False), "1", "-1", ["Layer: level 1 -> off"]),
        (make_trait("emb2", follow=True), "1", "2", []),
        (make_trait("markmoved"), "true", "false", ["Mark When Moved: no longer marked"]),
        (make_trait("hide"), "hunter2", "swordfish", ["Invisible: changed hands"]),
        (make_trait("PROP", name="Hits"), "1", "2", ["Dynamic Property 'Hits': value: '1' -> '2'"]),
        (make_trait("table"), "", "~~~", []),
    ],
)
def test_a_change_of_state_in_words(changed, old, new, changes):
    before, after = (Piece((changed.with_state(state), *FORT.traits)) for state in (old, new))
    assert compare_pieces(before, after) == changes


def test_the_workings_of_the_aids_are_one_difference(tmp_path):
    run("init", tmp_path / "game")
    run("build", tmp_path / "game", "-o", tmp_path / "old")
    edit(tmp_path / "game" / "units.csv", "6-4-8", "9-4-8")
    run("build", tmp_path / "game", "-o", tmp_path / "new")
    result = run("diff", tmp_path / "old" / "game.vmod", tmp_path / "new" / "game.vmod", "--format", "json")
    names = [(change["section"], change["name"]) for change in json.loads(result.stdout)["changes"]]
    assert names[:2] == [("Components", "The aids to play"), ("Pieces", "1st Armoured")]


def test_a_maker_s_own_parts_are_shown_though_named_like_the_aids(tmp_path):
    run("build", DATA / "sample", "-o", tmp_path)
    old = tmp_path / "sample.vmod"
    new = shutil.copy(old, tmp_path / "new.vmod")
    properties, end = f"</{M}properties.GlobalProperties>", "</VASSAL.build.GameModule>"
    in_editor(new, properties, f'<{M}properties.GlobalProperty name="Battle_Count"/>{properties}')
    button = f'<{M}DoActionButton name="Air - Strike"/>'
    in_editor(new, end, f'<{M}folder.ModuleSubFolder name="Air">{button}</{M}folder.ModuleSubFolder>{end}')
    changes = json.loads(run("diff", old, new, "--format", "json").stdout)["changes"]
    assert sorted(change["name"] for change in changes) == [
        "Action Button 'Air - Strike'",
        "Global Property 'Battle_Count'",
    ]


def save_picture(mode, format="PNG", spot=0, **options):
    image = Image.new("L", (9, 300))
    image.putpixel((8, 299), spot)
    file = io.BytesIO()
    image.convert(mode).save(file, format, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("picture", "differs"),
    [
        (save_picture("L", compress_level=0), False),
        (save_picture("RGBA"), False),
        (save_picture("P"), False),
        (save_picture("L", spot=1), True),
        (save_picture("L", transparency=0), True),
        (save_picture("L", "BMP"), True),
        (save_picture("L")[:50], True),
    ],
    ids=["unpacked", "rgba", "palette", "one pixel", "transparent", "not for VASSAL", "cut short"],
)
def test_a_picture_differs_by_its_pixels_alone(tmp_path, picture, differs):
    old = write_module(tmp_path / "a.vmod", entries={"images/front.png": save_picture("L")})
    new = write_module(tmp_path / "b.vmod", entries={"images/front.png": picture})
    assert run("diff", old, new).exit_code == int(differs)


def test_images_and_units_of_a_set_up(tmp_path):
    entries = {
        "images/front.png": png(20, 20),
        "images/back.png": None,
        "images/rear.png": IMAGES["images/back.png"],
    }
    entries["june.vsav"] = save(commands(160, 180, states={2: "2"}))
    assert diff(tmp_path, entries=entries).stdout.splitlines() == [
        "Set-up 'June'",
        "  Changed: Guards",
        "    - moved: Main 0202 -> Main 0303",
        "    - Layer 'Step': level 1 -> level 2",
        "",
        "Images",
        "  Changed: rear.png",
        "    - renamed from 'back.png'",
        "  Changed: front.png",
        "    - 9x9 -> 20x20",
    ]


def test_of_identical_units_only_the_one_that_moved_shows(tmp_path):
    (tmp_path / "a").write_bytes(save(commands(40, 40, id="1") + commands(id="2")))
    (tmp_path / "b").write_bytes(save(commands(id="1") + commands(350, 50, id="2")))
    result = run("diff", tmp_path / "a", tmp_path / "b", "--module", write_module(tmp_path / "m"))
    assert result.stdout == "Pieces\n  Changed: Guards\n    - moved: Main 0101 -> Main Dead\n"


@pytest.mark.parametrize(
    ("id", "lines"),
    [
        ("1", ["Changed in Main (5, 5): Keep", "- Basic Piece: name: 'Fort' -> 'Keep'"]),
        ("2", ["Added in Main (5, 5): Keep", "Removed in Main (5, 5): Fort"]),
    ],
)
def test_a_renamed_saved_piece_with_no_gpid_is_known_by_its_id(tmp_path, id, lines):
    keep = Piece((FORT.traits[-1].with_fields(name="Keep"),))
    (tmp_path / "a").write_bytes(save([AddPiece("1", FORT.placed("Main", 5, 5, ""))]))
    (tmp_path / "b").write_bytes(save([AddPiece(id, keep.placed("Main", 5, 5, ""))]))
    shown = run("diff", tmp_path / "a", tmp_path / "b").stdout
    assert [line.strip() for line in shown.splitlines()] == ["Pieces", *lines]


@pytest.mark.parametrize("form", ["text", "json"])
def test_no_password_is_shown(tmp_path, form):
    secrets = [
        Player("hunter2", "hunter2", "Red"),
        OtherCommand("PNOTE\thunter2\tplan"),
        OtherCommand("hunter2\tx"),
    ]
    secrets += [OtherCommand("LOG\tM/1/Main/1/1/null/Main/2/2/null/hunter2"), SetProperty("Points", "2")]
    (tmp_path / "a").write_bytes(save([*commands(), SetProperty("Points", "1")]))
    (tmp_path / "b").write_bytes(save(commands(states={1: "hunter2;"}) + secrets))
    shown = run("diff", tmp_path / "a", tmp_path / "b", "--format", form).output
    assert "hunter2" not in shown
    assert all(
        words in shown for words in ("now masked", "'Red'", "Private notes", "Log steps", "'1' -> '2'")
    )


def test_as_a_git_diff_driver(tmp_path):
    (tmp_path / "x_old").write_text(BUILD)
    (tmp_path / "buildFile.xml").write_text(BUILD.replace('version="1"', 'version="2"'))
    (tmp_path / "pointer").write_text("version 1\n")
    for old, words in [
        (tmp_path / "x_old", "'1' -> '2'"),
        ("/dev/null", "Added"),
        (tmp_path / "pointer", "Cannot"),
        (SAVES / "tiny.vsav", "Cannot"),
    ]:
        result = run(
            "diff", "buildFile.xml", old, "0" * 40, "100644", tmp_path / "buildFile.xml", "1" * 40, "100644"
        )
        assert result.exit_code == 0 and words in result.stdout


def test_wrong_calls():
    assert run("diff", SAVES / "tiny.vmod", SAVES / "tiny.vsav").exit_code == 2
    assert run("diff", SAVES / "tiny.vmod", SAVES / "absent").exit_code == 2
    assert run("diff", SAVES / "tiny.vmod").exit_code == 2


def test_what_is_no_module_is_a_wrong_call(tmp_path):
    module, saved = SAVES / "tiny.vmod", SAVES / "tiny.vsav"
    for wrong in (tmp_path, SAVES / "tiny.png"):
        for call in ((module, wrong), (wrong, module), (saved, saved, "--module", wrong)):
            result = run("diff", *call)
            assert result.exit_code == 2 and str(wrong) in result.stderr
    assert run("diff", saved, saved, "--module", saved).exit_code == 2


def test_a_damaged_file_is_reported_as_what_its_name_says(tmp_path):
    for name in ("tiny.vmod", "tiny.vsav"):
        (tmp_path / name).write_bytes(png(1, 1))
    assert "not a zip" in run("diff", SAVES / "tiny.vmod", tmp_path / "tiny.vmod").stderr
    assert run("diff", SAVES / "tiny.vsav", tmp_path / "tiny.vsav").stderr.startswith("tiny.vsav")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("diff", "How to print the result"),
        ("import", "-o, --out DIR"),
        ("rules plan", "Switch on an optional rule"),
        ("rules trail", "Switch on an optional rule"),
    ],
)
def test_options_are_worded_as_in_other_commands(command, words):
    assert words in " ".join(run(*command.split(), "--help").stdout.split())
