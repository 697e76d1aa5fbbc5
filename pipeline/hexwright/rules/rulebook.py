"""One edition of the rules, compiled. What has a mistake is reported and left out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.limits import TURNS
from hexwright.model.rules import PatchedRules
from hexwright.model.rules_spec import BudgetSpec, ChangeSpec, RuleSpec, StatusSpec, WithdrawalSpec
from hexwright.model.scenarios import Scenario
from hexwright.rules.attributes import Attributes
from hexwright.rules.compiler import UnknownName
from hexwright.rules.domains import domain
from hexwright.rules.functions import FUNCTIONS
from hexwright.rules.names import Names
from hexwright.rules.syntax import Mistake
from hexwright.rules.tables import Misplaced
from hexwright.rules.values import HEX, NUMBER, PLACE, TRUTH, UNIT, Type, fold
from hexwright.rules.world import Code, Level

Spec = TypeVar("Spec")
Result = TypeVar("Result")


@check("invalid-rule", "error", Input.RULE, waivable=False)
def invalid_rule() -> None:
    """A rule cannot be understood.

    An expression is badly formed, names something that the game does not have, or puts together things of
    the wrong kinds, such as a nation and a number. Until it is mended, that rule checks nothing.
    """


class Rule(NamedTuple):
    name: str
    spec: RuleSpec
    subject: Type | None
    codes: Mapping[str, Code]  # by key: when, require, max and so on

    @property
    def needs(self) -> frozenset[str]:
        return frozenset().union(*(code.needs for code in self.codes.values()))


class Change(NamedTuple):
    name: str
    spec: ChangeSpec
    nations: Sequence[str]
    sources: Sequence[str]  # empty for any level
    target: str
    when: Code

    def leaves(self, level: str | None) -> bool:
        """Whether it can move a nation on from this level."""
        return level != self.target and (not self.sources or level in self.sources)


class Status(NamedTuple):
    spec: StatusSpec
    start: Mapping[str, str]  # by nation
    changes: Sequence[Change]


class Budget(NamedTuple):
    name: str
    spec: BudgetSpec
    choices: Mapping[str, range]
    requirements: Mapping[str, Code]
    remainder: Code


class Withdrawal(NamedTuple):
    spec: WithdrawalSpec
    turn: int
    units: Sequence[str]


class Rulebook:
    def __init__(self, attributes: Attributes, edition: PatchedRules, whole: bool) -> None:
        """`whole` is false if something that rules may name could not be read."""
        self.game, self.spec, self._whole = attributes.game, edition.spec, whole and edition.whole
        self.names = names = Names(attributes, edition.spec)
        self.findings: list[Finding] = []
        self._check_names()
        spec = self.spec
        self.tables = self._each(spec.tables, lambda name, _: names.table(name))
        self.statuses = self._each(spec.statuses, self._status)
        self.rules = self._each(spec.rules, self._rule)
        self.payments = self._each(spec.income, lambda name, _: names.payment(name))
        self.recipients = {name: names.recipients(spec.income[name])[1] for name in self.payments}
        self.budgets = self._each(spec.budgets, self._budget)
        self.withdrawals = self._each(spec.withdrawals, self._withdrawal)
        self._each({name: term for name, term in spec.terms.items() if name not in names.used}, self._term)

    def report(self, mistake: Misplaced) -> None:
        if self._whole or not isinstance(mistake.cause, UnknownName):
            self.findings.append(invalid_rule(str(mistake), mistake.at, hint=mistake.hint))

    def starting_levels(self, scenario: Scenario | None, turn: int = 1) -> dict[tuple[str, str], Level]:
        levels = {
            (name, n): Level(level, turn) for name, s in self.statuses.items() for n, level in s.start.items()
        }
        for text, nations in scenario.statuses.items() if scenario else ():
            for nation, level in nations.items():
                assert scenario is not None
                at = scenario.origin.at("statuses", text, nation)
                try:
                    name = pick(text, self.spec.statuses, "status", at)
                    known = pick(level, self.spec.statuses[name].levels, f"level of {name}", at)
                    levels[name, pick(nation, self.game.nations, "nation", at)] = Level(known, turn)
                except Misplaced as mistake:
                    self.report(mistake)
        return levels

    def turn(self, text: str, at: Source) -> int:
        """Raises Misplaced."""
        try:
            turn = self.game.calendar.parse(text)
        except ValueError as error:
            raise Misplaced(Mistake(f"'{text}' {error}"), at) from None
        if not 1 <= turn <= (self.game.calendar.turns or TURNS.most):
            raise Misplaced(Mistake(f"'{text}' is not a turn of the game"), at)
        return turn

    def _each(self, specs: Mapping[str, Spec], make: Callable[[str, Spec], Result]) -> dict[str, Result]:
        made = {}
        for name, spec in specs.items():
            try:
                made[name] = make(name, spec)
            except Misplaced as mistake:
                self.report(mistake)
        return made

    def _check_names(self) -> None:
        """Two things with one name would hide each other."""
        built_in = dict.fromkeys((*self.names.shared.of(""), "it", "this", "none"))
        groups = (
            (built_in, self._values()),
            (dict.fromkeys(FUNCTIONS), ((name, s.at()) for name, s in self.spec.tables.items())),
            (
                dict.fromkeys(self.names.shared.of("nation")),
                ((n, s.at()) for n, s in self.spec.statuses.items()),
            ),
        )
        for reserved, defined in groups:
            taken: dict[str, Source | None] = dict(reserved)
            for name, at in defined:
                if (key := fold(name)) in taken:
                    related = [(first, "it is also defined here")] if (first := taken[key]) else []
                    self.findings.append(invalid_rule(f"the name '{name}' is taken", at, related=related))
                taken.setdefault(key, at)

    def _values(self) -> Iterator[tuple[str, Source]]:
        yield from ((name, track.at()) for name, track in self.game.spec.tracks.items())
        yield from ((name, term.at()) for name, term in self.spec.terms.items())
        for name, budget in self.spec.budgets.items():
            yield name, budget.at()
            yield from ((choice, budget.at("choices", choice)) for choice in budget.choices)
            if budget.remainder:
                yield budget.remainder, budget.at("remainder")

    def _subjects(self) -> dict[str, Type | None]:
        shared = self.names.shared
        units = dict.fromkeys(("unit", "arrival", "piece"), UNIT)
        return {
            **units,
            "hex": HEX,
            "place": PLACE,
            "nation": shared.nation,
            "side": shared.side,
            "scenario": None,
        }

    def _term(self, name: str, _: object) -> None:
        """One that nothing uses must still make sense somewhere."""
        mistakes = []
        types = [type for kind, type in self._subjects().items() if kind not in ("arrival", "piece")]
        for item, this in ((item, this) for item in (None, UNIT, PLACE, HEX) for this in types):
            try:
                self.names.term(fold(name), this, item)
            except Misplaced as mistake:
                mistakes.append(mistake)
            else:
                return
        raise mistakes[0]

    def _rule(self, name: str, spec: RuleSpec) -> Rule:
        subject = self._subjects()[spec.for_]
        types = dict.fromkeys(("when", "unless", "require"), TRUTH) | dict.fromkeys(
            ("min", "max", "exactly"), NUMBER
        )
        texts = {key: text for key in (*types, "count") if (text := getattr(spec, key))}
        codes = self._each(
            texts, lambda key, text: self.names.expression(text, spec.at(key), subject, types.get(key))
        )
        return Rule(name, spec, subject, codes if len(codes) == len(texts) else {})

    def _status(self, name: str, spec: StatusSpec) -> Status:
        nations, kind = self.game.nations, f"level of {name}"
        start: dict[str, str] = {}
        for level, listing in spec.levels.items():
            for i, text in enumerate(listing.nations):
                nation = pick(text, nations, "nation", listing.at("nations", i))
                if start.setdefault(nation, level) != level:
                    twice = Mistake(f"{nation} is listed as both {start[nation]} and {level}")
                    raise Misplaced(twice, listing.at("nations", i))
        if spec.default:
            start = dict.fromkeys(nations, pick(spec.default, spec.levels, kind, spec.at("default"))) | start

        def change(title: str, own: ChangeSpec) -> Change:
            who = [pick(text, nations, "nation", own.at("nations")) for text in own.nations]
            sources = [pick(text, spec.levels, kind, own.at("from")) for text in own.from_]
            when = self.names.expression(own.when, own.at("when"), self.names.shared.nation, TRUTH)
            return Change(
                title, own, who or list(nations), sources, pick(own.to, spec.levels, kind, own.at("to")), when
            )

        return Status(spec, start, list(self._each(spec.changes, change).values()))

    def _budget(self, name: str, spec: BudgetSpec) -> Budget:
        choices = {}
        for choice, text in spec.choices.items():
            try:
                found = domain(choice, [text])
                if found.type != NUMBER or found.span is None:
                    raise Mistake(f"{choice} needs a range of whole numbers, such as 6 to 9")
            except Mistake as mistake:
                raise Misplaced(mistake, spec.at("choices", choice)) from None
            choices[choice] = range(found.span[0], found.span[1] + 1)
        requirements = {
            title: self.names.expression(text, spec.at("require", title), None, TRUTH)
            for title, text in spec.require.items()
        }
        return Budget(name, spec, choices, requirements, self.names.remainder(name))

    def _withdrawal(self, name: str, spec: WithdrawalSpec) -> Withdrawal:
        turn = self.turn(spec.turn, spec.at("turn"))
        ids = [id for id, unit in self.game.units.items() if unit.version_of is None]
        return Withdrawal(
            spec, turn, [pick(u, ids, "unit", spec.at("units", i)) for i, u in enumerate(spec.units)]
        )


def pick(text: str, known: Iterable[str], kind: str, at: Source) -> str:
    """The name as it is defined. Raises Misplaced."""
    names = list(known)
    if text in names:
        return text
    if found := [name for name in names if fold(name) == fold(text)]:
        return found[0]
    raise Misplaced(UnknownName(f"there is no {kind} '{text}'", did_you_mean(text, names)), at)
