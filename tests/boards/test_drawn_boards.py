"""Maps of spaces, mats and printed boxes, drawn for want of an image."""

import io
import itertools
import random

import pytest
import shapely
from lxml import etree
from PIL import Image

from boards.campaign import write_campaign
from games import game, write_game
from hexwright.art.colors import to_rgb
from hexwright.art.map import draw_map_png, draw_map_svg, styles, textures
from hexwright.art.map.spaces.names import place_names
from hexwright.art.map.spaces.plan import make_space_plan
from hexwright.art.map.spaces.routes import trace_routes

GRID = "grid: {top_left: 0101, bottom_right: 0404, orientation: flat, shifted: even}"


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    return game(write_campaign(tmp_path_factory.mktemp("campaign")))


def draw(made, name):
    return Image.open(io.BytesIO(draw_map_png(made, made.maps[name], None))).convert("RGB")


def list_texts(made, name):
    return [text.text for text in etree.fromstring(draw_map_svg(made, made.maps[name])).iter("{*}text")]


def find_commonest(image, box):
    return max(image.crop(box).getcolors(100_000))[1]


def plan_points(folder, spaces, links="from,to\n", more=""):
    yaml = f"maps: {{Main: {{spaces: spaces.csv, links: links.csv}}}}\n{more}"
    made = game(write_game(folder, yaml, spaces=spaces, links=links))
    return made, make_space_plan(made, made.maps["Main"])


def test_spaces_have_their_terrain_their_names_and_a_legend(campaign):
    image, looks = draw(campaign, "Theatre"), styles.choose_terrain_looks(campaign.terrain)
    assert image.size == campaign.maps["Theatre"].size
    for box, terrain in [
        ((50, 520, 390, 600), "woods"),
        ((430, 30, 510, 110), "sea"),
        ((930, 530, 970, 570), "clear"),
    ]:
        assert find_commonest(image, box) == to_rgb(looks[terrain].color)
    wanted = {
        "COAST",
        "VALE",
        "Keep",
        "Capital",
        "Twin",
        "Woods",
        "Ridge",
        "Railway",
        "River",
        "North",
        "South",
    }
    assert wanted <= set(list_texts(campaign, "Theatre"))


def test_a_mat_has_its_title_and_its_boxes(campaign):
    assert sorted(list_texts(campaign, "Screen")) == ["Ambush", "Feint", "Screen"]
    image = draw(campaign, "Mat")
    assert image.getpixel((100, 200)) != image.getpixel((10, 200))


def test_names_among_close_points_cover_no_counter_and_no_other_name(tmp_path):
    dice = random.Random(1)
    rows = ["space,x,y"]
    for column, row in itertools.product(range(9), repeat=2):
        x, y = 80 + column * 110 + dice.randint(-12, 12), 80 + row * 110 + dice.randint(-12, 12)
        rows.append(f"{dice.choice(['Ur', 'Kremenchug', 'Velikiye Luki'])} {column}{row},{x},{y}")
    _, plan = plan_points(tmp_path, "\n".join(rows))
    names = [shapely.box(*spot.bounds) for spot in place_names(plan, [], [], []).values()]
    counters = [shapely.box(*plan.cover_counter(site)) for site in plan.sites]
    assert len(names) == 81
    assert not any(a.intersects(b) for a, b in itertools.combinations(names, 2))
    assert not shapely.union_all(counters).intersects(shapely.union_all(names))
    assert shapely.box(0, 0, *plan.size).contains(shapely.union_all(names))


def test_an_area_s_name_lies_within_it_and_clear_of_its_counter(campaign):
    plan = make_space_plan(campaign, campaign.maps["Theatre"])
    spots = place_names(plan, [], [], [])
    for name in ("Coast", "Vale"):
        lettering = shapely.box(*spots[name].bounds)
        assert plan.shapes[name].contains(lettering)
        assert not lettering.intersects(shapely.box(*plan.cover_counter(plan.site_named[name])))


def test_a_link_bows_round_a_space_in_its_way(tmp_path):
    _, plan = plan_points(tmp_path, "space,x,y\nA,100,200\nB,300,200\nC,500,200\n", "from,to\nA,C\n")
    (link,), _ = trace_routes(plan)
    assert not shapely.LineString(link.points).intersects(plan.shapes["B"])


def test_a_river_follows_the_edge_of_areas_and_crosses_a_link_of_points(tmp_path):
    spaces = "space,x,y,rect\nA,,,0 0 200 200\nB,,,200 0 200 200\nC,100,400,\nD,300,400,\n"
    _, plan = plan_points(
        tmp_path, spaces, "from,to,feature\nA,B,river\nC,D,river\n", "features: {river: {kind: edge}}"
    )
    links, rivers = trace_routes(plan)
    assert [link.points.tolist() for link in links] == [[[100, 400], [300, 400]]]
    along, across = (shapely.LineString(river.points) for river in rivers)
    assert along.length > 190 and shapely.box(190, -10, 210, 210).contains(along)
    assert across.crosses(shapely.LineString(links[0].points))


@pytest.mark.parametrize(
    "spaces",
    [
        "space,x,y\nAlone,0,0\n",
        "space,x,y\nA,5,5\nB,25,5\nC,45,5\n",
        "space,x,y,terrain\nA,50,50,sea\nB,150,50,sea\n",
        'space,polygon\n<b>&amp;,"0,0 9,0 0,9"\n',
    ],
)
def test_the_oddest_spaces_can_be_drawn(tmp_path, spaces):
    made, plan = plan_points(tmp_path, spaces)
    assert draw(made, "Main").size == plan.size
    assert {site.name.upper() for site in plan.sites} <= {
        text.upper() for text in list_texts(made, "Main") if text
    }


def test_a_drawn_map_of_hexes_grows_to_hold_its_boxes_and_tracks(tmp_path):
    yaml = f"""maps: {{Main: {{{GRID}}}}}
boxes: {{Depot: {{rect: [700, 100, 200, 200]}}, Camp: {{rect: [100, 150, 200, 200]}}}}
calendar: {{names: [May, June], printed: {{first: [100, 700], last: [200, 700]}}}}"""
    made = game(write_game(tmp_path, yaml))
    image = draw(made, "Main")
    assert image.size == (920, 770)
    assert {"Depot", "Camp", "Turn", "1", "2", "May", "June"} <= set(list_texts(made, "Main"))
    # No hexside or number shows through the box that lies over the hexes.
    assert image.crop((105, 190, 295, 345)).getcolors() == [(190 * 155, image.getpixel((800, 250)))]


def test_a_hex_of_two_terrains_has_the_marks_of_both(campaign):
    mix = styles.choose_terrain_looks(campaign.terrain)[campaign.maps["Field"].terrain["0202"]]
    marks = textures.draw_marks(mix.texture, mix.color, variant=0)
    assert mix.texture == "hills|forest" and "<circle" in marks and "<path" in marks
    texts = list_texts(campaign, "Field")
    assert {"Woods", "Ridge"} <= set(texts) and not any("|" in text for text in texts if text)
    assert texts.count("Bigtown") == 1
