"""Games that name a base without importing it, and games in progress."""

import json
from dataclasses import replace

import pytest

import hexwright
from based import built, in_editor, saved, standing, tiny
from games import append, edit, findings, found, write_game
from hexwright.findings import Source
from hexwright.modules.opening import read_module
from hexwright.vassal.commands import AddPiece, AddStack
from hexwright.vassal.pieces import Piece
from hexwright.vassal.saves import parse_save, write_save
from hexwright.vassal.sequence import encode
from hexwright.vassal.states import StateError, with_named_state
from hexwright.vassal.traits import make_trait
from support import DATA, run


@pytest.fixture
def game(tmp_path):
    yaml = "base: ../tiny.vmod\nunits: units.csv\nscenarios:\n  Raid: {setup: raid.csv}"
    tiny(tmp_path)
    return write_game(
        tmp_path / "game",
        yaml,
        units="id,piece,aliases\ncav,Units > 5 Cav,The Horse\n",
        raid="unit,hex,turn,state\n",
    )


def errors(game):
    return [f for f in findings(game) if f.severity == "error"]


def test_a_scenario_names_pieces_by_alias_path_gpid_or_name(game):
    append(game / "raid.csv", "The Horse,0101\nPieces>Units>3 Gds,0202,,reduced\n#4,0303\n6 Res,0404,,Step=2")
    module = built(game)
    assert [(name, hex) for name, _, hex in standing(module, "Raid")] == [
        ("3 Gds", "0202"), ("4 Gds", "0303"), ("5 Cav", "0101"), ("6 Res", "0404"),
    ]  # fmt: skip
    assert [piece.find("emb2")[0].state for piece in saved(module, "Raid").values()] == ["1", "2", "1", "2"]
    assert [(p.unit, p.hex) for p in hexwright.load(game).scenarios[0].placements][3] == ("cav", "0101")


def test_naming_an_at_start_piece_moves_it(game):
    append(game / "raid.csv", "Fort,0404")
    module = built(game)
    assert standing(module, "Raid") == [
        ("Depot", "Main Map", "0302"),
        ("Fort", "Main Map", "0404"),
        ("Gun", "Main Map", "0201"),
    ]
    assert "Card 1" in saved(module, "Raid")


def test_a_name_that_fits_several_pieces_lists_their_paths(game):
    in_editor(game.parent / "tiny.vmod", "red.png;Gun/", "red.png;3 Gds/")
    append(game / "raid.csv", "3 Gds,0101")
    assert [(f.check, f.line, f.message) for f in errors(game)] == [
        ("ambiguous-name", 2, "'3 Gds' fits 2 pieces: Main Map > Pair > Gun; Pieces > Units > 3 Gds")
    ]


@pytest.mark.parametrize(
    ("file", "text", "check"),
    [
        ("raid.csv", "cav,0101,,Morale=3", "unknown-state"),
        ("raid.csv", "cav,9999", "unknown-hex"),
        ("raid.csv", "#99,0101", "unknown-unit"),
        ("units.csv", "again,#5", "duplicate-id"),
        ("game.yaml", "maps: {Mian Map: {}}", "invalid-base"),
        ("game.yaml", "tracks: {Score: 0}", "not-in-module"),
    ],
)
def test_mistakes(game, file, text, check):
    append(game / file, text)
    assert [c for c, where, _ in found(game) if where == file] == [check]


def test_a_new_piece_takes_the_bases_prototypes(game):
    (game / "units.csv").write_text("id,name,prototypes,factors,Side\nnew,9 New,Unit,1-2,Green\n")
    append(game / "raid.csv", "new,0101\n5 Cav,0202,3")
    module = built(game)
    piece = saved(module, "Raid")["9 New"]
    assert (piece.properties()["Kind"], piece.properties()["UnitId"], len(piece.find("obs"))) == (
        "Unit",
        "new",
        1,
    )
    assert ("5 Cav", "Arrivals", "Turn 3 – 0202") in standing(module, "Raid")
    edit(game / "units.csv", "Unit,", "Unti,")
    assert [(f.check, f.hint) for f in errors(game)] == [("undefined-prototype", "did you mean 'Unit'?")]


