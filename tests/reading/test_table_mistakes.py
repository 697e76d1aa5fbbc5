"""Nothing in a table is misread in silence."""

import datetime
import shutil

import pytest

from games import check_game, findings, found, game, write_game
from sheets import save_workbook
from support import DATA

GRID = "maps: {Main: {grid: {top_left: 37.01, bottom_right: 39.25, orientation: flat, shifted: odd}}}\n"
WORKBOOKS = (".xlsx", ".xls", ".ods")


def units(tmp_path, table, spec="units.csv"):
    return write_game(tmp_path, f"units: {spec}", units=table)


@pytest.mark.parametrize(
    ("table", "check", "line"),
    [
        ("id,name\na,One\nb,Smith, John\n", "stray-cell", 3),
        ("id,,name\na,lost,One\n", "unread-column", 2),
        ("id,name,Name\na,b,c\n", "ambiguous-column", 1),
        ("id,vp,vp\na,1,2\n", "repeated-column", 1),
        ('id,name\na,"One\nb,Two\n', "malformed-file", 2),
        ('id,name,type\na,"One,armor\nb,Two",armor\n', "malformed-file", 2),
        ('id,name\na,"Black Watch" Bn\n', "malformed-file", 2),
        ("id,name\na,#REF!\n", "spoilt-cell", 2),
        ("id,name,vp\na,b,#N/A\n", "spoilt-cell", 2),
        ("id,name\na,07-Jan\n", "doubtful-cell", 2),
        ("id,name\n1.00E+05,a\n", "doubtful-cell", 2),
        *((f"id,factors\na,{v}\n", "invalid-value", 2) for v in ("4/6/2005", "04.06.05", "6-Apr", "38448")),
        *((f"id,{h}\na,1\n", "misspelt-column", 1) for h in ("nmae", "Nations", "factor", "sise", "reducd")),
        *((f"id,factors\na,{v}\n", "invalid-value", 2) for v in ("06-avr", "04-ago", "06-févr.", "dic-05")),
        *((f"id,{h}\na,1\n", "misspelt-column", 1) for h in ("Qty", "Nationality")),
        ("id,name\n,Nameless\n", "missing-value", 2),
        ("id,name\na,b\nThe guards,\nc,d\n", "skipped-row", 3),
        ("id,count\na,1.5\n", "invalid-value", 2),
        ("id,name\na,\x1b[1m\n", "invalid-value", 2),
        ("", "missing-value", 1),
        ("<html><table></table></html>", "malformed-file", 1),
    ],
)
def test_mistake(tmp_path, table, check, line):
    assert found(units(tmp_path, table)) == [(check, "units.csv", line)]


def test_real_headings_are_no_typos(tmp_path):
    headings = "side,move,range,cost,ref,home,note,vp,time,tank,county,country,faction,step1,game"
    folder = units(tmp_path, f"id,{headings}\na{',some' * len(headings.split(','))}\n")
    assert found(folder) == []
    assert list(game(folder).units["a"].properties) == headings.split(",")


def test_a_heading_can_be_declared_a_property(tmp_path):
    folder = units(tmp_path, "id,factor,kind\na,2,land\n", "{file: units.csv, properties: [factor, kind]}")
    assert game(folder).units["a"].properties == {"factor": "2", "kind": "land"}


def test_text_stays_text(tmp_path):
    table = "id;name;vp;note\n#1;'s-Hertogenbosch;0,5;''\ntotal;Total War;2;\"a, b;\nc\"\n"
    rows = [(u.id, u.name, u.properties) for u in game(units(tmp_path, table)).units.values()]
    assert rows == [
        ("#1", "'s-Hertogenbosch", {"vp": "0.5", "note": "''"}),
        ("total", "Total War", {"vp": "2", "note": "a, b;\nc"}),
    ]


def test_rows_are_frozen_and_know_what_was_given(tmp_path):
    rows = [u.origin for u in game(units(tmp_path, "id,name,count\na,,unlimited\nb,B,\n")).units.values()]
    assert [(r.count, r.model_fields_set - {"origin"}) for r in rows] == [
        (None, {"id", "count"}),
        (1, {"id", "name"}),
    ]
    with pytest.raises(ValueError, match="frozen"):
        rows[0].id = "c"


