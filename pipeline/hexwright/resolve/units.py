"""Unit and card tables into units and decks."""

from collections.abc import Iterator, Mapping

from hexwright.formats.source_files import SourceFiles
from hexwright.model.game_spec import GameSpec
from hexwright.model.maps import Nation
from hexwright.model.pieces import BUILT_IN_TYPES, COUNTER, Card, Deck, Face, Unit
from hexwright.model.rows import CardRow, UnitRow
from hexwright.resolve.names import Names, by_key, unknown_unit
from hexwright.resolve.pictures import Pictures
from hexwright.resolve.setup_rows import without_placing
from hexwright.resolve.tables import read_table
from hexwright.resolve.validate import invalid_value

_NO_NATION, _DECK = "#e8e2d0", "#6b4f3a"
_MOST_STEPS = COUNTER.most_steps


def unit_rows(sources: SourceFiles, spec: GameSpec) -> tuple[dict[str, UnitRow], bool]:
    """The rows by id, and whether they are all there."""
    table = read_table(sources, spec.units, UnitRow)
    rows = by_key(
        sources, ((row.id, row) for row in without_placing(sources, spec, table.rows)), "unit", "id"
    )
    return rows, table.whole and not sources.diagnostics.is_incomplete("units")


def resolve_unit(
    sources: SourceFiles, nations: Mapping[str, Nation], nation_names: Names, pictures: Pictures, row: UnitRow
) -> Unit:
    nation = nations.get(nation_names.find(row.nation, row.at, "nation") or "")
    color = row.color or (nation.color if nation else _NO_NATION)
    return Unit(
        id=row.id,
        name=row.name or row.id,
        piece_type=BUILT_IN_TYPES[row.kind],
        nation=nation.name if nation else None,
        side=nation.side if nation else None,
        color=color,
        faces=_faces(sources, row, pictures),
        origin=row,
        type=row.type,
        size=row.size,
        unit_class=row.class_,
        factors=row.factors,
        has_stated_steps=bool(row.steps),
        has_unknown_nation=bool(row.nation) and nation is None,
        count=row.count,
        aliases=row.aliases,
        gpid=row.gpid,
        prototypes=row.prototypes,
        properties=row.properties,
    )


def unit_names(sources: SourceFiles, units: Mapping[str, Unit], whole: bool) -> Names:
    names = Names(sources, unknown_unit, units, whole)
    names.also((alias, id) for id, unit in units.items() for alias in unit.aliases)
    names.also((unit.name, id) for id, unit in units.items())
    return names


def _faces(sources: SourceFiles, row: UnitRow, pictures: Pictures) -> tuple[Face, ...]:
    """A block has one picture, which turns. A counter has one for each step, or is drawn."""
    images = [pictures.get(name, row.at("image")) for name in row.image]
    if row.reduced_image:
        images = [*(images or [None]), pictures.get(row.reduced_image, row.at("reduced_image"))]
    shown = _steps(row, len(images))
    most = BUILT_IN_TYPES[row.kind].most_steps
    if not 1 <= len(shown) <= most:
        sources.diagnostics.report(
            invalid_value(f"a {row.kind} can have from 1 to {most} steps", row.at("steps"))
        )
        shown = shown[:most] or [row.factors]
    if row.reduced and row.reduced not in shown:
        message = f"the `steps` of {row.id} leave no place for its reduced factors, {row.reduced}"
        sources.diagnostics.report(invalid_value(message, row.at("reduced")))
    if len(images) > (1 if row.kind == "block" else len(shown)):
        message = f"{row.id} has {len(images)} images, which is more than it can show"
        sources.diagnostics.report(invalid_value(message, row.at("image")))
    images += [None] * len(shown)
    files = [*row.image, *[row.reduced_image] * len(shown)]
    return tuple(map(Face, shown, images, files))


def _steps(row: UnitRow, images: int) -> list[str | None]:
    """What each step shows, strongest first."""
    if len(row.steps) > 1:
        return list(row.steps)
    whole = row.steps[0].removesuffix(".0") if row.steps else ""
    if whole.isascii() and whole.isdigit():
        count = min(int(whole), _MOST_STEPS + 1)
        if row.kind == "block":
            return [str(left) for left in range(count, 0, -1)]
    elif row.steps:
        return list(row.steps)
    else:
        count = max(images, 2 if row.reduced else 1)
    shown = [row.factors] * count
    return [*shown[:-1], row.reduced] if row.reduced and count > 1 else shown


def resolve_decks(sources: SourceFiles, spec: GameSpec, pictures: Pictures) -> Iterator[Deck]:
    for name, deck in spec.decks.items():
        rows = by_key(
            sources, ((r.id, r) for r in read_table(sources, deck.cards, CardRow).rows), "card", "id"
        )
        cards = tuple(
            Card(
                id,
                row.name or id,
                row,
                row.text,
                pictures.get(row.image, row.at("image")),
                row.image,
                row.count,
                row.gpid,
                row.properties,
            )
            for id, row in rows.items()
        )
        yield Deck(name, deck.color or _DECK, pictures.get(deck.back, deck.at("back")), cards)
