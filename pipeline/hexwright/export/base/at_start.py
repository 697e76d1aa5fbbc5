"""Changes to the base's at-start stacks."""

from collections import Counter
from collections.abc import Iterable

from lxml.etree import _Element as Element

from hexwright.export.base.placing import Change, Placing
from hexwright.export.module.draft import Draft, add
from hexwright.export.module.units import slot
from hexwright.findings import digest
from hexwright.model.game import Placement
from hexwright.resolve.base.contents import Setup
from hexwright.resolve.piece_ids import FIRST_FREE_ID
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece, Position


class Stacks:
    def __init__(self, draft: Draft, module: Module, setup: Setup, placing: Placing) -> None:
        self._draft, self._module, self._setup, self._placing = draft, module, setup, placing
        self._at = {p.position: p.stock.stack.element for p in setup.pieces.values() if p.stock.stack}
        self._gpids = {slot.gpid for slot in module.slots} | set(map(str, draft.piece_ids.values()))
        self._copies: Counter[str] = Counter()

    def apply(self, changes: Iterable[Change]) -> None:
        left = []
        for standing, placement, position in changes:
            element = standing.stock.slot.component.element if standing else None
            if element is not None and standing and standing.position != position:
                stack = element.getparent()
                assert stack is not None
                # Alone, it takes its stack along, which keeps the stack's name and its place in the editor.
                if (
                    len(stack) == 1
                    and position
                    and position.map == standing.position.map
                    and position not in self._at
                ):
                    self._at = {p: s for p, s in self._at.items() if s is not stack}
                    self._locate(stack, position)
                else:
                    left.append(stack)
                    stack.remove(element)
                    if position:
                        self._stack(position, standing.stock.name).append(element)
            if placement and position and element is None:
                slot(
                    self._stack(position, placement.unit.name),
                    self._copy(placement),
                    (self._draft.counter,) * 2,
                )
            elif placement and placement.row.state and element is not None:
                element.text = self._stated(placement).slot_text()
        for stack in left:
            if len(stack) == 0 and (parent := stack.getparent()) is not None:
                parent.remove(stack)

    def _stack(self, position: Position, name: str) -> Element:
        if position not in self._at:
            window = self._module.map(position.map)
            maps = self._draft.root.iterfind("*[@mapName]")
            parent = (
                window.component.element
                if window
                else next(m for m in maps if m.get("mapName") == position.map)
            )
            self._locate(add(parent, "map.SetupStack", name=name), position)
        return self._at[position]

    def _locate(self, stack: Element, position: Position) -> None:
        """In pixels, since the engine's look-up of a name can miss its hex."""
        window, layout = self._module.map(position.map), self._setup.layouts.get(position.map or "")
        board = layout.board_at((position.x, position.y)) if layout else None
        left, top = board.origin if board else window.edge if window else (0, 0)
        for stale in ("location", "owningBoard"):
            stack.attrib.pop(stale, "")
        stack.attrib.update(
            {"x": str(position.x - left), "y": str(position.y - top), "useGridLocation": "false"}
        )
        if board:
            stack.set("owningBoard", board.name)
        self._at[position] = stack

    def _stated(self, placement: Placement) -> Piece:
        """A state may lie in a prototype's trait, which only an expanded piece can hold."""
        own = self._placing.pieces[placement.unit.id]
        wanted = self._placing.in_play(placement)
        if wanted == own.expanded(self._placing.prototypes):
            return own
        states = {t.type: t.state for t in wanted.traits if t.id != "mark"}
        kept = Piece(tuple(t.with_state(states.get(t.type, t.state)) for t in own.traits))
        return kept if kept.expanded(self._placing.prototypes) == wanted else wanted

    def _copy(self, placement: Placement) -> Piece:
        """An at-start stack holds slots of its own, and each needs its own gpids."""
        self._copies[id := placement.unit.id] += 1

        def gpid(part: int) -> str:
            number = (
                int(digest("at start", id, str(self._copies[id]), str(part)), 16) % (FIRST_FREE_ID - 1) + 1
            )
            while str(number) in self._gpids:
                number -= 1
            self._gpids.add(str(number))
            return str(number)

        traits = enumerate(self._stated(placement).traits, 1)
        own = (t.with_fields(gpid=gpid(n)) if t.id in ("placemark", "replace") else t for n, t in traits)
        return Piece(tuple(own)).placed(None, 0, 0, gpid(0))
