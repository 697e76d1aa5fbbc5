"""The tool that measures the checks on planted defects."""

import subprocess
import sys

from rulebooks import BOOKS
from support import ROOT


def plant(seed):
    command = [sys.executable, ROOT / "tools" / "plant_defects.py", "--misses", f"--seed={seed}", "--each=2"]
    return subprocess.run(
        [*command, BOOKS / "salt-road.txt"], capture_output=True, text=True, check=True
    ).stdout


def test_a_seed_repeats_its_trials_and_most_defects_are_found():
    output = plant(1)
    assert output == plant(1)
    planted, warned, noted, missed = map(int, output.splitlines()[-1].removeprefix("all").split())
    assert planted == warned + noted + missed >= 20
    assert warned >= planted * 3 / 4
