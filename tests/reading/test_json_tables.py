"""JSON that is keyed by hex, or has its table somewhere within."""

import json

import pytest

from games import findings, found, game, write_game

GRID = "grid: {columns: 4, rows: 4, orientation: flat, shifted: even}"
SCENARIOS = [
    {"name": "June", "units": [{"id": "a"}, {"id": "b"}]},
    {"name": "July", "units": [{"id": "c"}]},
]


def with_json(folder, yaml, data):
    write_game(folder, yaml, units="id\na\nb\n")
    (folder / "t.json").write_text(json.dumps(data, indent=1))
    return folder


def with_hexes(folder, data, keys=""):
    head = "terrain: {clear: {}, woods: {}, hill: {}}\nnations: {North: {}}"
    hexes = f"hexes: {{file: t.json, {keys}}}"
    return with_json(folder, f"{head}\nmaps: {{Main: {{{GRID}, unlisted: clear, {hexes}}}}}", data)


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        ({"0101": "woods", "0203": "woods|hill"}, ""),
        ({"0101": ["woods"], "0203": ["woods", "hill"]}, ""),
        ({"0101": "woods", "0102": [], "0203": ["woods", "hill"]}, ""),
        ({"version": 1, "terrain": {"0101": ["woods"], "0203": ["woods", "hill"]}}, "sheet: Terrain"),
        ({"a/b": {"0101": {"terrain": "woods"}, "0203": {"terrain": ["woods", "hill"]}}}, "sheet: a/b"),
    ],
)
def test_terrain_by_hex(tmp_path, data, keys):
    terrain = game(with_hexes(tmp_path, data, keys)).maps["Main"].terrain
    assert (terrain["0101"], set(terrain["0203"].split("|"))) == ("woods", {"woods", "hill"})


@pytest.mark.parametrize("keys", ["sheet: nation", "sheet: owners, columns: {nation: value}"])
def test_other_things_by_hex(tmp_path, keys):
    data = {"nation": {"0101": "North"}, "owners": {"0101": "North"}}
    assert game(with_hexes(tmp_path, data, keys)).maps["Main"].nation == {"0101": "North"}


def test_a_mistake_is_at_the_line_of_its_key(tmp_path):
    with_hexes(tmp_path, {"0101": ["woods"], "0102": "hill", "0103": "wods"})
    assert found(tmp_path)[0] == ("unknown-terrain", "t.json", 6)


@pytest.mark.parametrize(
    ("data", "keys"),
    [({"a": "0101", "b": "0101"}, ""), ({"0101": ["a", "b"]}, "columns: {hex: key, unit: value}")],
)
def test_a_set_up_by_unit_or_by_hex(tmp_path, data, keys):
    yaml = (
        f"maps: {{Main: {{{GRID}}}}}\nunits: units.csv\nscenarios: {{S: {{setup: {{file: t.json, {keys}}}}}}}"
    )
    placements = game(with_json(tmp_path, yaml, data)).scenarios[0].placements
    assert [(placed.unit.id, placed.location.label) for placed in placements] == [
        ("a", "0101"),
        ("b", "0101"),
    ]


@pytest.mark.parametrize(
    ("data", "path", "ids"),
    [
        (SCENARIOS, "0/units", ["a", "b"]),
        (SCENARIOS, "july/Units", ["c"]),
        ({"game": {"v": 1, "scenarios": SCENARIOS}}, "/game/scenarios/1/units/", ["c"]),
    ],
)
def test_a_path_reaches_a_nested_table(tmp_path, data, path, ids):
    assert list(game(with_json(tmp_path, f"units: {{file: t.json, sheet: {path}}}", data)).units) == ids


@pytest.mark.parametrize(
    ("data", "keys", "hint"),
    [
        (SCENARIOS, "sheet: nonsense", "give `sheet:` a path such as 0/units, 1/units"),
        (SCENARIOS, "sheet: 2/units", "give `sheet:` a path such as 0/units, 1/units"),
        (SCENARIOS, "sheet: 0/unit", "did you mean 'units'?"),
        ([{"id": "a"}], "sheet: units", "it is one table, so leave out `sheet`"),
        ({"version": 1, "units": {"a": {"name": "A"}}}, "", "give `sheet:` a path such as units"),
    ],
)
def test_a_sheet_that_is_not_there_is_an_error(tmp_path, data, keys, hint):
    [finding] = findings(with_json(tmp_path, f"units: {{file: t.json, {keys}}}", data))
    assert (finding.check, finding.file, finding.hint) == ("which-sheet", "game.yaml", hint)


def test_a_table_within_a_row_is_reported_once(tmp_path):
    with_json(tmp_path, "units: {file: t.json, make_ids: [name]}", SCENARIOS)
    [finding] = [finding for finding in findings(tmp_path) if finding.check == "nested-table"]
    assert (finding.line, finding.hint) == (2, "to read that table instead, write `sheet: 0/units`")
