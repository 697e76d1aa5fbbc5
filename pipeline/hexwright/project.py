"""Load, check, build: the one way in, for the commands and the public API.

Nothing here touches the process or the garbage collector, so a long-running program can keep a Project.
"""

import logging
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexwright.art.font import use_fonts
from hexwright.art.render import draw_ahead
from hexwright.checks.inputs import check_files, run_game_checks
from hexwright.checks.plausibility import check_plausibility
from hexwright.checks.plausibility.scans import list_comparisons
from hexwright.checks.policy import (
    SAVE_FILE,
    apply_policy,
    find_invalid_settings,
    find_stale_waivers,
    sort_and_dedupe,
)
from hexwright.checks.repeats import merge_repeats
from hexwright.files import FileInUseError, Guard, find_cache_folder, write_file
from hexwright.findings import CallError, Finding, FindingError, Report, Skipped
from hexwright.findings.checks import CHECKS
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.baseline import write_baseline_text
from hexwright.formats.source_files import SourceFiles
from hexwright.model.check_result import CheckResult
from hexwright.model.game import Game
from hexwright.model.policy import Policy
from hexwright.modules.adopted import CHANGES_FILE
from hexwright.resolve.game_file import GAME_FILE
from hexwright.resolve.loading import LoadedGame, load_game, read_documents
from hexwright.resolve.origins import get_game_spec

if TYPE_CHECKING:
    from hexwright.export.assembly import AssembledModule
    from hexwright.export.module.builder import Progress
    from hexwright.modules.adopted.adopting import Adoption, AdoptionRequest


class BuildResult(NamedTuple):
    report: Report  # with file names that lead from the working directory
    written: list[Path]
    in_use: FileInUseError | None = None  # why a sound game's module was not written


def is_game(path: Path) -> bool:
    return (path / GAME_FILE).is_file() or (path.name == GAME_FILE and path.is_file())


def look_for_games(paths: Sequence[Path]) -> list[Path]:
    """The paths, with the games within it in place of each folder that is neither a game nor a module."""
    found = []
    for path in paths:
        games = _list_games_within(path) if path.is_dir() and not is_game(path) else []
        found += games or [path]
    return found


def _list_games_within(top: Path) -> list[Path]:
    from hexwright.modules.opening import is_module

    games = []
    for name, subfolders, files in os.walk(top):
        folder = Path(name)
        if GAME_FILE in files:
            games.append(folder)
        # An installed Hexwright holds the game that `init` writes.
        if GAME_FILE in files or "pyvenv.cfg" in files or is_module(folder):
            subfolders.clear()
        subfolders[:] = sorted(each for each in subfolders if not each.startswith("."))
    return games


