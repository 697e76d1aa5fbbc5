"""Games that can be read, but hardly as their makers meant."""

import json
import shutil

import pytest

from games import append, check_game, edit, game
from sheets import save_workbook
from support import DATA, run


@pytest.fixture
def march(tmp_path):
    return shutil.copytree(DATA / "march", tmp_path / "march")


def told(folder):
    return [(f.check, f.severity, f.file, f.line) for f in check_game(folder).report.findings]


def only(folder, check):
    return [finding for finding in check_game(folder).report.findings if finding.check == check]


def add_column(path, heading, cells):
    lines = path.read_text("utf-8").splitlines()
    path.write_text("".join(f"{line},{cell}\n" for line, cell in zip(lines, [heading, *cells], strict=True)))


@pytest.mark.parametrize(
    ("file", "column", "heading"),
    [
        ("units.csv", "nation", "Country"),
        ("units.csv", "nation", "Pays"),
        ("units.csv", "name", "Bezeichnung"),
        ("units.csv", "factors", "Combat"),
        ("units.csv", "reduced", "Back"),
        ("units.csv", "type", "Gattung"),
        ("units.csv", "size", "echelon"),
        ("units.csv", "class", "mobility"),
        ("units.csv", "count", "Number"),
        ("units.csv", "steps", "pips"),
        ("setup.csv", "state", "Status"),
        ("setup.csv", "turn", "Turn of entry"),
        ("setup.csv", "turn", "Runde"),
        ("setup.csv", "count", "Anzahl"),
        ("hexes.csv", "nation", "Owner"),
        ("hexes.csv", "terrain", "ground"),
        ("hexes.csv", "place", "City"),
        ("places.csv", "hex", "position"),
        ("places.csv", "rank", "importance"),
        ("links.csv", "feature", "via"),
        ("cards.csv", "text", "effect"),
    ],
)
def test_a_column_is_known_by_its_values(march, file, column, heading):
    edit(march / file, column, heading)
    [finding] = only(march, "unmapped-column")
    assert (finding.file, finding.line, finding.severity) == (file, 1, "warning")
    assert (finding.facts["heading"], finding.facts["column"]) == (heading, column)


def test_a_country_column_does_not_disarm_a_rule_in_silence(march):
    edit(march / "units.csv", "nation", "Country")
    assert [finding.message for finding in only(march, "unit-without-nation")] == ["no unit has a nation"]
    edit(march / "game.yaml", "units: units.csv", "units: {file: units.csv, columns: {nation: Country}}")
    assert told(march) == []


@pytest.mark.parametrize(
    ("file", "heading", "cells"),
    [
        ("units.csv", "allied to", ["Korsk"] * 7),
        ("units.csv", "notes", ["Arrives late", "", "", "Optional", "", "", ""]),
        ("units.csv", "elite", ["x", "", "x", "", "", "", ""]),
        ("setup.csv", "cohesion", ["3", "4", "5", "3", "4", "5", "2"]),
        ("hexes.csv", "victory points", ["1", *[""] * 10, "2"]),
    ],
)
def test_a_makers_own_column_is_left_alone(march, file, heading, cells):
    add_column(march / file, heading, cells)
    assert told(march) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("hexes: hexes.csv", "hexes: {file: hexes.csv, properties: [City]}"),
        ("rules:", "rules:\n  Named: {for: hex, require: City != Arlburg or terrain = clear}"),
        ("rules:", "waivers: [{check: unmapped-column, reason: meant}]\nrules:"),
    ],
)
def test_a_maker_can_say_that_a_column_is_meant(march, old, new):
    edit(march / "hexes.csv", "place", "City")
    assert check_game(march).report.fails(strict=True)
    edit(march / "game.yaml", old, new)
    assert not check_game(march).report.fails(strict=True)


def test_a_heading_with_a_known_slip_is_one_finding(march):
    edit(march / "setup.csv", "turn", "arrival")
    assert told(march) == [("misspelt-column", "warning", "setup.csv", 1)]


def test_a_table_of_units_that_is_a_set_up_too_is_judged_as_both(march):
    (march / "units.csv").write_text("id,nation,hex,Status,reduced,factors\na,Arland,0101,reduced,1-4,2-4\n")
    edit(march / "game.yaml", "setup.csv", "units.csv")
    assert [finding.facts["column"] for finding in only(march, "unmapped-column")] == ["state"]


@pytest.mark.parametrize("heading", ["KORSK", "korsk", "2nd Army", "Reserves", "infantry", "reserves:"])
def test_a_heading_among_units_is_no_counter(march, heading):
    edit(march / "units.csv", "k1,", f"{heading},,,,\nk1,")
    assert told(march) == [("skipped-row", "warning", "units.csv", 6)]
    assert len(game(march).units) == 7


