"""References that were never filled in, or that a word processor has lost."""

import re
from collections.abc import Iterator
from functools import cache

from hexwright.checks.documents.spans import locate_text
from hexwright.documents.cues import compile_cues
from hexwright.documents.languages import find_language, match_words, narrow
from hexwright.documents.wording import look_back
from hexwright.findings import Finding
from hexwright.findings.checks import Check
from hexwright.model.document import Document

# "X.X" can be nothing else. "4.X" may mean all of chapter 4, "XX" a division and "??" a doubt, so they count
# only where a reference would stand.
_BLANK = re.compile(
    r"(?=[Xx?#_NnT0-9])(?<![A-Za-z0-9.?#_])"
    r"(?:(?P<dotted>(?P<mark>[Xx?#_Nn])(?P=mark){0,2}(?:\.(?:(?P=mark){1,3}|[YyZz]{1,2})){1,3})"
    r"|[0-9]{1,3}\.(?:\?{1,3}|[Xx]{2})|[Xx]{2,4}|\?{2,4}|TB[ACD]|TODO)(?![A-Za-z0-9?#_]|\.[0-9])"
)
# Every placeholder has one of these, and most blocks have none.
_TELLTALES = ("x.", "X.", "xx", "XX", ".?", "??", "#.", "_.", "n.n", "N.N", "TB", "TODO", "!", "Errore")
_PAGE = re.compile(r"\b(?:pages?|pp?\.|pg\.?) ?$", re.I)
# A text that explains its own numbering writes such as "in the form X.X".
_EXPLAINS_FORM = re.compile(
    r"\b(?:form|format|numbered|written|notation|such as|e\.g\.|like|version)\b[^.]*$"
)
_SIZE_OF_UNIT = re.compile(r"\b(?:division|corps|army|armies|brigade)s? ?\($", re.I)


def check_placeholders(document: Document, found: Check) -> Iterator[Finding]:
    """Findings for such as "see X.X". A placeholder of zeros is a number, and is found with those."""
    cue = compile_cues(find_language(document.blocks)).before_reference
    for block in document.blocks:
        text = narrow(block.text)
        if not any(map(text.__contains__, _TELLTALES)):
            continue
        blanks = [blank for blank in _BLANK.finditer(text) if _is_reference(blank, cue, block.kind == "row")]
        for match in (*blanks, *_compile_broken_field().finditer(text)):
            at = locate_text(document, block, *match.span())
            key = f"{document.file} {look_back(text, match.end(), reach=70)}"
            if match.re is _BLANK:
                yield found(
                    "{number} is a placeholder that was never filled in", at, number=match[0], key=key
                )
            else:
                yield found('"{text}" stands where a reference was lost', at, text=match[0], key=key)


@cache
def _compile_broken_field() -> re.Pattern[str]:
    # It is in the language of the word processor, which need not be that of the text.
    return re.compile(match_words("broken_field").replace("[ ]", " ?"))


def _is_reference(blank: re.Match[str], cue: re.Pattern[str], in_table: bool) -> bool:
    """Whether a blank stands where a section's number would."""
    before, after = (
        look_back(blank.string, blank.start(), reach=40),
        blank.string[blank.end() : blank.end() + 1],
    )
    if _EXPLAINS_FORM.search(before):
        return False
    if cue.search(before) or _PAGE.search(before):
        return True
    if in_table:
        return False
    is_in_brackets = before.endswith(("(", "[")) and after in (")", "]", ",", ";")
    return bool(blank["dotted"]) or (is_in_brackets and not _SIZE_OF_UNIT.search(before))
