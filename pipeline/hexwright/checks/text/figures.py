"""The figures of a game against those of the sections that they cite."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.documents.quoting import shorten
from hexwright.checks.rules.citations import find_unknown_citations, unknown_citation
from hexwright.checks.text.game_text import GameText
from hexwright.checks.text.likeness import agrees, may_be_of_same_thing, may_contradict, weigh_likeness
from hexwright.checks.text.section_figures import SectionFigure, SectionFigures
from hexwright.documents.figures import PrintedFigure
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.resolve.cited_figures import CitedFigure, read_cited_figures
from hexwright.resolve.cited_values import list_ground_citations

_LONGEST_QUOTE = 240
# One good sign pairs two figures that nothing else accounts for. Otherwise it takes two.
_FAIR_LIKENESS = 2.0
_SURE_LIKENESS = 3.0
# Where the section has the game's figure too, another must fit this much better to be the one meant;
# or only a little better, if that one is plainly of something else.
_CLEAR_LEAD = 4.0
_SLIGHT_LEAD = 0.75
# A likeness that is this share of another is as good, for all that the words can tell.
_NEARLY = 0.8
# A larger figure is seldom in a section by chance.
_LARGEST_COMMON_FIGURE = 12


class _FigureMatch(NamedTuple):
    likeness: float
    figure: SectionFigure


class _WeighedFigure(NamedTuple):
    """A figure of the game, with those of the text that bear it out and those that may not."""

    cited: CitedFigure
    agreeing: list[_FigureMatch]
    rivals: list[_FigureMatch]


@check("contradicted-figure", "warning", Input.RULE, on=GameText)
def contradicted_figure(text: GameText, found: Check) -> Iterator[Finding]:
    """A figure differs from the one in the section that it cites.

    The message quotes the sentence. The two figures are paired by the words round them, and nothing is said
    where the section gives no figure for the thing. Errata among the game's documents count as the text. If
    the figure comes from another section, cite that too.

    Example:
        == game.yaml
        documents: rules.md
      - stacking: {max: 5, cite: 4.2}
      + stacking: {max: 3, cite: 4.2}
        == rules.md
        ## 4.2 Stacking
        A hex holds at most three units.
    """
    weighed = list(_weigh_figures(text))
    taken = _find_claims(weighed)
    reported: set[tuple[Source, str]] = set()
    for each in weighed:
        rival = _find_contradiction(each, taken)
        if rival and (each.cited.at, each.cited.written) not in reported:
            reported.add((each.cited.at, each.cited.written))
            yield _report(each.cited, rival, found)


@unknown_citation.also_on(GameText)
def _find_unknown_ground_citations(text: GameText, found: Check) -> Iterator[Finding]:
    yield from find_unknown_citations(text.game, list_ground_citations(text.game), found)


def _weigh_figures(text: GameText) -> Iterator[_WeighedFigure]:
    sections = SectionFigures(text)
    documents = {document.file for document in text.game.documents}
    for cited in read_cited_figures(text.game, text.cited_values):
        by_section = [sections.list_figures(cite) for cite in cited.cites]
        # The figure may be in a section that was not found. One that was read from the text is the text's.
        if None in by_section or cited.at.file in documents:
            continue
        weighed = _WeighedFigure(cited, [], [])
        for figures in by_section:
            for figure in figures or ():
                if not agrees(cited, figure.stated):
                    if may_contradict(cited, figure):
                        weighed.rivals.append(_FigureMatch(weigh_likeness(cited, figure), figure))
                elif figure.standing != "former" or cited.has_erratum:
                    weighed.agreeing.append(_FigureMatch(weigh_likeness(cited, figure), figure))
        yield weighed


def _find_claims(weighed: list[_WeighedFigure]) -> dict[PrintedFigure, float]:
    """How well each figure of the text is accounted for, by the figures of the game that are most like it."""
    taken: dict[PrintedFigure, float] = defaultdict(float)
    for each in weighed:
        best = max((match.likeness for match in each.agreeing), default=0)
        for likeness, figure in each.agreeing:
            # A text may give a figure twice, in much the same words.
            if likeness >= best * _NEARLY:
                taken[figure.stated] = max(taken[figure.stated], likeness)
    return taken


def _find_contradiction(weighed: _WeighedFigure, taken: dict[PrintedFigure, float]) -> SectionFigure | None:
    """The figure of the text that the game's should have been, if there is little doubt of one."""
    needed = _find_needed_likeness(weighed, taken)
    rivals = [match for match in weighed.rivals if match.likeness >= needed]
    # Of two that are as like it, the nearer in value is the more likely to have been mistyped.
    rivals.sort(key=lambda match: (-match.likeness, abs(match.figure.stated.value - weighed.cited.value)))
    for likeness, figure in rivals:
        # Another figure of the game may have the better claim to it.
        # One that has a clear lead over the game's own figure may be shared with that other.
        owner = taken[figure.stated]
        share = _NEARLY if weighed.agreeing else 1
        if owner < _FAIR_LIKENESS or likeness >= max(owner * share, _SURE_LIKENESS):
            return figure
    return None


def _find_needed_likeness(weighed: _WeighedFigure, taken: dict[PrintedFigure, float]) -> float:
    """How like the game's figure a different one must be, given those in the text that bear it out."""
    needed = _SURE_LIKENESS if weighed.cited.is_in_formula and not weighed.cited.bound else _FAIR_LIKENESS
    for likeness, figure in weighed.agreeing:
        is_of_another = taken[figure.stated] > likeness or not may_be_of_same_thing(weighed.cited, figure)
        is_large = figure.stated.value > _LARGEST_COMMON_FIGURE and taken[figure.stated] <= likeness
        if is_large or (figure.standing == "aside" and likeness >= _SURE_LIKENESS):
            return math.inf
        needed = max(needed, _SURE_LIKENESS, likeness + (_SLIGHT_LEAD if is_of_another else _CLEAR_LEAD))
    return needed


def _report(cited: CitedFigure, figure: SectionFigure, found: Check) -> Finding:
    related = [(figure.at, f"the text has {figure.stated.written} here")]
    if figure.erratum:
        related.append((figure.erratum, "as corrected here"))
    return found(
        '{name} has {figure}, but {section} says "{sentence}"',
        cited.at,
        related=related,
        key=f"{cited.name} {cited.written} {figure.stated.value}",
        name=cited.name,
        figure=cited.written,
        section=figure.cite,
        stated=figure.stated.written,
        sentence=_quote(figure.stated),
    )


def _quote(stated: PrintedFigure) -> str:
    """The figure's sentence, or the part of a long one that has it."""
    sentence = stated.sentence
    start = sentence.rfind(" ", 0, max(0, stated.place - _LONGEST_QUOTE // 2)) + 1
    if len(sentence) <= _LONGEST_QUOTE or not start:
        return shorten(sentence, _LONGEST_QUOTE)
    return f"… {shorten(sentence[start:], _LONGEST_QUOTE)}"
