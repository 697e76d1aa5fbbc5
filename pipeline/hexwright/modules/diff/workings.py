"""The hidden parts of a built module's aids to play, which any change to the tables makes anew."""

import re

from hexwright.modules.diff.differences import Difference

_WORKING = re.compile(
    r"\[Global (?:Properties|Translatable Messages)\] > (?:Aid|Battle|Income|Table)_"
    # A step of an aid is named after its folder.
    r"|(?P<folder>[^>]+) > (?P=folder) - "
)


def fold_workings(differences: list[Difference]) -> list[Difference]:
    """The differences, with one in place of all those parts. Their names would tell a maker nothing."""
    places = [place for place, each in enumerate(differences) if _is_working(each)]
    if not places:
        return differences
    folded = [each for each in differences if not _is_working(each)]
    count = f"hidden parts that differ: {len(places):,}"
    folded.insert(places[0], Difference("Components", "changed", "The aids to play", details=(count,)))
    return folded


def _is_working(difference: Difference) -> bool:
    return difference.section == "Components" and bool(_WORKING.match(difference.path or ""))
