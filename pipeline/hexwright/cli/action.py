"""What action.yml runs. It is no part of the interface, so that the Action's inputs are the only promise."""

from pathlib import Path

import click

from hexwright.cli import _options


# Inputs come through the environment, so that none is ever read as shell code.
@click.command("action", hidden=True)
@click.option("--paths", envvar="PATHS", required=True)
@click.option("--strict", envvar="STRICT", type=bool, default=False)
@click.option("--baseline", envvar="BASELINE", type=_options.FILE)
@click.option("--html", envvar="HTML", type=_options.FILE)
@click.option("--sarif", envvar="SARIF", type=_options.FILE)
@click.option("--build", envvar="BUILD", type=_options.FOLDER)
@click.option("--before", envvar="HEXWRIGHT_BEFORE", type=_options.FOLDER)
@click.option("--summary", envvar="GITHUB_STEP_SUMMARY", type=_options.FILE)
def command(
    paths: str,
    strict: bool,
    baseline: Path | None,
    html: Path | None,
    sarif: Path | None,
    build: Path | None,
    before: Path | None,
    summary: Path | None,
) -> None:
    """Check, build and compare, and tell GitHub."""
    from hexwright.cli._action_modules import build_modules, describe_builds, describe_changes
    from hexwright.cli._reporting import finish_report, read_accepted
    from hexwright.export.findings.github import format_github
    from hexwright.export.findings.job_summary import SummaryPart, format_job_summary
    from hexwright.export.findings.sarif import format_for_code_scanning
    from hexwright.export.findings.text import escape_controls, format_text
    from hexwright.export.output_kinds import REPORT_PAGE
    from hexwright.files import Guard, write_file
    from hexwright.project import check_paths, look_for_games

    inputs = look_for_games([Path(line) for line in paths.splitlines() if line])
    accepted = read_accepted(baseline)
    report = finish_report(check_paths(inputs), accepted, html, Guard(inputs, REPORT_PAGE))
    if sarif:
        write_file(sarif, format_for_code_scanning(report), Guard(inputs, force=True))
    click.echo(format_github(report))

    fails = report.fails(strict)
    parts = []
    builds = {}
    if build:
        builds = build_modules(inputs, build)
        account = describe_builds(builds)
        click.echo("\n".join(map(escape_controls, account)))
        parts.append(SummaryPart("Modules", account))
        fails = fails or not builds or any(each.module is None for each in builds.values())
    if summary and before and (changes := describe_changes(inputs, before, builds)):
        parts.append(SummaryPart("What this changes in the modules", changes))
    if summary:
        heading = "Hexwright: failed" if fails else "Hexwright: passed"
        findings = SummaryPart(heading, format_text(report).split("\n"))
        write_file(summary, format_job_summary([findings, *parts]), Guard(inputs, force=True))
    raise click.exceptions.Exit(int(fails))
