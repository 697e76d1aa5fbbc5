"""Time `hexwright check` on a long rulebook, start-up included. Exits 1 if it takes too long.

usage: python benchmarks/document_check.py [BOOK]

With no book, it writes one of 1.2 MB, with contents, references, lists and tables. A BOOK may give warnings
but no errors, since a run that fails is not timed.
"""

import compileall
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from timing import measure, typical

MOST_PROCESSOR_SECONDS = 3
CHAPTERS, SECTIONS, CASES = 48, 7, 5
SUBJECTS = ("A unit", "The attacker", "Each leader", "A convoy", "The defender", "Any fort", "A squadron")
VERBS = ("may enter", "must leave", "controls", "may not supply", "ignores", "repairs", "may raid")
THINGS = ("a port", "the road", "two hexes", "a depot", "the ridge", "3 bridges", "an airfield", "a wadi")


def write_sentence(chance: Random) -> str:
    rule = f"{chance.randint(1, CHAPTERS)}.{chance.randint(1, SECTIONS)}{chance.randint(1, CASES)}"
    reference = f" (see Case {rule})" if chance.random() < 0.1 else ""
    thing, other = chance.sample(THINGS, 2)
    action = f"{chance.choice(SUBJECTS)} {chance.choice(VERBS)} {thing}"
    return f"{action} if it has {chance.randint(2, 99)} points and stands beside {other}{reference}."


def write_blocks(chance: Random) -> Iterator[str]:
    yield "# Contents"
    yield from (f"{chapter}.0 Operations ........ {chapter}" for chapter in range(1, CHAPTERS + 1))
    for chapter in range(1, CHAPTERS + 1):
        yield f"# {chapter}.0 Operations"
        for section in range(1, SECTIONS + 1):
            yield f"## {chapter}.{section} Procedure"
            for case in range(1, CASES + 1):
                yield f"[{chapter}.{section}{case}] " + " ".join(write_sentence(chance) for _ in range(8))
            yield "\n".join(f"{step}. {write_sentence(chance)}" for step in range(1, 4))
            yield "| Die | Losses |\n|---|---|\n| 1-2 | 0 |\n| 3-4 | 1 |\n| 5-6 | 2 |"


def main(books: list[str]) -> int:
    # As pip does when it installs; an editable install may have no bytecode.
    compileall.compile_dir(Path(__file__).parent.parent / "pipeline", quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        book = Path(books[0]) if books else Path(scratch, "rules.md")
        if not books:
            book.write_text("\n\n".join(write_blocks(Random(1))), "utf-8")
        command = [sys.executable, "-m", "hexwright", "check", book]
        [cost] = typical(lambda: measure(command))
        print(f"{book.name}, {book.stat().st_size / 1e6:.1f} MB, the median of {cost.runs} runs:")
    print(f"{cost.processor_seconds:.2f} s of processor time, against {MOST_PROCESSOR_SECONDS} s")
    print(f"{cost.megabytes:.0f} MB of memory")
    return int(cost.processor_seconds >= MOST_PROCESSOR_SECONDS)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
