from pathlib import Path

import click

from hexwright.cli import _options


@click.command("plan", context_settings={"ignore_unknown_options": True})
@click.argument("game", type=_options.ANY_PATH)
@click.argument("choices", metavar="[CHOICE]...", nargs=-1)
@click.option("--budget", metavar="NAME", help="Which budget, if the game has several.")
@_options.layers
def command(game: Path, choices: tuple[str, ...], budget: str | None, options: tuple[str, ...]) -> None:
    """Check a player's plan for a budget, or see how one that is begun can go on.

    Give the choices in order, as in 6 7 8. Exits with 1 if the plan is not legal, or cannot be finished.
    """
    from hexwright.cli.rules._plan_text import word_verdict
    from hexwright.export.findings.text import escape_controls
    from hexwright.project import Project
    from hexwright.rules.plans import check_plan, is_legal

    verdict = check_plan(Project(game, options).load_despite_errors(), choices, budget)
    click.echo("\n".join(map(escape_controls, word_verdict(verdict))))
    raise click.exceptions.Exit(0 if is_legal(verdict) else 1)
