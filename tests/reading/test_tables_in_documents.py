"""What the tables and lists of a rule document mean to a game."""

import json
import re
import shutil
from fractions import Fraction

import pytest
from click.testing import CliRunner

from games import findings, game, write_game
from hexwright.cli import cli
from hexwright.resolve.printed_tables.listing import list_tables
from support import SHARED

MAP = """
sides: [Blue, Red]
nations: {Arland: {side: Blue}, Korsk: {side: Red}}
maps:
  Main: {grid: {top_left: 0101, bottom_right: 1220, orientation: flat, shifted: even}, unlisted: clear}
calendar: {turns: 6}
"""
UNITS = """id,name,nation,factors
g,Guards,Arland,4-4
r,Rifles,Arland,3-4
l,Lancers,Korsk,2-6
h,Hussars,Korsk,2-6
"""
CHART = "# Terrain Chart\n| Terrain | MP cost | Combat |\n|-|-|-|\n| Clear | 1 | NE |\n"


def write(tmp_path, rules, yaml, name="rules.md", **tables):
    folder = write_game(tmp_path / "game", MAP + yaml, **tables)
    (folder / name).write_text(rules, "utf-8")
    return folder


def with_setup(tmp_path, rules, name="rules.md"):
    table = f"{{file: {name}, sheet: Set-up}}"
    yaml = f"terrain: {{clear: {{}}}}\nunits: units.csv\nscenarios: {{A: {{setup: {table}}}}}"
    return write(tmp_path, rules, yaml, name, units=UNITS)


def placed(folder):
    [scenario] = game(folder).scenarios
    return {
        one.unit.name: (
            one.hex.label if one.hex else " ".join(sorted(hex.label for hex in one.area.locations)),
            one.turn,
        )
        for one in scenario.placements
    }


def odds(folder, source, target, *more):
    words = ["odds", str(folder), "--from", source, "--to", target, "--format", "json", *more]
    found = json.loads(CliRunner().invoke(cli, words).stdout)
    return found["column"], {result: round(chance * 36) for result, chance in found["chances"].items()}


def loud(folder):
    return [found for found in findings(folder) if found.severity != "note"]


SETUPS = {
    "list.md": """## 9.1 Set-up
Blue sets up first. The Guards may not move on the first turn.

Special rule: the weather is clear.

- 0202: Guards & Rifles
- Lancers and Hussars enter on Turn 3 at 1017 or 1018.

## 9.2 Victory
0101: 3 points
""",
    "turns.txt": """SET-UP

Blue
0202: Guards, Rifles

Red
Turn 3 at 1017 or 1018: Lancers & Hussars

VICTORY

0101: 3 points
""",
    "one column.md": """# Set-up
| Unit | Set-up |
|-|-|
| Guards & Rifles* | 0202 |
| Lancers & Hussars | Turn 3 at 1017 or 1018 |
""",
    "blanks.txt": """Set-up

Turn    Unit      Entry hex
Start   Guards    0202
        Rifles    0202
3       Lancers   1017 or 1018
        Hussars   "
""",
    "sides.md": """# Set-up
| Game-Turn | Blue | Red |
|-|-|-|
| At start | Guards at 0202, Rifles at 0202 | — |
| 2 | — | — |
| 3 | | Lancers at 1017 or 1018; Hussars at 1017 or 1018 |
""",
    "groups.html": "<h2>Set-up</h2><table><tr><th>Hex<th>Units<tr><th colspan=2>At start"
    "<tr><td>0202<td>Guards, Rifles"
    "<tr><th colspan=2>Turn 3<tr><td>1017 or 1018<td>2 x 2-6</table>",
    "unit first.md": """# Set-up
- Guards & Rifles: hex 0202.
- The Lancers and the Hussars enter on Turn 3 at 1017 or 1018.
""",
    "sentences.md": """# Set-up
The Guards and the Rifles set up in hex 0202.

Lancers and Hussars enter on Turn 3 at 1017 or 1018.
""",
    "labelled turn.md": """# Set-up
| Unit | Hex Set Up |
|-|-|
| Guards & Rifles | 0202 |
| Lancers | Reinforcement: Turn 3 at 1017 or 1018 |
| Hussars | Enter on Turn 3 (1017 or 1018) |
""",
    "odd heading.md": """# Set-up
| Unit | Begins the game in |
|-|-|
| Guards | 0202 |
| Rifles | 0202 |
| Lancers & Hussars | Turn 3 at 1017 or 1018 |
""",
    "both.md": """# Set-up
## Blue
0202: Guards, Rifles
## Red
| Turn | Units | Hex |
|-|-|-|
| 3 | Lancers and Hussars | 1017 or 1018 |
""",
}


