"""Set-up lists as rulebooks print them, and whether free set-ups have room."""

import pytest

from games import append, findings, found, game, write_game
from hexwright import Geography

GAME = """
nations: {Arland: {side: Blue}, Korsk: {side: Red}}
terrain: {clear: {}, lake: {passable: false}, bog: {move: {default: 2, armor: no}}}
maps:
  Main:
    grid: {top_left: 0101, bottom_right: 0606, orientation: flat, shifted: even}
    hexes: hexes.csv
    unlisted: clear
regions: {Coast: {hexes: [0101, 0102]}}
calendar: {start: 1941-06-01, length: 1 month}
units: units.csv
stacking: 2
scenarios: {S: list.txt}
"""
HEXES = "hex,terrain,nation,place\n0303,clear,Arland,Port Ann\n0304,clear,Arland,\n0505,lake,,\n0506,bog,,\n"
UNITS = """id,name,nation,type,size,factors,reduced,formation,aliases,count
a1,A Co,Arland,infantry,company,2-6,,1st Bn,,
a2,A Co,Arland,infantry,company,2-6,,2nd Bn,,
b1,B Co,Arland,infantry,company,2-6,,1st Bn,,
gun,Guns,Arland,artillery,battalion,2-6,,,58 Arty Bn,
tank,"Fire, Smoke and Steel",Arland,armor,battalion,6-8,3-8,,,
k1,1st Rifle,Korsk,infantry,division,2-6,,,,
mob,Militia,Korsk,infantry,brigade,1-3,,,,9
"""


def listed(tmp_path, text, name="list.txt"):
    write_game(tmp_path, GAME.replace("list.txt", name), hexes=HEXES, units=UNITS)
    (tmp_path / name).write_text(text, "utf-8")
    return tmp_path


def placed(folder):
    def where(p):
        return p.hex.label if p.hex else str(len(p.area.locations)) + " hexes" if p.area else "nowhere"

    return [
        f"{p.unit.id} {where(p)}" + f" turn {p.turn}" * bool(p.turn) + " reduced" * p.state.steps_lost
        for p in game(folder).scenarios[0].placements
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0101: 1st Bn (A Co, B Co)\n0102: 2nd Bn (-) (A Co)", "a1 0101; b1 0101; a2 0102"),
        ("0101: 1st Bn", "a1 0101; b1 0101"),
        ("Port Ann (0303): 58 arty bn; B Co.", "gun 0303; b1 0303"),
        ("Old Mill (0202): gun\n0303 (Port Ann): b1", "gun 0202; b1 0303"),
        ("- **Hex 0101:** Fire, Smoke and Steel (reduced) and Guns", "tank 0101 reduced; gun 0101"),
        ("0101: gun. 0102: b1", "gun 0101; b1 0102"),
        ("0101: gun,\nb1\n0102: k1\n   a1", "gun 0101; b1 0101; k1 0102; a1 0102"),
        ("Guns: Port Ann\n0101 - b1", "gun 0303; b1 0101"),
        ("Reinforcements:\nTurn 2:\n0101-04: \n\tgun\n\tb1", "gun 4 hexes turn 2; b1 4 hexes turn 2"),
        ("Game Turn Three\ngun\nAugust 1941: 0101: b1", "gun nowhere turn 3; b1 0101 turn 3"),
        ("Blue:\nTurn 2: gun\nRed:\n0101: k1", "gun nowhere turn 2; k1 0101"),
        (
            "Turn 2:\nBlue:\ngun\nRed:\nk1\nAt start:\n0101: mob",
            "gun nowhere turn 2; k1 nowhere turn 2; mob 0101",
        ),
        ("# Turn 2:\n0101: gun", "gun 0101"),
        ("0101: 2 x Militia\n0102: Militia (x2)", "mob 0101; mob 0101; mob 0102; mob 0102"),
        ("Arland set-up\n0101: 2 x 2-6 Inf\n0102: a1, 2-6 Arty", "a2 0101; b1 0101; a1 0102; gun 0102"),
        ("0101: 2-6 Inf Div\n0102: one 3–8", "k1 0101; tank 0102 reduced"),
        ("Anywhere in Arland: gun\nWithin two hexes of Port Ann: b1", "gun 2 hexes; b1 19 hexes"),
        ("0101, 0102 or Port Ann: gun\nAnywhere on the map: b1", "gun 3 hexes; b1 36 hexes"),
        ("In or adjacent to 0303: gun\nCoast: b1", "gun 7 hexes; b1 2 hexes"),
        ("Turn 2 (0101): gun\nTurn 3, Port Ann: b1", "gun 0101 turn 2; b1 0303 turn 3"),
        ("Turn 2 (enter at 0101-03)\ngun", "gun 3 hexes turn 2"),
        ("Turn 2 (July 1941):\n0101: gun\nThird Game-Turn: b1", "gun 0101 turn 2; b1 nowhere turn 3"),
        ("Adjacent to Port Ann (0303): gun\nAnywhere: b1", "gun 6 hexes; b1 36 hexes"),
        ("1. 0101: gun\n2. 0102 and 0103: b1", "gun 0101; b1 2 hexes"),
        ("Guns (0101), B Co at Port Ann\nTurn 2\nk1 (0102).", "gun 0101; b1 0303; k1 0102 turn 2"),
        ("Turn 2 (0505 hours):\nSea of Reeds (0101): gun", "gun 0101 turn 2"),
        ("0101: Reduced (tank)", "tank 0101 reduced"),
        ("unit\thex\ngun\t0101", "gun 0101"),
    ],
)
def test_lists(tmp_path, text, expected):
    assert "; ".join(placed(listed(tmp_path, text))) == expected