def test_a_bare_piece_is_kept_if_it_is_used_or_is_like_the_others(march):
    edit(march / "units.csv", "k1,", "Fort,,,,\nk9,,,,\nk1,")
    append(march / "setup.csv", "Fort,0303,,,")
    edit(march / "game.yaml", "morale <= 9", "morale != 9")
    assert {"Fort", "k9"} <= game(march).units.keys()
    [finding] = only(march, "unit-without-nation")
    assert finding.facts == {"unit": "Fort", "count": 1}


def test_a_heading_that_is_merged_across_a_sheet_is_no_counter(march):
    header = ["id", "name", "nation", "type", "morale"]
    save_workbook(
        march / "more.xlsx", {"More": [header, ["2nd Army"] * 5, ["z", "Z", "Arland", "armor", "3"]]}
    )
    edit(march / "game.yaml", "units: units.csv", "units: [units.csv, more.xlsx]")
    assert told(march) == [("skipped-row", "warning", "more.xlsx", 2)]


@pytest.mark.parametrize(
    ("above", "is_reported"),
    [("a1,0202,,,", True), ("k3,Far East", True), ("Opening,June 1941", False), ("Who,Where", False)],
)
def test_a_row_above_the_header_is_told_from_a_title(march, above, is_reported):
    edit(march / "setup.csv", "unit,", f"{above}\nunit,")
    assert told(march) == [("skipped-row", "warning", "setup.csv", 1)] * is_reported


def test_markers_and_pieces_with_a_colour_need_no_nation(march):
    (march / "more.csv").write_text("id,kind,color\nsmoke,marker,\nwolves,,#808080\n")
    edit(march / "game.yaml", "units: units.csv", "units: [units.csv, more.csv]")
    assert told(march) == []


@pytest.mark.parametrize(
    ("file", "old", "new", "name"),
    [
        ("game.yaml", "  lake:", "  swamp: {move: 3}\n  lake:", "swamp"),
        ("game.yaml", "  road:", "  railway: {kind: link}\n  road:", "railway"),
        ("game.yaml", "  Korsk:", "  Nordland: {side: Red}\n  Korsk:", "Nordland"),
        ("game.yaml", "  gun:", "  ship: {like: counter}\n  gun:", "ship"),
        ("game.yaml", "rules:", "terms: {elite: morale > 4}\nrules:", "elite"),
        ("game.yaml", "  Events:", "  Weather:\n  Events:", "Weather"),
        ("places.csv", "Ostrau", "THE EAST,,,\nOstrau", "THE EAST"),
    ],
)
def test_what_is_defined_and_never_used(march, file, old, new, name):
    edit(march / file, old, new)
    [finding] = check_game(march).report.findings
    assert (finding.check, finding.severity, finding.facts) == (
        "unused-definition",
        "warning",
        {"name": name},
    )


def test_what_a_shared_file_defines_is_only_a_note(march):
    (march / "shared.yaml").write_text("terrain:\n  swamp: {move: 3}\n")
    append(march / "game.yaml", "include: shared.yaml")
    assert told(march) == [("unused-definition", "note", "shared.yaml", 2)]


def test_an_error_is_not_followed_by_all_that_it_leaves_unused(march):
    edit(march / "game.yaml", "  lake:", "  swamp: {move: 3}\n  lake:")
    append(march / "game.yaml", "waivers: [{check: unused-definition, match: swamp, reason: for later}]")
    edit(march / "hexes.csv", "lake", "lak")
    assert told(march) == [("unknown-terrain", "error", "hexes.csv", 8)]


def test_a_cost_for_a_class_that_no_unit_has(march):
    edit(march / "game.yaml", "default: 2, motorized: 3", "defaut: 2, ski: 1, motorised: 3")
    found = [(finding.facts["name"], finding.fix) for finding in only(march, "unknown-class")]
    assert [(name, fix and fix.replacement) for name, fix in found] == [
        ("defaut", "default"),
        ("ski", None),
        ("motorised", "motorized"),
    ]


def test_a_unit_whose_class_is_misspelt(march):
    edit(march / "units.csv", "motorized", "motorised")
    assert told(march) == [("unknown-class", "warning", "units.csv", 3)]


@pytest.mark.parametrize(
    ("scenario", "is_reported"),
    [("empty.csv", True), ("remarks.txt", True), ("{description: Soon}", True), ("{setup: []}", False)],
)
def test_a_scenario_that_places_nothing(march, scenario, is_reported):
    (march / "empty.csv").write_text("unit,hex\n")
    (march / "remarks.txt").write_text("# 0101: 1st Guards\n")
    edit(march / "game.yaml", "scenarios:", f"scenarios:\n  Third: {scenario}")
    assert len(only(march, "empty-scenario")) == is_reported


