"""References to a lettered case or step that is not there."""

import re
from collections.abc import Iterator
from string import ascii_lowercase

from hexwright.checks.documents.document_set import DocumentInSet
from hexwright.checks.documents.severity import soften_unless
from hexwright.checks.documents.spans import locate_reference, locate_text
from hexwright.checks.documents.step_labels import find_step_labels
from hexwright.documents.languages import find_language, list_words
from hexwright.findings import Finding
from hexwright.findings.checks import Check
from hexwright.model.document import Document

# "(c)", "c)" or "C.", anywhere in a rule.
_CASE_LABEL = re.compile(r"(?<![\w.’'])(?P<letter>[a-zA-Z])(?:[)\]]|[.:](?!\S))")
_BULLET = re.compile(r"^[^\w\s(]", re.M)
# "Step J". I, V and X may be Roman numbers.
_LETTER_AFTER_WORD = re.compile(r" (?P<letter>[B-HJ-UWYZ])(?![\w’'/-]|\.\w)")
# A word names the lettered steps if this many of them have it in their titles.
_FEWEST_NAMED_STEPS = 2
_LONGEST_TITLE = 60


def check_lettered_cases(subject: DocumentInSet, found: Check) -> Iterator[Finding]:
    """Findings for such as 4.2d, where 4.2 is there and has no case d."""
    for reference, book, section in subject.references:
        stem, letter = reference.number[:-1], reference.number[-1]
        if not letter.islower() or book is None or section is None or book.sections[section].number != stem:
            continue
        text = subject.get_topics(book).join_text(section)
        letters = {match["letter"].lower() for match in _CASE_LABEL.finditer(text)}
        letters.update(re.findall(rf"^\W*{re.escape(stem)}\.?([a-z])\b", text, re.M))
        # Bullets may be cited by the letters that they would have.
        if letter in letters or len(_BULLET.findall(text)) > ascii_lowercase.index(letter):
            continue
        has_cases = {"a", "b"} <= letters
        last = next((each for each in reversed(ascii_lowercase) if {*_list_up_to(each)} <= letters), "")
        yield found(
            "{section} has no case {letter}",
            locate_reference(subject.document, reference),
            section=stem,
            letter=letter,
            hint=f"its cases end at {last}" if has_cases else None,
            related=[(book.source(book.sections[section]), f"{stem} is here")],
            severity=soften_unless(has_cases),
        )


def _list_up_to(letter: str) -> str:
    return ascii_lowercase[: ascii_lowercase.index(letter) + 1]


def check_cited_steps(document: Document, found: Check) -> Iterator[Finding]:
    """Findings for such as "Step J", in a text whose steps are lettered and have no J."""
    labels = [label for label in find_step_labels(document) if label.sign.isalpha()]
    letters = {label.sign.upper() for label in labels}
    titles = [document.blocks[label.block].text[:_LONGEST_TITLE].lower() for label in labels]
    words = tuple(
        word
        for word in list_words("step", find_language(document.blocks))
        if sum(word in title for title in titles) >= _FEWEST_NAMED_STEPS
    )
    if not words:
        return
    for block in document.blocks:
        for match in _LETTER_AFTER_WORD.finditer(block.text):
            if match["letter"] in letters:
                continue
            start = block.text.rfind(" ", 0, match.start()) + 1
            name = block.text[start : match.end()].lstrip("([")
            if name[:-2].lower() in words:
                yield found(
                    "there is no {step}", locate_text(document, block, *match.span("letter")), step=name
                )
