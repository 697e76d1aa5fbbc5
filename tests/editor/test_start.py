"""The tab Start: from an empty folder to a game."""

import io
import math

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from editing import EditorClient, encode_file
from editor_probes import read_all
from games import append, edit
from hexwright.board.lattice import Lattice, Layout
from hexwright.project import Project
from hexwright.resolve.origins import get_game_spec

LAYOUT = Layout(Lattice(pointy=False, shifted=1), 50, 45, dx=43.3, dy=50)
ASKED = "Its label, just as it is printed"
ODD_UNITS = b"Army list\nUnit;Country;CF;MA\n1st Foot;Arland;4;3\nHussars;Korsk;2;6\nGuns;Korsk;5;2\n"


def make_scan(has_hexes=True, columns=10):
    """Columns of eight hexes."""
    image = Image.new("RGB", (500, 480), "#e8e0be")
    for cell in [(column, row) for column in range(columns) for row in range(8)] * has_hexes:
        ImageDraw.Draw(image).polygon(LAYOUT.corners(cell), outline="#333")
    image.save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def load(folder):
    return Project(folder).load()


def list_changed_lines(before, after):
    """The lines that are gone, and those that are new."""
    old, new = before.decode().splitlines(), after.decode().splitlines()
    return [line for line in old if line not in new], [line for line in new if line not in old]


@pytest.mark.browser
def test_a_game_is_made_from_a_scan_with_no_yaml_typed(open_editor, tmp_path):
    folder = tmp_path / "river war"
    editor = open_editor(folder)
    editor.drop("My Map.PNG", make_scan())
    expect(editor.page.locator("#panel")).to_contain_text("Found the hexes, 50 pixels apart.")
    for label, cell in {"B2": (1, 1), "I7": (8, 6)}.items():
        x, y = LAYOUT.center(cell)
        editor.click([x + 9, y - 7])
        editor.type(ASKED, label)
    expect(editor.page.locator("#panel")).to_contain_text("80 hexes, from A1 to J8.")

    editor.press("t")
    editor.drag("J1", "J3")
    editor.press("n")
    editor.type("Name of the game", "The River War: 1809")
    editor.type("New side", "Blue")
    editor.type("New side", "Red")
    editor.choose("Start", "Units")
    editor.drop("Army List.csv", ODD_UNITS)
    for heading, field in {"Unit": "name", "Country": "nation", "CF": "factors", "MA": "factors"}.items():
        editor.page.get_by_label(f"Read {heading} as").select_option(field)
        editor.settle()
    editor.page.get_by_label("Side of Korsk").select_option("Red")
    editor.settle()

    game = load(folder)
    assert (game.id, game.name, game.sides) == ("river-war", "The River War: 1809", ("Blue", "Red"))
    grid = game.maps["Main"].grid
    assert math.dist(grid.center("E5"), LAYOUT.center((4, 4))) < 1.5
    assert [label for label in grid.whole if label not in grid] == ["J1", "J2", "J3"]
    assert [(unit.id, unit.side, unit.factors) for unit in game.units.values()] == [
        ("arland-1st-foot", None, "4-3"),
        ("korsk-hussars", "Red", "2-6"),
        ("korsk-guns", "Red", "5-2"),
    ]
    files = read_all(folder)
    assert max(map(len, files.pop("game.yaml").splitlines())) <= 110
    assert files == {"my-map.png": make_scan(), "army-list.csv": ODD_UNITS}

    while editor.evaluate("({editor}) => editor.history.undo"):
        editor.page.get_by_role("button", name="Undo").click()
        editor.settle()
    assert read_all(folder) == {}
    expect(editor.page.locator("#own-stage")).to_contain_text("Drop a scan here")


@pytest.mark.browser
def test_a_grid_is_laid_by_hand_where_none_is_printed(open_editor, tmp_path):
    editor = open_editor(tmp_path)
    editor.drop("map.png", make_scan(has_hexes=False))
    expect(editor.page.locator("#panel")).to_contain_text("No hexes can be made out")
    for label, cell in {"0101": (0, 0), "1008": (9, 7)}.items():
        editor.click(LAYOUT.center(cell))
        editor.type(ASKED, label)
    assert math.dist(load(tmp_path).maps["Main"].grid.center("0505"), LAYOUT.center((4, 4))) < 2


@pytest.mark.browser
def test_trimmed_hexes_are_put_back_from_a_dark_one(open_editor, sample):
    before = read_all(sample)
    editor = open_editor(sample)
    editor.choose("Start", "Trim")
    editor.push("Rectangle")
    corner = editor.evaluate("({editor}) => editor.board.find('0604').center")
    (left, top), (right, bottom) = editor.evaluate("({editor}) => editor.board.find('0503').center"), corner
    editor.drag([left - 5, top - 5], [right + 5, bottom + 5])
    assert list_changed_lines(before["game.yaml"], read_all(sample)["game.yaml"]) == (
        [],
        ["    missing: [0503-0604]"],
    )
    editor.drag([right + 5, bottom + 5], [left - 5, top - 5])
    assert read_all(sample) == before


