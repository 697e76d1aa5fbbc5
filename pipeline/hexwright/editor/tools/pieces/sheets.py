"""Cutting counter sheets, and pairing the cuts with units."""

import io
import itertools
from functools import partial
from typing import Annotated

from pydantic import Field

from hexwright.art.counter_size import choose_counter_size
from hexwright.editor.actions import Request, edit, query
from hexwright.editor.dropped import DroppedPicture
from hexwright.editor.sources.draft import Draft
from hexwright.editor.tools.pieces import sheet_files
from hexwright.editor.tools.pieces.counters import NewUnit, add_unit, find_unit, find_unit_row
from hexwright.editor.tools.pieces.sheet_files import CutBox, CutName, SheetCuts, SheetName
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.spots import ScriptData
from hexwright.files import make_file_name
from hexwright.findings import FindingError
from hexwright.formats.editing import CannotEditError
from hexwright.model.pieces import Unit
from hexwright.scan.cut import CounterSpacing

_Counters = Annotated[int, Field(ge=1, le=100)]


class SheetChoice(Request):
    sheet: SheetName | None = None


class NewSheet(Request):
    picture: DroppedPicture
    back_of: SheetName | None = None
    mirrored: bool = True  # the backs run from right to left


class SheetBlock(Request):
    """Counters that touch. With no columns, the cuts there are only taken away."""

    sheet: SheetName
    box: CutBox
    columns: _Counters | None = None
    rows: _Counters = 1


class CutPairs(Request):
    sheet: SheetName
    pairs: dict[str, CutName]  # by the unit's id
    is_reduced: bool = False


class UnitFromCut(NewUnit):
    sheet: SheetName
    cut: CutName


@query("sheets")
def describe_sheets(workspace: Workspace, request: SheetChoice) -> ScriptData:
    """The names of all, and the chosen one or the first. A cut's `image` is what a unit would name."""
    draft = workspace.start_draft()
    names = sheet_files.list_counter_sheets(draft)
    if not names:
        return {"names": names, "sheet": None}
    name = request.sheet if request.sheet in names else names[0]
    try:
        cuts = sheet_files.read_cuts(draft, name)
        data = sheet_files.read_sheet_picture(draft, cuts)
        size = sheet_files.decode_sheet(data).size
    except (CannotEditError, FindingError) as error:
        return {"names": names, "name": name, "sheet": None, "problem": str(error)}
    sheet = {
        "picture": workspace.pictures.offer(data, size, partial(sheet_files.decode_sheet, data)),
        "back": cuts.back,
        "cuts": [
            {"name": cut, "box": box, "image": sheet_files.name_image(name, cut)}
            for cut, box in cuts.cuts.items()
        ],
    }
    return {"names": names, "name": name, "sheet": sheet, "isBack": cuts.front is not None}


@edit("add-sheet")
def add_sheet(draft: Draft, request: NewSheet) -> str:
    from hexwright.scan.counters import find_counters

    picture = request.picture.read()
    wanted = f"{request.back_of}-back" if request.back_of else request.picture.stem
    name = _choose_name(draft, make_file_name(wanted, "sheet"))
    cuts = SheetCuts(picture=f"{name}.{picture.kind}", front=request.back_of)
    draft.write_file(f"{sheet_files.SHEETS}/{cuts.picture}", picture.data)
    if request.back_of:
        _add_back(draft, name, cuts, request.back_of, request.mirrored)
    else:
        found = find_counters(sheet_files.decode_sheet(picture.data))
        cuts.cuts = {counter.name: counter.box for counter in found}
        sheet_files.write_cuts(draft, name, cuts)
    return f"Add the sheet {name}"


@edit("cut-block")
def cut_block(draft: Draft, request: SheetBlock) -> str:
    """A new cut takes the name of the one that lay there, so a unit that has it gets the new picture."""
    cuts = sheet_files.read_cuts(draft, request.sheet)
    width, height = sheet_files.decode_sheet(sheet_files.read_sheet_picture(draft, cuts)).size
    left, top, right, bottom = request.box
    former = {name: box for name, box in cuts.cuts.items() if _holds_centre(request.box, box)}
    fresh_rows = itertools.count(_find_free_row(draft, request.sheet, cuts))
    cuts.cuts = {name: box for name, box in cuts.cuts.items() if name not in former}
    if request.columns:
        across = CounterSpacing(request.columns).divide(width, left, max(0, width - right))
        down = CounterSpacing(request.rows).divide(height, top, max(0, height - bottom))
        for row, (y, end_y) in zip(fresh_rows, down, strict=False):
            for column, (x, end_x) in enumerate(across, 1):
                box = (x, y, end_x, end_y)
                replaced = (name for name, old in former.items() if _holds_centre(box, old))
                name = next(replaced, f"r{row:02}-c{column:02}")
                cuts.cuts[name] = box
                if draft.read_file(image := sheet_files.name_image(request.sheet, name)) is not None:
                    draft.write_file(image, _crop(draft, cuts, name))
    sheet_files.write_cuts(draft, request.sheet, cuts)
    return "Cut a block" if request.columns else "Take away cuts"


@edit("pair-cuts")
def pair_cuts(draft: Draft, request: CutPairs) -> str:
    cuts = sheet_files.read_cuts(draft, request.sheet)
    for id, cut in request.pairs.items():
        unit = find_unit(draft.game, id)
        row, image = find_unit_row(draft, unit), _keep_image(draft, request.sheet, cuts, cut)
        if request.is_reduced:
            _give_back(draft, unit, image)
            continue
        _, *weaker = row["image"].split("|")
        row["image"] = "|".join([image, *weaker])
        if _takes_back(unit) and (back := _keep_back_image(draft, cuts, cut)):
            _give_back(draft, unit, back)
        _suit_hexes(draft, cuts.cuts[cut])
    return f"Pair {len(request.pairs)} cuts" if len(request.pairs) > 1 else "Pair a cut"


