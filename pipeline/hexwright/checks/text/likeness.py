"""How surely a figure of the text is the one that a figure of the game stands for."""

from collections.abc import Iterable
from fractions import Fraction

from hexwright.checks.text.section_figures import SectionFigure
from hexwright.documents import measures
from hexwright.documents.figures import PrintedFigure
from hexwright.documents.terms import gather_terms
from hexwright.resolve.cited_figures import CitedFigure

# What each sign of likeness is worth. A word counts in full within the figure's clause.
_SAME_MEASURE = 2.0
_SAME_NOUN = 2.0
_SAME_BOUND = 1.0
_CUE = 1.0
_OWN_TERM = 1.5
_SUBJECT = 1.0
_BACKGROUND_TERM = 0.5
_COMPANION = 2.5
_IN_SENTENCE = 0.5
_IN_TOPIC = 0.5
_STACKING = gather_terms("stacking")
_SIZES_OF_STACK = (measures.STEPS, None)
_SIGNS = ("+", "-", "−")


def agrees(cited: CitedFigure, stated: PrintedFigure) -> bool:
    """Whether they say the same, if they are of one thing."""
    if cited.sign and stated.sign and cited.sign != stated.sign and cited.value:
        return False
    if cited.bound and stated.bound and cited.bound.line == stated.bound.line:
        return True
    # A forest that costs 1 more than clear ground costs 2.
    if cited.measure == measures.MOVEMENT and stated.is_extra and cited.value == stated.value + 1:
        return True
    # A game may count in percent.
    return cited.value == stated.value or (stated.written.endswith("%") and cited.value == stated.value * 100)


def weigh_likeness(cited: CitedFigure, figure: SectionFigure) -> float:
    """A score, from 0, of the signs that both are figures of one thing."""
    stated = figure.stated
    score = 0.0
    if cited.measure and cited.measure == stated.measure:
        score += _SAME_MEASURE
    elif cited.measure and measures.CUES.get(cited.measure, frozenset()) & stated.whole_sentence.terms:
        score += _CUE
    if cited.counted & stated.counted:
        score += _SAME_NOUN
    if _is_same_bound(cited, stated):
        score += _SAME_BOUND
    score += _OWN_TERM * _weigh_terms(cited.terms, figure)
    score += _SUBJECT * sum(min(1, _weigh_terms(subject, figure)) for subject in cited.subjects)
    score += _BACKGROUND_TERM * _weigh_terms(cited.background - cited.terms, figure)
    return score + _COMPANION * _weigh_companions(cited.companions, stated)


def may_contradict(cited: CitedFigure, figure: SectionFigure) -> bool:
    """Whether the text's figure is in force, and may be the one that the game's stands for."""
    stated = figure.stated
    if figure.standing == "aside" or (figure.standing == "former" and not cited.has_erratum):
        return False
    # A row's result may be the sum of changes that the text gives one by one.
    is_total = cited.is_in_row and not cited.is_heading and not cited.written.startswith(_SIGNS)
    if is_total and stated.is_extra and not stated.is_cell:
        return False
    return may_be_of_same_thing(cited, figure)


def may_be_of_same_thing(cited: CitedFigure, figure: SectionFigure) -> bool:
    """Whether nothing shows the two to be figures of different things."""
    stated = figure.stated
    if cited.bound and stated.bound and not _is_same_bound(cited, stated):
        return False
    nearby = stated.whole_sentence.terms | figure.topic
    if not all(subject & nearby for subject in cited.subjects):
        return False
    if cited.is_in_row:
        has_own_row = cited.terms & stated.whole_sentence.terms or _weigh_companions(cited.companions, stated)
        return bool(has_own_row) and not stated.is_label
    # A section on a terrain or a track gives many figures for it, so its name alone shows nothing.
    if cited.subjects and cited.bound and not stated.bound:
        return False
    if len(cited.subjects) == 1 and cited.measure and cited.measure != stated.measure:
        return bool(measures.CUES[cited.measure] & nearby) and not (stated.measure or stated.is_label)
    return _may_be_same_kind(cited, stated)


def _is_same_bound(cited: CitedFigure, stated: PrintedFigure) -> bool:
    if not cited.bound or not stated.bound:
        return False
    return stated.bound.is_strict or cited.bound.is_upper == stated.bound.is_upper


def _may_be_same_kind(cited: CitedFigure, stated: PrintedFigure) -> bool:
    """Whether both may count the same thing, such as hexes or units."""
    if stated.is_label:
        return cited.measure == stated.measure == measures.TURN
    if cited.counted & stated.counted or (cited.measure and cited.measure == stated.measure):
        return True
    # "The stacking limit is 6 steps" is the limit, whatever it counts.
    is_limit_on_pieces = cited.measure == measures.PIECES and _is_same_bound(cited, stated)
    if is_limit_on_pieces and _STACKING & stated.clause.terms and stated.measure in _SIZES_OF_STACK:
        return True
    if cited.is_added and stated.is_extra and not cited.measure:
        return True
    if cited.measure and (stated.measure or cited.is_in_formula or cited.measure == measures.MULTIPLE):
        return False
    # These are mostly the means of saying "none", "any" and "next".
    if not cited.value or (cited.is_in_formula and cited.value == 1):
        return False
    if stated.counted & cited.terms or (stated.counted & cited.background and not stated.measure):
        return True
    # A modifier of +1 is contradicted only by another change.
    if cited.written.startswith(_SIGNS):
        return bool(stated.sign or stated.is_extra or stated.measure == measures.MULTIPLE)
    if stated.measure == measures.MULTIPLE:
        return cited.value.denominator > 1
    return not stated.measure and not (cited.is_in_formula and stated.counted)


def _weigh_terms(terms: Iterable[str], figure: SectionFigure) -> float:
    weight = 0.0
    for term in terms:
        if term in figure.stated.clause.terms:
            weight += 1
        elif term in figure.stated.whole_sentence.terms:
            weight += _IN_SENTENCE
        elif term in figure.topic:
            weight += _IN_TOPIC
    return weight


def _weigh_companions(values: Iterable[Fraction], stated: PrintedFigure) -> float:
    weight = 0.0
    for value in values:
        if value in stated.clause.values:
            weight += 1
        elif value in stated.whole_sentence.values:
            weight += _IN_SENTENCE
    return weight
