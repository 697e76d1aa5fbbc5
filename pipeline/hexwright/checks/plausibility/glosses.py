"""Names beside hexes, as in `Bardia (C4321)`. One that the game does not know is passed over in reading."""

import re
from collections.abc import Iterator

from hexwright.board.places import LocationParser
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import nearest
from hexwright.model.game import Game
from hexwright.model.rows import SetupRow
from hexwright.resolve.mentions import list_texts
from hexwright.resolve.origins import get_game_spec


@check("misspelt-place", "warning", Input.SETUP)
def misspelt_place() -> None:
    """A name beside a hex is not known, but is nearly that of a place.

    Only the hex counts then, so nothing tells whether the two agree. A name that is like no place's is taken
    for a help to the reader, and is not reported.

    Example:
        == hexes.csv
        hex,terrain,nation,place
        0101-0304,clear,Arland,
        0401,forest,Korsk,Korskgrad
        0402-0404,forest,Korsk,
        0501-0604,forest,Korsk,
        == setup.csv
        unit,hex
      - lancers,Korskgard (0101)
      + lancers,Korskgrad (0401)
    """


_GLOSSED = re.compile(r"(?:.*\b(?:of|to|in|at) )?(?P<outer>[^()]+) \((?P<inner>[^()]+)\)", re.IGNORECASE)
# Longer text is no place, and the pattern is slow on it.
_LONGEST_PLACE = 200
# Shorter names are near each other by chance.
_SHORTEST_NAME = 4
# Each name costs a search of all the places, and a table with more such names than this has one cause.
_MOST_NAMES_TRIED = 500


def find_misspelt_places(game: Game) -> Iterator[Finding]:
    if not game.places and len(game.hex_maps) == len(game.maps):
        return
    first_uses: dict[str, Source] = {}
    for text, at in _list_bracketed_places(game):
        first_uses.setdefault(text, at)
    for text, at in list(first_uses.items())[:_MOST_NAMES_TRIED]:
        name = _find_unknown_name(game.location_parser, text)
        if name and (meant := nearest(name, game.location_parser.place_names)):
            labels = [first.label for first, *_ in game.location_parser.readings(meant)]
            yield misspelt_place(
                "in '{text}', there is no place '{name}', so only the hex counts",
                at,
                hint=f"did you mean '{meant}', which is at {' or '.join(labels)}?",
                text=text,
                name=name,
            )


def _list_bracketed_places(game: Game) -> Iterator[tuple[str, Source]]:
    """Each place with brackets that a set-up, a table or a region names."""
    for table in game.tables:
        for field in table.fields.keys() & {"hex", "region", "from", "to"}:
            column = table.fields[field]
            for row, text in zip(table.rows, column.texts, strict=True):
                if text and text.endswith(")"):
                    yield text, table.locate(row, column)
    if any(table.sheet is None for table in game.tables):
        for scenario in game.scenarios:
            for placement in scenario.placements:
                entry = placement.origin
                if isinstance(entry, SetupRow) and entry.hex and entry.hex.endswith(")"):
                    yield entry.hex, entry.at("hex")
    for written in list_texts(get_game_spec(game).origin.get("regions")):
        if written.endswith(")"):
            yield str(written), written.source


def _find_unknown_name(parser: LocationParser, text: str) -> str | None:
    """The half of `name (hex)` or `hex (name)` that is not known, if the other is."""
    glossed = _GLOSSED.fullmatch(text[:_LONGEST_PLACE])
    if glossed is None:
        return None
    whole_outer, _, _ = text.rpartition(" (")
    outer, inner = glossed["outer"], glossed["inner"]
    is_outer_known = parser.knows(whole_outer) or parser.knows(outer)
    if is_outer_known == parser.knows(inner) or text in parser.place_names:
        return None
    unknown = inner if is_outer_known else outer
    return unknown if len(unknown) >= _SHORTEST_NAME else None