class Project:
    """A game's folder. Its sources are read when they are first needed, and again after `reload`."""

    def __init__(
        self, path: Path, options: Sequence[str] = (), severities: Mapping[str, str] | None = None
    ) -> None:
        """`path` is the folder, or its game.yaml. `options` switch layers on, or as "no NAME" off."""
        path.stat()
        if not is_game(path):
            raise CallError(f"{path} is not a game folder: it has no {GAME_FILE}")
        self.root = path if path.is_dir() else path.parent
        self.source_paths: set[Path] = set()  # of every file that has been read
        self._path = path
        self._options = options
        self._severities = severities or {}
        self._loaded: LoadedGame | None = None
        # The module with its adopted changes, which the last check had to make in order to check them.
        self._assembled: AssembledModule | None = None

    def reload(self) -> None:
        """Forget what was read, so that the next call sees the files as they are then."""
        self._loaded = None

    def load(self) -> Game:
        """The game, unchecked and without its documents. Raises GameError for an error in its own sources."""
        findings, game, *_ = self._load()
        report = Report(findings=sort_and_dedupe(findings))
        if game:
            report = _settle(report, self._policy(game))
        return self._result(report, game).sound_game()

    def load_what_is_sound(self) -> Game | None:
        """The game without whatever has an error, unchecked. None if that leaves nothing."""
        return self._load().game

    def check(self, with_documents: bool = True, with_changes: bool = True) -> CheckResult:
        """All that is wrong with the game, and its adopted changes and the rule documents that it names."""
        return self._check(with_documents, with_changes=with_documents and with_changes)

    def _check(
        self, with_documents: bool, with_changes: bool, progress: "Progress" = lambda *_: None
    ) -> CheckResult:
        self._assembled = None
        findings, game, *_ = self._load()
        if game is None:
            return self._unreadable(findings)
        diagnostics = Diagnostics(list(findings))
        if with_documents:
            sources = SourceFiles(self.root, diagnostics, self.source_paths)
            # A copy loses what the game has worked out so far.
            if documents := tuple(read_documents(sources, get_game_spec(game))):
                game = replace(game, documents=documents)
        try:
            checked = run_game_checks(game, diagnostics.is_all_read())
        except FindingError as error:
            return self._unreadable([*diagnostics.findings, error.finding])
        diagnostics.findings += checked.findings
        if with_changes:
            self._check_changes(game, diagnostics, progress)

        policy = self._policy(game)
        reading = apply_policy(Report(findings=findings), policy)
        doubts = check_plausibility(game, reading)
        all_findings = sort_and_dedupe([*diagnostics.findings, *doubts.shown, *find_invalid_settings(policy)])
        has_units = bool(game.units or game.base)
        if with_documents and diagnostics.is_all_read():
            # A waiver may give the fingerprint of a merged finding.
            merged = [finding for finding in merge_repeats(all_findings, has_units) if finding.merged]
            all_findings = (
                *all_findings,
                *find_stale_waivers([*all_findings, *merged, *doubts.withheld], policy),
            )
        if reading.fails():
            # A row that was left out may be just what a rule is about.
            all_findings = tuple(finding for finding in all_findings if finding.check != "idle-rule")
        skipped = (*checked.skipped, *_switched_off(policy))
        report = Report(findings=all_findings, skipped=skipped, rules=checked.rules)
        return self._result(_settle(report, policy, has_units), game)

    def _check_changes(self, game: Game, diagnostics: Diagnostics, progress: "Progress") -> None:
        """Report what is wrong with the adopted changes, if there are any and the tables can be built."""
        if not (self.root / CHANGES_FILE).is_file():
            return
        self.source_paths.add(self.root / CHANGES_FILE)
        if not apply_policy(Report(findings=tuple(diagnostics.findings)), self._policy(game)).fails():
            from hexwright.export.assembly import assemble_with_changes

            sources = SourceFiles(self.root, diagnostics, self.source_paths)
            self._assembled = assemble_with_changes(game, sources, progress)

    def adopt(self, request: "AdoptionRequest") -> "Adoption":
        """Keep what was changed in VASSAL's editor. Raises GameError for an error in the game's tables."""
        from hexwright.export.assembly import assemble_from_tables
        from hexwright.modules.adopted.adopting import adopt_module

        request.module.stat()
        game = self._check(with_documents=True, with_changes=False).sound_game()
        return adopt_module(request, self.root, assemble_from_tables(game, lambda *_: None).files)

    def load_despite_errors(self, tells_of_them: bool = False) -> Game:
        """The game, for looking into its errors. Raises FindingError if part of it could not be read.

        `tells_of_them` logs a notice, for callers whose answer an error such as a failed patch may change.
        """
        result = self.check()
        errors = [finding for finding in result.shown_report().findings if finding.severity == "error"]
        for error in errors:
            if not CHECKS[error.check].waivable:
                raise FindingError(error)
        if tells_of_them and result.report.fails():
            notice = "The game has errors, which may bear on this. See `hexwright check`."
            logging.getLogger("hexwright").warning(notice)
        assert result.game is not None
        return result.game

    def accept_findings(self, baseline: str) -> None:
        """Write all of today's findings to this file of the game's, which game.yaml names as its baseline."""
        from hexwright.export.output_kinds import BASELINE

        write_file(
            self.root / baseline, write_baseline_text(self.check().report.findings), Guard(kind=BASELINE)
        )
        self.reload()

    def check_saves(
        self,
        paths: Sequence[Path],
        scenario: str | None,
        reveal: bool,
        baseline: frozenset[str] | None = None,
    ) -> list[CheckResult]:
        """What is wrong with each game in progress, or else the game's own errors, which come first.

        An error of the game that is in `baseline` does not stop its saves from being checked.
        """
        from hexwright.checks.saved_games import check_saved_game
        from hexwright.export.module.box_areas import lay_out_unprinted_boxes
        from hexwright.modules.opening import is_save

        for path in paths:
            path.stat()
            if not is_save(path):
                raise CallError(f"--game is for saved games, and {path} is not one")
        own = self.check(with_documents=False)
        own_report = apply_policy(own.report, Policy(baseline=baseline))
        if own.game is None or own_report.fails():
            skipped = Skipped(check="*", file=GAME_FILE, reason="the game has errors, so no save was checked")
            own_report = Report.joined([own_report, Report(skipped=(skipped,))])
            return [CheckResult(self._path.name, self.root, own_report)]
        unprinted = lay_out_unprinted_boxes(own.game)
        results = []
        for path in paths:
            played, report = check_saved_game(path, own.game, scenario, reveal, unprinted)
            report = _settle(report, self._policy(own.game))
            shown = report.moved_under(self.root, {SAVE_FILE: path.as_posix()})
            # Only now does the save have its own name, which a waiver may give.
            shown = apply_policy(shown, Policy(waivers=own.game.policy.waivers))
            results.append(CheckResult(path.name, Path(), shown, played))
        return results

    def build(
        self,
        out: Path,
        *,
        unpacked: bool = False,
        force: bool = False,
        progress: Callable[[str, int, int], None] = lambda *_: None,
    ) -> BuildResult:
        """Write the report and, if the game has no errors, its module and its pack."""
        game = self.load_what_is_sound()
        with _begin_slow_work(game) if game else nullcontext():
            return self._build(out, unpacked, force, progress)

    def _build(self, out: Path, unpacked: bool, force: bool, progress: "Progress") -> BuildResult:
        from hexwright.export import outputs
        from hexwright.export.assembly import assemble_from_tables
        from hexwright.export.pack import write_pack_json

        result = self._check(with_documents=True, with_changes=True, progress=progress)
        outputs.prepare_folder(out, self.source_paths)
        written: list[Path] = []
        refusals, in_use = Report(), None
        if result.game and not result.report.fails():
            targets = outputs.choose_module_targets(result.game, out, unpacked)
            if not force:
                refusals = outputs.find_edits(
                    targets, self._assembled.adopted_from if self._assembled else ()
                )
            if not refusals.findings:
                # The pack comes first, since the module ends by waiting for its maps.
                pack = write_pack_json(result.game)
                module = self._assembled or assemble_from_tables(result.game, progress)
                try:
                    written = outputs.write_game(module.files, pack, targets, self.source_paths)
                except FileInUseError as error:
                    in_use = error
                in_making = Report(findings=tuple(module.findings))
                result = result._replace(report=Report.joined([result.report, in_making]))
        written += outputs.write_reports(
            result._replace(report=Report.joined([result.report, refusals])), out
        )
        return BuildResult(Report.joined([result.shown_report(), refusals.moved_under(out)]), written, in_use)

    def _load(self) -> LoadedGame:
        if self._loaded is None:
            loaded = load_game(self.root, self._options)
            if (
                loaded.game is None
                or _settle(Report(findings=loaded.findings), self._policy(loaded.game)).fails()
            ):
                from hexwright.resolve.slips import explain_slips

                loaded = explain_slips(self.root, self._options, loaded)
            self._loaded, self.source_paths = loaded, loaded.paths
        return self._loaded

    def _policy(self, game: Game) -> Policy:
        return game.policy.with_severities(self._severities)

    def _result(self, report: Report, game: Game | None) -> CheckResult:
        if game is None:
            return CheckResult(self._path.name, self.root, report)
        return CheckResult(game.name, self.root, report, game, game.documents)

    def _unreadable(self, findings: Sequence[Finding]) -> CheckResult:
        skipped = Skipped(check="*", file=GAME_FILE, reason="the game could not be read")
        return self._result(Report(findings=sort_and_dedupe(findings), skipped=(skipped,)), None)


