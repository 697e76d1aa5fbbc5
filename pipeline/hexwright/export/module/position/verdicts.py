"""Whether one subject breaks one rule, as code. It follows checks/rules/_breaches.py."""

from collections.abc import Sequence
from typing import NamedTuple

from hexwright.export.module.chat_lines import show_number
from hexwright.export.module.translation.choices import fix
from hexwright.export.module.translation.code import (
    FALSE,
    TRUE,
    add_up,
    all_of,
    any_of,
    concatenate,
    is_positive,
    negate,
    pick,
    quote,
)
from hexwright.export.module.translation.counting import ItemCount, PieceList, counts_pieces
from hexwright.export.module.translation.lists import count_items, list_conditions
from hexwright.export.module.translation.numbers import EngineNumber, WholeCode, as_number, compare
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.translator import Translator
from hexwright.export.module.translation.truths import EngineCondition, Truth, as_truth, conjoin, invert
from hexwright.rules.entries import Formula, Rule


class EngineVerdict(NamedTuple):
    is_broken: Truth
    figures: str = ""  # code for a text: the count and its limit
    brief_figures: str = ""  # the same, for one entry of a list
    counted: PieceList | None = None
    is_crowd: str = FALSE  # code for whether too many are counted, and not none at all


def judge(
    translator: Translator,
    rule: Rule,
    scope: Scope,
    first: Sequence[EngineCondition],
    last: Sequence[EngineCondition] = (),
) -> EngineVerdict:
    """Raises Untranslatable, unless the rule never applies in play.

    A subject must meet the `first` conditions, which are quick to ask, and the `last`, which are not.
    """
    conditions = list(first)
    tests = [(part, True) for part in list_conditions(rule.when.tree)] if rule.when else []
    for test, must_be in [*tests, *([(rule.unless.tree, False)] if rule.unless else [])]:
        if as_truth(conjoin(conditions)).fails == TRUE:
            break
        condition = translator.translate(test, _narrow(scope, conditions))
        conditions.append(condition if must_be else invert(condition))
    if as_truth(conjoin(conditions)).fails == TRUE:
        return EngineVerdict(Truth.of(FALSE))
    scope = _narrow(scope, conditions)
    if rule.require:
        breach = invert(translator.translate(rule.require.tree, scope))
        verdict = EngineVerdict(as_truth(breach))
    else:
        verdict = _judge_list(translator, rule, scope)
        breach = verdict.is_broken
    # Few subjects break a rule, so few need be asked the rest. But counting pieces is slower still.
    is_slow = counts_pieces(verdict.is_broken.holds + verdict.is_broken.fails)
    conditions += [*last, breach] if is_slow else [breach, *last]
    return verdict._replace(is_broken=as_truth(conjoin(conditions)))


def _judge_list(translator: Translator, rule: Rule, scope: Scope) -> EngineVerdict:
    assert rule.count is not None
    items = translator.translate(rule.count.tree, scope)
    least, most = (_translate_bound(translator, rule.exactly or one, scope) for one in (rule.min, rule.max))
    verdict = judge_count(count_items(translator, items, scope), least, most, is_exact=bool(rule.exactly))
    return verdict._replace(counted=items if isinstance(items, PieceList) else None)


def judge_count(
    count: ItemCount, least: EngineNumber, most: EngineNumber, is_exact: bool = False
) -> EngineVerdict:
    """What a list may also hold can make up a shortfall, or take it over the limit."""
    known, may_be_more = count.known, count.may_be_more
    is_judged = negate(any_of(known.doubt, least.doubt, most.doubt))
    sure = known._replace(doubt=FALSE)
    is_over = compare(">", sure, most._replace(doubt=FALSE)).holds
    is_short = compare("<", sure, least._replace(doubt=FALSE)).holds
    is_broken = all_of(is_judged, any_of(is_over, all_of(is_short, negate(may_be_more))))
    utmost = sure._replace(top=WholeCode(add_up([sure.top.code, count.undecided]), sure.top.reach))
    may_be_over = compare(">", utmost, most._replace(doubt=FALSE)).holds
    is_bounded = any_of(most.is_none, negate(count.is_open))
    is_met = all_of(is_judged, negate(may_be_over), negate(is_short), is_bounded)
    is_certain = is_judged == TRUE and may_be_more == FALSE

    def write_figures(start: str, if_exact: str, if_over: str, if_short: str) -> str:
        over = concatenate(quote(if_exact if is_exact else if_over), show_number(most))
        short = concatenate(quote(if_exact if is_exact else if_short), show_number(least))
        if TRUE in (least.is_none, most.is_none):
            return concatenate(quote(start), known.top.code, over if least.is_none == TRUE else short)
        return concatenate(quote(start), known.top.code, pick(is_over, over, short))

    return EngineVerdict(
        Truth.of(is_broken) if is_certain else Truth(is_broken, is_met),
        write_figures("the count is ", "; it should be ", "; the limit is ", "; it should be at least "),
        write_figures("count ", ", should be ", ", limit ", ", at least "),
        is_crowd=all_of(is_over, is_positive(known.top.code)),
    )


def _narrow(scope: Scope, conditions: Sequence[EngineCondition]) -> Scope:
    return scope if scope.frame else scope.only_if(negate(as_truth(conjoin(conditions)).fails))


def _translate_bound(translator: Translator, bound: Formula | None, scope: Scope) -> EngineNumber:
    return translator.translate_number(bound.tree, scope) if bound else as_number(fix(None))
