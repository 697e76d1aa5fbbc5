"""A combat table whose two dice are read as digits."""

import re
from pathlib import Path

import hexwright
from assaults import assault
from engine.playing import needs_engine, play
from games import edit

pytestmark = needs_engine


def test_the_roll_is_told_by_its_digits_and_finds_its_row(tmp_path):
    folder = assault(tmp_path)
    edit(folder / "game.yaml", "dice: 1d6", "dice: d66")
    (folder / "crt.csv").write_text("Dice,1:1,2:1\n11-26,AE,AE\n31-53,EX,EX\n54-66,DE,DE\n", "utf-8")
    module, *_ = hexwright.build(folder, tmp_path / "out")
    vocabulary = Path(__file__).with_name("battling.bsh").read_text("utf-8")
    snippet = """
        fight("w-4 o-2");
        for (int i = 0; i < 30; i++) choose(plaque(1), "Roll");
        tell("rolls", chat());
    """
    lines = play(module, vocabulary + snippet, side="Blue")["rolls"]
    assert len(lines) == 30
    for line in lines:
        digits, result = re.search(r"d66: ([1-6]{2}) on \S+ · (\w+)", line).groups()
        assert result == ("AE" if digits <= "26" else "EX" if digits <= "53" else "DE")
