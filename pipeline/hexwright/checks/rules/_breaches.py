"""Whether one subject breaks one rule, and how."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from hexwright.checks.rules._clauses import MessageClause, state_number
from hexwright.checks.rules._explain import explain_failure
from hexwright.rules.entries import Formula, Rule
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.evaluator import Evaluator
from hexwright.rules.evaluation.state import TurnState
from hexwright.rules.values import ExactNumber, GamePiece, Selection


class Breach(NamedTuple):
    reason: MessageClause
    culprit: Any  # the first piece too many, or else the subject
    counted: Sequence[Any] = ()  # the items of the rule's `count`
    is_crowd: bool = False  # whether there are too many of what is counted


class RuleVerdict(NamedTuple):
    is_excepted: bool = False  # by the rule's `when` or its `unless`
    breach: Breach | None = None
    has_no_limit: bool = False  # its limit came out as none, which leaves the subject out too


_EXCEPTED = RuleVerdict(is_excepted=True)
_WITHOUT_LIMIT = RuleVerdict(is_excepted=True, has_no_limit=True)


def find_breach(evaluator: Evaluator, rule: Rule, state: TurnState, subject: Any) -> Breach | None:
    """How a subject breaks a rule, if it does. Raises Undecidable."""
    return judge_subject(evaluator, rule, state, subject).breach


def judge_subject(evaluator: Evaluator, rule: Rule, state: TurnState, subject: Any) -> RuleVerdict:
    """Whether a rule applies to a subject, and any breach. Raises Undecidable.

    A doubt about whether the rule applies does not matter if the rule is met.
    """
    doubt = None
    for condition, must_be in ((rule.when, True), (rule.unless, False)):
        try:
            if condition and bool(evaluator.evaluate(condition.tree, state, subject)) is not must_be:
                return _EXCEPTED
        except Undecidable as undecidable:
            doubt = undecidable.reason
    if rule.require is None:
        least = _evaluate_bound(evaluator, rule.exactly or rule.min, state, subject)
        most = _evaluate_bound(evaluator, rule.exactly or rule.max, state, subject)
        if least is None and most is None:
            return _WITHOUT_LIMIT
        return RuleVerdict(breach=_find_wrong_count(evaluator, rule, state, subject, (least, most), doubt))
    if evaluator.evaluate(rule.require.tree, state, subject):
        return RuleVerdict()
    if doubt:
        raise Undecidable(doubt)
    reason = explain_failure(evaluator, rule.require.tree, state, subject)
    return RuleVerdict(breach=Breach(reason, subject))


def _find_wrong_count(
    evaluator: Evaluator,
    rule: Rule,
    state: TurnState,
    subject: Any,
    bounds: tuple[ExactNumber | None, ExactNumber | None],
    doubt: str | None,
) -> Breach | None:
    """The breach if a rule's `count` is outside its bounds, or else None. Raises Undecidable.

    `doubt` says why the rule may not apply at all, and makes a breach undecidable.
    """
    assert rule.count is not None
    least, most = bounds
    counted = Selection()
    if (least, most) != (1, None):
        counted = evaluator.evaluate(rule.count.tree, state, subject)
    elif evaluator.evaluate(rule.counts_any, state, subject):
        return None
    if most is not None and len(counted) > most:
        if doubt:
            raise Undecidable(doubt)
        return _describe_excess(rule, counted, most, subject)
    if least is not None and len(counted) < least:
        # What the list may also hold could make up the shortfall.
        if reason := doubt or counted.doubt:
            raise Undecidable(reason)
        return _describe_shortfall(rule, counted, least, subject)
    # What the list may also hold could take it over the limit.
    if (
        most is not None
        and counted.doubt
        and (counted.maybe is None or len({*counted, *counted.maybe}) > most)
    ):
        counted.require_certain()
    return None


def _evaluate_bound(
    evaluator: Evaluator, bound: Formula | None, state: TurnState, subject: Any
) -> ExactNumber | None:
    if bound is None:
        return None
    number: ExactNumber | None = evaluator.evaluate(bound.tree, state, subject)
    return number


def _describe_excess(rule: Rule, counted: Selection, most: ExactNumber, subject: Any) -> Breach:
    count, limit = len(counted), state_number(most)
    if rule.exactly:
        reason = MessageClause("the count is {count}; it should be {exactly}", count=count, exactly=limit)
    else:
        reason = MessageClause("the count is {count}; the limit is {limit}", count=count, limit=limit)
    # A limit may be below zero, and then even an empty list is over it.
    first_too_many = counted[max(0, int(most))] if counted else None
    culprit = first_too_many if isinstance(first_too_many, GamePiece) else subject
    return Breach(reason, culprit, counted, is_crowd=True)


def _describe_shortfall(rule: Rule, counted: Selection, least: ExactNumber, subject: Any) -> Breach:
    count, limit = len(counted), state_number(least)
    if rule.exactly:
        reason = MessageClause("the count is {count}; it should be {exactly}", count=count, exactly=limit)
    else:
        reason = MessageClause(
            "the count is {count}; it should be at least {least}", count=count, least=limit
        )
    return Breach(reason, subject, counted)
