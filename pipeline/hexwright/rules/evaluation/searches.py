"""Quick ways to those items of a list that may meet a condition. filter_plans.py tells where they serve.

A runner is an expression compiled into a function; see `Runner` in state.py.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import Runner, TurnState
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.values import GamePiece, NamedHex, locate

if TYPE_CHECKING:
    from hexwright.board.landmarks import Distances, Landmarks

# Measuring to this many landmarks takes about as long as looking at one item does.
_LANDMARKS_PER_STEP = 200
# Farther than any two hexes of a map, but not so far as two that nothing joins.
_LONGEST_RADIUS = 10**6


class IndexedSearch(NamedTuple):
    """Finds the items whose key is one that is wanted."""

    list_index: Runner  # made by `make_index`
    wanted: Runner
    wants_several: bool  # whether `wanted` gives a set of keys, and not one

    def find_places(self, state: TurnState, this: Any, it: Any, to_beat: int) -> list[int] | None:
        """The places of those items in the list, or None unless they are fewer than `to_beat`."""
        try:
            wanted = self.wanted(state, this, it)
        except Undecidable:
            return None  # The condition itself then meets the doubt, item by item.
        places_by_key: Mapping[Any, list[int]] = self.list_index(state, this, it)
        keys: Collection[Any] = ()
        if wanted is not None:
            keys = wanted if self.wants_several else [wanted]
        # Looking up so many keys would be no quicker than looking at the items.
        if len(keys) >= to_beat:
            return None
        # Items whose key is none or undecidable are always looked at.
        places = list(places_by_key.get(None, ()))
        for key in keys:
            places += places_by_key.get(key, ())
        return sorted(places) if len(places) < to_beat else None


def make_index(items: Runner, key: Runner) -> Runner:
    """A runner for the places of a list's items, by their key. Those under None must always be looked at."""

    def run(state: TurnState, this: Any, it: Any) -> dict[Any, list[int]]:
        places_by_key = defaultdict(list)
        for place, item in enumerate(items(state, this, it)):
            try:
                places_by_key[key(state, this, item)].append(place)
            except Undecidable:
                places_by_key[None].append(place)
        return places_by_key

    return run


def make_folded(word: Runner) -> Runner:
    def run(state: TurnState, this: Any, it: Any) -> str | None:
        text = word(state, this, it)
        return None if text is None else fold_identifier(text)

    return run


class _SpotIndex(NamedTuple):
    landmarks: "Landmarks"
    radii: "Distances | None"  # where each item has its own
    unsure: list[int]  # the places of the items that are in no one known hex, or whose radius is not known


class NearItems(NamedTuple):
    places: list[int]
    are_all_near: bool  # otherwise some are only not known to be far


class NearSearch(NamedTuple):
    """Finds the items that are near the subject."""

    spot_index: Runner  # made by `make_spot_index`
    center: Runner
    radius: Runner | None  # None if the index has a radius for each item
    is_strict: bool
    is_exact: bool  # otherwise the condition is still to be tested, also where nothing joins the two

    def find_items(self, state: TurnState, this: Any, it: Any) -> NearItems | None:
        """Those items, or None unless the subject is known to be in just one hex."""
        try:
            centers = self.center(state, this, it)
            if not centers or len(centers) > 1:
                return None
            index: _SpotIndex = self.spot_index(state, this, it)
            radius: Any = _round_radius(self.radius(state, this, it)) if self.radius else index.radii
        except Undecidable:
            return None
        distances = index.landmarks.measure_from(*centers)
        state.position.spend(len(distances) // _LANDMARKS_PER_STEP)
        is_near = distances < radius if self.is_strict else distances <= radius
        is_near[index.unsure] = True
        if not self.is_exact:
            is_near |= distances == math.inf
        return NearItems(is_near.nonzero()[0].tolist(), are_all_near=self.is_exact and not index.unsure)


def make_spot_index(items: Runner, spot: Runner, own_radius: Runner | None) -> Runner:
    """A runner for where each item of a list is, and how far it reaches if that differs."""

    def run(state: TurnState, this: Any, it: Any) -> _SpotIndex:
        import numpy as np

        locations, radii, unsure = [], [], []
        for place, item in enumerate(items(state, this, it)):
            try:
                thing = spot(state, this, item)
                radius = own_radius(state, this, item) if own_radius else None
            except Undecidable:
                thing = radius = None
                unsure.append(place)
            if not _is_in_one_spot(thing):
                unsure.append(place)
            locations.append(locate(thing))
            radii.append(_round_radius(radius))
        landmarks = state.position.map_queries.make_landmarks(locations)
        return _SpotIndex(landmarks, np.array(radii) if own_radius else None, unsure)

    return run


def _is_in_one_spot(thing: Any) -> bool:
    if isinstance(thing, GamePiece):
        return not thing.is_unplaced
    return not isinstance(thing, NamedHex) or len(thing.hexes) == 1


def _round_radius(radius: Any) -> Any:
    """A float that compares with each whole distance as the exact radius does. None reaches nothing."""
    if radius is None or radius < 0:
        return -1.0
    whole = math.floor(radius)
    return min(whole, _LONGEST_RADIUS) + (0.0 if whole == radius else 0.5)