@pytest.mark.parametrize("suffix", WORKBOOKS)
def test_spoilt_cells_are_named(tmp_path, suffix):
    rows = [
        ["id", "name", "factors", "raised"],
        ["a", "A", datetime.date(2005, 4, 6), datetime.date(1941, 6, 22)],
        ["b", datetime.time(3, 1), "1-1"],
        ["c", "C", "#REF!"],
    ]
    folder = write_game(tmp_path, f"units: book{suffix}")
    save_workbook(folder / f"book{suffix}", {"OOB": rows})
    assert [(f.check, f.where) for f in findings(folder)] == [
        ("spoilt-cell", f"OOB!{c}") for c in ("C2", "B3", "C4")
    ]


def test_a_formula_that_was_never_worked_out(tmp_path):
    folder = write_game(tmp_path, "units: book.xlsx")
    save_workbook(folder / "book.xlsx", {"OOB": [["id", "count"], ["a", "=1+1"]]})
    assert [(f.check, f.where) for f in findings(folder)] == [("spoilt-cell", "OOB!B2")]


@pytest.mark.parametrize("suffix", WORKBOOKS)
@pytest.mark.parametrize(("sheet", "hint"), [("", "Units, Notes"), ("Unts", "did you mean 'Units'")])
def test_which_sheet(tmp_path, suffix, sheet, hint):
    folder = write_game(tmp_path, f"units: {{file: book{suffix}, sheet: {sheet}}}")
    save_workbook(folder / f"book{suffix}", {"Units": [["id"], ["a"]], "Notes": [["x"]]})
    (finding,) = findings(folder)
    assert (finding.check, finding.line) == ("which-sheet", 4)
    assert hint in finding.hint


def test_a_hex_that_lost_its_zero_is_not_guessed(tmp_path):
    folder = write_game(tmp_path, GRID + "units: units.csv\nscenarios: {S: s.xlsx}", units="id\n007\n")
    save_workbook(folder / "s.xlsx", {"S": [["unit", "hex"], [7.0, 37.2]]})
    (finding,) = findings(folder)
    assert (finding.check, finding.where, finding.message) == (
        "ambiguous-name",
        "S!B2",
        "'37.2' may be 37.02 or 37.20",
    )


def test_dates_as_turns(tmp_path):
    yaml = "calendar: {start: 1941-06-22, length: 1 week}\nunits: units.csv\nscenarios: {S: s.xlsx}"
    folder = write_game(tmp_path, yaml, units="id,count\na,9\n")
    spellings = [datetime.date(1941, 6, 29), "29 June 1941", "29.06.1941", "6/29/1941", "June 29th, 1941"]
    save_workbook(folder / "s.xlsx", {"S": [["unit", "turn"], *(["a", date] for date in spellings)]})
    assert [p.turn for p in game(folder).scenarios[0].placements] == [2] * 5


def test_a_spoilt_cell_is_reported_once(tmp_path):
    yaml = GRID + "units: units.csv\nscenarios: {S: s.csv}"
    folder = write_game(tmp_path, yaml, units="id,name\na,b,c\nd,e\n", s="unit,hex\na,37.01\nd,#REF!\n")
    assert found(folder) == [("spoilt-cell", "s.csv", 3), ("stray-cell", "units.csv", 2)]


def test_made_ids_do_not_depend_on_other_rows(tmp_path):
    def ids(*rows):
        table = "\n".join(["name,type", *rows])
        return list(game(units(tmp_path, table, "{file: units.csv, make_ids: [type, name]}")).units)

    assert ids("1/7 Jäger,inf", "Mob,inf", "Mob,inf") == ["inf-1-7-jäger", "inf-mob", "inf-mob_2"]
    assert ids("Mob,inf", "New,cav", "1/7 Jäger,inf") == ["inf-mob", "cav-new", "inf-1-7-jäger"]


def test_one_file_as_units_and_set_up(tmp_path):
    yaml = GRID + "units: {file: all.csv, make_ids: name}\nscenarios: {S: all.csv}"
    folder = write_game(
        tmp_path, yaml, all="name,hex,turn,count\nMob,37.01,\nSpare,,,unlimited\nMob,37.02,2\n"
    )
    placed = [(p.unit.id, p.hex.label, p.turn) for p in game(folder).scenarios[0].placements]
    assert placed == [("mob", "37.01", None), ("mob_2", "37.02", 2)]


