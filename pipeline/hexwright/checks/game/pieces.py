"""Whether units and cards will come out as their maker expects."""

from collections.abc import Callable, Iterator

from hexwright.art.vocabulary import is_known_size, is_known_type, list_size_names, list_type_names
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import nearest, respell_whole_span
from hexwright.model.game import Game
from hexwright.model.lookup import choose_title
from hexwright.model.maps import GameMap, split_terrain
from hexwright.model.pieces import Unit
from hexwright.modules.piece_ids import piece_ids
from hexwright.resolve.origins import get_game_spec

# The typeface has every letter up to this one, the last of Latin-1, so most games need not load it.
_LAST_PLAIN_LETTER = "\xff"
_FONT_HINT = "name a font file that has them as `font` in game.yaml"
_LONGEST_QUOTE = 60
# An image of more hexes than this across hides the pieces beside it.
_WIDEST_IMAGE_IN_HEXES = 2
# A counter of this share of a hex leaves the hexsides in sight.
_COUNTER_SHARE_OF_HEX = 0.7
# The sizes that `counter_size` allows, in pixels.
_SMALLEST_COUNTER = 24
_LARGEST_COUNTER = 400


@check("unknown-symbol", "note", Input.SETUP, on=Game)
def unknown_symbol(game: Game, found: Check) -> Iterator[Finding]:
    """A unit's type or size has no symbol, so it is written out on the counter.

    That is fine for a kind of unit that has none, but it may be a misspelling.

    Example:
        == units.csv
        id,nation,type
        guards,Arland,infantry
        rifles,Arland,infantry
      - lancers,Korsk,cavlary
      + lancers,Korsk,cavalry
    """
    units = [unit for unit in _list_drawn_units(game) if unit.piece_type.is_unit]
    for word, unit in _pick_first_of_each(units, lambda unit: unit.type).items():
        if word and not is_known_type(word):
            yield _describe_unknown_symbol(found, unit, "type", word, list_type_names())
    for word, unit in _pick_first_of_each(units, lambda unit: unit.size).items():
        if word and not is_known_size(word):
            yield _describe_unknown_symbol(found, unit, "size", word, list_size_names())


def _describe_unknown_symbol(found: Check, unit: Unit, column: str, word: str, known: list[str]) -> Finding:
    at = unit.origin.at(column)
    hint = fix = None
    if meant := nearest(word, known):
        hint, fix = f"did you mean '{meant}'?", respell_whole_span(word, meant, at)
    return found("the {column} '{word}' has no symbol", at, hint=hint, fix=fix, column=column, word=word)


def _list_drawn_units(game: Game) -> list[Unit]:
    """The units that have no picture of their own for their front."""
    return [unit for unit in game.units.values() if unit.faces[0].picture is None]


def _pick_first_of_each(units: list[Unit], value_of: Callable[[Unit], str | None]) -> dict[str | None, Unit]:
    """The first unit that has each value, so that one cause is reported once."""
    return {value_of(unit): unit for unit in reversed(units)}


@check("undrawable-text", "warning", Input.SETUP, on=Game)
def undrawable_text(game: Game, found: Check) -> Iterator[Finding]:
    """A drawn counter, card or map would show an empty box in place of a letter.

    Hexwright's typeface has the Latin, Greek and Cyrillic alphabets, and common symbols. For other
    scripts, name a font file as `font` in game.yaml, or give the piece or the map an `image`.

    Example:
        == units.csv
        id,name
      - guards,近衛師団
      + guards,Konoe Shidan
        rifles,Стрелки
        lancers,Ułani
    """
    if len(game.fonts) < len(get_game_spec(game).font):
        return  # A font could not be read, which has been reported.
    reported: set[tuple[str, Source]] = set()  # All the cells of a track have one cause.
    for text, at in _list_drawn_texts(game):
        if max(text, default="") <= _LAST_PLAIN_LETTER:
            continue
        # Imported here, since most games never need the typeface.
        from hexwright.art.font import find_missing_characters, use_fonts

        with use_fonts(game.fonts):
            letters = find_missing_characters(text)
        if letters and (letters, at) not in reported:
            reported.add((letters, at))
            yield found(
                "the typeface lacks {letters} in '{text}'",
                at,
                hint=_FONT_HINT,
                letters=letters,
                text=text[:_LONGEST_QUOTE],
            )


def _list_drawn_texts(game: Game) -> Iterator[tuple[str, Source]]:
    """The words on drawn counters, cards and badges, and the names on drawn maps and in the Boxes window."""
    for unit in _list_drawn_units(game):
        factors = [face.factors for face in unit.faces if face.factors]
        yield " ".join([unit.name, *factors]), unit.origin.at()
    for deck in game.decks:
        for card in deck.cards:
            if card.picture is None:
                yield " ".join(filter(None, [card.name, card.text, card.footnote])), card.origin.at()
    for place in game.places.values():
        if place.location.is_on_map and game.maps[place.location.map].is_drawn:
            yield place.name, place.at
    for box in game.boxes:
        if box.printed is None or game.maps[box.printed.map].is_drawn:
            yield box.name, box.at
    for piece_type in game.piece_types.values():
        for condition in piece_type.conditions:
            if condition.picture is None:
                yield condition.text or condition.name, condition.origin.at()
    for map in game.maps_with_locations.values():
        # A base module brings its own pictures.
        if map.is_drawn and not game.base:
            yield from _list_map_texts(game, map)


