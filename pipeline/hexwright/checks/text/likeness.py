"""How surely a figure of the text is the one that a figure of the game stands for."""

from collections.abc import Iterable
from fractions import Fraction

from hexwright.checks.text.section_figures import SectionFigure
from hexwright.documents import measures
from hexwright.documents.figures import StatedFigure
from hexwright.resolve.cited_figures import CitedFigure

# What each sign of likeness is worth. A word counts in full within the figure's clause.
_SAME_MEASURE = 2.0
_SAME_NOUN = 2.0
_SAME_BOUND = 1.0
_CUE = 1.0
_OWN_TERM = 1.5
_BACKGROUND_TERM = 0.5
_COMPANION = 2.0
_IN_SENTENCE = 0.5
_IN_TOPIC = 0.5
# It takes two good signs to show that two figures are of one thing.
SURE_LIKENESS = 3.0


def agrees(cited: CitedFigure, stated: StatedFigure) -> bool:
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
    if cited.bound and stated.bound and cited.bound.is_upper == stated.bound.is_upper:
        score += _SAME_BOUND
    score += _OWN_TERM * _weigh_terms(cited.terms, figure)
    score += _BACKGROUND_TERM * _weigh_terms(cited.background - cited.terms, figure)
    return score + _COMPANION * _weigh_companions(cited.companions, stated)


def may_contradict(cited: CitedFigure, figure: SectionFigure) -> bool:
    """Whether nothing shows the text's figure to be of another thing."""
    stated = figure.stated
    if figure.standing == "aside" or (figure.standing == "former" and not cited.has_erratum):
        return False
    is_same_kind = bool(cited.counted & stated.counted) or (cited.measure and cited.measure == stated.measure)
    if cited.measure and stated.measure and not is_same_kind:
        return False
    if cited.bound and stated.bound and cited.bound.is_upper != stated.bound.is_upper:
        return False
    if stated.is_label and not (is_same_kind and cited.measure != measures.PIECES):
        return False
    # Every text speaks of neighbours and of halves, so those count only against their own kind.
    if stated.measure in (measures.DISTANCE, measures.MULTIPLE) and cited.measure and not is_same_kind:
        return False
    if cited.measure == measures.MULTIPLE and not is_same_kind:
        return False
    # In a formula, 0 and 1 are mostly the means of saying "none", "any" and "next".
    if cited.is_in_formula and not is_same_kind and (cited.value <= 1 or cited.measure):
        return False
    if not cited.value and not is_same_kind and not cited.is_in_row:
        return False
    # A modifier of +1 is contradicted only by another change.
    is_change = stated.sign or stated.is_extra or stated.measure == measures.MULTIPLE
    if cited.written[0] in "+-−" and not (is_change or is_same_kind or cited.terms & stated.counted):
        return False
    nearby = stated.whole_sentence.terms | figure.topic
    if not all(subject & nearby for subject in cited.subjects):
        return False
    if cited.is_in_row:
        return bool(cited.terms & stated.whole_sentence.terms or _weigh_companions(cited.companions, stated))
    return True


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


def _weigh_companions(values: Iterable[Fraction], stated: StatedFigure) -> float:
    weight = 0.0
    for value in values:
        if value in stated.clause.values:
            weight += 1
        elif value in stated.whole_sentence.values:
            weight += _IN_SENTENCE
    return weight