@pytest.mark.browser
def test_a_description_is_shown_and_added_to(open_editor, sample):
    append(sample / "game.yaml", "description: A border war.  # for the cover")
    editor = open_editor(sample)
    editor.choose("Start", "Game")
    box = editor.page.locator("textarea")
    box.press("Control+End")
    box.press_sequentially(" In May.")
    editor.press("Tab")
    assert (
        (sample / "game.yaml").read_text().endswith("description: A border war. In May.  # for the cover\n")
    )


def test_a_grid_whose_corners_are_in_odd_columns_is_anchored_in_an_even_one_too(tmp_path):
    client = EditorClient(tmp_path)
    client.edit("add-scan", map="Main", scan=encode_file("map.png", make_scan(columns=9)))
    client.edit(
        "label-grid", map="Main", named={"0101": LAYOUT.center((0, 0)), "0908": LAYOUT.center((8, 7))}
    )
    anchors = get_game_spec(load(tmp_path)).maps["Main"].grid.anchors
    assert list(anchors) == ["0101", "0908", "0201"]
    assert math.dist(anchors["0201"], LAYOUT.center((1, 0))) < 1.5


def test_trimming_keeps_other_entries_and_takes_the_rows_of_its_hexes(sample):
    edit(
        sample / "game.yaml",
        "    hexes:",
        "    missing: [101..102]  # the title\n    hexsides: s.csv\n    hexes:",
    )
    (sample / "s.csv").write_text("from,to,feature\n0601,0602,river\n0301,0302,road\n")
    (sample / "hexes.csv").write_text("hex,terrain\n0101-0504,clear\n0601,lake\n0602-0604,forest\n")
    client = EditorClient(sample)
    client.edit("trim-hexes", map="Main", hexes=["0601", "0604"])
    assert "missing: [101..102, 0601, 0604]  # the title\n" in (sample / "game.yaml").read_text()
    assert (sample / "hexes.csv").read_text() == "hex,terrain\n0101-0504,clear\n0602-0604,forest\n"
    assert (sample / "s.csv").read_text() == "from,to,feature\n0301,0302,road\n"
    client.edit("restore-hexes", map="Main", hexes=["0101"])
    grid = load(sample).maps["Main"].grid
    assert [label for label in grid.whole if label not in grid] == ["0102", "0601", "0604"]
    assert "without a hex" in client.refuse("trim-hexes", map="Main", hexes=list(grid))["message"]


@pytest.mark.parametrize(
    "grid",
    [
        "{top_left: 0101, bottom_right: 0806, orientation: pointy, shifted: odd}",
        "{top_left: A1, bottom_right: H10, orientation: flat, shifted: even, diagonal: up}",
        "{top_left: 1-8, bottom_right: 6-1, orientation: flat, shifted: even}",
    ],
)
def test_just_the_trimmed_hexes_are_missing_under_any_numbering(tmp_path, grid):
    (tmp_path / "game.yaml").write_text(f"format: 1\nid: g\nname: G\nmaps:\n  Main:\n    grid: {grid}\n")
    cells = load(tmp_path).maps["Main"].grid.cells
    trimmed = {label for label, (column, row) in cells.items() if (column < 3 and row > 1) or column == row}
    EditorClient(tmp_path).edit("trim-hexes", map="Main", hexes=list(trimmed))
    assert set(load(tmp_path).maps["Main"].grid) == set(cells) - trimmed


def test_new_labels_leave_the_same_ground_trimmed_and_wrong_ones_change_nothing(tmp_path):
    client = EditorClient(tmp_path)
    client.edit("add-scan", map="Main", scan=encode_file("map.png", make_scan()))
    first, last = LAYOUT.center((0, 0)), LAYOUT.center((9, 7))
    client.edit("label-grid", map="Main", named={"0101": first, "1008": last})
    client.edit("trim-hexes", map="Main", hexes=["0101", "0102"])
    client.edit("label-grid", map="Main", named={"1108": first, "2001": last})
    assert "missing: [1108-1107]" in (tmp_path / "game.yaml").read_text()
    before = read_all(tmp_path)
    assert (
        "which are about 9 columns and 8 rows apart; check each label"
        in client.refuse("label-grid", map="Main", named={"0101": first, "4433": last})["message"]
    )
    assert read_all(tmp_path) == before


