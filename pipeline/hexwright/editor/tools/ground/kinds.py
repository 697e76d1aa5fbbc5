"""Defining the kinds of terrain, the features and the nations."""

from collections.abc import Mapping
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from hexwright.editor.actions import Request, edit
from hexwright.editor.sources.draft import Draft
from hexwright.editor.sources.tables import GameTable, TableRow
from hexwright.editor.tools.ground.common import require_free, require_known
from hexwright.formats.editing import CannotEditError
from hexwright.formats.tree import Entries, Text, list_items
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.maps import TERRAIN_BAR, split_terrain
from hexwright.model.rows import FeatureRow, TerrainRow
from hexwright.model.values import Color, Cost, Name

_KindsKey = Literal["terrain", "features", "nations"]
_NOUNS = {"terrain": "terrain", "features": "feature", "nations": "nation"}
_ORDER_OF_KEYS = ("kind", "side", "move", "passable", "adds", "color")


class KindRequest(Request):
    """A key that is None stays as it is, and an empty one is taken out."""

    name: Name
    is_new: bool = False
    color: Color | Literal[""] | None = None


class MoveRequest(KindRequest):
    move: str | None = None
    passable: Literal["no", ""] | None = None


class TerrainRequest(MoveRequest):
    adds: Literal["yes", ""] | None = None


class FeatureRequest(MoveRequest):
    kind: Literal["edge", "link"]


class NationRequest(KindRequest):
    side: Name | Literal[""] | None = None


class KindRemoval(Request):
    section: _KindsKey
    name: str


@edit("define-terrain")
def define_terrain(draft: Draft, request: TerrainRequest) -> str:
    if request.is_new and TERRAIN_BAR in request.name:
        raise CannotEditError(f"{TERRAIN_BAR} stands between the terrains of one hex, so no name can hold it")
    # Once one terrain is declared, all must be.
    if not draft.game.declares_terrain and not draft.get_key(("terrain",)):
        for name in draft.game.terrain_kinds:
            draft.set_key(("terrain", name), {})
    return _define(draft, "terrain", request)


@edit("define-feature")
def define_feature(draft: Draft, request: FeatureRequest) -> str:
    return _define(draft, "features", request)


@edit("define-nation")
def define_nation(draft: Draft, request: NationRequest) -> str:
    sides = draft.get_key(("sides",))
    if request.side and sides and fold(request.side) not in map(fold, draft.game.sides):
        draft.set_key(("sides", len(list_items(sides))), request.side)
    return _define(draft, "nations", request)


@edit("remove-kind")
def remove_kind(draft: Draft, request: KindRemoval) -> str:
    section, name = request.section, request.name
    require_known(name, _list_names(draft.game, section), _NOUNS[section])
    if use := _find_use(draft.game, section, name):
        raise CannotEditError(f"{name} is still in use, as at {use}")
    if table := _open_table_of_kinds(draft, section):
        _require_row(table, name).remove()
    else:
        draft.set_key((section, name), None)
    return f"Remove {name}"


def _define(draft: Draft, section: _KindsKey, request: KindRequest) -> str:
    name = request.name
    check_name = require_free if request.is_new else require_known
    check_name(name, _list_names(draft.game, section), _NOUNS[section])
    keys: dict[str, str] = request.model_dump(exclude={"name", "is_new"}, exclude_none=True)
    keys = {key: keys[key] for key in _ORDER_OF_KEYS if key in keys}
    if cost := keys.get("move"):
        require_cost(cost)
    stated = {key: value for key, value in keys.items() if value}
    table = _open_table_of_kinds(draft, section)
    if table and request.is_new:
        table.add({"name": name, **stated})
    elif table:
        row = _require_row(table, name)
        for key, value in keys.items():
            row[key] = value
    elif request.is_new:
        draft.set_key((section, name), stated)
    else:
        _change_keys(draft, (section, name), keys)
    return f"{'Add' if request.is_new else 'Change'} {name}"


def require_cost(text: str) -> None:
    try:
        TypeAdapter(Cost).validate_python(text)
    except ValidationError:
        raise CannotEditError(f"a cost is a number such as 2 or 1/2, and '{text}' is not") from None


def _change_keys(draft: Draft, path: tuple[str, ...], keys: Mapping[str, str]) -> None:
    for key, value in keys.items():
        # The costs of particular classes of unit are left alone.
        has_classes = key == "move" and isinstance(draft.get_key((*path, key)), Entries)
        draft.set_key((*path, key, "default") if has_classes else (*path, key), value or None)


def _open_table_of_kinds(draft: Draft, section: _KindsKey) -> GameTable | None:
    """The table that a section names in place of listing its kinds, if it does."""
    written = draft.get_key((section,))
    file = written.get("file") if isinstance(written, Entries) else written
    if section == "nations" or not (isinstance(file, Text) and file):
        return None
    return draft.open_table((section,), TerrainRow if section == "terrain" else FeatureRow)


def _require_row(table: GameTable, name: str) -> TableRow:
    for row in table.rows:
        if fold(row["name"]) == fold(name):
            return row
    raise CannotEditError(f"{name} is defined in another file; change it in a text editor")


def _list_names(game: Game, section: _KindsKey) -> list[str]:
    return list({"terrain": game.terrain_kinds, "features": game.features, "nations": game.nations}[section])


def _find_use(game: Game, section: _KindsKey, name: str) -> str | None:
    """The first hex, hexside or unit that would be left with an unknown name."""
    uses: list[str] = []
    for map in game.maps.values():
        if section == "terrain":
            uses += [label for label, terrain in map.terrain.items() if name in split_terrain(terrain)]
        elif section == "features":
            uses += [f"{side.a}/{side.b}" for side in map.hexsides if side.feature == name]
        else:
            uses += [label for label, nation in map.nation.items() if nation == name]
    if section == "features":
        uses += [f"{link.a.label}/{link.b.label}" for link in game.links if link.feature.name == name]
    if section == "nations":
        uses += [f"the unit {unit.name}" for unit in game.units.values() if unit.nation == name]
    return next(iter(uses), None)
