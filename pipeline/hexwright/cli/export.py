import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.export.game_formats import FileContents, GameFormat
    from hexwright.files import Guard
    from hexwright.findings import Finding
    from hexwright.model.game import Game
    from hexwright.project import Project


_PICTURE_SUFFIXES = (".png", ".svg", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".pdf")
# A game in another script lacks hundreds.
_MOST_LETTERS_SHOWN = 20


@click.command("export")
@click.argument(
    "format_",
    metavar="FORMAT",
    type=click.Choice(["geojson", "tiled", "csv", "svg", "png", "pack", "print", "document", "text", "log"]),
)
@click.argument("source", type=_options.ANY_PATH)
@_options.out("PATH", "The file to write; for csv and text, the folder.")
@_options.map_("Which map, if the game has several.")
@_options.turn
@_options.layers
@click.option("--images", is_flag=True, help="With a pack, also write its images to a folder beside it.")
@click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), help="With print: a4 unless stated."
)
@click.option(
    "--counter-mm",
    metavar="WIDTH",
    type=click.FloatRange(8, 60),
    help="With print: a counter's width, which sets the map's size too. 15.875 (5/8 inch) unless stated.",
)
@click.option("--game", metavar="GAME", type=_options.ANY_PATH, help="With a log: the game that was played.")
@click.option("--scenario", metavar="NAME", help="With --game: the scenario, where the log does not say.")
@click.option("--reveal", is_flag=True, help="With a log: name hidden pieces too.")
@click.option("--force", is_flag=True, help="Overwrite files that may hold your work, and keep no copy.")
def command(
    format_: str,
    source: Path,
    out: Path | None,
    map_name: str | None,
    turn: str | None,
    options: tuple[str, ...],
    images: bool,
    paper: str | None,
    counter_mm: float | None,
    game: Path | None,
    scenario: str | None,
    reveal: bool,
    force: bool,
) -> None:
    """Write a game, its map, a rule document, a module or a log for other tools, or for a printer.

    FORMAT is geojson, tiled, csv, svg, png, pack or print, and SOURCE is then a game folder. print writes one
    PDF with the counters, cards, maps, charts and set-ups. With the FORMAT
    document, SOURCE is a rule document, and its model is written as JSON. With text, SOURCE is a
    module or an extension, and is written as a folder of readable files that `build` turns back into it.
    With log, SOURCE is a .vlog, and its steps are written as JSON events.

    Without --out, geojson, svg, pack, document and log go to stdout. --turn is for geojson and csv.
    """
    from hexwright.findings import CallError

    if images and (format_ != "pack" or out is None):
        raise CallError("--images is for a pack, and needs --out")
    if format_ != "log" and (game or scenario or reveal):
        raise CallError("--game, --scenario and --reveal are for a log")
    _refuse_print_options(format_, paper, counter_mm)
    if format_ == "text":
        from hexwright.cli._module_text import export_text

        if options or turn is not None or map_name is not None:
            raise CallError("--map, --turn and --option mean nothing to text")
        export_text(source, out, force)
        return

    from hexwright.export.game_formats import GAME_FORMATS, ExportRequest
    from hexwright.files import Guard, OutputKind
    from hexwright.project import Project

    game_format = GAME_FORMATS.get(format_)
    _refuse_unfit_options(format_, game_format, out, map_name, turn)
    target = out or Path()
    files: FileContents
    if format_ == "log":
        events, sources = _log_json(source, game, options, scenario, reveal)
        files = {target: events}
    elif game_format is None:
        files, sources = {target: _document_json(source)}, {source}
    else:
        project = Project(source, options)
        loaded, findings = _load_game(project, game_format)
        warn = partial(_warn_of_missing_letters, findings)
        request = ExportRequest(loaded, target, map_name, turn, images, paper, counter_mm, warn)
        files = game_format.write(request)
        sources = project.source_paths

    if out is None:
        (content,) = files.values()
        click.echo(content if isinstance(content, str) else content.decode(), nl=False)
    else:
        guard = Guard(sources, OutputKind(f"an export as {format_}"), force=force)
        _write_files(files, guard, pack_with_images=out if images else None)


