"""Lists whose letters or numbers repeat, or skip."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.step_labels import StepLabel, find_step_labels
from hexwright.checks.documents.topics import find_rule
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.document import Document

# A list that skips more than this is a choice from a longer one, such as some of the cards.
_LONGEST_SKIP = 2
# A label may go on from any of this many before it, since lists of one style are nested and interrupted.
_MOST_OPEN_LISTS = 12
# Two labels with more blocks than this between them are not surely of one list.
_MOST_BLOCKS_BETWEEN = 40
# A list with more faults than this skips on purpose.
_MOST_FAULTS = 2
# A longer list is more likely one of cards or events.
_MOST_STEPS = 20
# Letters that look like figures are often left out.
_SKIPPED_LETTERS = ("i", "l", "o")


@check("misnumbered-step", "warning", Input.DOCUMENT, on=Document)
def misnumbered_step(document: Document, found: Check) -> Iterator[Finding]:
    """A letter or a number in a list of steps stands twice, or is skipped.

    A step was added or cut, and the others were not relabelled. Readers cannot tell whether one is missing.
    It is a note in a list of more than twenty. A list that skips in several places is taken to mean it.

    Example:
        $ hexwright check rules.txt
        == rules.txt
        A turn has these steps:
        A. Check supply.
        B. Move.
      - B. Fight.
      + C. Fight.
        D. Rally.
    """
    by_style: dict[tuple[str, str, str], list[StepLabel]] = defaultdict(list)
    for label in find_step_labels(document):
        by_style[label.style].append(label)
    for labels in by_style.values():
        yield from _StepList(document, labels, found).check()


class _StepList:
    """All the labels of one style in a document."""

    def __init__(self, document: Document, labels: list[StepLabel], found: Check) -> None:
        self._document = document
        self._labels = labels
        self._found = found

    def check(self) -> Iterator[Finding]:
        faults: dict[int, list[str]] = {}  # the missing counts, or none for a repeat
        expected: list[int] = []  # the values that would go on with an open list
        for position, label in enumerate(self._labels):
            is_repeat = self._is_repeat(position)
            if label.value in expected and not is_repeat:
                expected.remove(label.value)
            elif is_repeat:
                faults[position] = []
                # It may stand for the next value, which the list then goes on from.
                expected.append(label.value + 2)
                continue
            elif missing := self._list_missing(position):
                faults[position] = missing
            elif label.value == 1 and self._starts_afresh(position):
                expected.clear()
            expected = [*expected[-_MOST_OPEN_LISTS:], label.value + 1]

        places = {position: self._labels[position].block for position in faults}
        for position, missing in faults.items():
            nearby = [
                places.get(other) for other in range(position - _MOST_OPEN_LISTS, position + _MOST_OPEN_LISTS)
            ]
            in_list = sum(
                abs(block - places[position]) <= _MOST_BLOCKS_BETWEEN for block in nearby if block is not None
            )
            if in_list <= _MOST_FAULTS:
                yield self._report(position, missing, self._labels[position].value <= _MOST_STEPS)

    def _get_neighbour(self, position: int, step: int) -> StepLabel | None:
        """The label before or after this one, if it is near enough to be of its list."""
        if not 0 <= position + step < len(self._labels):
            return None
        label, other = self._labels[position], self._labels[position + step]
        is_near = abs(label.block - other.block) <= _MOST_BLOCKS_BETWEEN
        return other if is_near and self._find_rule(label) == self._find_rule(other) else None

    def _find_rule(self, label: StepLabel) -> int | None:
        """The numbered section that the label stands in."""
        return find_rule(self._document, self._document.blocks[label.block])

    def _starts_afresh(self, position: int) -> bool:
        """Whether a first label opens a list that is not inside another of its style."""
        return self._get_neighbour(position, -1) is None

    def _is_repeat(self, position: int) -> bool:
        label, before = self._labels[position], self._get_neighbour(position, -1)
        if before is None or before.value != label.value:
            return False
        block, other = self._document.blocks[label.block], self._document.blocks[before.block]
        if (block.text and block.text in other.text) or (block.depth > other.depth and label.value == 1):
            return False
        if label.value > 1:
            # An inner list may end with the value that the outer one goes on with.
            return block.depth >= other.depth or self._is_followed_by(position, label.value + 2)
        # Markdown numbers "1. 1. 1." by itself, and a list may have only one item.
        is_pair = label.block == before.block + 1 and not label.sign.isdigit()
        return self._is_followed_by(position, 3) or (is_pair and not self._get_neighbour(position, 1))

    def _is_followed_by(self, position: int, value: int) -> bool:
        after = self._get_neighbour(position, 1)
        return after is not None and after.value == value

    def _list_missing(self, position: int) -> list[str]:
        """The counts that are skipped before this label, unless they stand inside the text there."""
        label, before = self._labels[position], self._get_neighbour(position, -1)
        if before and before.value < label.value:
            last_value, start = before.value, before.block
        elif self._opens_list(position):
            last_value, start = 0, max(0, label.block - _MOST_BLOCKS_BETWEEN)
        else:
            return []
        counts = [label.spell(value) for value in range(last_value + 1, label.value)]
        # A list in two columns may have been read across them.
        after = self._get_neighbour(position, 1)
        comes_later = after is not None and after.value > 1 and after.sign in counts
        if len(counts) > _LONGEST_SKIP or comes_later:
            return []
        blocks = self._document.blocks[start : label.block + 1]
        if not last_value:
            # Another section's list has a first label of its own.
            blocks = tuple(
                block for block in blocks if find_rule(self._document, block) == self._find_rule(label)
            )
        text = " ".join(f"{block.marker} {block.text}" for block in blocks)
        if not label.is_roman:
            counts = [count for count in counts if count.lower() not in _SKIPPED_LETTERS]
        mark = re.escape(label.after)
        return [count for count in counts if not re.search(rf"(?<![\w.]){count}{mark}(?![0-9])", text, re.I)]

    def _opens_list(self, position: int) -> bool:
        """Whether it is the second label, and stands where the first would, as after a colon."""
        label = self._labels[position]
        if label.value != 2 or not label.block or self._has_first_in_parts(label):
            return False
        is_announced = self._document.blocks[label.block - 1].text.endswith((":", "："))
        return is_announced or self._is_followed_by(position, 3)

    def _has_first_in_parts(self, label: StepLabel) -> bool:
        """Whether the first step stands in parts, such as "Ia." and "Ib.", anywhere before the label."""
        part = re.compile(rf"(?:{label.spell(1)}|1)[a-c]{re.escape(label.after)} ")
        return any(part.match(block.text) for block in self._document.blocks[: label.block])

    def _report(self, position: int, missing: list[str], is_sure: bool) -> Finding:
        label, before = self._labels[position], self._get_neighbour(position, -1)
        block = self._document.blocks[label.block]
        at = self._document.source(block)
        report = partial(
            self._found,
            step=label.sign,
            key=f"{self._document.file} {label.sign} {block.text[:80]}",
            severity=soften_unless(is_sure),
        )
        if before is None or before.value > label.value or (missing and before.value == label.value):
            return report("the list starts at {step}, with no {missing}", at, missing=missing)
        related = [(self._document.source(self._document.blocks[before.block]), f"{before.sign} is here")]
        if missing:
            return report(
                "{step} follows {before}, with no {missing: or } between them",
                at,
                before=before.sign,
                missing=missing,
                related=related,
            )
        hint = f"it should probably be {label.spell(label.value + 1)}"
        return report("{step} stands twice in this list", at, hint=hint, related=related)
