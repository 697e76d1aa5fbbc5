"""What a module holds that tables can speak of: its pieces, and where its set-ups put them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from hexwright.findings import FindingError, Source, digest
from hexwright.model.base_module import AT_START
from hexwright.vassal.boards import Layout
from hexwright.vassal.commands import AddDeck
from hexwright.vassal.components import Component
from hexwright.vassal.module import Module, Slot
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.saves import Save
from hexwright.vassal.text import unguarded


def cell(text: str) -> str:
    """Text as a table's cell can hold it."""
    printable = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", unguarded(text))
    return " ".join(unicodedata.normalize("NFC", printable).split())[:480].strip()


def image_of(piece: Piece) -> str:
    """The image by which a maker would know it: its own, or else the first of its innermost layer."""
    for trait in reversed(piece.traits):
        if trait.kind and trait.id in ("piece", "emb2"):
            images = [trait.get("image")] if trait.id == "piece" else trait.items("images")
            if found := next((image for image in images if image.strip()), None):
                return found
    return ""


class Stock(NamedTuple):
    """A piece of a palette or of an at-start stack. `key` outlives edits: the gpid, or else the path."""

    key: str
    path: str
    slot: Slot
    piece: Piece  # as in play
    prototypes: Mapping[str, Piece]

    @property
    def name(self) -> str:
        return cell(self.piece.name) or cell(self.slot.name)

    @property
    def image(self) -> str:
        return cell(image_of(self.piece))

    @property
    def properties(self) -> dict[str, str]:
        marks = Piece(tuple(self.piece.find("mark"))).properties()
        return {
            cell(name): cell(value) for name, value in marks.items() if cell(name) == name and cell(value)
        }

    @property
    def stack(self) -> Component | None:
        return self.slot.component.above("SetupStack")


class Standing(NamedTuple):
    """One piece of a set-up. `ref` outlives edits too."""

    ref: str
    stock: Stock
    position: Position
    id: str  # in the save; empty in an at-start stack
    at: Source


class Setup(NamedTuple):
    """The at-start stacks, which have no component and no save, or a predefined set-up."""

    component: Component | None
    save: Save | None
    layouts: Mapping[str, Layout]
    pieces: dict[str, Standing]  # by ref
    left_out: Counter[str]  # how many pieces no table can hold, by the reason


class Contents:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.stock = {stock.key: stock for stock in self._stock()}
        self._by_look: dict[tuple[str, str], Stock] = {}
        # A saved piece with no gpid is taken to be from the palette.
        for stock in sorted(self.stock.values(), key=lambda stock: stock.stack is not None):
            self._by_look.setdefault((stock.piece.name, image_of(stock.piece)), stock)
        self._setups: dict[str, Setup | None] = {}

    @cached_property
    def predefined(self) -> dict[str, Component]:
        """The set-ups that name a file, each file once, by the shortest name that is theirs alone."""
        setups = list({setup.get("file"): setup for setup in reversed(self.module.setups)}.values())[::-1]
        repeated = Counter([AT_START, *(cell(setup.name) for setup in setups)])
        names = (
            cell(s.name if repeated[cell(s.name)] == 1 else " > ".join(s.names)) or "Set-up" for s in setups
        )
        return dict(zip(list(_numbered([AT_START, *names]))[1:], setups, strict=True))

    def setup(self, name: str) -> Setup | None:
        """None if the module has none of that name, or its file is absent or damaged."""
        if name not in self._setups:
            self._setups[name] = self._at_start() if name == AT_START else self._saved(name)
        return self._setups[name]

    def stock_of(self, piece: Piece) -> Stock | None:
        """The slot that a saved piece came from. A gpid alone may since have gone to another piece."""
        look = (piece.name, image_of(piece))
        stock = self.stock.get(f"#{piece.gpid}")
        if stock and (stock.piece.name == look[0] or image_of(stock.piece) == look[1]):
            return stock
        return self._by_look.get(look)

    def _stock(self) -> Iterator[Stock]:
        slots = [slot for slot in self.module.slots if not slot.component.above("DrawPile")]
        gpids = Counter(slot.gpid for slot in self.module.slots)
        paths = _numbered([cell(" > ".join(slot.component.names)[-470:]) or "piece" for slot in slots])
        for slot, path in zip(slots, paths, strict=True):
            if slot.problem is None and (piece := self.module.in_play(slot)):
                yield Stock(
                    f"#{slot.gpid}" if slot.gpid and gpids[slot.gpid] == 1 else path,
                    path,
                    slot,
                    piece,
                    self.module.prototypes,
                )

    def _at_start(self) -> Setup:
        setup = Setup(None, None, self.module.layouts(), {}, Counter())
        for stock in self.stock.values():
            if (stack := stock.stack) and (window := self.module.map_of(stack)):
                if point := window.start_of(stack, setup.layouts[window.id]):
                    ref = f"s{digest(stock.key)[:8]}"
                    position = Position(window.name, *point)
                    setup.pieces[ref] = Standing(ref, stock, position, "", stock.slot.component.source)
                else:
                    setup.left_out["are on a board that a new game does not use"] += 1
        return setup

    def _saved(self, name: str) -> Setup | None:
        try:
            save = self.module.setup_save(self.predefined[name]) if name in self.predefined else None
            if save is None:
                return None
            pieces = save.pieces
        except FindingError:
            # The check of the module reports it.
            return None
        setup = Setup(self.predefined[name], save, self.module.layouts(save), {}, Counter())
        for id, piece, position, holder in pieces:
            window = self.module.map(position.map) if position.map else None
            if isinstance(holder, AddDeck):
                setup.left_out["are in decks"] += 1
            elif window is None:
                setup.left_out["are on no map"] += 1
            elif (stock := self.stock_of(piece)) is None:
                setup.left_out["match no piece of the palette"] += 1
            else:
                ref = f"p{cell(id)}"
                setup.pieces[ref] = Standing(ref, stock, position._replace(map=window.name), id, save.at)
        return setup


def _numbered(names: list[str]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"
