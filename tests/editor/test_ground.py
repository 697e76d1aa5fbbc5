"""Each tool of the tab Ground, in a browser."""

import difflib
import random

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from editor_probes import read_all
from games import append, game, write_game
from hexwright.board.lattice import Lattice, Layout

pytestmark = pytest.mark.browser


def read(folder, name):
    return (folder / name).read_text("utf-8-sig")


def list_changed_lines(folder, before):
    """The lines of game.yaml that have come or gone, each after its + or -."""
    lines = difflib.ndiff(before["game.yaml"].decode().splitlines(), read(folder, "game.yaml").splitlines())
    return [f"{line[0]}{line[2:].strip()}" for line in lines if line[0] in "+-"]


def open_tool(open_editor, folder, key):
    editor = open_editor(folder)
    editor.choose("Ground")
    editor.press(key)
    return editor


def undo_all(editor, folder, before):
    while editor.evaluate("({editor}) => editor.history.undo"):
        editor.press("Control+z")
    assert read_all(folder) == before


def read_color(editor, label):
    script = """({editor, viewer}, label) => {
      viewer.drawNow();
      const [x, y] = editor.board.find(label).center;
      const at = viewer.pen.getTransform().transformPoint({x, y});
      return [...viewer.pen.getImageData(at.x, at.y, 1, 1).data.slice(0, 3)];
    }"""
    return editor.evaluate(script, label)


def test_terrain_is_defined_brushed_filled_and_erased(open_editor, sample):
    editor, before = open_tool(open_editor, sample, "t"), read_all(sample)
    editor.push("New terrain")
    editor.answer(name="marsh", move="3", color="#102030")
    assert list_changed_lines(sample, before) == ["+marsh: {move: 3, color: '#102030'}"]

    editor.page.mouse.move(*editor.locate("0301"))
    editor.page.mouse.down()
    editor.page.mouse.move(*editor.locate("0304"))
    # The stroke shows before anything is saved, and one quick move skips no hex.
    assert read_color(editor, "0302") == [0x10, 0x20, 0x30] and "marsh" not in read(sample, "hexes.csv")
    editor.page.mouse.up()
    editor.press("3")
    editor.press("f")
    editor.click("0101")
    editor.press("e")
    editor.click("0604")
    assert read(sample, "hexes.csv").splitlines()[1:] == [
        "0101-0204,lake,Arland",
        "0301-0304,marsh,Arland",
        "0401-0504,forest,Korsk",
        "0601-0603,forest,Korsk",
        "0604,,Korsk",
    ]
    undo_all(editor, sample, before)


def test_a_rightful_territory_follows_nations_and_regions(open_editor, sample):
    editor, before = open_tool(open_editor, sample, "n"), read_all(sample)
    editor.push("New nation")
    editor.answer(name="Vale", side="Green")
    editor.drag("0101", "0104")
    editor.press("g")
    editor.push("New region")
    editor.answer(name="Marches")
    editor.drag("0401", "0403")
    editor.page.get_by_label("Add a nation").select_option("Vale")
    editor.settle()
    editor.press("n")
    expect(editor.page.locator(".tallies")).to_have_text("4of its own7in its Rightful Territory")
    assert len(game(sample).territories(1).rightful["Vale"]) == 7
    assert sorted(list_changed_lines(sample, before)) == [
        "+Marches: {hexes: [0401-0403]}",
        "+Vale: {side: Green, claims: [Marches]}",
        "+regions:",
        "+sides: [Blue, Red, Green]",
        "-sides: [Blue, Red]",
    ]
    undo_all(editor, sample, before)


def test_a_river_follows_hexsides_and_a_road_crosses_them(open_editor, sample):
    editor, before = open_tool(open_editor, sample, "r"), read_all(sample)
    ends = "({editor: {board}}, labels) => board.sideBetween(...labels.map((each) => board.find(each))).ends"
    start, bend = sorted(editor.evaluate(ends, ["0302", "0303"]))
    (end,) = [end for end in editor.evaluate(ends, ["0303", "0402"]) if end != bend]
    editor.page.get_by_label("Name for what").fill("Aa")
    editor.drag(start, bend, end)
    editor.press("d")
    # Going back takes the last step back.
    editor.drag("0101", "0104", "0103")
    editor.page.keyboard.down("Shift")
    editor.drag("0101", "0102")
    editor.page.keyboard.up("Shift")
    sides = [(*sorted(side[:2]), side.feature, side.name) for side in game(sample).maps["Main"].hexsides]
    assert sides == [
        ("0302", "0303", "river", "Aa"),
        ("0303", "0402", "river", "Aa"),
        ("0102", "0103", "road", None),
    ]
    assert list_changed_lines(sample, before) == ["+hexsides: hexsides.csv"]
    undo_all(editor, sample, before)


