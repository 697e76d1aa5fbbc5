"""Each check finds its wrong example, and passes its right one."""

import pytest

from checks.examples import parse_examples
from checks.staging import run_commands, stage
from engine.playing import needs_engine
from hexwright.checks.registry import all_checks
from hexwright.findings.checks import Input


def case(check):
    return pytest.param(check, id=check.id, marks=needs_engine if check.input is Input.ENGINE else [])


CHECKS = [case(check) for check in all_checks().values()]


@pytest.mark.parametrize("check", CHECKS)
def test_the_wrong_example_is_found(check, tmp_path):
    wrong, _ = parse_examples(check.example)
    assert f"[{check.id}]" in run_commands(wrong, stage(wrong, tmp_path / "game")).output


@pytest.mark.parametrize("check", CHECKS)
def test_the_right_example_passes(check, tmp_path):
    _, right = parse_examples(check.example)
    result = run_commands(right, stage(right, tmp_path / "game"))
    assert f"[{check.id}]" not in result.output
    assert result.exit_code == 0, result.output
