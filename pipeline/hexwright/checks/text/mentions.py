"""The hexes, places and turns that a game's documents name, looked up in the game."""

import re
from collections.abc import Iterator

from hexwright.checks.documents.place_hexes import contradicted_mention
from hexwright.checks.text.game_text import GameText
from hexwright.checks.text.paragraphs import LiveParagraph
from hexwright.documents.hex_mentions import (
    HexMention,
    find_hex_mentions,
    find_label_shape,
    find_turn_mentions,
)
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import nearest
from hexwright.formats.words import fold

# With this many hexes or turns unknown, the game has only part of what its documents describe.
_MANY_UNKNOWN = 6
# Any ordinary word is within a few slips of some place, so a name may have one for this many letters.
_LETTERS_PER_SLIP = 5
_BESIDE = r"\b(?i:(?:north|south|east|west)\w* of|(?:next|adjacent) to|near|outside)"
_PLACE_NAME = re.compile(r"\b(?:at|in|to|from|of|near) ([^\W\d_a-z][^\W\dA-Z_]{5,})\b(?! [A-Z])")


@check("unknown-mention", "warning", Input.DOCUMENT, on=GameText)
def unknown_mention(text: GameText, found: Check) -> Iterator[Finding]:
    """A game's document names a hex, a turn, a unit or a place that the game does not have.

    The hex is off the map, the turn is after the calendar's last, or a numbered unit that is said to set up
    or arrive is in no table. It is a note in a worked example, and for a name that is a slip away from a
    place's. Many unknown hexes or turns make one finding.

    Example:
        == game.yaml
        documents: rules.md
        == rules.md
        ## 4.1 Victory
      - Whoever holds hex 0909 wins.
      + Whoever holds hex 0303 wins.
    """
    if not text.is_all_read:
        return
    yield from fold_many(list(_find_unknown_hexes(text, found)), "hexes", found)
    yield from fold_many(list(_find_late_turns(text, found)), "turns", found)
    yield from _find_misspelt_places(text, found)


def fold_many(findings: list[Finding], kind: str, found: Check) -> Iterator[Finding]:
    """The findings, or one for each document that has many."""
    for file in dict.fromkeys(finding.file for finding in findings):
        own = [finding for finding in findings if finding.file == file]
        if len(own) < _MANY_UNKNOWN:
            yield from own
            continue
        first, *others = own
        yield found(
            "{count} of the {kind} that it names are not in the game: {first}, and others",
            Source(file, first.line, first.where),
            related=[(Source(file, each.line, each.where), each.message) for each in others],
            key=f"{file} {kind}",
            count=len(own),
            kind=kind,
            first=first.message,
        )


def _find_unknown_hexes(text: GameText, found: Check) -> Iterator[Finding]:
    game = text.game
    ranges = [each for map in game.hex_maps.values() for each in map.board.label_ranges()]
    shapes = {find_label_shape(label) for each in ranges for label in each.split(" to ")}
    seen = set()
    for paragraph in text.paragraphs if shapes and game.has_all_maps else ():
        for mention in find_hex_mentions(paragraph.text):
            if find_label_shape(mention.label) not in shapes or not _is_surely_hex(mention, text):
                continue
            if (
                not game.location_parser.knows(mention.label)
                and (paragraph.document.file, mention.label) not in seen
            ):
                seen.add((paragraph.document.file, mention.label))
                yield found(
                    "hex {hex} is not on the map",
                    paragraph.at(mention.start),
                    hint=f"the hexes run from {', '.join(ranges)}",
                    severity="note" if paragraph.is_example else None,
                    hex=mention.label,
                )


def _is_surely_hex(mention: HexMention, text: GameText) -> bool:
    """Whether it is no year, no amount, no hour and no unit's name."""
    if mention.is_called_hex:
        return True
    is_beside_place = mention.name and text.game.location_parser.knows(mention.name)
    if re.fullmatch("1[0-9]{3}|20[0-9]{2}|[0-9]+00", mention.label):
        return False
    is_distinct = re.fullmatch("0[0-9]+|[A-Z]*-?[0-9]{4,}", mention.label)
    return bool(is_beside_place or (is_distinct and (mention.follows_preposition or mention.name)))


def _find_late_turns(text: GameText, found: Check) -> Iterator[Finding]:
    last = text.game.calendar.turns
    seen = set()
    for paragraph in text.paragraphs if last else ():
        for turn, start in find_turn_mentions(paragraph.text):
            if last and turn > last and (paragraph.document.file, turn) not in seen:
                seen.add((paragraph.document.file, turn))
                yield found(
                    "there is no turn {turn}; the last is {last}",
                    paragraph.at(start),
                    related=[(text.game.origin.at("calendar"), "the calendar is here")],
                    severity="note" if paragraph.is_example else None,
                    turn=turn,
                    last=last,
                )


def _find_misspelt_places(text: GameText, found: Check) -> Iterator[Finding]:
    game = text.game
    places = game.location_parser.place_names
    known = {fold(name) for name in (*places, *game.nations, *game.regions, *game.sides, *game.terrain)}
    for paragraph in text.paragraphs if places else ():
        for match in _PLACE_NAME.finditer(paragraph.text):
            word = fold(match[1])
            if word in known:
                continue
            known.add(word)
            meant = nearest(match[1], (place for place in places if _may_be_misspelt(fold(place), word)))
            if meant:
                yield found(
                    "the game has no place '{place}'",
                    paragraph.at(match.start(1)),
                    hint=f"did you mean '{meant}'? If both are right, give it an alias",
                    severity="note",
                    place=match[1],
                )


def _may_be_misspelt(name: str, word: str) -> bool:
    """Whether they begin alike and differ little, and neither is only the other with an ending."""
    from rapidfuzz.distance import OSA

    if name[:3] != word[:3] or name.startswith(word) or word.startswith(name):
        return False
    return OSA.distance(name, word) <= len(word) // _LETTERS_PER_SLIP


@contradicted_mention.also_on(GameText)
def _find_moved_places(text: GameText, found: Check) -> Iterator[Finding]:
    """Each place that has another hex beside its name than the game gives it."""
    for paragraph in text.paragraphs if text.game.places else ():
        if "(" in paragraph.text or "[" in paragraph.text:
            for mention in find_hex_mentions(paragraph.text):
                yield from _check_gloss(text, paragraph, mention, found)


def _check_gloss(
    text: GameText, paragraph: LiveParagraph, mention: HexMention, found: Check
) -> Iterator[Finding]:
    name = re.sub("^(?:The|In|At|On|To|From|If|And) ", "", mention.name or "")
    if not name or not _is_surely_hex(mention._replace(name=name), text):
        return
    stated = text.statements.locate(mention.label)
    real = {location for location in text.statements.locate(name) if location.is_on_map}
    # "West of Benghazi (A4727)" gives the hex that lies there.
    is_relative = re.search(rf"{_BESIDE} {re.escape(name)} .$", paragraph.text[: mention.start])
    is_beside = any(
        each.label in text.game.boards[each.map].neighbors[at.label]
        for at in real
        for each in stated
        if each.map == at.map
    )
    if stated and real and not stated & real and not (is_relative and is_beside):
        place = next((each for each in text.game.places_at.get(min(real), ())), None)
        yield found(
            "{place} is at {hex} here, and at {other} in the game",
            paragraph.at(mention.start),
            related=[(place.at, "it is put on the map here")] if place else [],
            hexes=sorted(stated | real),
            place=name,
            hex=mention.label,
            other=min(real).label,
        )
