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
