"""The tables of spaces and links: what they may hold, and one finding for each mistake."""

import pytest
from PIL import Image

from games import findings, found, game, write_game
from theatres import AREAS, LINKS, write_theatre

UPLANDS = "100,0 200,0 200,100 100,100"
GRID = "{top_left: 0101, bottom_right: 0404, orientation: flat, shifted: even}"
UNITS = "units: units.csv\nstacking: 9\nscenarios: {S: setup.csv}"


def board_of(folder):
    return game(folder).maps["Theatre"].spaces


@pytest.mark.parametrize(
    "polygon",
    [
        "100 0, 200 0, 200 100, 100 100",
        "100,0;200,0;200,100;100,100",
        "100,0,200,0,200,100,100,100",
        "[[100, 0], [200, 0], [200, 100], [100, 100]]",
        "POLYGON ((100 0, 200 0, 200 100, 100 100, 100 0))",
        "100.0,0 200,0 200,0\n200,100  100, 100",
    ],
)
def test_a_polygon_may_be_written_as_tools_write_it(tmp_path, polygon):
    board = board_of(write_theatre(tmp_path, AREAS.replace(UPLANDS, polygon)))
    assert board.spaces["Uplands"].outline == ((100, 0), (200, 0), (200, 100), (100, 100))


def test_rects_are_areas_and_boxes_are_points(tmp_path):
    spaces = 'name,x,y,w,h,rect\nA,,,,,"0,0,100,60"\nB,,,,,"100,0,50,60"\nC,50,200,60,40,\nD,110,200,60,40,\n'
    map = game(write_theatre(tmp_path, spaces, "from,to\nA,C\nA,D\n")).maps["Theatre"]
    assert map.board.neighbors == {"A": ("B", "C", "D"), "B": ("A",), "C": ("A",), "D": ("A",)}
    assert map.board.center("A") == (50, 30)
    assert map.spaces.spaces["C"].outline == ((20, 180), (80, 180), (80, 220), (20, 220))
    assert map.size == (220, 370)


def test_the_chosen_centre_of_a_horseshoe_is_inside_it(tmp_path):
    spaces = 'space,polygon\nBay,"0,0 300,0 300,300 240,300 240,60 60,60 60,300 0,300"\n'
    board = board_of(write_theatre(tmp_path, spaces, links=None))
    assert board.label_at(*board.center("Bay")) == "Bay"


def test_a_set_up_names_a_space_by_its_name_id_alias_or_place(tmp_path):
    spaces = (
        "id,name,x,y,aliases,place\n007,Homs,100,100,,\n8,Homs,200,100,,\n9,Le Havre,300,100,Havre,Port\n"
    )
    setup = "unit,space\nu,7\nu,8.0\nu,anywhere in LE HAVRE\nu,havre\nu,Port\nu,homs (8)\n"
    folder = write_theatre(
        tmp_path, spaces, "from,to\n7,8\n8,9\n", more=UNITS, units="id,count\nu,9\n", setup=setup
    )
    placed = [placement.hex.label for placement in game(folder).scenarios[0].placements]
    assert placed == ["Homs (007)", "Homs (8)", "Le Havre", "Le Havre", "Le Havre", "Homs (8)"]
    (folder / "setup.csv").write_text("unit,hex\nu,Homs\nu,Le Harve\n", "utf-8")
    assert [(f.message, f.hint) for f in findings(folder)][1:] == [
        ("there is no space or place 'Le Harve'", "did you mean 'Le Havre'?")
    ]
    assert found(folder)[0] == ("ambiguous-name", "setup.csv", 2)


def test_a_space_and_a_town_of_one_name_are_not_taken_for_each_other(tmp_path):
    more = f"  Main: {{grid: {GRID}, places: towns.csv}}\n{UNITS}"
    tables = {"towns": "name,hex\nVale,0202\n", "units": "id,count\nu,9\n"}
    folder = write_theatre(tmp_path, more=more, setup="unit,hex,map\nu,Vale,Main\nu,vale,Theatre\n", **tables)
    assert [placement.hex.label for placement in game(folder).scenarios[0].placements] == ["0202", "Vale"]
    (folder / "setup.csv").write_text("unit,hex\nu,Vale\nu,vale\n", "utf-8")
    assert found(folder) == [("ambiguous-name", "setup.csv", 2), ("ambiguous-name", "setup.csv", 3)]


def test_ids_alone_will_do(tmp_path):
    assert list(board_of(write_theatre(tmp_path, "id,x,y\n1,50,50\n2,150,50\n", "from,to\n1,2\n"))) == [
        "1",
        "2",
    ]


