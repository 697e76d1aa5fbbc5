"""Writing what a build makes: the module, the pack and the report."""

import contextlib
import secrets
import shutil
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from hexwright.art.cache import find_cache_folder
from hexwright.export.findings import format_report
from hexwright.export.findings.html import format_html
from hexwright.export.pack import write_pack_json
from hexwright.files import replacing, sweep_drafts, write_file
from hexwright.findings import CallError, Report
from hexwright.model.check_result import CheckResult
from hexwright.model.game import Game
from hexwright.modules.adopted.record import add_stamp
from hexwright.modules.opening import is_module
from hexwright.modules.stamp import find_edit
from hexwright.resolve.game_file import GAME_FILE
from hexwright.vassal.archive import write_zip


class ModuleTargets(NamedTuple):
    """Where the module goes: always a zipped file, and on request a folder too."""

    zipped: Path
    unpacked: Path | None

    @property
    def paths(self) -> list[Path]:
        return [self.zipped, self.unpacked] if self.unpacked else [self.zipped]


def prepare_folder(out: Path) -> None:
    """Make the folder, and clear away what a build that was killed has left in it."""
    out.mkdir(parents=True, exist_ok=True)
    sweep_drafts(out)


def choose_module_targets(game: Game, out: Path, unpacked: bool) -> ModuleTargets:
    """The module's paths. Raises CallError if writing there would destroy something else."""
    suffix = "vmdx" if game.base and game.base.is_extension else "vmod"
    targets = ModuleTargets(
        out / f"{game.id}.{suffix}", _choose_unpacked_folder(game, out) if unpacked else None
    )
    if game.base:
        base_file = (game.folder / game.base.file).resolve()
        if any(base_file.is_relative_to(path.resolve()) for path in targets.paths):
            raise CallError(f"the build would overwrite its own base, {game.base.file}; choose another -o")
    return targets


def find_edits(targets: ModuleTargets, adopted_from: Collection[str]) -> Report:
    """A finding for each module there that has been changed in VASSAL's editor, and not been adopted."""
    findings = [find_edit(path, adopted_from) for path in targets.paths]
    return Report(findings=tuple(filter(None, findings)))


def write_game(game: Game, entries: Mapping[str, bytes], out: Path, targets: ModuleTargets) -> list[Path]:
    """Write the module and the pack, and give their paths. Both are whole before either replaces the old."""
    files = add_stamp(entries)
    pack = out / f"{game.id}.pack.json"
    with replacing(pack) as new_pack, replacing(targets.zipped) as new_module:
        new_pack.write_bytes(write_pack_json(game))
        write_zip(new_module, files)
    if targets.unpacked:
        _write_unpacked(targets.unpacked, files)
    return [*targets.paths, pack]


def write_reports(result: CheckResult, out: Path) -> list[Path]:
    """Write the report as a web page and as JSON, and give their paths."""
    page, data = out / "report.html", out / "report.json"
    write_file(data, format_report(result.report, "json") + "\n")
    write_file(page, format_html([result], find_cache_folder()))
    return [page, data]


def _choose_unpacked_folder(game: Game, out: Path) -> Path:
    """The folder for the unpacked module. Raises CallError if something else is there."""
    folder = out / game.id
    has_visible_files = any(not entry.name.startswith(".") for entry in folder.glob("*"))
    has_other_files = has_visible_files and not is_module(folder)
    holds_sources = (folder / GAME_FILE).is_file() or game.folder.resolve().is_relative_to(folder.resolve())
    if folder.is_file() or holds_sources or has_other_files:
        raise CallError(f"{folder} is in the way of the unpacked module, and is not one; choose another -o")
    return folder


def _write_unpacked(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the module beside the old folder, and then swap it in. Hidden files, such as .git, are kept."""
    token = secrets.token_hex(4)
    new = folder.with_name(f".{folder.name}.{token}.part")
    old = folder.with_name(f".{folder.name}.{token}.old")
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