@pytest.mark.parametrize(
    ("mapping", "check", "words"),
    [
        ("columns: {id: Nmuber}", "missing-value", "did you mean 'Number'"),
        ("columns: {id: Number, name: x}", "ambiguous-column", "'x (1)'"),
        ("columns: {id: Number, nmae: x (1), y: x (2)}", "misspelt-column", "properties: [nmae]"),
        ("columns: {id: {column: x}}", "invalid-value", "`column` and `row`"),
        ("header: 9", "invalid-value", "row 9"),
        ("sheet: Units", "invalid-value", "not a workbook"),
        ("colums: [1]", "unknown-key", "'columns'"),
    ],
)
def test_a_wrong_mapping(tmp_path, mapping, check, words):
    errors = [
        f
        for f in findings(units(tmp_path, "Number,x,x\n1,2,3\n", f"{{file: units.csv, {mapping}}}"))
        if f.severity == "error"
    ]
    assert {f.file for f in errors} == {"game.yaml"}
    assert any(f.check == check and words in f"{f.message} {f.hint}" for f in errors)


def test_terrain_from_a_table(tmp_path):
    table = "name,cost,pass,move armor\nopen,1,TRUE,\nhill,3,TRUE,no\nlake,,FALSE,\n"
    folder = write_game(tmp_path, "terrain: {file: t.csv, columns: {move: cost, passable: pass}}", t=table)
    costs = {name: terrain.move for name, terrain in game(folder).terrain.items()}
    assert costs == {"open": {"default": 1}, "hill": {"default": 3, "armor": None}, "lake": {"default": None}}
    write_game(tmp_path, "terrain: t.csv", t="name,move,cost\nhill,3,\nHill,4,\nbog,much,1\n")
    assert sorted(found(folder)) == [
        ("duplicate-id", "t.csv", 3),
        ("invalid-value", "t.csv", 4),
        ("unread-column", "t.csv", 4),
    ]


def test_a_chart_is_a_rectangle_without_its_title(tmp_path):
    folder = write_game(
        tmp_path, "charts: {CRT: crt.csv}", crt=",Combat results\n,,1:1,2:1\n,1,AE\n,2,EX,DE\n"
    )
    assert game(folder).charts[0].rows == (("", "1:1", "2:1"), ("1", "AE", ""), ("2", "EX", "DE"))


def test_rows_that_only_look_like_totals_or_remarks(tmp_path):
    yaml = GRID.replace("odd}", "odd}, places: p.csv") + "units: {file: u.csv, make_ids: name}"
    folder = write_game(
        tmp_path, yaml, p="name,hex\nA,37.01\nOff Map\nB,37.02\n", u="name,count\nTotal War,2\n"
    )
    assert (list(game(folder).places), list(game(folder).units)) == (["A", "Off Map", "B"], ["total-war"])


def test_a_long_row_among_rows_with_no_header(tmp_path):
    folder = units(
        tmp_path, "a,A\nb,Smith, John\nc,C\n", "{file: units.csv, header: no, columns: {id: A, name: B}}"
    )
    assert found(folder) == [("unread-column", "units.csv", 2)]


def test_a_set_up_with_a_column_for_boxes(tmp_path):
    yaml = GRID + "boxes: {Pool: }\nunits: units.csv\nscenarios: {S: s.csv}"
    folder = write_game(
        tmp_path, yaml, units="id,count\na,2E+00\n", s="unit,hex,box,turn\na,37.01,,\na,,Pool,2\n"
    )
    assert [p.box for p in game(folder).scenarios[0].placements] == [None, "Pool"]


def test_a_bad_cost_is_not_also_a_missing_one(tmp_path):
    folder = write_game(
        tmp_path, GRID.replace("odd}", "odd}, links: l.csv"), l="from,to,move\n37.01,39.05,n/a\n"
    )
    assert found(folder) == [("invalid-value", "l.csv", 2)]


@pytest.mark.parametrize("suffix", WORKBOOKS)
def test_formulas_and_merged_cells_as_libreoffice_saves_them(tmp_path, suffix):
    shutil.copy(DATA / "workbooks" / f"libreoffice{suffix}", tmp_path)
    checked = check_game(write_game(tmp_path, f"nations: {{N: , M: }}\nunits: libreoffice{suffix}"))
    assert [f.where for f in checked.report.findings if f.check == "spoilt-cell"] == ["OOB!B4", "OOB!E5"]
    read = [(u.name, u.nation, u.count) for u in checked.game.units.values()]
    assert read == [("A b", "N", 2), ("b", "N", 1), ("7", "N", 1), ("x y", "M", 1)]


def test_an_xls_whose_sectors_form_a_loop(tmp_path):
    shutil.copy(DATA / "workbooks" / "looped.xls", tmp_path)
    assert found(write_game(tmp_path, "units: looped.xls")) == [("malformed-file", "looped.xls", None)]


