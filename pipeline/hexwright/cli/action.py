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
    from hexwright.checks.policy import apply_policy
    from hexwright.cli._action_modules import build_modules, describe_changes
    from hexwright.export.findings.github import format_github
    from hexwright.export.findings.html import format_html
    from hexwright.export.findings.job_summary import SummaryPart, format_job_summary
    from hexwright.export.findings.sarif import format_for_code_scanning
    from hexwright.export.findings.text import escape_controls, format_text
    from hexwright.export.output_kinds import REPORT_PAGE
    from hexwright.files import Guard, find_cache_folder, write_file
    from hexwright.formats.baseline import read_baseline
    from hexwright.model.check_result import combine_reports
    from hexwright.model.policy import Policy
    from hexwright.project import check_paths, look_for_games

    inputs = look_for_games([Path(line) for line in paths.splitlines() if line])
    policy = Policy(baseline=read_baseline(baseline, baseline.as_posix()) if baseline else None)
    results = [result._replace(report=apply_policy(result.report, policy)) for result in check_paths(inputs)]
    report = combine_reports(results)
    if html:
        write_file(html, format_html(results, find_cache_folder()), Guard(inputs, REPORT_PAGE))
    if sarif:
        write_file(sarif, format_for_code_scanning(report), Guard(inputs, force=True))
    click.echo(format_github(report))

    fails = report.fails(strict)
    parts = [
        SummaryPart("Hexwright: failed" if fails else "Hexwright: passed", format_text(report).split("\n"))
    ]
    if build:
        built = build_modules(inputs, build)
        click.echo("\n".join(map(escape_controls, built.account)))
        parts.append(SummaryPart("Modules", built.account))
        fails = fails or not built.is_complete
    if summary and before and (changes := describe_changes(inputs, before)):
        parts.append(SummaryPart("What this changes in the modules", changes))
    if summary:
        write_file(summary, format_job_summary(parts), Guard(inputs, force=True))
    raise click.exceptions.Exit(int(fails))
