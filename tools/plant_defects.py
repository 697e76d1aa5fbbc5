"""Plant defects in rulebooks, one at a time, and count those that `hexwright check` finds.

usage: python tools/plant_defects.py [--seed N] [--each N] [--kind NAME]... [--misses] BOOK...

A book is a text, Markdown or HTML file; use pdftotext on a PDF. The kinds are in defects.py. A defect is
found if there is a new finding that points to within a few lines of it, or names its section or its name.
"""

import argparse
import gc
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from defects import KINDS, Defect

from hexwright.checks.documents import check_documents
from hexwright.documents import read_document
from hexwright.findings import Finding

# A finding may point to the start of the paragraph, or to the item after the one that was cut.
NEAR_LINES = 5


class Trial(NamedTuple):
    kind: str
    outcome: str  # "warned" for an error or a warning, "noted" for a note, or "missed"
    description: str


def check_text(text: str, name: str) -> Sequence[Finding]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(text, "utf-8")
        return check_documents([read_document(path, name, [])]).findings


def list_new(findings: Sequence[Finding], earlier: Sequence[Finding]) -> Iterator[Finding]:
    """The findings that the sound book did not give, or did not give so often."""
    known = Counter(finding.fingerprint for finding in earlier)
    now = Counter(finding.fingerprint for finding in findings)
    return (finding for finding in findings if now[finding.fingerprint] > known[finding.fingerprint])


def is_about(finding: Finding, defect: Defect, first_line: int) -> bool:
    if defect.clue and re.search(rf"(?<![\w.]){re.escape(defect.clue)}(?!\.?\w)", finding.message):
        return True
    near = range(first_line - NEAR_LINES, first_line + defect.new.count("\n") + NEAR_LINES + 1)
    # This note lists references that were not checked, and so finds nothing.
    return finding.check != "outside-reference" and any(at.line in near for at in (finding, *finding.related))


def run_trials(book: Path, seed: int, each: int, kinds: Sequence[str] = ()) -> Iterator[Trial]:
    """Up to `each` trials of each kind, at places that the seed chooses."""
    text = book.read_text("utf-8")
    sound = check_text(text, book.name)
    for kind in KINDS:
        if kinds and kind.__name__ not in kinds:
            continue
        chance = Random(f"{seed} {kind.__name__} {book.name}")
        possible = list(kind(text, chance))
        for defect in chance.sample(possible, min(each, len(possible))):
            before, old, after = text[: defect.start], text[defect.start : defect.end], text[defect.end :]
            line = before.count("\n") + 1
            new = list_new(check_text(before + defect.new + after, book.name), sound)
            severities = {finding.severity for finding in new if is_about(finding, defect, line)}
            outcome = "warned" if severities - {"note"} else "noted" if severities else "missed"
            change = f"{before[-60:]}{{{old[:40]} => {defect.new[:40]}}}{after[:30]}"
            yield Trial(kind.__name__, outcome, f"{book.name}:{line}: {change!r}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Plant defects in rulebooks, and count those that are found."
    )
    parser.add_argument("books", metavar="BOOK", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=5, help="trials of each kind in each book")
    parser.add_argument("--kind", action="append", choices=[kind.__name__ for kind in KINDS])
    parser.add_argument("--misses", action="store_true", help="list the defects that gave no warning")
    options = parser.parse_args()

    # A book makes many small objects, and collecting them often is slow.
    gc.set_threshold(200_000)
    by_kind: dict[str, Counter[str]] = defaultdict(Counter)
    by_book: dict[str, Counter[str]] = defaultdict(Counter)
    for book in options.books:
        for trial in run_trials(book, options.seed, options.each, options.kind or ()):
            by_kind[trial.kind][trial.outcome] += 1
            by_book[book.name][trial.outcome] += 1
            if options.misses and trial.outcome != "warned":
                print(trial.kind, trial.outcome, trial.description)

    print(f"{'':32} planted  warned   noted  missed")
    for name, counts in (by_kind | by_book | {"all": sum(by_book.values(), Counter())}).items():
        print(f"{name:32}{counts.total():8}{counts['warned']:8}{counts['noted']:8}{counts['missed']:8}")


if __name__ == "__main__":
    main()
