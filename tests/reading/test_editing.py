"""An edit changes what was asked, and no other byte."""

import copy
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.formats.editing import CannotEditError
from hexwright.formats.editing.table_file import EditableTable
from hexwright.formats.editing.text_file import EditableText
from hexwright.formats.editing.yaml_file import rewrite_yaml
from hexwright.formats.tables.delimited import read_delimited
from hexwright.formats.yaml import parse_yaml

SOURCES = Path(__file__).parents[2] / "sources"
GAME = """\
# The game
name:   "Ridge"   # working title
sides: [Blue,  Red]
nations:
    Arland: {side: Blue, color: "#7f9cc4"}   # the west

    # The east
    Korsk:
        color: #cf7a64
units:
  - a.csv  # first
  - b.csv
boxes:
"""


def change_yaml(content, change):
    wanted = parse_yaml(content, "game.yaml", [])
    change(wanted)
    return rewrite_yaml(content, wanted, "game.yaml")


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda game: game.update(name="Hill: 2"), '"Ridge"', '"Hill: 2"'),
        (lambda game: game["sides"].append("Green"), "Red]", "Red, Green]"),
        (lambda game: game["sides"].pop(0), "Blue,  Red", "Red"),
        (lambda game: game["nations"]["Arland"].pop("color"), ', color: "#7f9cc4"', ""),
        (lambda game: game["nations"]["Korsk"].update(color="#000000"), "#cf7a64", "'#000000'"),
        (lambda game: game["nations"].update(Vale={"side": "Red"}), "64\n", "64\n    Vale: {side: Red}\n"),
        (lambda game: game["nations"].update(Kursk=game["nations"].pop("Korsk")), "Korsk", "Kursk"),
        (lambda game: game["units"].insert(1, "c.csv"), "  - b", "  - c.csv\n  - b"),
        (lambda game: game["units"].pop(0), "  - a.csv  # first\n", ""),
        (lambda game: game.update(boxes={"Pool": {"map": "M"}}), "boxes:\n", "boxes:\n  Pool: {map: M}\n"),
    ],
)
def test_only_the_key_changes(change, old, new):
    assert change_yaml(GAME, change) == GAME.replace(old, new)


def test_a_shared_value_is_refused():
    with pytest.raises(CannotEditError, match="text editor"):
        change_yaml("a: &x {b: 1}\nc: *x\n", lambda game: game["c"].update(b="2"))


def change_at_random(tree, chance):
    node = tree
    while True:
        key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if isinstance(node[key], str) or not node[key] or chance.random() < 0.3:
            break
        node = node[key]
    value = chance.choice(
        ["x", "a: #b", "", "Ö\n", ["1", "2"], {"k": {"l": "m"}}, [{"a": "1", "b": "2"}], {}]
    )
    action = chance.choice(["replace", "remove", "add"])
    if action == "replace":
        node[key] = value
    elif action == "remove" and len(tree) > 1:
        del node[key]
    elif isinstance(node, dict):
        node["new key"] = value
    else:
        node.insert(key, value)


@pytest.mark.parametrize("path", sorted(SOURCES.glob("*/game.yaml")), ids=lambda path: path.parent.name)
def test_any_change_to_a_real_game_reads_back(path):
    chance = random.Random(1)
    content = path.read_text("utf-8")
    comments = [line for line in content.splitlines() if line.startswith("#")]
    for _ in range(40):
        wanted = copy.deepcopy(parse_yaml(content, "game.yaml", []))
        change_at_random(wanted, chance)
        change_at_random(wanted, chance)
        changed = rewrite_yaml(content, wanted, "game.yaml")
        assert parse_yaml(changed, "game.yaml", []) == wanted
        assert [line for line in changed.splitlines() if line in comments] == comments


TABLE = 'Hexes of the game\nhex; terrain; note\n="0101"; woods; "two\nlines"\n0102; "clear"\n\nTotal; 2\n'


def test_cells_and_rows_are_written_like_their_neighbours():
    table = EditableTable(TABLE, ";", header_line=2)
    table.set_cell(3, 0, "0201")
    table.set_cell(5, 1, "hill")
    table.set_cell(5, table.add_column("place"), "=Ost;heim")
    table.add_row(["0103", "bog"], below_line=5)
    assert table.render() == (
        'Hexes of the game\nhex; terrain; note; place\n="0201"; woods; "two\nlines"\n'
        '0102; "hill";; "\'=Ost;heim"\n0103; bog;;\n\nTotal; 2\n'
    )


def test_a_row_of_two_lines_is_removed_whole():
    table = EditableTable(TABLE, ";", header_line=2)
    table.remove_row(3)
    assert table.render() == TABLE.replace('="0101"; woods; "two\nlines"\n', "")


@given(st.text('a,;"\n =', max_size=30))
def test_an_untouched_table_is_the_same_text(content):
    assert EditableTable(content, ",", header_line=1).render() == content


@given(st.text('a,;"|=+ 1é', min_size=1, max_size=8).map(str.strip).filter(bool), st.sampled_from(",;\t"))
def test_a_cell_reads_back(value, separator):
    table = EditableTable(f"hex{separator}place\n0101{separator}x\n", separator, header_line=1)
    table.set_cell(2, 1, value)
    sheet = read_delimited(table.render(), "a.csv", ["hex", "place"].__contains__)
    assert sheet.rows == [["hex", "place"], ["0101", value]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_are_kept(encoding, end):
    written = f'hex,place{end}0101,"Köln\nam Rhein"{end}0102,Bonn{end}'
    file = EditableText(written.encode(encoding), "a.csv")
    assert file.encode(file.content + "0103,Düren\n") == f"{written}0103,Düren{end}".encode(encoding)


def test_a_letter_that_the_encoding_lacks_is_refused():
    file = EditableText("place\nKöln\n".encode("cp1252"), "a.csv")
    with pytest.raises(CannotEditError, match="has no 'Ł'"):
        file.encode("place\nŁódź\n")
