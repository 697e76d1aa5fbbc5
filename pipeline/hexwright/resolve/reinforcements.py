"""Where reinforcements wait for their turn."""

import re
from collections.abc import Mapping

from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.model.game_spec import GameSpec
from hexwright.model.maps import Nation
from hexwright.model.printed_spec import EVERYONE, TURN_RECORD
from hexwright.resolve.names import DefinedNames, unknown_side
from hexwright.resolve.not_printed import not_printed
from hexwright.resolve.validate import invalid_value

# What maps call it.
_TURN_RECORD = re.compile(r"(?:game )?turn (?:record|track|record track)")


def resolve_reinforcements(
    sources: SourceFiles,
    spec: GameSpec,
    sides: tuple[str, ...],
    nations: Mapping[str, Nation],
    box_names: DefinedNames,
) -> dict[str, str]:
    """A box's name or TURN_RECORD, by side, by nation, or under EVERYONE."""
    if spec.base and spec.reinforcements:
        at = spec.at("reinforcements")
        sources.diagnostics.report(not_printed("on a base, reinforcements wait in the Arrivals window", at))
        return {}
    is_whole = not any(sources.diagnostics.lacks_names(key) for key in ("sides", "nations"))
    owners = DefinedNames(sources, unknown_side, [EVERYONE, *sides, *nations], is_whole)
    places = {}
    for owner_text, text in spec.reinforcements.items():
        owner = owners.find(owner_text, spec.at_key, "reinforcements", owner_text)
        place = _find_place(sources, spec, box_names, text, owner_text)
        if owner and place:
            places[owner] = place
    return places


def _find_place(
    sources: SourceFiles, spec: GameSpec, box_names: DefinedNames, text: str, *path: str
) -> str | None:
    if box_names.list_matches(text) or not _TURN_RECORD.fullmatch(fold(text)):
        return box_names.find(text, spec.at, "reinforcements", *path)
    if spec.calendar.printed is None and not sources.diagnostics.is_incomplete("calendar"):
        at, hint = spec.at("reinforcements", *path), "add `printed` to the calendar"
        sources.diagnostics.report(invalid_value("the turn record is not printed on a map", at, hint=hint))
    return TURN_RECORD
