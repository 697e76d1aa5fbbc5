from pathlib import Path

import click

from hexwright.cli import _options


@click.command("terrain")
@click.argument("game", type=click.Path(exists=True, path_type=Path))
@_options.map_("Which map, if several have an image.")
@_options.out("FILE", "The table to write, if not GAME/proposed-hexes.csv. The picture goes beside it.")
@_options.force
def command(game: Path, map_name: str | None, out: Path | None, force: bool) -> None:
    """Propose the terrain of every hex of a scanned map.

    It learns from the hexes that the map's table already has: give about five of each terrain. It writes a
    whole table with a confidence for each hex, and a picture of the doubtful ones.
    """
    from hexwright.api.games import check_game, rebased
    from hexwright.art.font import font
    from hexwright.export.findings.text import printable, report_text
    from hexwright.files import protect, write_file
    from hexwright.scan.pictures import encode_picture
    from hexwright.scan.proposal import is_in_the_way, propose

    if out and out.suffix.lower() != ".csv":
        raise click.UsageError("--out must name a .csv file")
    checked = check_game(game)
    if checked.game is None or any(is_in_the_way(f, checked.game) for f in checked.report.findings):
        click.echo(report_text(rebased(checked.report, checked.root)), err=True)
        raise click.exceptions.Exit(1)
    table = out or checked.root / "proposed-hexes.csv"
    picture = table.with_suffix(".png")
    protect([table, picture], checked.files, force)
    proposal = propose(checked.game, map_name)
    sheet = encode_picture(proposal.picture(font), picture)
    write_file(table, proposal.table())
    write_file(picture, sheet)
    click.echo(
        f"{table}: {len(proposal.guesses) - proposal.examples} hexes from {proposal.examples} examples"
    )
    click.echo(f"{picture}: {len(proposal.doubtful)} doubtful")
    if checked.report.fails():
        click.echo("The game has errors elsewhere; `hexwright check` lists them", err=True)
    if unseen := sorted(checked.game.terrain.keys() - {guess.terrain for guess in proposal.guesses.values()}):
        click.echo(printable(f"Never proposed, for want of an example: {', '.join(unseen)}"), err=True)
    if outside := len(proposal.map.grid.cells) - len(proposal.guesses):
        click.echo(f"Left without a guess, being outside the image: {outside} hexes", err=True)
