"""Building a game into its module, its pack and its report."""

import contextlib
import secrets
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hexwright.api.collector import collector_paused
from hexwright.api.games import check_game, is_game, rebased
from hexwright.art.cache import cache_folder
from hexwright.export.findings import formatted
from hexwright.export.findings.html import report_html
from hexwright.export.module import module_files
from hexwright.export.module.draft import Progress
from hexwright.export.pack import pack_json
from hexwright.files import replacing, sweep_drafts, write_file
from hexwright.findings import CallError, Report
from hexwright.model.game import Game
from hexwright.model.subject import Subject
from hexwright.modules.opening import is_module
from hexwright.modules.stamp import edited, stamped
from hexwright.vassal.archive import write_zip


class Built(NamedTuple):
    report: Report  # with file names that lead from the working directory
    written: list[Path]
    sources: set[Path]
    # Held so that the command can exit without the time that it takes to free a monster game.
    game: Game | None


@collector_paused()
def build_game(
    path: Path,
    out: Path,
    *,
    options: Sequence[str] = (),
    unpacked: bool = False,
    force: bool = False,
    progress: Progress = lambda *_: None,
) -> Built:
    """The report is always written; the module and the pack only if it has no errors."""
    checked = check_game(path, options=options)
    game, report = checked.game, checked.report
    out.mkdir(parents=True, exist_ok=True)
    sweep_drafts(out)
    written = []
    refusals: Report = Report()
    if game and not report.fails():
        kind = "vmdx" if game.base and game.base.is_extension else "vmod"
        modules = [out / f"{game.spec.id}.{kind}", *([_unpacked_folder(game, out)] if unpacked else [])]
        if game.base and any(
            (game.folder / game.base.file).resolve().is_relative_to(m.resolve()) for m in modules
        ):
            raise CallError(f"the build would overwrite its own base, {game.base.file}; choose another -o")
        refusals = Report(findings=() if force else tuple(filter(None, map(edited, modules))))
        if not refusals.findings:
            written = _write_game(game, out, modules, progress)
    saved = report.model_copy(update={"findings": report.findings + refusals.findings})
    subject = Subject(
        game.spec.name if game else path.name, checked.root, saved, game, game.documents if game else ()
    )
    write_file(out / "report.json", formatted(saved, "json") + "\n")
    write_file(out / "report.html", report_html([subject], cache_folder()))
    shown = rebased(report, checked.root)
    shown = shown.model_copy(update={"findings": shown.findings + rebased(refusals, out).findings})
    return Built(shown, [*written, out / "report.html", out / "report.json"], checked.files, game)


def _write_game(game: Game, out: Path, modules: list[Path], progress: Progress) -> list[Path]:
    """Both files are whole before either replaces the last good one."""
    if game.base:
        from hexwright.export.base import based_files

        files = stamped(based_files(game, game.base, cache_folder(), progress))
    else:
        files = stamped(module_files(game, cache_folder(), progress))
    module, pack = modules[0], out / f"{game.spec.id}.pack.json"
    with replacing(pack) as new_pack, replacing(module) as new_module:
        new_pack.write_bytes(pack_json(game))
        write_zip(new_module, files)
    for folder in modules[1:]:
        _write_unpacked(folder, files)
    return [*modules, pack]


def _unpacked_folder(game: Game, out: Path) -> Path:
    folder = out / game.spec.id
    visible = [entry for entry in folder.glob("*") if not entry.name.startswith(".")]
    holds_sources = is_game(folder) or game.folder.resolve().is_relative_to(folder.resolve())
    if folder.is_file() or holds_sources or (visible and not is_module(folder)):
        raise CallError(f"{folder} is in the way of the unpacked module, and is not one; choose another -o")
    return folder


def _write_unpacked(folder: Path, files: Mapping[str, bytes]) -> None:
    """Written beside the old one and then swapped in. Hidden files, such as .git, are kept."""
    token = secrets.token_hex(4)
    new, old = (folder.with_name(f".{folder.name}.{token}.{end}") for end in ("part", "old"))
    try:
        for name, data in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(data)
        with contextlib.suppress(FileNotFoundError):
            folder.rename(old)
        new.rename(folder)
        for hidden in old.glob(".*"):
            hidden.rename(folder / hidden.name)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(new, ignore_errors=True)