def test_the_map_moves_on_under_a_road_that_is_dragged_past_its_edge(open_editor, sample):
    editor = open_tool(open_editor, sample, "d")
    editor.evaluate("({editor, viewer}) => viewer.showAround([editor.board.find('0101').center], 60)")
    x, y = editor.locate("0101")
    editor.page.mouse.move(x, y)
    editor.page.mouse.down()
    editor.page.mouse.move(x, editor.page.viewport_size["height"] - 1)
    # The road takes a hex only once the pointer is well inside it.
    middle = editor.evaluate("({editor}) => editor.board.find('0103').center[1]")
    pointed = editor.page.locator("#pointed span")
    for _ in range(1000):
        if int(pointed.inner_text().partition(",")[2]) >= middle:
            break
        editor.page.wait_for_timeout(20)
    editor.page.mouse.up()
    editor.settle()
    assert read(sample, "hexsides.csv").splitlines()[1:3] == ["0101,0102,road", "0102,0103,road"]


def test_a_place_is_named_moved_changed_and_removed(open_editor, sample):
    editor = open_tool(open_editor, sample, "c")
    for label, name in (("0101", "<b>Łódź</b>"), ("0604", "Korskgrad")):
        editor.click(label)
        editor.answer(name=name)
    editor.drag("0101", "0302")
    editor.click("0302")
    editor.answer(rank="Capital")
    editor.click("0604")
    editor.push("Remove")
    assert read(sample, "places.csv") == "name,hex,rank\n<b>Łódź</b>,0302,capital\n"
    expect(editor.page.locator("#panel")).to_contain_text("<b>Łódź</b>")


@pytest.fixture
def board(tmp_path):
    """A picture with nothing on it."""
    write_game(tmp_path, "maps:\n  Main:\n    image: map.png")
    Image.new("RGB", (600, 400), "white").save(tmp_path / "map.png")
    return tmp_path


def near(*pixels):
    return [pytest.approx(pixel, abs=1) for pixel in pixels]


def test_boxes_are_drawn_moved_reshaped_and_removed(open_editor, board):
    append(board / "game.yaml", "boxes:\n  Reserve:  # not printed yet")
    editor, before = open_tool(open_editor, board, "b"), read_all(board)
    editor.drag([50, 50], [150, 100])
    editor.answer(name="Reserve")
    editor.drag([100, 75], [120, 85])
    editor.drag([170, 110], [200, 200])
    assert list(game(board).places["Reserve"].printed.outline[::2]) == near((70, 60), (200, 200))
    editor.push("Any shape")
    for corner in ([300, 50], [400, 50], [350, 150], [300, 50]):
        editor.click(corner)
    editor.answer(name="Losses")
    assert list(game(board).places["Losses"].printed.outline) == near((300, 50), (400, 50), (350, 150))
    editor.press("Delete")
    assert list(game(board).places) == ["Reserve"] and "# not printed yet" in read(board, "game.yaml")
    undo_all(editor, board, before)


def test_the_turn_record_and_a_track_are_drawn_bent_and_removed(open_editor, board):
    editor, before = open_tool(open_editor, board, "k"), read_all(board)
    editor.drag([50, 50], [450, 50])
    editor.answer(most="5")
    editor.drag([50, 250], [350, 250])
    editor.answer(name="Supply", least="1", most="4")
    editor.drag([250, 250], [250, 350])
    loaded = game(board)
    (supply,) = loaded.tracks
    assert [cell.center for cell in loaded.turn_record.cells][::2] == near((50, 50), (250, 50), (450, 50))
    assert [cell.center for cell in supply.printed.cells] == near(
        (50, 250), (150, 300), (250, 350), (350, 250)
    )
    assert (supply.least, supply.start, supply.most) == (1, 1, 4)
    editor.push("Remove")
    editor.drag([175, 75], [195, 95])
    loaded = game(board)
    assert not loaded.tracks and [loaded.turn_record.cells[0].center] == near((70, 70))
    undo_all(editor, board, before)


