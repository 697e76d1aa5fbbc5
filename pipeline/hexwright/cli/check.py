from pathlib import Path

import click

_LEVELS = ("error", "warning", "note", "off")


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--format",
    "format_",
    type=click.Choice(["text", "json", "sarif", "github", "junit"]),
    default="text",
    help="How to print the findings.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--severity", metavar="CHECK=LEVEL", multiple=True, help="Make a check an error, warning or note, or off."
)
@click.option(
    "--option", metavar="NAME", multiple=True, help="Switch a layer on in every scenario; 'no NAME' is off."
)
@click.option("--game", type=click.Path(path_type=Path), help="Check saved games against this game's rules.")
@click.option("--scenario", metavar="NAME", help="With --game: the scenario, where the save does not say.")
@click.option("--reveal", is_flag=True, help="With --game: use, and name, hidden pieces too.")
@click.option("--baseline", type=click.Path(path_type=Path), help="Waive the findings that this file lists.")
@click.option(
    "--write-baseline", type=click.Path(path_type=Path), help="Accept today's findings, in this file."
)
@click.option("--html", type=click.Path(path_type=Path), help="Also write the report as a web page.")
def command(
    paths: tuple[Path, ...],
    format_: str,
    strict: bool,
    severity: tuple[str, ...],
    option: tuple[str, ...],
    game: Path | None,
    scenario: str | None,
    reveal: bool,
    baseline: Path | None,
    write_baseline: Path | None,
    html: Path | None,
) -> None:
    """Find mistakes in games, rule documents, modules and saves."""
    from hexwright.api.checking import check_paths, combined, with_baseline
    from hexwright.checks.waivers import baseline_text, read_baseline
    from hexwright.export.findings import formatted
    from hexwright.files import write_file

    if game:
        from hexwright.api.saves import check_saves

        subjects = check_saves(paths, game, _severities(severity), option, scenario, reveal)
    elif scenario or reveal:
        raise click.UsageError("--scenario and --reveal go with --game")
    else:
        subjects = check_paths(paths, _severities(severity), option)
    if write_baseline:
        write_file(write_baseline, baseline_text(combined(subjects).findings))
    if known := write_baseline or baseline:
        subjects = with_baseline(subjects, read_baseline(known, known.as_posix()))
    if html:
        from hexwright.art.cache import cache_folder
        from hexwright.export.findings.html import report_html

        write_file(html, report_html(subjects, cache_folder()))
    report = combined(subjects)
    click.echo(formatted(report, format_, strict))
    raise click.exceptions.Exit(int(report.fails(strict)))


def _severities(settings: tuple[str, ...]) -> dict[str, str]:
    from hexwright.checks.waivers import unusable

    levels = {}
    for setting in settings:
        check, _, level = setting.partition("=")
        if level not in _LEVELS:
            raise click.BadParameter(f"'{setting}' should end in one of ={', ='.join(_LEVELS)}")
        if problem := unusable(check):
            raise click.BadParameter("; ".join(filter(None, problem)))
        levels[check] = level
    return levels