def test_markdown_headings(tmp_path):
    folder = listed(tmp_path, "# The battle\n## Port Ann\n* gun\n## Turn 2\n* 0101: b1\n", "list.md")
    assert placed(folder) == ["gun 0303", "b1 0101 turn 2"]


@pytest.mark.parametrize(
    ("text", "check", "line"),
    [
        ("0101: gun\nThe Blue player sets up first.", "unread-line", 2),
        ("0101: 1st Bn (A Co, B Co\n0102: gun", "unread-line", 1),
        ("Reinforcements:\n0101: gun", "unread-line", 2),
        ("\n", "missing-value", 1),
        ("Second day:\n0101: gun", "unread-line", 1),
        ("0101: Guns (B Co)", "unread-remark", 1),
        ("0101: Turn 2 (gun)", "unread-remark", 1),
        ("North of Port Ann (0303): gun", "unknown-hex", 1),
        ("0101 (or adjacent): gun", "unknown-hex", 1),
        ("0101 (reduced): tank", "unknown-hex", 1),
        ("Turn 2 (by the road to 0101): gun", "unknown-hex", 1),
        ("0101: gun (dug in)", "unread-remark", 1),
        ("0101: 1st Bn (A Co, Z Co)", "unknown-unit", 1),
        ("0101: 2 x 9-9 Inf", "unknown-unit", 1),
        ("\n0909:\n  gun\n  b1", "unknown-hex", 2),
        ("Port Ann (0304): gun", "unknown-hex", 1),
        ("Port Ann (0909): gun", "unknown-hex", 1),
        ("Turn Never:\n0101: gun", "unknown-turn", 1),
        ("0101: A Co", "ambiguous-name", 1),
        ("0101: 2 x 2-6 Inf", "ambiguous-name", 1),
        ("0101: gun\n0102: 2-6 Arty", "too-few-units", 2),
        ("0101: 0 x Militia", "invalid-value", 1),
        ("0101: gun\n0102: Guns", "placed-twice", 2),
        ("Coast: 5 x Militia", "no-room", 1),
        ("0101: a1\nCoast: 4 x Militia", "no-room", 2),
        ("Coast: 4 x Militia\n0102-03: a1, a2, b1", "no-room", 2),
        ("0505-06: tank", "no-room", 1),
        ("Turn 2:\n0505-06: tank", "no-room", 2),
    ],
)
def test_mistakes(tmp_path, text, check, line):
    assert found(listed(tmp_path, text)) == [(check, "list.txt", line)]


def test_a_longer_name_is_pointed_to_its_unit(tmp_path):
    assert "'b1'" in findings(listed(tmp_path, "0101: B Co Rifles"))[0].hint


@pytest.mark.parametrize(
    "text", ["0102-03: a1, a2\nCoast: 4 x Militia", "0505-06: a1, a2", "Turn 2:\nCoast: 9 x Militia"]
)
def test_just_enough_room(tmp_path, text):
    assert found(listed(tmp_path, text)) == []


def test_an_unread_line_is_spanned_with_the_lines_that_it_runs_on_into(tmp_path):
    (finding,) = findings(listed(tmp_path, "# Remark\n  0101: 1st Bn (A Co,\n    B Co \n0102: gun"))
    assert finding.facts == {"text": "0101: 1st Bn (A Co, B Co", "bracket": "("}
    assert finding.span.model_dump() == {"line": 2, "column": 3, "end_line": 3, "end_column": 9}


@pytest.mark.parametrize(
    ("place", "hexes"),
    [
        ("Hex 0303", 1),
        ("at hex 0303", 1),
        ("hexes 0101-03", 3),
        ("Within two hexes of Port Ann", 19),
        ("anywhere within 1 hex of hex 0303", 7),
        ("In or adjacent to 0303", 7),
        ("on or next to Coast", 5),
    ],
)
def test_a_place_means_the_same_in_a_list_in_a_table_and_in_python(tmp_path, place, hexes):
    def locations(folder):
        (placement,) = game(folder).scenarios[0].placements
        return placement.area.locations if placement.area else {placement.location}

    in_list = locations(listed(tmp_path / "list", f"{place}: gun"))
    table = listed(tmp_path / "table", f"unit,hex\ngun,{place}", "table.csv")
    assert len(in_list) == hexes
    assert in_list == locations(table) == set(Geography(game(table)).hexes(place))


def test_accents_may_stand_apart_from_their_letters(tmp_path):
    folder = listed(tmp_path, "0101: Le\u0301gion")
    append(folder / "units.csv", "legion,L\u00e9gion")
    assert placed(folder) == ["legion 0101"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("# Set-up\n0101: gun\n# Optional units\n0102: b1\n# Withdrawals\nTurn 3: k1", [3, 5]),
        ("# The battle\n0101: gun\n## Back to the depot\n### Turn 3\nb1\nk1", [3]),
        ("# Withdrawals\nTurn 3: k1", [1]),
        ("0101: gun\nTurn 3 (withdraw): k1", [2]),
        ("# The battle\n0101: gun\n## Notes\n## Turn 2 (July)\nk1\n## The end", []),
    ],
)
def test_a_heading_that_is_not_understood_is_reported_if_units_stand_under_it(tmp_path, text, lines):
    reported = [f for f in findings(listed(tmp_path, text, "list.md")) if f.check == "unread-line"]
    assert [(f.line, f.severity) for f in reported] == [(line, "warning") for line in lines]
