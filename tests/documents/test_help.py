"""The help pages."""

import pytest
from lxml import html

from hexwright.export.help import render_help_pages
from rulebooks import ERRATA, RULES, read


@pytest.fixture
def documents(tmp_path):
    return [read(tmp_path, RULES), read(tmp_path, ERRATA, "errata.md")]


def parsed(documents):
    return {name: html.fromstring(page) for name, page in render_help_pages(documents).items()}


def test_every_link_lands(documents):
    pages = parsed(documents)
    assert list(pages) == ["index.html", "rules.html", "errata.html"]
    for name, page in pages.items():
        assert len(page.xpath("//@id")) == len(set(page.xpath("//@id")))
        for href in page.xpath("//a/@href"):
            file, _, anchor = href.partition("#")
            assert anchor in ["", *pages[file or name].xpath("//@id")]
    [href] = pages["errata.html"].xpath("//main//a[.='4.2.2']/@href")
    assert (
        pages["rules.html"]
        .get_element_by_id(href.partition("#")[2])
        .text_content()
        .startswith("4.2.2 Caravans")
    )


def test_all_the_text_is_there(documents):
    page = parsed(documents)["rules.html"]
    for inserted in page.xpath("//ins"):
        inserted.drop_tree()
    for index, block in enumerate(documents[0].blocks):
        assert page.get_element_by_id(f"b{index}").text_content().endswith(block.text)


@pytest.mark.parametrize(
    ("heading", "notes"),
    [
        ("4.2 Stacking", ["four (4) units"]),
        ("5.2 Retreats", ["Only if the ford is friendly"]),
        ("5.3 Pursuit", ["pursuit costs no points", "Delete"]),
        ("4.3 Sandstorms", []),
    ],
)
def test_answers_and_errata_stand_beside_their_rules(documents, heading, notes):
    beside = parsed(documents)["rules.html"].xpath(f"//section[div/h3[.='{heading}']]//aside")
    for aside, note in zip(beside, notes, strict=True):
        assert note in aside.text_content()


def test_users_text_stays_text(tmp_path):
    markup = '<script>"{{ 7 * 7 }}"</script>'
    document = read(tmp_path, f"Title {markup}\n1.1 Odd {markup}\nQ: Is {markup} in 1.1?\n| {markup} | b |")
    for page in parsed([document]).values():
        assert not page.xpath("//script")
        assert markup in page.text_content()


def test_names_do_not_collide(tmp_path):
    names = ["index.txt", "Règles.txt", "regles.md", "規則.txt"]
    pages = render_help_pages([read(tmp_path, "Move.", name) for name in names])
    assert list(pages) == ["index.html", "index-2.html", "regles.html", "regles-2.html", "document.html"]


def test_the_same_documents_give_the_same_bytes(tmp_path, documents):
    assert render_help_pages(documents) == render_help_pages(
        [read(tmp_path, RULES), read(tmp_path, ERRATA, "errata.md")]
    )


BOOK = """# Rules

## 4.1 Movement

A unit moves **up to three** hexes, as 4.2 allows. Wagons are slow. It may not fly.

## 4.2 Costs

| Terrain | Cost |
|---|---|
| Forest | 2 |
| Swamp | 5 |
"""


def correct(folder, *errata, book=BOOK, name="rules.md"):
    """The rulebook's page, with these errata beside it."""
    sheet = read(folder, "# Errata\n\n" + "\n\n".join(errata), "errata.md")
    return parsed([read(folder, book, name), sheet])["rules.html"]


def list_marks(page):
    return [(mark.tag, mark.text_content()) for mark in page.xpath("//del | //ins")]


@pytest.mark.parametrize(
    ("erratum", "marks"),
    [
        ('4.1: Change "three" to "four".', [("del", "three"), ("ins", "four")]),
        (
            '4.1: Change "three hexes" to "4 areas".',
            [("del", "three"), ("del", " hexes"), ("ins", "4 areas")],
        ),
        ('4.1: Change "as 4.2" to "as 4.1".', [("del", "as "), ("del", "4.2"), ("ins", "as 4.1")]),
        ('4.1: Delete "Wagons are slow."', [("del", "Wagons are slow.")]),
        ('4.1: Add "Roads are quick."', [("ins", " Roads are quick.")]),
        ("4.2: The cost of swamp should be 4, not 5.", [("del", "5"), ("ins", "4")]),
        ('4.1: Change "slow" to "<script>x</script>".', [("del", "slow"), ("ins", "<script>x</script>")]),
        ('4.1: Change "six" to "four".', []),
        ("4.1: The distance should be longer.", []),
    ],
)
def test_the_corrected_words_are_marked(tmp_path, erratum, marks):
    page = correct(tmp_path, erratum)
    assert list_marks(page) == marks
    assert not page.xpath("//script")


def test_several_corrections_of_a_paragraph_keep_its_type_and_link_to_their_errata(tmp_path):
    page = correct(tmp_path, '4.1: Delete "not".', '4.1: Change "three" to "four".', '4.1: Add "It rests."')
    [paragraph] = page.xpath("//p[del]")
    assert paragraph.xpath("ins/b/a/@href") == ["errata.html#b2"]
    for struck in paragraph.xpath("del"):
        struck.drop_tree()
    assert paragraph.text_content() == (
        "A unit moves up to four hexes, as 4.2 allows. Wagons are slow. It may  fly. It rests."
    )


@pytest.mark.parametrize(("forest", "is_table"), [(2, True), (5, False)])
def test_a_table_that_is_lined_up_by_spaces_shows_its_correction(tmp_path, forest, is_table):
    cells = [("Terrain", "Cost", "Shift"), ("Clear", 1, 0), ("Forest", forest, 1), ("Swamp", 5, 3)]
    rows = "\n".join("{:<12}{:<8}{}".format(*row) for row in cells)
    book = f"4.1 Movement\nUnits move.\n\n4.2 Costs\n\n{rows}\n"
    page = correct(tmp_path, '4.2: In the last sentence, change "5" to "4".', book=book, name="rules.txt")
    assert list_marks(page) == [("del", "5"), ("ins", "4")]
    assert bool(page.xpath("//td/ins")) == is_table
