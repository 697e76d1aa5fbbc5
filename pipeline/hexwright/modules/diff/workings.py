"""The hidden parts of a built module's aids to play, which any change to the tables makes anew."""

import re

from hexwright.modules.diff.differences import Difference
from hexwright.vassal.module import Module

# The description of the aids' folders, properties and messages. A maker's own may be named like them.
AID_MARK = "Used by the aids to play"

# What players see of an aid, such as a button or a side's points, has a name of another kind.
_HIDDEN_NAME = re.compile(
    r"\[Global (?:Properties|Translatable Messages)\] > (?:Aid|Battle|Income|Table)_"
    # A step of an aid is named after its folder.
    r"|(?P<folder>[^>]+) > (?P=folder) - "
)


def fold_workings(differences: list[Difference], old: Module, new: Module) -> list[Difference]:
    """The differences, with one in place of all those parts. Their names would tell a maker nothing."""
    workings = _list_workings(old) | _list_workings(new)
    places = [place for place, each in enumerate(differences) if each.path in workings]
    if not places:
        return differences
    folded = [each for each in differences if each.path not in workings]
    count = f"hidden parts that differ: {len(places):,}"
    folded.insert(places[0], Difference("Components", "changed", "The aids to play", details=(count,)))
    return folded


def _list_workings(module: Module) -> set[str]:
    """The paths of the hidden parts."""
    paths = set()
    for holder in module.all("ModuleSubFolder", "GlobalProperty", "GlobalTranslatableMessage"):
        if AID_MARK in (holder.get("desc"), holder.get("description")):
            paths |= {part.path for part in holder.walk() if _HIDDEN_NAME.match(part.path)}
    return paths
