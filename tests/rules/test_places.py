"""Rules read places, and trace lines, as tables and commands do."""

import pytest

from games import edit, game
from hexwright.geography import Geography
from rulesets import FirstScenario, with_rules

RULES = """
terms:
  suburbs: '"adjacent to Arlburg"'
"""


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = with_rules(tmp_path_factory.mktemp("game"), RULES)
    edit(folder / "game.yaml", "regions:\n", "regions:\n  Front: {hexes: [1205], from: 2}\n")
    return game(folder)


def list_hexes(loaded, region, turn=1):
    return set(FirstScenario(loaded).evaluate(f"hexes where in {region}", turn))


@pytest.mark.parametrize("turn", [1, 2])
@pytest.mark.parametrize(
    "phrase",
    [
        "603",
        "0101..0304",
        "0101, 0102 or Arlburg",
        "adjacent to Korskgrad",
        "anywhere in Eastmark",
        "anywhere on map Main",
        "within 2 hexes of 0605",
        "within 1 hex of Front",
        "within 1 hex of Borovia",
    ],
)
def test_a_place_in_quotes_is_any_phrase_that_a_table_takes(loaded, phrase, turn):
    assert list_hexes(loaded, f'"{phrase}"', turn) == set(Geography(loaded, turn=turn).hexes(phrase))


def test_a_term_may_be_a_phrase(loaded):
    ring = set(Geography(loaded).hexes("adjacent to Arlburg"))
    assert list_hexes(loaded, "suburbs") == list_hexes(loaded, "suburbs + suburbs") == ring


def test_a_subtraction_is_not_taken_for_a_name_beside_its_hex(loaded):
    assert list_hexes(loaded, "Arland - (0101)") == list_hexes(loaded, "Arland") - list_hexes(loaded, "0101")


def test_a_word_in_quotes_stays_a_word_where_no_place_is_wanted(loaded):
    assert FirstScenario(loaded).evaluate('any(units where "anywhere" = type)') is False


def write_island(folder):
    """Korsk's only land is cut off, but its box has a link to the mainland."""
    (folder / "game.yaml").write_text(
        """
format: 1
id: island
name: Island
nations: {Korsk: {side: Red}}
terrain: {clear: {move: 1}, sea: {passable: false}}
maps:
  Main:
    grid: {top_left: 0101, bottom_right: 0105, orientation: flat, shifted: even}
    hexes: hexes.csv
    places: places.csv
    links: links.csv
units: units.csv
scenarios: {Opening: setup.csv}
terms: {reds: (nations where side = Red) + Isle}
""",
        "utf-8",
    )
    tables = {
        "hexes": "hex,terrain,nation\n0101,clear,Korsk\n0102,sea,\n0103,sea,\n0104,clear,\n0105,clear,\n",
        "places": "name,hex,nation,aliases\nDepot,,Korsk,\nIsle,0101,,\nNorth,0104,,Port\nSouth,0105,,Port\n",
        "links": "from,to,move\n0105,Depot,1\n",
        "units": "id,nation\nguards,Korsk\n",
        "setup": "unit,hex\nguards,0104\n",
    }
    for name, text in tables.items():
        (folder / f"{name}.csv").write_text(text, "utf-8")
    return game(folder)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("North in trace(Korsk)", True),
        ("North in trace(reds)", True),
        ('North in trace("anywhere in Korsk")', True),
        ("North in trace(if yes then (Korsk, 0101) else reds)", True),
        ("North in trace(Korsk.home)", False),
        ("North in trace(Depot, Korsk)", False),
        ("North in trace(Depot, Korsk.home)", True),
        ("Depot in Korsk or Depot in reds", False),
    ],
)
def test_a_nation_has_its_boxes_only_in_a_trace(tmp_path, text, expected):
    island = write_island(tmp_path)
    assert Geography(island).line_of_communication("0104", "Korsk")
    assert FirstScenario(island).evaluate(text) is expected


def test_an_alias_of_two_places_still_means_the_last_in_a_rule(tmp_path):
    island = write_island(tmp_path)
    with pytest.raises(ValueError, match="'Port' may be"):
        Geography(island).hex("Port")
    assert FirstScenario(island).evaluate("South in Port and not North in Port") is True
