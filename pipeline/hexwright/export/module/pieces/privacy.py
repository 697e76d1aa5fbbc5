"""Keeping what lies on a private board out of a piece's reports.

The board silences the reports of the pieces on it. These are for commands that take a piece away from it.
"""

import re

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.pieces.common import report
from hexwright.modules import piece_commands as do
from hexwright.vassal.traits import Trait, make_trait

# Where the piece is, as all players may know it.
_PUBLIC_LOCATION = "PublicLocation"
_OLD_LOCATION = re.compile(r"\$oldLocation(Name)?\$")


def write_privacy_test(builder: ModuleBuilder, property: str) -> str:
    """An expression for whether a property holds the name of a private map. Empty if the game has none."""
    names = [builder.maps[map.name] for map in builder.game.maps.values() if map.private_to]
    tests = [f'GetString("{property}").equals("{name}")' for name in names]
    return f"({' || '.join(tests)})" if tests else ""


def report_departure(builder: ModuleBuilder, format: str, command: do.PieceCommand) -> list[Trait]:
    """Traits that report a command that moves the piece. `$oldLocation$` names no place that is private."""
    is_private = write_privacy_test(builder, "CurrentMap")
    if not is_private:
        return [report(format, command)]
    location = f'{{{is_private} ? CurrentMap : GetString("LocationName")}}'
    return [
        report(_OLD_LOCATION.sub(f"$old{_PUBLIC_LOCATION}$", format), command),
        make_trait("calcProp", name=_PUBLIC_LOCATION, expression=location),
    ]


def report_removal(builder: ModuleBuilder) -> Trait:
    """The report of a deletion, unless it is from a private board, which by then cannot silence it."""
    was_private = write_privacy_test(builder, "oldCurrentMap")
    if not was_private:
        return report("Removed $oldPieceName$ from $oldLocationName$", do.DELETE)
    removed = '"Removed " + oldPieceName + " from " + GetString("oldLocationName")'
    return report(f'{{{was_private} ? "" : {removed}}}', do.DELETE)
