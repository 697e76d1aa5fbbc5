"""Named factors, and the effects and properties of terrain and features."""

import zipfile
from fractions import Fraction

import pytest
from lxml import etree

import hexwright
from assaults import assault, said, umpire
from games import edit, game, write_game
from hexwright.export.game_charts import list_charts


@pytest.mark.parametrize(
    ("printed", "figures"),
    [
        ("(4)-6*-[3]", [(4, "()"), (6, "*"), (3, "[]")]),
        ("+1 – ½ – 12", [(1, "+"), ((1, 2), ""), (12, "")]),
        ("A2 U 1.5", [(2, "A"), (None, "U"), ((3, 2), "")]),
        ("7/4/8", [(7, ""), (4, ""), (8, "")]),
        ("1/2-(-1)-4", [((1, 2), ""), (-1, "()"), (4, "")]),
        ("4²-3-4", [(4, "²"), (3, ""), (4, "")]),
    ],
)
def test_figures_are_read_with_their_marks(tmp_path, printed, figures):
    folder = assault(tmp_path)
    edit(folder / "units.csv", "7-4-8", printed)
    assert said(folder) == []
    front, _ = hexwright.load(folder).units[0].factors
    assert list(front) == ["attack", "defense", "move"]
    assert [(figure.value, figure.mark) for figure in front.values()] == figures


def test_rules_read_the_face_that_shows(tmp_path):
    folder = assault(tmp_path)
    edit(folder / "units.csv", "5-4-4,2-2-4", "5-4-4,(1)-2-4")
    judge = umpire(folder)
    assert judge.evaluate("unit(w-3).attack") == 1
    assert judge.evaluate('units where attack mark = "()"') == ["w-3"]


def test_a_block_shows_its_edge_and_then_its_middle(tmp_path):
    units = "id,nation,kind,steps,factors\nw-1,Westmark,block,3,B2\no-1,Ostland,block,2,A1\n"
    yaml = "factors: [strength, firepower]\ncombat: {hits: {at_most: firepower}}"
    folder = assault(tmp_path, yaml, units=units, bridgehead="unit,hex,state\nw-1,0403,2\no-1,0503,\n")
    assert umpire(folder).odds("0403", "0503").chances["2 hits"] == Fraction(1, 9)


def test_units_with_too_few_figures_are_one_warning(tmp_path):
    [(check, file, message)] = said(assault(tmp_path, "factors: [attack, defense, range, move]"))
    assert (check, file) == ("factor-count", "units.csv")
    assert message == "w-1 shows 7-4-8, but its factors are attack, defense, range and move"


def test_one_factor_serves_both_sides(tmp_path):
    odds = umpire(assault(tmp_path, "factors: [Kampf, Moral, Zug]")).odds("0405", "0505")
    assert (odds.attack, odds.defense) == (6, 1)


def test_a_terrains_own_column_reaches_the_pack_the_rules_and_the_module(tmp_path):
    yaml = """terrain: {file: terrain.csv, properties: [defence]}
maps:
  Main: {grid: {columns: 3, rows: 3, orientation: flat, shifted: even}, unlisted: clear, hexes: hexes.csv}
rules: {Open ground: {for: hex, require: terrain.defence < 2, severity: note}}"""
    tables = {"terrain": "name,move,defence\nclear,1,0\ntown,1,2\n", "hexes": "hex,terrain\n0202,town\n"}
    folder = write_game(tmp_path / "game", yaml, **tables)
    assert [message[:11] for *_, message in said(folder)] == ["0202 breaks"]
    assert [kind.properties for kind in hexwright.load(folder).terrain] == [
        {"defence": "0"},
        {"defence": "2"},
    ]
    module, *_ = hexwright.build(folder, tmp_path / "out")
    root = etree.fromstring(zipfile.ZipFile(module).read("buildFile.xml"))
    assert sorted(root.xpath("//*[contains(name(), 'ZoneProperty')][@name='defence']/@initialValue")) == [
        "0",
        "2",
    ]
    assert root.xpath("//*[@entryName='Terrain effects']")
    [chart] = list_charts(game(folder))
    assert [row[-1] for row in chart.rows] == ["Defence", "0", "2"]


def test_effects_and_properties_from_tables(tmp_path):
    folder = assault(
        tmp_path,
        "terrain: {file: t.csv, columns: {shift: Columns, cover: Deckung}}\n"
        "features: {file: f.csv, properties: [width]}",
        t="Terrain,Move,Defence,Columns,Deckung\nclear,1,-,0,\nforest,2,,1L,1\ncity,1,Doubled,,2\nhills,2,,,\n",
        f="name,kind,move,attack,width\nriver,edge,1,x½,3\n",
        hexes="hex,terrain\n0503,city|forest\n",
    )
    assert said(folder) == []
    judge = umpire(folder)
    assert judge.odds(["0402", "0403"], "0503")[:3] == (Fraction(19, 2), 6, "1:1")
    assert judge.evaluate("unit(o-1).hex.terrain.cover") == 3
    assert judge.evaluate("hexside(unit(w-1), unit(o-1)).width") == 3


def test_a_column_that_is_no_effect_still_only_warns(tmp_path):
    folder = write_game(tmp_path, "terrain: terrain.csv", terrain="name,defense\nclear,1\ntown,2\n")
    assert [check for check, *_ in said(folder)] == ["unread-column"]


def test_a_factor_that_rules_could_not_name(tmp_path):
    assert [check for check, *_ in said(assault(tmp_path, "factors: [attack, defense, steps]"))] == [
        "factor-name-taken"
    ]
