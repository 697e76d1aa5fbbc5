import re
from collections.abc import Callable
from pathlib import Path

import click

from hexwright.cli import _options

_Option = Callable[[Callable[..., None]], Callable[..., None]]

_IMAGE = click.Path(exists=True, dir_okay=False, path_type=Path)
_COUNT = click.IntRange(1, 200)


def _numbers(name: str, metavar: str, help: str, default: str | None = None, least: int = 0) -> _Option:
    """An option with a number for each part of `metavar`, or one for them all."""
    wanted = metavar.count(",") + 1

    def parse(_: click.Context, __: click.Parameter, text: str | None) -> list[int] | None:
        if text is None:
            return None
        numbers = [int(part) if re.fullmatch(r"\s*[0-9]{1,6}\s*", part) else -1 for part in text.split(",")]
        if len(numbers) not in (1, wanted) or min(numbers) < least:
            raise click.BadParameter(f"should be {metavar} as whole numbers from {least}, or one for all")
        return numbers * (wanted // len(numbers))

    return click.option(name, metavar=metavar, help=help, default=default, callback=parse)


@click.command("cut")
@click.argument("front", type=_IMAGE)
@click.argument("back", type=_IMAGE, required=False)
@click.option("--rows", type=_COUNT, required=True, help="How many counters down the sheet.")
@click.option("--columns", type=_COUNT, required=True, help="How many counters across it.")
@_numbers("--margin", "LEFT,TOP,RIGHT,BOTTOM", "Pixels around the counters.", "0")
@_numbers("--gutter", "X,Y", "Pixels between columns, and between rows.", "0")
@_numbers("--group", "COLUMNS,ROWS", "How many counters touch, from one gutter to the next.", "1", least=1)
@_numbers(
    "--back-margin", "LEFT,TOP,RIGHT,BOTTOM", "The margins of BACK, where they do not follow from FRONT's."
)
@click.option(
    "--backs",
    type=click.Choice(["mirrored", "same"]),
    default="mirrored",
    show_default=True,
    help="Whether BACK runs from right to left, as a turned sheet does.",
)
@_options.out("DIR", "The folder for the counters.", default="images")
@_options.force
def command(
    front: Path,
    back: Path | None,
    rows: int,
    columns: int,
    margin: list[int],
    gutter: list[int],
    group: list[int],
    back_margin: list[int] | None,
    backs: str,
    out: Path,
    force: bool,
) -> None:
    """Cut a counter sheet, and its back, into an image for each counter.

    The images are named after FRONT, as in sheet-r01-c02.png and sheet-r01-c02-back.png. Look at
    sheet-proof.png to see that the cuts are right and that each front has its own back.
    """
    from hexwright.art.font import font
    from hexwright.files import write_outputs
    from hexwright.scan.cut import Run, contact_sheet, cut
    from hexwright.scan.pictures import encoded, open_scan

    def runs(left: int, top: int, right: int, bottom: int) -> tuple[Run, Run]:
        return Run(columns, left, right, gutter[0], group[0]), Run(rows, top, bottom, gutter[1], group[1])

    if back_margin and not back:
        raise click.UsageError("--back-margin is for BACK, which is not given")
    fronts, reverses = cut(open_scan(front), *runs(*margin)), {}
    width, height = next(iter(fronts.values())).size
    if back:
        mirrored = backs == "mirrored"
        back_margin = back_margin or ([margin[i] for i in (2, 1, 0, 3)] if mirrored else margin)
        faces = cut(open_scan(back), *runs(*back_margin), mirrored)
        reverses = {name: face.resize((width, height)) for name, face in faces.items()}
    images = {out / f"{front.stem}-{name}.png": face for name, face in fronts.items()}
    images |= {out / f"{front.stem}-{name}-back.png": face for name, face in reverses.items()}
    proof = out / f"{front.stem}-proof.png"
    images[proof] = contact_sheet(fronts, reverses, columns, font)
    write_outputs(
        {path: encoded(image, path) for path, image in images.items()}, [front, back or front], force
    )
    click.echo(f"{len(fronts)} counters of {width} by {height} pixels in {out}; see {proof.name}")
    if abs(width / height - 1) > 0.05:
        click.echo("They are not square. If they should be, check the rows, columns and margins.", err=True)
