"""A game's base module, and what the game asks of it."""

import posixpath

from hexwright.checks.modules import check_module
from hexwright.findings import Finding, Report
from hexwright.findings.checks import CHECKS, Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.model.base_module import Base
from hexwright.model.game import Game


@check("not-in-module", "warning", Input.BASE)
def not_in_module() -> None:
    """Part of a game reaches its pack, but not its module.

    On a base module Hexwright adds pieces, scenarios, overlays, charts and rules. Decks and tracks would
    have to fit the base's own windows and prototypes, so they are for VASSAL's editor.
    """


def check_base(game: Game, base: Base) -> Report:
    report = check_module(game.folder / base.file)
    findings = [_in_game(finding, base, game.policy.baseline is not None) for finding in report.findings]
    for key, present in (("decks", game.decks), ("tracks", game.tracks)):
        if present:
            findings.append(not_in_module(f"{key} are not added to a base module", game.origin.at(key)))
    for unit in game.units.values():
        for name in (name for name in unit.prototypes if name not in base.prototypes):
            message, hint = f"the base has no prototype '{name}'", did_you_mean(name, base.prototypes)
            findings.append(CHECKS["undefined-prototype"](message, unit.origin.at("prototypes"), hint=hint))
    skipped = (skip.model_copy(update={"file": base.file}) for skip in report.skipped)
    return Report(findings=tuple(findings), skipped=tuple(skipped))


def _in_game(finding: Finding, base: Base, has_baseline: bool) -> Finding:
    """With no baseline there is no telling a new defect from an old one, so none stops a build."""
    folder = posixpath.dirname(base.file)
    stops = finding.severity == "error" and has_baseline and CHECKS[finding.check].waivable
    if finding.check == "stale-piece" and finding.message.startswith(tuple(f"{f}: " for f in base.refreshed)):
        hint = "the build refreshes each piece whose slot it is sure of"
        finding = finding.model_copy(update={"severity": "note", "hint": hint})
    return finding.model_copy(
        update={
            "file": posixpath.join(folder, finding.file),
            "related": tuple(
                r.model_copy(update={"file": posixpath.join(folder, r.file)}) for r in finding.related
            ),
            "severity": "warning" if finding.severity == "error" and not stops else finding.severity,
        }
    )
