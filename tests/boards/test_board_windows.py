"""Every kind of board in the built module, read back through the port of the engine's formats."""

import itertools
import math
from collections import Counter, defaultdict

import pytest
import shapely

import hexwright
from boards.campaign import write_campaign
from games import game, write_game
from hexwright.art.counter_size import choose_counter_size
from hexwright.modules.opening import read_module
from hexwright.vassal.text import remove_guards

GRID = "grid: {top_left: 0101, bottom_right: 0909, orientation: flat, shifted: even}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_campaign(tmp_path_factory.mktemp("campaign"))


@pytest.fixture(scope="module")
def module(folder):
    with read_module(hexwright.build(folder, folder / "out")[0]) as module:
        yield module


def read_ground(module, map, point):
    zone = module.layouts()[map].boards[0].zone_at(point)
    (element,) = [each for each in module.map(map).component.all("Zone") if each.get("name") == zone.name]
    return {each.get("name"): each.get("initialValue") for each in element.all("ZoneProperty")}


def locate(folder, map, label):
    x, y = game(folder).maps[map].board.center(label)
    return round(x), round(y)


def test_the_main_window_is_the_first_map_with_locations(module):
    windows = [(map.name, map.component.kind, map.component.get("launch")) for map in module.maps[:4]]
    assert windows == [
        ("Theatre", "Map", "false"),
        ("Mat", "Map", "true"),
        ("Field", "Map", "true"),
        ("Screen", "PrivateMap", "true"),
    ]
    assert module.map("Screen").component.get("side") == "Blue,Solo"


def test_the_module_names_each_pixel_as_the_game_does(folder, module):
    board, layout = game(folder).maps["Theatre"].spaces, module.layouts()["Theatre"]
    names = Counter()
    for x, y in itertools.product(range(2, 1000, 13), range(2, 640, 13)):
        # Zones have their corners on whole pixels, so the two may differ on an edge.
        near = {board.label_at(x + dx, y + dy) for dx, dy in itertools.product((-1.5, 1.5), repeat=2)}
        if len(near) == 1:
            name = remove_guards(layout.location_name((x, y)))
            assert name == (near.pop() or "Between spaces"), (x, y)
            names[name] += 1
    assert set(names) == {*board, "Between spaces"}


def test_a_set_up_spreads_stacks_over_an_area_by_side(folder, module):
    board, save = game(folder).maps["Theatre"].spaces, module.setup_save(module.setups[0])
    stacks = defaultdict(lambda: defaultdict(list))
    for placed in save.pieces:
        if placed.position.map == "Theatre":
            point = tuple(placed.position[1:])
            stacks[board.label_at(*point)][point].append(placed.piece.name)
    assert [names for _, names in sorted(stacks["Coast"].items())] == [
        ["Foot"] * 3,
        ["Foot"] * 2,
        ["Horse"] * 2,
    ]
    size = choose_counter_size(game(folder))
    assert all(math.dist(a, b) > size for a, b in itertools.combinations(stacks["Coast"], 2))
    assert all(board.shapes["Coast"].contains(shapely.Point(at).buffer(size / 2)) for at in stacks["Coast"])
    # The middle of Vale is Keep's, and the bay is too small for two stacks to stand clear of each other.
    assert list(stacks["Vale"].values()) == [["Foot"]] and "Keep" not in stacks
    assert sorted(stacks["$Bay$ & {Sound}"].values()) == [["Foot"], ["Horse"]]
    assert stacks["Capital"] == {(700, 400): ["Guard"]}


def test_zones_tell_of_regions_places_and_every_terrain(folder, module):
    assert read_ground(module, "Field", locate(folder, "Field", "0202")) == {
        "Terrain": "ridge, woods",
        "Regions": "Victory Ridge",
        "Whereabouts": " (Victory Ridge)",
    }
    for label in ("0303", "0304"):
        assert read_ground(module, "Field", locate(folder, "Field", label))["Place"] == "Bigtown"
    capital = read_ground(module, "Theatre", (700, 400))
    assert (capital["Terrain"], capital["Territory"], capital["Regions"]) == ("town", "South", "Heartland")


def test_a_report_names_only_a_short_and_lasting_region(tmp_path):
    long = "The Long Valley between the Two Great Rivers"
    regions = f"""regions:
  {long}: [0101]
  Wide: [0202-0404]
  Knoll: [0202]
  Truce: {{hexes: [0505], from: 3}}"""
    folder = write_game(tmp_path / "game", f"maps: {{Main: {{{GRID}}}}}\ncalendar: {{turns: 5}}\n{regions}")
    with read_module(hexwright.build(folder, tmp_path / "out")[0]) as module:
        valley, knoll, truce = (
            read_ground(module, "Main", locate(folder, "Main", label)) for label in ("0101", "0202", "0505")
        )
    assert valley == {"Regions": long, "OtherRegions": f" · {long}"}
    assert knoll == {"Regions": "Knoll, Wide", "Whereabouts": " (Knoll)", "OtherRegions": " · Wide"}
    assert truce == {"Regions": "Truce", "OtherRegions": " · Truce (from turn 3)"}


def test_many_regions_are_sorted_into_submenus(tmp_path):
    labels = [f"0{column}0{row}" for column in range(1, 7) for row in range(1, 7)]
    regions = "".join(f"\n  Sector {number:02}: [{label}]" for number, label in enumerate(labels))
    folder = write_game(tmp_path / "game", f"maps: {{Main: {{{GRID}}}}}\nregions:{regions}")
    with read_module(hexwright.build(folder, tmp_path / "out")[0]) as module:
        menus = {
            menu.get("name"): menu.get("menuItems").split(",") for menu in module.root.all("ToolbarMenu")
        }
    assert [len(menus[name]) for name in menus["Regions"]] == [25, 11]


@pytest.mark.parametrize(
    ("spaces", "size"),
    [
        ("space,x,y\nA,100,100\nB,200,100\n", 64),
        ("space,x,y,width,height\nA,100,100,60,52\nB,200,100,60,52\n", 48),
        ('space,polygon\nA,"0,0 400,0 400,400 0,400"\n', 112),
    ],
)
def test_counters_suit_the_spaces_where_there_are_no_hexes(tmp_path, spaces, size):
    folder = write_game(tmp_path, "maps: {Mat: {}, Main: {spaces: spaces.csv}}", spaces=spaces)
    assert choose_counter_size(game(folder)) == size


def test_a_stack_of_blocks_shows_the_top_edge_of_each(tmp_path):
    units = "id,name,nation,kind,steps\na,A,North,block,4|3|2|1\n"
    yaml = (
        f"nations: {{North: {{side: Blue}}}}\nmaps: {{Main: {{{GRID}}}}}\nunits: units.csv\ncounter_size: 100"
    )
    with read_module(
        hexwright.build(write_game(tmp_path / "game", yaml, units=units), tmp_path / "out")[0]
    ) as module:
        (metrics,) = module.map("Main").component.all("StackMetrics")
    # VASSAL counts upwards, and a drawn block's strength is in its top 16 pixels.
    assert int(metrics.get("unexSepY")) <= -16 and int(metrics.get("exSepX")) >= 100
