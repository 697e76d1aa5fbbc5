"""Which states a saved piece keeps under a new definition."""

import pytest

from hexwright.vassal.pieces import Piece
from hexwright.vassal.refresh import refresh_piece
from hexwright.vassal.traits import Trait, make_marker, make_trait
from support import ctrl


def layer(name, images, state="1", **fields):
    return make_trait("emb2", state, name=name, images=list(images), **fields)


def rotation(facings, state=None, **fields):
    return make_trait("rotate", state, facings=facings, **fields)


def mask(access, state=None):
    return make_trait("obs", state, access=access)


def value(name, state=""):
    return make_trait("PROP", state, name=name)


CASES = {
    "a renamed layer": ([layer("Step", "ab", "2")], [layer("Flip", "ab")], ["2"], 0),
    "new images": ([layer("Step", "ab", "2")], [layer("Step", "cd")], ["2"], 0),
    "nameless layers, reordered and edited": (
        [layer("", "ab", "2"), layer("", "cde", "3")],
        [layer("", "cde", x=1), layer("", "ab", x=1)],
        ["3", "2"],
        0,
    ),
    "another layer": ([layer("Step", "ab", "2")], [layer("Dug in", "cd")], ["1"], 1),
    "fewer levels": ([layer("Step", "abc", "3")], [layer("Step", "ab")], ["1"], 1),
    "an untouched layer removed": ([layer("Step", "ab")], [], [], 0),
    "a copy of a trait": ([layer("Step", "ab", "2")], [layer("Step", "ab")] * 2, ["2", "2"], 0),
    "twice the facings": ([rotation(6, "2")], [rotation(12)], ["4"], 0),
    "facings to free": ([rotation(4, "1")], [rotation(1)], ["-90.0"], 0),
    "free to facings": ([rotation(1, "60.0")], [rotation(6)], ["5"], 0),
    "no such angle": ([rotation(6, "1")], [rotation(4)], ["0"], 1),
    "a mask for more sides": ([mask("sides:A", "A;")], [mask("sides:A:B")], ["A;"], 0),
    "a mask from players to sides": ([mask("player:", "secret;")], [mask("side:")], ["null;"], 1),
    "another property": ([value("Hits", "2")], [value("Ammo", "9")], ["9"], 1),
    "a marker": ([make_marker({"A": "1"})], [make_marker({"A": "2"})], ["2"], 0),
    "a fixed label": ([make_trait("label", "old")], [make_trait("label", "new")], ["new"], 0),
    "a player's label": (
        [make_trait("label", "mine", key=ctrl("L"))],
        [make_trait("label", "fixed"), make_trait("label", "", key=ctrl("L"), font_size=20)],
        ["fixed", "mine"],
        0,
    ),
    "a custom trait": ([Trait("smoke;1", "thick")], [Trait("smoke;2", "")], ["thick"], 0),
}


@pytest.mark.parametrize(("old", "new", "states", "lost"), CASES.values(), ids=CASES)
def test_states_are_kept_or_told(old, new, states, lost):
    basic = make_trait("piece", name="Guards")
    saved, fresh = (
        Piece((*old, basic)).placed("Main", 5, 6, "1"),
        Piece((*new, basic)).placed(None, 0, 0, "2"),
    )
    refreshed = refresh_piece(saved, fresh)
    assert [trait.state for trait in refreshed.piece.outer_traits] == states
    assert (len(refreshed.lost), refreshed.piece.position, refreshed.piece.gpid) == (
        lost,
        ("Main", 5, 6),
        "2",
    )
