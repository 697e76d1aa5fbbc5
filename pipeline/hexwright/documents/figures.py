"""The figures that a text states, each with the words that tell what it is a figure of."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from hexwright.documents import measures
from hexwright.documents.numerals import Bound, Numeral, find_bound, find_numerals
from hexwright.documents.terms import gather_terms, list_terms
from hexwright.documents.wording import Sentence, look_back, split_sentences

_PART_END = re.compile(r"; |, (?:and|but|so) | (?:but|while|whereas) ")
_CLAUSE_END = re.compile(r", | and |[()]")
# In "turn 3" or "days 2 to 4", the word before the figure says what it is.
_LABEL = re.compile(
    r"\b(turn|gt|day|week|round|phase|level|tech|step|rule|case|section|page|table|chart|hex|card|no|vol)"
    r"(?:e?s|\.)? ?#?(?:\w+(?:, | and | to | or |[-–]))*$",
    re.I,
)
_COUNTED = re.compile(r"\)?(?: or \w+)?(?:[ -]?[^\W\d][\w’']*){1,4}")
_END_OF_NOUN = re.compile(
    r"\b(?:a|an|the|of|in|on|to|for|per|each|every|if|when|and|at|from|with|by|is|are|may|that|as|while)\b",
    re.I,
)
_DENIAL = re.compile(r"\b(?:not|instead of|rather than) (?:at |on |in |an? )?$", re.I)
# "The one that attacks" and "each of the three" give no amount.
_BEFORE_PRONOUN = re.compile(r"\b(?:the|each|no|this|these|those|any|that|other) $", re.I)
_AFTER_ONE = re.compile(r" (?:of|that|which|who|another|side|player|or (?:more|both))\b")
_EXTRA = re.compile(
    r"\b(?:additional|extra|further|add(?:s|ed|ition)?|plus|on top|minus|by|subtract\w*|reduce\w*|increase\w*"
    r"|(?<!or )(?:more|less)(?! than))\b",
    re.I,
)
_SIDEWAYS = re.compile(r"\b(left|right)\b", re.I)
# The words that qualify a figure stand within this many characters before it.
_REACH = 40
# A sentence with more figures than this is a table that has lost its shape.
_MOST_FIGURES = 40


class NearbyWords(NamedTuple):
    """The words and the other figures within some distance of a figure."""

    terms: frozenset[str]
    values: tuple[Fraction, ...] = ()


@dataclass(frozen=True, eq=False)
class PrintedFigure:
    value: Fraction  # without its sign
    written: str
    offset: int  # in its block
    sentence: str
    place: int  # in the sentence
    clause: NearbyWords
    whole_sentence: NearbyWords
    counted: frozenset[str]  # the terms of "3 ground units" or "turn 3"
    measure: str | None
    bound: Bound | None = None
    sign: int = 0  # 0 where the text gives none
    is_label: bool = False  # it names something, as in "turn 3" and "the second phase"
    is_extra: bool = False  # it comes on top of something
    is_denied: bool = False  # as the 3 of "4, not 3"
    is_cell: bool = False


def read_figures(text: str, skipped: Sequence[range] = ()) -> Iterator[PrintedFigure]:
    """The figures of a paragraph, but for those that start at the `skipped` offsets."""
    for sentence in split_sentences(text):
        numerals = [
            numeral
            for numeral in find_numerals(sentence.text)
            if not any(sentence.offset + numeral.start in span for span in skipped)
        ]
        if len(numerals) > _MOST_FIGURES:
            continue
        whole = gather_terms(sentence.text)
        for clause, own in _split_clauses(sentence.text, numerals):
            for numeral in own:
                near = NearbyWords(gather_terms(clause), _list_other_values(own, numeral))
                far = NearbyWords(whole, _list_other_values(numerals, numeral))
                yield _describe(sentence, clause, numeral, near, far)


def read_row_figures(cells: Sequence[str], headings: Sequence[str]) -> Iterator[PrintedFigure]:
    """The figures of a table's row. Each is near its column's heading and the row's first cell."""
    row = " | ".join(cells)
    first, *_ = cells
    for column, cell in enumerate(cells):
        heading = headings[column] if column < len(headings) else ""
        # The first cell is known by the rest of its row.
        context = f"{heading} | {first if column else ' | '.join(cells[1:])}"
        terms = gather_terms(context)
        values = tuple(numeral.value for numeral in find_numerals(context))
        for figure in read_figures(cell):
            near = NearbyWords(figure.clause.terms | terms, figure.clause.values + values)
            measure = figure.measure or measures.find_measure(list_terms(heading))
            yield replace(
                figure,
                offset=0,
                sentence=row,
                clause=near,
                whole_sentence=near,
                measure=measure,
                is_cell=True,
            )


