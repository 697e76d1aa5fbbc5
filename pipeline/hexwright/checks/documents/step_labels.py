"""The letters and numbers that label the steps of a list, as items or as headings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.documents.languages import match_words, narrow
from hexwright.model.document import Block, Document

_COUNT = r"[0-9]{1,2}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4}"
_MARKED = re.compile(rf"(?P<before>\(?)(?P<count>{_COUNT})(?P<after>[.)])(?: |$)")
_WORDED = re.compile(
    rf"(?P<before>{match_words('step')} ?)(?P<count>{_COUNT})(?P<after>)(?:[.:)](?![0-9])| [-–—]|$)"
)
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + unit for tens in ("", "x", "xx", "xxx") for unit in _UNITS]
_LONGEST_LABEL = 20


class StepLabel(NamedTuple):
    block: int
    before: str  # a bracket, or a word such as "Step "
    sign: str  # the letter or the number
    after: str
    is_roman: bool

    @property
    def style(self) -> tuple[str, str, str]:
        """What the labels of one list share."""
        return self.before.lower(), self.spell(1), self.after

    @property
    def value(self) -> int:
        if self.is_roman:
            return _ROMAN.index(self.sign.lower())
        return int(self.sign) if self.sign.isdigit() else ord(self.sign.lower()) - ord("a") + 1

    def spell(self, value: int) -> str:
        """The count that has this value, in the style of this one."""
        if self.sign.isdigit():
            return str(value)
        count = _ROMAN[value % len(_ROMAN)] if self.is_roman else chr(ord("a") + value - 1)
        return count.upper() if self.sign.isupper() else count


def find_step_labels(document: Document) -> Iterator[StepLabel]:
    """Each label that opens a block, other than the numbers of chapters."""
    numbered = {section.block for section in document.sections if section.number}
    last_letter = ""
    for index, block in enumerate(document.blocks):
        if index in numbered or not (match := _match_label(block)):
            continue
        count = match["count"].lower()
        # After h, i is a letter.
        is_roman = count in _ROMAN and (len(count) > 1 or last_letter != chr(ord(count) - 1))
        if count.isalpha() and not is_roman:
            if len(count) > 1:
                continue
            last_letter = count
        yield StepLabel(index, match["before"], match["count"], match["after"], is_roman)


def _match_label(block: Block) -> re.Match[str] | None:
    if block.kind not in ("item", "heading", "paragraph"):
        return None
    # Converters write "\1." to keep Markdown from making a list.
    opening = narrow(block.text[:_LONGEST_LABEL]).removeprefix("\\")
    return _MARKED.match(block.marker) or _WORDED.match(opening) or _MARKED.match(opening)
