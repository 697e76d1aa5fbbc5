"""What Hexwright.exe does: a double click opens the editor, and a dropped file opens its report."""

import sys
import traceback
from contextlib import suppress
from pathlib import Path

import click
import platformdirs

from hexwright.cli import cli, main, prepare_process
from hexwright.files import ALREADY_JUDGED, make_file_name, remove_file, write_file
from hexwright.formats.tables import WORKBOOK_SUFFIXES
from hexwright.modules.opening import is_module
from hexwright.project import is_game, look_for_games

_FIRST_GAME = Path("Hexwright", "My game")
_SCAN_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp")
_TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)


def launch() -> None:
    # Explorer gives whole paths, and a typed command begins with a word.
    paths = list(map(Path, sys.argv[1:]))
    if not all(path.is_absolute() for path in paths):
        main()
        return
    prepare_process()
    try:
        is_opened = open_dropped(paths)
    except Exception:
        traceback.print_exc()
        is_opened = False
    if not is_opened:
        # Otherwise the window would close before it could be read.
        click.pause("Press any key to close this window.")
        sys.exit(2)


def open_dropped(paths: list[Path]) -> bool:
    """Open the editor or a report. Gives False if neither could be opened, once the reason is printed."""
    if any(map(_is_scan_or_table, paths)):
        click.echo("A map or a table goes into a game through the editor.")
        click.echo("Double-click Hexwright, and then drop the file on the page that opens in your browser.")
        return False
    if len(paths) > 1 or (paths and not _is_for_editor(paths[0])):
        return _show_report(paths)
    last_game = _recall_game()
    game = paths[0] if paths else last_game
    # The last game stays in the note, since no game may ever be begun in this folder.
    with suppress(OSError):
        write_file(_locate_note(), f"{game}\n{last_game}".encode("utf-8", "replace"), ALREADY_JUDGED)
    click.echo(f"Opening {game}")
    click.echo("To open another game, drop its folder on Hexwright. To begin one, drop an empty folder.")
    return _run("edit", str(game)) == 0


def _is_scan_or_table(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() in (*_SCAN_SUFFIXES, *_TABLE_SUFFIXES)


def _is_for_editor(path: Path) -> bool:
    if is_game(path):
        return True
    holds_games = look_for_games([path]) != [path]
    return path.is_dir() and not is_module(path) and not holds_games


def _recall_game() -> Path:
    """The game that was opened last, or else a new one among the user's documents."""
    with suppress(OSError):
        for line in _locate_note().read_text("utf-8").splitlines():
            if is_game(Path(line)):
                return Path(line)
    return platformdirs.user_documents_path() / _FIRST_GAME


def _locate_note() -> Path:
    return platformdirs.user_state_path("hexwright", appauthor=False) / "last-game.txt"


def _show_report(paths: list[Path]) -> bool:
    folder = platformdirs.user_cache_path("hexwright", appauthor=False) / "reports"
    page = folder / f"{make_file_name(paths[0].name, 'report')}.html"
    with suppress(FileNotFoundError):
        remove_file(folder, page.name)
    click.echo("Checking...")
    _run("check", "--html", str(page), *map(str, paths))
    if not page.exists():
        return False
    click.echo(f"The report is in {page}")
    return click.launch(str(page)) == 0


def _run(*arguments: str) -> object:
    """The command's exit code."""
    try:
        cli(arguments, prog_name="hexwright")
    except SystemExit as done:
        return done.code
    return 0