def _list_other_values(numerals: list[Numeral], own: Numeral) -> tuple[Fraction, ...]:
    return tuple(numeral.value for numeral in numerals if numeral is not own)


def _split_clauses(sentence: str, numerals: list[Numeral]) -> Iterator[tuple[str, list[Numeral]]]:
    """The clauses that have figures, each with those figures."""
    for part in _split_at(_PART_END, sentence, range(len(sentence)), numerals):
        for clause in _split_at(_CLAUSE_END, sentence, part, numerals):
            yield sentence[clause.start : clause.stop], [each for each in numerals if each.start in clause]


def _split_at(mark: re.Pattern[str], sentence: str, span: range, numerals: list[Numeral]) -> list[range]:
    """The pieces of a span between marks. One with no figure is part of the next, or else of the last."""
    starts = [numeral.start for numeral in numerals]
    pieces: list[range] = []
    start = span.start
    for end in [*(match.start() for match in mark.finditer(sentence, span.start, span.stop)), span.stop]:
        if bisect_left(starts, start) < bisect_left(starts, end):
            pieces.append(range(start, end))
            start = end
    if pieces:
        pieces[-1] = range(pieces[-1].start, span.stop)
    return pieces


def _describe(
    sentence: Sentence, clause: str, numeral: Numeral, near: NearbyWords, far: NearbyWords
) -> PrintedFigure:
    before, after = look_back(sentence.text, numeral.start, _REACH), sentence.text[numeral.end :]
    counted = _list_counted_terms(after)
    measure = numeral.measure or measures.find_measure(counted)
    # "Half a movement point" is an amount, and no multiple.
    if numeral.value < 1 and re.match(r" (?:of )?(?:an? )?(?:MP|movement point)", after, re.I):
        measure = measures.MOVEMENT
    label = _LABEL.search(before)
    # In "each turn 5 PP are lost", the figure counts what follows it.
    if label and re.search(r"\b(?:each|every|per|a|that|this) $", before[: label.start()], re.I):
        label = None
    if label:
        counted = list_terms(label[1])
        measure = measures.find_measure(counted)
    is_word = sentence.text[numeral.start].isalpha()
    is_pronoun = (is_word and _BEFORE_PRONOUN.search(before)) or (
        numeral.value == 1 and _AFTER_ONE.match(after)
    )
    sign = numeral.sign
    if not sign and (way := _SIDEWAYS.search(clause)):
        sign = -1 if way[1].lower() == "left" else 1
    return PrintedFigure(
        value=numeral.value,
        written=sentence.text[numeral.start : numeral.end],
        offset=sentence.offset + numeral.start,
        sentence=sentence.text,
        place=numeral.start,
        clause=near,
        whole_sentence=far,
        counted=frozenset(counted),
        measure=measure,
        bound=find_bound(numeral.value, before, after),
        sign=sign,
        is_label=bool(label or is_pronoun) or numeral.is_label,
        is_extra=numeral.sign > 0 or bool(_EXTRA.search(clause)),
        is_denied=bool(_DENIAL.search(before)),
    )


def _list_counted_terms(after: str) -> list[str]:
    """The terms of the noun that follows a figure."""
    words = _COUNTED.match(after)
    if words is None:
        return []
    noun, *_ = _END_OF_NOUN.split(words[0], maxsplit=1)
    return list_terms(noun)
