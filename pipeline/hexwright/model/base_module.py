"""A game that builds on an existing module, and the record of what was imported from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from hexwright.model.base import Model

if TYPE_CHECKING:
    from hexwright.formats.picture import Picture

# The scenario that stands for the base's at-start stacks.
AT_START = "At start"
# In a new scenario, the `ref` of a piece that the at-start stacks bring, and of one taken from them.
INHERITED, TAKEN = "inherited", "taken"

Cells = dict[str, str]


class ImportedUnit(Model):
    key: str  # of its slot
    piece: str
    name: str
    image: str
    properties: Cells
    definition: str = ""  # a digest of its traits


class ImportedPlacement(Model):
    cells: Cells
    position: tuple[str, int, int]


class Imported(Model):
    """The tables as `import` wrote them. Against these, a change on either side can be told."""

    format: Literal[1] = 1
    name: str | None = None
    version: str | None = None
    stamp: str | None = None
    maps: dict[str, dict[str, Any]] = {}
    regions: dict[str, dict[str, Any]] = {}
    units: dict[str, ImportedUnit] = {}  # by id
    setups: dict[str, dict[str, ImportedPlacement]] = {}  # by scenario and `ref`
    files: dict[str, str] = {}  # of the predefined set-ups, by scenario


class Edit(NamedTuple):
    """What the tables change in one of the base's pieces. An empty property is removed."""

    name: str | None = None
    image: str | None = None
    picture: "Picture | None" = None  # if the image is a file of the game's, not one in the base
    properties: Mapping[str, str] = {}


@dataclass(frozen=True)
class Base:
    file: str
    is_extension: bool
    imported: Imported
    slots: Mapping[str, str]  # the key of each unit's slot; a unit that has none is new
    edits: Mapping[str, Edit]  # by unit
    copies: Mapping[str, str]  # the set-up from whose table each of some new scenarios was copied
    refreshed: tuple[str, ...]  # the files of the set-ups that are scenarios
    prototypes: tuple[str, ...]
    boards: Mapping[str, str]  # the board that holds each map's hexes
    name: str | None  # for the module, if it is not to keep the base's
    version: str | None
