from pathlib import Path

import click


@click.command("terrain")
@click.argument("game", type=click.Path(exists=True, path_type=Path))
@click.option("--map", "map_name", metavar="NAME", help="Which map, if several have an image.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The table to write; the picture goes beside it.  [default: GAME/proposed-hexes.csv]",
)
@click.option("--force", is_flag=True, help="Replace an earlier proposal.")
def command(game: Path, map_name: str | None, output: Path | None, force: bool) -> None:
    """Propose the terrain of every hex of a scanned map.

    It learns from the hexes that the map's table already has: give about five of each terrain. It writes a
    whole table with a confidence for each hex, and a picture of the doubtful ones.
    """
    from hexwright.api.games import check_game, rebased
    from hexwright.art.font import font
    from hexwright.export.findings.text import printable, report_text
    from hexwright.files import write_file
    from hexwright.survey.pictures import encoded, refuse_to_overwrite
    from hexwright.survey.proposal import is_in_the_way, propose

    if output and output.suffix.lower() != ".csv":
        raise click.UsageError("--output must name a .csv file")
    checked = check_game(game)
    if checked.game is None or any(is_in_the_way(f, checked.game) for f in checked.report.findings):
        click.echo(report_text(rebased(checked.report, checked.root)), err=True)
        raise click.exceptions.Exit(1)
    table = output or checked.root / "proposed-hexes.csv"
    picture = table.with_suffix(".png")
    refuse_to_overwrite([table, picture], checked.files, force)
    proposal = propose(checked.game, map_name)
    sheet = encoded(proposal.picture(font), picture)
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
