"""Lines to blocks: finds markers, and undoes hard wraps and hyphenation."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.documents.errata import opens_revision
from hexwright.documents.lines import SOFT_HYPHEN, Line
from hexwright.documents.wording import SCOPE, chapter_opening, is_finished, is_title, opening
from hexwright.model.document import BlockKind
from hexwright.model.section_numbers import NUMBER, is_next

_LEADER = re.compile(r"(?:\. ?){4,} ?[0-9ivx]{1,4}$|…{2,}[. ]*[0-9]{1,4}$")
# An entry of the contents that was wrapped before its dots, or run into the next.
_JOINED_ENTRY = re.compile(rf"{NUMBER} [^.]{{1,80}}\.{{8,}} ?[0-9]{{1,3}}(?: |$)")
_BULLET = re.compile(r"([•●○◦▪■□‣·➢✓]) ?|([-–—*+]) (?=\S)|(o) (?=[^a-z]|[a-z]{2})")
_ORDINAL = re.compile(
    r"(\(?(?:[0-9]{1,2}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})\)|(?:[0-9]{1,2}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})\.) "
)
_MARK_END = r" ?#?[0-9]{0,3}(?: ?[:)\]]|\.(?![0-9])| [-–—] ) ?"
_QUESTION = re.compile(rf"(?:[0-9]{{0,3}}Q|Question|QUESTION){_MARK_END}")
_ANSWER = re.compile(rf"(?:[0-9]{{0,3}}A|Ans|Answer|ANSWER){_MARK_END}")
_CITED_FIRST = re.compile(rf"[(\[]?{NUMBER}[)\]:.]? (?=Q)")
_LABEL = re.compile(r"[A-Z][\w’'/-]*(?: [A-Z0-9(][\w’'/)-]*){0,4}:(?: |$)")
_HANGING = re.compile(
    r"(?:[,(\[&/=+×]|\b(?:[Tt]he|an|of|to|in|on|at|by|and|or|for|with|from|per|under|than|through|is|are|that"
    r"|[Ss]ee|also|rules?|section|case)|\w (?:a|Rule|Section|Case))$"
)
_CITING = re.compile(
    r"(?:[,(\[]|\b(?:see(?: also)?|to|in|of|per|under|by|with|from|and|or)(?: rules?| sections?| cases?)?)$",
    re.I,
)
_FOOTNOTE_MARK = re.compile(r"\[[0-9]{1,2}\]")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# No page is wider than this, so a longer line is a whole paragraph.
_WIDEST = 150
# Joining is slow in a longer paragraph, and no rule is that long.
_LONGEST = 20_000


@dataclass(slots=True)
class Draft:
    """A block in the making."""

    kind: BlockKind
    text: str
    head: Line
    marker: str = ""
    depth: int = 0
    wraps: list[tuple[int, int | None, str | None]] = field(default_factory=list)


class _Ending(NamedTuple):
    """How a line ends."""

    finished: bool  # with a sentence's last mark
    hanging: bool  # with a word or sign that needs another after it
    full: bool  # at the right margin


def paragraphs(lines: list[Line]) -> list[Draft]:
    words = Counter(_WORD.findall(" ".join(line.text for line in lines).lower()))
    widths = _wrap_widths(lines)
    announced = _announced(lines)
    drafts: list[Draft] = []
    last_number = "0"
    for index, line in enumerate(lines):
        draft = _draft(line, drafts)
        # A reference to the rule that comes next does not get the benefit of its number's fitting.
        after = "" if index in announced else last_number
        if drafts and _continues(drafts[-1], lines[index - 1], draft, widths[index - 1], after):
            _join(drafts[-1], line, words)
        else:
            drafts.append(draft)
            if opened := opening(draft.text, last_number) or chapter_opening(
                line.text if line.text.isupper() else ""
            ):
                last_number = opened[0]
    for draft in drafts:
        draft.text = draft.text.removesuffix(SOFT_HYPHEN)
        if _JOINED_ENTRY.match(draft.text):
            draft.kind = "contents"
    _nest(drafts)
    return drafts


def _announced(lines: list[Line]) -> set[int]:
    """Lines whose number follows words such as "go to", and opens another line further on."""
    numbers = {at: opened[0] for at, line in enumerate(lines) if (opened := opening(line.text))}
    last = {number: at for at, number in numbers.items()}
    return {
        at
        for at, number in numbers.items()
        if 0 < at < last[number] and _CITING.search(lines[at - 1].text[-25:])
    }


def _draft(line: Line, before: list[Draft]) -> Draft:
    text = line.text
    if line.figure or line.cells:
        return Draft("figure" if line.figure else "row", text, line)
    if _LEADER.search(text[-20:]):
        return Draft("contents", text, line, line.marker)
    listed = None if line.marker else _BULLET.match(text) or _ORDINAL.match(text)
    inner = text[listed.end() :] if listed else text
    for outer, rest in ((line.marker, text), (listed[0] if listed else line.marker, inner)):
        if exchange := _exchange(rest, before):
            kind, mark = exchange
            number = outer.strip() if outer[:1].isalnum() else ""
            return Draft(kind, rest[len(mark) :], line, f"{number} {mark}".strip())
    if (cited := _CITED_FIRST.match(inner)) and (asked := _QUESTION.match(inner, cited.end())):
        return Draft("question", cited[0] + inner[asked.end() :], line, asked[0].strip())
    if line.heading:
        return Draft("heading", f"{line.marker} {text}".strip(), line)
    if line.marker or listed:
        return Draft("item", inner, line, listed[0].strip() if listed else line.marker)
    return Draft("paragraph", text, line)


def _exchange(text: str, before: list[Draft]) -> tuple[BlockKind, str] | None:
    """Whether a question or an answer opens here, and its mark. "Q." and "A." also letter a list's items."""
    lettered = text[1:2] in (".", ")")
    if (asked := _QUESTION.match(text)) and not (lettered and before and before[-1].marker[:1] == "P"):
        return "question", asked[0]
    recent = before[-1:] if lettered else before[-8:]
    if (told := _ANSWER.match(text)) and any(draft.kind == "question" for draft in recent):
        return "answer", told[0]
    return None


