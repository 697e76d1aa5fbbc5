"""Python's sums against those that the real engine gave, which tools/record_battles.py records."""

import pytest

from aids.skirmishes import COUNTS, Skirmishes, read_record


@pytest.mark.parametrize("name", COUNTS)
def test_python_and_the_module_still_give_the_recorded_sums(tmp_path, name):
    game, record = Skirmishes(name, tmp_path / name), read_record()[name]
    assert [game.ask_python(number) for number in range(COUNTS[name])] == record["answers"]
    assert game.digest_module() == record["module"], "the module has changed: run tools/record_battles.py"


@pytest.mark.parametrize(("name", "columns"), [("flat", 9), ("pointy", 12), ("spaces", 6)])
def test_the_record_reaches_every_column(name, columns):
    steps = {step for answer in read_record()[name]["answers"] for step in answer}
    assert len([step for step in steps if step.startswith("Column: ")]) == columns