def test_a_dropped_file_is_written_only_inside_the_folder_and_over_nothing(sample):
    before = read_all(sample.parent)
    client = EditorClient(sample)
    client.edit("add-unit-table", **encode_file("../units.csv", b"id,nation\nfort,Korsk\n"))
    client.edit("add-scan", map="Inset", scan=encode_file("..\\game.yaml", make_scan()))
    after = read_all(sample.parent)
    assert [name for name in after if after[name] != before.get(name)] == [
        name for name in after if name in ("sample/game.yaml", "sample/units-2.csv", "sample/game.png")
    ]
    assert "fort" in load(sample).units


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("units.exe", b"id\na\n", "is no table"),
        ("units.xlsx", b"PK\x03\x04 and no more", "units.xlsx"),
        ("units.csv", b"\n\n", "is empty"),
        ("units.csv", b"id\n" + b"a" * 20_000_000, "over the limit"),
    ],
    ids=["ending", "damaged", "empty", "large"],
)
def test_a_file_that_is_no_table_is_refused(sample, name, content, said):
    before = read_all(sample)
    assert said in EditorClient(sample).refuse("add-unit-table", **encode_file(name, content))["message"]
    assert read_all(sample) == before


def test_a_file_that_is_no_picture_begins_no_game(tmp_path):
    refusal = EditorClient(tmp_path).refuse("add-scan", map="Main", scan=encode_file("map.png", b"words"))
    assert "not a PNG" in refusal["message"]
    assert read_all(tmp_path) == {}


def test_the_sheet_with_the_units_is_chosen_and_a_table_without_headings_is_known(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    book.active.append(["Ask about the moat", "soon"])
    for row in [["Name", "Nation"], ["Guards", "Arland"]]:
        (book["Units"] if "Units" in book else book.create_sheet("Units")).append(row)
    book.save(out := io.BytesIO())
    client = EditorClient(tmp_path)
    client.edit("add-blank-map", map="Main", columns=4, rows=3, orientation="flat")
    client.edit("add-unit-table", **encode_file("game.xlsx", out.getvalue()))
    assert client.ask("unit-tables", place=0)["sheets"] == ["Sheet", "Units"]
    client.edit("add-unit-table", **encode_file("more.csv", b"Arland,inf,Foot\nArland,inf,Rifles\n"))
    client.edit("read-unit-column", place=1, column=2, field="name")
    client.edit("read-unit-column", place=1, column=0, field="nation")
    assert list(load(tmp_path).units) == ["arland-guards", "arland-foot", "arland-rifles"]


def test_a_known_heading_can_be_made_a_property_and_back(sample):
    before = read_all(sample)
    client = EditorClient(sample)
    client.edit("read-unit-column", place=0, column=3, field="")
    guards = load(sample).units["guards"]
    assert (guards.type, guards.properties) == (None, {"type": "infantry"})
    client.edit("read-unit-column", place=0, column=3, field="type")
    assert read_all(sample) == before


def test_a_side_keeps_its_nations_when_it_is_renamed(sample):
    append(sample / "game.yaml", "# the end\n")
    before = read_all(sample)["game.yaml"]
    client = EditorClient(sample)
    client.edit("change-side", old="Red", new="Coalition")
    assert list_changed_lines(before, read_all(sample)["game.yaml"]) == (
        ["sides: [Blue, Red]", "  Korsk: {side: Red}"],
        ["sides: [Blue, Coalition]", "  Korsk: {side: Coalition}"],
    )
    assert "already" in client.refuse("change-side", new="blue")["message"]
    client.edit("change-side", old="Blue")
    assert load(sample).nations["Arland"].side is None


def test_the_first_of_two_columns_with_one_heading_is_read_until_the_other_is_chosen(tmp_path):
    client = EditorClient(tmp_path)
    client.edit("add-blank-map", map="Main", columns=4, rows=3, orientation="flat")
    table = b"ID,Name,Factors,ID,Factors\nguards,Guards,4-4,guards-back,2-4\n"
    client.edit("add-unit-table", **encode_file("units.csv", table))
    assert [face.factors for face in load(tmp_path).units["guards"].faces] == ["4-4"]
    client.edit("read-unit-column", place=0, column=4, field="reduced")
    client.edit("read-unit-column", place=0, column=3, field="id")
    assert [face.factors for face in load(tmp_path).units["guards-back"].faces] == ["4-4", "2-4"]
    assert client.ask("unit-tables", place=0)["table"]["error"] is None


def test_a_table_that_has_an_error_is_not_shown_as_sound(sample):
    edit(sample / "units.csv", "Korsk", "Kursk")
    assert "Kursk" in EditorClient(sample).ask("unit-tables", place=0)["table"]["error"]
