"""The report in headless Chromium, used as a reader would."""

from pathlib import Path

import pytest
from PIL import Image

from games import edit, write_game
from printed_games import write_printed_game
from support import run

pytestmark = pytest.mark.browser


@pytest.fixture
def opened(browser_window):
    """Opens a game's report. Any error, dialog or request for another file fails the test."""
    page, complaints = browser_window.new_page(), []
    page.set_viewport_size({"width": 1200, "height": 900})
    for event in ("console", "pageerror", "dialog"):
        page.on(event, complaints.append)
    page.on(
        "request", lambda r: r.url.startswith("blob:") or r.is_navigation_request() or complaints.append(r)
    )

    def open_report(folder):
        run("check", folder, "--html", "report.html")
        page.goto(Path("report.html").resolve().as_uri())
        page.wait_for_function("() => map.image")
        return page

    yield open_report
    page.close()
    assert complaints == []


def color_at(page, label, down=0):
    """The canvas's colour at a hex's centre, or this share of a hex below it."""
    script = """([label, down]) => {
      viewer.isAtRest = true;
      viewer.drawNow();
      const [x, y] = board.find(label).center;
      const at = viewer.pen.getTransform().transformPoint({ x, y: y + down * map.step });
      const probe = element("canvas").getContext("2d");
      probe.drawImage(viewer.canvas, -Math.round(at.x), -Math.round(at.y));
      return [...probe.getImageData(0, 0, 1, 1).data].slice(0, 3);
    }"""
    return page.evaluate(script, [label, down])


def test_filters(opened, flawed):
    page = opened(flawed)

    def shown():
        return [finding.get_attribute("data-check") for finding in page.locator(".finding:visible").all()]

    assert shown() == ["overstacked", "line-gap", "impassable-hex"]
    page.uncheck("[name=level][value=error]")
    assert shown() == ["line-gap", "impassable-hex"]
    page.fill("#search", "FROZEN lake")
    assert shown() == ["impassable-hex"]
    page.click("[data-only=overstacked]")
    assert shown() == ["overstacked"]
    page.select_option("#only-file", "hexsides.csv")
    assert page.inner_text("#shown") == "0 of 3 shown"


def test_the_map_shows_findings_units_and_territories(opened, flawed):
    page = opened(flawed)
    plain = color_at(page, "0505")
    assert color_at(page, "0603", 0.38)[1] < plain[1] - 40
    assert color_at(page, "0502", 0.24) == [0x7F, 0x9C, 0xC4]
    page.select_option("#scenario", "None")
    assert color_at(page, "0502", 0.24) != [0x7F, 0x9C, 0xC4]
    page.select_option("#territory", "Borovia")
    assert color_at(page, "0505") == plain != color_at(page, "0708")

    zoom = page.evaluate("viewer.zoom")
    page.click("[data-check=overstacked] button")
    assert page.evaluate("viewer.zoom") > zoom
    assert "0603 holds 3 units" in page.inner_text("#hex")
    assert "</script><img src=x" in page.inner_text("#hex")
    page.fill("#find-hex", "ostrau")
    assert "Rightful Territory of Borovia, Korsk" in page.inner_text("#hex")
    page.click("#zoom-fit")
    assert page.evaluate("viewer.zoom") == zoom
    page.click("#canvas", position={"x": 140, "y": 190})
    assert page.inner_text("#hex h3") == "0202 · Arlburg"


def test_a_scan_is_the_picture(opened, flawed):
    Image.new("RGB", (1100, 900), (10, 200, 30)).save(flawed / "scan.png")
    anchors = "shifted: even, anchors: {0101: [60, 50], 1208: [1013, 800]}}\n    image: scan.png"
    edit(flawed / "game.yaml", "shifted: even}", anchors)
    assert color_at(opened(flawed), "0505") == [10, 200, 30]


def click_pixel(page, x, y):
    """Click at a pixel of the map, and give what the panel then says."""
    script = """([x, y]) => ({
      x: (x - viewer.x) * viewer.zoom + canvas.clientWidth / 2,
      y: (y - viewer.y) * viewer.zoom + canvas.clientHeight / 2,
    })"""
    page.click("#canvas", position=page.evaluate(script, [x, y]))
    return page.inner_text("#hex")


def test_boxes_and_tracks_are_drawn_over_the_scan(opened, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = opened(write_printed_game(Path("game")))
    white = [255, 255, 255]
    assert white not in (color_at(page, "Losses", 0.4), color_at(page, "Turn 3", 0.3))
    assert click_pixel(page, 300, 600).startswith("Turn 3")
    page.uncheck("#outlines")
    assert color_at(page, "Losses", 0.4) == white
    page.select_option("#which-map", "Mat")
    assert "Charlie" in click_pixel(page, 60, 60)


@pytest.mark.parametrize(
    ("old", "new", "pixel", "message"),
    [
        ("[600, 20, 240, 160]", "[600, 20, 840, 180]", (1300, 100), "Losses reaches 1440"),
        ("last: [600, 600]", "last: [1100, 600]", (900, 600), "Turn 6 reaches 1100"),
        (
            "first: [100, 600], last: [600, 600]",
            "cells: [[100, 600], [200, 600]]",
            (200, 600),
            "lists 2 cells",
        ),
        ("[280, 20], [280, 180]", "[280, 180], [280, 20]", (50, 120), "Reserve crosses itself"),
    ],
)
def test_a_shape_that_is_refused_is_still_drawn(opened, tmp_path, monkeypatch, old, new, pixel, message):
    monkeypatch.chdir(tmp_path)
    assert message in click_pixel(opened(write_printed_game(Path("game"), (old, new))), *pixel)


def test_a_map_of_spaces_and_a_board_without_a_grid(opened, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = write_game(
        Path("game"),
        "nations: {West: {color: '#0000ff'}}\nmaps: {M: {spaces: spaces.csv, links: links.csv}, Mat: {}}\n"
        "stacking: 1\nunits: units.csv\nscenarios: {S: setup.csv}",
        spaces='space,x,y,rect,terrain,nation\nCoast,,,"0,0,200,200",hill|woods,West\n'
        'Vale,,,"200,0,200,200",hill,West\nFort,500,100,,hill,West\n',
        links="from,to\nCoast,Fort\n",
        units="id,nation,count\nfoot,West,3\n",
        setup="unit,hex,map,x,y\nfoot,Fort\nfoot,Fort\nfoot,,Mat,300,200\n",
    )
    page = opened(folder)
    said = click_pixel(page, 20, 180)
    assert "hill, woods" in said and "Next to Vale, Fort (link)" in said
    assert "Fort holds 2 units" in click_pixel(page, 500, 100)
    plain = color_at(page, "Vale", 0.5)
    page.select_option("#territory", "West")
    assert color_at(page, "Vale", 0.5)[0] < plain[0] - 40
    page.select_option("#which-map", "Mat")
    assert color_at(page, "300, 200", 0.15) == [0, 0, 255]
