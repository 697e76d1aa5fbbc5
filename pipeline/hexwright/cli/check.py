from pathlib import Path

import click

from hexwright.cli import _options

_LEVELS = ("error", "warning", "note", "off")


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_options.ANY_PATH)
@_options.format_("sarif", "github", "junit")
@_options.strict
@click.option(
    "--severity", metavar="CHECK=LEVEL", multiple=True, help="Make a check an error, warning or note, or off."
)
@_options.layers
@click.option(
    "--game", metavar="GAME", type=_options.ANY_PATH, help="Check saved games against this game's rules."
)
@click.option("--scenario", metavar="NAME", help="With --game: the scenario, where the save does not say.")
@click.option("--reveal", is_flag=True, help="With --game: use, and name, hidden pieces too.")
@click.option("--baseline", type=_options.FILE, help="Waive the findings that this file lists.")
@click.option("--write-baseline", type=_options.FILE, help="Accept today's findings, in this file.")
@click.option("--html", type=_options.FILE, help="Also write the report as a web page.")
def command(
    paths: tuple[Path, ...],
    format_: str,
    strict: bool,
    severity: tuple[str, ...],
    options: tuple[str, ...],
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
    from hexwright.files import protect_other_kinds, write_file

    if baseline and write_baseline:
        raise click.UsageError("give --baseline or --write-baseline, not both")
    if write_baseline:
        protect_other_kinds(write_baseline, "a baseline", b'"findings"')
    if html:
        protect_other_kinds(html, "a report", b"Made with Hexwright")
    if game:
        from hexwright.api.saves import check_saves

        subjects = check_saves(paths, game, _severities(severity), options, scenario, reveal)
    elif scenario or reveal:
        raise click.UsageError("--scenario and --reveal go with --game")
    else:
        subjects = check_paths(paths, _severities(severity), options)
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
            raise click.BadParameter(
                f"'{setting}' should end in one of ={', ='.join(_LEVELS)}", param_hint="--severity"
            )
        if problem := unusable(check):
            raise click.BadParameter("; ".join(filter(None, problem)), param_hint="--severity")
        levels[check] = level
    return levels
