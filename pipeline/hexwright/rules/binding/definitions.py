"""The terms, tables, incomes and budgets that expressions use. Each is bound once, when it is first met."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from hexwright.findings import Source
from hexwright.findings.hints import did_you_mean
from hexwright.model.rules_spec import IncomeSpec
from hexwright.rules.binding.binder import bind, bind_as, bind_list
from hexwright.rules.binding.lookup_tables import bind_lookup_table
from hexwright.rules.binding.namespace import BudgetValue, Namespace
from hexwright.rules.binding.scope import BindingScope
from hexwright.rules.entries import Formula, LookupTable
from hexwright.rules.errors import ExpressionError, RuleError, errors_at
from hexwright.rules.fields import Dependency
from hexwright.rules.measures import measure
from hexwright.rules.syntax import parse
from hexwright.rules.tree import Expression, GivenNumber, Payment, Remainder, TermUse, expand_term
from hexwright.rules.value_types import NUMBER, TRUTH, ValueType

Bound = TypeVar("Bound")

# Python's own stack would run out some way past this.
_MOST_NESTING = 70
_TOO_DEEP = "with its terms and tables written out, this expression is too deep"


class _Definition(NamedTuple):
    kind: str  # term, table, income or budget
    name: str


class RuleDefinitions:
    """Binds definitions on demand, and keeps the results.

    Every method that binds raises RuleError, at the place of the definition that has the mistake.
    """

    def __init__(self, names: Namespace) -> None:
        self.names = names
        self.used_terms: set[str] = set()
        self._spec = names.spec
        self._bound: dict[Hashable, Any] = {}
        self._errors: dict[Hashable, RuleError] = {}
        self._under_way: list[_Definition] = []  # each uses the next
        self._nesting = 0

    def bind_formula(
        self,
        text: str,
        at: Source,
        this: ValueType | None,
        wanted: ValueType | None,
        is_in_battle: bool = False,
        points: tuple[Payment, ...] = (),
    ) -> Formula:
        """An expression about a subject of type `this`. With no `wanted` type, it must be a list."""
        scope = BindingScope(self.names, self, this, points=points)
        with errors_at(at):
            tree = bind_list(parse(text), scope) if wanted is None else bind_as(parse(text), scope, wanted)
            return Formula(text, tree if is_in_battle else _refuse_battle(tree))

    def bind_any(self, text: str, at: Source, points: tuple[Payment, ...]) -> Expression:
        """An expression of any type, about no subject. `points` are those of the victory conditions."""
        with errors_at(at):
            return _refuse_battle(bind(parse(text), BindingScope(self.names, self, points=points)))

    def bind_term(self, name: str, this: ValueType | None, item: ValueType | None) -> Expression:
        """A use of a term, which is added to `used_terms`.

        A term is bound for the types of `this` and `it` where it is used, so one may serve for units and for
        places.
        """
        self.used_terms.add(name)
        term = self._spec.terms[name]
        meaning = self._bind_once(
            _Definition("term", name),
            term.at("means"),
            lambda: bind(parse(term.means), BindingScope(self.names, self, this, item)),
            variant=(_identify_type(this), _identify_type(item)),
        )
        return TermUse(meaning.type, name, expand_term(meaning))

    def bind_table(self, name: str) -> LookupTable:
        spec = self._spec.tables[name]
        return self._bind_once(
            _Definition("table", name),
            spec.at(),
            lambda: bind_lookup_table(name, spec, BindingScope(self.names, self)),
        )

    def bind_payment(self, name: str) -> Payment:
        spec = self._spec.income[name]
        return self._bind_once(_Definition("income", name), spec.at(), lambda: self._make_payment(spec))

    def bind_total(self, budget: str) -> Formula:
        spec = self._spec.budgets[budget]
        at = spec.at("total")
        return self._bind_once(
            _Definition("budget", budget),
            at,
            lambda: self.bind_formula(spec.total, at, this=None, wanted=NUMBER),
        )

    def bind_budget_value(self, value: BudgetValue) -> Expression:
        """The tree of a budget's total, or of what is left after its choices."""
        total = self.bind_total(value.budget).tree
        if not value.is_remainder:
            return TermUse(total.type, value.budget, expand_term(total))
        choices = self._spec.budgets[value.budget].choices
        return Remainder(NUMBER, total, tuple(GivenNumber(NUMBER, choice) for choice in choices))

    @contextmanager
    def count_nesting(self) -> Iterator[None]:
        """Go one level deeper, counting through terms and tables. Raises ExpressionError past the limit."""
        if self._nesting >= _MOST_NESTING:
            raise ExpressionError(_TOO_DEEP)
        self._nesting += 1
        try:
            yield
        except RecursionError:
            # The parser needs room too, for the brackets of a term that is first met far down.
            raise ExpressionError(_TOO_DEEP) from None
        finally:
            self._nesting -= 1

    def _bind_once(
        self, definition: _Definition, at: Source, make: Callable[[], Bound], variant: Hashable = None
    ) -> Bound:
        """What `make` gives or raises. It is called only once for each variant of a definition.

        Raises RuleError if the definition depends on itself.
        """
        if definition in self._under_way:
            raise RuleError(self._explain_loop(definition), at)
        key = (definition, variant)
        if key in self._errors:
            raise self._errors[key]
        if key not in self._bound:
            self._under_way.append(definition)
            try:
                with errors_at(at):
                    self._bound[key] = make()
            except RuleError as error:
                self._errors[key] = error
                raise
            finally:
                self._under_way.pop()
        bound: Bound = self._bound[key]
        return bound

    def _explain_loop(self, definition: _Definition) -> ExpressionError:
        loop = [*self._under_way[self._under_way.index(definition) :], definition]
        names = tuple(step.name for step in loop)
        return ExpressionError("{name} depends on itself: {loop: → }", name=definition.name, loop=names)

    def _make_payment(self, spec: IncomeSpec) -> Payment:
        with errors_at(spec.at("to")):
            type, recipients = self._find_recipients(spec)
        amount = self.bind_formula(spec.amount, spec.at("amount"), type, NUMBER)
        when = self.bind_formula(spec.when or "yes", spec.at("when"), type, TRUTH)
        return Payment(NUMBER, type.kind, recipients, when.tree, amount.tree)

    def _find_recipients(self, spec: IncomeSpec) -> tuple[ValueType, tuple[str, ...]]:
        """The type of an income's recipients, nation or side, and their names. With no `to`, all nations."""
        game = self.names.game
        nation_type, side_type = self.names.fields.nation_type, self.names.fields.side_type
        if not spec.to:
            return nation_type, tuple(game.nations)
        for type in (nation_type, side_type):
            recipients = tuple(filter(None, map(type.find_word, spec.to)))
            if len(recipients) == len(spec.to):
                return type, recipients
        for name in spec.to:
            if not nation_type.find_word(name) and not side_type.find_word(name):
                hint = did_you_mean(name, [*game.nations, *game.sides])
                raise ExpressionError("there is no nation or side '{name}'", hint=hint, name=name)
        raise ExpressionError("`to` should list nations or sides, and not both")


def _refuse_battle(tree: Expression) -> Expression:
    if Dependency.BATTLE in measure(tree).dependencies:
        raise ExpressionError("this speaks of a battle, which only the keys of `combat` can do")
    return tree


def _identify_type(type: ValueType | None) -> tuple[str, str] | None:
    """As much of a subject's type as can change what a term means."""
    return None if type is None else (type.kind, type.label)
