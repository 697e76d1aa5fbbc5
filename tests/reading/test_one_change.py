"""No single change to a sound game is misread in silence."""

import shutil
from collections import Counter

import pytest

from games import check_game
from hexwright import project
from hexwright.checks.plausibility import Doubts
from reading.one_change import try_changes
from support import DATA


@pytest.fixture
def march(tmp_path):
    return shutil.copytree(DATA / "march", tmp_path / "march")


def test_each_change_is_harmless_or_shown_or_reported(march):
    assert check_game(march).report.findings == ()
    results = list(try_changes(march, range(160)))
    assert [description for outcome, description in results if outcome == "misread"] == []
    outcomes = Counter(outcome for outcome, _ in results)
    assert min(outcomes["same"], outcomes["as edited"], outcomes["reported"]) >= 10


def test_a_misreading_would_be_noticed(march, monkeypatch):
    monkeypatch.setattr(project, "check_plausibility", lambda *_: Doubts([], []))
    assert any(outcome == "misread" for outcome, _ in try_changes(march, range(160)))
