"""Any input gives a result or a finding, never a traceback; and past a limit it is refused."""

import contextlib
import copy
import io
import json
import shutil
import zipfile

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from games import findings, write_game
from hexwright.findings import FindingError
from hexwright.formats.tables.delimited import read_delimited
from hexwright.formats.yaml import parse_yaml
from sheets import as_text, save_workbook
from support import DATA

GAME = """
nations: {Arland: {side: Blue}}
maps:
  Main:
    grid: {top_left: 0101, bottom_right: 0303, orientation: flat, shifted: even}
    places: places.csv
units: units.csv
stacking: 1
"""
UNITS = (
    "id,name,nation,type,factors,reduced,formation\na,A Co,Arland,infantry,2-6,1-6,Bn\nb,A Co,,armor,2-6,,\n"
)
TMX = """<map orientation="hexagonal" width="2" height="1" tilewidth="9" tileheight="9" hexsidelength="4">
<tileset firstgid="1" name="t"><tile id="0" class="c"/></tileset>
<layer name="terrain" width="2" height="1"><data encoding="csv">1,2</data></layer>
<objectgroup name="place"><object name="A" x="1" y="2"/></objectgroup></map>"""


def made_of(*words):
    return st.lists(
        st.sampled_from(words) | st.text(st.characters(codec="utf-8"), max_size=2), max_size=25
    ).map("".join)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(DATA / "crossing", tmp_path_factory.mktemp("any") / "game")


def checked(folder, keys, name, content):
    """The findings, each of which must lead somewhere."""
    write_game(folder, keys, units=UNITS, places="name,hex\nAnn,0202\n")
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    result = findings(folder)
    assert all(f.message and (folder / f.file).is_file() for f in result)
    return result


@given(
    made_of(
        *',;\t|"\n\n',
        "id",
        "name",
        "unit",
        "hex",
        "row",
        "col",
        "count",
        "0101",
        "a",
        "#N/A",
        "Total",
        "sep=",
        '="',
    ),
    st.sampled_from(
        [
            "units: t.csv",
            "units: {file: t.csv, header: false, columns: {factors: [A, B]}, make_ids: A}",
            "terrain: t.csv",
            "charts: {C: t.csv}",
            GAME + "scenarios: {S: t.csv}",
            GAME.replace("places: places.csv", "hexes: t.csv"),
            GAME.replace("places: places.csv", "hexes: {file: t.csv, matrix: terrain}"),
        ]
    ),
)
def test_tables(folder, content, keys):
    checked(folder, keys, "t.csv", content)


@given(
    st.lists(
        st.lists(st.text('ab ,;"\t', min_size=1).map(lambda c: f"x{c}x"), min_size=2, max_size=2), max_size=5
    ),
    st.sampled_from(",;\t"),
)
def test_what_is_written_as_csv_is_read_back(rows, separator):
    rows = [["id", "name"], *rows]
    assert read_delimited(as_text(rows, separator), "t.csv", rows[0].__contains__).rows == rows


def trees(keys, leaves):
    return st.recursive(
        leaves,
        lambda part: st.lists(part, max_size=3) | st.dictionaries(keys, part, max_size=3),
        max_leaves=8,
    )


@given(
    trees(
        st.sampled_from(["id", "name", "", "properties"]), st.none() | st.floats() | st.text(max_size=3)
    ).map(json.dumps)
    | made_of(*'[]{}",:1\n\\')
)
def test_json(folder, content):
    checked(folder, "units: t.json", "t.json", content)


@given(
    made_of(
        *"():,;.\n\n\t#-[]", " ", ": ", "0101", "0101-03", "Ann", "A Co", "a", "Bn", "2 x ", "2-6", " Inf",
        " or ", "Turn ", "2", "Reinforcements", "Arland", "within 2 hexes of ", "anywhere in ", "on map ",
        "(reduced)", "\n0101: ", "\nAnn: ",
    ),
    st.sampled_from(["t.txt", "t.md"]),
)  # fmt: skip
@example("0101: " + "(" * 3000 + ")" * 3000, "t.txt")
@example("0101: " + "Bn (" * 1500 + "a" + ")" * 1500, "t.txt")
def test_set_up_lists(folder, content, name):
    checked(folder, GAME + f"scenarios: {{S: {name}}}", name, content)


@given(st.integers(0, len(TMX.split('"')) // 2 - 1), made_of("-", "0", "1", "999999", "e9", "nan", "base64"))
def test_tiled_maps(folder, index, value):
    parts = TMX.split('"')
    parts[2 * index + 1] = value
    checked(folder, "maps: {Main: {hexes: t.tmx}}", "t.tmx", '"'.join(parts))


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    paths = [tmp_path_factory.mktemp("books") / f"t.{kind}" for kind in ("xlsx", "ods", "xls")]
    for path in paths:
        save_workbook(
            path,
            {"S": [["id", "name"], ["a", 1.5], ["b", "#REF!"]]},
            [(1, 1, 2, 1)] * (path.suffix != ".xlsx"),
        )
    return {path.name: path.read_bytes() for path in paths}


def repacked(book, part, change):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(book)) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith(part) else old.read(name))
    return out.getvalue()