def test_a_hexes_table_with_gaps_and_a_town_twice(tmp_path):
    yaml = GRID.replace("odd}", "odd}, hexes: h.csv")
    folder = write_game(tmp_path, yaml, h="hex,place\n37.01,Ann\n39.05,Ann\n")
    assert found(folder) == [("unlisted-hexes", "game.yaml", 4), ("duplicate-place", "h.csv", 3)]


def set_up(tmp_path, table, spec="setup.csv"):
    yaml = f"{GRID}units: units.csv\nscenarios: {{S: {{setup: {spec}}}}}"
    return write_game(tmp_path, yaml, units="id\na\nb\n", setup=table)


@pytest.mark.parametrize("heading", ["Arrival", "Turn No.", "game turn", "reduced"])
def test_another_word_for_a_column_of_a_set_up(tmp_path, heading):
    table = f"unit,hex,{heading}\na,37.01,2\n"
    assert found(set_up(tmp_path, table)) == [("misspelt-column", "setup.csv", 1)]
    assert found(set_up(tmp_path, table, f"{{file: setup.csv, properties: [{heading}]}}")) == []


def test_columns_and_rows_given_as_pixels(tmp_path):
    assert found(set_up(tmp_path, "unit,x,y\na,1,20\nb,3,4\n")) == [("doubtful-position", "setup.csv", 2)]
    assert found(set_up(tmp_path, "unit,x,y\na,100,200\nb,3,4\n")) == []


@pytest.mark.parametrize(("keep", "expected"), [("[]", ["vp"]), ("[turn]", ["turn", "vp"])])
def test_what_places_a_unit_is_no_property_of_it(tmp_path, keep, expected):
    yaml = f"{GRID}units: {{file: all.csv, properties: {keep}}}\n"
    yaml += "scenarios: {S: all.csv, T: {setup: {file: ALL.csv, columns: {hex: later}}}}"
    resolved = game(write_game(tmp_path, yaml, all="id,hex,later,turn,vp\na,37.01,38.01,2,5\n"))
    assert list(resolved.units["a"].properties) == expected
    assert [(p.hex.label, p.turn) for s in resolved.scenarios for p in s.placements] == [
        ("37.01", 2),
        ("38.01", 2),
    ]


def test_a_property_of_which_every_cell_became_a_date(tmp_path):
    now, then = datetime.date(2024, 1, 3), datetime.date(1941, 1, 3)
    rows = [["id", "range", "updated", "birth"], ["a", now, now, then], ["b", now, now, then]]
    save_workbook(tmp_path / "u.xlsx", {"Units": rows})
    (finding,) = findings(write_game(tmp_path, "units: u.xlsx"))
    assert (finding.check, finding.where) == ("doubtful-cell", "Units!B2")


@pytest.mark.parametrize(("times", "check"), [(2, "duplicate-id"), (200, "limit-exceeded")])
def test_ranges_that_overlap(tmp_path, times, check):
    yaml = "maps: {M: {grid: {columns: 50, rows: 50, orientation: flat, shifted: odd}, hexes: hexes.csv}}"
    folder = write_game(tmp_path, yaml, hexes="hex,terrain\n" + "0101-5050,clear\n" * times)
    assert [f.check for f in findings(folder)][-1:] == [check]
    assert len(findings(folder)) < times


def test_a_hex_with_a_thousands_separator_is_pointed_to(tmp_path):
    yaml = "maps: {M: {grid: {columns: 12, rows: 8, orientation: flat, shifted: odd}, hexes: hexes.csv}}"
    folder = write_game(tmp_path, yaml, hexes='hex,terrain\n"1,205",clear\n')
    assert [f.hint for f in findings(folder) if f.check == "unknown-hex"] == ["did you mean '1205'?"]


@pytest.mark.parametrize(
    ("mapping", "name"), [("{value: Fixed}", "Fixed"), ("{from: label, values: {own: x, L: Long}}", "Long")]
)
def test_a_mapping_leaves_alone_the_column_that_it_displaces(tmp_path, mapping, name):
    folder = units(tmp_path, "id,name,label\na,own,L\n", f"{{file: units.csv, columns: {{name: {mapping}}}}}")
    unit = game(folder).units["a"]
    assert (unit.name, unit.properties["name"]) == (name, "own")


def test_a_hex_from_its_halves_beside_a_column_called_hex(tmp_path):
    spec = "{file: setup.csv, columns: {hex: {column: east, row: south}}}"
    folder = set_up(tmp_path, "unit,hex,east,south\na,old,37,2\n", spec)
    assert [p.hex.label for p in game(folder).scenarios[0].placements] == ["37.02"]
