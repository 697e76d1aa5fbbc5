"""One slip in a game's YAML gives one finding, at the slip."""

import random
import shutil

import pytest

from games import append, crossing, edit, findings, write_game
from slips import list_slips
from support import DATA

# These leave a sound file, whose names may only be wrong where they are used.
MISSPELLINGS = ("key", "value")


def list_errors(folder):
    return [each for each in findings(folder) if each.severity == "error" and not each.waived]


@pytest.mark.parametrize("name", ["crossing", "council", "format1/game"])
def test_any_one_slip_gives_at_most_one_error(tmp_path, name):
    folder = shutil.copytree(DATA / name, tmp_path / "game")
    path = folder / "game.yaml"
    lines = path.read_text("utf-8").split("\n")
    slips = [(index, *slip) for index, line in enumerate(lines) for slip in list_slips(line)]
    reported = 0
    for index, kind, slipped in random.Random(14).sample(slips, 60):
        path.write_text("\n".join([*lines[:index], slipped, *lines[index + 1 :]]), "utf-8")
        places = [(error.file, error.line) for error in list_errors(folder)]
        assert len(places) <= 1, slipped
        assert kind in MISSPELLINGS or places in ([], [("game.yaml", index + 1)]), slipped
        reported += len(places)
    assert reported > 40


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("  Korsk: {", "Korsk: {", "indent it by 2 spaces, so that it stands under `nations`"),
        ("features:", "  features:", "indented too far"),
        ("    hexes: hexes.csv", "\thexes: hexes.csv", "indented with a tab"),
        ("format: 1", "format 1", "lacks a colon"),
        ("name: The Crossing", "name: The Crossing\nsolo yes", "lacks a colon"),
        ("shifted: even", "shifted:even", "lacks a space after a colon"),
        ("[Blue, Red]", "[Blue Red]", "lacks a comma"),
        ("[Blue, Red]", "Blue, Red]", "lacks an opening bracket"),
        ("name: The Crossing", 'name: "The Crossing', "lacks a closing quote"),
        ("stacking: 2", "stacking: 2\ndice:\n  - 1d6\n  2d6", "lacks a dash"),
        ("stacking: 2", "stacking: 2\nseverity: {line-gap: warnign}", "did you mean 'warning'"),
        ("stacking: 2", "stacking: 2\nseverity: {line-gap: loud}", "'note' or 'off'"),
    ],
)
def test_the_cause_is_named_and_its_fix_mends_the_game(tmp_path, old, new, words):
    path = crossing(tmp_path) / "game.yaml"
    edit(path, old, new)
    (error,) = list_errors(path.parent)
    assert words in f"{error.message} {error.hint}"
    if error.fix:
        lines = path.read_text("utf-8").split("\n")
        line, span = lines[error.line - 1], error.span
        lines[error.line - 1] = line[: span.column - 1] + error.fix.replacement + line[span.end_column - 1 :]
        path.write_text("\n".join(lines), "utf-8")
        assert list_errors(path.parent) == []


def test_other_mistakes_are_still_reported(tmp_path):
    folder = crossing(tmp_path)
    edit(folder / "game.yaml", "  Korsk: {", "Korsk: {")
    edit(folder / "opening.csv", "0603", "9999")
    assert [error.check for error in list_errors(folder)] == ["unknown-key", "unknown-hex"]


def test_a_slip_in_an_included_file(tmp_path):
    folder = write_game(tmp_path, "include: more.yaml\nunits: units.csv", units="id,nation\na,B")
    (folder / "more.yaml").write_text("nations:\n  A: {side: Blue}\nB: {side: Red}\n")
    assert [(error.file, error.line) for error in list_errors(folder)] == [("more.yaml", 3)]


def test_a_wrong_name_is_one_finding_that_can_be_waived_whole_or_in_part(tmp_path):
    rows = "id,nation\na,Nowhere\nb,Nowhere\nc,Nowhere\nd,Elsewhere"
    folder = write_game(tmp_path, "nations: {Home: {side: Blue}}\nunits: units.csv", units=rows)
    merged, single = list_errors(folder)
    assert (merged.line, [other.line for other in merged.related], single.line) == (2, [3, 4], 5)
    waiver = f"{{check: unknown-nation, reason: r, fingerprint: {merged.fingerprint}}}"
    append(folder / "game.yaml", f"\nwaivers: [{waiver}]")
    assert [error.line for error in list_errors(folder)] == [5]
    assert "stale-waiver" not in [each.check for each in findings(folder)]
    edit(folder / "game.yaml", merged.fingerprint, merged.merged[0].fingerprint)
    assert [error.line for error in list_errors(folder)] == [3, 5]


def test_a_misspelt_side_is_not_also_blamed_on_its_blocks_and_seats(tmp_path):
    folder = shutil.copytree(DATA / "council", tmp_path / "game")
    edit(folder / "game.yaml", "Arland: {side: Blue}", "Arland: {side: Bule}")
    assert [each.check for each in findings(folder) if each.severity != "note"] == ["unknown-side"]


def test_a_missing_table_is_not_blamed_on_its_indent(tmp_path):
    tables = (
        'combat:\n  tables:\n    A:\n      columns: ["1:1"]\n      rows:\n        1-6: [DE]\n    B: crt.csv\n'
    )
    folder = crossing(tmp_path)
    append(folder / "game.yaml", tables)
    assert [error.message for error in list_errors(folder)] == ["there is no file 'crt.csv'"]
