"""What a base module keeps for itself."""

import pytest

from based import tiny
from games import findings, write_game


@pytest.mark.parametrize(
    "yaml",
    [
        "calendar: {turns: 3, printed: {first: [30, 20], last: [130, 20]}}",
        "reinforcements: Reserve\nboxes: {Reserve: {}}",
    ],
)
def test_a_turn_record_and_a_place_for_reinforcements_are_said_to_be_left_out(tmp_path, yaml):
    tiny(tmp_path)
    found = findings(write_game(tmp_path, f"base: tiny.vmod\n{yaml}"))
    assert [(f.severity, f.line) for f in found if f.check == "not-printed"] == [("warning", 5)]
