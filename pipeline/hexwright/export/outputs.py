"""Writing what a build makes: the module, the pack and the report."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from hexwright.export.findings import format_report
from hexwright.export.findings.html import format_html
from hexwright.export.output_kinds import PACK, REPORT_DATA, REPORT_PAGE
from hexwright.files import (
    Guard,
    find_cache_folder,
    protect,
    replace_folder,
    replacing,
    sweep_drafts,
    write_file,
)
from hexwright.findings import CallError, Report
from hexwright.model.check_result import CheckResult
from hexwright.model.game import Game
from hexwright.modules.adopted.record import add_stamp
from hexwright.modules.opening import is_module
from hexwright.modules.stamp import find_edit
from hexwright.resolve.game_file import GAME_FILE
from hexwright.vassal.archive import write_zip

_PAGE_FILE, _DATA_FILE = "report.html", "report.json"


class ModuleTargets(NamedTuple):
    """Where the module goes: always a zipped file, and on request a folder too."""

    zipped: Path
    unpacked: Path | None

    @property
    def paths(self) -> list[Path]:
        return [self.zipped, self.unpacked] if self.unpacked else [self.zipped]


def prepare_folder(out: Path, sources: Collection[Path]) -> None:
    """Make the folder, and clear it of what a killed build left. Raises CallError if a report has no room."""
    for name, kind in ((_PAGE_FILE, REPORT_PAGE), (_DATA_FILE, REPORT_DATA)):
        protect([out / name], Guard(sources, kind))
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


def write_game(
    entries: Mapping[str, bytes], pack_json: bytes, targets: ModuleTargets, sources: Collection[Path]
) -> list[Path]:
    """Write the module and the pack, and give their paths. Both are whole before either replaces the old."""
    files = add_stamp(entries)
    pack = targets.zipped.with_suffix(".pack.json")
    # `find_edits` has judged the module that is there.
    with (
        replacing(pack, Guard(sources, PACK)) as new_pack,
        replacing(targets.zipped, Guard(sources, force=True)) as new_module,
    ):
        new_pack.write_bytes(pack_json)
        write_zip(new_module, files, quick=True)
    if targets.unpacked:
        replace_folder(targets.unpacked, files)
    return [*targets.paths, pack]


def write_reports(result: CheckResult, out: Path) -> list[Path]:
    """Write the report as a web page and as JSON, and give their paths."""
    page, data = out / _PAGE_FILE, out / _DATA_FILE
    write_file(data, format_report(result.full_report(), "json") + "\n", Guard(kind=REPORT_DATA))
    write_file(page, format_html([result], find_cache_folder()), Guard(kind=REPORT_PAGE))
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
