import gc
from contextlib import suppress
from pathlib import Path

import click

from hexwright.cli import _options


@click.command("edit")
@click.argument("game", type=_options.ANY_PATH)
@click.option("--no-browser", is_flag=True, help="Only print the address of the page.")
def command(game: Path, no_browser: bool) -> None:
    """Edit a game's map and pieces in your browser, until Ctrl+C.

    GAME is a game's folder, or an empty or new one. Each change is saved to the game's own files at once.
    """
    import webbrowser
    from threading import Thread

    from hexwright.editor.server import EditorServer

    # This command runs for hours, and reads the game again after every edit. At the usual threshold, a
    # third of that time would go to searching for cycles.
    gc.set_threshold(100_000, 5, 2)
    gc.enable()
    server = EditorServer(game)
    click.echo(f"The editor is at {server.address}")
    click.echo("Keep this window open while you work. Ctrl+C ends it.")
    if not no_browser:
        Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
