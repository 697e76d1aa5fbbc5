"""Changes to the base's at-start stacks."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.export.base.placing import Change, Placing
from hexwright.export.module.draft import Draft, add
from hexwright.export.module.units import slot
from hexwright.findings import digest
from hexwright.model.scenarios import Placement
from hexwright.modules.contents import Setup, Standing
from hexwright.modules.piece_ids import FIRST_FREE_ID
from hexwright.vassal.maps import ANY_BOARD
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.traits import MARKERS


class _Spot(NamedTuple):
    position: Position
    any_board: bool  # whether a stack there appears whichever board the players choose


class Stacks:
    def __init__(self, draft: Draft, module: Module, setup: Setup, placing: Placing) -> None:
        self._draft, self._module, self._setup, self._placing = draft, module, setup, placing
        # A stack that holds a label or a button is not one for a unit to join.
        apart = {p.stock.stack for p in setup.pieces.values() if p.stock.piece.find("immob")}
        stacks = ((p, p.stock.stack) for p in setup.pieces.values())
        self._at = {self._spot(p.position, p): s.element for p, s in stacks if s and s not in apart}
        self._gpids = {slot.gpid for slot in module.slots} | set(map(str, draft.piece_ids.values()))
        self._copies: Counter[str] = Counter()

    def apply(self, changes: Iterable[Change]) -> None:
        left = []
        for standing, placement, position in changes:
            if standing is None:
                assert placement and position
                stack = self._stack(self._spot(position), placement.unit.name)
                slot(stack, self._copy(placement), (self._draft.counter,) * 2)
                continue
            if standing.position != position:
                left.append(self._move(standing, position))
            if placement and placement.row.state:
                standing.stock.slot.component.element.text = self._stated(placement).slot_text()
        for stack in left:
            if len(stack) == 0 and (parent := stack.getparent()) is not None:
                parent.remove(stack)

    def _move(self, standing: Standing, position: Position | None) -> Element:
        """With no position, removes it. Gives the stack that it was in."""
        element = standing.stock.slot.component.element
        stack = element.getparent()
        assert stack is not None
        spot = self._spot(position, standing) if position else None
        # Alone, it takes its stack along, which keeps the stack's name and its place in the editor.
        if spot and len(stack) == 1 and spot.position.map == standing.position.map and spot not in self._at:
            self._at = {other: s for other, s in self._at.items() if s is not stack}
            self._locate(stack, spot)
        else:
            stack.remove(element)
            if spot:
                self._stack(spot, standing.stock.name).append(element)
        return stack

    def _spot(self, position: Position, standing: Standing | None = None) -> _Spot:
        """On a map with a choice of boards, a piece that belonged to none of them goes on so."""
        window, stack = self._module.map(position.map), standing.stock.stack if standing else None
        has_choice = window is not None and len(window.boards) > 1
        return _Spot(position, has_choice and stack is not None and stack.get("owningBoard") in ANY_BOARD)

    def _stack(self, spot: _Spot, name: str) -> Element:
        if spot not in self._at:
            window = self._module.map(spot.position.map)
            added = (m for m in self._draft.root if m.get("mapName") == spot.position.map)
            self._locate(
                add(window.component.element if window else next(added), "map.SetupStack", name=name), spot
            )
        return self._at[spot]

    def _locate(self, stack: Element, spot: _Spot) -> None:
        """In pixels, since the engine's look-up of a name can miss its hex."""
        map, x, y = spot.position
        window, layout = self._module.map(map), self._setup.layouts.get(map or "")
        board = layout.board_at((x, y)) if layout and not spot.any_board else None
        left, top = board.origin if board else window.edge if window else (0, 0)
        for stale in ("location", "owningBoard"):
            stack.attrib.pop(stale, "")
        stack.attrib.update({"x": str(x - left), "y": str(y - top), "useGridLocation": "false"})
        if board:
            stack.set("owningBoard", board.name)
        self._at[spot] = stack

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
        own = (t.with_fields(gpid=gpid(n)) if t.id in MARKERS else t for n, t in traits)
        return Piece(tuple(own)).placed(None, 0, 0, gpid(0))
