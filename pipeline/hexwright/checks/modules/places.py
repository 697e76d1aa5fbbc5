"""Maps, boards and grid locations that are named but not there."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.modules.causes import Causes, suggest
from hexwright.checks.modules.certainty import (
    has_known_boards,
    has_known_grid,
    severity_if_unused,
    skip_without_base,
)
from hexwright.checks.modules.save_subject import SaveCauses, SaveUnderCheck
from hexwright.checks.modules.sending import find_sends, is_fixed_name
from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import nearest
from hexwright.modules.index import ModuleParts, WrittenIn
from hexwright.vassal.commands import SetBoards, parse_command
from hexwright.vassal.components import Component
from hexwright.vassal.maps import ANY_BOARD, MapWindow


@check("undefined-map", "error", Input.MODULE, on=ModuleParts)
def undefined_map(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A set-up or a Send To Location trait names a map that the module lacks.

    A set-up's pieces on that map are lost. The trait uses whichever map the piece is on, which is only
    sometimes right, so that is a warning, or a note if the module's only map has the board that it names.
    Usually the map was renamed.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Eliminated Units [Map Window]
        Guards [Single Piece]
      -   Send To Location: key = Ctrl+E, map = Dead Pile
      +   Send To Location: key = Ctrl+E, map = Eliminated Units
    """
    skip_without_base(parts)
    known = [map.name for map in parts.module.maps]
    causes = Causes(found, parts)
    for send in find_sends(parts, modes="LGZR"):
        name = send.trait.get("map")
        if send.map is None and is_fixed_name(name):
            still_arrives = len(known) == 1 and send.trait.get("board") in parts.module.maps[0].boards
            causes.add(
                "there is no map '{map}', so Send To Location stays on the piece's own",
                send.at,
                hint=suggest(name, known),
                severity="note" if still_arrives and not nearest(name, known) else "warning",
                map=name,
            )
    yield from causes.make_findings()


@undefined_map.also_on(SaveUnderCheck)
def _find_undefined_saved_maps(subject: SaveUnderCheck, found: Check) -> Iterator[Finding]:
    module = subject.whole_module
    if module is None:
        return
    known = [map.name for map in module.maps]
    causes = SaveCauses(found, subject)
    for name, count in Counter(saved.position.map for saved in subject.save.pieces).items():
        if name is not None and module.map(name) is None:
            causes.add(
                "there is no map '{map}', on which it has {count:,} {count:piece|pieces}",
                hint=suggest(name, known),
                key=name,
                map=name,
                count=count,
            )
    yield from causes.make_findings()


@check("unknown-board", "error", Input.MODULE, on=ModuleParts)
def unknown_board(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A stack, deck, set-up or trait names a board that its map lacks.

    The stack or deck never appears; a set-up opens without its board. Usually the board was renamed. A Send
    To Location by coordinates still works, though it measures from the map's corner, so that is a warning.
    It is a note where nothing changes: for a send to a map whose one board lies at its corner, and for a
    deleted board that is listed among the default ones with all the others.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
          Coast [Board]
      -   Garrison [At-Start Stack]: owning board = Beaches
      +   Garrison [At-Start Stack]: owning board = Coast
    """
    causes = Causes(found, parts)
    for at, map, name, severity in _find_board_mentions(parts):
        if map and _lacks_board(map, name):
            causes.add(
                "the map '{map}' has no board '{board}'",
                at,
                hint=suggest(name, map.boards),
                severity=severity,
                map=map.name,
                board=name,
            )
    yield from causes.make_findings()


class _BoardMention(NamedTuple):
    at: WrittenIn
    map: MapWindow | None
    name: str
    severity: Severity | None = None  # if a wrong name here is less grave than the check's own


def _find_board_mentions(parts: ModuleParts) -> Iterator[_BoardMention]:
    """Each stack, deck, default choice of boards and sending trait that names a board."""
    for holder in parts.find_components("SetupStack", "DrawPile"):
        if holder.get("owningBoard") not in ANY_BOARD:
            yield _BoardMention(holder, parts.module.map_of(holder), holder.get("owningBoard"))
    for default_choice in parts.find_components("setup"):
        command = parse_command(default_choice.text)
        if isinstance(command, SetBoards):
            picker = default_choice.parent or default_choice
            map = parts.module.map_of(default_choice)
            # The engine passes over a board that it lacks. If all that it has are chosen, none was renamed.
            is_leftover = map and map.boards and set(map.boards) <= {board.name for board in command.boards}
            for board in command.boards:
                yield _BoardMention(picker, map, board.name, "note" if is_leftover else None)
    for use, trait, map in find_sends(parts, modes="LG"):
        if is_fixed_name(trait.get("board")):
            needs_grid = trait.get("mode") == "G"
            severity = severity_if_unused(parts, use) if needs_grid else "warning"
            if not needs_grid and map and _has_one_board_at_corner(map):
                severity = "note"
            yield _BoardMention(use, map, trait.get("board"), severity)


def _has_one_board_at_corner(map: MapWindow) -> bool:
    """Whether coordinates are the same from the map's corner as from its board's."""
    margins = {map.component.get("edgeWidth") or "0", map.component.get("edgeHeight") or "0"}
    return len(map.boards) == 1 and margins == {"0"}


@unknown_board.also_on(SaveUnderCheck)
def _find_unknown_saved_boards(subject: SaveUnderCheck, found: Check) -> Iterator[Finding]:
    module = subject.whole_module
    if module is None:
        return
    causes = SaveCauses(found, subject)
    for command in subject.save.all(SetBoards):
        map = module.map(command.map)
        for board in command.boards:
            if map and _lacks_board(map, board.name):
                hint = suggest(board.name, map.boards)
                causes.add(
                    "the map '{map}' has no board '{board}'", hint=hint, map=map.name, board=board.name
                )
    yield from causes.make_findings()


def _lacks_board(map: MapWindow, name: str) -> bool:
    return has_known_boards(map) and name not in map.boards


@check("undefined-location", "error", Input.MODULE, on=ModuleParts)
def undefined_location(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """An at-start stack is placed at a location that its board's grid does not have.

    VASSAL reports Bad Data and uses the stack's old coordinates. A hex number needs its leading zeros. A
    stack that lies off its board is a warning.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
          Coast [Board]
            [Hex Grid]
              [Grid Numbering]
      -   Garrison [At-Start Stack]: use grid location = true, location = 203
      +   Garrison [At-Start Stack]: use grid location = true, location = 0203
    """
    causes = Causes(found)
    for stack in parts.find_components("SetupStack"):
        map = parts.module.map_of(stack)
        if map and has_known_boards(map) and stack.flag("useGridLocation") and stack.get("location"):
            _judge_location(stack, map, causes)
    yield from causes.make_findings()


def _judge_location(stack: Component, map: MapWindow, causes: Causes) -> None:
    """Add a cause if the stack's location is not on its board's grid, or lies off the board."""
    board = map.board_of(stack)
    if board is None or stack.get("owningBoard") not in (*ANY_BOARD, board.name):
        # `unknown-board` reports it.
        return
    location, point = stack.get("location"), map.grid_point(stack)
    if point is None and has_known_grid(map, board.name):
        causes.add(
            "the board '{board}' has no location '{location}'",
            stack,
            # Descending numbers, and so whether a hex lies in its zone, hang on the board's size.
            severity=None if board.sized else "warning",
            board=board.name,
            location=location,
        )
    elif point and board.sized and not board.contains(point):
        causes.add(
            "'{location}' lies off the board '{board}'",
            stack,
            severity="warning",
            key=f"off {board.name}",
            board=board.name,
            location=location,
        )
