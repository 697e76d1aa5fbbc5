"""The numbering of a map whose labels are text, as they often are in a PDF."""

import contextlib
import re
from collections.abc import Collection, Iterable

from hexwright.board.lattice import Cell, Layout, Point
from hexwright.findings import CallError
from hexwright.scan.naming import NamedGrid, name_grid

_LABEL = re.compile(r"[0-9]{4}|[0-9]{1,2}[.-][0-9]{1,2}|[A-Z]{1,2}[0-9]{1,2}")
# Some maps label only every fifth column, but years and heights are fewer than this.
_FEWEST_LABELS = 12
# Of the words that look like labels. The rest may be years, or numbers of rules.
_MOSTLY = 0.85
# How many sets of labels are tried, since any one of them may be such a word.
_TRIES = 3


def read_numbering_off_print(
    layout: Layout, printed: Collection[Cell], words: Iterable[tuple[str, Point]]
) -> NamedGrid | None:
    """The numbering that nearly all the labels agree with, or None. Each word comes with its centre."""
    labels = [
        (text, point) for text, point in words if _LABEL.fullmatch(text) and layout.cell_at(*point) in printed
    ]
    if len(labels) < _FEWEST_LABELS:
        return None
    labels.sort(key=lambda label: layout.cell_at(*label[1]))
    for attempt in range(_TRIES):
        places = (attempt, len(labels) // 3 + attempt, len(labels) * 2 // 3 - attempt, -1 - attempt)
        with contextlib.suppress(CallError):
            named = name_grid(layout, set(printed), dict(labels[place] for place in places))
            agreeing = sum(named.grid.label_at(*point) == text for text, point in labels)
            if agreeing >= _MOSTLY * len(labels):
                return named._replace(to_confirm=[], guessed_padding=None)
    return None