def _wrap_widths(lines: list[Line]) -> list[int]:
    """For each line, the width at which the text around it is wrapped, or 0 where it is not."""
    broken = [
        len(line.text)
        if 20 <= len(line.text) <= _WIDEST
        and after.text[:1].islower()
        and not (
            after.marker or after.glued or line.cells or _ORDINAL.match(after.text) or after.text[:2] == "o "
        )
        and not is_finished(line.text)
        else 0
        for line, after in zip(lines, [*lines[1:], Line("")], strict=True)
    ]
    known = sorted(filter(None, broken))
    narrow = len(known) >= 3 and all(len(line.text) <= _WIDEST or line.cells for line in lines)
    throughout = known[len(known) // 2] if narrow or len(known) > len(lines) / 8 else 0
    widths = []
    for index in range(len(lines)):
        near = sorted(filter(None, broken[max(0, index - 6) : index + 7]))
        widths.append(near[len(near) // 2] if len(near) >= 2 else throughout)
    return widths


def _continues(draft: Draft, above: Line, new: Draft, width: int, last_number: str) -> bool:
    """Whether a line goes on from the one above. `width` is that of the wrapped text around it, or 0."""
    line = new.head
    if draft.kind in ("row", "figure", "contents") or new.kind in ("row", "figure"):
        return False
    if len(draft.text) > _LONGEST:
        return False
    if line.glued:
        return True
    if _FOOTNOTE_MARK.fullmatch(line.text) or (
        _FOOTNOTE_MARK.fullmatch(above.text) and line.text[0].islower()
    ):
        return True
    if line.marker or new.kind in ("question", "answer", "contents"):
        return False
    if not draft.text:
        return new.kind == "paragraph" and not opening(line.text)
    end = _Ending(
        finished=is_finished(above.text),
        hanging=bool(_HANGING.search(above.text[-12:])),
        full=0 < width * 0.8 <= len(above.text) <= _WIDEST,
    )
    if opened := opening(line.text, last_number):
        return _is_wrapped_reference(above, line, opened, end, last_number)
    if new.kind == "item":
        return bool(width) and _is_wrapped_number(draft, above, new, end)
    if above.heading or line.heading:
        return _continues_heading(above, line, end)
    if draft.kind == "question" and not (end.finished or line.gap) and line.text.endswith("?"):
        return True
    if opens_revision(line.text, above.text):
        return False
    if not draft.wraps and (opened := opening(above.text)):
        if not opened[1]:
            return not line.gap
        runs_on = line.text[0].islower() or end.hanging or ":" in opened[1][:-1] or above.text[-1] == "-"
        if is_title(opened[1]) and not runs_on:
            return False
    return _continues_prose(draft, above, line, end, width)


def _is_wrapped_reference(above: Line, line: Line, opened: tuple[str, str], end: _Ending, last: str) -> bool:
    number, rest = opened
    if line.gap or line.heading or above.heading or end.finished or (line.bold and not above.bold):
        return False
    closes = line.text.startswith((f"{number}.", f"{number})", f"({number})", f"[{number}]."))
    if last and is_next(last, number):
        return (closes and (end.hanging or (end.full and line.text[0] in "(["))) or (
            rest[:1].islower() and (end.hanging or end.full)
        )
    return end.hanging or (
        end.full and (closes or not rest or rest[0] == "(" or is_finished(rest)) and not line.bold
    )


def _is_wrapped_number(draft: Draft, above: Line, new: Draft, end: _Ending) -> bool:
    """A wrapped sentence can put "3. Then" or "– but" at the start of a line."""
    if new.head.gap or above.heading or new.marker.strip("().") in ("1", "a", "A", "i", "I"):
        return False
    if not new.marker[0].isalnum() and new.marker[0] not in "(+–—":
        return False
    if draft.kind == "item" and _style(draft.marker) == _style(new.marker):
        return False
    return end.hanging or (end.full and not end.finished and not is_title(new.text))


def _continues_heading(above: Line, line: Line, end: _Ending) -> bool:
    """Headings wrap too, and converters take the first or last line of a paragraph for one."""
    if line.gap or end.finished:
        return False
    lower = line.text[0].islower()
    if above.heading and line.heading:
        return above.heading == line.heading and (end.hanging or lower or bool(line.page))
    return end.full and (lower if above.heading else line.text.endswith("."))


def _continues_prose(draft: Draft, above: Line, line: Line, end: _Ending, width: int) -> bool:
    lower, last = line.text[0].islower() or bool(re.match(r"[(\[][0-9]+\.", line.text)), above.text[-1]
    if line.gap:
        return lower and not end.finished and (end.hanging or len(above.text) > 40)
    if width and end.full and draft.text.rfind("(", -80) > draft.text.rfind(")", -80) and last != ".":
        return True
    # A heading may end in a word such as "rules", which otherwise asks for more.
    short = len(above.text) < width * 0.6 and last.isalpha() and not draft.wraps
    if line.text[0].isupper() and (short or (last in ")]" and SCOPE.search(draft.text[-200:]))):
        return False
    if not end.finished and (end.hanging or last in f"-{SOFT_HYPHEN}"):
        return bool(width) or lower or last in "+=×" or (last != "," and 45 <= len(above.text) <= _WIDEST)
    if lower and width:
        return end.full or not end.finished
    if lower:
        return not end.finished and len(above.text) >= 30 and last != ";"
    labelled = _LABEL.match(line.text) and (end.finished or line.text[-1] == ":")
    if not end.full or labelled or (line.bold and not above.bold and not is_finished(line.text)):
        return False
    if not end.finished:
        titled = draft.kind == "paragraph" and not draft.wraps and is_title(above.text.partition(" (")[0])
        return not titled or line.text[0] == "(" or is_title(line.text.partition(" (")[0])
    # A sentence may end with its line by chance, but only if the next word had no room there.
    had_room = len(above.text) + len(line.text.split()[0]) < width * 0.95
    heading = (len(line.text) < width * 0.8 and not is_finished(line.text)) or (
        is_title(line.text.partition(" (")[0]) and line.text[-1] not in ".,"
    )
    return not (had_room or heading or last == ":")


def _style(marker: str) -> str:
    return re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", re.sub("[0-9]+", "1", marker)))


def _join(draft: Draft, line: Line, words: Counter[str]) -> None:
    text = draft.text
    if text.endswith(SOFT_HYPHEN):
        text = text[:-1]
    elif text.endswith("-") and text[-2:-1].isalnum():
        if _is_split_word(text, line.text, words):
            text = text[:-1]
        elif re.match(r"(?:and|or) ", line.text):
            text += " "
    elif text and not (text.endswith(("/", "–")) and text[-2:-1].isalnum()):
        text += " "
    if draft.kind == "heading" and not line.heading:
        draft.kind = "paragraph"
    draft.wraps.append((len(text), line.line, line.where))
    draft.text = text + line.text


def _is_split_word(before: str, after: str, words: Counter[str]) -> bool:
    """Whether a hyphen at a line's end is the printer's. The rest of the document is the dictionary."""
    left, right = re.search(r"([^\W\d_]+)-$", before[-40:]), re.match(r"[^\W\d_]+", after)
    if not left or not right or (right[0][0].isupper() and not left[1].isupper()):
        return False
    start, end = left[1].lower(), right[0].lower()
    whole, hyphenated = words[start + end], words[f"{start}-{end}"]
    if whole or hyphenated:
        return whole >= hyphenated
    return not (start == "non" or (min(len(start), len(end)) > 2 and min(words[start], words[end]) > 2))


def _nest(drafts: list[Draft]) -> None:
    """An item lies one level down when its indent or its kind of marker is new to the list."""
    levels: list[tuple[int, str]] = []
    for draft in drafts:
        if draft.kind != "item":
            if not levels or draft.head.indent <= levels[0][0]:
                levels = []
            continue
        style = _style(draft.marker)
        indent = draft.head.indent
        same = [
            depth for depth, level in enumerate(levels) if level[1] == style and abs(level[0] - indent) < 2
        ]
        if same:
            del levels[same[0] :]
        levels = [level for level in levels if level[0] < indent + 2][:8]
        draft.depth = len(levels)
        levels.append((indent, style))
