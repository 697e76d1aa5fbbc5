"""What the translation of every kind of node has at hand."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from hexwright.export.module.translation.choices import Choice, fix
from hexwright.export.module.translation.code import Untranslatable
from hexwright.export.module.translation.counting import PieceCounter, PieceList
from hexwright.export.module.translation.reading import EngineReading
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.truths import EngineCondition, Truth
from hexwright.model.scenarios import Scenario
from hexwright.rules import tree
from hexwright.rules.fields import Dependency
from hexwright.rules.measures import measure
from hexwright.rules.tree import Expression

# What Python can work out for each case when the module is built.
_FORESEEN = {Dependency.INPUTS, Dependency.SCENARIO, Dependency.TURN, Dependency.REGIONS}


class LevelSource(Protocol):
    """Where code reads nations' statuses."""

    @property
    def settle(self) -> list[str]:
        """The steps that must run first."""

    def read_level(self, status: str, nation: Choice) -> Choice: ...

    def is_read_by(self, *codes: str) -> bool: ...


class ItemList(NamedTuple):
    """A list of things that Python knows, such as places, each with whether it is in the list just now."""

    members: Mapping[Any, EngineCondition]
    doubt: str  # code for whether it cannot be judged at all


class OnePiece(NamedTuple):
    """A unit that is named by its id: the list of the one piece that it has, or of none."""

    pieces: PieceList


class Translating(ABC):
    """A node's value is a Choice wherever that can be.

    Otherwise it is a Truth, an EngineNumber, a unit (RunningPiece, OnePiece), a list (ItemList, PieceList)
    or a region (Vicinity, MovingRegion).
    """

    def __init__(self, reading: EngineReading, scenarios: Sequence[Scenario] = ()) -> None:
        """The code will run only in `scenarios`, or else in any."""
        self.reading = reading
        self.scenario = reading.read_scenario(scenarios or reading.scenarios)
        self.counter = PieceCounter(reading)
        self.levels: LevelSource | None = None
        # Whether a piece is one of `arrivals`, and so not yet one of `units`. Only players can tell that.
        self.is_arriving: EngineCondition = fix(False)
        self.controlled: set[Any] = (
            set()
        )  # the hexes and places whose control has been asked, but not by a piece
        # Finding that out is slow, and an income would do it again for each nation.
        self.refused_traces: set[Expression] = set()
        self.given: dict[str, Any] = {}  # values for the game's fields that only a caller knows, by name

    @abstractmethod
    def translate(self, node: Expression, scope: Scope) -> Any:
        """The node's value in the engine. Raises Untranslatable."""

    def translate_all(self, nodes: Sequence[Expression], scope: Scope) -> list[Any]:
        return [self.translate(node, scope) for node in nodes]

    def look_up(self, node: Expression, operands: Sequence[Any]) -> Choice:
        """Python's own value of a node, for each case of its operands. They go in `list_operands`' order."""
        asked = node.field if isinstance(node, tree.FieldValue) else node
        question = (asked, self.scenario, *map(as_choice, operands))
        return self.reading.recall(question, lambda: self._look_up_anew(node, operands))

    def _look_up_anew(self, node: Expression, operands: Sequence[Any]) -> Choice:
        inputs: list[Choice] = []
        values = iter(operands)

        def stand_in(operand: Expression) -> Expression:
            value = as_choice(next(values))
            if value.is_fixed and isinstance(operand, tree.Constant):
                return operand
            inputs.append(value)
            return tree.TableInput(operand.type, "", len(inputs) - 1)

        changes: dict[str, Any] = {}
        for name, part in _list_parts(node):
            changes[name] = tuple(map(stand_in, part)) if isinstance(part, tuple) else stand_in(part)
        bare = dataclasses.replace(node, **changes)
        if not measure(bare).dependencies <= _FORESEEN:
            raise Untranslatable(f"the module cannot work out `{node.text}`")
        return self.reading.tabulate(bare, inputs, self.scenario, is_subject=False)

    def foresee(self, node: Expression, scope: Scope) -> Choice | None:
        """Python's own value of a whole tree, for each case. None if it depends on the play."""
        measures = measure(node)
        if not measures.dependencies <= _FORESEEN - {Dependency.INPUTS} or any(map(_is_in_play, walk(node))):
            return None
        subject = fix(None)
        if measures.subject_paths:
            if not isinstance(scope.subject, Choice):
                return None
            subject = receive_subject(scope)
        value = self.reading.tabulate(node, [subject], self.scenario, is_subject=True)
        # A list of which some items cannot be judged is more than a Choice can tell.
        return None if any(getattr(items, "doubt", None) for items in value.values) else value


def as_choice(value: Any) -> Choice:
    if isinstance(value, Truth):
        return value.as_choice()
    if not isinstance(value, Choice):
        raise Untranslatable("it goes by something that changes in play, in a way that VASSAL cannot follow")
    return value


def receive_subject(scope: Scope) -> Any:
    if scope.outer and scope.frame:
        return scope.frame.receive(receive_subject(scope.outer))
    return scope.subject


def list_operands(node: Expression) -> list[Expression]:
    operands: list[Expression] = []
    for _name, part in _list_parts(node):
        operands += part if isinstance(part, tuple) else [part]
    return operands


def walk(node: Expression) -> Iterator[Expression]:
    """The node and all that it is made of."""
    yield node
    results = node.results.values() if isinstance(node, tree.TableLookup) else ()
    for operand in (*list_operands(node), *results):
        yield from walk(operand)


def _list_parts(node: Expression) -> Iterator[tuple[str, Any]]:
    """The name and the value of each of its fields that is a node, or several."""
    if isinstance(node, tree.Constant):
        return
    for field in dataclasses.fields(node):
        part = getattr(node, field.name)
        first = part[0] if type(part) is tuple and part else part
        if isinstance(first, Expression):
            yield field.name, part


def _is_in_play(node: Expression) -> bool:
    """Whether it is a track or the phase, which change in play though no piece moves."""
    return isinstance(node, tree.GivenNumber) or (
        isinstance(node, tree.GameValue) and node.field.name == "phase"
    )
