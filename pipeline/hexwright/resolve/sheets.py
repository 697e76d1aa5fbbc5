"""A map's sheets: how each is numbered, and where it lies among the others."""

from collections.abc import Mapping
from dataclasses import replace

from hexwright.board.grid import Sheet
from hexwright.board.labels import LabelError, Numbering, generate_numbering, infer_numbering
from hexwright.board.lattice import Cell, Lattice
from hexwright.findings import FindingError
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.model.map_spec import GridSpec, SheetSpec
from hexwright.resolve.names import unknown_sheet

_SLANTS = {None: 0, "down": 1, "right": 1, "up": -1, "left": -1}


@check("invalid-grid", "error", Input.MAP, waivable=False)
def invalid_grid() -> None:
    """A map's grid cannot be worked out from what game.yaml says.

    The corner labels, the anchors or the way that sheets join are incomplete, or contradict each other.

    Example:
        == game.yaml
        maps:
          Main:
      -     grid: {top_left: 0101, bottom_right: F4, orientation: flat, shifted: even}
      +     grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}
            hexes: hexes.csv
    """


def read_numbering(spec: GridSpec) -> Numbering:
    """How the grid's hexes are labelled. Raises FindingError."""
    pointy, odd = spec.orientation == "pointy", spec.shifted == "odd"
    if spec.columns and spec.rows:
        numbering = generate_numbering(spec.columns, spec.rows, pointy, odd)
        return replace(numbering, row_first=spec.order == "row-column")
    try:
        return infer_numbering(
            spec.top_left or "",
            spec.bottom_right or "",
            pointy=pointy,
            odd_shifted=odd,
            row_first=spec.order == "row-column",
            slant=_SLANTS[spec.diagonal],
            letters=spec.letters,
            skipped_letters="".join(spec.skip_letters),
            last_digits=spec.last_digits,
        )
    except LabelError as error:
        raise FindingError(invalid_grid("{reason}", spec.at("top_left"), reason=str(error))) from None


def join_sheets(numberings: Mapping[str, Numbering], specs: Mapping[str, SheetSpec]) -> list[Sheet]:
    """The sheets, each at its place on the whole map. Raises FindingError."""
    offsets: dict[str, Cell] = {}
    for name in numberings:
        spec = specs.get(name)
        is_first = not offsets
        if spec is None or (is_first and not spec.right_of and not spec.below):
            offsets[name] = (0, 0)
        else:
            offsets[name] = _find_offset(name, spec, numberings, offsets)
    left = min(column for column, _ in offsets.values())
    top = min(row for _, row in offsets.values())
    return [
        Sheet(name, numberings[name], (column - left, row - top)) for name, (column, row) in offsets.items()
    ]


def find_shared_lattice(sheets: list[Sheet], grids: Mapping[str, GridSpec]) -> Lattice:
    """The lattice that all the sheets lie on. Raises FindingError if their hexes do not interlock."""
    first, *others = sheets
    for sheet in others:
        if sheet.lattice_on_map() != first.lattice_on_map():
            hint = "check `orientation` and `shifted`; sheets that share their edge hexes need `overlap: 1`"
            finding = invalid_grid(
                "the hexes of sheet {sheet} do not interlock with those of {other}",
                grids[sheet.name].at(),
                hint=hint,
                sheet=sheet.name,
                other=first.name,
            )
            raise FindingError(finding)
    return first.lattice_on_map()


def _find_offset(
    name: str, spec: SheetSpec, numberings: Mapping[str, Numbering], placed: Mapping[str, Cell]
) -> Cell:
    """Where a sheet begins, from where the one that it joins does."""
    other = spec.right_of or spec.below
    if other is None or (spec.right_of and spec.below):
        raise FindingError(
            invalid_grid("sheet {sheet} needs either `right_of` or `below`", spec.at(), sheet=name)
        )
    if other not in placed:
        at = spec.at("right_of" if spec.right_of else "below")
        hint = did_you_mean(other, placed)
        raise FindingError(
            unknown_sheet("there is no sheet '{text}' before this one", at, hint=hint, text=other)
        )
    _require_seam(name, spec, numberings[name], numberings[other])
    column, row = placed[other]
    if spec.right_of:
        return column + numberings[other].columns.count - spec.overlap, row + spec.offset
    return column + spec.offset, row + numberings[other].rows.count - spec.overlap


def _require_seam(name: str, spec: SheetSpec, joining: Numbering, other: Numbering) -> None:
    """Raise FindingError unless the two sheets can overlap and slide as far as they are said to."""
    if spec.right_of:
        lines, most_shared = "columns", min(joining.columns.count, other.columns.count)
        own_length, other_length = joining.rows.count, other.rows.count
    else:
        lines, most_shared = "rows", min(joining.rows.count, other.rows.count)
        own_length, other_length = joining.columns.count, other.columns.count
    if spec.overlap > most_shared:
        finding = invalid_grid(
            "sheet {sheet} cannot share more than {most} {lines}",
            spec.at("overlap"),
            sheet=name,
            most=most_shared,
            lines=lines,
        )
        raise FindingError(finding)
    if not -own_length <= spec.offset <= other_length:
        finding = invalid_grid(
            "with this offset, sheet {sheet} does not touch {other}",
            spec.at("offset"),
            hint="it counts hexes, not pixels",
            sheet=name,
            other=spec.right_of or spec.below,
        )
        raise FindingError(finding)
