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
    from hexwright.art.font import load_font
    from hexwright.export.findings.text import escape_controls, format_text
    from hexwright.files import Guard, protect, write_outputs
    from hexwright.project import Project
    from hexwright.scan.doubts import draw_doubts
    from hexwright.scan.pictures import encode_picture
    from hexwright.scan.proposal import prevents_proposal, propose_terrain

    if out and out.suffix.lower() != ".csv":
        raise click.UsageError("--out must name a .csv file")
    project = Project(game)
    result = project.check()
    if result.game is None or any(
        prevents_proposal(finding, result.game) for finding in result.report.findings
    ):
        click.echo(format_text(result.shown_report()), err=True)
        raise click.exceptions.Exit(1)
    table = out or project.root / "proposed-hexes.csv"
    picture = table.with_suffix(".png")
    guard = Guard(project.source_paths, needs_force=True, force=force)
    protect([table, picture], guard)

    proposal = propose_terrain(result.game, map_name)
    write_outputs(
        {table: proposal.write_table(), picture: encode_picture(draw_doubts(proposal, load_font), picture)},
        guard,
    )

    click.echo(f"{table}: {proposal.guessed_count} hexes from {proposal.example_count} examples")
    click.echo(f"{picture}: {len(proposal.doubtful)} doubtful")
    for label, likelier in proposal.suspects.items():
        stated = proposal.guesses[label].terrain
        click.echo(escape_controls(f"The example {label} is {stated}, but looks like {likelier}"), err=True)
    if result.report.fails():
        click.echo("The game has errors elsewhere; `hexwright check` lists them", err=True)
    if unproposed := sorted(result.game.terrain.keys() - proposal.terrains):
        click.echo(
            escape_controls(f"Never proposed, for want of an example: {', '.join(unproposed)}"), err=True
        )
    if proposal.unseen_count:
        click.echo(f"Left without a guess, being outside the image: {proposal.unseen_count} hexes", err=True)
