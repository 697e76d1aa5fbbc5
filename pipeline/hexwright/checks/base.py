"""A game's base module, and what the game asks of it."""

import posixpath
from collections.abc import Iterator

from hexwright.checks.modules import check_module
from hexwright.checks.modules.prototypes import undefined_prototype
from hexwright.checks.modules.saves import stale_piece
from hexwright.findings import Finding, Report
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.model.base_module import BaseModule
from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.modules.piece_states import find_hiding_side

# A game that built must go on building, though its baseline knows nothing of what later releases find. So
# only these errors of a base can stop it, which find no more than they did in the first release.
_MAY_STOP_A_BUILD = (
    "bad-number", "broken-piece", "broken-save", "duplicate-gpid", "extension-mismatch", "mask-style",
    "missing-encoder", "missing-entry", "missing-image", "prototype-cycle", "undefined-deck",
    "undefined-destination", "undefined-global-property", "undefined-location", "undefined-map",
    "undefined-marker", "undefined-prototype", "unknown-board", "unknown-trait", "wrong-build-file",
)  # fmt: skip


@check("not-in-module", "warning", Input.BASE)
def not_in_module() -> None:
    """Part of a game reaches its pack, but not its module.

    On a base module Hexwright adds pieces, scenarios, overlays, charts and rules. Decks and tracks would
    have to fit the base's own windows and prototypes, so they are for VASSAL's editor. So are its sides and
    its turn counter.

    Example:
        == game.yaml
        base: Normandy.vmod
      - tracks: {Supply: 5}
        == Normandy.vmod (in VASSAL's editor)
        Main [Map Window]
    """


@check("face-up-block", "warning", Input.BASE)
def face_up_block() -> None:
    """A new block on a base module cannot start hidden, so every player will see it.

    A block is hidden from all but its own side, so the base must have a side of that name. Add it to the
    Definition of Player Sides in VASSAL's editor, or call the side in game.yaml what the base calls it. If
    the block's `prototypes` bring a Mask, that must be one for sides, and not for single players.

    Example:
        == game.yaml
        base: Normandy.vmod
        == units.csv
        id,nation,kind,steps
        guards,Arland,block,4
        == setup.csv
        unit,hex
        guards,0202
        == Normandy.vmod (in VASSAL's editor)
        Main [Map Window]
      - [Definition of Player Sides]: sides = Allies, Axis
      + [Definition of Player Sides]: sides = Blue, Red
    """


def check_base(game: Game, base: BaseModule) -> Report:
    """What is wrong with the base itself, and with what the game adds to it."""
    report = check_module(game.folder / base.file, game.folder / base.extends if base.extends else None)
    has_baseline = game.policy.baseline is not None
    findings = [_move_into_game(_soften(finding, base, has_baseline), base) for finding in report.findings]
    findings += _find_parts_left_out(game)
    findings += _find_undefined_prototypes(game, base)
    findings += _find_face_up_blocks(game, base)
    skipped = (skip.model_copy(update={"file": base.file}) for skip in report.skipped)
    return Report(findings=tuple(findings), skipped=tuple(skipped))


def _soften(finding: Finding, base: BaseModule, has_baseline: bool) -> Finding:
    """One of the base's own findings, at the severity that it has for a game."""
    setups = [each.facts.get("setup") for each in finding.merged or [finding]]
    if finding.check == stale_piece.id and all(setup in base.refreshed for setup in setups):
        hint = "the build refreshes each piece whose slot it is sure of"
        return finding.model_copy(update={"severity": "note", "hint": hint})
    # With no baseline there is no telling a new defect from an old one, so none stops a build.
    can_be_accepted = has_baseline and finding.check in _MAY_STOP_A_BUILD
    if finding.severity == "error" and not can_be_accepted:
        return finding.model_copy(update={"severity": "warning"})
    return finding


def _move_into_game(finding: Finding, base: BaseModule) -> Finding:
    """The finding with file names that lead from the game's folder."""
    folder = posixpath.dirname(base.file)
    related = [
        each.model_copy(update={"file": posixpath.join(folder, each.file)}) for each in finding.related
    ]
    return finding.model_copy(
        update={"file": posixpath.join(folder, finding.file), "related": tuple(related)}
    )


def _find_parts_left_out(game: Game) -> Iterator[Finding]:
    for key, parts in (("decks", game.decks), ("tracks", game.tracks)):
        if parts:
            yield not_in_module("{parts} are not added to a base module", game.origin.at(key), parts=key)
    kept = [] if game.has_solo else [("sides", game.origin.at("solo"))]
    kept += [
        ("sides", scenario.origin.at("sides")) for scenario in game.scenarios if scenario.name in game.seating
    ]
    kept += [("turn counter", key.origin.at()) for key in (game.keys.next, game.keys.back) if key.origin]
    for part, at in kept:
        yield not_in_module("a base module keeps its own {part}", at, part=part)


def _find_undefined_prototypes(game: Game, base: BaseModule) -> Iterator[Finding]:
    for unit in game.units.values():
        for name in unit.prototypes:
            if name not in base.prototypes:
                at, hint = unit.origin.at("prototypes"), did_you_mean(name, base.prototypes)
                yield undefined_prototype(
                    "the base has no prototype '{prototype}'", at, hint=hint, prototype=name
                )


def _find_face_up_blocks(game: Game, base: BaseModule) -> Iterator[Finding]:
    """One finding for each side that the base lacks, and one for each block whose mask will not do."""
    sides_reported = set()
    for unit in game.units.values():
        if unit.side is None or unit.side in sides_reported or not _stays_face_up(unit, base):
            continue
        if base.find_side(unit.side):
            yield face_up_block(
                "{unit} starts face up, since the Mask of its prototypes cannot belong to the side {side}",
                unit.origin.at("prototypes"),
                hint="leave `prototypes` empty, or let that side use the Mask in VASSAL's editor",
                unit=unit.id,
                side=unit.side,
            )
        else:
            sides_reported.add(unit.side)
            yield face_up_block(
                "the base has no side '{side}', so that side's new blocks are face up",
                unit.origin.at("kind"),
                hint=did_you_mean(unit.side, base.sides) or "add the side in VASSAL's editor",
                side=unit.side,
            )


def _stays_face_up(unit: Unit, base: BaseModule) -> bool:
    is_new_block = unit.piece_type.is_concealed and base.find_slot(unit) is None
    return is_new_block and find_hiding_side(unit, base) is None
