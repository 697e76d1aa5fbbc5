"""Published rulebooks and errata, as they were scraped."""

import functools

import pytest

from hexwright.checks.documents import check_documents
from hexwright.documents import read_document
from support import SHARED

pytestmark = pytest.mark.corpus


@functools.cache
def checked(name):
    [path] = [*SHARED.glob(f"games/{name}"), *SHARED.glob(f"corpus/rules/{name}")]
    document = read_document(path, name, [])
    return document, check_documents([document]).findings


def loud(name, *checks):
    found = (f for f in checked(name)[1] if f.severity != "note" and (not checks or f.check in checks))
    return {finding.line: finding for finding in found}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "eto.txt",
            {"duplicate-section": [51, 52, 60, 61], "dangling-reference": [3, 43], "boundary-gap": [21]},
        ),
        ("eastfront.txt", {"empty-lead-in": [9, 11], "repeated-passage": [12, 23]}),
        ("blocks-in-the-east.txt", {"inconsistent-name": [79]}),
        ("fury-in-the-east.txt", {}),
        ("red-barricades.txt", {}),
        ("barbarossa-to-berlin.md", {"misnumbered-step": [362, 2133]}),
        (
            "next-war-taiwan-rules.txt",
            {
                "duplicate-section": [106, 1654],
                "dangling-reference": [977],
                "misnumbered-step": [3001, 3443, 3449, 3689, 3928],
            },
        ),
    ],
)
def test_all_errors_and_warnings(name, expected):
    found = {line: finding.check for line, finding in loud(name).items()}
    assert found == {line: check for check, lines in expected.items() for line in lines}


@pytest.mark.parametrize(
    ("name", "hints"),
    [
        ("eto.txt", {3: "553.0", 43: "553.3", 51: "553.5.1", 52: "553.5.2", 60: "553.6.1", 61: "553.6.2"}),
        ("eastfront.txt", {12: "second copy is the fuller", 23: "second copy is the fuller"}),
        ("paths-of-glory.html", {556: "9.1.4", 2239: "16.5.1.2"}),
        ("campaign-for-north-africa.md", {1117: "21.0", 6862: "60.81", 6866: "60.82"}),
    ],
)
def test_hints(name, hints):
    for line, hint in hints.items():
        assert hint in loud(name)[line].hint


def test_the_largest_book():
    name = "campaign-for-north-africa.md"
    assert {1212, 3440, 3668, 3786, 12008, 13992, 14040} <= loud(name, "dangling-reference").keys()
    assert not loud(name, "duplicate-section")


def test_stale_references_and_broken_tables_in_the_largest_book():
    name = "campaign-for-north-africa.md"
    assert {1487, 1588} <= loud(name, "mismatched-reference").keys()
    assert loud(name, "boundary-gap", "range-overlap").keys() == {9562, 9577, 9578}


@pytest.mark.parametrize(
    ("name", "message", "fingerprint"),
    [
        ("blocks-in-the-east.txt", "has no entries", "250dca06938086eb"),
        ("blocks-in-the-east.txt", "are OUN, not ONU", "878c5cd962e6dde0"),
        ("fury-in-the-east.txt", "mark [1]", "d697e2ef3dbda127"),
        ("fury-in-the-east.txt", "mark [2]", "74b6887472d3280e"),
        ("eto.txt", "leave out July 1941", "026bbeaa5254fe63"),
    ],
)
def test_real_defects_keep_their_released_fingerprints(name, message, fingerprint):
    assert [f.fingerprint for f in checked(name)[1] if message in f.message] == [fingerprint]


def test_questions_and_components():
    document = checked("blocks-in-the-east.txt")[0]
    assert len(document.questions) == 45
    assert all(question.answer for question in document.questions)
    assert [component.count for component in document.components] == [12, 30, 1, 8, 12, 20, 10, 59, 1]


def test_corrections_and_revisions():
    document = checked("fury-in-the-east.txt")[0]
    assert [(c.line, c.old.split()[0], c.new.split()[0]) for c in document.corrections] == [
        (48, "3-8", "2-6"),
        (54, "40", "49"),
    ]
    assert [revision.iso_date for revision in document.revisions] == [
        "2014-07-29",
        "2014-07-27",
        "2014-07-26",
    ]
