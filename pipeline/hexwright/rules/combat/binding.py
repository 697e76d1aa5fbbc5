"""`combat` in game.yaml into its entry of a rulebook."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from hexwright.model.base import Spec
from hexwright.model.combat_spec import CombatSpec, CombatTableSpec, HitsSpec, ModifierSpec
from hexwright.model.effect_spec import parse_step, parse_strength_change
from hexwright.model.play import Dice
from hexwright.model.play_spec import parse_roll
from hexwright.rules.binding.definitions import RuleDefinitions
from hexwright.rules.binding.entry_binder import EntryBinder
from hexwright.rules.combat.entries import Combat, CombatModifier, CombatTable, HitRoll, StrengthFormula
from hexwright.rules.combat.headings import TENS_AND_UNITS, read_results_table
from hexwright.rules.entries import Formula
from hexwright.rules.errors import ExpressionError, RuleError, UnknownName
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.tree import Constant
from hexwright.rules.value_types import HEX, NUMBER, TRUTH, UNIT, ValueType
from hexwright.rules.values import simplify

NO_STRENGTH = "nothing says how strong a unit is"
# The fields that give a unit's strength, unless the maker says otherwise. The first that the game has counts.
_EITHER_STRENGTH = ("combat", "strength", "combat strength", "combat factor", "cf", "sp")
_USUAL_STRENGTHS = {
    "attack": ("attack", "attack strength", "attack factor", "att", "atk", "af", *_EITHER_STRENGTH),
    "defense": ("defense", "defence", "defense strength", "defense factor", "def", "df", *_EITHER_STRENGTH),
}
# With more, a table would need hundreds of rows, and the chances would be slow to count.
_MOST_DICE_FACES = 200


class CombatBinder:
    """Binds every part, so that each mistake is reported. With any, there is no combat."""

    def __init__(self, definitions: RuleDefinitions, report: Callable[[RuleError], None]) -> None:
        self._definitions = definitions
        self._report = report
        self._bind_each = EntryBinder(definitions, self._note_mistake).bind_each
        self._is_sound = True

    def bind(self, spec: CombatSpec) -> Combat | None:
        tables = self._bind_each(spec.all_tables, partial(self._bind_table, dice=spec.dice))
        modifiers = self._bind_each(spec.modifiers, self._bind_modifier)
        try:
            _require_one_way(spec)
            combat = Combat(
                "Combat",
                spec.cite,
                spec.text,
                spec,
                dice=_read_dice(spec),
                attack=self._bind_strength("attack", spec),
                defense=self._bind_strength("defense", spec),
                modifiers=tuple(modifiers.values()),
                rounding=spec.round,
                tables=tuple(tables.values()),
                hits=self._bind_hits(spec.hits) if spec.hits else None,
                meanings=spec.results,
            )
        except RuleError as error:
            self._note_mistake(error)
        return combat if self._is_sound else None

    def _note_mistake(self, error: RuleError) -> None:
        self._is_sound = False
        self._report(error)

    def _bind(self, text: str, spec: Spec, key: str, this: ValueType, wanted: ValueType) -> Formula:
        return self._definitions.bind_formula(text, spec.at(key), this, wanted, is_in_battle=True)

    def _bind_table(self, name: str, spec: CombatTableSpec, dice: str) -> CombatTable:
        results, axes = read_results_table(name, spec, dice)
        when = self._bind(spec.when, spec, "when", HEX, TRUTH) if spec.when else None
        return CombatTable(name, spec.cite, spec.text, spec, when, results, axes)

    def _bind_hits(self, spec: HitsSpec) -> HitRoll:
        key = "at_least" if spec.at_least else "at_most"
        return HitRoll(key == "at_least", self._bind(getattr(spec, key), spec, key, UNIT, NUMBER))

    def _bind_strength(self, key: str, spec: CombatSpec) -> Formula:
        text = getattr(spec, key) or self._find_usual_strength(key, spec)
        return self._bind(text, spec, key, UNIT, NUMBER)

    def _find_usual_strength(self, key: str, spec: CombatSpec) -> str:
        """The name of a unit's strength. Raises RuleError if units have nothing that could be it."""
        names = self._definitions.names
        for name in _USUAL_STRENGTHS[key]:
            if name in names.fields.of_unit:
                return name
        if spec.hits:
            return "steps"
        if key == "defense":
            return spec.attack or self._find_usual_strength("attack", spec)
        if names.game.factor_names:
            return f'"{fold_identifier(names.game.factor_names[0])}"'
        hint = "name the figures on your counters, as in factors: [attack, defense, move]"
        raise RuleError(UnknownName(NO_STRENGTH, hint=hint), spec.at())

    def _bind_modifier(self, name: str, spec: ModifierSpec) -> CombatModifier:
        this = HEX if spec.for_ == "battle" else UNIT
        return CombatModifier(
            name,
            spec.cite,
            spec.text,
            spec,
            role=spec.for_,
            when=self._bind(spec.when, spec, "when", this, TRUTH) if spec.when else None,
            attack=self._bind_change(spec.attack, spec, "attack", this) if spec.attack else None,
            defense=self._bind_change(spec.defense, spec, "defense", this) if spec.defense else None,
            shift=self._bind_step(spec.shift, spec, "shift") if spec.shift else None,
            roll=self._bind_step(spec.roll, spec, "roll") if spec.roll else None,
        )

    def _bind_change(self, text: str, spec: ModifierSpec, key: str, this: ValueType) -> StrengthFormula:
        """A change as terrain writes it, or else a sign and an expression."""
        try:
            change = parse_strength_change(text)
        except ValueError as error:
            sign, amount = text[0], text[1:].strip()
            if sign not in "xX×*+-" or not amount:
                problem = ExpressionError("'{text}' {reason}", text=text, reason=str(error))
                raise RuleError(problem, spec.at(key)) from None
            formula = self._bind(text if sign == "-" else amount, spec, key, this, NUMBER)
            return StrengthFormula(sign not in "+-", formula)
        is_multiple = change.times != 1
        return StrengthFormula(is_multiple, _make_constant(change.times if is_multiple else change.plus))

    def _bind_step(self, text: str, spec: ModifierSpec, key: str) -> Formula:
        try:
            return _make_constant(Fraction(parse_step(text)))
        except ValueError:
            return self._bind(text.removeprefix("+"), spec, key, HEX, NUMBER)


def _make_constant(number: Fraction) -> Formula:
    return Formula(str(number), Constant(NUMBER, simplify(number), text=str(number)))


def _require_one_way(spec: CombatSpec) -> None:
    has_table = bool(spec.table or spec.tables)
    if spec.hits and has_table:
        raise RuleError(ExpressionError("combat has both a table and `hits`"), spec.at("hits"))
    if not spec.hits and not has_table:
        # It is reported already if the table could not be read.
        raise RuleError(UnknownName("combat needs a `table`, or `hits`"), spec.at())


def _read_dice(spec: CombatSpec) -> Dice:
    if spec.dice == TENS_AND_UNITS.name and not spec.hits:
        return TENS_AND_UNITS
    dice = parse_roll(spec.dice)
    if spec.hits and dice.number > 1:
        error = ExpressionError(
            "with `hits`, each point of strength rolls one die", hint=f"write d{dice.sides}"
        )
        raise RuleError(error, spec.at("dice"))
    if dice.number * dice.sides > _MOST_DICE_FACES:
        error = ExpressionError("these dice have more than {most} faces in all", most=_MOST_DICE_FACES)
        raise RuleError(error, spec.at("dice"))
    return dice
