from pathlib import Path

import click

from hexwright.cli import _options

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("verify")
@click.argument("module", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--scenario", "setups", metavar="NAME", multiple=True, help="Open only this set-up. May repeat."
)
@click.option("--save", type=_FILE, help="Open this saved game instead of the set-ups.")
@click.option("--side", metavar="NAME", help="Join as this side, not as an observer.")
@click.option(
    "--script", "scripts", type=_FILE, multiple=True, help="Play the steps in this file. May repeat."
)
@click.option("--brief", is_flag=True, help="List no pieces, and make one finding of those that are alike.")
@_options.picture("Also draw a map of the first game", ".png")
@_options.map_("The map for --picture, if not the first.")
@click.option("--vassal", type=_options.ANY_PATH, metavar="DIR", help="Where VASSAL is installed.")
@click.option(
    "--timeout",
    type=click.IntRange(min=1),
    metavar="SECONDS",
    default=120,
    show_default=True,
    help="Time allowed for the module, and for each game.",
)
@_options.format_()
@_options.strict
def command(
    module: Path,
    setups: tuple[str, ...],
    save: Path | None,
    side: str | None,
    scripts: tuple[Path, ...],
    brief: bool,
    picture: Path | None,
    map_name: str | None,
    vassal: Path | None,
    timeout: int,
    format_: str,
    strict: bool,
) -> None:
    """Open MODULE and each of its set-ups in your installed VASSAL.

    Reports load errors, dialogs, Bad Data, where each piece stands, and what Refresh Counters would change.
    With --script, it moves pieces and presses keys as the file says, and reports what is not as expected.
    Any code in the module runs, as it does when you play it.
    """
    from hexwright.checks.engine import check_run, merge_refreshed
    from hexwright.export.findings.engine_run import format_run_json, format_run_text
    from hexwright.findings import Finding, Report
    from hexwright.vassal.engine.events import EngineRun
    from hexwright.vassal.engine.install import find_install
    from hexwright.vassal.engine.launch import verify
    from hexwright.vassal.engine.script import read_script

    if save and setups:
        raise click.UsageError("give --save or --scenario, not both")
    if map_name is not None and not picture:
        raise click.UsageError("--map chooses the map for --picture, which is not given")
    while_reading: list[Finding] = []
    steps = [step for script in scripts for step in read_script(script, while_reading)]
    if module.is_dir():
        from hexwright.cli._module_text import zip_module_folder

        module = click.get_current_context().with_resource(zip_module_folder(module))
    run, report = EngineRun(module.name), Report(findings=tuple(while_reading))
    if not report.fails():
        install = find_install(vassal)
        click.echo(f"Opening {module.name} with {install.jar}", err=True)
        run = verify(
            install,
            module,
            setups=setups,
            save=save,
            side=side,
            picture=picture,
            map_name=map_name,
            timeout=timeout,
            steps=steps,
        )
        report = Report.joined([report, check_run(run)])
    if brief:
        report = merge_refreshed(report)
    if format_ == "json":
        click.echo(format_run_json(run, report, with_pieces=not brief))
    else:
        click.echo(format_run_text(run, report, with_pieces=not brief and not scripts))
    raise click.exceptions.Exit(int(report.fails(strict)))
