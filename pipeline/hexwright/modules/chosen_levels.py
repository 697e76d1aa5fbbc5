"""How a built module records the levels of statuses that players have set.

Each status has one global property, such as "<Hungary:Fully Active:7><Sweden:Neutral:9>". It holds names, and
not numbers, so that it outlasts a change to the game's nations or levels.
"""

import re
from collections.abc import Iterable, Mapping

from hexwright.findings import digest
from hexwright.model.scenarios import ChosenLevel
from hexwright.vassal.text import simplify_name

# What players choose for a nation to have no level at all.
NO_LEVEL = "(none)"
_ENTRY = re.compile(r"<([^:<>]*):([^:<>]*):([0-9]{1,6})>")


def name_levels_property(status: str) -> str:
    """An identifier for expressions: Status_home_army_1a2b3c. Letter case does not change it."""
    words = "_".join(re.findall("[a-z0-9]+", status.casefold()))
    return f"Status_{words}_{digest(status.casefold())[:6]}"


def spell_level(level: str | None) -> str:
    return NO_LEVEL if level is None else simplify_name(level)


def begin_entry(nation: str, level: str | None) -> str:
    """What the property holds, before the turn, once a nation is set to this level."""
    return f"<{simplify_name(nation)}:{spell_level(level)}:"


def read_chosen_levels(
    properties: Mapping[str, str], status: str, levels: Iterable[str], nations: Iterable[str]
) -> dict[str, ChosenLevel]:
    """By nation, the level that players have set. An entry that names what the game lacks is passed over."""
    nations_by_text = {simplify_name(nation): nation for nation in nations}
    levels_by_text = {spell_level(level): level for level in (None, *levels)}
    chosen = {}
    for nation, level, turn in _ENTRY.findall(properties.get(name_levels_property(status), "")):
        if nation in nations_by_text and level in levels_by_text:
            chosen[nations_by_text[nation]] = ChosenLevel(levels_by_text[level], int(turn))
    return chosen
