"""The cover, which VASSAL shows in its wizard and under Help."""

from collections import defaultdict

from hexwright.art.cover import COUNTER_PIXELS, DrawnCover, FittedCover, SmallCover
from hexwright.art.font import find_missing_characters
from hexwright.art.pieces import Counter
from hexwright.board.nouns import name_location
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, find_or_add
from hexwright.model.game import Game
from hexwright.model.pieces import Unit

_COUNTERS_IN_ARMY = 3


def add_cover(builder: ModuleBuilder) -> None:
    """Add the cover, in place of any that a base has."""
    image = builder.draw("cover", _plan_cover(builder))
    documentation = find_or_add(builder.root, "Documentation")
    for old in documentation.findall("VASSAL.build.module.documentation.AboutScreen"):
        documentation.remove(old)
    add(documentation, "documentation.AboutScreen", title="About the module", fileName=image)


def draw_small_cover(builder: ModuleBuilder) -> str:
    """Add the cover at a size to stand beside text, and give the name of the image."""
    return builder.draw("cover-small", SmallCover(_plan_cover(builder)))


def _plan_cover(builder: ModuleBuilder) -> FittedCover | DrawnCover:
    game = builder.game
    if game.cover:
        return FittedCover(game.cover.data)
    subtitle = f"Version {game.version}"
    if (first := game.calendar.date(1)) and (last := game.calendar.date(game.last_turn)):
        years = f"{first.year}" if first.year == last.year else f"{first.year}–{last.year}"
        subtitle = f"{years}  ·  {subtitle}"
    colors = tuple(builder.find_side_color(side) for side in game.sides)
    has_hexes = name_location(game.boards.values()) == "hex"
    return DrawnCover(
        _keep_drawable(game.name), _keep_drawable(subtitle), _choose_armies(game), colors, has_hexes
    )


def _choose_armies(game: Game) -> tuple[tuple[Counter, ...], ...]:
    """For each side, the first unit of each of its first few types."""
    by_type: dict[str, dict[str | None, Unit]] = defaultdict(dict)
    for unit in game.units.values():
        if unit.side and unit.piece_type.is_unit and len(by_type[unit.side]) < _COUNTERS_IN_ARMY:
            by_type[unit.side].setdefault(unit.type, unit)
    return tuple(tuple(map(_plan_counter, by_type[side].values())) for side in game.sides if side in by_type)


def _plan_counter(unit: Unit) -> Counter:
    texts = (unit.name, unit.type, unit.size, unit.factors)
    name, type, size, factors = (_keep_drawable(text or "") for text in texts)
    return Counter(COUNTER_PIXELS, unit.color, name, type, size, factors)


def _keep_drawable(text: str) -> str:
    """The text, or nothing if the font would draw empty boxes for it."""
    return "" if find_missing_characters(text) else text
