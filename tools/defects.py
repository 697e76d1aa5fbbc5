"""Mistakes that editors make, as changes to the text of a rulebook.

Nothing here uses Hexwright's reading of the book. A kind lists every place where its mistake could be made,
whether or not a program could then tell.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

NUMBER = r"[0-9]{1,3}(?:\.[0-9]{1,3})+"
# Tags, and Markdown's marks for headings and emphasis.
MARKUP = r"(?:<[^>\n]*>|[#*_ \t\f])*"
HEADING = re.compile(rf"^{MARKUP}\[?(?P<number>{NUMBER})[].]?{MARKUP}(?P<title>[^\W\d_a-z][^\n<]*)", re.M)
REFERENCE = re.compile(
    rf"(?<=\S)(?: ?[(\[（]| (?:[Ss]ee|[Rr]ule|[Cc]ase|[Ss]ection) |见 ?)(?P<number>{NUMBER})(?![0-9]|\.[0-9])"
)
LEADER = re.compile(r"(?:\. ?){4}|…{2}")
ITEM = re.compile(rf"^{MARKUP}\(?(?P<label>[0-9]|[a-hA-H])[.)]{MARKUP}[ \t].*\n", re.M)
BULLET = re.compile(rf"{MARKUP}(?:[-•]|&#x2022;|\(?[0-9a-h][.)])\s")
RANGE = re.compile(
    r"(?<![\w.,:/–-])(?P<low>[0-9]{1,2}) ?(?:[-–]|to) ?(?P<high>[0-9]{1,2})(?![\w/–-]|\.[0-9])"
)
COUNTS = ("two", "three", "four", "five", "six", "seven")
COUNT_BEFORE_LIST = re.compile(
    rf"\b(?P<count>{'|'.join(COUNTS)}) (?:\w+ )?\w+s\b[^.:\n]{{0,40}}:{MARKUP}$", re.M
)
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{5,}\b")
PLACEHOLDERS = ("X.X", "x.xx", "??", "0.0", "TBD", "XX", "Error! Reference source not found.")

# About a page of print, in characters.
PAGE = 4000
# Two ranges further apart than this many characters are not of one series.
RANGE_REACH = 200


class Defect(NamedTuple):
    """The text from `start` to `end` becomes `new`. `clue` is the section or the name that it is about."""

    start: int
    end: int
    new: str
    clue: str = ""


def list_headings(text: str) -> list[re.Match[str]]:
    """The lines that open with a section's number, less contents and any number that opens two lines."""
    headings = [match for match in HEADING.finditer(text) if not LEADER.search(match["title"])]
    numbers = [match["number"] for match in headings]
    uses = Counter(numbers)
    # A list of cards may open each line with a number and a value, as "10.2". A chapter has several sections.
    chapters = Counter(number.partition(".")[0] for number in numbers)
    return [
        match
        for match in headings
        if uses[match["number"]] == 1
        and (chapters[match["number"].partition(".")[0]] > 2 or match["number"].endswith(".0"))
    ]


def list_references(text: str) -> list[re.Match[str]]:
    """The references to sections that the book has."""
    headings = list(HEADING.finditer(text))
    numbers, starts = {match["number"] for match in headings}, {match.start("number") for match in headings}
    cited = [match for match in REFERENCE.finditer(text) if match["number"] in numbers]
    return [match for match in cited if match.start("number") not in starts]


def mistype(number: str, chance: Random) -> str:
    """The number with a digit changed, doubled or swapped with the next."""
    at = chance.choice([index for index, digit in enumerate(number) if digit.isdigit()])
    before, digit, after = number[:at], number[at], number[at + 1 :]
    slips = [before + chance.choice("123456789".replace(digit, "")) + after, before + digit * 2 + after]
    if after[:1].isdigit() and after[0] != digit:
        slips.append(before + after[0] + digit + after[1:])
    return chance.choice(slips)


def shift(number: str, chance: Random) -> str:
    """The number of the section before or after, on the same level."""
    if number.endswith(".0"):
        return shift(number.removesuffix(".0"), chance) + ".0"
    parent, dot, last = number.rpartition(".")
    return f"{parent}{dot}{int(last) + (chance.choice((-1, 1)) if int(last) > 1 else 1)}"


def mistype_reference(text: str, chance: Random) -> Iterator[Defect]:
    for match in list_references(text):
        yield Defect(*match.span("number"), mistype(match["number"], chance))


def leave_stale_reference(text: str, chance: Random) -> Iterator[Defect]:
    """A section was put in or taken out, and a reference keeps the old number."""
    for match in list_references(text):
        yield Defect(*match.span("number"), shift(match["number"], chance))


def leave_placeholder(text: str, chance: Random) -> Iterator[Defect]:
    for match in list_references(text):
        yield Defect(*match.span("number"), chance.choice(PLACEHOLDERS))


def repeat_heading_number(text: str, chance: Random) -> Iterator[Defect]:
    for before, match in pairwise(list_headings(text)):
        yield Defect(*match.span("number"), before["number"], match["number"])


def mistype_heading_number(text: str, chance: Random) -> Iterator[Defect]:
    for match in list_headings(text):
        yield Defect(*match.span("number"), mistype(match["number"], chance), match["number"])