@pytest.mark.parametrize("name", SETUPS)
def test_a_setup_is_read_however_it_is_printed(tmp_path, name):
    folder = with_setup(tmp_path, SETUPS[name], name)
    assert loud(folder) == []
    start = placed(folder)["Guards"][1]
    assert placed(folder) == {
        "Guards": ("0202", start),
        "Rifles": ("0202", start),
        "Lancers": ("1017 1018", 3),
        "Hussars": ("1017 1018", 3),
    }
    assert start in (None, 0, 1)


@pytest.mark.parametrize("name", ["unit first.md", "sentences.md", "labelled turn.md", "odd heading.md"])
def test_a_setup_is_listed_as_one(tmp_path, name):
    [table] = list_tables(with_setup(tmp_path, SETUPS[name], name) / name, name)
    assert [use.kind for use in table.uses] == ["setup"]


@pytest.mark.parametrize("line", ["0202: Guards", "The Guards set up in 0202.", "Guards: 0202"])
def test_the_turn_of_a_sentence_holds_for_its_own_units_alone(tmp_path, line):
    rules = f"# Set-up\n- Lancers enter on Turn 3 at 1017.\n- {line}\n\nTurn 2:\n\n0303: Rifles\n\n"
    rules += "Hussars enter on Turn 4 at 1018.\n"
    turns = {name: turn for name, (_, turn) in placed(with_setup(tmp_path, rules)).items()}
    assert turns == {"Lancers": 3, "Guards": None, "Rifles": 2, "Hussars": 4}


def test_words_beside_a_hex_are_not_blamed_on_the_grid(tmp_path):
    [found] = loud(with_setup(tmp_path, "# Set-up\n| Unit | Hex |\n|-|-|\n| Guards | 0202 Road |\n"))
    assert found.check == "unknown-hex"
    assert found.hint.startswith("the words beside the hex") and "`values`" in found.hint


def test_a_unit_may_stand_before_its_area(tmp_path):
    folder = with_setup(tmp_path, "# Set-up\n- Guards: within 1 hex of 0101\n- Rifles: 0303\n")
    assert placed(folder)["Guards"][0] == "0101 0102 0201"


def test_prose_that_seems_to_place_a_unit_is_reported(tmp_path):
    rules = "# Set-up\n0202: Guards\n\nIf Blue agrees to it, the Rifles may begin the game in 0303 instead.\n"
    [found] = loud(with_setup(tmp_path, rules))
    assert (found.check, found.severity, found.file, found.line) == ("unread-line", "warning", "rules.md", 4)


def test_a_misspelt_unit_is_not_taken_for_prose(tmp_path):
    [found] = loud(with_setup(tmp_path, "# Set-up\n0202: Guards\n\n0303: Rfles.\n"))
    assert (found.check, found.line) == ("unknown-unit", 4)


def test_a_cell_that_is_not_understood_says_how_to_map_it(tmp_path):
    rules = CHART + "| Alps | All (b) | x2 |\n"
    yaml = "terrain: {file: rules.md, sheet: terrain chart%s}"
    [found] = loud(write(tmp_path, rules, yaml % ""))
    assert (found.check, found.severity, found.file, found.line) == ("unread-cell", "error", "rules.md", 5)
    _, mapping, *_ = found.hint.split("`")
    folder = write(tmp_path, rules, yaml % f", {mapping}")
    assert loud(folder) == []
    assert dict(game(folder).terrain["Alps"].move) == {"default": 2}


@pytest.mark.parametrize(
    ("cell", "cost", "adds"),
    [
        ("1/2 (c)", Fraction(1, 2), False),
        ("½†", Fraction(1, 2), False),
        ("2 MP", 2, False),
        ("+1", 1, True),
        ("NE", 0, True),
        ("P", None, False),
        ("Not allowed", None, False),
        ("4<sup>3</sup>", 4, False),
    ],
)
def test_a_printed_cost(tmp_path, cell, cost, adds):
    folder = write(
        tmp_path, CHART + f"| Alps | {cell} | - |\n", "terrain: {file: rules.md, sheet: Terrain Chart}"
    )
    terrain = game(folder).terrain["Alps"]
    assert ((terrain.added or terrain.move)["default"], bool(terrain.added)) == (cost, adds)


