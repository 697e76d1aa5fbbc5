"""`init --from`: a game drafted from a maker's own files."""

import csv
import json
import re
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageOps

from games import append, check_game, edit, game
from hexwright.board.lattice import Lattice, Layout
from hexwright.export.pack import make_pack
from hexwright.scan.printed_labels import read_numbering_off_print
from rulebooks import pdf_file
from scan.counter_sheets import SheetDesign, draw_sheet
from sheets import cells, save_workbook
from support import DATA, SHARED, run

DRAFT = Path("draft")
LAYOUT = Layout(Lattice(False, 1), 50, 50, 43.3, 50)
CELLS = [(column, row) for column in range(8) for row in range(6)]
CORNERS = ["--hex", "0101=50,50", "--hex", "0806=353,325"]
UNITS = "id,name,nation,factors\ng,Guards,Arland,4-4\nl,Lancers,Korsk,2-6\n"


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def draw_map():
    image = Image.new("RGB", (410, 380), "#e8e0c0")
    for cell in CELLS:
        ImageDraw.Draw(image).polygon(LAYOUT.corners(cell), outline="black")
    return image


def save(**tables):
    for name, content in tables.items():
        Path(f"{name}.csv").write_text(content, "utf-8")
    return [f"{name}.csv" for name in tables]