def cut_cited_section(text: str, chance: Random) -> Iterator[Defect]:
    """A section is cut, and the references to it stay."""
    cited = {match["number"] for match in list_references(text)}
    for match, after in pairwise(list_headings(text)):
        has_subsections = after["number"].startswith(match["number"].removesuffix("0"))
        if match["number"] in cited and not has_subsections and after.start() - match.start() < PAGE:
            yield Defect(match.start(), after.start(), "", match["number"])


def leave_stale_contents(text: str, chance: Random) -> Iterator[Defect]:
    """An entry of the contents keeps an old number, or an old title."""
    entries = [match for match in HEADING.finditer(text) if LEADER.search(match["title"])]
    for match in entries:
        yield Defect(*match.span("number"), shift(match["number"], chance), match["number"])
        title = LEADER.split(match["title"])[0]
        other = LEADER.split(chance.choice(entries)["title"])[0]
        if other != title:
            yield Defect(match.start("title"), match.start("title") + len(title), other, match["number"])


def swap_pages(text: str, chance: Random) -> Iterator[Defect]:
    """Two pages change places. They are cut wherever a line ends."""
    headings = list_headings(text)
    for match in headings:
        start = text.find("\n", match.end() + chance.randrange(PAGE)) + 1
        middle = text.find("\n", start + PAGE) + 1
        end = text.find("\n", middle + PAGE) + 1
        if start and middle and end and end < headings[-1].start():
            yield Defect(start, end, text[middle:end] + text[start:middle])


def paste_twice(text: str, chance: Random) -> Iterator[Defect]:
    """The text under a short section's heading stands twice."""
    for match, after in pairwise(list_headings(text)):
        body = text[text.find("\n", match.end()) + 1 : after.start()]
        if PAGE / 20 < len(body) < PAGE / 2:
            yield Defect(after.start(), after.start(), body)


def list_item_pairs(text: str) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    for before, item in pairwise(ITEM.finditer(text)):
        if ord(item["label"]) == ord(before["label"]) + 1 and item.start() - before.start() < PAGE / 2:
            yield before, item


def repeat_step_label(text: str, chance: Random) -> Iterator[Defect]:
    for before, item in list_item_pairs(text):
        yield Defect(*item.span("label"), before["label"])


def cut_step(text: str, chance: Random) -> Iterator[Defect]:
    """A numbered or lettered step is cut, and those after it keep their labels."""
    for before, item in list_item_pairs(text):
        yield Defect(before.start(), item.start(), "")


def move_end_of_range(text: str, chance: Random) -> Iterator[Defect]:
    """Of two ranges that meet, such as 1-3 and 4-6, one is changed and the other is not."""
    for before, match in pairwise(RANGE.finditer(text)):
        rise = int(before["low"]) < int(before["high"]) == int(match["low"]) - 1 < int(match["high"]) - 1
        if rise and match.start() - before.end() < RANGE_REACH:
            yield Defect(*before.span("high"), str(int(before["high"]) + 1))
            low = str(int(match["low"]) + 1)
            yield Defect(match.start(), match.end() if low == match["high"] else match.end("low"), low)


def misspell_name(text: str, chance: Random) -> Iterator[Defect]:
    """A name that the book uses several times has a letter dropped, doubled or swapped, once."""
    words = set(re.findall(r"\w+", text))
    uses: dict[str, list[int]] = {}
    for match in NAME.finditer(text):
        uses.setdefault(match.group(), []).append(match.start())
    for name, starts in uses.items():
        if len(starts) >= 3 and name.lower() not in words:
            at = chance.randrange(1, len(name) - 1)
            before, letter, after = name[:at], name[at], name[at + 1 :]
            slips = (before + after, before + letter * 2 + after, before + after[0] + letter + after[1:])
            start, slip = chance.choice(starts), chance.choice(slips)
            if slip != name:
                yield Defect(start, start + len(name), slip, slip)


def lose_list(text: str, chance: Random) -> Iterator[Defect]:
    """All from a list to the end of its section is lost, as when text is copied."""
    for match, after in pairwise(list_headings(text)):
        colons = re.compile(rf":{MARKUP}\n+").finditer(text, match.end(), after.start())
        for colon in colons:
            if BULLET.match(text, colon.end()) and after.start() - colon.end() < PAGE / 2:
                yield Defect(colon.end(), after.start(), "")


def leave_stale_count(text: str, chance: Random) -> Iterator[Defect]:
    """A list has gained or lost an entry, and "three phases:" over it is as it was."""
    for match in COUNT_BEFORE_LIST.finditer(text):
        if BULLET.match(text[match.end() : match.end() + 200].lstrip()):
            at = COUNTS.index(match["count"])
            yield Defect(*match.span("count"), COUNTS[at - 1 if at else 1])


KINDS: tuple[Callable[[str, Random], Iterator[Defect]], ...] = (
    mistype_reference,
    leave_stale_reference,
    leave_placeholder,
    repeat_heading_number,
    mistype_heading_number,
    cut_cited_section,
    leave_stale_contents,
    swap_pages,
    paste_twice,
    repeat_step_label,
    cut_step,
    move_end_of_range,
    misspell_name,
    lose_list,
    leave_stale_count,
)
