"""The one translator from a typed tree to the engine's expressions."""

from typing import Any

from hexwright.export.module.translation import fields, lists, logic, regions
from hexwright.export.module.translation.choices import Choice, fix
from hexwright.export.module.translation.code import Untranslatable, measure_depth, negate
from hexwright.export.module.translation.counting import Tally
from hexwright.export.module.translation.hexsides import find_hexside
from hexwright.export.module.translation.numbers import LARGEST_INT, EngineNumber, as_number
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.translating import Translating, list_operands
from hexwright.export.module.translation.truths import Truth, as_truth, invert
from hexwright.rules import tree
from hexwright.rules.fields import Dependency
from hexwright.rules.measures import measure
from hexwright.rules.tree import Expression

# In nodes, with its terms written out. Real rules have up to a hundred.
_LARGEST_TREE = 2000
# In brackets. Deeper code is slow to parse, once more is built round it.
_DEEPEST_UNKEPT = 6
_TRACES_PAST_PIECES = "it traces a line past pieces in play, for which VASSAL has no means"


class Translator(Translating):
    def translate_truth(self, node: Expression, scope: Scope) -> Truth:
        return as_truth(self.translate(node, scope))

    def translate_number(self, node: Expression, scope: Scope) -> EngineNumber:
        return as_number(self.translate(node, scope))

    def list_tallies(self, *codes: str) -> list[Tally]:
        """The global properties that must be set, in this order, before these codes run."""
        return self.counter.list_tallies(*codes)

    def translate(self, node: Expression, scope: Scope) -> Any:
        node = tree.expand_term(node)
        measures = measure(node)
        if measures.size > _LARGEST_TREE:
            raise Untranslatable("it is too long for the module")
        is_of_subject = measures.subject_paths or Dependency.INPUTS in measures.dependencies
        is_single = node.type.kind not in ("list", "region", "unit") or isinstance(node, tree.TableInput)
        is_passed_in = is_of_subject and is_single and Dependency.ITEM not in measures.dependencies
        if scope.outer and scope.frame and is_passed_in:
            return scope.frame.receive(self.translate(node, scope.outer))
        if isinstance(node, tree.ListNode) and (foreseen := self.foresee(node, scope)):
            return foreseen
        value = self._translate_anew(node, scope)
        is_of_piece = scope.frame and (
            is_of_subject or measures.dependencies & {Dependency.ITEM, Dependency.BATTLE}
        )
        return value if is_of_piece else self._keep(value, scope)

    def _keep(self, value: Any, scope: Scope) -> Any:
        """A value that no piece changes, as tallies where pieces would each work it out, or it is deep."""

        def keep(code: str) -> str:
            depth = measure_depth(code)
            is_worth = depth > _DEEPEST_UNKEPT or (scope.frame is not None and depth > 1)
            return self.counter.keep(code) if is_worth else code

        if isinstance(value, Choice) and keep(value.key) != value.key:
            short = value.compress()
            return Choice(keep(short.key), short.values)
        if isinstance(value, Truth):
            holds = keep(value.holds)
            return Truth(holds, negate(holds) if value.is_certain else keep(value.fails))
        if isinstance(value, EngineNumber) and max(value.top.reach, value.bottom.reach) <= LARGEST_INT:
            top, bottom = (part._replace(code=keep(part.code)) for part in (value.top, value.bottom))
            return EngineNumber(top, bottom, keep(value.is_none), keep(value.doubt))
        return value

    def _translate_anew(self, node: Expression, scope: Scope) -> Any:
        match node:
            case tree.Constant():
                return fix(node.value)
            case tree.RuleSubject():
                return scope.subject
            case tree.ListItem():
                return scope.item
            case tree.TableInput():
                return scope.inputs[node.place]
            case tree.GivenNumber():
                return fields.translate_track(self, node)
            case tree.GameValue():
                return fields.translate_game_value(self, node, scope)
            case tree.FieldValue():
                return fields.translate_field(self, node, scope)
            case tree.UnitById():
                return fields.translate_unit_by_id(self, node, scope)
            case tree.Junction():
                return logic.translate_junction(self, node, scope)
            case tree.Negation():
                return invert(self.translate(node.part, scope))
            case tree.IfThenElse():
                return logic.translate_if(self, node.condition, (node.if_true, node.if_false), scope)
            case tree.Comparison() if "unit" in (node.left.type.kind, node.right.type.kind):
                return self._compare_units(node, scope)
            case tree.FunctionCall():
                return self._translate_call(node, scope)
            case tree.Filtered():
                return lists.translate_filtered(self, node, scope)
            case tree.SumOver():
                return lists.translate_sum(self, node, scope)
            case tree.ExtremeOver():
                return lists.translate_extreme(self, node, scope)
            case tree.JoinedLists():
                return lists.translate_joined_lists(self, node, scope)
            case tree.InRegion():
                return regions.translate_in_region(self, node, scope)
            case tree.LocationOf():
                return regions.locate_thing(self, self.translate(node.thing, scope), scope)
            case tree.TableLookup():
                return logic.translate_lookup(self, node, scope)
            case tree.Payment():
                return logic.translate_payment(self, node, scope)
            case tree.IncomeOf():
                return logic.translate_income(self, node, scope)
        if isinstance(node, tree.RegionNode):
            return regions.translate_region(self, node, scope)
        return logic.translate_calculation(self, node, self.translate_all(list_operands(node), scope))

    def _compare_units(self, node: tree.Comparison, scope: Scope) -> Any:
        left, right = self.translate(node.left, scope), self.translate(node.right, scope)
        if isinstance(left, Choice) and isinstance(right, Choice):
            return self.look_up(node, [left, right])
        are_same = fields.compare_units(self, left, right, scope)
        return are_same if node.op == "=" else invert(are_same)

    def _translate_call(self, node: tree.FunctionCall, scope: Scope) -> Any:
        if node.function == "zoc":
            return regions.translate_region(self, node, scope)
        if node in self.refused_traces:
            raise Untranslatable(_TRACES_PAST_PIECES)
        arguments = [regions.list_hexes(self, value) for value in self.translate_all(node.arguments, scope)]
        if node.function in ("count", "any") and not isinstance(arguments[0], Choice):
            [items] = arguments
            if node.function == "any":
                return lists.translate_any(self, items, scope)
            return lists.count_items(self, items, scope).number
        if any(isinstance(argument, regions.MovingRegion) for argument in arguments):
            if node.function == "distance":
                raise Untranslatable("it measures the distance to pieces in play; `within` can be judged")
            self.refused_traces.add(node)
            raise Untranslatable(_TRACES_PAST_PIECES)
        if node.function == "hexside":
            first, second = arguments = [regions.locate_thing(self, end, scope) for end in arguments]
            if not first.is_fixed and not second.is_fixed:
                return find_hexside(self.reading.engine.evaluator.fields, first, second)
        return logic.translate_calculation(self, node, arguments)
