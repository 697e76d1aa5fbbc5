"""Put seeded random positions to the real engine and to Python, and record the engine's answers.

    python tools/record_positions.py             records the games of tests/data/marches, if the two agree
    python tools/record_positions.py GAME 20     only compares them, on 20 positions of any game

It needs VASSAL_HOME and a display. Record again after any change to the translation.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from aids.agreement import MARCHES, RECORDED, Trial, list_differences, write_record


def compare(folder: Path, count: int) -> dict[str, object] | None:
    """The record of a game, or None if the engine and Python differ."""
    trial = Trial(folder)
    with tempfile.TemporaryDirectory() as scratch:
        answers = trial.ask_engine(range(count), Path(scratch))
    differing = set()
    for seed, answer in enumerate(answers):
        for key, engine, python in list_differences(answer, trial.ask_python(seed)):
            print(f"position {seed}, {key}: the engine says {engine}, and Python {python}")
            differing.add(seed)
    breaches = sum(
        len(value) for answer in answers for key, value in answer.items() if key.startswith("Broken")
    )
    print(f"{folder}: {count - len(differing)} of {count} positions agree, with {breaches} breaches")
    return None if differing else {"translation": trial.digest_translation(), "answers": answers}


def main() -> int:
    if len(sys.argv) > 1:
        return compare(Path(sys.argv[1]), int(sys.argv[2])) is None
    for name, count in RECORDED.items():
        record = compare(MARCHES / name, count)
        if record is None:
            return 1
        write_record(name, record)
    return 0


if __name__ == "__main__":
    sys.exit(main())
