"""The examples in docs/play.md work as they say."""

import re

import pytest

from assaults import assault, said, umpire
from hexwright.model.aids import AidsSpec
from support import DATA, ROOT

PAGE = (ROOT / "docs" / "play.md").read_text("utf-8")


@pytest.mark.parametrize("yaml", re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL), ids=lambda yaml: yaml[:4])
def test_each_example_is_sound(tmp_path, yaml):
    assert said(assault(tmp_path, yaml)) == []


def test_the_battle_is_the_one_that_python_works_out():
    steps = umpire(DATA / "assault").odds(["0402", "0403"], "0503").steps
    written = [step.strip() for step in steps[: steps.index("Chances:")]]
    shown = re.search(r"Battle 1: .*?\n(.*?) · Chances", PAGE, re.DOTALL)[1]
    assert re.split(" · |\n", shown) == written


def test_every_switch_is_listed():
    assert set(re.findall(r"\| `(\w+)` \|$", PAGE, re.MULTILINE)) == set(AidsSpec.spellings())
