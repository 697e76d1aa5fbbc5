import re
from pathlib import Path

import click

from hexwright.cli import _options

_IMAGE = click.Path(exists=True, dir_okay=False, path_type=Path)
_COUNT = click.IntRange(1, 200)
_WHOLE_NUMBER = re.compile(r"\s*[0-9]{1,6}\s*")


def _numbers_option(
    name: str, metavar: str, help: str, default: str | None = None, least: int = 0
) -> _options.Option:
    """An option with a number for each part of `metavar`, or one for them all."""
    wanted = len(metavar.split(","))

    def is_allowed(part: str) -> bool:
        return bool(_WHOLE_NUMBER.fullmatch(part)) and int(part) >= least

    def parse(_: click.Context, __: click.Parameter, text: str | None) -> list[int] | None:
        if text is None:
            return None
        parts = text.split(",")
        if len(parts) == 1:
            parts *= wanted
        if len(parts) != wanted or not all(map(is_allowed, parts)):
            raise click.BadParameter(f"should be {metavar} as whole numbers from {least}, or one for all")
        return [int(part) for part in parts]

    return click.option(name, metavar=metavar, help=help, default=default, callback=parse)


@click.command("cut")
@click.argument("front", type=_IMAGE)
@click.argument("back", type=_IMAGE, required=False)
@click.option("--rows", type=_COUNT, required=True, help="How many counters down the sheet.")
@click.option("--columns", type=_COUNT, required=True, help="How many counters across it.")
@_numbers_option("--margin", "LEFT,TOP,RIGHT,BOTTOM", "Pixels around the counters.", "0")
@_numbers_option("--gutter", "X,Y", "Pixels between columns, and between rows.", "0")
@_numbers_option(
    "--group", "COLUMNS,ROWS", "How many counters touch, from one gutter to the next.", "1", least=1
)
@_numbers_option(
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
    from hexwright.art.font import load_font
    from hexwright.files import Guard, write_outputs
    from hexwright.scan.cut import CounterSheetLayout, CounterSpacing, CutCounters, SheetMargins, cut_sheet
    from hexwright.scan.pictures import open_scan

    if back_margin and not back:
        raise click.UsageError("--back-margin is for BACK, which is not given")
    across, down = map(CounterSpacing, (columns, rows), gutter, group)
    layout = CounterSheetLayout(across, down, SheetMargins(*margin))

    counters = CutCounters(cut_sheet(open_scan(front), layout), columns)
    if back:
        back_margins = SheetMargins(*back_margin) if back_margin else None
        back_layout = layout.turn_over(mirrored=backs == "mirrored", margins=back_margins)
        counters = counters.add_backs(cut_sheet(open_scan(back), back_layout))
    proof = out / f"{front.stem}-proof.png"
    sheets = [front, back] if back else [front]
    write_outputs(
        counters.encode_files(out, front.stem, proof, load_font), Guard(sheets, needs_force=True, force=force)
    )

    width, height = counters.size
    click.echo(f"{len(counters.fronts)} counters of {width} by {height} pixels in {out}; see {proof.name}")
    if not counters.are_square:
        click.echo("They are not square. If they should be, check the rows, columns and margins.", err=True)