@pytest.mark.parametrize(
    ("file", "old", "new", "line"),
    [
        ("setup.csv", "Korskgrad (0402)", "Korskgard (0302)", 6),
        ("setup.csv", "Korskgrad (0402)", "0302 (Korskgard)", 6),
        ("setup.csv", "Korskgrad (0402)", "within 1 hex of Korskgard (0302)", 6),
        ("later.md", "Arlburg", "Arlbrug", 2),
        ("game.yaml", "[0101, 0102]", "[Port Anne (0101), 0102]", 26),
        ("setup.csv", "Korskgrad (0402)", "The old mill (0302)", None),
    ],
)
def test_a_misspelt_name_beside_a_hex(march, file, old, new, line):
    edit(march / file, old, new)
    assert told(march) == ([("misspelt-place", "warning", file, line)] if line else [])


@pytest.mark.parametrize("rule", ["morale <= 9", "9 >= morale", "morale + 1 < 9", "sum(stack, morale) < 30"])
def test_the_cell_that_makes_a_column_one_of_words_is_named(march, rule):
    edit(march / "units.csv", "3-8,,,4", "3-8,,,(4)")
    edit(march / "game.yaml", "morale <= 9", rule)
    [finding] = check_game(march).report.findings
    [cell] = finding.related
    assert (finding.check, cell.file, cell.line) == ("invalid-rule", "units.csv", 3)
    assert cell.message == "'(4)' is not a number, which makes 'morale' a column of words"


def test_the_summary_says_what_was_read_and_how(march, monkeypatch, tmp_path):
    (march / "more.csv").write_text("Extras\nid;Land;a;m;<b>\nx;Arland;1;2;y\nTotal;;1;2\n")
    more = "{file: more.csv, columns: {nation: Land, factors: [a, m]}}"
    edit(march / "game.yaml", "units: units.csv", f"units: [units.csv, {more}]")
    monkeypatch.chdir(march)
    assert "more.csv" not in run("check", ".").output
    assert (
        "more.csv: 1 row of units, under the header on line 2, parted by semicolons\n"
        "  columns: nation (from Land), factors (from a and m), id\n"
        "  only as properties: <b>\n"
        "  left out: lines 1, 4\n"
    ) in run("check", ".", "--summary").output

    page = tmp_path / "report.html"
    tables = json.loads(run("check", ".", "--summary", "--format", "json", "--html", page).stdout)["tables"]
    rows = {table["file"]: table["rows"] for table in tables}
    assert (rows["more.csv"], rows["units.csv"], rows["later.md"]) == (1, 7, 5)
    assert "only as properties: &lt;b&gt;" in page.read_text("utf-8")


def test_a_scenario_is_empty_though_its_cup_is_filled(march):
    edit(march / "game.yaml", "scenarios:", "cups: {Pool: [b1]}\nscenarios:\n  Third:")
    assert [finding.facts for finding in only(march, "empty-scenario")] == [{"scenario": "Third"}]


@pytest.mark.parametrize(
    ("text", "lines"), [("A game.\n  version: 2", [6]), ("A game, first version: 2", [])]
)
def test_a_key_that_is_indented_into_a_text(march, text, lines):
    edit(march / "game.yaml", "sides:", f"description: >\n  {text}\nsides:")
    assert told(march) == [("swallowed-key", "warning", "game.yaml", line) for line in lines]


def test_the_steps_of_blocks_are_told_from_their_other_figures(march):
    (march / "more.csv").write_text("id,nation,kind,move,dots,morale\nx,Korsk,block,2,4,1\n")
    edit(march / "game.yaml", "units: units.csv", "units: [units.csv, more.csv]")
    assert [finding.facts["heading"] for finding in only(march, "unmapped-column")] == ["dots"]


@pytest.mark.parametrize(
    ("heading", "cells", "columns"),
    [
        ("Number", ["4", "", "2", "3"], ["count"]),
        ("Number", "4123", []),
        ("Combat", ["B2", "4-4", "A1", "1-2"], ["factors"]),
    ],
)
def test_columns_of_mixed_or_plain_figures(march, heading, cells, columns):
    rows = "".join(f"x{i},Korsk,3,{cell}\n" for i, cell in enumerate(cells))
    (march / "more.csv").write_text(f"id,nation,morale,{heading}\n{rows}")
    edit(march / "game.yaml", "units: units.csv", "units: [units.csv, more.csv]")
    assert [finding.facts["column"] for finding in only(march, "unmapped-column")] == columns


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [("Korsk,,infantry", "Korsk,,infantyr", 6), ("army", "divison", 8), ("5-4", "5-O", 6), ("1-6", "l-6", 7)],
)
def test_a_cell_that_is_one_slip_from_its_column(march, right, wrong, line):
    edit(march / "units.csv", right, wrong)
    assert [finding.line for finding in only(march, "misspelt-value")] == [line]


