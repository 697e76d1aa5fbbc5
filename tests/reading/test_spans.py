"""A value knows its characters in the file, and a fix that replaces them mends the finding."""

import shutil
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import edit, findings
from hexwright.formats.tables.delimited import read_delimited
from hexwright.formats.yaml import parse_yaml
from sheets import as_text, save_workbook
from support import DATA, cut_at_span


def spanned(content, at):
    return at.span and cut_at_span(content, at.span)[1]


YAML = """\
plain: Jäger  # a remark
quoted: {é: "a b", single: 'c'}
list:
  - one
  - two
    lines
anchored: &a x
block: |
  text
"""


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (["plain"], "Jäger"),
        (["plain", 0], "Jäger"),
        (["quoted", "é"], "a b"),
        (["quoted", "single"], "c"),
        (["list"], "list"),
        (["list", 1], "two\n    lines"),
        (["quoted", "absent"], None),
        (["anchored"], None),
        (["block"], None),
    ],
)
def test_a_yaml_value(path, text):
    assert spanned(YAML, parse_yaml(YAML, "game.yaml", []).at(*path)) == text


def test_a_yaml_key():
    tree = parse_yaml(YAML, "game.yaml", [])
    assert spanned(YAML, tree.at_key("quoted", "single")) == "single"
    assert tree.at_key("quoted", "absent").span is None


def test_yaml_with_decomposed_accents_has_no_spans():
    tree = parse_yaml(unicodedata.normalize("NFD", YAML), "game.yaml", [])
    assert (tree["plain"], tree.at("plain").span) == ("Jäger", None)


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("a,b", "b"),
        ("a ,\xa0 b c ,d", "b c"),
        ('"a,""x" , "b" ', "b"),
        ('"a\nlong, remark",b', "b"),
        ('a,"b\nc"', "b\nc"),
        ("e\u0301\u200b,b", "b"),
        ('8" gun,b', "b"),
        ("a,,c", ""),
        ("a", None),
    ],
)
def test_a_cell(row, text):
    content = f"sep=,\nid,name\n\n{row}\nz,z\n"
    sheet = read_delimited(content, "t.csv", lambda _: False)
    assert spanned(content, sheet.at(1, 1)) == text


@given(
    st.lists(st.lists(st.text('aé ,;"\t').map("x{}x".format), min_size=3, max_size=3), max_size=4),
    st.sampled_from(",;\t"),
)
def test_every_cell_is_found_again(rows, separator):
    header = ["id", "name", "type"]
    content = as_text([header, *rows], separator)
    sheet = read_delimited(content, "t.csv", header.__contains__)
    for row, cells in enumerate(sheet.rows):
        for column, cell in enumerate(cells):
            assert spanned(content, sheet.at(row, column)).replace('""', '"') == cell


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DATA / "sample", tmp_path / "game")


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("game.yaml", "sides:", "sieds:"),
        ("game.yaml", "sides: [", "'sieds':\n  ["),
        ("game.yaml", "{move: 2}", "{mvoe: 2}"),
        ("game.yaml", "flat", '"falt"'),
        ("game.yaml", "units.csv", "unit.csv"),
        ("game.yaml", "units.csv", "{file: units.csv, columns: {name: Nmae}}"),
        ("game.yaml", "units.csv", "{file: units.csv, columns: {nmae: name}}"),
        ("game.yaml", "units.csv", "{file: units.csv, make_ids: [type, natoin]}"),
        ("game.yaml", "units.csv", "[units.csv, {file: more.xlsx, sheet: Frots}]"),
        ("game.yaml", "setup.csv", "{setup: {file: halves.csv, columns: {hex: {column: east, row: suoth}}}}"),
        ("units.csv", "factors", ' "factros" '),
        ("setup.csv", "unit", "uint"),
        ("units.csv", "reduced\nguards,Guards,Arland,infantry,4-4,2-4", "kind\nguards,G,Arland,,4-4,conuter"),
    ],
)
def test_a_fix_mends_its_finding(folder, file, old, new):
    save_workbook(folder / "more.xlsx", {"Forts": [["id", "nation"], ["keep", "Arland"]]})
    (folder / "halves.csv").write_text("unit,east,south\nguards,2,2\n")
    edit(folder / file, old, new)
    [finding] = findings(folder)
    before, _, after = cut_at_span((folder / finding.file).read_text("utf-8"), finding.span)
    (folder / finding.file).write_text(before + finding.fix.replacement + after, "utf-8")
    assert findings(folder) == []


@pytest.mark.parametrize(
    "units",
    [
        "units.csv\nunitz: more.csv",
        "{file: units.csv, columns: {kind: {from: nation, values: {Arland: blokc, Korsk: blokc}}}}",
        "{file: units.csv, columns: {kind: {value: blokc}}}",
        "[units.csv, odd name.csv]",
    ],
    ids=["the key is taken", "translated", "a constant", "needs quotes"],
)
def test_no_fix_where_the_span_cannot_simply_be_replaced(folder, units):
    (folder / "odd,name.csv").write_text("id\na\n")
    edit(folder / "game.yaml", "units.csv", units)
    suggesting = [finding for finding in findings(folder) if "did you mean" in (finding.hint or "")]
    assert {finding.fix for finding in suggesting} == {None}