@given(
    st.sampled_from(
        [
            ("t.xlsx", "sheet1.xml"),
            ("t.xlsx", "workbook.xml"),
            ("t.ods", "content.xml"),
            ("t.xlsx", ""),
            ("t.xls", ""),
        ]
    ),
    st.floats(0, 1),
    st.integers(0, 4),
    st.sampled_from([b"", b"0", b"-", b"99999999", b"ZZZ", b'"', b"<", b"\xff\xff"]),
)
def test_damaged_workbooks(folder, books, target, place, length, patch):
    def change(data):
        start = int(place * len(data))
        return data[:start] + patch + data[start + length :]

    name, part = target
    checked(
        folder, f"units: {name}", name, repacked(books[name], part, change) if part else change(books[name])
    )


@given(made_of(*":-[]{},&*!|>\"'#?\n\n\t", "  ", ": ", "a", "<<", "---"))
def test_yaml(content):
    with contextlib.suppress(FindingError):
        assert isinstance(parse_yaml(content, "game.yaml", []), dict)


def _keys():
    from hexwright.model.game_spec import GameSpec

    schema = GameSpec.model_json_schema()
    return sorted({key for part in (schema, *schema["$defs"].values()) for key in part.get("properties", ())})


def _mappings(node):
    if isinstance(node, dict):
        yield node
        for value in node.values():
            yield from _mappings(value)


CROSSING = yaml.load((DATA / "crossing/game.yaml").read_text("utf-8"), yaml.BaseLoader)
CROSSING["units"] = {"file": "units.csv", "columns": {"name": {"from": "name"}}}
CROSSING["calendar"] = {"start": "1941-06-22", "length": "1 week"}
KEYS = st.deferred(lambda: st.sampled_from(_keys()))
ODD = [
    "",
    "0",
    "-1",
    "1",
    "1e999",
    "nan",
    "9" * 30,
    "²",
    "true",
    "0101",
    "0101-0303",
    "Main",
    "Eastmark",
    "units.csv",
    ".",
    "\0",
    "x" * 600,
]


@given(st.data())
def test_any_value_at_any_key(tmp_path_factory, data):
    folder = tmp_path_factory.getbasetemp() / "keys"
    shutil.copytree(DATA / "crossing", folder, dirs_exist_ok=True)
    tree = copy.deepcopy(CROSSING)
    for _ in range(data.draw(st.integers(1, 2))):
        mapping = data.draw(st.sampled_from(list(_mappings(tree))))
        key = data.draw(st.sampled_from([*mapping, ""]) | KEYS)
        mapping[key] = data.draw(trees(KEYS, st.sampled_from(ODD)))
    (folder / "game.yaml").write_text(content := yaml.safe_dump(tree), "utf-8")
    assert all(f.line <= content.count("\n") for f in findings(folder) if f.file == "game.yaml" and f.line)


def with_shared_string(book, length, times):
    rows = b'<row><c t="s"><v>0</v></c></row>' * times + b"</sheetData>"
    out = io.BytesIO(repacked(book, "sheet1.xml", lambda xml: xml.replace(b"</sheetData>", rows)))
    with zipfile.ZipFile(out, "a") as archive:
        archive.writestr("xl/sharedstrings.xml", f"<sst><si><t>{'x' * length}</t></si></sst>")
    return out.getvalue()


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(30))


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("game.yaml", lambda _: "#" * 2_000_001, "bytes in a YAML file"),
        ("game.yaml", lambda _: LAUGHS, "aliases"),
        ("game.yaml", lambda _: f"a: &a {'x' * 100_000}\nb: [{'*a,' * 51}]", "characters"),
        ("t.xlsx", lambda b: with_shared_string(b, 32_000, 2000), "characters"),
        ("game.yaml", lambda _: "a: " + "[" * 5000, "nesting"),
        ("t.csv", lambda _: "id\n" + "a\n" * 200_001, "rows"),
        ("t.csv", lambda _: "id" + "," * 5_000_001 + "a", "cells"),
        ("t.csv", lambda _: "id" + "," * 5000 + "\na" * 5000, "cells"),
        ("t.json", lambda _: "[" * 5000, "nesting"),
        ("t.json", lambda _: "[" + "[]," * 500_000, "lists and objects"),
        ("t.xlsx", lambda b: repacked(b, "sheet1.xml", lambda x: x.replace(b'"B3"', b'"XFD99999"')), "cells"),
        ("t.xlsx", lambda b: repacked(b, "sheet1.xml", lambda x: x + b" " * 50_000_000), "unpacked"),
        (
            "t.ods",
            lambda b: repacked(
                b,
                "content.xml",
                lambda x: x.replace(
                    b"<table:table-row", b'<table:table-row table:number-rows-repeated="9999999"'
                ),
            ),
            "rows",
        ),
    ],
)
def test_limits(tmp_path, books, name, content, limit):
    (finding,) = checked(tmp_path, f"units: {name}", name, content(books.get(name)))
    assert finding.check == "limit-exceeded"
    assert limit in finding.message
