"""Regions, painted hex by hex, and the nations in whose Rightful Territory they lie.

A region that is worked out from other things stays so. What is painted joins it in a `union`, and what is
erased goes under `except`.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from hexwright.editor.actions import Request, edit
from hexwright.editor.sources.draft import Draft
from hexwright.editor.tools.ground.common import (
    MapRequest,
    count_spots,
    name_map_if_needed,
    require_free,
    require_known,
    require_map,
)
from hexwright.editor.tools.ground.ranges import spell_ranges
from hexwright.formats.editing import CannotEditError
from hexwright.formats.tree import list_items
from hexwright.formats.words import fold
from hexwright.formats.yaml_writer import Plain
from hexwright.model.maps import GameMap
from hexwright.model.values import Name

_RegionKeys: TypeAlias = dict[str, Plain]
# These say where and when a region holds, and select no hex themselves.
_BOUNDS = ("map", "from", "until")
_TIES = ("ceded", "claims")


class NewRegion(MapRequest):
    name: Name


class RegionStroke(MapRequest):
    region: str
    labels: list[str]
    erases: bool = False


class RegionRequest(Request):
    region: str


class ClaimRequest(RegionRequest):
    nation: str
    tie: Literal["ceded", "claims"] | None


@edit("add-region")
def add_region(draft: Draft, request: NewRegion) -> str:
    map = require_map(draft.game, request.map)
    require_free(request.name, draft.game.regions, "region")
    draft.set_key(("regions", request.name), {"map": name_map_if_needed(draft.game, map), "hexes": []})
    return f"Add {request.name}"


@edit("remove-region")
def remove_region(draft: Draft, request: RegionRequest) -> str:
    require_known(request.region, draft.game.regions, "region")
    for nation in draft.game.nations:
        _untie(draft, nation, request.region)
    draft.set_key(("regions", request.region), None)
    return f"Remove {request.region}"


@edit("claim-region")
def claim_region(draft: Draft, request: ClaimRequest) -> str:
    require_known(request.region, draft.game.regions, "region")
    require_known(request.nation, draft.game.nations, "nation")
    _untie(draft, request.nation, request.region)
    if request.tie:
        path = ("nations", request.nation, request.tie)
        draft.set_key(path, [*_list_texts(draft, path), request.region])
    return f"Change the Rightful Territory of {request.nation}"


@edit("paint-region")
def paint_region(draft: Draft, request: RegionStroke) -> str:
    map = require_map(draft.game, request.map, request.labels)
    require_known(request.region, draft.game.regions, "region")
    path = ("regions", request.region)
    region = _spell_out(draft.get_key(path) or "")
    own_map = region.get("map")
    if own_map and fold(str(own_map)) != fold(map.name):
        raise CannotEditError(f"{request.region} keeps to the map {own_map}")
    painter = _RegionPainter(map, None if own_map else name_map_if_needed(draft.game, map))
    change = painter.erase if request.erases else painter.paint
    draft.set_key(path, _shorten(change(region, set(request.labels))))
    verb = "Erase" if request.erases else "Paint"
    return f"{verb} {count_spots(map, request.labels)} of {request.region}"


def _list_texts(draft: Draft, path: tuple[str, ...]) -> list[str]:
    written = draft.get_key(path)
    return [str(item) for item in list_items(written)] if written else []


def _untie(draft: Draft, nation: str, region: str) -> None:
    for tie in _TIES:
        path = ("nations", nation, tie)
        names = _list_texts(draft, path)
        others = [name for name in names if fold(name) != fold(region)]
        if others != names:
            draft.set_key(path, others or None)


def _spell_out(written: Plain) -> _RegionKeys:
    """An expression as a mapping. A bare name or list stands for `names`."""
    if isinstance(written, Mapping):
        return {key.lower(): value for key, value in written.items() if value != ""}
    return {"names": written} if written else {}


def _shorten(region: _RegionKeys) -> Plain:
    return region["names"] if list(region) == ["names"] else region


def _as_list(written: Plain) -> list[Plain]:
    return [written] if isinstance(written, str | Mapping) else list(written)


class _RegionPainter:
    """`map_key` is the `map` that a list of hexes needs for its labels to mean this map's, if any."""

    def __init__(self, map: GameMap, map_key: str | None) -> None:
        self._map = map
        self._map_key = map_key

    def paint(self, region: _RegionKeys, labels: set[str]) -> _RegionKeys:
        if self._find_list(region):
            return self._change_list(region, added=labels)
        if not region.keys() - {"from", "until"}:
            return region | self._make_list(labels)
        region = dict(region)
        if self._is_literal(left_out := _spell_out(region.get("except", ""))):
            left_out = self._change_list(left_out, removed=labels)
            region["except"] = _shorten(left_out)
            if not self._list_items(left_out):
                del region["except"]
            outer_keys: tuple[str, ...] = (*_BOUNDS, "except")
        else:
            outer_keys = _BOUNDS
        outer = {key: value for key, value in region.items() if key in outer_keys}
        inner = {key: value for key, value in region.items() if key not in outer_keys}
        if not inner:
            return region  # It has every hex but those that it leaves out.
        parts = _as_list(inner["union"]) if list(inner) == ["union"] else [_shorten(inner)]
        return {"union": self._add_to_parts(parts, labels), **outer}

    def erase(self, region: _RegionKeys, labels: set[str]) -> _RegionKeys:
        if self._is_literal(region):
            return self._change_list(region, removed=labels)
        if not region.keys() - {"from", "until"}:
            return region
        if "except" not in region:
            return region | {"except": self._make_list(labels)}
        return region | {"except": _shorten(self._paint_exception(_spell_out(region["except"]), labels))}

    def _paint_exception(self, left_out: _RegionKeys, labels: set[str]) -> _RegionKeys:
        # An exception that holds only on some turns, or on another map, cannot take them.
        if left_out.keys() & set(_BOUNDS) and not self._find_list(left_out, is_inner=True):
            return {"union": [left_out, self._make_list(labels)]}
        return self.paint(left_out, labels)

    def _add_to_parts(self, parts: list[Plain], labels: set[str]) -> list[Plain]:
        last = _spell_out(parts[-1]) if parts else {}
        if self._find_list(last, is_inner=True):
            return [*parts[:-1], _shorten(self._change_list(last, added=labels))]
        return [*parts, self._make_list(labels)]

    def _make_list(self, labels: set[str]) -> _RegionKeys:
        hexes: _RegionKeys = {"hexes": spell_ranges(self._map, labels)}
        return {"map": self._map_key, **hexes} if self._map_key else hexes

    def _find_list(self, region: _RegionKeys, is_inner: bool = False) -> str | None:
        """The key of an expression that is just a list, to which this map's labels can be added."""
        if is_inner and region.keys() & {"from", "until"}:
            return None
        if fold(str(region.get("map", ""))) != fold(self._map.name) and (self._map_key or "map" in region):
            return None
        keys = [key for key in region if key not in _BOUNDS]
        return keys[0] if keys in (["hexes"], ["names"]) else None

    def _list_items(self, region: _RegionKeys) -> list[str]:
        return [str(item) for item in _as_list(region.get("hexes", region.get("names", [])))]

    def _is_literal(self, region: _RegionKeys) -> bool:
        """Whether it is a list of nothing but this map's labels and ranges."""
        return bool(self._find_list(region)) and all(map(self._read_literal, self._list_items(region)))

    def _read_literal(self, text: str) -> Sequence[str]:
        return [text] if text in self._map.board else self._map.board.span(text) or ()

    def _change_list(
        self,
        region: _RegionKeys,
        added: Sequence[str] | set[str] = (),
        removed: Sequence[str] | set[str] = (),
    ) -> _RegionKeys:
        """The list with its labels and ranges spelt anew. Its other names come first."""
        labels, names = set(added), []
        for text in self._list_items(region):
            literal = self._read_literal(text)
            labels.update(literal)
            if not literal:
                names.append(text)
        key = "hexes" if "hexes" in region else "names"
        return region | {key: [*names, *spell_ranges(self._map, labels.difference(removed))]}
