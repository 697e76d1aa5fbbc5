"""A region as game.yaml writes it: an expression over hexes."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from hexwright.model.base import Spec
from hexwright.model.values import LonLat, Many, Name, Pixel, Whole


class EnclosureSpec(Spec):
    """The hexes that can be reached from one without crossing a chain of hexsides."""

    around: Name
    """A hex or a place on the inside."""
    hexsides: Many[Name] = ()
    """Each written as its two hexes: 0601/0701."""
    features: Many[Name] = ()
    """Edges that count as part of the chain: a kind such as river, or one river's name."""


class RegionSpec(Spec):
    """A set of hexes. Each key narrows it: terrain and nation together are that terrain in that nation."""

    shorthand = "names"

    map: Name | None = None
    """Keeps to one map. Needed where a label is on several."""
    names: Many[Name] | None = None
    """Regions, nations, places or hexes. Wherever a region is wanted, a bare name or list means this."""
    hexes: Many[Name] | None = None
    """Labels, ranges such as 0101-0304, and places."""
    polygon: Annotated[tuple[tuple[Pixel, Pixel], ...], Field(min_length=3)] | None = None
    """The hexes whose centres lie inside these pixels."""
    lonlat: Annotated[tuple[LonLat, ...], Field(min_length=3)] | None = None
    """The same in longitude and latitude, on a map with a projection."""
    terrain: Many[Name] | None = None
    nation: Many[Name] | None = None
    """The Home Territory of these nations."""
    rightful: Many[Name] | None = None
    """The Rightful Territory of these nations."""
    within: Annotated[Whole, Field(ge=0)] | None = None
    """The hexes at most this far from `of`."""
    of: "RegionSpec | None" = None
    enclosed: EnclosureSpec | None = None
    union: "Many[RegionSpec] | None" = None
    """The hexes in any of these."""
    intersection: "Many[RegionSpec] | None" = None
    """The hexes in all of these."""
    except_: "RegionSpec | None" = Field(default=None, alias="except")
    """Hexes to leave out."""
    from_: Name | None = Field(default=None, alias="from")
    """The first turn or date on which the region exists."""
    until: Name | None = None
    """The last turn or date on which it exists."""

    @model_validator(mode="after")
    def _paired(self) -> Self:
        if (self.within is None) != (self.of is None):
            raise ValueError("needs `within` and `of` together")
        return self
