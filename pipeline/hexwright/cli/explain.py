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
        click.echo("\n".join(f"{c.id:{width}}  {c.severity:7}  {c.summary}" for c in checks.values()))
    elif found := checks.get(check.strip("[]").lower()):
        click.echo(f"{found.id} ({found.severity}): {found.summary}\n\n{found.rationale}")
        click.echo(f"\nFor example (- is wrong, + is right):\n\n{found.example}")
    else:
        hint = did_you_mean(check, checks) or "`hexwright explain` lists them"
        raise CallError(f"there is no check '{check}'; {hint}")
