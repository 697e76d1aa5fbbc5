"""A misspelt name is marked to the character, and its fix mends it."""

import shutil

import pytest

from games import append, edit, findings
from support import DATA, cut_at_span


@pytest.fixture
def sample(tmp_path):
    folder = shutil.copytree(DATA / "sample", tmp_path / "game")
    append(folder / "game.yaml", "tracks: {Losses: 0}")
    return folder


@pytest.mark.parametrize(
    ("file", "old", "new", "wrong"),
    [
        ("setup.csv", "guards", "gaurds", "gaurds"),
        ("setup.csv", "0202", "O2O2", "O2O2"),
        ("hexes.csv", "forest", "forrest", "forrest"),
        ("game.yaml", "side: Red", "side: Rde", "Rde"),
        ("game.yaml", "Opening: setup.csv", "Opening: {setup: setup.csv, tracks: {Loses: 3}}", "Loses"),
    ],
)
def test_a_fix_mends_a_misspelt_name(sample, file, old, new, wrong):
    edit(sample / file, old, new)
    [finding] = findings(sample)
    before, marked, after = cut_at_span((sample / finding.file).read_text("utf-8"), finding.span)
    assert marked == finding.facts["text"] == wrong
    (sample / file).write_text(before + finding.fix.replacement + after, "utf-8")
    assert findings(sample) == []


def test_an_unknown_check_is_marked_and_not_its_severity(sample):
    append(sample / "game.yaml", "severity: {overstaked: warning}")
    [finding] = findings(sample)
    assert cut_at_span((sample / finding.file).read_text("utf-8"), finding.span)[1] == "overstaked"


def test_a_region_quotes_a_wrong_phrase_whole_as_the_first_release_did(sample):
    append(sample / "game.yaml", "regions: {Near: {hexes: within 2 hexes of Nowhere}}")
    assert [f.message for f in findings(sample)] == ["there is no hex 'within 2 hexes of Nowhere'"]
