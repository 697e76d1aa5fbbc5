"""The options that several commands have, so that each is spelt and worded alike in all of them."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

Option = Callable[[Callable[..., Any]], Callable[..., Any]]

ANY_PATH = click.Path(path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

_NUMBER = r"\d+(?:\.\d+)?"
_LABEL_AND_PIXEL = re.compile(rf"\s*(?P<label>.+?)\s*=\s*(?P<x>{_NUMBER})\s*,\s*(?P<y>{_NUMBER})\s*")


class ListingCommand(click.Command):
    """Lets --from take all the words that follow it."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelt_out: list[str] = []
        is_listing = False
        for word in args:
            if word.startswith("-"):
                is_listing = word.partition("=")[0] == "--from"
            elif is_listing and spelt_out[-1] != "--from":
                spelt_out.append("--from")
            spelt_out.append(word)
        return super().parse_args(ctx, spelt_out)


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


def _parse_points(
    _: click.Context, __: click.Parameter, values: tuple[str, ...]
) -> dict[str, tuple[float, float]]:
    """The pixel of each --hex, by its label."""
    points: dict[str, tuple[float, float]] = {}
    for value in values:
        match = _LABEL_AND_PIXEL.fullmatch(value)
        if not match:
            raise click.BadParameter(f"'{value}' should be a label and a pixel, as in 0101=80,65")
        label = match["label"]
        if label in points:
            raise click.BadParameter(f"{label} is given twice")
        points[label] = (float(match["x"]), float(match["y"]))
    return points


def hexes(help: str) -> Option:
    return click.option(
        "--hex", "points", metavar="LABEL=X,Y", multiple=True, callback=_parse_points, help=help
    )


def picture(help: str, *suffixes: str) -> Option:
    def checked(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in suffixes:
            raise click.BadParameter(f"{path} should end in {' or '.join(suffixes)}")
        return path

    return click.option("--picture", type=FILE, callback=checked, help=f"{help}, as {' or '.join(suffixes)}.")
