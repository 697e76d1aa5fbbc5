"""Every name that one edition of the rules can use, bound to what it means."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any, TypeVar

from hexwright.board.location import Location
from hexwright.findings import Source
from hexwright.findings.hints import did_you_mean
from hexwright.model.rules_spec import IncomeSpec, RulesSpec, StatusSpec
from hexwright.rules import operators
from hexwright.rules.attributes import Attribute, Attributes, NamedHex
from hexwright.rules.compiler import Compiler, UnknownName
from hexwright.rules.functions import FUNCTIONS
from hexwright.rules.hints import distance_hint
from hexwright.rules.syntax import Mistake, parse
from hexwright.rules.tables import Misplaced, Table, read_table
from hexwright.rules.values import (
    DATE,
    HEX,
    NUMBER,
    PLACE,
    REGION,
    TRUTH,
    Type,
    Unknown,
    column,
    exact,
    fold,
    period_in,
    words,
)
from hexwright.rules.world import NOT_IN_SAVE, Code, Env, World, constant, made_of, remembered

Result = TypeVar("Result")
# Python's own stack would run out some way past this.
_MOST_NESTING = 70


class Names:
    def __init__(self, attributes: Attributes, spec: RulesSpec) -> None:
        self.game, self.spec, self.shared = attributes.game, spec, attributes
        self.used: set[str] = set()  # the terms that have been met
        self._terms = {fold(name): name for name in spec.terms}
        self._tables = {fold(name): name for name in spec.tables}
        self._done: dict[Any, Any] = {}
        self._trail: list[tuple[Any, str]] = []
        self._nesting = 0

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self._nesting >= _MOST_NESTING:
            raise Mistake("with its terms and tables written out, this expression is too deep")
        self._nesting += 1
        try:
            yield
        finally:
            self._nesting -= 1

    def expression(self, text: str, at: Source, this: Type | None, type: Type | None) -> Code:
        """Raises Misplaced."""
        compiler = Compiler(self, this)
        try:
            return compiler.typed(parse(text), type) if type else compiler.list(parse(text))
        except Mistake as mistake:
            raise Misplaced(mistake, at) from None

    def known(self) -> list[str]:
        game = self.game
        return [
            *self.spec.terms,
            *self._variables,
            *game.nations,
            *game.sides,
            *game.regions,
            *game.places,
        ]

    def attributes(self, type: Type) -> Mapping[str, Attribute]:
        if type.kind == "nation":
            return self._of_nations
        return self._levels.get(type.label, {}) if type.kind == "word" else self.shared.of(type.kind)

    def is_term(self, key: str) -> bool:
        return key in self._terms

    def term(self, key: str, this: Type | None, item: Type | None) -> Code:
        """A term is read where it is used, so one may serve for units and for places."""
        name = self._terms[key]
        self.used.add(name)
        term = self.spec.terms[name]

        def compiled() -> Code:
            return Compiler(self, this, item).compile(parse(term.means))

        kinds = [type and (type.kind, type.label) for type in (this, item)]
        return self._once(("term", name), name, term.at("means"), compiled, *kinds)

    def table(self, written: str) -> Table:
        if (name := self._tables.get(fold(written))) is None:
            hint = distance_hint(written) or did_you_mean(written, [*self.spec.tables, *FUNCTIONS])
            raise UnknownName(f"there is no table or function '{written}'", hint)
        spec = self.spec.tables[name]

        def formula(text: str, inputs: Mapping[str, Code]) -> Code:
            return Compiler(self, inputs=inputs).compile(parse(text))

        return self._once(("table", name), name, spec.at(), lambda: read_table(name, spec, formula))

    def variable(self, key: str) -> Code | None:
        """A track, a budget or one of its choices, or something that the game has."""
        return self._variables[key]() if key in self._variables else None

    def fixed(self, word: str, expected: Type | None) -> Code | None:
        """A nation, side, region, place, hex or date. A region may share its name with any of them."""
        key = fold(word)
        if key in self._regions and expected == REGION:
            return self._region(key)
        for type in (self.shared.nation, self.shared.side):
            if type.words and key in type.words:
                return constant(type, type.words[key])
        if key in self._places:
            return constant(PLACE, self._places[key])
        if key in self._regions:
            return self._region(key)
        hexes = [
            Location(name, label) for name, map in self.game.maps.items() for label in map.grid.find(word)
        ]
        if len(hexes) > 1:
            raise Mistake(f"'{word}' fits more than one hex", "name a region or a place instead")
        if hexes:
            return constant(HEX, hexes[0])
        if expected == REGION and (block := self.block(word)):
            return block
        period = None if word.isdigit() else period_in(word)
        return constant(DATE, period) if period else None

    def block(self, text: str) -> Code | None:
        """A range of hexes, as tables and regions write one: 0101-0304."""
        spans = {name: span for name, map in self.game.maps.items() if (span := map.grid.span(text))}
        if len(spans) > 1:
            raise Mistake(f"'{text}' fits more than one map", "name a region instead")
        hexes = frozenset(Location(name, label) for name, span in spans.items() for label in span)
        return constant(REGION, hexes) if hexes else None

    def recipients(self, spec: IncomeSpec) -> tuple[Type, list[str]]:
        """Raises Misplaced."""
        for type in (self.shared.nation, self.shared.side):
            known = type.words or {}
            if all(fold(name) in known for name in spec.to):
                return type, [known[fold(name)] for name in spec.to] or list(self.game.nations)
        names = [*self.game.nations, *self.game.sides]
        wrong = next((name for name in spec.to if fold(name) not in map(fold, names)), None)
        if wrong is None:
            raise Misplaced(Mistake("`to` should list nations or sides, and not both"), spec.at("to"))
        raise Misplaced(
            Mistake(f"there is no nation or side '{wrong}'", did_you_mean(wrong, names)), spec.at("to")
        )

    def payment(self, name: str) -> Code:
        """What one entry under `income` gives to `this`."""
        spec = self.spec.income[name]

        def compiled() -> Code:
            type, _ = self.recipients(spec)
            amount = self.expression(spec.amount, spec.at("amount"), type, NUMBER)
            due = self.expression(spec.when or "yes", spec.at("when"), type, TRUTH)
            return operators.choice(remembered(due), amount, constant(NUMBER, 0))

        return self._once(("income", name), name, spec.at(), compiled)

    def income(self, who: Code, resource: str) -> Code:
        """A side has its own income and that of its nations."""
        entries = {name: s for name, s in self.spec.income.items() if fold(s.of) == fold(resource)}
        if who.type.kind not in ("nation", "side"):
            raise Mistake(f"only a nation or a side has income, and this is {who.type}")
        if not entries:
            known = dict.fromkeys(spec.of for spec in self.spec.income.values())
            raise UnknownName(f"no income is of '{resource}'", did_you_mean(resource, known))
        paid = [(self.payment(name), *self.recipients(spec)) for name, spec in entries.items()]

        def run(env: Env, it: Any) -> Any:
            owners = {(who.type.kind, owner := who.run(env, it))}
            if who.type.kind == "side":
                owners |= {("nation", n.name) for n in self.game.nations.values() if n.side == owner}
            due = (
                (code, name) for code, type, names in paid for name in names if (type.kind, name) in owners
            )
            return exact(sum(code.run(Env(env.world, name), None) or 0 for code, name in due))

        return made_of(NUMBER, run, who, *(code._replace(keys=()) for code, _, _ in paid))

    def total(self, name: str) -> Code:
        spec = self.spec.budgets[name]
        at = spec.at("total")
        return self._once(("budget", name), name, at, lambda: self.expression(spec.total, at, None, NUMBER))

    def remainder(self, name: str) -> Code:
        total, choices = self.total(name), [_given(choice) for choice in self.spec.budgets[name].choices]
        spent = made_of(NUMBER, lambda env, it: sum(choice.run(env, it) for choice in choices), *choices)
        return operators.arithmetic("-", total, spent)

    def _once(self, what: Any, name: str, at: Source, make: Callable[[], Result], *scope: Any) -> Result:
        if (what, name) in self._trail:
            loop = [step for _, step in self._trail[self._trail.index((what, name)) :]]
            raise Misplaced(Mistake(f"{name} depends on itself: {' → '.join([*loop, name])}"), at)
        if (key := (what, *scope)) not in self._done:
            self._trail.append((what, name))
            try:
                self._done[key] = make()
            except Mistake as mistake:
                self._done[key] = Misplaced(mistake, at)
            finally:
                self._trail.pop()
        if isinstance(self._done[key], Misplaced):
            raise self._done[key]
        result: Result = self._done[key]
        return result

    def _region(self, key: str) -> Code:
        name = self._regions[key]
        needs = frozenset({"scenario", "regions"})
        return Code(REGION, lambda env, it: env.world.territories.regions[name], needs)

    @cached_property
    def _regions(self) -> dict[str, str]:
        return {fold(name): name for name in self.game.regions}

    @cached_property
    def _places(self) -> dict[str, NamedHex]:
        places = self.game.places.values()
        found = {fold(alias): NamedHex(p.name, p.location) for p in places for alias in p.aliases}
        return found | {fold(p.name): NamedHex(p.name, p.location) for p in places}

    @cached_property
    def _variables(self) -> dict[str, Callable[[], Code]]:
        found = {key: _of_game(attribute) for key, attribute in self.shared.of("").items()}
        given = [
            *self.game.spec.tracks,
            *(c for budget in self.spec.budgets.values() for c in budget.choices),
        ]
        codes = found | {fold(name): _given(name) for name in given}
        variables: dict[str, Callable[[], Code]] = {key: partial(codes.__getitem__, key) for key in codes}
        for name, budget in self.spec.budgets.items():
            variables[fold(name)] = partial(self.total, name)
            if budget.remainder:
                variables[fold(budget.remainder)] = partial(self.remainder, name)
        return variables

    @cached_property
    def _of_nations(self) -> dict[str, Attribute]:
        found = dict(self.shared.of("nation"))
        needs = ("scenario", "status")
        for name, status in self.spec.statuses.items():
            found[fold(name)] = Attribute(words(status.levels, _label(name)), _level(name, "name"), needs)
            found[f"{fold(name)} since"] = Attribute(NUMBER, _level(name, "since"), needs)
        return found

    @cached_property
    def _levels(self) -> dict[str, dict[str, Attribute]]:
        return {_label(name): dict(_gifts(status)) for name, status in self.spec.statuses.items()}


def _label(status: str) -> str:
    return f"level of {status}"


def _level(status: str, part: str) -> Callable[[World, str], Any]:
    def get(world: World, nation: str) -> Any:
        level = world.levels.get((status, nation))
        if level and level.doubt:
            raise Unknown(level.doubt)
        return getattr(level, part, None)

    return get


def _gifts(status: StatusSpec) -> Iterator[tuple[str, Attribute]]:
    cells: dict[str, dict[str, str]] = {}
    for name, level in status.levels.items():
        for key, cell in level.gives.items():
            cells.setdefault(fold(key), {})[name] = cell
    for key, by_level in cells.items():
        type, value = column(by_level.values(), key)
        values = {level: value(by_level.get(level)) for level in status.levels}
        yield key, Attribute(type, lambda world, level, values=values: values[level])  # type: ignore[misc]


def _of_game(attribute: Attribute) -> Code:
    return Code(attribute.type, lambda env, it: attribute.get(env.world, None), frozenset(attribute.needs))


def _given(name: str) -> Code:
    key = fold(name)

    def run(env: Env, it: Any) -> Any:
        if env.world.position.in_progress:
            raise Unknown(NOT_IN_SAVE)
        if key not in env.world.position.given:
            raise Unknown(f"no value is given for {name}")
        return env.world.position.given[key]

    return Code(NUMBER, run, frozenset({"scenario"}))
