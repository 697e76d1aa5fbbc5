"""Python's answers against those that the real engine gave, which tools/record_positions.py records."""

import pytest

from aids.agreement import MARCHES, RECORDED, Trial, list_differences, read_record


@pytest.fixture(scope="module", params=RECORDED)
def recorded(request):
    return Trial(MARCHES / request.param), read_record(request.param)


def test_python_gives_the_answers_that_the_engine_gave(recorded):
    trial, record = recorded
    for seed, answer in enumerate(record["answers"]):
        assert list_differences(answer, trial.ask_python(seed)) == [], f"position {seed}"


def test_the_translation_is_the_one_that_the_engine_ran(recorded):
    trial, record = recorded
    assert trial.digest_translation() == record["translation"], "run tools/record_positions.py"


def test_each_translated_rule_is_both_broken_and_kept_in_the_record(recorded):
    trial, record = recorded
    rules = {name for edition in trial.game.rules.editions.values() for name in edition.spec.rules}
    for name in rules - trial.left:
        assert {f"Broken: {name}" in answer for answer in record["answers"]} == {True, False}, name


def test_200_positions_are_recorded():
    assert sum(len(read_record(name)["answers"]) for name in RECORDED) >= 200
