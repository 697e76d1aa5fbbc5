"""game.yaml: every mistake in one run, at its line, and no others."""

import pytest

from games import append, crossing, edit, findings, found, game, write_game


@pytest.mark.parametrize(
    ("old", "new", "check", "line", "words"),
    [
        ("stacking: 2", "stackng: 2", "unknown-key", 33, "did you mean 'stacking'"),
        ("stacking: 2", "stacking: two", "invalid-value", 33, "a whole number"),
        ("stacking: 2", "stacking: 2\nstacking: 3", "duplicate-id", 34, "twice"),
        ("name: The Crossing\n", "", "missing-value", 1, "`name`"),
        ("name: The Crossing", "name:", "missing-value", 3, "name needs a value"),
        ("id: crossing", "id: ../out", "invalid-value", 2, "output files"),
        ("format: 1", "format: 2", "malformed-file", 1, "upgrade"),
        ("flat", "falt", "invalid-value", 24, "did you mean 'flat'"),
        ("orientation: flat, ", "", "missing-value", 24, "`orientation`"),
        ("    hexes: hexes.csv", "\thexes: hexes.csv", "malformed-file", 25, "not tabs"),
        ("hexes: hexes.csv", "hexes: hexs.csv", "missing-file", 25, "did you mean 'hexes.csv'"),
        ("hexes: hexes.csv", "hexes: {file: hexes.csv, tab: 1}", "unknown-key", 25, "known: file"),
        ("units: units.csv", "units: unit.csv", "missing-file", 32, "units.csv"),
        ("units: units.csv", "units: [[units.csv]]", "invalid-value", 32, "text"),
        ("{move: 2}", "{move: lots}", "invalid-value", 14, "a number"),
        ("{move: 2}", "2", "invalid-value", 14, "mapping"),
        ("kind: edge", "kind: side", "invalid-value", 19, "'edge' or 'link'"),
        ('"#7f9cc4"', "#7f9cc4", "malformed-file", 8, "quotes round a colour"),
        ('"#7f9cc4"', "blurple", "invalid-value", 8, "colour"),
        ("side: Red", "side: Rde", "unknown-side", 10, "did you mean 'Red'"),
        ("[Blue, Red]", "[Blue, Red", "malformed-file", 6, "bracket"),
        ("[Blue, Red]", "[Blue, [Red]]", "invalid-value", 6, "text"),
        ("name: The Crossing", "name: War: The Game", "malformed-file", 3, "quotes"),
        (
            "units: units.csv",
            "units:\n  file: units.csv\n  columns:\n    name: {a}-{b}",
            "malformed-file",
            35,
            "[a, b]",
        ),
    ],
)
def test_one_mistake_gives_one_finding(tmp_path, old, new, check, line, words):
    folder = crossing(tmp_path)
    edit(folder / "game.yaml", old, new)
    errors = [f for f in findings(folder) if f.severity == "error"]
    assert [(f.check, f.file, f.line) for f in errors] == [(check, "game.yaml", line)]
    assert words in f"{errors[0].message} {errors[0].hint}"


def test_every_mistake_in_one_run(tmp_path):
    folder = crossing(tmp_path)
    edit(folder / "game.yaml", "{move: 2}", "{mvoe: lots}")
    edit(folder / "game.yaml", "stacking: 2", "stacking: 0")
    append(folder / "game.yaml", "waivers:\n- 5\n- {check: x}\n- {check: overstacked, reason: [a]}")
    edit(folder / "opening.csv", "0603", "9999")
    assert found(folder) == [
        ("unknown-key", "game.yaml", 14),
        ("invalid-value", "game.yaml", 14),
        ("invalid-value", "game.yaml", 33),
        ("invalid-value", "game.yaml", 38),
        ("missing-value", "game.yaml", 39),
        ("invalid-value", "game.yaml", 40),
        ("unknown-hex", "opening.csv", 2),
    ]


def test_scalars_stay_as_written(tmp_path):
    resolved = game(write_game(tmp_path, "version: 1.10\nnations:\n  NO:\n    color: #112233\n  0101:"))
    assert resolved.version == "1.10"
    assert (list(resolved.nations), resolved.nations["NO"].color) == (["NO", "0101"], "#112233")


def test_paths_as_windows_has_them(tmp_path):
    write_game(tmp_path / "Parts", "", Units="id\na\n")
    (tmp_path / "Parts/more.yaml").write_text("units: UNITS.CSV")
    assert list(game(write_game(tmp_path, r"include: parts\more.yaml")).units) == ["a"]


def test_encodings(tmp_path):
    folder = write_game(tmp_path, "units: units.csv")
    (folder / "units.csv").write_bytes("id\nЛуга\n".encode("cp1251"))
    assert found(folder) == [("assumed-encoding", "units.csv", 2)]
    edit(folder / "game.yaml", "units.csv", "{file: units.csv, encoding: cp1251}")
    assert (found(folder), list(game(folder).units)) == ([], ["Луга"])