def _list_map_texts(game: Game, map: GameMap) -> Iterator[tuple[str, Source]]:
    """A drawn map's title, credit and legend, and the names along its rivers and roads."""
    title = choose_title(game, map)
    yield title, map.origin.at() if title == map.name else get_game_spec(game).at("name")
    if map.credit:
        yield map.credit, map.origin.at("credit")
    for name in dict.fromkeys(map.terrain.values()):
        for kind in split_terrain(name):
            if kind in game.terrain:
                yield kind, game.terrain[kind].at
    # Each name once, though a river has a row for every hexside.
    named = {name: side.at for side in reversed(map.hexsides) for name in (side.feature, side.name) if name}
    yield from named.items()


@check("oversized-image", "warning", Input.SETUP, on=Game)
def oversized_image(game: Game, found: Check) -> Iterator[Finding]:
    """A unit's own image is much larger than a hex.

    It would cover its neighbours. Set `counter_size`, and units' images are shrunk to that. Markers may be
    of any size.

    Example:
        == guards.png (a picture of 600 by 600 pixels)
        == units.csv
        id,image
        guards,guards.png
        rifles,
        lancers,
        == game.yaml
        units: units.csv
      + counter_size: 70
    """
    if not game.hex_maps or game.counter_size or game.base:
        return
    # `dy` is the distance between the centres of neighbouring hexes, in pixels.
    hex_size = max(map.grid.layout.dy for map in game.hex_maps.values())
    for unit in game.units.values():
        image_size = _measure_largest_image(unit)
        if unit.piece_type.is_unit and image_size > _WIDEST_IMAGE_IN_HEXES * hex_size:
            yield found(
                "the image of {unit} is {image_size} pixels across, and a hex only {hex_size}",
                unit.origin.at("image"),
                hint=f"add `counter_size: {_suggest_counter_size(hex_size)}` to game.yaml",
                key="oversized",
                unit=unit.name,
                image_size=image_size,
                hex_size=round(hex_size),
            )
            return  # One setting mends them all.


def _measure_largest_image(unit: Unit) -> int:
    """The longest edge of any of a unit's own images, in pixels, or 0 if it has none."""
    longest = 0
    for face in unit.faces:
        if face.picture:
            longest = max(longest, face.picture.width, face.picture.height)
    return longest


def _suggest_counter_size(hex_size: float) -> int:
    fitting = round(hex_size * _COUNTER_SHARE_OF_HEX)
    return min(_LARGEST_COUNTER, max(_SMALLEST_COUNTER, fitting))


@check("sideless-block", "warning", Input.SETUP, on=Game)
def sideless_block(game: Game, found: Check) -> Iterator[Finding]:
    """A block or a hidden counter belongs to no side, so nobody's view of it can be hidden.

    It still turns through its steps, but every player sees its face. Give it a nation that has a `side`.

    Example:
        == units.csv
        id,nation,kind,steps
        guards,Arland,block,4
      - rifles,,block,3
      + rifles,Arland,block,3
        lancers,Korsk,block,2
    """
    blocks = [unit for unit in game.units.values() if unit.piece_type.is_concealed and unit.side is None]
    misspelt = {name for name, nation in game.nations.items() if nation.has_unknown_side}
    for nation, block in _pick_first_of_each(blocks, lambda unit: unit.nation).items():
        if block.has_unknown_nation or nation in misspelt:
            continue  # That has been reported.
        at = block.origin.at("nation")
        if nation:
            yield found(
                "the {kind} {unit} cannot be hidden: {nation} has no side",
                at,
                formerly="the block {unit} cannot be hidden: {nation} has no side",
                kind=block.piece_type.kind,
                unit=block.name,
                nation=nation,
            )
        else:
            yield found(
                "the {kind} {unit} cannot be hidden: it has no nation",
                at,
                formerly="the block {unit} cannot be hidden: it has no nation",
                kind=block.piece_type.kind,
                unit=block.name,
            )


@check("piece-id-clash", "warning", Input.SETUP, on=Game)
def piece_id_clash(game: Game, found: Check) -> Iterator[Finding]:
    """Two pieces want the same number in the module.

    VASSAL matches saved games to a newer module by a number, which Hexwright derives from the piece's id.
    Two ids rarely give the same one, and then one piece takes the next. Pin it in a `gpid` column, on
    whichever of the two is new, so that no piece in a saved game can turn into the other.

    Example:
        == units.csv
        id,gpid
        guards,7
      - rifles,7
      + rifles,8
        lancers,
    """
    for row, number, other in piece_ids(game).clashes:
        related = [(other.at("id"), f"{other.id} has that number")] if other else []
        hint = f"give the newer of the two the gpid {number}"
        yield found(
            "{piece} cannot have its own piece number", row.at("id"), hint=hint, related=related, piece=row.id
        )
