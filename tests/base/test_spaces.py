"""Importing modules whose maps are point to point or of areas, and building on them."""

import pytest

from base.spaced import (
    AREAS,
    GRID,
    TOWNS,
    area_map,
    point_to_point,
    read_rows,
    region_grid,
    with_grid,
    zone,
    zoned,
)
from based import built, corpus_module, entries, imported, in_editor, set_cells, standing
from engine.playing import needs_engine, play, verify
from games import append, edit, findings, game, write_game
from hexwright.board.location import Location
from support import run


@pytest.fixture
def towns(tmp_path):
    return imported(point_to_point(tmp_path), tmp_path / "game")


@pytest.fixture
def areas(tmp_path):
    return imported(area_map(tmp_path), tmp_path / "game")


def new_findings(folder):
    return [(f.check, f.severity, f.file, f.line) for f in findings(folder) if not f.waived]


def at_start(folder):
    return {name: place for name, _, place in standing(built(folder), "At start")}


def add_to_map(folder, line):
    edit(folder / "game.yaml", "{spaces: spaces.csv}", f"{{spaces: spaces.csv, {line}}}")


def test_regions_become_spaces_and_a_track_does_not(towns):
    assert {row["space"]: (int(row["x"]), int(row["y"])) for row in read_rows(towns / "spaces.csv")} == TOWNS
    assert [row["hex"] for row in read_rows(towns / "setups" / "at-start.csv")] == ["Caen", "Caen", "Bayeux"]
    assert game(towns).places["Reserve Box"].printed.bounds == (0, 310, 150, 420)


def test_zones_become_areas_that_know_their_neighbours(areas):
    board = game(areas).maps["Main Map"].board
    assert list(board) == list(AREAS)
    assert board.neighbors["Uplands"] == ("Fens", "Vale")


@pytest.mark.parametrize("make", [point_to_point, area_map])
def test_an_unedited_import_changes_nothing(make, tmp_path):
    module = make(tmp_path)
    folder = imported(module, tmp_path / "game")
    assert new_findings(folder) == []
    assert entries(built(folder))["buildFile.xml"] == entries(module)["buildFile.xml"]


def test_zones_that_stand_apart_are_points_with_a_size(tmp_path):
    corners = [(20, 20), (200, 60), (380, 130), (100, 250), (135, 280), (420, 330)]
    names = ["Oslo", "Homs", "Homs", "Memel", "Tilsit", "1-2"]
    zones = [
        zone(n, f"{x},{y};{x + 40},{y};{x + 40},{y + 40};{x},{y + 40}")
        for n, (x, y) in zip(names, corners, strict=True)
    ]
    folder = imported(with_grid(tmp_path, zoned(*zones)), tmp_path / "game")
    board = game(folder).maps["Main Map"].board
    assert list(board) == ["Oslo", "Homs", "Homs (2)", "Memel", "Tilsit", "1-2"]
    assert board.neighbors["Memel"] == ()
    set_cells(folder / "setups" / "at-start.csv", "gun", hex="homs (2)", x="", y="")
    set_cells(folder / "setups" / "at-start.csv", "fort", hex="'1-2", x="", y="")
    assert [p.pixel.point for p in game(folder).scenarios[0].placements[:2]] == [(440, 350), (400, 150)]
    assert new_findings(folder) == []


def test_a_piece_moves_to_another_space_or_to_a_box(towns):
    set_cells(towns / "setups" / "at-start.csv", "gun", hex="st. lô")
    set_cells(towns / "setups" / "at-start.csv", "fort", hex="Reserve Box")
    assert at_start(towns) == {"Gun": "St. Lô", "Fort": "Reserve Box", "Depot": "Bayeux"}
    assert game(towns).scenarios[0].placements[0].box == "Reserve Box"


def test_links_terrain_and_stacking_work_on_a_base(towns):
    (towns / "links.csv").write_text(
        "from,to\nCaen,Bayeux\nBayeux,St. Lô\nSt. Lô,Vire\nVire,Flers\n", "utf-8"
    )
    add_to_map(towns, "links: links.csv")
    set_cells(towns / "spaces.csv", "Bayeux", terrain="sea")
    assert run("hex", "distance", towns, "Caen", "Flers").stdout == "4\n"
    append(towns / "game.yaml", "terrain: {sea: {passable: no}}\nstacking: 1")
    at_start = [f for f in findings(towns) if not f.waived and f.file == "setups/at-start.csv"]
    assert {f.check: f.hexes[0] for f in at_start} == {
        "overstacked": Location("Main Map", "Caen"),
        "impassable-hex": Location("Main Map", "Bayeux"),
    }