def test_without_spaces_a_set_ups_space_is_the_makers_own(tmp_path):
    yaml = f"maps: {{Main: {{grid: {GRID}}}}}\n{UNITS}"
    folder = write_game(tmp_path, yaml, units="id\nu\n", setup="unit,x,y,space\nu,200,200,roomy\n")
    assert game(folder).scenarios[0].placements[0].properties == {"space": "roomy"}


@pytest.mark.parametrize(
    ("old", "new", "check", "line"),
    [
        (UPLANDS, "100,0 200,100 200,0 100,100", "invalid-outline", 4),
        (UPLANDS, "100,0 150,0 200,0", "invalid-outline", 4),
        ("Uplands,150,50", "Uplands,250,50", "invalid-outline", 4),
        (UPLANDS, "100,0 200,0", "invalid-value", 4),
        (UPLANDS, "100,0 200,0 200 100,100", "invalid-value", 4),
        (UPLANDS, "100,5;0,5 200,5;0,5 200,5;99,5", "invalid-value", 4),
        (UPLANDS, "M 100 0 C 200 0 200 100 100 100", "invalid-value", 4),
        (UPLANDS, "100,0 200,0 200,100 50,180", "overlapping-spaces", 4),
        (
            "Capital,300,100,woods,East,",
            'Capital,300,100,,,\nCopy,,,,,"0,0 100,0 100,100 0,100"',
            "overlapping-spaces",
            7,
        ),
        ("Capital,300,100,woods,East,", "Capital,300,100,,,\nTwin,301,100,,,", "overlapping-spaces", 7),
        ("Capital,300,100,woods,East,", "Capital,300,100,,,\nCAPITAL,400,100,,,", "duplicate-id", 7),
        ("Capital,300,100,woods,East,", "Capital,300,100,,,\nIsle,400,100,,,", "isolated-space", 7),
        ("Capital,300,100", "Capital,,", "missing-value", 6),
        ("Capital,300,100", "Capital,300,", "missing-value", 6),
        ("Capital,300,100", "Capital,3oo,100", "invalid-value", 6),
        ("Capital,300,100", "Capital,-300,100", "off-image", 6),
        ("woods,East,\n", "wods,East,\n", "unknown-terrain", 6),
    ],
)
def test_a_mistake_in_a_space_is_one_finding_at_its_line(tmp_path, old, new, check, line):
    assert old in AREAS
    links = LINKS + "Twin,Vale\n" * ("Twin" in new)
    borders = "from,to,feature\nCoast,Uplands,river\n"
    tables = {"borders": borders, "units": "id,nation\nu,West\n", "setup": "unit,hex\nu,Uplands\n"}
    folder = write_theatre(tmp_path, AREAS.replace(old, new), links, "hexsides: borders.csv", UNITS, **tables)
    assert found(folder) == [(check, "spaces.csv", line)]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("Vale,Capitol,", ("unknown-hex", "links.csv", 2)),
        ("Vale,Capital,raod", ("unknown-feature", "links.csv", 2)),
        ("Vale,Capital,\nVale,vale,", ("needless-link", "links.csv", 3)),
        ("Vale,Capital,\nCapital,Vale,", ("needless-link", "links.csv", 3)),
        ("Vale,Capital,wall", ("unreachable-hex", "spaces.csv", 6)),
    ],
)
def test_a_mistake_in_a_link_is_one_finding(tmp_path, rows, expected):
    assert found(write_theatre(tmp_path, links=f"from,to,feature\n{rows}\n")) == [expected]


def test_links_may_be_listed_from_both_ends_and_may_run_side_by_side(tmp_path):
    links = "from,to,feature\nVale,Capital,\nCapital,Vale,\nVale,Capital,railway\nCapital,Vale,railway\n"
    folder = write_theatre(tmp_path, links=links + "Coast,Capital,\nCapital,Coast,\n")
    assert (found(folder), len(game(folder).links)) == ([], 3)


def test_a_table_of_links_that_is_barely_begun_is_one_warning(tmp_path):
    spaces = "space,x,y\n" + "".join(f"S{n},{n}00,50\n" for n in range(1, 10))
    assert found(write_theatre(tmp_path, spaces, "from,to\nS1,S2\n")) == [("isolated-space", "spaces.csv", 4)]


def test_a_border_needs_a_shared_edge(tmp_path):
    borders = "from,to,feature\nCoast,Vale,river\nCapital,Vale,river\n"
    folder = write_theatre(tmp_path, keys="hexsides: borders.csv", borders=borders)
    assert [f.hint for f in findings(folder)] == [
        "Coast touches Fens, Uplands",
        "between spaces that share no edge, give the feature in the map's `links`",
    ]


def test_spaces_off_the_image(tmp_path):
    folder = write_theatre(tmp_path, keys="image: map.png")
    expected = {
        (400, 200): [],
        (280, 200): [("error", 6)],
        (400, 180): [("warning", 3), ("warning", 5)],
        (60, 60): [("error", 3)],
    }
    for size, lines in expected.items():
        Image.new("RGB", size).save(folder / "map.png")
        assert [(f.severity, f.line) for f in findings(folder)] == lines


