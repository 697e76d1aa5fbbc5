"""Unit and card tables into units and decks."""

from collections.abc import Iterator, Mapping
from itertools import chain, repeat
from typing import NamedTuple

from hexwright.formats.picture import Picture
from hexwright.formats.source_files import SourceFiles
from hexwright.model.game_spec import GameSpec
from hexwright.model.maps import Nation
from hexwright.model.piece_types import BUILT_IN_TYPES, PieceType
from hexwright.model.pieces import Card, Deck, Face, Unit
from hexwright.model.rows import CardRow, UnitRow
from hexwright.modules.piece_ids import hash_to_id
from hexwright.resolve.names import DefinedNames, index_rows, unknown_unit
from hexwright.resolve.pictures import Pictures
from hexwright.resolve.piece_types import PieceTypes
from hexwright.resolve.setup_rows import without_placing
from hexwright.resolve.tables import read_table
from hexwright.resolve.tables.rows import find_stored_number
from hexwright.resolve.unit_columns import apply_columns, fit_back
from hexwright.resolve.validate import invalid_value

_NO_NATION_COLOR = "#e8e2d0"
_DECK_COLOR = "#6b4f3a"
_MOST_STEPS = max(piece_type.most_steps for piece_type in BUILT_IN_TYPES.values())


class _FaceImage(NamedTuple):
    picture: Picture | None  # None if there is no file, or it could not be read
    file: str | None


_NO_IMAGE = _FaceImage(picture=None, file=None)


def read_unit_rows(sources: SourceFiles, spec: GameSpec) -> tuple[dict[str, UnitRow], bool]:
    """The rows by id, and whether they are all there."""
    table = read_table(sources, spec.units, UnitRow, key=("units",))
    rows = without_placing(sources, spec, table.rows)
    rows_by_id = index_rows(sources, [(row.id, row) for row in rows], "unit", "id")
    return rows_by_id, not sources.diagnostics.is_incomplete("units")


def resolve_unit(
    sources: SourceFiles,
    nations: Mapping[str, Nation],
    nation_names: DefinedNames,
    piece_types: PieceTypes,
    pictures: Pictures,
    row: UnitRow,
) -> Unit:
    piece_type = apply_columns(piece_types.find_for(row), row)
    nation = nations.get(nation_names.find(row.nation, row.at, "nation") or "")
    color = row.color or (nation.color if nation else _NO_NATION_COLOR)
    faces = _make_faces(sources, row, piece_type, pictures)
    return Unit(
        id=row.id,
        name=row.name or row.id,
        piece_type=fit_back(piece_type, len(faces)),
        nation=nation.name if nation else None,
        side=nation.side if nation else None,
        color=color,
        faces=faces,
        origin=row,
        type=row.type,
        size=row.size,
        unit_class=row.class_,
        factors=row.factors,
        has_stated_steps=bool(row.steps),
        has_unknown_nation=bool(row.nation) and nation is None,
        count=row.count,
        aliases=row.aliases,
        gpid=row.gpid or _find_former_gpid(row),
        prototypes=row.prototypes,
        properties=row.properties,
    )


def _find_former_gpid(row: UnitRow) -> int | None:
    """The number by which saved games know a unit whose id, shown as 007, release 1.0.0 read as 7."""
    stored_id = find_stored_number(row, "id")
    return hash_to_id("unit", stored_id) if stored_id else None


def index_unit_names(sources: SourceFiles, units: Mapping[str, Unit | UnitRow], whole: bool) -> DefinedNames:
    """The names of units: an id first, then an alias, then a name. `whole` if no unit's row was lost."""
    names = DefinedNames(sources, unknown_unit, units, whole)
    names.add_aliases((alias, id) for id, unit in units.items() for alias in unit.aliases)
    names.add_aliases((unit.name or id, id) for id, unit in units.items())
    return names


def _make_faces(
    sources: SourceFiles, row: UnitRow, piece_type: PieceType, pictures: Pictures
) -> tuple[Face, ...]:
    """What the unit shows at each step, once steps and images that do not agree are reported.

    A block has one picture, which turns.
    """
    images = _load_images(row, pictures)
    shown = _list_factors_by_step(row, piece_type, len(images))
    report = sources.diagnostics.report
    if not 1 <= len(shown) <= piece_type.most_steps:
        at, most = row.at("steps"), piece_type.most_steps
        report(invalid_value("a {kind} can have from 1 to {most} steps", at, kind=piece_type.name, most=most))
        shown = shown[:most] or [row.factors]
    if row.reduced and row.reduced not in shown:
        report(
            invalid_value(
                "the `steps` of {unit} leave no place for its reduced factors, {reduced}",
                row.at("reduced"),
                unit=row.id,
                reduced=row.reduced,
            )
        )
    if len(images) > (1 if piece_type.turns_for_steps else len(shown)):
        report(
            invalid_value(
                "{unit} has {count} images, which is more than it can show",
                row.at("image"),
                unit=row.id,
                count=len(images),
            )
        )
    # Steps beyond the last image have none.
    images_by_step = chain(images, repeat(_NO_IMAGE))
    return tuple(Face(factors, *image) for factors, image in zip(shown, images_by_step, strict=False))


def _load_images(row: UnitRow, pictures: Pictures) -> list[_FaceImage]:
    """The unit's own pictures, strongest first, each with its file."""
    images: list[_FaceImage] = []
    for file in row.image:
        images.append(_FaceImage(pictures.get(file, row.at("image")), file))
    if row.reduced_image:
        reduced = _FaceImage(pictures.get(row.reduced_image, row.at("reduced_image")), row.reduced_image)
        images = [*(images or [_NO_IMAGE]), reduced]
    return images


def _list_factors_by_step(row: UnitRow, piece_type: PieceType, image_count: int) -> list[str | None]:
    """What each step shows, strongest first."""
    count = _read_step_count(row)
    if count is None and row.steps:
        return list(row.steps)
    if count is not None and piece_type.turns_for_steps:
        return [str(left) for left in range(count, 0, -1)]
    if count is None:
        has_back = row.reduced or (piece_type.back and not piece_type.turns_for_steps)
        count = max(image_count, 2 if has_back else 1)
    shown = [row.factors] * count
    if row.reduced and count > 1:
        return [*shown[:-1], row.reduced]
    return shown


def _read_step_count(row: UnitRow) -> int | None:
    """The number of steps, if `steps` gives a number and not what each shows."""
    if len(row.steps) != 1:
        return None
    (written,) = row.steps
    digits = written.removesuffix(".0")
    if not (digits.isascii() and digits.isdigit()):
        return None
    # One too many is enough to be reported.
    return min(int(digits), _MOST_STEPS + 1)


def resolve_decks(sources: SourceFiles, spec: GameSpec, pictures: Pictures) -> Iterator[Deck]:
    for name, deck in spec.decks.items():
        rows = read_table(sources, deck.cards, CardRow).rows
        rows_by_id = index_rows(sources, [(row.id, row) for row in rows], "card", "id")
        cards = tuple(_make_card(row, pictures) for row in rows_by_id.values())
        yield Deck(name, deck.color or _DECK_COLOR, pictures.get(deck.back, deck.at("back")), cards)


def _make_card(row: CardRow, pictures: Pictures) -> Card:
    return Card(
        id=row.id,
        name=row.name or row.id,
        origin=row,
        text=row.text,
        picture=pictures.get(row.image, row.at("image")),
        image=row.image,
        copies=row.count,
        gpid=row.gpid,
        properties=row.properties,
    )
