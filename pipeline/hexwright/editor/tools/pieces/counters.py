"""The units as they will be built, and changes to their rows."""

import itertools
from collections.abc import Mapping
from typing import Annotated, Literal

from lxml import etree
from pydantic import Field

from hexwright.art.vocabulary import list_size_names, list_type_names
from hexwright.editor.actions import Request, edit, query
from hexwright.editor.citations import cite
from hexwright.editor.sources.draft import Draft
from hexwright.editor.sources.tables import TableRow
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.spots import ScriptData
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.pieces.faces import plan_faces
from hexwright.files import make_file_name
from hexwright.formats.editing import CannotEditError
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.model.rows import UnitRow
from hexwright.model.values import Name, Prose
from hexwright.resolve.origins import get_game_spec

_Column = Literal[
    "name", "nation", "kind", "type", "size", "factors", "reduced", "count", "image", "reduced_image"
]


class UnitRequest(Request):
    unit: str


class UnitCells(UnitRequest):
    cells: dict[_Column, Prose]


class NewUnit(Request):
    name: Name
    nation: Prose = ""


class CounterSizeChoice(Request):
    pixels: Annotated[int, Field(ge=24, le=400)] | None


@query("units")
def describe_units(workspace: Workspace, request: Request) -> ScriptData:
    """Each unit, with the addresses of its `faces`. Their `pixels` are those that they have on the map."""
    game = workspace.require_game()
    builder = ModuleBuilder(game, etree.Element("module"), cache=None)
    planned = [plan_faces(builder, unit) for unit in game.units.values()]
    addresses = iter(workspace.pictures.offer_faces(list(itertools.chain(*planned)), game.fonts))
    units = []
    for unit, faces in zip(game.units.values(), planned, strict=True):
        shown = {"faces": list(itertools.islice(addresses, len(faces))), "pixels": builder.measure_unit(unit)}
        units.append(_describe_unit(unit) | shown)
    return {
        "units": units,
        "nations": list(game.nations),
        "kinds": list(game.piece_types),
        "types": list_type_names(),
        "sizes": list_size_names(),
        "counterSize": get_game_spec(game).counter_size,
        "usualSize": builder.counter_size,
    }


@edit("change-unit")
def change_unit(draft: Draft, request: UnitCells) -> str:
    unit = find_unit(draft.game, request.unit)
    row = find_unit_row(draft, unit)
    # An id that is made from the name would change with it, and the set-ups would lose the unit.
    row.fix_made_id()
    for column, text in request.cells.items():
        row[column] = text.strip()
    return f"Change {unit.name}"


@edit("add-unit")
def add_new_unit(draft: Draft, request: NewUnit) -> str:
    add_unit(draft, request, {})
    return f"Add {request.name}"


@edit("remove-unit")
def remove_unit(draft: Draft, request: UnitRequest) -> str:
    unit = find_unit(draft.game, request.unit)
    for scenario in draft.game.scenarios:
        if any(unit.id in (placed.unit.id, placed.unit.version_of) for placed in scenario.placements):
            raise CannotEditError(f"{unit.name} is in the scenario {scenario.name}; take it out there first")
    find_unit_row(draft, unit).remove()
    return f"Remove {unit.name}"


@edit("set-counter-size")
def set_counter_size(draft: Draft, request: CounterSizeChoice) -> str:
    draft.set_key(("counter_size",), request.pixels)
    return "Change the counters' size"


def find_unit(game: Game, id: str) -> Unit:
    if id not in game.units:
        raise CannotEditError(f"the game has no unit {id}")
    return game.units[id]


def find_unit_row(draft: Draft, unit: Unit) -> TableRow:
    at = unit.origin.at()
    row = draft.open_table(("units",), UnitRow).find_row(at.file, at.line)
    if row is None:
        raise CannotEditError(f"{unit.name} is defined at {cite(at)}; change it there")
    return row


def add_unit(draft: Draft, unit: NewUnit, cells: Mapping[str, str]) -> None:
    """Add a row with a free id like the unit's name, and with these cells too."""
    stem = id = make_file_name(unit.name, "unit")
    taken = set(map(fold, draft.game.units))
    for number in itertools.count(2):
        if fold(id) not in taken:
            break
        id = f"{stem}-{number}"
    draft.open_table(("units",), UnitRow).add({"id": id, "name": unit.name, "nation": unit.nation, **cells})


def _describe_unit(unit: Unit) -> ScriptData:
    piece_type = unit.piece_type
    _, *weaker = unit.faces
    return {
        "id": unit.id,
        "name": unit.name,
        "nation": unit.nation,
        "color": unit.color,
        "kind": piece_type.name,
        "type": unit.type,
        "size": unit.size,
        "factors": unit.factors,
        "reduced": next((face.factors for face in weaker), None),
        "hasStatedSteps": unit.has_stated_steps,
        "count": unit.count,
        "images": [face.image for face in unit.faces],
        "foundImages": [face.image if face.picture else None for face in unit.faces],
        "versionOf": unit.version_of,
        "written": cite(unit.origin.at()),
        "steps": _name_steps(unit),
        "turnsForSteps": piece_type.turns_for_steps,
        "isConcealed": piece_type.is_concealed,
        "conditions": [condition.name for condition in piece_type.conditions],
        "numbers": [
            {"name": number.name, "start": number.start, "min": number.least, "max": number.most}
            for number in piece_type.numbers
        ],
        "facings": piece_type.directions,
        "bearings": piece_type.bearings,
    }


def _name_steps(unit: Unit) -> list[str]:
    count = len(unit.faces)
    if count == 1:
        return ["Front"]
    if count == 2:
        return ["Full", unit.piece_type.back or "Reduced"]
    return [f"{left} step{'s' * (left > 1)}" for left in range(count, 0, -1)]
