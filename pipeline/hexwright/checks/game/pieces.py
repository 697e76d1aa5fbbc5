"""Whether units and cards will come out as their maker expects."""

from collections.abc import Callable, Iterator

from hexwright.art.vocabulary import known_size, known_type, size_names, type_names
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import nearest
from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.modules.piece_ids import piece_ids


def _drawn(game: Game) -> list[Unit]:
    return [unit for unit in game.units.values() if unit.faces[0].picture is None]


@check("unknown-symbol", "note", Input.SETUP, on=Game)
def unknown_symbol(game: Game, found: Check) -> Iterator[Finding]:
    """A unit's type or size has no symbol, so it is written out on the counter.

    That is fine for a kind of unit that has none, but it may be a misspelling.
    """
    units = [unit for unit in reversed(_drawn(game)) if unit.piece_type.kind != "marker"]
    vocabularies: list[tuple[str, Callable[[str], bool], list[str]]] = [
        ("type", known_type, type_names()),
        ("size", known_size, size_names()),
    ]
    for column, known, names in vocabularies:
        for word, unit in {getattr(unit.row, column): unit for unit in units}.items():
            if word and not known(word):
                close = nearest(word, names)
                hint = close and f"did you mean '{close}'?"
                yield found(f"the {column} '{word}' has no symbol", unit.origin.at(column), hint=hint)


@check("undrawable-text", "warning", Input.SETUP, on=Game)
def undrawable_text(game: Game, found: Check) -> Iterator[Finding]:
    """A drawn counter, card or map would show an empty box in place of a letter.

    Hexwright's typeface has the Latin, Greek and Cyrillic alphabets. For other scripts, give the piece or
    the map an `image`.
    """
    unusual = [(text, at) for text, at in _drawn_texts(game) if max(text) > "\xff"]
    if unusual:
        from hexwright.art.font import missing_characters

        for text, at in unusual:
            if lacking := missing_characters(text):
                yield found(f"the typeface lacks {lacking} in '{text[:60]}'", at)


def _drawn_texts(game: Game) -> Iterator[tuple[str, Source]]:
    for unit in _drawn(game):
        yield " ".join([unit.name, *(face.factors for face in unit.faces if face.factors)]), unit.origin.at()
    for card in (card for deck in game.decks for card in deck.cards if card.picture is None):
        yield f"{card.name} {card.text or ''}".strip(), card.origin.at()
    for place in game.places.values():
        if place.location.map and not game.maps[place.location.map].scans:
            yield place.name, place.at


@check("oversized-image", "warning", Input.SETUP, on=Game)
def oversized_image(game: Game, found: Check) -> Iterator[Finding]:
    """A unit's own image is much larger than a hex.

    It would cover its neighbours. Set `counter_size`, and units' images are shrunk to that. Markers may be
    of any size.
    """
    spacing = max((map.grid.layout.dy for map in game.maps.values()), default=None)
    if spacing is None or game.counter_size or game.base:
        return
    for unit in (unit for unit in game.units.values() if unit.piece_type.kind != "marker"):
        longest = max((max(p.width, p.height) for face in unit.faces if (p := face.picture)), default=0)
        if longest > 2 * spacing:
            message = f"the image of {unit.name} is {longest} pixels across, and a hex only {spacing:.0f}"
            hint = f"add `counter_size: {min(400, max(24, round(spacing * 0.7)))}` to game.yaml"
            yield found(message, unit.origin.at("image"), hint=hint, key="oversized")
            return


@check("sideless-block", "warning", Input.SETUP, on=Game)
def sideless_block(game: Game, found: Check) -> Iterator[Finding]:
    """A block belongs to no side, so nobody's view of it can be hidden.

    It still turns through its steps, but every player sees its face. Give it a nation that has a `side`.
    """
    blocks = [unit for unit in game.units.values() if unit.piece_type.kind == "block" and unit.side is None]
    for nation, unit in {unit.nation: unit for unit in reversed(blocks)}.items():
        if nation or not unit.row.nation:
            whose = f"{nation} has no side" if nation else "it has no nation"
            yield found(f"the block {unit.name} cannot be hidden: {whose}", unit.origin.at("nation"))


@check("piece-id-clash", "warning", Input.SETUP, on=Game)
def piece_id_clash(game: Game, found: Check) -> Iterator[Finding]:
    """Two pieces want the same number in the module.

    VASSAL matches saved games to a newer module by a number, which Hexwright derives from the piece's id.
    Two ids rarely give the same one, and then one piece takes the next. Pin it in a `gpid` column, on
    whichever of the two is new, so that no piece in a saved game can turn into the other.
    """
    for row, number, other in piece_ids(game).clashes:
        related = [(other.at("id"), f"{other.id} has that number")] if other else []
        hint = f"give the newer of the two the gpid {number}"
        yield found(f"{row.id} cannot have its own piece number", row.at("id"), hint=hint, related=related)