@pytest.mark.parametrize(
    ("cell", "effects"),
    [
        ("2L", (1, 1, -2, 0)),
        ("–1 DRM", (1, 1, 0, -1)),
        ("Defender's strength is tripled", (1, 3, 0, 0)),
        ("Attacker ×½; add one to the die roll", (Fraction(1, 2), 1, 0, 1)),
    ],
)
def test_a_printed_effect(tmp_path, cell, effects):
    folder = write(
        tmp_path, CHART + f"| Alps | 2 | {cell} |\n", "terrain: {file: rules.md, sheet: Terrain Chart}"
    )
    effect = game(folder).terrain["Alps"].combat
    assert (effect.attack.times, effect.defense.times, effect.shift, effect.roll) == effects


def test_an_effect_that_is_not_understood_is_one_warning(tmp_path):
    rules = CHART + "| Alps | 2 | Armor may not attack |\n"
    [found] = loud(write(tmp_path, rules, "terrain: {file: rules.md, sheet: Terrain Chart}"))
    assert (found.check, found.severity, found.line) == ("unread-cell", "warning", 5)


def test_a_cost_that_may_have_swallowed_its_footnote_is_doubted(tmp_path):
    rules = CHART + "| Marsh2 | 3 | NE |\n| Desert | 43 | NE |\n"
    folder = write(tmp_path, rules, "terrain: {file: rules.md, sheet: Terrain Chart}")
    [found] = loud(folder)
    assert (found.check, found.severity, found.line) == ("unread-cell", "warning", 6)
    assert "values: {43: 4}" in found.hint
    assert "Marsh" in game(folder).terrain


@pytest.mark.parametrize("pair", ["2/4", "1/1", "3/2 (a)", "2/4 MP"])
def test_two_costs_in_a_cell_are_no_fraction(tmp_path, pair):
    rules = CHART + f"| Alps | {pair} | NE |\n| Hills | 1/2 | NE |\n"
    yaml = "terrain: {file: rules.md, sheet: Terrain Chart%s}"
    found = loud(write(tmp_path, rules, yaml % ""))
    assert [(each.check, each.severity, each.line) for each in found] == [
        ("unread-cell", "error", 5),
        ("unread-cell", "error", 6),
    ]
    mapping = f", columns: {{move: {{from: MP cost, values: {{{pair}: 3, 1/2: 1/2}}}}}}"
    terrain = game(write(tmp_path, rules, yaml % mapping)).terrain
    assert (terrain["Alps"].move["default"], terrain["Hills"].move["default"]) == (3, Fraction(1, 2))


def test_a_column_headed_defense_may_have_any_effect(tmp_path):
    rules = (
        CHART.replace("Combat", "Defense") + "| Alps | 2 | +1 |\n| Hills | 2 | 1L |\n| Town | 1 | -2 DRM |"
    )
    terrain = game(write(tmp_path, rules, "terrain: {file: rules.md, sheet: Terrain Chart}")).terrain
    alps, hills, town = (terrain[name].combat for name in ("Alps", "Hills", "Town"))
    assert (alps.defense.plus, hills.shift, hills.defense.plus, town.roll) == (1, -1, 0, -2)


@pytest.mark.parametrize(
    ("cells", "example"),
    [("3 (4 for tanks) | NE", ": 3}"), ("2 | Attacker halved if all cross", ": attacker halved}")],
)
def test_the_example_in_a_hint_follows_the_cell(tmp_path, cells, example):
    rules = CHART + f"| Alps | {cells} |\n"
    [found] = loud(write(tmp_path, rules, "terrain: {file: rules.md, sheet: Terrain Chart}"))
    assert example in found.hint