def test_overlays_leave_every_location_as_it_was(game):
    append(game / "game.yaml", "nations: {Aland: {}}\nmaps: {Main Map: {hexes: hexes.csv, unlisted: clear}}")
    (game / "hexes.csv").write_text("hex,nation\n0101-0303,Aland\n")
    module = built(game)
    assert standing(module, "Scenario 1") == standing(game.parent / "tiny.vmod", "Scenario 1")
    with read_module(module) as opened:
        assert [zone.name for zone in opened.all("Zone")] == ["", "Rightful Territory of Aland"]


def after_moves(tmp_path, moves):
    """A save of the sample's first scenario, with some units moved."""
    module = hexwright.build(DATA / "frontier", tmp_path)[0]
    centers = {h.id: (round(h.x), round(h.y)) for h in hexwright.load(DATA / "frontier").maps[0].hexes}
    with read_module(module) as opened:
        save, metadata = opened.setup_save(opened.setups[0]), opened.metadata
    commands = [c for c in save.commands[1:-2] if not isinstance(c, AddStack)]
    for index, command in enumerate(commands):
        if isinstance(command, AddPiece) and (hex := moves.get(command.piece.properties().get("UnitId"))):
            commands[index] = AddPiece(command.id, command.piece.placed("Front", *centers[hex]))
    (tmp_path / "turn.vsav").write_bytes(write_save(commands, metadata))
    return tmp_path / "turn.vsav"


def test_a_game_in_progress_is_checked_without_naming_hidden_pieces(tmp_path):
    assert run("check", after_moves(tmp_path, {}), "--game", DATA / "frontier").exit_code == 0
    save = after_moves(tmp_path, dict.fromkeys(["tank", "foot", "guard", "horse"], "B0303"))
    result = run(
        "check", save, "--game", DATA / "frontier", "--format", "json", "--html", tmp_path / "r.html"
    )
    (finding,) = json.loads(result.stdout)["findings"]
    assert (result.exit_code, finding["check"], finding["file"]) == (1, "overstacked", save.as_posix())
    assert "a hidden South piece" in result.stdout
    assert "Secret" not in result.stdout + (tmp_path / "r.html").read_text("utf-8")
    assert "Secret Guard" in run("check", save, "--game", DATA / "frontier", "--reveal").stdout


def test_a_save_of_a_base_is_read_by_its_slots(game):
    append(game / "game.yaml", "stacking: 1")
    edit(game / "game.yaml", "raid.csv}", "raid.csv, at_start: false}")
    result = run("check", DATA / "vassal" / "saves" / "tiny.resaved.vsav", "--game", game)
    assert "(0504): error: 0504 holds 2 units; the limit is 1 [overstacked]" in result.stdout
    assert "probe-pw" not in result.stdout


def test_a_save_of_another_game_is_said_to_be(tmp_path):
    result = run("check", after_moves(tmp_path, {}), "--game", DATA / "crossing", "--strict")
    assert (result.exit_code, "[foreign-piece]" in result.stdout) == (1, True)


def test_a_save_of_another_module_is_not_passed_by_a_base(game, tmp_path):
    result = run("check", after_moves(tmp_path, {}), "--game", game)
    assert "not of Tiny Hex [foreign-piece]" in result.stdout


@pytest.mark.parametrize(
    ("steps", "overstacked"),
    [
        ([], []),
        (["M/1005/Main Map/280/215/null/Main Map/400/75/null/secret"], ["0504"]),
        (["M/1005/Main Map/280/215/null/Main Map/400/75/null/secret", "-/1003"], []),
        (["+/9/stack/Main Map;0;0\x1bLOG\tD/9/Main Map;160;110;1002;1003;1005"], ["0302"]),
        (["M/77/Main Map/280/215", "D/1005", "D/1005/x", "-/", "M/1002"], []),
    ],
)
def test_a_log_is_checked_as_it_ends(game, steps, overstacked):
    append(game / "game.yaml", "stacking: 2")
    edit(game / "game.yaml", "raid.csv}", "raid.csv, at_start: false}")
    save = parse_save((DATA / "vassal" / "saves" / "tiny.resaved.vsav").read_bytes(), Source("save"))
    text = encode([save.text, *(f"LOG\t{step}" for step in steps)], "\x1b")
    (game / "turn.vlog").write_bytes(replace(save, text=text).to_bytes())
    result = run("check", game / "turn.vlog", "--game", game, "--format", "json")
    assert [f["where"] for f in json.loads(result.stdout)["findings"]] == overstacked
    assert "secret" not in result.stdout


