"""Reading and checking a game folder."""

import posixpath
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from hexwright.api.collector import collector_paused
from hexwright.checks import waivers
from hexwright.checks.registry import run_checks
from hexwright.findings import CallError, Finding, FindingError, Report, Skipped
from hexwright.findings.checks import CHECKS
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries
from hexwright.model.game import Game
from hexwright.model.game_spec import RULE_KEYS, GameSpec
from hexwright.resolve.game import resolve_game
from hexwright.resolve.game_file import GAME_FILE, read_spec, read_tree


class GameError(Exception):
    """A game has errors. `findings` holds all that was found, warnings and notes too."""

    def __init__(self, findings: list[Finding]) -> None:
        errors = [f for f in findings if f.severity == "error" and f.waived is None]
        more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
        super().__init__(f"{FindingError(errors[0])}{more}")
        self.findings = findings


class Checked(NamedTuple):
    """File names in `report` are relative to `root`."""

    root: Path
    game: Game | None
    report: Report
    files: set[Path]

    def sound_game(self) -> Game:
        """Raises GameError unless the game is fit to build."""
        if self.game is None or self.report.fails():
            raise GameError(list(rebased(self.report, self.root).findings))
        return self.game


def is_game(path: Path) -> bool:
    return (path / GAME_FILE).is_file() or (path.name == GAME_FILE and path.is_file())


@collector_paused()
def check_game(
    path: Path, severities: Mapping[str, str] | None = None, options: Sequence[str] = ()
) -> Checked:
    """`path` is the folder, or its game.yaml. `options` switch layers on, or as "no NAME" off."""
    path.stat()
    if not is_game(path):
        raise CallError(f"{path} is not a game folder: it has no {GAME_FILE}")
    sources = SourceFiles(path if path.is_dir() else path.parent)
    try:
        game = _resolved(sources, read_tree(sources), options)
        reports = _run_checks(game, _all_read(sources))
    except FindingError as error:
        skipped = Skipped(check="*", file=GAME_FILE, reason="the game could not be read")
        findings = waivers.tidy([*sources.diagnostics.findings, error.finding])
        return Checked(
            sources.root, None, Report(findings=tuple(findings), skipped=(skipped,)), sources.paths
        )
    levels = {**game.spec.severity, **(severities or {})}
    switched_off = [
        Skipped(check=id, file=GAME_FILE, reason="it is switched off") for id in levels if levels[id] == "off"
    ]
    sources.diagnostics.findings += [finding for report in reports for finding in report.findings]
    report = Report(
        findings=tuple(_settled(sources, game.spec, levels)),
        skipped=(*(skipped for report in reports for skipped in report.skipped), *switched_off),
    )
    return Checked(sources.root, game, report, sources.paths)


def _resolved(sources: SourceFiles, tree: Entries, options: Sequence[str]) -> Game:
    """What a game does not use is not even imported."""
    base = layers = None
    with ExitStack() as files:
        if tree.get("base"):
            from hexwright.resolve.base import opened_base

            base = files.enter_context(opened_base(sources, tree))
        if options or _has_rules(tree):
            from hexwright.resolve.layers import Layers

            layers = Layers(sources, tree, options)
        return resolve_game(sources, read_spec(sources, tree), layers, base)


def _has_rules(tree: Entries) -> bool:
    """Also puts right the case of these keys, as validation does for the rest."""
    for key in [key for key in tree if key.lower() in (*RULE_KEYS, "layers") and key.lower() not in tree]:
        tree[key.lower()] = tree.pop(key)
    scenarios = tree.get("scenarios")
    specs = (
        [s for s in scenarios.values() if isinstance(s, Entries)] if isinstance(scenarios, Entries) else []
    )
    used = any(key.lower() in ("options", "may_use", "statuses") for spec in specs for key in spec)
    return used or any(tree.get(key) for key in (*RULE_KEYS, "layers"))


def _all_read(sources: SourceFiles) -> bool:
    return all(CHECKS[finding.check].waivable for finding in sources.diagnostics.findings)


def _run_checks(game: Game, whole: bool) -> list[Report]:
    reports = [run_checks(game, "game", GAME_FILE)]
    if game.rules:
        from hexwright.checks.rules import check_rules

        reports.append(check_rules(game, whole))
    if game.base:
        from hexwright.checks.base import check_base

        reports.append(check_base(game, game.base))
    if game.documents:
        from hexwright.checks.documents import check_documents

        reports.append(check_documents(game.documents))
    return reports


def _settled(sources: SourceFiles, spec: GameSpec, severities: Mapping[str, str]) -> list[Finding]:
    """The folder's findings with the game's waivers, baseline and severities applied."""
    name = spec.baseline and sources.locate(spec.baseline, spec.at("baseline"))
    known = name and sources.read(name, lambda path: waivers.read_baseline(path, name))
    named = [(waiver.check, waiver.at("check")) for waiver in spec.waivers]
    named += [(check, spec.at("severity", check)) for check in spec.severity]
    complete = _all_read(sources)
    findings = waivers.tidy([*sources.diagnostics.findings, *waivers.invalid_settings(named)])
    findings = waivers.tidy(waivers.with_waivers(findings, spec.waivers, complete))
    findings = waivers.with_baseline(findings, known or frozenset())
    return waivers.with_severities(findings, severities)


def rebased(report: Report, root: Path, elsewhere: Mapping[str, str] | None = None) -> Report:
    """With file names that lead from the working directory, so that editors and CI can follow them."""

    def moved(file: str) -> dict[str, str]:
        return {"file": (elsewhere or {}).get(file) or posixpath.normpath((root / file).as_posix())}

    findings = (
        f.model_copy(
            update={**moved(f.file), "related": tuple(r.model_copy(update=moved(r.file)) for r in f.related)}
        )
        for f in report.findings
    )
    skipped = (s.model_copy(update=moved(s.file)) for s in report.skipped)
    return Report(findings=tuple(findings), skipped=tuple(skipped))