def test_the_spaces_follow_the_editor(towns):
    in_editor(towns / "base.vmod", 'originx="410" originy="190"', 'originx="500" originy="30"')
    added = f'name="Falaise" originx="400" originy="250"/><{GRID}Region name="Flers"'
    in_editor(towns / "base.vmod", 'name="Flers"', added)
    edit(towns / "spaces.csv", "St. Lô,,,300,60\n", "")
    board = game(towns).maps["Main Map"].board
    assert (board.center("Vire"), list(board)) == ((500, 30), ["Caen", "Bayeux", "Vire", "Flers", "Falaise"])
    assert new_findings(towns) == []


@pytest.mark.parametrize("path", ["0,310;180,310;180,500;0,500", "0,310;180,310;180,500;0,500;5,305"])
def test_a_box_follows_the_editor_though_it_juts_out_or_crosses_itself(towns, path):
    in_editor(towns / "base.vmod", "0,310;150,310;150,420;0,420", path)
    assert game(towns).places["Reserve Box"].printed.bounds[2:] == (180, 500)


def test_a_space_is_known_by_its_name_on_another_board(towns):
    moved = region_grid({name: (x, y + 100) for name, (x, y) in TOWNS.items()})
    picker = "VASSAL.build.module.map.BoardPicker"
    board = "VASSAL.build.module.map.boardPicker.Board"
    in_editor(
        towns / "base.vmod", f"<{picker}>", f'<{picker}><{board} name="New" image="map.png">{moved}</{board}>'
    )
    set_cells(towns / "setups" / "scenario-1.csv", "u-5-cav", hex="Flers")
    made = game(towns)
    (cavalry,) = [p for p in made.scenarios[1].placements if p.unit.id == "u-5-cav"]
    assert made.maps["Main Map"].board.center("Flers") == (230, 340)
    assert (cavalry.hex.label, cavalry.pixel.point) == ("Flers", (230, 240))


@pytest.mark.parametrize(
    ("old", "new", "severity", "message"),
    [
        (
            "Vire,,,410,190",
            "Vire,,,110,80",
            "warning",
            "Vire does not lie here as it does in the base, round 410, 190",
        ),
        ("Vire,,,410,190", "Vires,,,410,190", "warning", "Vires is called Vire in the base"),
        (
            "Vire,,,410,190",
            "Mortain,,,120,20",
            "warning",
            "the base has no region or zone 'Mortain' on Main Map",
        ),
        ("Vire,,,410,190", "Vires,,,,", "error", "the base has no region or zone 'Vires' on Main Map"),
    ],
)
def test_a_row_that_disagrees_with_the_base(towns, old, new, severity, message):
    edit(towns / "spaces.csv", old, new)
    (finding,) = [f for f in findings(towns) if not f.waived]
    assert (finding.check, finding.severity, finding.line, finding.message) == (
        "space-unlike-base",
        severity,
        5,
        message,
    )


def test_an_outline_that_disagrees_with_the_base(areas):
    set_cells(areas / "spaces.csv", "Uplands", polygon="302,1 559,0 560,151 300,149")
    assert new_findings(areas) == []
    set_cells(areas / "spaces.csv", "Uplands", polygon="400,0 560,0 560,100 400,100")
    assert new_findings(areas) == [("space-unlike-base", "warning", "spaces.csv", 4)]
    assert game(areas).maps["Main Map"].board.neighbors["Uplands"] == ("Fens", "Vale")


def test_a_table_of_names_alone_needs_no_import(tmp_path):
    with_grid(tmp_path, region_grid(TOWNS))
    yaml = "base: ../tiny.vmod\nmaps: {Main Map: {spaces: spaces.csv}}\nscenarios: {At start: setup.csv}"
    folder = write_game(
        tmp_path / "game", yaml, spaces="space,id\nThe Hub,vire\ncaen,", setup="unit,hex\n5 Cav,The Hub"
    )
    assert at_start(folder)["5 Cav"] == "Vire"
    assert [p.hex and p.hex.label for p in game(folder).scenarios[0].placements] == [
        "The Hub",
        "caen",
        "caen",
        None,
    ]