def _load_game(project: "Project", game_format: "GameFormat") -> tuple["Game", Sequence["Finding"]]:
    """The game. For a format that holds its rules, it must also pass the checks, whose findings follow."""
    if game_format.holds_rules:
        result = project.check(with_documents=False)
        return result.sound_game(), result.report.findings
    return project.load(), ()


def _warn_of_missing_letters(findings: Sequence["Finding"], in_text: str) -> None:
    """Warn before paper is spent. The findings have the letters that counters, cards and maps lack."""
    from hexwright.export.findings.text import escape_controls

    in_art = [str(finding.facts["letters"]) for finding in findings if finding.check == "undrawable-text"]
    letters = "".join(dict.fromkeys("".join([*in_art, in_text])))
    if not letters:
        return
    shown = escape_controls(letters[:_MOST_LETTERS_SHOWN])
    if len(letters) > _MOST_LETTERS_SHOWN:
        shown += " and more"
    click.echo(f"warning: the typeface lacks {shown}, so the pages have empty boxes there", err=True)
    click.echo("  hint: name a font file that has them as `font` in game.yaml", err=True)


def _write_files(files: "FileContents", guard: "Guard", pack_with_images: Path | None) -> None:
    """Write the files and name them. A pack's images are many, so they are only counted."""
    from hexwright.files import write_outputs

    write_outputs(files, guard)
    if pack_with_images:
        click.echo(f"Wrote {pack_with_images}")
        click.echo(f"Wrote {len(files) - 1:,} images beside it")
        return
    for path in files:
        click.echo(f"Wrote {path}")


def _refuse_print_options(format_: str, paper: str | None, counter_mm: float | None) -> None:
    from hexwright.findings import CallError

    if format_ != "print" and (paper or counter_mm):
        raise CallError("--paper and --counter-mm are for print")
    if counter_mm and math.isnan(counter_mm):
        raise CallError("--counter-mm should be a number")


def _refuse_unfit_options(
    name: str, game_format: "GameFormat | None", out: Path | None, map_name: str | None, turn: str | None
) -> None:
    """Raise CallError for what the format cannot use. A document or a log has no `game_format`."""
    from hexwright.findings import CallError

    if out is None and game_format and not game_format.is_one_text:
        raise CallError(f"{name} needs --out")
    suffix = ".pdf" if name == "print" else f".{name}"
    if out and out.suffix.lower() in _PICTURE_SUFFIXES and out.suffix.lower() != suffix:
        raise CallError(f"{out} would not be a {out.suffix} file, since the format is {name}")
    if turn is not None and not (game_format and game_format.takes_turn):
        raise CallError(f"--turn means nothing to {name}")
    if map_name is not None and not (game_format and game_format.takes_map):
        raise CallError(f"--map means nothing to {name}")


def _log_json(
    path: Path, game: Path | None, options: tuple[str, ...], scenario: str | None, reveal: bool
) -> tuple[str, set[Path]]:
    """A log's events, and the files that they were read from."""
    from hexwright.export.log import read_log_events
    from hexwright.findings import CallError
    from hexwright.modules.opening import is_save
    from hexwright.project import Project

    path.stat()
    if not is_save(path):
        raise CallError(f"{path} is not a log")
    if game is None and (scenario or options):
        raise CallError("--scenario and --option go with --game")
    project = Project(game, options) if game else None
    events = read_log_events(path, project.load() if project else None, scenario, reveal)
    return events.model_dump_json(indent=2) + "\n", {path, *(project.source_paths if project else ())}


def _document_json(path: Path) -> str:
    from hexwright.documents import SUFFIXES, read_document
    from hexwright.findings import CallError

    if path.is_dir() or path.suffix.lower() not in SUFFIXES:
        raise CallError(f"{path} is not a document ({', '.join(SUFFIXES)})")
    name = path.name.encode("utf-8", "replace").decode()
    return read_document(path, name, []).model_dump_json(indent=2) + "\n"
