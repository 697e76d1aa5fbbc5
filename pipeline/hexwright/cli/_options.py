"""The options that several commands have, so that each is spelt and worded alike in all of them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

Option = Callable[[Callable[..., Any]], Callable[..., Any]]

ANY_PATH = click.Path(path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


class _FileOrPage(click.Path):
    """A file that is there, or a page of such a PDF."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        from hexwright.formats.pdf_pages import split_page

        file, _ = split_page(str(value))
        super().convert(file, param, ctx)
        return Path(value)


SCAN = _FileOrPage(exists=True, dir_okay=False)

force = click.option("--force", is_flag=True, help="Overwrite files that are there already.")
strict = click.option("--strict", is_flag=True, help="Fail on warnings too.")
layers = click.option(
    "--option",
    "options",
    metavar="NAME",
    multiple=True,
    help="Switch on an optional rule or other layer; 'no NAME' is off. May repeat.",
)
turn = click.option(
    "--turn", metavar="TURN", help="Take regions and territories on this turn: a number, name or date."
)


def out(metavar: str, help: str, *, default: str | None = None, required: bool = False) -> Option:
    """`metavar` is DIR, FILE, or PATH for either."""
    kind = {"DIR": FOLDER, "FILE": FILE, "PATH": ANY_PATH}[metavar]
    # Click takes a default of None as a value, which would satisfy `required`.
    settings: dict[str, Any] = {"default": default, "show_default": True} if default else {}
    return click.option("-o", "--out", metavar=metavar, type=kind, required=required, help=help, **settings)


def format_(*others: str) -> Option:
    """Text, JSON and any `others`."""
    choice = click.Choice(["text", "json", *others])
    return click.option(
        "--format", "format_", type=choice, default="text", show_default=True, help="How to print the result."
    )


def map_(help: str) -> Option:
    return click.option("--map", "map_name", metavar="NAME", help=help)


def picture(help: str, *suffixes: str) -> Option:
    def checked(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in suffixes:
            raise click.BadParameter(f"{path} should end in {' or '.join(suffixes)}")
        return path

    return click.option("--picture", type=FILE, callback=checked, help=f"{help}, as {' or '.join(suffixes)}.")
