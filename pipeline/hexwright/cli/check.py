from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.findings import Report

_LEVELS = ("error", "warning", "note", "off")


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_options.ANY_PATH)
@_options.format_("sarif", "github", "gitlab", "junit")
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
@click.option("--summary", is_flag=True, help="Also say what was read from each table, and how.")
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
    summary: bool,
) -> None:
    """Find mistakes in games, rule documents, modules and saves.

    A folder that is neither a game nor a module is searched for games.
    """
    from hexwright.cli._reporting import finish_report, read_accepted
    from hexwright.export.output_kinds import BASELINE, REPORT_PAGE
    from hexwright.files import Guard, protect, write_file
    from hexwright.formats.baseline import write_baseline_text
    from hexwright.model.check_result import combine_reports
    from hexwright.project import Project, check_paths, look_for_games

    if baseline and write_baseline:
        raise click.UsageError("give --baseline or --write-baseline, not both")
    if (scenario or reveal) and not game:
        raise click.UsageError("--scenario and --reveal go with --game")
    # An option that is taken for a flag gets the next argument, as in `check --html rules.html errata.html`.
    baseline_guard, page_guard = Guard(paths, BASELINE), Guard(paths, REPORT_PAGE)
    if write_baseline:
        protect([write_baseline], baseline_guard)
    if html:
        protect([html], page_guard)

    severities = _parse_severities(severity)
    accepted = read_accepted(baseline)
    if game:
        results = Project(game, options, severities).check_saves(paths, scenario, reveal, accepted)
    else:
        results = check_paths(look_for_games(paths), severities, options)
    if write_baseline:
        write_file(write_baseline, write_baseline_text(combine_reports(results).findings), baseline_guard)
        accepted = read_accepted(write_baseline)
    report = finish_report(results, accepted, html, page_guard)
    _print_report(report, format_, strict, summary)
    raise click.exceptions.Exit(int(report.fails(strict)))


def _print_report(report: "Report", format_: str, strict: bool, with_tables: bool) -> None:
    from hexwright.export.findings import format_report

    if with_tables:
        from hexwright.export.findings.tables import format_tables

        # The other formats are for programs, and must stand alone on the standard output.
        click.echo(format_tables(report.tables), err=format_ != "text")
    click.echo(format_report(report, format_, strict))


def _parse_severities(settings: tuple[str, ...]) -> dict[str, str]:
    """The level for each check, from settings such as `overstacked=warning`."""
    from hexwright.checks.policy import refuse_setting
    from hexwright.findings import Source

    levels = {}
    for setting in settings:
        check_id, _, level = setting.partition("=")
        if level not in _LEVELS:
            message = f"'{setting}' should end in one of ={', ='.join(_LEVELS)}"
            raise click.BadParameter(message, param_hint="--severity")
        if refusal := refuse_setting(check_id, Source("--severity")):
            message = f"{refusal.message}; {refusal.hint}" if refusal.hint else refusal.message
            raise click.BadParameter(message, param_hint="--severity")
        levels[check_id] = level
    return levels
