import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.scan.cut import CutCounters, SheetMargins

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
@click.argument("front", type=_options.SCAN)
@click.argument("back", type=_options.SCAN, required=False)
@click.option("--rows", type=_COUNT, help="How many counters down the sheet.")
@click.option("--columns", type=_COUNT, help="How many counters across it.")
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
    rows: int | None,
    columns: int | None,
    margin: list[int],
    gutter: list[int],
    group: list[int],
    back_margin: list[int] | None,
    backs: str,
    out: Path,
    force: bool,
) -> None:
    """Cut a counter sheet, and its back, into an image for each counter.

    The counters are found by themselves, unless you give --rows and --columns. A sheet may be a page of a
    PDF, as in game.pdf#page=3.

    The images are named after FRONT, as in sheet-r01-c02.png and sheet-r01-c02-back.png. Look at
    sheet-proof.png to see that the cuts are right and that each front has its own back.
    """
    from hexwright.art.font import load_font
    from hexwright.files import Guard, write_outputs
    from hexwright.scan.cut import CounterSheetLayout, CounterSpacing, CutCounters, SheetMargins, cut_sheet
    from hexwright.scan.pictures import find_scan_file, name_scan, open_scan

    if back_margin and not back:
        raise click.UsageError("--back-margin is for BACK, which is not given")
    margins = SheetMargins(*margin)
    back_margins = SheetMargins(*back_margin) if back_margin else None
    mirrored = backs == "mirrored"
    if rows and columns:
        across, down = map(CounterSpacing, (columns, rows), gutter, group)
        layout = CounterSheetLayout(across, down, margins)
        counters = CutCounters(cut_sheet(open_scan(front), layout))
        if back:
            counters = counters.add_backs(
                cut_sheet(open_scan(back), layout.turn_over(mirrored, back_margins))
            )
    elif rows or columns or any(gutter) or max(group) > 1:
        raise click.UsageError("give both --rows and --columns, or leave out those, --gutter and --group")
    else:
        back_margins = back_margins or (margins.mirror() if mirrored else margins)
        counters = _find_and_cut(front, margins, back, back_margins, mirrored)

    stem = name_scan(front)
    proof = out / f"{stem}-proof.png"
    sheets = [find_scan_file(sheet) for sheet in (front, back) if sheet]
    guard = Guard(sheets, needs_force=True, force=force)
    write_outputs(counters.encode_files(out, stem, proof, load_font), guard)

    width, height = counters.size
    click.echo(f"{len(counters.fronts)} counters of {width} by {height} pixels in {out}; see {proof.name}")
    if not counters.are_square:
        click.echo("They are not square. If they should be, check the rows, columns and margins.", err=True)


def _find_and_cut(
    front: Path, margins: "SheetMargins", back: Path | None, back_margins: "SheetMargins", mirrored: bool
) -> "CutCounters":
    """The counters that are found within the margins. What is doubtful about them is printed."""
    from hexwright.findings import CallError
    from hexwright.scan.counters import find_counters
    from hexwright.scan.counters.backs import find_backs
    from hexwright.scan.cut import CutCounters, crop_counters, drop_margins
    from hexwright.scan.pictures import open_scan

    advice = "give --rows and --columns, and any --margin, --gutter and --group"
    sheet = drop_margins(open_scan(front), margins)
    fronts = find_counters(sheet)
    if not fronts:
        raise CallError(f"no counters were found on {front}; {advice}")
    if doubtful := [counter.name for counter in fronts if counter.is_doubtful]:
        more = f" and {len(doubtful) - 1} more" if len(doubtful) > 1 else ""
        click.echo(f"A cut runs through print in {doubtful[0]}{more}. If that is wrong, {advice}.", err=True)
    counters = CutCounters(crop_counters(sheet, fronts))
    if back is None:
        return counters

    back_sheet = drop_margins(open_scan(back), back_margins)
    found = find_backs(fronts, sheet.width, back_sheet, mirrored)
    if not found.counters:
        raise CallError(f"no counters were found on {back}; {advice}")
    if found.strays:
        click.echo(f"Backs that lie behind no front were left out: {found.strays}. Check --backs.", err=True)
    return counters.add_backs(crop_counters(back_sheet, found.counters))
