"""What the page is told of a game, sound or not, and the tiles of its map."""

import io

import pytest
from PIL import Image

from editing import EditorClient
from games import edit

RED, BLUE = (200, 0, 0), (0, 0, 200)


def add_scan(folder):
    """1,300 x 700 pixels, of which those from x = 1,024 are blue."""
    scan = Image.new("RGB", (1300, 700), RED)
    scan.paste(BLUE, (1024, 0, 1300, 700))
    scan.save(folder / "scan.png")
    anchors = "anchors: {0101: [100, 100], 0604: [750, 625]}"
    edit(folder / "game.yaml", "shifted: even}", f"shifted: even, {anchors}}}\n    image: scan.png")


def fetch_tile(client, map, place):
    return Image.open(io.BytesIO(client.get(f"{map['picture']['url']}/{place}").data))


def is_near(color, wanted):
    return all(abs(a - b) < 12 for a, b in zip(color, wanted, strict=True))


def test_a_scan_comes_in_tiles(sample):
    add_scan(sample)
    client = EditorClient(sample)
    (map,) = client.get("api/state").json["game"]["maps"]
    corner, whole = fetch_tile(client, map, "0/2/1"), fetch_tile(client, map, "2/0/0")
    assert (corner.size, whole.size) == ((276, 188), (325, 175))
    assert is_near(corner.getpixel((5, 5)), BLUE) and is_near(whole.getpixel((250, 5)), RED)


def test_a_large_drawn_map_is_drawn_in_tiles_by_a_worker(sample):
    edit(sample / "game.yaml", "bottom_right: 0604", "bottom_right: 2020")
    (sample / "hexes.csv").write_text("hex,terrain\n0101-1020,clear\n1101-2020,lake\n")
    client = EditorClient(sample)
    (map,) = client.get("api/state").json["game"]["maps"]
    x, y = client.workspace.game.maps["Main"].board.center("1717")
    tile = fetch_tile(client, map, "0/1/1")
    assert client.workspace.pictures._worker
    client.workspace.pictures.close()
    red, _, blue = tile.getpixel((x - 1024, y - 1024))
    assert blue > red + 30


@pytest.mark.parametrize(
    ("old", "new", "hexes"),
    [
        ("sides: [Blue, Red]", "sides: [Blue, Red", 24),
        ("sides: [Blue, Red]", "@@@ ??? :::", 24),
        ("top_left: 0101", "top_left: nonsense!", 0),
    ],
)
def test_a_game_without_a_usable_map_shows_what_remains(sample, old, new, hexes):
    add_scan(sample)
    edit(sample / "game.yaml", old, new)
    client = EditorClient(sample)
    remains = client.get("api/state").json["remains"]
    assert (remains["size"], len(remains["labels"])) == ([1300, 700], hexes)
    assert client.ask("findings")["listed"][0]["place"].startswith("game.yaml:")


@pytest.mark.parametrize("content", [b"", b"\0\xff\0", b"- a list", b"format: 99", b"include: game.yaml"])
def test_whatever_game_yaml_holds_the_page_opens(tmp_path, content):
    (tmp_path / "game.yaml").write_bytes(content)
    client = EditorClient(tmp_path)
    assert client.get("api/state").json["isEmpty"] is False
    assert client.ask("findings")["counts"]["error"] >= 1


def test_a_new_folder_is_made_and_is_empty(tmp_path):
    state = EditorClient(tmp_path / "new").get("api/state").json
    assert (state["isEmpty"], state["game"], state["folder"]) == (True, None, "new")
