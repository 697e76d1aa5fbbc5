"""What a module holds that tables can speak of: its pieces, and where its set-ups put them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from hexwright.findings import FindingError, Source, digest
from hexwright.model.base_module import AT_START, Imported, ImportedPlacement, ImportedUnit
from hexwright.modules.pairing import Signs, paired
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
    """A piece of a palette or of an at-start stack. `key` is its gpid or else its path, as first imported."""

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
            cell(name): cell(value)
            for name, value in marks.items()
            if name and cell(name) == name and cell(value)
        }

    @property
    def is_fixture(self) -> bool:
        """Whether its Does Not Stack trait also keeps it from being moved."""
        return any(trait.get("move") == "V" for trait in self.piece.find("immob") if trait.kind)

    @property
    def stack(self) -> Component | None:
        return self.slot.component.above("SetupStack")


class Standing(NamedTuple):
    """One piece of a set-up."""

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
    def __init__(self, module: Module, imported: Imported | None = None) -> None:
        self.module, self.imported = module, imported or Imported()
        self.stock = {stock.key: stock for stock in _followed(list(self._stock()), self.imported)}
        self._by_look: dict[tuple[str, str], Stock] = {}
        # A saved piece with no gpid is taken to be from the palette.
        for stock in sorted(self.stock.values(), key=lambda stock: stock.stack is not None):
            self._by_look.setdefault((stock.piece.name, image_of(stock.piece)), stock)
        # A save keeps the name and image that a piece had before its slot was edited.
        self._by_former_look = {
            (old.name, old.image): self.stock[old.key]
            for old in reversed(self.imported.units.values())
            if old.key in self.stock
        }
        self._former = {old.key: old for old in self.imported.units.values()}
        self._by_gpid = {stock.slot.gpid: stock for stock in reversed(self.stock.values()) if stock.slot.gpid}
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

    def component(self, name: str) -> Component | None:
        """A predefined set-up. One that the editor has renamed is known by its file."""
        file = self.imported.files.get(name)
        return self.predefined.get(name) or next(
            (setup for setup in self.predefined.values() if setup.get("file") == file), None
        )

    def imported_rows(self, name: str) -> Mapping[str, ImportedPlacement]:
        """The table of a set-up as it was imported, perhaps under another name."""
        if name not in self.imported.setups and (setup := self.component(name)):
            name = next((old for old, file in self.imported.files.items() if file == setup.get("file")), name)
        return self.imported.setups.get(name, {})

    def former(self, stock: Stock) -> ImportedUnit | None:
        return self._former.get(stock.key)

    def stock_of(self, piece: Piece) -> Stock | None:
        """The slot that a saved piece came from. A gpid alone may since have gone to another piece."""
        name, image = piece.name, image_of(piece)
        as_cells = (cell(name), cell(image))
        if stock := self._by_gpid.get(piece.gpid):
            old = self.former(stock)
            was_so = old and (old.name, old.image) == as_cells
            if was_so or stock.piece.name == name or image_of(stock.piece) == image:
                return stock
        return self._by_look.get((name, image)) or self._by_former_look.get(as_cells)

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
        component = self.component(name)
        try:
            save = self.module.setup_save(component) if component else None
            if save is None:
                return None
            pieces = save.pieces
        except FindingError:
            # The check of the module reports it.
            return None
        setup = Setup(component, save, self.module.layouts(save), {}, Counter())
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


def _followed(found: list[Stock], imported: Imported) -> Iterator[Stock]:
    """With the keys that they were imported under. The editor gives out gpids, and moves and renames."""
    old = {unit.key: _signs(unit.key, unit.piece, unit.name, unit.image) for unit in imported.units.values()}
    # A piece that had a gpid keeps it through a renaming, so looser likenesses do not count for it.
    old = {key: [*signs[:3], None, None] if signs[0] else signs for key, signs in old.items()}
    new = {s.key: _signs(s.key, s.path, s.name, s.image) for s in found} if old else {}
    keys = {now: was for was, now in paired(old, new).items()}
    for stock in found:
        yield stock._replace(
            key=keys.get(stock.key) or (f"new {stock.key}" if stock.key in old else stock.key)
        )


def _signs(key: str, path: str, name: str, image: str) -> Signs:
    folder = path.rpartition(" > ")[0]
    gpid = key if key != path else None
    return gpid, (folder, name, image), (name, image), (folder, name), (folder, image) if image else None


def _numbered(names: list[str]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"