def test_areas_snap_together_and_points_are_linked(open_editor, board):
    editor, before = open_tool(open_editor, board, "a"), read_all(board)
    outlines = {
        "West": [[50, 50], [200, 50], [200, 200], [50, 200]],
        "East": [[197, 53], [350, 50], [350, 200], [203, 197]],
    }
    for name, corners in outlines.items():
        for corner in corners:
            editor.click(corner)
        editor.press("Enter")
        editor.answer(name=name)
    editor.click([100, 100])
    editor.drag([200, 200], [240, 240])
    editor.press("o")
    editor.click([500, 100])
    editor.answer(name="Port")
    editor.drag([500, 100], [500, 300])
    editor.press("l")
    editor.drag("Port", "East")
    editor.press("o")
    editor.click("Port")
    editor.page.locator("[name=space]").fill("Haven")
    editor.press("Enter")
    spaces = game(board).maps["Main"].spaces
    assert set(spaces.neighbors["East"]) == {"West", "Haven"}
    assert [spaces.spaces["East"].outline[-1], spaces.center("Haven")] == near((240, 240), (500, 300))
    assert read(board, "links.csv") == "from,to\nHaven,East\n"

    editor.choose("Ground", "Links")
    (x, y), (other_x, other_y) = spaces.center("Haven"), spaces.center("East")
    editor.click([(x + other_x) / 2, (y + other_y) / 2])
    editor.press("Delete")
    assert read(board, "links.csv") == "from,to\n"
    undo_all(editor, board, before)


def write_scanned_game(folder):
    """The true terrain of a scan with three kinds, four examples of each, and a red hex, 0806."""
    layout, rng, truth = Layout(Lattice(False, 1), 30, 30, 35, 40), random.Random(1), {}
    grounds = {"clear": "#e8e0c0", "woods": "#5a4", "sea": "#79b"}
    draw = ImageDraw.Draw(image := Image.new("RGB", (310, 280), "white"))
    for column in range(8):
        for row in range(6):
            kind = truth[f"{column + 1:02}{row + 1:02}"] = rng.choice(list(grounds))
            draw.polygon(layout.corners((column, row)), grounds[kind], "black")
    draw.polygon(layout.corners((7, 5)), "red")
    del truth["0806"]
    rows = ["hex,terrain"]
    for kind in grounds:
        rows += [f"{label},{kind}" for label in truth if truth[label] == kind][:4]
    grid = (
        "{orientation: flat, shifted: even, columns: 8, rows: 6, anchors: {0101: [30, 30], 0806: [275, 250]}}"
    )
    maps = f"maps: {{Main: {{image: map.png, hexes: hexes.csv, grid: {grid}}}}}"
    yaml = f"terrain: {{clear: , woods: , sea: }}\n{maps}"
    write_game(folder, yaml, hexes="\n".join(rows) + "\n")
    image.save(folder / "map.png")
    return truth


def test_a_wrong_example_is_mended_a_doubt_answered_and_the_rest_accepted(open_editor, tmp_path):
    truth = write_scanned_game(tmp_path)
    *_, sea = (label for label in truth if truth[label] == "sea")
    append(tmp_path / "hexes.csv", f"{sea},woods")
    before = read_all(tmp_path)
    editor = open_tool(open_editor, tmp_path, "p")
    expect(editor.page.locator("#panel")).to_contain_text(f"{sea} is painted woods, but looks like sea.")
    assert read_all(tmp_path) == before
    editor.push("Make it sea")
    editor.push("Check the doubtful")
    expect(editor.page.locator("#panel")).to_contain_text("What is 0806?")
    editor.press("2")
    editor.push("Accept all")
    assert game(tmp_path).maps["Main"].terrain == truth | {"0806": "woods"}
    undo_all(editor, tmp_path, before)
