"""Maps, boards, zones and decks that an expression or a pre-selection names, but that are not there."""

import string
from collections.abc import Iterator

from hexwright.checks.modules.causes import Causes
from hexwright.checks.modules.certainty import has_known_boards, skip_without_base
from hexwright.checks.modules.place_mentions import find_place_mentions
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import nearest
from hexwright.modules.index import ModuleParts
from hexwright.vassal.module import Module

# What makers write for "none", and what the engine gives for a piece that is on no board.
_NOWHERE = ("", '""', "null", "offboard")


@check("undefined-place", "warning", Input.MODULE, on=ModuleParts)
def undefined_place(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """An expression or a Global Key Command names a map, board, zone or deck that the module lacks.

    The test never holds, or the command reaches no piece, and VASSAL says nothing. Usually the place was
    renamed; names are case-sensitive. It is only a note where the name is like no other and the test is
    that a piece is not there, or where it is one more of a numbered series.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
        Guards [Single Piece]
      -   Restrict Commands: condition = {CurrentMap == "Main map"}
      +   Restrict Commands: condition = {CurrentMap == "Main Map"}
    """
    skip_without_base(parts)
    known = _list_places(parts.module)
    guesses: dict[tuple[str, str], str | None] = {}
    causes = Causes(found, parts)
    for at, (kind, name, is_exclusion) in find_place_mentions(parts):
        if kind not in known or name in known[kind] or name in _NOWHERE:
            continue
        if (kind, name) not in guesses:
            guesses[kind, name] = _guess_meant(name, known[kind])
        meant = guesses[kind, name]
        is_harmless = not meant and (is_exclusion or _extends_series(name, known[kind]))
        causes.add(
            "there is no {kind} '{name}'",
            at,
            hint=meant and f"did you mean '{meant}'?",
            severity="note" if is_harmless else None,
            kind=kind,
            name=name,
        )
    yield from causes.make_findings()


def _guess_meant(name: str, known: set[str]) -> str | None:
    return None if _extends_series(name, known) else nearest(name, sorted(known))


def _extends_series(name: str, known: set[str]) -> bool:
    """Whether it is like Hand 7 where there are Hand 1 to Hand 6. Makers leave commands for spare ones."""
    stem = name.rstrip(string.digits)
    return stem != name and sum(other.rstrip(string.digits) == stem for other in known) > 1


def _list_places(module: Module) -> dict[str, set[str]]:
    """The names of each kind of place. Boards and zones are left out if a custom class may bring more."""
    places = {
        "map": {name for map in module.maps for name in (map.name, map.id)},
        "deck": {part.name for part in module.everything if part.kind.endswith(("DrawPile", "Deck"))},
    }
    if all(map(has_known_boards, module.maps)):
        places["board"] = {board.get("name") for map in module.maps for board in map.board_components}
        places["zone"] = {part.name for part in module.everything if part.kind.endswith("Zone")}
    return places
