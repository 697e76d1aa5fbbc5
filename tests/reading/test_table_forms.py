"""One game, with its tables in every form, gives one pack."""

import csv
import json

import pytest

from games import crossing, edit, findings, found, game
from sheets import as_json, as_text, as_typed, cells, pack, save_workbook
from support import DATA

TABLES = ("hexes", "hexsides", "units", "opening")
WORKBOOKS = (".xlsx", ".xls", ".ods")


@pytest.fixture(scope="module")
def clean():
    return pack(DATA / "crossing")


def each(rows, change):
    return [[change(cell) if cell else cell for cell in row] for row in rows]


def labels(rows, change):
    return each(rows, lambda cell: change(cell) if len(cell) == 4 and cell.isdigit() else cell)


FORMS = {
    "semicolons": lambda rows: as_text(rows, ";"),
    "tabs": lambda rows: as_text(rows, "\t"),
    "declared separator": lambda rows: "sep=;\n" + as_text(rows, ";"),
    "BOM": lambda rows: as_text(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: as_text(rows, "\t", lineterminator="\r\n").encode("utf-16"),
    "cp1252": lambda rows: as_text(rows, ";").encode("cp1252"),
    "old Mac line ends": lambda rows: as_text(rows, lineterminator="\r"),
    "title": lambda rows: "The Crossing, 2nd edition, corrected, final\n\n" + as_text(rows, ";"),
    "empty rows": lambda rows: as_text([[], rows[0], ["", ""], *rows[1:], [""] * 9, []]),
    "ragged rows": lambda rows: "\n".join(line.rstrip(",") for line in as_text(rows).split("\n")),
    "empty first column": lambda rows: as_text([["", *row] for row in rows]),
    "row numbers": lambda rows: as_text([[str(i or ""), *row] for i, row in enumerate(rows)]),
    "capitals": lambda rows: as_text([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "spaces": lambda rows: as_text(each(rows, lambda c: f" {c.replace(' ', chr(160))}\xa0\u200b")),
    "spaces round quotes": lambda rows: as_text(rows, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "lost zeros": lambda rows: as_text(labels(rows, lambda cell: str(int(cell)))),
    "floats": lambda rows: as_text(labels(rows, lambda cell: str(float(cell)))),
    "decimal commas": lambda rows: as_text(labels(rows, lambda cell: f"{int(cell)},0"), ";"),
    "text formulas": lambda rows: as_text(labels(rows, lambda cell: f'="{cell}"')),
    "apostrophes": lambda rows: as_text(labels(rows, lambda cell: f"'{cell}")),
    "repeated header": lambda rows: as_text([*rows[:3], *rows[:1], *rows[3:]]),
    "total and notes": lambda rows: as_text(
        [*rows, ["Total", "", "10"], [], ["Note: from the box"], ["Checked against the second printing."]]
    ),
    "markdown": lambda rows: as_text(
        [["", *r, ""] for r in [rows[0], ["---"] * len(rows[0]), *rows[1:]]], "|"
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_text_forms(tmp_path, clean, form):
    folder = crossing(tmp_path)
    for name in TABLES:
        content = FORMS[form](cells(folder / f"{name}.csv"))
        (folder / f"{name}.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    assert pack(folder) == clean
    assert {f.severity for f in findings(folder)} <= {"note"}


@pytest.mark.parametrize("suffix", WORKBOOKS)
def test_sheets_of_one_workbook(tmp_path, clean, suffix):
    folder = crossing(tmp_path)
    sheets = {name.title(): [["A title"], [], *as_typed(cells(folder / f"{name}.csv"))] for name in TABLES}
    save_workbook(folder / f"game{suffix}", sheets)
    for name in TABLES:
        edit(folder / "game.yaml", f"{name}.csv", f"{{file: game{suffix}, sheet: {name}}}")
    assert pack(folder) == clean
    assert found(folder) == []


@pytest.mark.parametrize("suffix", WORKBOOKS)
def test_merged_cells(tmp_path, clean, suffix):
    folder = crossing(tmp_path)
    rows = [["Order of battle"], *cells(folder / "units.csv")]
    for row in rows[3:6]:
        row[2] = ""
    save_workbook(folder / f"units{suffix}", {"Units": rows, "Empty": []}, [(0, 0, 0, 6), (2, 2, 5, 2)])
    edit(folder / "game.yaml", "units.csv", f"units{suffix}")
    assert pack(folder) == clean


@pytest.mark.parametrize(
    "form",
    [
        as_json,
        json.dumps,
        lambda rows: f'{{"title": "x", "rows": {as_json(rows)}}}',
        lambda rows: "\n".join(map(json.dumps, json.loads(as_json(rows)))),
        lambda rows: as_json(as_typed(rows)),
    ],
)
def test_json(tmp_path, clean, form):
    folder = crossing(tmp_path)
    for name in TABLES:
        (folder / f"{name}.json").write_text(form(cells(folder / f"{name}.csv")))
        edit(folder / "game.yaml", f"{name}.csv", f"{name}.json")
    assert pack(folder) == clean


def test_json_by_id_knows_its_lines(tmp_path):
    folder = crossing(tmp_path)
    (folder / "more.json").write_text(
        '{\n"a": {"aliases": ["x", "y"], "vp": 1.50},\n"b": {"nation": "Mars"}}'
    )
    edit(folder / "game.yaml", "units.csv", "[units.csv, more.json]")
    assert found(folder) == [("unknown-nation", "more.json", 3)]
    edit(folder / "more.json", "Mars", "Korsk")
    unit = game(folder).units["a"]
    assert (unit.aliases, unit.properties) == (("x", "y"), {"vp": "1.50"})


def test_other_headings_joined_factors_and_translated_values(tmp_path, clean):
    folder = crossing(tmp_path)
    rows = [
        [id, name, nation[0], type, size, *factors.split("-"), *(reduced or "--").split("-")]
        for id, name, nation, type, size, factors, reduced in cells(folder / "units.csv")[1:]
    ]
    header = ["Nr", "Title", "color", "type", "size", "A", "D", "M", "A", "D", "M"]
    (folder / "units.csv").write_text(as_text([header, *rows]), "utf-8")
    edit(
        folder / "game.yaml",
        "units: units.csv",
        """units:
  file: units.csv
  columns:
    id: nr
    name: column B
    nation: {from: color, values: {a: Arland, B: Borovia, K: Korsk}}
    factors: [A (1), D (1), M (1)]
    reduced: [A (2), D (2), M (2)]
    kind: {value: counter}""",
    )
    assert pack(folder) == clean


def test_no_header(tmp_path, clean):
    folder = crossing(tmp_path)
    edit(folder / "hexsides.csv", "from,to,feature\n", "")
    assert "header: false" in findings(folder)[0].hint
    edit(
        folder / "game.yaml",
        "hexsides.csv",
        "{file: hexsides.csv, header: false, columns: {from: A, to: 2, feature: C}}",
    )
    assert pack(folder) == clean


@pytest.mark.parametrize(
    ("header", "less", "mapping"),
    [
        (["Col", "Row"], 0, "{}"),
        (["m", "n"], 0, "{hex: {column: m, row: n}}"),
        (["m", "n"], 1, "{hex: {column: m, row: n, first: 0}}"),
    ],
)
def test_column_and_row_apart(tmp_path, clean, header, less, mapping):
    folder = crossing(tmp_path)
    first, *rows = cells(folder / "hexes.csv")
    rows = [[int(hex[:2]) - less, int(hex[2:]) - less, *rest] for hex, *rest in rows]
    (folder / "hexes.csv").write_text(as_text([[*header, *first[1:]], *rows]), "utf-8")
    edit(folder / "game.yaml", "hexes.csv", f"{{file: hexes.csv, columns: {mapping}}}")
    assert pack(folder) == clean


@pytest.mark.parametrize("labelled", [False, True])
def test_matrices(tmp_path, clean, labelled):
    folder = crossing(tmp_path)
    hexes = {row[0]: row for row in cells(folder / "hexes.csv")}
    for index, key in enumerate(("terrain", "nation"), 1):
        rows = [[hexes[f"{c:02}{r:02}"][index] for c in range(1, 13)] for r in range(1, 9)]
        if labelled:
            rows = [["A title"], ["", *range(1, 13)], *([r, *row] for r, row in enumerate(rows, 1))]
        (folder / f"{key}.csv").write_text(as_text(rows))
    (folder / "hexes.csv").write_text(as_text([r[0], r[3]] for r in hexes.values() if r[3]), "utf-8")
    matrices = "{file: terrain.csv, matrix: terrain}, {file: nation.csv, matrix: nation}"
    edit(folder / "game.yaml", "hexes.csv", f"[{matrices}, hexes.csv]")
    assert pack(folder) == clean
    edit(folder / "terrain.csv", "clear", "claer")
    assert found(folder) == [("unknown-terrain", "terrain.csv", 3 if labelled else 1)]
    edit(folder / "terrain.csv", "claer", "clear,clear,clear")
    assert ("wrong-size", "terrain.csv", 2 if labelled else 1) in found(folder)
