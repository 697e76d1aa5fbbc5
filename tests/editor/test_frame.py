"""The page's frame and its map, in a browser."""

import zipfile

import pytest
from playwright.sync_api import expect

from editor_probes import read_all
from games import append, edit

pytestmark = pytest.mark.browser

# A tool that paints the western half with a click, and gives any other click a river.
PROBE = """({addTab, addTool, edit, editor}) => {
  addTab({id: "probe", name: "Probe", order: 99});
  addTool({tab: "probe", id: "probe", name: "Probe", key: "p", icon: "plus", help: "Probes.",
    click: (point) => editor.board.hexAt(point).label === "0101"
      ? edit("probe-hex", {hex: "0101-0304", terrain: "lake"})
      : edit("probe-river"),
  });
}"""


def open_with_probe(open_editor, folder):
    editor = open_editor(folder)
    editor.evaluate("(frame) => {(" + PROBE + ")(frame); frame.chooseTool('probe')}")
    return editor


def color_at(editor, label):
    editor.page.wait_for_selector("[data-picture=whole]")
    script = """({editor, viewer}, label) => {
      const [x, y] = editor.board.find(label).center;
      const at = viewer.pen.getTransform().transformPoint({x, y});
      return [...viewer.pen.getImageData(at.x, at.y, 1, 1).data];
    }"""
    red, green, blue, _ = editor.evaluate(script, label)
    return red, green, blue


def test_panning_and_zooming_keep_each_click_on_its_hex(open_editor, sample):
    editor = open_editor(sample)
    before = editor.locate("0302")
    editor.page.mouse.move(*before)
    editor.page.mouse.wheel(0, -100)
    editor.settle()
    assert editor.locate("0302") == pytest.approx(before, abs=1)
    editor.drag("0302", "0403")
    assert editor.locate("0302")[0] > before[0] + 50
    editor.click("0202")
    expect(editor.page.locator("#panel")).to_contain_text("Hex 0202TerrainclearNationArlandOpeningGuards")
    editor.press("Home")
    assert editor.locate("0302") == pytest.approx(before, abs=1)

    sides = (
        "({editor: {board}}, at) => { const {from, to} = board.sideAt(at); return [from.label, to.label] }"
    )
    x, y = editor.evaluate("({editor}) => editor.board.find('0202').center")
    assert editor.evaluate(sides, [x, y + 20]) == ["0202", "0203"]


def test_an_edit_is_saved_drawn_checked_undone_and_redone(open_editor, sample):
    editor, before = open_with_probe(open_editor, sample), read_all(sample)
    red, _, blue = color_at(editor, "0102")
    assert red > blue
    editor.click("0101")
    assert "0101-0304,lake" in (sample / "hexes.csv").read_text()
    expect(editor.page.locator("#saved")).to_have_text("Saved")
    expect(editor.page.locator("#findings-summary")).to_contain_text("warning")
    red, _, blue = color_at(editor, "0102")
    assert red < blue
    editor.press("Control+z")
    assert read_all(sample) == before
    editor.push("Redo")
    assert "0101-0304,lake" in (sample / "hexes.csv").read_text()


def test_edits_wait_for_a_locked_file_and_can_be_discarded(open_editor, sample):
    editor, lock = open_with_probe(open_editor, sample), sample / ".~lock.hexes.csv#"
    page = editor.page
    lock.touch()
    before = read_all(sample)
    page.mouse.click(*editor.locate("0101"))
    expect(page.locator("#banner")).to_contain_text("hexes.csv is open in LibreOffice")
    editor.push("Discard")
    assert read_all(sample) == before

    for label in ("0101", "0303"):
        page.mouse.click(*editor.locate(label))
    expect(page.locator("#saved")).to_contain_text("not saved")
    edit(sample / "hexes.csv", "Korsk", "Arland")
    lock.unlink()
    editor.settle()
    assert (sample / "hexes.csv").read_text().split()[1:] == [
        "0101-0304,lake,Arland",
        "0401-0604,forest,Arland",
    ]
    assert (sample / "hexsides.csv").exists()
    expect(page.locator("#banner")).to_be_hidden()


def test_a_read_only_table_is_copied_on_request_and_the_edit_then_made(open_editor, sample):
    original = (sample / "hexes.csv").rename(sample.parent / "hexes.csv")
    edit(sample / "game.yaml", "hexes.csv", "../hexes.csv")
    editor = open_with_probe(open_editor, sample)
    editor.choose("Overview", "Files")
    expect(editor.page.locator("#panel")).to_contain_text("Read-only, since it lies outside")
    editor.choose("Probe")
    editor.page.mouse.click(*editor.locate("0101"))
    expect(editor.page.locator("#saved")).to_have_text("Not saved yet")
    editor.push("Make a CSV copy")
    expect(editor.page.locator("#saved")).to_have_text("Saved")
    assert "lake" in (sample / "hexes.csv").read_text("utf-8")
    assert "lake" not in original.read_text()


def test_findings_follow_the_files_and_lead_to_their_hex_and_line(open_editor, sample):
    editor, name = open_editor(sample), "<img src=x onerror=alert(1)>"
    page = editor.page
    append(sample / "setup.csv", f"{name},0604")
    expect(page.locator("#findings-summary")).to_contain_text("1 error")
    editor.press("F8")
    expect(page.locator(".excerpt .meant")).to_have_text(f"5{name},0604")
    assert page.locator("#findings img").count() == 0
    assert editor.evaluate("({editor, viewer}) => editor.board.hexAt([viewer.x, viewer.y]).label") == "0604"

    editor.push("Build")
    expect(page.locator("dialog")).to_contain_text(name)
    editor.push("Close")
    edit(sample / "setup.csv", f"{name},0604\n", "")
    expect(page.locator("#findings-summary")).not_to_contain_text("error")
    editor.press("Control+b")
    assert zipfile.is_zipfile(sample / "build/sample.vmod")


def test_a_broken_game_opens_and_comes_back(open_editor, sample):
    edit(sample / "game.yaml", "[Blue, Red]", "[Blue, Red")
    editor = open_editor(sample)
    expect(editor.page.locator(".excerpt .meant")).to_contain_text("sides: [Blue, Red")
    editor.page.wait_for_selector("[data-picture=whole]")
    edit(sample / "game.yaml", "[Blue, Red", "[Blue, Red]")
    expect(editor.page.locator("#panel")).to_contain_text("Hexes24")


def test_every_tool_has_a_key_of_its_own_and_is_in_the_help(open_editor, sample):
    editor = open_editor(sample)
    tools = editor.page.evaluate(
        "async () => (await import('./frame/tools.js')).tools.map(({tab, key, help}) => [tab, key, help])"
    )
    assert len({(tab, key.lower()) for tab, key, _ in tools}) == len(tools)
    editor.press("f")
    expect(editor.page.locator("#tool-name")).to_contain_text("Files")
    editor.press("?")
    shown = editor.page.inner_text("dialog")
    assert all(help and help in shown for _, _, help in tools)
