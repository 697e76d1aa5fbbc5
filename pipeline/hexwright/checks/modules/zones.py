"""Zones that lie under others, so that no piece is ever in them."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.modules.causes import Causes
from hexwright.checks.modules.sending import find_sends
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.index import ModuleParts
from hexwright.modules.zone_overlaps import SampledArea, sample_zones
from hexwright.vassal.components import Component

# A zone with this share of its area under others has only slivers left.
_HIDDEN = 0.97
# More than this is not a slip in tracing a border.
_OVERLAPPED = 0.25


class _Cover(NamedTuple):
    zone: Component
    above: Component  # the zone that hides most of it
    hidden_share: float


@check("hidden-zone", "warning", Input.MODULE, on=ModuleParts)
def hidden_zone(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A zone lies under zones that come before it in the editor.

    A piece is in the first zone that holds it, so a hidden zone never gives its name, grid or properties
    to a piece. Move the smaller zone up the list. It is only a note where pieces are sent to the zone, and
    where just part of it is hidden. A zone with a highlight may be there for that alone, and is not judged.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
          Coast [Board]
            [Multi-zoned Grid]
      -       Fields [Zone]: path = 0,0;400,0;400,400;0,400
              Caen [Zone]: path = 100,100;200,100;200,200;100,200
      +       Fields [Zone]: path = 0,0;400,0;400,400;0,400
    """
    destinations = {send.trait.get("zone") for send in find_sends(parts, modes="Z")}
    causes = Causes(found)
    for grid in parts.module.all("ZonedGrid"):
        zones = grid.all("Zone")
        if len(zones) > 1 and not parts.own.isdisjoint(zones):
            for cover in _find_covers(zones):
                if cover.zone in parts.own:
                    # Pieces are sent to the first zone of a name.
                    is_destination = cover.zone.name in destinations and cover.zone.name != cover.above.name
                    _add_cover(cover, is_destination, causes)
    yield from causes.make_findings()


def _find_covers(zones: list[Component]) -> Iterator[_Cover]:
    """Each zone of which much is hidden, mainly by an earlier one that is unlike it and no smaller."""
    areas = sample_zones(zones)
    taken = SampledArea(areas[0].step)
    for number, (zone, area) in enumerate(zip(zones, areas, strict=True)):
        hidden = area.intersect(taken)
        taken.absorb(area)
        # A highlight is drawn wherever its zone is in the list.
        if zone.flag("useHighlight") or hidden.is_sliver or hidden.size < _OVERLAPPED * area.size:
            continue
        main = max(range(number), key=lambda earlier: area.intersect(areas[earlier]).size)
        # A large zone under small ones is there to catch what falls between them.
        if _list_settings(zones[main]) != _list_settings(zone) and areas[main].size >= _HIDDEN * area.size:
            yield _Cover(zone, zones[main], hidden.size / area.size)


def _list_settings(zone: Component) -> list[dict[str, str]]:
    """All that it gives to a piece. Makers piece an area together from zones that differ only in outline."""
    return [{**part.attributes, "path": ""} for part in zone.walk()]


def _add_cover(cover: _Cover, is_destination: bool, causes: Causes) -> None:
    zone, above = cover.zone.name, cover.above.name
    if cover.hidden_share >= _HIDDEN:
        causes.add(
            "the zone '{zone}' lies under '{above}', so no piece is ever in it",
            cover.zone,
            hint=f"move it above '{above}' in the editor",
            severity="note" if is_destination else None,
            key=f"under {above}",
            zone=zone,
            above=above,
        )
    elif not is_destination:
        causes.add(
            "{percent}% of the zone '{zone}' is hidden, mainly by '{above}'",
            cover.zone,
            severity="note",
            key=f"part of {zone}",
            percent=round(100 * cover.hidden_share),
            zone=zone,
            above=above,
        )
