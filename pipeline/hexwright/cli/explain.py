import click


@click.command("explain")
@click.argument("check", required=False)
def command(check: str | None) -> None:
    """Say what a check looks for and why, or list them all."""
    from hexwright.checks.registry import all_checks
    from hexwright.findings import CallError
    from hexwright.findings.hints import did_you_mean

    checks = all_checks()
    if check is None:
        width = max(map(len, checks))
        for each in checks.values():
            click.echo(f"{each.id:{width}}  {each.severity:7}  {each.summary}")
        return
    found = checks.get(check.strip("[]").lower())
    if found is None:
        hint = did_you_mean(check, checks) or "`hexwright explain` lists them"
        raise CallError(f"there is no check '{check}'; {hint}")
    click.echo(f"{found.id} ({found.severity}): {found.summary}\n\n{found.rationale}")
    click.echo(f"\nFor example, where - is wrong, + is right, and == begins a file:\n\n{found.example}")
    click.echo("\nFiles that are not shown are those of the sample game, at the end of docs/checks.md.")