def test_a_row_that_was_not_imported_changes_only_what_it_plainly_states(game):
    (game / "units.csv").write_text(
        "id,piece,name,image,property Side,Note\ncav,5 Cav,Horse,back.png,Green,x\n"
    )
    piece = saved(built(game))["5 Cav"]
    assert piece.traits[-1].get("image") == "back.png"
    assert (piece.properties()["Side"], piece.properties()["Note"]) == ("Green", "a,b")


def test_a_scenario_fills_a_set_up_whose_file_is_lost(game):
    lost = '<VASSAL.build.module.PredefinedSetup name="Raid" file="lost.vsav" useFile="true"/>'
    in_editor(game.parent / "tiny.vmod", "</VASSAL.build.GameModule>", f"{lost}</VASSAL.build.GameModule>")
    append(game / "raid.csv", "cav,0101")
    assert standing(built(game), "Raid") == [("5 Cav", "Main Map", "0101")]


def test_a_piece_of_a_custom_class_cannot_be_redrawn(game):
    in_editor(game.parent / "tiny.vmod", "piece;;;red.png;Gun/", "mine;red.png/")
    (game / "units.csv").write_text("id,piece,image\ngun,#21,back.png\n")
    assert [(f.check, f.line) for f in errors(game)] == [("invalid-base", 2)]


def test_a_piece_that_never_moves_takes_no_room(game):
    append(game / "game.yaml", "stacking: 1")
    assert [f.check for f in errors(game)] == ["overstacked"]
    in_editor(
        game.parent / "tiny.vmod", "prototype;Unit\tpiece;;;red.png;Gun/", "immob;n;V;R\tpiece;;;red.png;Gun/"
    )
    assert errors(game) == []


def test_reinforcements_do_not_land_in_a_map_of_the_base_that_has_their_windows_name(game):
    in_editor(game.parent / "tiny.vmod", 'mapName="Reserve"', 'mapName="Arrivals"')
    append(game / "raid.csv", "cav,0202,3")
    assert standing(built(game), "Raid") == [("5 Cav", "More Arrivals", "Turn 3 – 0202")]


def layer(**fields):
    return make_trait("emb2", **{"images": ["a", "b"]} | fields)


@pytest.mark.parametrize(
    ("traits", "full", "reduced"),
    [
        ([layer(up_text="Flip"), layer(name="Supply")], "1", "2"),
        ([layer(images=["b"], always_active=False, activate_text="Activate")], "-1", "1"),
        (
            [
                make_trait("PROP", name="Loss"),
                layer(name="Step", follow=True, followed="Loss", first_value=0),
            ],
            "0",
            "1",
        ),
    ],
)
def test_a_piece_is_turned_over_and_back(traits, full, reduced):
    turned = with_named_state(Piece((*traits, make_trait("piece"))), "reduced")
    assert (turned.traits[0].state, with_named_state(turned, "full").traits[0].state) == (reduced, full)


def test_a_layer_for_something_else_is_not_taken_for_the_back():
    with pytest.raises(StateError, match="full, Supply=…"):
        with_named_state(Piece((layer(name="Supply"), make_trait("piece"))), "reduced")


def test_a_private_window_is_looked_into_only_by_a_referee(game):
    append(game / "game.yaml", "stacking: 1")
    edit(game / "game.yaml", "raid.csv}", "raid.csv, at_start: false}")
    for tag in ("<VASSAL.build.module.Map ", "</VASSAL.build.module.Map>"):
        in_editor(game.parent / "tiny.vmod", tag, tag.replace("Map", "PrivateMap"))
    call = ("check", DATA / "vassal" / "saves" / "tiny.resaved.vsav", "--game", game)
    assert ("Gds" in run(*call).stdout, "Gds" in run(*call, "--reveal").stdout) == (False, True)
