"""The headings and captions by which a table is named."""

import re
from typing import NamedTuple

from hexwright.documents.lines import TextLine
from hexwright.documents.wording import is_title
from hexwright.formats.words import fold
from hexwright.model.section_numbers import NUMBER

_SECTION = re.compile(rf"[\[(§]?(?P<number>{NUMBER})[\]).]?(?: (?![a-z0-9])|$)")
_CHAPTER = re.compile(r"\[?(?P<number>[0-9]{1,2}|[A-Z]|[IVX]{2,4})(?:[.)\]] |(?<=[0-9]) (?=[A-Z]))")
_CAPTION = re.compile(
    r"(?:table|chart|figure|appendix|tab\.|fig\.) (?:[0-9][0-9.a-z-]*|[A-Z]|[IVX]+)(?:[:.] ?| [-–—] | |$)",
    re.I,
)
_NAMES_TABLE = re.compile(r"\b(?:table|chart|schedule)\b", re.IGNORECASE)
_NAMES_LIST = re.compile(r"set[- ]?up|deployment|reinforcements|order of battle|scenario", re.IGNORECASE)
_RUN_IN = re.compile(r"(?P<title>[^:.]{2,70})[:.] ")
_LAST_BRACKETS = re.compile(r"(?P<before>.+?) ?[(\[](?P<inside>[^()\[\]]+)[)\]]")
_LONGEST_TITLE = 110
_MOST_PLAIN_WORDS = 8
# The ranks of titles that the file does not mark as headings, whose levels are 1 to 6.
_NUMBERED, _CAPITALS, _BOLD, _PLAIN = range(7, 11)


class PrintedTitle(NamedTuple):
    name: str  # without its number. A numbered rule may have none
    number: str
    rank: int  # the lower, the more it heads
    place: int  # among the document's lines
    line: TextLine

    @property
    def is_sure(self) -> bool:
        """Whether it opens a section, and is not only a short line."""
        return self.rank <= _NUMBERED

    @property
    def is_numbered_caption(self) -> bool:
        return bool(_CAPTION.match(self.line.text))

    @property
    def names_table(self) -> bool:
        return self.is_numbered_caption or bool(_NAMES_TABLE.search(self.name))

    @property
    def names_list(self) -> bool:
        return bool(_NAMES_LIST.search(self.name))

    @property
    def short_name(self) -> str:
        """Its name without a last remark in brackets."""
        brackets = _LAST_BRACKETS.fullmatch(self.name)
        return brackets["before"] if brackets else self.name

    def list_spellings(self) -> set[str]:
        """All that it may be called, as `fold_title` spells it."""
        spellings = [self.name, self.short_name, self.line.text[:_LONGEST_TITLE], self.number]
        spellings += [f"{self.number} {name}" for name in (self.name, self.short_name)]
        if (brackets := _LAST_BRACKETS.fullmatch(self.name)) and brackets["inside"].isupper():
            spellings.append(brackets["inside"])
        if caption := _CAPTION.match(self.line.text):
            spellings.append(caption.group())
        return set(map(fold_title, spellings)) - {""}

    def is_ended_by(self, later: "PrintedTitle") -> bool:
        """Whether a later title lies outside its section."""
        if self.number and later.number:
            stem = self.number.removesuffix(".0")
            stem += "" if "." in stem else "."
            return not later.number.startswith(stem) or later.number == self.number
        # A converter makes a heading of any bold lead-in.
        if self.is_sure and later.line.text.endswith((":", " of")):
            return False
        return later.rank <= self.rank


def fold_title(title: str) -> str:
    """A title without its letter case, its article and its marks."""
    return re.sub(r"^the |(?<![0-9])\.|\.(?![0-9])|[^\w.]", "", fold(title)) or fold(title)


def is_set_apart(line: TextLine) -> bool:
    """Whether a line is surely a heading or a caption."""
    return bool(line.heading or _SECTION.match(line.text) or _NAMES_TABLE.search(line.text))


def parse_title(line: TextLine, place: int) -> PrintedTitle | None:
    """The title that a line may be, or with which it opens a numbered rule."""
    text = f"{line.marker} {line.text}" if line.marker[:1].isalnum() else line.text
    is_styled = line.is_styled or text.isupper()
    if line.figure or line.glued:
        return None
    if numbered := _SECTION.match(text) or (is_styled and _CHAPTER.match(text)):
        name = _find_rule_title(text[numbered.end() :], line.is_styled)
        return PrintedTitle(name, numbered["number"], line.heading or _NUMBERED, place, line)
    if len(text) > _LONGEST_TITLE or (line.marker and not line.is_styled):
        return None
    caption = _CAPTION.match(text)
    name = text[caption.end() if caption else 0 :].rstrip(":. ") or text
    if line.heading:
        return PrintedTitle(name, "", line.heading, place, line)
    if not (caption or _may_be_title(text)):
        return None
    rank = _BOLD if line.bold or caption else _PLAIN
    return PrintedTitle(name, "", _CAPITALS if text.isupper() else rank, place, line)


def _find_rule_title(text: str, is_styled: bool) -> str:
    """The title in what follows a rule's number, or "" if it has none."""
    if len(text) <= _LONGEST_TITLE and (is_styled or _may_be_title(text)):
        return text.rstrip(":. ")
    run_in = _RUN_IN.match(text)
    if run_in and is_title(run_in["title"]):
        return run_in["title"]
    return ""


def _may_be_title(text: str) -> bool:
    brackets = _LAST_BRACKETS.fullmatch(text)
    name = (brackets["before"] if brackets else text).removesuffix(":")
    if not name or name[0].islower() or ": " in name or name.endswith((",", ";")):
        return False
    if not any(map(str.isalpha, name)):
        return False
    return is_title(name) or (len(name.split()) <= _MOST_PLAIN_WORDS and not name.endswith("."))
