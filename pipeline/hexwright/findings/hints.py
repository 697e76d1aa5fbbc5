"""What a maker may have meant by a name that is not known."""

import re
from collections.abc import Iterable

from hexwright.findings import Fix, Source

# A longer list is no help in a one-line hint.
_MOST_LISTED = 12
# A name may have one slip for each three letters, up to this many. Past that it is another name.
_MOST_SLIPS = 3
# Text that means the same in a cell and in YAML, whether or not it stands in quotes.
_NEEDS_NO_QUOTES = re.compile(r"\w(?:[\w ./()+-]*[\w.)+])?")


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known name that `word` most likely misspells."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = max(1, min(_MOST_SLIPS, (len(word) + 1) // 3))
    match = process.extractOne(
        word, list(known), scorer=OSA.distance, processor=str.casefold, score_cutoff=slips
    )
    if match is None:
        return None
    name, _distance, _index = match
    return name


def did_you_mean(word: str, known: Iterable[str]) -> str | None:
    """A hint that names the nearest known name, or all of them where they are few."""
    names = list(known)
    if match := nearest(word, names):
        return f"did you mean '{match}'?"
    if 0 < len(names) <= _MOST_LISTED:
        return f"known: {', '.join(names)}"
    if match := _find_by_words(word, names):
        return f"did you mean '{match}'?"
    return None


def _find_by_words(text: str, names: list[str]) -> str | None:
    """The one name that the text adds a word to, or leaves a word out of: "US dead" for "US dead pile"."""
    words = set(text.casefold().split())
    matches = []
    for name in names:
        own = set(name.casefold().split())
        if len(words ^ own) == 1 and words & own:
            matches.append(name)
    return matches[0] if len(matches) == 1 else None


def respell_whole_span(written: str, meant: str, at: Source) -> Fix | None:
    """A fix that puts `meant` for `written`, if that is all that the span of `at` holds."""
    span = at.span
    if span is None or span.line != span.end_line or span.end_column - span.column != len(written):
        return None
    return offer_respelling(at, meant)


def offer_respelling(at: Source, meant: str | None) -> Fix | None:
    """A fix that puts `meant` in place of a key, a value or a cell. None if that cannot safely be done."""
    if meant is None or at.span is None or not _NEEDS_NO_QUOTES.fullmatch(meant):
        return None
    return Fix(description=f"change it to '{meant}'", replacement=meant)
