"""Put seeded random battles to the real engine and to Python, and record the engine's answers if they agree.

    python tools/record_battles.py          records every game of tests/aids/skirmishes.py
    python tools/record_battles.py flat     records only the games that are named

It needs VASSAL_HOME and a display. Record again after any change to how a module works out odds.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from aids.skirmishes import COUNTS, Skirmishes, read_record, write_record


def compare(name: str) -> dict[str, object] | None:
    """The record of a game, or None if the engine and Python differ."""
    with tempfile.TemporaryDirectory() as scratch:
        game = Skirmishes(name, Path(scratch) / name)
        answers = game.ask_engine()
    agreeing = 0
    for number, engine in enumerate(answers):
        python = game.ask_python(number)
        if engine == python:
            agreeing += 1
        else:
            print(f"battle {number}: the engine says {engine}, and Python {python}")
    print(f"{name}: {agreeing} of {len(answers)} battles agree")
    return {"module": game.digest_module(), "answers": answers} if agreeing == len(answers) else None


def main() -> int:
    record = {name: compare(name) for name in sys.argv[1:] or COUNTS}
    if None in record.values():
        return 1
    write_record(read_record() | record if sys.argv[1:] else record)
    return 0


if __name__ == "__main__":
    sys.exit(main())
