"""Cups of chits, as game.yaml gives them and as they are resolved."""

from typing import NamedTuple

from hexwright.findings import Source
from hexwright.model.base import Spec
from hexwright.model.values import Many, Name


class CupSpec(Spec):
    """Pieces that are drawn blind. The cup lies in the box of its own name, if `boxes` has one."""

    shorthand = "units"

    units: Many[Name] = ()
    """The units or markers that it starts with, or types of them."""
    drawn_to: Name | None = None
    """The box in which its button lays a piece. By default it gets one of its own."""


class Chit(NamedTuple):
    """One piece of a cup's usual contents."""

    unit: str  # its id, which a layer may have removed
    at: Source


class Cup(NamedTuple):
    name: str  # of its box too
    drawn_to: str  # the name of a box
    chits: tuple[Chit, ...]
    members: frozenset[str] = frozenset()  # the ids of all the units that may come to lie in it