@pytest.mark.parametrize(
    ("usual", "rare", "is_slip"),
    [("elite", "eltie", True), ("Corps A", "Corps B", False), ("Guard", "Guards", False)],
)
def test_a_rare_word_in_a_column_that_a_rule_reads(march, usual, rare, is_slip):
    add_column(march / "units.csv", "quality", [usual, usual, rare, "", "", "", ""])
    assert only(march, "misspelt-value") == []
    append(march / "game.yaml", f"  Few: {{count: units where quality = {usual}, max: 2}}\n")
    assert [finding.facts["text"] for finding in only(march, "misspelt-value")] == [rare] * is_slip


def test_a_key_that_is_misspelt_in_one_row_of_json(march):
    rows = [{"unit": "a1", "hex": "0202", "turn": 2}, {"unit": "b1", "hex": "0203", "trun": 3}]
    (march / "setup.json").write_text(json.dumps(rows))
    edit(march / "game.yaml", "setup.csv", "setup.json")
    assert [finding.facts["heading"] for finding in only(march, "misspelt-column")] == ["trun"]


@pytest.mark.parametrize("row", ["Korsk forces,,Korsk", "Second Army,Second Army"])
def test_a_heading_with_more_than_one_cell(march, row):
    edit(march / "units.csv", "k1,", f"{row}\nk1,")
    assert told(march) == [("skipped-row", "warning", "units.csv", 6)]


@pytest.mark.parametrize("nothing", ["None", "n/a", "—"])
def test_a_word_for_no_reduced_side_gives_no_step_unnoticed(march, nothing):
    (march / "more.csv").write_text(f"id,nation,factors,reduced\nx,Arland,2-2,{nothing}\n", "utf-8")
    edit(march / "game.yaml", "units: units.csv", "units: [units.csv, more.csv]")
    assert told(march) == [("misspelt-value", "warning", "more.csv", 2)]


def test_a_colour_with_no_quotes(march):
    edit(march / "game.yaml", "Arland: {side: Blue}", "Arland:\n    side: Blue\n    color: #8fa8cc")
    assert told(march) == [("swallowed-key", "warning", "game.yaml", 8)]


@pytest.mark.parametrize(
    ("text", "is_cut"),
    [("Battle #3", True), ('"Battle #3"', False), ("Battle # 3", False), ("Battle  #3 of 4", False)],
)
def test_a_number_sign_in_a_text_with_no_quotes(march, text, is_cut):
    edit(march / "game.yaml", "  Later:\n", f"  Later:\n    description: {text}\n")
    assert [finding.facts["text"] for finding in only(march, "swallowed-key")] == [text] * is_cut


def test_a_wrong_corner_of_the_grid_is_one_error(tmp_path):
    folder = shutil.copytree(DATA / "crossing", tmp_path / "crossing")
    edit(folder / "game.yaml", "bottom_right: 1208", "bottom_right: 0806")
    (error,) = only(folder, "unknown-hex")
    assert error.message.startswith("the grid's corners may be wrong") and "0806" in error.hint


@pytest.mark.parametrize(
    ("file", "right", "wrong", "start"),
    [
        ("game.yaml", "units: units.csv", "", "the game has no units, but"),
        ("setup.csv", "unit,hex", "unit,whereabouts", "5 rows have no place"),
        ("hexsides.csv", "from,to,feature", "this,that,what", "3 columns are lacking"),
    ],
)
def test_one_lack_is_one_error(march, file, right, wrong, start):
    edit(march / "game.yaml", "  Later:\n    setup: later.md\n    start: 2\n", "")
    edit(march / file, right, wrong)
    errors = [
        f for f in check_game(march).report.findings if f.severity == "error" and f.check != "invalid-rule"
    ]
    assert [error.message[: len(start)] for error in errors] == [start]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.md", "0202: a1, ~~a2~~\n~~0401: k2~~\n<!--\n0402: k1\n-->\n0203: <del>a3</del> b1\n"),
        ("s.md", "| unit | hex |\n|---|---|\n| a1 | ~~0101~~ 0202 |\n| ~~a2~~ | ~~0101~~ |\n| b1 | 0203 |\n"),
        ("s.json", '{"0202": ["a1"], "0203": "b1"}'),
    ],
)
def test_a_set_up_is_read_as_a_person_reads_it(march, name, content):
    (march / name).write_text(content)
    edit(march / "game.yaml", "setup.csv", name)
    result = check_game(march)
    placed = [(each.unit.id, each.location.label) for each in result.game.scenarios[0].placements]
    assert placed == [("a1", "0202"), ("b1", "0203")]
    assert not result.report.fails()
