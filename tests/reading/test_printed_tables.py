"""A rule document as a source of tables: how the tables are found, whatever way they are printed."""

import json
import shutil
import zipfile

import pytest
from click.testing import CliRunner

from games import check_game, edit, findings, game
from hexwright.cli import cli
from hexwright.resolve.printed_tables.listing import list_tables
from support import DATA

CRT = [
    ["Die", "1:1", "2:1", "3:1"],
    ["1-2", "AE", "AR", "EX"],
    ["3-4", "AR", "EX", "DR"],
    ["5-6", "EX", "DR", "DE"],
]


def run(*words):
    return CliRunner().invoke(cli, list(map(str, words)))


def tables(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    return {table.name: table.sheet.rows for table in list_tables(tmp_path / name, name) if table.sheet}


def bridgehead(tmp_path, ending):
    folder = shutil.copytree(DATA / "printed", tmp_path / ending)
    spec = folder / "game.yaml"
    spec.write_text(spec.read_text("utf-8").replace("file: rules.pdf", f"file: rules.{ending}"), "utf-8")
    return folder


def test_a_rulebook_gives_one_game_as_pdf_docx_and_html(tmp_path):
    packs = []
    for ending in ("pdf", "docx", "html"):
        folder = bridgehead(tmp_path, ending)
        assert [found.check for found in findings(folder)] == ["unread-footnote"] * 2
        packs.append(json.loads(run("export", "pack", folder).stdout))
    assert packs[0] == packs[1] == packs[2]


def test_the_rulebook_gives_what_it_prints(tmp_path):
    folder = bridgehead(tmp_path, "pdf")
    loaded = game(folder)
    assert {name: dict(terrain.move) for name, terrain in loaded.terrain.items()} == {
        "Clear": {"default": 1, "armor": 1},
        "Forest": {"default": 2, "armor": 3},
        "City": {"default": 1, "armor": 0.5},
        "Hills": {"default": 2, "armor": 3},
        "Marsh": {"default": 3, "armor": None},
        "Lake": {"default": None, "armor": None},
    }
    hills = loaded.terrain["Hills"]
    assert (hills.added["armor"], hills.combat.shift, hills.combat.roll) == (2, -1, -1)
    assert {name: feature.link for name, feature in loaded.features.items()} == {"River": False, "Road": True}
    [scenario] = loaded.scenarios
    placed = {placement.unit.name: placement for placement in scenario.placements}
    assert len(placed) == len(loaded.units) == 23
    assert (placed["3rd Infantry"].hex.label, placed["3rd Infantry"].state.steps_lost) == ("0403", 1)
    assert placed["Lancers"].turn == 3
    assert sorted(hex.label for hex in placed["Lancers"].area.locations) == ["0801", "0802"]
    assert placed["The Duke of Westmark’s Own Mountain Rifles"].turn == 5
    odds = json.loads(
        run("odds", folder, "--from", "0402", "0403", "--to", "0503", "--format", "json").stdout
    )
    assert (odds["attack"], odds["defense"], odds["column"], odds["chances"]["DR"]) == (9.5, 6, "3:2", 0.5)


@pytest.mark.parametrize(("ending", "place"), [("pdf", "page 2, line 6"), ("docx", "paragraph 119")])
def test_a_finding_points_into_the_document(tmp_path, ending, place):
    folder = bridgehead(tmp_path, ending)
    edit(folder / "game.yaml", "Westmark:", "Westland:")
    first = next(found for found in check_game(folder).report.findings if found.severity == "error")
    assert (first.file, first.where) == (f"rules.{ending}", place)


PRINTINGS = {
    "bars.md": """## 7.2 Combat Results Table (CRT)
Roll one die.

| | Odds | | |
|---|---|---|---|
| **Die** | 1:1 | 2:1 | 3:1 |
| 1-2 | AE | AR | EX |
| 3-4 | AR | EX | DR |

<!-- page 4 -->

| | Odds | | |
|---|---|---|---|
| **Die** | 1:1 | 2:1 | 3:1 |
| 5-6 | EX | DR | DE |
""",
    "fenced.md": """**Combat Results Table**

```
Die   1:1  2:1  3:1
1-2   AE   AR   EX
3-4   AR   EX   DR
5-6   EX   DR   DE
```
""",
    "spaced.txt": """[7.2] Combat Results Table

             Combat odds
  Die     1:1    2:1    3:1
  ---     ---    ---    ---
  1-2      AE     AR     EX

  3-4      AR     EX     DR

  5-6      EX     DR     DE

AE means that the attacker is eliminated.  DR means that the defender retreats.
""",
    "paged.txt": """The Bridgehead rules
Combat Results Table

Die   1:1  2:1  3:1
1-2   AE   AR   EX
3-4   AR   EX   DR
                 1
\fThe Bridgehead rules
Combat Results Table (continued)
      Die   1:1  2:1  3:1
      5-6   EX   DR   DE
                 2
""",
    "tabs.txt": "Table 4. Combat Results Table\nDie\t\t1:1\t2:1\t3:1\n"
    "1-2\tAE\tAR\tEX\n3-4\tAR\tEX\tDR\n5-6\tEX\tDR\tDE\n",
    "boxed.txt": """Combat Results Table
+-----+-----+-----+-----+
| Die | 1:1 | 2:1 | 3:1 |
+-----+-----+-----+-----+
| 1-2 | AE  | AR  | EX  |
| 3-4 | AR  | EX  | DR  |
| 5-6 | EX  | DR  | DE  |
+-----+-----+-----+-----+
""",
    "drawn.txt": """Combat Results Table
┌─────┬─────┬─────┬─────┐
│ Die │ 1:1 │ 2:1 │ 3:1 │
├─────┼─────┼─────┼─────┤
│ 1-2 │ AE  │ AR  │ EX  │
│ 3-4 │ AR  │ EX  │ DR  │
│ 5-6 │ EX  │ DR  │ DE  │
└─────┴─────┴─────┴─────┘
""",
    "caption.html": "<h2>7. Combat</h2><table><caption>Table 2: Combat Results Table</caption>"
    + "".join("<tr><td>" + "<td>".join(row) for row in CRT)
    + "</table>",
    "banner.html": "<table><tr><th colspan=4>Combat Results Table"
    + "".join("<tr><td>" + "<td>".join(row) for row in CRT)
    + "<tr><td colspan=4>AE: attacker eliminated</table>",
    "below.html": "<h2>Combat</h2><p>Roll a die.</p><table>"
    + "".join("<tr><td>" + "<td>".join(row) for row in CRT)
    + "</table><p>Table 2: Combat Results Table</p><p>Then retreat.</p>",
    "pre.html": "<h2>Combat Results Table</h2><pre>\n"
    + "\n".join("".join(f"{cell:6}" for cell in row) for row in CRT)
    + "</pre>",
}


@pytest.mark.parametrize("name", PRINTINGS)
def test_a_table_is_found_however_it_is_printed(tmp_path, name):
    assert tables(tmp_path, name, PRINTINGS[name]) == {"Combat Results Table": CRT}


def test_wrapped_cells_and_headings_are_joined(tmp_path):
    text = """TERRAIN CHART

              Movement   Combat
Terrain       Cost       Effect
-----------------------------------------
Clear         1          None
Heavy forest  3          Defender doubled,
                         shift 1 left
Swamp or      2          None
salt marsh
"""
    assert tables(tmp_path, "rules.txt", text)["TERRAIN CHART"] == [
        ["Terrain", "Movement Cost", "Combat Effect"],
        ["Clear", "1", "None"],
        ["Heavy forest", "3", "Defender doubled, shift 1 left"],
        ["Swamp or salt marsh", "2", "None"],
    ]


def test_a_cell_that_is_merged_downwards_stands_in_each_row(tmp_path):
    html = (
        "<h1>Arrivals</h1><table><tr><th>Turn<th>Unit<tr><td rowspan=2>2<td>A<tr><td>B<tr><td>3<td>C</table>"
    )
    assert tables(tmp_path, "rules.html", html)["Arrivals"][1:] == [["2", "A"], ["2", "B"], ["3", "C"]]


def test_columns_that_share_a_name_take_their_upper_heading(tmp_path):
    html = (
        "<h1>Losses</h1><table><tr><th rowspan=2>Die<th colspan=2>Large<th colspan=2>Small"
        "<tr><th>Att<th>Def<th>Att<th>Def<tr><td>1<td>2<td>2<td>1<td>0</table>"
    )
    header, _ = tables(tmp_path, "rules.html", html)["Losses"]
    assert header == ["Die", "Large Att", "Large Def", "Small Att", "Small Def"]


def test_prose_and_lists_are_no_tables(tmp_path):
    text = """1.1   Units  move  one  at  a  time,  and  may  not  save  points.
1.2   A unit stops in a zone of control.  It may then attack.
1.3   A unit may always move one hex.     It need not.

a)   first   step
b)   second  step
c)   third   step
"""
    assert tables(tmp_path, "rules.txt", text) == {}


def test_the_command_gives_lines_that_can_be_pasted(tmp_path, monkeypatch):
    monkeypatch.chdir(DATA / "printed")
    listed = json.loads(run("tables", "rules.docx", "--format", "json").stdout)["tables"]
    assert [(table["sheet"], table["kind"]) for table in listed] == [
        ("Terrain Effects Chart", "terrain"),
        ("Combat Results Table", "combat"),
        ("Weather Table", "lookup"),
        ("Order of Battle", "units"),
        ("Set-up", "setup"),
        ("Reinforcements", "setup"),
    ]
    lines = run("tables", "rules.docx").stdout.splitlines()
    assert "  combat: {table: {file: rules.docx, sheet: Combat Results Table}}" in lines


def test_a_table_of_a_spreadsheet_is_listed_with_its_mapping(tmp_path):
    (tmp_path / "oob.csv").write_text(
        "Designation,Country,Attack,Move\nGuards,Arland,4,3\nRifles,Arland,3,3\n"
    )
    [table] = list_tables(tmp_path / "oob.csv", "oob.csv")
    assert [use.yaml for use in table.uses] == [
        "units: {file: oob.csv, columns: {name: Designation, nation: Country, factors: [Attack, Move]}, "
        "make_ids: [name]}"
    ]


def test_every_sheet_of_a_workbook_is_listed():
    for path in (DATA / "workbooks").glob("*.xlsx"):
        with zipfile.ZipFile(path) as archive:
            names = archive.read("xl/workbook.xml").decode()
        listed = list_tables(path, path.name)
        assert listed
        assert all(f'name="{table.name}"' in names for table in listed)


def test_a_file_that_cannot_be_read_is_refused(tmp_path):
    (tmp_path / "rules.pdf").write_bytes(b"not a PDF")
    result = run("tables", tmp_path / "rules.pdf")
    assert result.exit_code == 1
    assert "[malformed-file]" in result.stderr