@contextmanager
def _begin_slow_work(game: Game) -> Iterator[None]:
    """Let another core start on the game's scans and maps, which its build will come to."""
    cache = find_cache_folder()
    with draw_ahead(list_comparisons(game), cache):
        # Only now, so that the scans are compared while this is loaded.
        from hexwright.art.map import list_slow_drawings

        with use_fonts(game.fonts):
            drawing_maps = draw_ahead(list_slow_drawings(game, cache), cache)
        with drawing_maps:
            yield


def check_paths(
    paths: Sequence[Path], severities: Mapping[str, str] | None = None, options: Sequence[str] = ()
) -> list[CheckResult]:
    """What is found in each path, be it a game, a rule document, a module or a save."""
    for path in paths:
        path.stat()
    files = [path for path in paths if not is_game(path)]
    if options and len(files) == len(paths):
        raise CallError("--option switches a game's layers, and no game is given")
    checked = check_files(files)
    results = []
    for path in dict.fromkeys(paths):
        if path in files:
            result = checked[path]
            results.append(
                result._replace(report=_settle(result.report, Policy(severities=severities or {})))
            )
        else:
            results.append(Project(path, options, severities).check())
    return results


def _settle(report: Report, policy: Policy, has_units: bool = True) -> Report:
    """The report as it is shown: in order, under the policy, and with one finding for each slip."""
    settled = apply_policy(Report(findings=sort_and_dedupe(report.findings)), policy)
    merged = merge_repeats(settled.findings, has_units)
    return apply_policy(report.model_copy(update={"findings": tuple(merged)}), policy)


def _switched_off(policy: Policy) -> list[Skipped]:
    off = [check_id for check_id, severity in policy.severities.items() if severity == "off"]
    return [
        Skipped(check=check_id, file=GAME_FILE, reason="it is switched off", is_routine=True)
        for check_id in off
    ]