@pytest.mark.parametrize(
    ("cell", "steps", "checks"),
    [
        ("none", 1, []),
        ("n/a", 1, []),
        ("Eliminated", 1, []),
        ("see 4.2", 2, ["unread-cell"]),
        ("Cadre", 2, ["unread-cell"]),
    ],
)
def test_words_are_no_second_step_in_silence(tmp_path, cell, steps, checks):
    rules = "# Forces\n| Unit | Nation | Full | Reduced | Qty |\n|-|-|-|-|-|\n"
    rules += "| Guards | Korsk | 4-4 | 2-4 | 1 |\n"
    rules += f"| Militia | Arland | 1-3 | {cell} | x3 |\n"
    folder = write(tmp_path, rules, "terrain: {clear: {}}\nunits: {file: rules.md, sheet: Forces}")
    militia = game(folder).units["militia"]
    assert (len(militia.faces), militia.count) == (steps, 3)
    assert [found.check for found in loud(folder)] == checks


def test_any_other_bad_cell_says_how_to_map_it(tmp_path):
    rules = "# Forces\n| Unit | Factors | Number |\n|-|-|-|\n| Militia | 1-3 | some |\n"
    [found] = loud(write(tmp_path, rules, "terrain: {clear: {}}\nunits: {file: rules.md, sheet: Forces}"))
    assert (found.check, found.line) == ("invalid-value", 4)
    assert "`values`" in found.hint


def test_a_row_of_one_cell_is_not_dropped_in_silence(tmp_path):
    [found] = loud(
        write(tmp_path, CHART + "| Sea | | |\n", "terrain: {file: rules.md, sheet: Terrain Chart}")
    )
    assert (found.check, found.line) == ("skipped-row", 5)


def test_an_order_of_battle_may_be_a_list(tmp_path):
    rules = """# Order of Battle
Each army has a few units.

Arland
- 1st Guards (4-4/2-4), 2nd Guards (3-4)
- 3 x Militia, 1-3 infantry

Korsk
- Lancers: (2)-6
"""
    yaml = "terrain: {clear: {}}\nunits: {file: rules.md, sheet: Order of Battle, columns: {nation: heading}}"
    units = game(write(tmp_path, rules, yaml)).units
    assert {id: (unit.nation, unit.count, len(unit.faces)) for id, unit in units.items()} == {
        "1st-guards": ("Arland", 1, 2),
        "2nd-guards": ("Arland", 1, 1),
        "militia": ("Arland", 3, 1),
        "lancers": ("Korsk", 1, 1),
    }


def test_one_table_may_give_the_units_and_place_them(tmp_path):
    rules = """# Forces
## Arland
| Unit | Attack | Move | Set-up |
|-|-|-|-|
| Guards | 4 | 4 | 0202 |
| Reserve | 1 | 4 | |
## Korsk
| Unit | Attack | Move | Set-up |
|-|-|-|-|
| Lancers | 2 | 6 | Turn 3 at 1017 |
"""
    table = "{file: rules.md, sheet: Forces%s}"
    yaml = f"terrain: {{clear: {{}}}}\nunits: {table % ', columns: {nation: heading}'}\n"
    yaml += f"scenarios: {{A: {{setup: {table % ''}}}}}"
    folder = write(tmp_path, rules, yaml)
    assert loud(folder) == []
    assert {name: hex for name, (hex, _) in placed(folder).items()} == {"Guards": "0202", "Lancers": "1017"}
    assert dict(game(folder).units["guards"].properties) == {}


@pytest.mark.parametrize(
    ("sheet", "hint"),
    [
        (", sheet: Terain Chart", "did you mean 'Terrain Chart'?"),
        (", sheet: Losses", "name one of them: 3.1 Losses; 4.1 Losses"),
        (", sheet: Credits", "a picture cannot be read"),
    ],
)
def test_a_sheet_that_names_no_one_table(tmp_path, sheet, hint):
    losses = "| Die | Steps |\n|-|-|\n| 1-6 | 1 |\n"
    rules = f"{CHART}\n# 3.1 Losses\n{losses}\n# 4.1 Losses\n{losses}\n# Credits\nBy us.\n"
    [found] = loud(
        write(tmp_path, rules, f"terrain: {{clear: {{}}}}\ncharts: {{A: {{file: rules.md{sheet}}}}}")
    )
    assert (found.check, found.file) == ("which-sheet", "game.yaml")
    assert hint in found.hint


