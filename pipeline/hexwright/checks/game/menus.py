"""Whether the commands and keys that a maker has chosen will work."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import nearest, offer_respelling
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.piece_types import CommandChange
from hexwright.modules.menus import (
    Menus,
    list_built_units,
    list_written_keys,
    pick_one_for_each_menu,
)
from hexwright.modules.toolbar_keys import list_toolbar_keys
from hexwright.vassal.shortcuts import explain_taken, parse_shortcut


class _KeyUse(NamedTuple):
    text: str
    shortcut: str
    at: Source | None  # None for a usual key
    is_written_trait: bool = False


@check("unknown-command", "error", Input.SETUP, on=Game)
def unknown_command(game: Game, found: Check) -> Iterator[Finding]:
    """A command is named that its pieces do not have.

    A command goes by its usual text in the menu, in any letter case.

    Example:
        == game.yaml
        piece_types:
      -   counter: {commands: {Elimnate: Destroy}}
      +   counter: {commands: {Eliminate: Destroy}}
    """
    for change, known in _gather_known_commands(game).items():
        if fold(change.usual_text) not in map(fold, known):
            yield _describe_unknown_command(found, change.usual_text, change.at, known)


def _describe_unknown_command(found: Check, text: str, at: Source, known: Iterable[str]) -> Finding:
    meant = nearest(text, known)
    hint = f"did you mean '{meant}'?" if meant else f"they have: {', '.join(known)}"
    fix = offer_respelling(at, meant)
    return found("these pieces have no command '{command}'", at, hint=hint, fix=fix, command=text)


def _gather_known_commands(game: Game) -> dict[CommandChange, dict[str, None]]:
    """For each change, the commands of all the types that have it, since it may be meant for only some."""
    menus = Menus(game)
    known: dict[CommandChange, dict[str, None]] = defaultdict(dict)
    doubtful = set()
    for piece_type in game.list_piece_types():
        for change in piece_type.commands:
            written = CommandChange(change.usual_text, change.at)
            known[written] |= {command.text: None for command in menus.list_possible_commands(piece_type)}
            if not piece_type.is_whole:
                doubtful.add(written)
    return {change: texts for change, texts in known.items() if change not in doubtful}


@check("invalid-key", "error", Input.SETUP, on=Game)
def invalid_key(game: Game, found: Check) -> Iterator[Finding]:
    """A keystroke cannot be read.

    Write any of Ctrl, Alt and Shift, and then a letter, a digit, a sign or a name such as F2 or Delete.
    `no` leaves a command without a keystroke.

    Example:
        == game.yaml
        piece_types:
      -   counter: {commands: {Eliminate: {key: Crtl+X}}}
      +   counter: {commands: {Eliminate: {key: Ctrl+X}}}
    """
    for at, written in _gather_written_keys(game).items():
        if parse_shortcut(written) is None:
            hint = "write it as Ctrl+X, Alt+Shift+1 or F2, or write `no` for none"
            yield found("'{keystroke}' is not a keystroke", at, hint=hint, keystroke=written)


@check("reserved-key", "warning", Input.SETUP, on=Game)
def reserved_key(game: Game, found: Check) -> Iterator[Finding]:
    """A keystroke is one that VASSAL or macOS uses itself.

    On a Mac, VASSAL turns Ctrl into Cmd, so Ctrl+Q would quit the game.

    Example:
        == game.yaml
        piece_types:
      -   counter: {commands: {Eliminate: {key: Ctrl+Q}}}
      +   counter: {commands: {Eliminate: {key: Ctrl+X}}}
    """
    for at, written in _gather_written_keys(game).items():
        shortcut = parse_shortcut(written) or ""
        if reason := explain_taken(shortcut):
            hint = "choose another key"
            yield found("{keystroke} is taken: {reason}", at, hint=hint, keystroke=shortcut, reason=reason)


def _gather_written_keys(game: Game) -> dict[Source, str]:
    written = {key.at: key.shortcut for key in list_toolbar_keys(game) if key.at}
    for piece_type in game.list_piece_types():
        written |= {key.at: key.written for key in list_written_keys(piece_type)}
    return written


@check("duplicate-key", "error", Input.SETUP, on=Game)
def duplicate_key(game: Game, found: Check) -> Iterator[Finding]:
    """One keystroke is given to two commands of a piece, or to a command and a button.

    Pressing it would do both. Give one of them another key, or `key: no`.

    Example:
        == game.yaml
        piece_types:
      -   counter: {commands: {Eliminate: {key: Ctrl+D}}}
      +   counter: {commands: {Eliminate: {key: Ctrl+D}, Delete: {key: no}}}
    """
    toolbar = [_KeyUse(key.text, key.shortcut, key.at) for key in list_toolbar_keys(game)]
    reported = set()
    for uses in (toolbar, *(toolbar + menu for menu in _list_menus(game))):
        for blamed, other in _find_clashes(uses):
            if blamed.at and blamed.at not in reported:
                reported.add(blamed.at)
                yield found(
                    "{keystroke} is the key of both '{command}' and '{other}'",
                    blamed.at,
                    hint="give one of them another key, or `key: no`",
                    related=[(other.at, f"'{other.text}' has it here")] if other.at else [],
                    keystroke=blamed.shortcut,
                    command=blamed.text,
                    other=other.text,
                )


def _list_menus(game: Game) -> Iterator[list[_KeyUse]]:
    menus = Menus(game)
    for unit in pick_one_for_each_menu(game, list_built_units(game)):
        entries = [entry for entry in menus.make_menu(unit) if not entry.is_removed]
        uses = [_KeyUse(entry.text, entry.shortcut, entry.key_at) for entry in entries]
        for other in menus.list_other_commands(unit):
            uses.append(_KeyUse(other.text, other.shortcut, other.at, is_written_trait=True))
        yield uses


def _find_clashes(uses: Iterable[_KeyUse]) -> Iterator[tuple[_KeyUse, _KeyUse]]:
    """Each use whose keystroke an earlier one has, with that one. Usual keys count as the earliest."""
    firsts: dict[str, _KeyUse] = {}
    for use in sorted(uses, key=lambda use: (use.at is not None, not use.is_written_trait)):
        first = firsts.setdefault(use.shortcut, use)
        # Traits that are written out may share a key on purpose.
        if use.shortcut and first is not use and not (first.is_written_trait and use.is_written_trait):
            yield use, first