@edit("add-unit-from-cut")
def add_unit_from_cut(draft: Draft, request: UnitFromCut) -> str:
    cuts = sheet_files.read_cuts(draft, request.sheet)
    cells = {"image": _keep_image(draft, request.sheet, cuts, request.cut)}
    if back := _keep_back_image(draft, cuts, request.cut):
        cells["reduced_image"] = back
    add_unit(draft, request, cells)
    _suit_hexes(draft, cuts.cuts[request.cut])
    return f"Add {request.name}"


def _choose_name(draft: Draft, wanted: str) -> str:
    numbered = (f"{wanted}-{number}" for number in itertools.count(2))
    return next(name for name in itertools.chain([wanted], numbered) if sheet_files.is_free(draft, name))


def _add_back(draft: Draft, name: str, cuts: SheetCuts, front_name: str, mirrored: bool) -> None:
    """Cut a sheet as the back of another, and give their backs to the units that have those fronts."""
    from hexwright.scan.counters import FoundCounter
    from hexwright.scan.counters.backs import find_backs

    front = sheet_files.read_cuts(draft, front_name)
    if not front.cuts:
        raise CannotEditError(f"cut {front_name} before you add its back")
    fronts = [FoundCounter(*_read_place(cut), box) for cut, box in front.cuts.items()]
    width = sheet_files.decode_sheet(sheet_files.read_sheet_picture(draft, front)).width
    image = sheet_files.decode_sheet(sheet_files.read_sheet_picture(draft, cuts))
    cuts.cuts = {back.name: back.box for back in find_backs(fronts, width, image, mirrored).counters}
    sheet_files.write_cuts(draft, name, cuts)
    front.back = name
    sheet_files.write_cuts(draft, front_name, front)
    cut_of = {sheet_files.name_image(front_name, cut): cut for cut in cuts.cuts}
    for unit in draft.game.units.values():
        if (cut := cut_of.get(unit.faces[0].image or "")) and _takes_back(unit) and not unit.version_of:
            _give_back(draft, unit, _keep_image(draft, name, cuts, cut))


def _read_place(cut: str) -> tuple[int, int]:
    row, column = cut.removeprefix("r").split("-c")
    return int(row), int(column)


def _find_free_row(draft: Draft, sheet: str, cuts: SheetCuts) -> int:
    """A row past all that have been cut, even those that only a unit's image still tells of."""
    images = draft.root.glob(sheet_files.name_image(sheet, "r[0-9][0-9]-c[0-9][0-9]"))
    names = [*cuts.cuts, *(path.stem.removeprefix(f"{sheet}-") for path in images)]
    return max((row for row, _ in map(_read_place, names)), default=0) + 1


def _holds_centre(box: CutBox, other: CutBox) -> bool:
    left, top, right, bottom = box
    other_left, other_top, other_right, other_bottom = other
    return left <= (other_left + other_right) / 2 < right and top <= (other_top + other_bottom) / 2 < bottom


def _crop(draft: Draft, cuts: SheetCuts, cut: str) -> bytes:
    sheet = sheet_files.decode_sheet(sheet_files.read_sheet_picture(draft, cuts))
    left, top, right, bottom = cuts.cuts[cut]
    if not (left < right <= sheet.width and top < bottom <= sheet.height):
        raise CannotEditError(f"the cut {cut} does not lie on {cuts.picture}")
    out = io.BytesIO()
    sheet.crop((left, top, right, bottom)).save(out, "PNG")
    return out.getvalue()


def _keep_image(draft: Draft, sheet: str, cuts: SheetCuts, cut: str) -> str:
    """The file of a cut. One that is there already stays, since the maker may have touched it up."""
    if cut not in cuts.cuts:
        raise CannotEditError(f"{sheet} has no cut {cut}")
    image = sheet_files.name_image(sheet, cut)
    if draft.read_file(image) is None:
        draft.write_file(image, _crop(draft, cuts, cut))
    return image


def _keep_back_image(draft: Draft, front: SheetCuts, cut: str) -> str | None:
    if front.back not in sheet_files.list_counter_sheets(draft):
        return None
    backs = sheet_files.read_cuts(draft, front.back)
    return _keep_image(draft, front.back, backs, cut) if cut in backs.cuts else None


def _takes_back(unit: Unit) -> bool:
    """Whether it can show a back. One whose factors give it one step would otherwise gain a second."""
    if unit.piece_type.turns_for_steps:
        return False
    return len(unit.faces) > 1 or not (unit.factors or unit.has_stated_steps)


def _give_back(draft: Draft, unit: Unit, image: str) -> None:
    if unit.piece_type.turns_for_steps:
        raise CannotEditError(f"{unit.name} is a block, which has one face")
    row = find_unit_row(draft, unit)
    front, *weaker = row["image"].split("|")
    if weaker:
        row["image"] = "|".join([front, image, *weaker[1:]])
    else:
        row["reduced_image"] = image


def _suit_hexes(draft: Draft, box: CutBox) -> None:
    """Have the game's first pictures shrunk, if they would hide the hexes around their own."""
    game, (left, _, right, _) = draft.game, box
    has_pictures = any(face.picture for unit in game.units.values() for face in unit.faces)
    steps = [map.grid.layout.dy for map in game.hex_maps.values()]
    if not game.counter_size and not has_pictures and steps and right - left > min(steps):
        draft.set_key(("counter_size",), choose_counter_size(game))
