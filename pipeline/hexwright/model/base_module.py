"""A game that builds on an existing module, and the record of what was imported from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from hexwright.formats.picture import Picture
from hexwright.formats.words import fold
from hexwright.model.base import Model
from hexwright.model.pieces import Unit
from hexwright.vassal.pieces import Piece

# The scenario that stands for the base's at-start stacks.
AT_START = "At start"
# In a new scenario, the `ref` of a piece that the at-start stacks bring, and of one taken from them.
INHERITED, TAKEN = "inherited", "taken"
# Goes before a property's heading where that could be taken for one of Hexwright's own columns.
PROPERTY = "property "

# The cells of a row, by their column.
Cells = dict[str, str]


class ImportedUnit(Model):
    key: str  # of its slot
    piece: str  # the slot's path
    name: str
    image: str
    properties: Cells
    definition: str = ""  # a digest of its traits


class ImportedPlacement(Model):
    cells: Cells
    position: tuple[str, int, int]


class ImportedSpace(Model):
    center: tuple[float, float]
    outline: tuple[tuple[float, float], ...] | None


class Imported(Model):
    """The tables as `import` wrote them. Against these, a change on either side can be told."""

    format: Literal[1] = 1
    name: str | None = None
    version: str | None = None
    stamp: str | None = None
    maps: dict[str, dict[str, Any]] = {}
    regions: dict[str, dict[str, Any]] = {}
    spaces: dict[str, dict[str, ImportedSpace]] = {}  # by map and label
    boxes: dict[str, dict[str, Any]] = {}
    units: dict[str, ImportedUnit] = {}  # by id
    setups: dict[str, dict[str, ImportedPlacement]] = {}  # by scenario and `ref`
    files: dict[str, str] = {}  # of the predefined set-ups, by scenario


class PieceEdit(NamedTuple):
    """What the tables change in one of the base's pieces. An empty property is removed."""

    name: str | None = None
    image: str | None = None
    picture: Picture | None = None  # if the image is a file of the game's, not one in the base
    properties: Mapping[str, str] = {}


class BaseLayer(NamedTuple):
    """A drawing layer of one of the base's maps. A piece is in it if it has its name in this property."""

    name: str
    property: str


@dataclass(frozen=True, kw_only=True)
class BaseModule:
    """The module that a game builds on, and what the game's tables make of it."""

    file: str
    extends: str | None  # the file of the module, where the base is an extension of it
    is_extension: bool
    imported: Imported
    sides: tuple[str, ...]
    prototypes: Mapping[str, Piece]
    layers: tuple[BaseLayer, ...]
    boards: Mapping[str, str]  # the board that holds each map's hexes, or else its first
    slots: Mapping[str, str]  # the key of each unit's slot; a unit that has none is new
    edits: Mapping[str, PieceEdit]  # by unit
    refreshed: tuple[str, ...]  # the files of the set-ups that are scenarios
    name: str | None  # for the module, if it is not to keep the base's
    version: str | None

    def find_slot(self, unit: Unit) -> str | None:
        """The key of the slot that holds a unit's piece, or None for a new piece."""
        return self.slots.get(unit.version_of or unit.id)

    def find_layer(self, name: str) -> dict[str, str]:
        """The properties that put a piece in the base's layer of this name. Empty if it has none."""
        return {layer.property: layer.name for layer in self.layers if fold(layer.name) == fold(name)}

    def find_side(self, side: str | None) -> str | None:
        """One of the game's sides as the base spells it, if the base has it."""
        if side is None or side in self.sides:
            return side
        return next((own for own in self.sides if fold(own) == fold(side)), None)
