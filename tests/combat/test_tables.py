"""Combat tables and lookup tables from files, and odds as bands."""

import pytest

import hexwright
from assaults import assault, said, umpire
from games import findings, write_game
from support import DATA, SHARED, run

PLAIN = "combat: {table: crt.csv}"
CRT = (DATA / "assault" / "crt.csv").read_text("utf-8")
CELLS = [line.split(",") for line in CRT.splitlines()]


def write(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def read_back(folder):
    [table] = hexwright.load(folder).rules[0].combat.tables
    return table.by, [column.least for column in table.columns], [row.results for row in table.rows]


SAME_TABLE = {
    "across": write(zip(*CELLS, strict=True)),
    "across with dashes": write(zip(*CELLS, strict=True)).replace(":", "-"),
    "dashes": CRT.replace(":", "-"),
    "falling": write([row[0], *reversed(row[1:])] for row in CELLS),
    "rolls at the right": write([*row[1:], row[0]] for row in CELLS),
    "rolls at both ends": write([*row, row[0]] for row in CELLS),
    "notes": write([*row, "Notes" if row is CELLS[0] else "see 9.1"] for row in CELLS),
    "upside down": write([CELLS[0], *reversed(CELLS[1:])]),
    "decimals": CRT.replace("3:2", "1.5:1").replace("4:1", "4:1+").replace("Roll", ""),
    "open ends": CRT.replace("1:2", "1:2 or less").replace("\n0,", "\n≤0,").replace("\n6,", "\n6+,"),
    "percent": CRT.replace("1:2,1:1,3:2,2:1,3:1,4:1", "50-99%,100-149%,150%,200%,300%,400%+"),
    "guarded": CRT.replace("1:2,1:1,3:2,2:1,3:1,4:1", "p1:2,p1:1,p1.5:1,p2:1,p3:1,p4:1"),
    "title and key": "Combat Results;;\n\n" + write(CELLS, ";") + "\nAE = Attacker eliminated\n",
}


@pytest.mark.parametrize("layout", SAME_TABLE)
def test_each_layout_reads_as_the_same_table(tmp_path, layout):
    folder = assault(tmp_path, crt=SAME_TABLE[layout])
    assert said(folder) == []
    assert read_back(folder) == ("odds", [(1, 2), 1, (3, 2), 2, 3, 4], [tuple(row[1:]) for row in CELLS[1:]])


def test_a_mapping_gives_other_headings_and_values(tmp_path):
    yaml = 'combat: {table: {file: crt.csv, columns: {"1:1": {from: Even, values: {x: EX}}, "2:1": Double}}}'
    folder = assault(tmp_path, yaml, crt="Die,Even,Double\n1-3,x,1/2\n4-6,-,DE\n")
    assert read_back(folder) == ("odds", [1, 2], [("EX", "1/2"), ("-", "DE")])


def test_a_sheet_of_a_workbook(tmp_path):
    openpyxl = pytest.importorskip("openpyxl")
    folder = assault(tmp_path, "combat: {table: {file: charts.xlsx, sheet: crt}}")
    book = openpyxl.Workbook()
    sheet = book.create_sheet("CRT")
    for roll, *results in CELLS:
        sheet.append([int(roll) if roll.isdigit() else roll, *results])
    book.save(folder / "charts.xlsx")
    assert read_back(folder) == read_back(DATA / "assault")


@pytest.mark.parametrize(
    ("crt", "by", "least"),
    [
        ("Die,-2,0,+2,+4\n1-6,a,b,c,d\n", "difference", [-2, 0, 2, 4]),
        ("Differential,1-3,4-6\n≤-1,a,b\n0,a,b\n+1 to +2,a,b\n+3,a,b\n", "difference", [-1, 0, 1, 3]),
        ("Die,1-2,3-5,6+\n1-6,a,b,c\n", "attack", [1, 3, 6]),
    ],
)
def test_other_things_choose_the_column(tmp_path, crt, by, least):
    yaml = "combat: {table: {file: crt.csv, by: attack}}" if by == "attack" else PLAIN
    folder = assault(tmp_path, yaml, crt=crt)
    assert said(folder) == []
    assert read_back(folder)[:2] == (by, least)


def test_over_leaves_out_the_odds_that_it_names(tmp_path):
    judge = umpire(assault(tmp_path, PLAIN, crt="Die,under 1:1,1:1,over 2:1\n1-6,a,b,c\n"))
    assert judge.odds("0401", "0501").column == "1:1"
    assert judge.odds("0402", "0503").column == "under 1:1"


@pytest.mark.parametrize(
    ("crt", "check", "line", "problem"),
    [
        ("Die,1:1,2:1\n1-2,a,b\n4-6,a,b\n", "table-gap", None, "no row for roll = 3"),
        ("Die,1:1,2:1\n1-3,a,b\n3-6,b,a\n", "table-overlap", 3, "both 1-3 and 3-6 for roll = 3"),
        ("Die,1:1,2:1,4:2\n1-6,a,b,c\n", "table-overlap", 1, "both 2:1 and 4:2 for odds = 2"),
        ("Die,0,+1 to +2,+4\n1-6,a,b,c\n", "table-gap", None, "no row for difference = 3"),
        ("Die,1:1,3:1,2:1,4:1\n1-6,a,b,c,d\n", "invalid-rule", 1, "the column 2:1 stands after 3:1"),
        ("Die,1:1,2:l\n1-6,a,b\n", "invalid-rule", 1, "'2:l' is not a column's heading"),
        ("Die,1:1,2:0\n1-6,a,b\n", "invalid-rule", 1, "'2:0' is not a column's heading"),
        ("Die,1-2,3-5\n1-6,a,b\n", "invalid-rule", 1, "do not show what chooses the column"),
        ("Die,1:1,2:1\n1-5,a,b\nsix,a,b\n", "invalid-rule", 3, "'six' is not a roll"),
        ("Die,1:1,2:1\n1-6,a,b\n1-6,a,b\n", "duplicate-id", 3, "the row '1-6' is given twice"),
        ("Die,1:1,2:1\n1-6,a,b\n,a,b\n", "invalid-value", 3, "this row has no heading"),
        ("Die,1:1,,2:1\n1-6,a,b,c\n", "invalid-value", 1, "this column has no heading"),
        ("Die,1:1,2:1\n1-6,a\n", "empty-result", 2, "1 result is missing"),
        ("Die,1:1,2:1\n1-5,a,b\n", "roll-off-table", None, "1d6 can roll 6"),
        ("Die,1:1,2:1\n", "invalid-value", None, "should have headings along its top and down its side"),
        ("", "invalid-value", None, "should have headings along its top and down its side"),
    ],
)
def test_a_fault_in_a_table_is_one_finding_at_its_row(tmp_path, crt, check, line, problem):
    [finding] = findings(assault(tmp_path, PLAIN, crt=crt))
    assert finding.check == check and problem in finding.message
    assert finding.file == "game.yaml" if line is None else (finding.file, finding.line) == ("crt.csv", line)


def test_a_layer_patches_a_row_of_a_file(tmp_path):
    yaml = (
        "layers: {Errata: {kind: erratum, patches: [{replace: combat/table/rows/6, old: [EX], new: [AR]}]}}"
    )
    assert read_back(assault(tmp_path, yaml))[2][-1][0] == "AR"


@pytest.mark.corpus
def test_the_table_of_assaye(tmp_path):
    file = SHARED / "corpus" / "tables" / "assaye" / "CRT.csv"
    if not file.exists():
        pytest.skip("needs the corpus")
    odds = umpire(assault(tmp_path, crt=file.read_text("utf-8"))).odds(["0402", "0403"], "0503")
    assert (odds.column, list(odds.chances)) == ("1.5:1", ["AR", "DR"])


@pytest.mark.parametrize(
    ("entry", "table", "lookup", "result"),
    [
        ("t.csv", "Roll,Weather\n1-4,clear\n5+,mud\n", "T(6)", "mud"),
        ("t.csv", "Season\\Roll,1-3,4-6\nSummer,dry,dry\nWinter,mud,snow\n", "T(winter, 4)", "snow"),
        ("t.csv", "Terrain,Cost\nclear,1\ncity,1/2\n", "2 * T(city)", 1),
        ("t.csv", "Odds,Loss\n1:2,3\n1:1,2\n2:1,0\n", "T(3 / 2)", 2),
        (
            "{file: t.csv, by: {roll: 1 to 6, sky: [dry, wet]}}",
            "Roll,dry,wet\n1-3,a,b\n4-6,c,d\n",
            "T(4, wet)",
            "d",
        ),
        (
            "{file: t.csv, by: {roll: 1 to 6, sky: [dry, wet]}}",
            "Die,Weather,Then\nany,dry,a\nany,wet,b\n",
            "T(4, wet)",
            "b",
        ),
    ],
)
def test_a_lookup_table_from_a_file(tmp_path, entry, table, lookup, result):
    folder = assault(tmp_path, f"tables: {{T: {entry}}}", t=table)
    assert said(folder) == []
    assert umpire(folder).evaluate(lookup) == result


def test_a_gap_in_a_files_lookup_table_is_found(tmp_path):
    folder = assault(tmp_path, "tables: {T: t.csv}", t="Roll,Weather\n1-3,clear\n5-6,mud\n")
    assert [message for *_, message in said(folder)] == ["T has no row for Roll = 4"]


def test_a_lost_file_is_not_reported_again_by_its_users(tmp_path):
    folder = assault(tmp_path, "tables: {T: lost.csv}\nrules: {R: {require: T(1) = 1}}")
    assert [check for check, *_ in said(folder)] == ["missing-file"]


def with_table(tmp_path, by, rows):
    return write_game(tmp_path, f"tables: {{T: {{by: {{odds: {by}}}, rows: {{{rows}}}}}}}")


def test_a_table_by_any_number_is_proved_but_only_warns(tmp_path):
    folder = with_table(tmp_path, "number", "under 1: a, 1 to 1.5: b, 3 or more: c")
    [gap] = findings(folder)
    assert (gap.check, gap.severity) == ("table-gap", "warning")
    assert gap.message == "T has no row for odds = above 1.5 and under 3"
    assert (run("check", folder).exit_code, run("check", folder, "--strict").exit_code) == (0, 1)


@pytest.mark.parametrize(
    ("by", "rows", "messages"),
    [
        ("number", "2 or less: a, 2 or more: b", ["T gives both a and b for odds = 2"]),
        ("number", "under 2: a, over 2: b", ["T has no row for odds = 2"]),
        ("number", "0 to 2: a, over 2: b", ["T has no row for odds = under 0"]),
        ("number", '"1:2": a, "3:2": b, "4:1": c', []),
        ("whole number", "1 or less: a, 2-4: b", ["T has no row for odds = 5 or more"]),
        ("0 or more", "0: a, 1-4: b, 5+: c", []),
    ],
)
def test_open_bands_are_proved(tmp_path, by, rows, messages):
    assert [finding.message for finding in findings(with_table(tmp_path, by, rows))] == messages


def test_odds_as_bands_take_a_number(tmp_path):
    yaml = 'tables: {T: {by: {odds: number}, rows: {"3:2": b, "1:2": a, "2:1 to 3:1": c, "4:1": d}}}'
    judge = umpire(assault(tmp_path, yaml))
    assert [judge.evaluate(f"T({odds})") for odds in (0.1, 1.49, 1.5, 3.9, 4, 99)] == list("aabcdd")


def test_a_layer_brings_in_another_file(tmp_path):
    yaml = """layers:
  Bloody:
    patches:
      - {replace: combat/table, old: crt.csv, new: bloody.csv}
      - {add: tables/Weather, new: weather.csv}"""
    folder = assault(tmp_path, yaml, bloody="Die,1:1,2:1\n1-6,EX,DE\n", weather="Roll,Sky\n1-6,mud\n")
    assert said(folder) == []
    judge = hexwright.Umpire(hexwright.load(folder, options=["Bloody"]))
    assert (judge.odds("0405", "0505").chances, judge.evaluate("Weather(2)")) == ({"EX": 1}, "mud")


def test_a_result_that_the_key_lacks(tmp_path):
    [finding] = findings(assault(tmp_path, crt="Die,1:1,2:1,3:1\n1-3,AR/DE,-,1/2\n4-6,dr,EXX,EXX\n"))
    assert (finding.check, finding.line, finding.facts) == ("unknown-result", 3, {"result": "EXX"})
