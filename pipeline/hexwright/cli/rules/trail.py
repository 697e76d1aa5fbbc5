from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.resolve.trails import LayerChange, Trail, UnpatchedValue


@click.command("trail")
@click.argument("game", type=_options.ANY_PATH)
@click.argument("path", default="")
@_options.layers
def command(game: Path, path: str, options: tuple[str, ...]) -> None:
    """Show where a value comes from: the rulebook, then each layer that changes it.

    PATH is written as in a patch, such as tables/Victory or units/4pz/steps. Without one, every change is
    shown.
    """
    from hexwright.export.findings.text import escape_controls
    from hexwright.project import Project
    from hexwright.resolve.trails import follow_trail

    trail = follow_trail(Project(game, options).load_despite_errors(), path)
    for line in _word_trail(trail):
        click.echo(escape_controls(line))


def _word_trail(trail: "Trail") -> Iterator[str]:
    for history in trail.histories:
        path = "/".join(history.path)
        yield f"{path}, in {history.scenario}" if history.scenario else path
        yield from map(_word_unpatched, history.unpatched)
        yield from map(_word_change, history.changes)
    if not trail.histories:
        yield "No layer that is on changes anything here."
    if trail.layers_off:
        yield f"May also be changed by these, which are off: {', '.join(trail.layers_off)}"


def _word_unpatched(unpatched: "UnpatchedValue") -> str:
    value = _word_value(unpatched.part, unpatched.value)
    if unpatched.cite is None:
        return f"  {unpatched.at}: the base: {value}"
    return f"  {unpatched.at}: the base ({unpatched.cite}): {value}"


def _word_change(change: "LayerChange") -> str:
    details = [str(detail) for detail in (change.kind, change.date, *change.cite) if detail]
    if change.value is None:
        effect = f"removes {'/'.join(change.part) or 'it'}"
    else:
        effect = _word_value(change.part, change.value)
    return f"  {change.at}: {change.layer} ({', '.join(details)}): {effect}"


def _word_value(part: tuple[str, ...], value: str) -> str:
    return f"{'/'.join(part)}: {value}" if part else value
