"""The report as a file. What its script does is in test_browser.py."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from lxml import html

from games import append, edit
from hexwright.export.findings.html import format_html
from hexwright.findings import Report, Source
from hexwright.findings.checks import malformed_file
from hexwright.model.check_result import CheckResult
from hexwright.project import check_paths
from rulebooks import as_docx, as_html, as_pdf


def page_of(*paths):
    return html.fromstring(format_html(check_paths([Path(path) for path in paths])))


def text(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]


def test_a_finding_comes_with_its_source_and_related_places(flawed):
    page = page_of(flawed)
    assert text(page, "//*[@id='verdict']") == ["1 error to mend, and 1 warning to look at"]
    (finding,) = page.xpath("//article[@data-check='overstacked']")
    assert text(finding, "div/div/code")[0] == "unit,hex,turn,state"
    assert text(finding, "div/div[@class='meant']") == ["extra,0603,,"]
    assert text(finding, "ul/li//code") == ["ar-1,0603,,", "ar-2,0603,,", "stacking: 2"]
    assert text(page, "//*[@id='waived']//*[@class='advice']") == ["Waived: It is <b>frozen</b>"]


def test_it_is_the_same_anywhere_and_needs_no_other_file(flawed, tmp_path):
    moved = shutil.copytree(flawed, tmp_path / "else" / "where")
    subjects = check_paths([moved])
    cold, cached = (format_html(subjects, tmp_path / "cache") for _ in range(2))
    assert cold == cached == format_html(check_paths([flawed]))
    assert tmp_path.name not in cold
    assert all(link.startswith("#") for _, _, link, _ in html.fromstring(cold).iterlinks())
    assert "<img" not in cold


def test_a_game_that_cannot_be_read(flawed):
    append(flawed / "game.yaml", "units: [")
    page = page_of(flawed)
    assert page.xpath("//article/@data-check") == ["malformed-file"]
    assert text(page, "//*[@id='skipped']//td") == [
        "Everything else",
        "game.yaml",
        "the game could not be read",
    ]
    assert not page.xpath("//canvas")


def test_what_was_not_checked(flawed):
    edit(flawed / "game.yaml", "stacking: 2", "")
    assert "game.yaml sets no stacking" in text(page_of(flawed), "//*[@id='skipped']//td")


def test_a_document_beside_a_game(flawed):
    Path("rules.md").write_text("# 1.0 Moves\n\n1.1 Units *move*.\n\n1.2 They stop.\n\n1.2 They rest.\n")
    page = page_of(flawed, "rules.md")
    assert text(page, "//article[@data-check='duplicate-section']//blockquote") == [
        "1.2 They rest.",
        "1.2 They stop.",
    ]
    assert text(page, "//mark")[0] == "1.2"
    assert "The Crossing: opening.csv" in text(page, "//*[@id='only-file']/option")


@pytest.mark.parametrize(("name", "saved"), [("a.pdf", as_pdf), ("a.docx", as_docx), ("a.html", as_html)])
def test_every_kind_of_document_is_quoted(tmp_path, name, saved):
    content = saved("1.0 Moves\n\n1.1 Units move as 1.9 says.\n\n1.2 They stop.\n\n1.2 They rest.\n")
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    page = page_of(tmp_path / name)
    assert text(page, "//article[@data-check='duplicate-section']/blockquote") == ["1.2 They rest."]


def test_a_workbook_s_row_is_quoted(flawed):
    book = openpyxl.Workbook()
    book.active.append(["unit", "hex"])
    book.active.append(["nobody", "0101"])
    book.save(flawed / "setup.xlsx")
    edit(flawed / "game.yaml", "opening.csv", "setup.xlsx")
    quoted = text(page_of(flawed), "//article[@data-check='unknown-unit']//code")
    assert quoted == ["unit | hex", "nobody | 0101"]


def test_a_table_is_quoted_in_its_stated_encoding(flawed):
    (flawed / "opening.csv").write_bytes("unit,hex\nГвардия,0101\n".encode("cp1251"))
    edit(flawed / "game.yaml", "opening.csv", "{file: opening.csv, encoding: cp1251}")
    assert "Гвардия,0101" in text(page_of(flawed), "//article//code")


def test_modules_and_saves_are_never_quoted(tmp_path):
    names = ("buildFile.xml", "game.vsav", "game.sav")
    for name in names:
        (tmp_path / name).write_text("PLAYER hunter2")
    report = Report(findings=tuple(malformed_file("damaged", Source(name, 1)) for name in names))
    assert "hunter2" not in format_html([CheckResult("A module", tmp_path, report)])


def test_a_flood_is_cut_short_but_counted_and_marked(flawed):
    rows = (f"u{n},{n % 12 + 1:02}{n // 12 % 8 + 1:02},,\n" for n in range(288))
    append(flawed / "units.csv", "\n".join(f"u{n},Unit {n},Arland" for n in range(288)))
    append(flawed / "opening.csv", "".join(rows) + "".join(f"ghost{n},0101,,\n" for n in range(2000)))
    page = page_of(flawed)
    assert len(page.xpath("//article[@data-check='unknown-unit']")) == 100
    assert text(page, "//*[@class='flood']")[0].startswith("And 1,900 more of unknown-unit")
    marks = json.loads(page.get_element_by_id("games").text)[0]["maps"][0]["marks"]
    assert len({hex for mark in marks if mark["check"] == "overstacked" for hex in mark["hexes"]}) == 96
