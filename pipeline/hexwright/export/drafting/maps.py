"""The maps of a draft, with their grids."""

from collections.abc import Mapping
from pathlib import Path

from hexwright.art.font import load_font
from hexwright.board.lattice import Point
from hexwright.export.drafting.draft import GameDraft
from hexwright.export.drafting.pictures import SeenPicture
from hexwright.findings import CallError, Source
from hexwright.formats.yaml_writer import Plain
from hexwright.model.map_spec import GridSpec
from hexwright.scan.fitted_scan import FittedScan
from hexwright.scan.naming import NamedGrid, name_grid
from hexwright.scan.pictures import encode_picture
from hexwright.scan.printed_labels import read_numbering_off_print

MAIN_MAP = "Main"


def add_maps(draft: GameDraft, pictures: list[SeenPicture], points: Mapping[str, Point]) -> bool:
    """Add the hex maps and other pictures, and give whether the main map's labels are known.

    `points` are labels of the first map, each with a pixel in its hex. Raises CallError if they do not fit.
    """
    maps = [picture for picture in pictures if picture.fit]
    others = [picture for picture in pictures if not picture.fit and not picture.counters]
    if points and not maps:
        raise CallError("--hex is for a scan with hexes, and none was found among the files")
    is_labelled = bool(maps) and _add_hex_map(draft, maps[0], MAIN_MAP, points)
    for picture in maps[1:]:
        _add_hex_map(draft, picture, draft.choose_key(("maps",), picture.stem), {})
    if len(maps) > 1:
        draft.questions.append(
            "Are the maps the sheets of one? If so, join them under `sheets`. The tables are on the first."
        )
    if others and not maps:
        board = max(others, key=lambda picture: picture.size[0] * picture.size[1])
        others.remove(board)
        _add_board(draft, board)
    for picture in others:
        draft.add(("charts", draft.choose_key(("charts",), picture.stem)), picture.name)
        draft.account.append(f"{picture.name}: a picture with no hexes or counters, taken for a chart")
    return is_labelled


def _add_board(draft: GameDraft, picture: SeenPicture) -> None:
    draft.add(("maps", MAIN_MAP, "image"), picture.name)
    draft.account.append(f"{picture.name}: a picture with no hexes or counters, taken for the map")
    draft.questions.append(
        f"Is {picture.name} the map? No hexes were found on it. For areas or points, give it `spaces`."
    )


def _add_hex_map(draft: GameDraft, picture: SeenPicture, name: str, points: Mapping[str, Point]) -> bool:
    """Add its image and grid, with a proof. Gives whether its labels are known."""
    assert picture.fit and picture.image
    fit = picture.fit
    if points:
        named: NamedGrid | None = name_grid(fit.layout, set(picture.hexes), points)
    else:
        named = read_numbering_off_print(fit.layout, picture.hexes, picture.word_places)
    scan = FittedScan(picture.image, fit, named, fit.list_findings(Source(picture.name)))
    wanted = f"proofs/{picture.stem}.overlay.jpg"
    proof = draft.add_file(wanted, encode_picture(scan.draw_proof(load_font), Path(wanted)))

    draft.add(("maps", name, "image"), picture.name)
    for key, value in (_spell_grid(named.spec) if named else _count_hexes(picture)).items():
        draft.add(("maps", name, "grid", key), value)
    labels = f", from {named.spec.top_left} to {named.spec.bottom_right}" if named else ""
    draft.account.append(f"{picture.name}: a map of {scan.orientation} hexes{labels}")
    if named is None:
        draft.questions.append(_ask_for_labels(picture, is_main=name == MAIN_MAP))
    elif named.to_confirm or named.guessed_padding:
        hexes = ", ".join(named.to_confirm or [str(named.guessed_padding)])
        draft.questions.append(
            f"Does the map print {hexes} where {proof} does? Other numberings fit too; if not, add a --hex."
        )
    if named:
        draft.questions.append(
            f"Does the grid in {proof} end where the map does? If not, change `top_left` or `bottom_right`."
        )
    for finding in scan.findings:
        advice = f"; {finding.hint}" if finding.hint else ""
        draft.questions.append(
            f"Is the grid in {proof} near enough? It seems that {finding.message}{advice}."
        )
    return named is not None


def _spell_grid(spec: GridSpec) -> dict[str, Plain]:
    grid: dict[str, Plain] = {}
    for key, value in spec.model_dump(exclude_defaults=True).items():
        if key == "anchors":
            grid[key] = {label: _spell_pixel(pixel) for label, pixel in value.items()}
        else:
            grid[key] = list(value) if key == "skip_letters" else str(value)
    return grid


def _spell_pixel(pixel: Point) -> list[str]:
    return [f"{coordinate:.1f}" for coordinate in pixel]


def _count_hexes(picture: SeenPicture) -> dict[str, Plain]:
    """The grid of a map without labels, which says only where the hexes are."""
    assert picture.fit
    layout = picture.fit.layout
    columns, rows = zip(*picture.hexes, strict=True)
    left, top, right, bottom = min(columns), min(rows), max(columns), max(rows)
    across, down = right - left + 1, bottom - top + 1
    first_line, _ = layout.lattice.turn(left, top)
    digits = max(2, len(str(max(across, down))))
    return {
        "orientation": "pointy" if layout.lattice.pointy else "flat",
        # The fitted layout's odd lines are shifted, and the first of them is counted as 1.
        "shifted": "odd" if first_line % 2 else "even",
        "columns": str(across),
        "rows": str(down),
        "anchors": {
            f"{1:0{digits}}{1:0{digits}}": _spell_pixel(layout.center((left, top))),
            f"{across:0{digits}}{down:0{digits}}": _spell_pixel(layout.center((right, bottom))),
        },
    }


def _ask_for_labels(picture: SeenPicture, is_main: bool) -> str:
    assert picture.fit
    centres = sorted((picture.fit.layout.center(cell) for cell in picture.hexes), key=sum)
    # Not the very corners, which may be part-hexes with no label.
    inset = len(centres) // 50
    options = " ".join(f"--hex LABEL={x:.0f},{y:.0f}" for x, y in (centres[inset], centres[-1 - inset]))
    how = f'copy the grid that `hexwright map fit "{picture.name}" {options}` prints'
    if is_main:
        how = f"draft again with `--force {options}`, putting in the labels at those pixels"
    for_now = "For now they are counted from the top left."
    return f"How are the hexes of {picture.name} labelled? {for_now} To say, {how}."
