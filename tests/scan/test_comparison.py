"""Whether `check` tells a grid that lies on its scan from one that does not."""

import pytest
from PIL import Image

from games import findings, write_game
from hexwright.scan import comparison
from scan.scans import scan

COLUMNS, ROWS = 11, 9


def scanned_game(folder, pointy, shifted_is_right=True, last=(10, 8), rows_down=0, seed=None):
    """A game whose two anchors are its first hex and `last`, taken `rows_down` hexes lower on the scan."""
    seed = seed or (4 if pointy else 3)  # These have a plain rim.
    image, layout, _ = scan(seed, "lines", spacing=44, shape=(COLUMNS, ROWS), pointy=pointy)
    image.save(folder / "map.png", compress_level=1)
    # The first line has the number 1.
    shifted = "odd" if (layout.lattice.shifted == 0) == shifted_is_right else "even"
    anchors = {}
    for column, row in ((0, 0), last):
        anchors[f"{column + 1:02}{row + 1:02}"] = list(layout.center((column, row + rows_down)))
    grid = {
        "top_left": "0101",
        "bottom_right": f"{COLUMNS}{ROWS:02}",
        "orientation": "pointy" if pointy else "flat",
        "shifted": shifted,
        "anchors": anchors,
    }
    return write_game(folder, f"maps: {{Main: {{image: map.png, grid: {grid}}}}}")


@pytest.mark.parametrize("pointy", [False, True])
def test_a_grid_on_its_print_is_sound(tmp_path, pointy):
    assert findings(scanned_game(tmp_path, pointy)) == []


@pytest.mark.parametrize("pointy", [False, True])
def test_a_wrong_shifted_shows_at_the_rim(tmp_path, pointy):
    [finding] = findings(scanned_game(tmp_path, pointy, shifted_is_right=False))
    assert (finding.check, finding.severity) == ("doubtful-grid", "warning")
    assert finding.hint.startswith("try `shifted: ")


def test_a_rim_that_is_too_cluttered_to_tell_is_a_note(tmp_path):
    [finding] = findings(scanned_game(tmp_path, pointy=True, shifted_is_right=False, seed=3))
    assert (finding.check, finding.severity) == ("doubtful-grid", "note")


def test_a_wrong_shifted_between_odd_and_even_anchors_cuts_across_the_print(tmp_path):
    [finding] = findings(scanned_game(tmp_path, pointy=False, shifted_is_right=False, last=(9, 8)))
    assert (finding.check, finding.severity) == ("doubtful-grid", "warning")


def test_anchors_that_are_all_one_hex_out(tmp_path):
    [finding] = findings(scanned_game(tmp_path, pointy=False, rows_down=1))
    assert (finding.check, finding.severity) == ("doubtful-grid", "warning")


def test_nothing_is_said_of_a_picture_without_hexes(tmp_path):
    scanned_game(tmp_path, pointy=False, shifted_is_right=False)
    with Image.open(tmp_path / "map.png") as image:
        size = image.size
    Image.linear_gradient("L").resize(size).save(tmp_path / "map.png")
    assert findings(tmp_path) == []


def test_a_scan_is_looked_at_only_once(tmp_path, monkeypatch):
    first = findings(scanned_game(tmp_path, pointy=False, shifted_is_right=False))
    monkeypatch.setattr(comparison, "compare_with_print", None)
    assert findings(tmp_path) == first != []