def draft(*arguments):
    """What each file was taken for, as the command tells it."""
    result = run("init", DRAFT, "--from", *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def list_questions():
    return [f.message for f in check_game(DRAFT).report.findings if f.check == "left-to-say"]


def is_asked(words):
    return any(words in question for question in list_questions())


def take_marks_off():
    file = DRAFT / "game.yaml"
    file.write_text(re.sub(r"(?m)^( *)#(?! )", r"\1", file.read_text("utf-8")), "utf-8")


def test_a_rulebook_and_a_scan_give_the_game_that_its_maker_wrote():
    draw_map().save("map.png")
    book = DATA / "printed"
    said = draft(book / "rules.docx", "map.png", book / "hexes.csv", book / "hexsides.csv", *CORNERS)
    assert "map.png: a map of flat hexes, from 0101 to 0806" in said
    assert "'Combat Results Table' in rules.docx: a combat table, not yet in use" in said
    assert is_asked("Which figures on a counter are its attack and defense?")

    take_marks_off()
    append(DRAFT / "game.yaml", "factors: [attack, defense, move]\nsides: [Blue, Red]")
    edit(DRAFT / "game.yaml", "Westmark: {}", "Westmark: {side: Blue}")
    edit(DRAFT / "game.yaml", "Ostland: {}", "Ostland: {side: Red}")
    drafted, written = make_pack(game(DRAFT)), make_pack(game(book))
    assert [(u.id, u.nation, u.factors) for u in drafted.units] == [
        (u.id, u.nation, u.factors) for u in written.units
    ]
    assert [(p.unit, p.hex, p.turn) for p in drafted.scenarios[0].placements] == [
        (p.unit, p.hex, p.turn) for p in written.scenarios[0].placements
    ]
    battle = ["--from", "0402", "0403", "--to", "0503", "--format", "json"]
    assert json.loads(run("odds", DRAFT, *battle).stdout) == json.loads(run("odds", book, *battle).stdout)


def test_what_no_file_says_is_asked_and_not_written():
    draft(*save(units=UNITS))
    lines = (DRAFT / "game.yaml").read_text("utf-8").splitlines()
    assert [line for line in lines if line and not line.startswith("#")] == [
        "format: 1",
        "id: draft",
        "name: Draft",
        "nations:",
        "  Arland: {}",
        "  Korsk: {}",
        "units:",
        "  - units.csv",
    ]
    assert [question.partition("?")[0] for question in list_questions()] == [
        "What is the map",
        "Who plays",
        "Where do the units start",
        "How many turns are there, and which phases",
    ]
    assert run("build", DRAFT).exit_code == 0 and run("check", DRAFT, "--strict").exit_code == 1
    edit(DRAFT / "game.yaml", "# TO SAY: Who plays?", "#")
    assert len(list_questions()) == 3


def test_nothing_is_placed_on_a_map_whose_labels_are_not_known():
    draw_map().save("map.png")
    files = ["map.png", *save(units=UNITS, setup="unit,hex\ng,0203\n")]
    assert "setup.csv: a set-up, not yet in use" in draft(*files)
    assert not game(DRAFT).scenarios and is_asked("How are the hexes of map.png labelled?")
    assert len(make_pack(game(DRAFT)).maps[0].hexes) == len(CELLS)

    draft(*files, *CORNERS, "--force")
    assert [placed.hex.label for placed in game(DRAFT).scenarios[0].placements] == ["0203"]


def test_labels_that_a_pdf_has_as_text_are_read():
    words = [(f"{column + 11}{26 - row}", LAYOUT.center((column, row))) for column, row in CELLS]
    named = read_numbering_off_print(LAYOUT, CELLS, [("1941", (60, 60)), *words])
    assert (named.spec.top_left, named.spec.bottom_right) == ("1126", "1821")
    years = [(str(1900 + 37 * place % 90), point) for place, (_, point) in enumerate(words)]
    assert read_numbering_off_print(LAYOUT, CELLS, years) is None


def test_a_workbook_s_headings_name_the_factors_the_sides_and_the_dice():
    units = [["Unit", "Side", "Attack", "Defense"], ["Guards", "Blue", 4, 3], ["Lancers", "Red", 2, 1]]
    crt = [["2d6", "1:1", "2:1"], ["2-7", "AR", "EX"], ["8-12", "DR", "DE"]]
    prices = [["Item", "Price"], ["Fort", 3]]
    save_workbook(Path("book.xlsx"), {"Forces": units, "CRT": crt, "Sheet3": prices})
    said = draft("book.xlsx")
    assert "'CRT' in book.xlsx: a combat table\n" in said
    text = (DRAFT / "game.yaml").read_text("utf-8")
    for line in ("factors: [attack, defense]", "sides: [Blue, Red]", "  dice: 2d6", "  book: {file:"):
        assert f"\n{line}" in text
    assert game(DRAFT).units["guards"].factors == "4-3" and not is_asked("Which dice")


def test_a_pdf_s_pages_are_a_map_and_the_two_sides_of_a_sheet():
    sheet, _ = draw_sheet(SheetDesign())
    draw_map().save("kit.pdf", save_all=True, append_images=[sheet], resolution=150, quality=90)
    ImageOps.mirror(sheet).save("kit-back.png")
    said = draft("kit.pdf", "kit-back.png")
    assert "kit.pdf#page=1: a map" in said and "kit.pdf#page=2: a sheet of 32 counters" in said
    rows = list(csv.DictReader((DRAFT / "counters.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 32 and list(rows[0]) == ["id", "image", "reduced_image"]
    assert all((DRAFT / "images" / row["reduced_image"]).is_file() for row in rows)
    assert len(game(DRAFT).units) == 32 and is_asked("What is each counter?")


def test_other_pictures_are_a_board_a_chart_and_a_counter():
    Image.new("RGB", (700, 400), "tan").save("board.png")
    Image.new("RGB", (320, 200), "white").save("aid.pdf", resolution=150)
    Image.new("RGB", (75, 75), "red").save("guards.png")
    draft("aid.pdf", "board.png", "guards.png", *save(units="id,nation,image\ng,Arland,guards.png\n"))
    text = (DRAFT / "game.yaml").read_text("utf-8")
    assert "    image: board.png\n" in text and text.endswith("charts:\n  aid: 'aid.pdf#page=1'\n")
    assert list(game(DRAFT).units) == ["g"]


def test_reinforcements_join_the_set_up_that_follows_them():
    draw_map().save("map.png")
    files = save(units=UNITS, reinforcements="unit,hex,turn\nl,0801,2\n", start="unit,hex\ng,0203\n")
    draft("map.png", *files, *CORNERS)
    assert [(one.name, len(one.placements)) for one in game(DRAFT).scenarios] == [("start", 2)]


def test_a_table_with_a_fault_is_held_and_its_fault_is_told():
    draft(*save(units=UNITS, terrain="terrain,move\nclear,1\nhill,3\nhill,4\n"))
    assert not game(DRAFT).terrain and is_asked("terrain 'hill' is defined twice (line 4)")
    take_marks_off()
    assert "duplicate-id" in run("check", DRAFT).output


def test_each_combat_table_that_is_held_has_its_line():
    crt = cells(DATA / "assault" / "crt.csv")
    save_workbook(Path("book.xlsx"), {"Assault": crt, "Barrage": crt})
    draft("book.xlsx")
    assert (DRAFT / "game.yaml").read_text("utf-8").count("#table: {file: book.xlsx") == 2


def test_numbers_that_several_units_print_are_their_names():
    draft(*save(units="Nation,Type,ID,Values\nArland,infantry,5,4-4\nKorsk,infantry,5,3-4\n"))
    units = game(DRAFT).units
    assert {id: unit.name for id, unit in units.items()} == {
        "arland-infantry-5": "5",
        "korsk-infantry-5": "5",
    }


@pytest.mark.parametrize(
    ("content", "seems"),
    [
        ("sea,sea,open,open\n" + "sea,open,open,hill\n" * 3, "a matrix of the hexes' terrain"),
        ("ger,inf,4-6-5,36\nrus,inf,2-3-4,55\n", "an order of battle"),
        ("Title,Move,Strength\nDurham,2,B2\n", "an order of battle"),
        ("Unit,Strength\nI/5 Panzer,two light and four medium\n", "a chart for the players"),
    ],
)
def test_what_a_table_seems_to_be(content, seems):
    assert f"table.csv: {seems}" in draft(*save(table=content))


def test_a_sentence_with_factors_is_no_order_of_battle():
    rule = (
        "# Rules\n## 4.1 Fronts\nThe Front 5-3-4 is replaced in the dead\npile by the Army 3-3-3 when lost.\n"
    )
    Path("rules.md").write_text(rule, "utf-8")
    assert "order of battle" not in draft("rules.md")


def test_a_file_of_no_use_is_left_out_with_the_reason():
    Path("map.png").write_bytes(b"not a picture")
    Path("scan.pdf").write_bytes(pdf_file([[], []]))
    Path("notes.xyz").write_text("Notes")
    useless = ["map.png", "scan.pdf", "notes.xyz"]
    result = run("init", DRAFT, "--from", *useless)
    assert result.exit_code == 2 and "nothing could be drafted" in result.output and not DRAFT.exists()
    assert draft(*useless, *save(units=UNITS)).count("left out") == 3
    assert is_asked("OCR") and not any((DRAFT / name).exists() for name in useless)


@pytest.mark.parametrize(
    "options", [["--hex", "0101=5,5"], ["--from", "units.csv", "--hex", "0101=5,5"], ["--from", "lost.csv"]]
)
def test_a_wrong_call_writes_nothing(options):
    save(units=UNITS)
    assert run("init", DRAFT, *options).exit_code == 2 and not DRAFT.exists()


def test_the_maker_s_files_are_kept():
    DRAFT.mkdir()
    (DRAFT / "units.csv").write_text(UNITS, "utf-8")
    other = save(units="id,name,nation\nh,Hussars,Korsk\n")
    assert run("init", DRAFT, "--from", *other).exit_code == 2 and not (DRAFT / "game.yaml").exists()
    draft(*other, DRAFT / "units.csv")
    assert (DRAFT / "units.csv").read_text("utf-8") == UNITS and set(game(DRAFT).units) == {"g", "l", "h"}
    assert run("init", DRAFT, "--from", DRAFT / "units.csv").exit_code == 2


def test_a_draft_may_come_with_a_workflow():
    files = save(units=UNITS)
    assert run("init", DRAFT, "--from", *files, "--workflow", "nowhere").exit_code == 2 and not DRAFT.exists()
    draft(*files, "--workflow", "owner/hexwright@main")
    assert "owner/hexwright@main" in (DRAFT / ".github/workflows/hexwright.yml").read_text("utf-8")
    assert set(game(DRAFT).units) == {"g", "l"}


@pytest.mark.corpus
def test_bastogne_s_units_stand_where_its_own_module_has_them():
    example = SHARED / "examples" / "bastogne"
    files = [SHARED / "corpus/maps/bastogne.png", example / "units.csv", example / "setup.csv"]
    draft(*files, "--hex", "01.35=80,65", "--hex", "50.21=5396,1756")
    drafted = game(DRAFT)
    assert len(drafted.scenarios[0].placements) == 13
    for label, x, y in cells(example / "expected.csv")[1:]:
        assert drafted.maps["Main"].grid.center(label) == pytest.approx((int(x), int(y)), abs=3)


def test_a_table_in_errata_is_asked_about_and_not_drafted():
    Path("errata.md").write_text(
        "# Errata\n| Unit | Printed | Correct |\n|-|-|-|\n| Guards | 4-4 | 5-4 |\n", "utf-8"
    )
    draft("errata.md", *save(units=UNITS))
    assert sorted(game(DRAFT).units) == ["g", "l"]
    assert is_asked("Does the game need 'Errata' in errata.md?")