def test_shading_leaves_the_ground_between_zones_unnamed(tmp_path):
    module = with_grid(tmp_path, zoned(zone("Fens", AREAS["Fens"]), zone("Uplands", AREAS["Uplands"])))
    folder = imported(module, tmp_path / "game")
    set_cells(folder / "spaces.csv", "Fens", nation="Aland")
    append(folder / "game.yaml", "nations: {Aland: {}}")
    assert at_start(folder) == {"Depot": "Fens", "Fort": "offboard", "Gun": "offboard"}


def test_spaces_of_ones_own_on_a_board_that_names_none(tmp_path):
    with_grid(tmp_path, "")
    yaml = "base: ../tiny.vmod\nmaps: {Main Map: {spaces: spaces.csv}}\nscenarios: {At start: setup.csv}"
    spaces = 'space,rect\nWest,"0,0,130,400"\nEast,"130,0,300,400"'
    folder = write_game(tmp_path / "game", yaml, spaces=spaces, setup="unit,hex\n5 Cav,East")
    placements = game(folder).scenarios[0].placements
    assert [(p.hex.label, p.pixel.point) for p in placements[:2]] == [
        ("East", (280, 200)),
        ("West", (100, 75)),
    ]


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "has", "lacks", "box"),
    [
        (
            "paths-of-glory",
            {"Berlin", "MEF1", "Basra"},
            {"Turn 3", "12", "RB_FR", "OPS (AP)"},
            "CP Eliminated",
        ),
        ("barbarossa-to-berlin", {"Oslo", "Beach G", "Homs (2)"}, {"7", "1 OPS", "SR Card"}, "Axis Reserve"),
    ],
)
def test_published_modules(name, has, lacks, box, tmp_path):
    made = game(imported(corpus_module(name, tmp_path), tmp_path / "game"))
    (map,) = made.maps.values()
    assert has <= set(map.board) and not lacks & set(map.board)
    assert made.places[box].printed


class TestInEngine:
    pytestmark = needs_engine

    @pytest.mark.parametrize(
        ("make", "space", "other"), [(point_to_point, "Vire", "Flers"), (area_map, "Uplands", "Vale")]
    )
    def test_pieces_stand_where_the_tables_say_and_a_save_is_checked(self, make, space, other, tmp_path):
        folder = imported(make(tmp_path), tmp_path / "game")
        set_cells(folder / "setups" / "at-start.csv", "gun", hex=space)
        set_cells(folder / "setups" / "at-start.csv", "fort", hex="Reserve Box")
        set_cells(folder / "spaces.csv", space, nation="Aland")
        set_cells(folder / "spaces.csv", other, terrain="sea")
        (folder / "new.csv").write_text("id,nation\nmilitia,Aland\n")
        (folder / "raid.csv").write_text(f"unit,hex\nmilitia,{space}\n")
        edit(folder / "game.yaml", "units: units.csv", "units: [units.csv, new.csv]")
        append(folder / "game.yaml", "  Raid: raid.csv\nnations: {Aland: {eliminated_to: Reserve Box}}")
        append(folder / "game.yaml", "terrain: {sea: {passable: no}}\nseverity: {impassable-hex: warning}")
        module, save = built(folder), tmp_path / "turn.vsav"
        assert verify(module, "--strict")["findings"] == []
        snippet = f"""
            militia = find("UnitId", "militia"); gun = find("BasicName", "Gun");
            fort = find("BasicName", "Fort");
            tell("start", new Object[] {{locationOf(gun), locationOf(fort), locationOf(militia)}});
            choose(militia, "Eliminate"); tell("dead", locationOf(militia));
            move(gun, "{other}"); tell("moved", locationOf(gun));
            save("{save.as_posix()}");
        """
        told = play(module, snippet, setup="Raid")
        assert told == {"start": [space, "Reserve Box", space], "dead": "Reserve Box", "moved": other}
        assert f"Gun is placed in {other}, which is sea" in run("check", save, "--game", folder).output
