import json

import pytest
from lxml import etree

from hexwright.vassal.boards import BoardChoice, BoardLayout, MapBoard, arrange
from hexwright.vassal.grids import GridError, HexGrid, RegionGrid, SquareGrid, read_grid
from support import DATA

CONFIGS = json.loads((DATA / "vassal" / "hexgrid.json").read_text("utf-8"))["configs"]


def grid_of(config):
    def add(parent, grid, numbering):
        if grid is not None:
            element = etree.SubElement(parent, "HexGrid", grid)
            if numbering is not None:
                etree.SubElement(element, "HexGridNumbering", numbering)

    board = etree.Element("Board")
    owner = etree.SubElement(board, "ZonedGrid") if config["layout"] == "zoned" else board
    add(owner, config["grid"], config.get("numbering"))
    if config.get("zone"):
        add(
            etree.SubElement(owner, "Zone", config["zone"]),
            config.get("zoneGrid"),
            config.get("zoneNumbering"),
        )
    return read_grid(board, tuple(config["board"]))


def point(pair):
    return tuple(pair) if pair else None


def test_every_recorded_answer():
    for config in CONFIGS:
        grid = grid_of(config)
        for pixel, name, snapped, snapped_name, located in config["points"]:
            assert grid.location_name(point(pixel)) == name, (config["id"], pixel)
            assert grid.snap(point(pixel)) == point(snapped), (config["id"], pixel)
            assert grid.location_name(point(snapped)) == snapped_name, (config["id"], pixel)
            if snapped_name is not None:
                assert grid.locate(snapped_name) == point(located), (config["id"], pixel)
        for name, located, name_there in config["names"]:
            assert grid.locate(name) == point(located), (config["id"], name)
            if located:
                assert grid.location_name(point(located)) == name_there, (config["id"], name)


@pytest.mark.parametrize("attributes", [{"x0": "40.5"}, {"dx": ""}, {"dy": "0"}, {"dy": "nan"}])
def test_a_bad_number_is_refused(attributes):
    with pytest.raises(GridError, match=next(iter(attributes))):
        HexGrid.from_attributes(attributes, None, (100, 100))


def test_the_nearest_region_wins():
    grid = RegionGrid({(10, 10): "Ash", (50, 10): "Elm"})
    assert (grid.snap((35, 0)), grid.location_name((20, 40))) == ((50, 10), "Ash")
    assert (grid.locate("Elm"), grid.locate("Oak")) == ((50, 10), None)


def test_squares():
    grid = SquareGrid.from_attributes({}, {"hType": "A", "hOff": "0", "vLeading": "0"}, (480, 480))
    assert (grid.snap((80, 110)), grid.location_name((80, 110)), grid.locate("B3")) == (
        (72, 120),
        "B3",
        (72, 120),
    )


def test_boards_are_offset_by_padding_and_by_their_neighbours():
    boards = {name: MapBoard(name, (100, 50), RegionGrid({(10, 10): name, (90, 40): "far"})) for name in "ab"}
    choices = [BoardChoice("a"), BoardChoice("gone", 2), BoardChoice("b", 1, 0, True)]
    layout = BoardLayout(arrange(boards, choices, (5, 5)), {(6, 6): "Deck"})
    points = [(15, 15), (195, 45), (115, 15), (2, 2), (6, 6)]
    assert [layout.location_name(p) for p in points] == ["a", "b", "far", "offboard", "Deck"]