def test_a_table_that_cannot_be_read_is_not_blamed_on_what_names_its_spaces(tmp_path):
    folder = write_theatre(tmp_path, more=UNITS, units="id\nu\n", setup="unit,hex\nu,12\n")
    (folder / "spaces.csv").write_text("space,x,y\n", "utf-8")
    assert [file for _, file, _ in found(folder)] == ["game.yaml"]
    (folder / "spaces.csv").unlink()
    assert [file for _, file, _ in found(folder)] == ["game.yaml"]


@pytest.mark.parametrize(
    "rows",
    [
        "".join(f"S{n},{n % 100 * 9},{n // 100 * 9}\n" for n in range(10_001)),
        "".join(f"S{n},50,50\n" for n in range(2_000)),
        "Far,900000,900000\n",
    ],
    ids=["many", "in a heap", "far"],
)
def test_limits(tmp_path, rows):
    folder = write_theatre(tmp_path, "space,x,y\n" + rows, links=None)
    assert [check for check, _, _ in found(folder)] == ["limit-exceeded"]


@pytest.mark.parametrize(
    ("keys", "check"),
    [
        ("hexes: t.csv", "invalid-grid"),
        ("links: t.csv", "invalid-grid"),
        ("unlisted: clear", "invalid-grid"),
        (f"grid: {GRID}, spaces: t.csv", "invalid-grid"),
        (f"grid: {GRID}, size: [300, 200]", "invalid-value"),
        ("spaces: t.csv, hexes: t.csv", "invalid-value"),
        ("private: Bleu", "unknown-side"),
        (f"gird: {GRID}", "unknown-key"),
    ],
)
def test_keys_that_do_not_suit_a_map(tmp_path, keys, check):
    folder = write_game(tmp_path, f"sides: [Blue]\nmaps:\n  Main: {{{keys}}}", t="space,x,y\nA,50,50\n")
    assert found(folder) == [(check, "game.yaml", 6)]


def test_a_board_without_a_grid_is_sized_by_its_key_or_its_boxes(tmp_path):
    yaml = """sides: [Blue]
maps: {Mat: {private: blue}, Card: {size: [300, 200]}}
boxes: {Hand: {map: Mat, rect: [20, 20, 1000, 100]}}"""
    mat, card = game(write_game(tmp_path, yaml)).maps.values()
    assert (mat.is_gridless, mat.size, mat.private_to, card.size) == (
        True,
        (1040, 182),
        ("Blue",),
        (300, 200),
    )


def test_a_board_without_a_grid_does_not_count_as_a_second_map(tmp_path):
    yaml = f"""maps: {{Mat: {{}}, Main: {{grid: {GRID}}}}}
regions: {{Corner: {{polygon: [[0, 0], [150, 0], [150, 150], [0, 150]]}}}}
units: units.csv
stacking: 1
scenarios: {{S: setup.csv}}"""
    setup = "unit,hex,x,y,map\nu,0202,,,\nu,0202,,,\nu,anywhere,,,\nu,,110,100,\nu,,40,40,Mat\n"
    folder = write_game(tmp_path, yaml, units="id,count\nu,9\n", setup=setup)
    assert [f.message for f in findings(folder)] == ["0202 holds 2 units; the limit is 1"]


def test_only_and_skip_choose_a_tables_rows(tmp_path):
    table = "id,kind,year\na,counter,1941\nb,counter,1942.0\nc,Marker,1941\nd,,1941\n"

    def ids(keys):
        return list(game(write_game(tmp_path, f"units: {{file: units.csv, {keys}}}", units=table)).units)

    assert ids("only: {Year: 1942}") == ["b"]
    assert ids("only: {year: 1941}, skip: {kind: [marker, '']}") == ["a"]
    assert ids("skip: {kind: markr}") == list("abcd")
    assert [(f.severity, f.hint) for f in findings(tmp_path)] == [("warning", "did you mean 'marker'?")]
    write_game(tmp_path, "units: {file: units.csv, only: {yaer: 1941}}")
    assert found(tmp_path) == [("missing-value", "game.yaml", 4)]


def test_a_unit_sets_up_with_its_leader_in_a_space(tmp_path):
    more = "units: units.csv\nscenarios: {One: {setup: setup.csv}}\n"
    units, setup = "id,nation\nney,West\nguard,West\n", "unit,space\nney,Fens\nguard,with ney\n"
    (scenario,) = game(write_theatre(tmp_path, more=more, units=units, setup=setup)).scenarios
    assert [placement.hex.label for placement in scenario.placements] == ["Fens", "Fens"]