def test_a_table_may_lie_on_its_side(tmp_path):
    rules = "# Prisoners\n| Die | 1-2 | 3-5 | 6 |\n|-|-|-|-|\n| Taken | 10 | 25 | 50 |\n"
    yaml = "terrain: {clear: {}}\ntables: {Prisoners: {file: rules.md, sheet: Prisoners}}\n"
    assert loud(write(tmp_path, rules, yaml)) == []
    [found] = loud(write(tmp_path, rules.replace("3-5", "3-4"), yaml))
    assert "Die = 5" in found.message


def test_dice_that_are_read_as_digits(tmp_path):
    rules = (
        "# Fire\n| Dice | 1 | 4+ |\n|-|-|-|\n| 11...16 | - | 1 |\n| 21...52 | 1 | 2 |\n| 53...66 | 2 | 3 |\n"
    )
    yaml = "terrain: {clear: {}}\nunits: units.csv\nscenarios: {A: a.csv}\nfactors: [combat, move]\n"
    yaml += "combat: {dice: d66, table: {file: rules.md, sheet: Fire, by: attack}}"
    folder = write(tmp_path, rules, yaml, units=UNITS, a="unit,hex\ng,0202\nl,0203\n")
    assert loud(folder) == []
    assert odds(folder, "0202", "0203") == ("4+", {"1": 6, "2": 20, "3": 10})
    assert odds(folder, "0202", "0203", "--roll", "1") == ("4+", {"1": 5, "2": 20, "3": 11})


AFRICA = """
sides: [Axis, Allies]
nations: {Italy: {side: Axis}, Britain: {side: Allies}}
terrain: {clear: {}}
factors: [combat, move]
maps:
  Main:
    unlisted: clear
    places: places.csv
    sheets:
      A:
        grid: &grid
          {top_left: 0101, bottom_right: 6333, orientation: pointy, shifted: even, order: row-column}
      B: {grid: *grid, right_of: A}
      C: {grid: *grid, right_of: B}
regions: {Libya: A0101-A6333, Tripolitania: A0101-A0505}
units: units.csv
combat:
  dice: d66
  table: {file: rules.md, sheet: Anti-Armor Fire Combat Results Table, by: attack}
scenarios:
  Graziani:
    setup: [{file: rules.md, sheet: Italian Initial Deployment}, british.csv]
"""


@pytest.mark.corpus
def test_a_combat_table_and_a_setup_of_a_published_book(tmp_path):
    units = "id,name,nation,factors,count\nbritish,,Britain,1-1,1\n"
    tables = {"places": "name,hex\nTripoli,A0202\n", "british": "unit,hex\nbritish,C4219\n"}
    folder = write_game(tmp_path / "game", AFRICA, units=units, **tables)
    shutil.copy(SHARED / "corpus/rules/campaign-for-north-africa.md", folder / "rules.md")
    # The book's order of battle is not needed here, so the units are made from the names in the list.
    _, _, after = (
        (folder / "rules.md").read_text("utf-8").partition("Italian Initial Deployment (Hex; Units)")
    )
    listed, _, _ = after.partition("In addition, two TOE")
    names = {"Light Trucks", "Medium Trucks", "Heavy Trucks", "(all Ar) 147"}
    for line in filter(None, listed.splitlines()):
        plain = re.sub(r" \(.*?(\)(?=[;.])|(?= Trucks))|;? Trucks:.*|\.$", "", line.partition(": ")[2])
        names.update(name for name in plain.split("; ") if not name.startswith("and"))
    rows = [
        f"u{i},{name},Italy,{'0-8' if 'Trucks' in name else '6-4'},unlimited\n"
        for i, name in enumerate(names)
    ]
    (folder / "units.csv").write_text(units + "".join(rows), "utf-8")
    assert {found.check for found in loud(folder)} == {"unread-line", "unread-remark"}

    loaded = game(folder)
    [scenario] = loaded.scenarios
    at_front = [one.unit.name for one in scenario.placements if one.hex and one.hex.label == "C4020"]
    assert {name: at_front.count(name) for name in at_front} == {
        "1 Libyan Div": 1,
        "Light Trucks": 10,
        "Medium Trucks": 15,
    }
    ways = {str(loss): 2 if loss in (4, 7) else 4 for loss in range(4, 14)}
    assert odds(folder, "C4218", "C4219") == ("6", ways)
