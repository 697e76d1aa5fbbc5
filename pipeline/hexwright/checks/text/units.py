"""What a game's documents say of its units, against its tables."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.documents.place_hexes import contradicted_mention
from hexwright.checks.documents.quoting import shorten
from hexwright.checks.text.game_text import GameText
from hexwright.checks.text.mentions import fold_many, unknown_mention
from hexwright.checks.text.paragraphs import LiveParagraph
from hexwright.documents.wording import Sentence, split_sentences
from hexwright.findings import Finding
from hexwright.findings.checks import Check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.words import fold
from hexwright.model.pieces import Unit
from hexwright.model.scenarios import Placement, Scenario
from hexwright.resolve.unit_statements import PLACING_VERB, UnitStatement, stands_under_condition

_LONGEST_QUOTE = 200
_FACTORS = r"[0-9]{1,2}(?:[-–][0-9]{1,2}){1,3}"
_FACTORS_AFTER = re.compile(rf" \((?:an? )?({_FACTORS})\)")
_NUMBERED_UNIT = re.compile(r"\b[0-9]{1,3}(?:st|nd|rd|th) (?P<kind>[A-Z]\w+)")
_PLACED_NEXT = re.compile(rf"(?: [A-Z]\w+| \([^()]*\)| should| must| is| will)* {PLACING_VERB.pattern}")


class _PlacedStatement(NamedTuple):
    statement: UnitStatement
    paragraph: LiveParagraph
    sentence: Sentence


@contradicted_mention.also_on(GameText)
def _find_other_setups(text: GameText, found: Check) -> Iterator[Finding]:
    """Each unit that no scenario puts where, or brings on when, the documents say."""
    by_subject: dict[tuple[Unit, str], list[_PlacedStatement]] = defaultdict(list)
    for paragraph in _list_setup_paragraphs(text):
        for sentence in split_sentences(paragraph.text):
            for statement in text.statements.read(sentence.text):
                by_subject[statement.unit, statement.column].append(
                    _PlacedStatement(statement, paragraph, sentence)
                )
    placements = _index_placements(text) if by_subject else {}
    for (unit, column), stated in by_subject.items():
        # Errata have the last word. Of several hexes, the game may have the scenario of only one.
        stated = [each for each in stated if each.paragraph.is_erratum] or stated
        placed = placements.get(unit.id, [])
        values = [each.statement.new for each in stated]
        if not placed or any(
            text.statements.has_value(*each, column, value) for each in placed for value in values
        ):
            continue
        statement, paragraph, sentence = stated[-1]
        if _is_in_game(text, statement):
            # The sentence that was read has blanks for what errata say is wrong.
            printed = paragraph.block.text[sentence.offset : sentence.end]
            yield found(
                'no scenario gives {unit} the {column} {value}, but the text says "{sentence}"',
                paragraph.at(sentence.offset),
                hint="`hexwright rules draft` writes the patch" if paragraph.is_erratum else None,
                related=[
                    (placement.origin.at(column), f"its row in {scenario.name}")
                    for scenario, placement in placed
                ],
                key=f"{unit.id} {column} {statement.new}",
                unit=unit.name,
                column=column,
                value=statement.new,
                sentence=shorten(" ".join(printed.split()), _LONGEST_QUOTE),
            )


def _is_in_game(text: GameText, statement: UnitStatement) -> bool:
    """Whether the game has the hex or the turn. If not, `unknown-mention` says so."""
    if statement.column == "hex":
        return bool(text.statements.locate(statement.new))
    return int(statement.new) <= (text.game.calendar.turns or int(statement.new))


def _list_setup_paragraphs(text: GameText) -> list[LiveParagraph]:
    if not text.is_all_read or not text.game.units:
        return []
    placing = [each for each in text.paragraphs if not each.is_example and PLACING_VERB.search(each.text)]
    return [each for each in placing if not stands_under_condition(each.document, each.block)]


def _index_placements(text: GameText) -> dict[str, list[tuple[Scenario, Placement]]]:
    """By a unit's id, each row that places it or a version of it, under any layers."""
    game = text.game
    by_row: dict[object, tuple[Scenario, Placement]] = {}
    for scenario in (*game.scenarios, *(game.rules.variants if game.rules else ())):
        for placement in scenario.placements:
            by_row.setdefault(
                (scenario.name, placement.unit, placement.where, placement.turn), (scenario, placement)
            )
    placements = defaultdict(list)
    for scenario, placement in by_row.values():
        placements[placement.unit.version_of or placement.unit.id].append((scenario, placement))
    return placements


@contradicted_mention.also_on(GameText)
def _find_other_factors(text: GameText, found: Check) -> Iterator[Finding]:
    """Each unit that has other factors in brackets after its name than any of its faces shows."""
    for paragraph in text.paragraphs if text.game.units else ():
        if not _FACTORS_AFTER.search(paragraph.text):
            continue
        for span, units in text.statements.units.find(paragraph.text):
            stated = _FACTORS_AFTER.match(paragraph.text, span.end)
            if stated is None:
                continue
            written, ids = stated[1].replace("–", "-"), {unit.id for unit in units}
            versions = [unit for unit in text.game.units.values() if (unit.version_of or unit.id) in ids]
            faces = [face.factors for unit in versions for face in unit.faces if face.factors]
            alike = [factors for factors in faces if factors.count("-") == written.count("-")]
            if alike and written not in alike:
                yield found(
                    "{unit} is a {factors} here, and a {other} in the game",
                    paragraph.at(span.start),
                    related=[(units[0].origin.at("factors"), "its row is here")],
                    unit=units[0].name,
                    factors=written,
                    other=alike[0],
                )


@unknown_mention.also_on(GameText)
def _find_unknown_units(text: GameText, found: Check) -> Iterator[Finding]:
    """Each unit such as "the 8th Rifles" that sets up or arrives, where the game has only other Rifles."""
    names = [name for unit in text.game.units.values() for name in (unit.name, *unit.aliases)]
    numbered = [match for name in names if (match := _NUMBERED_UNIT.search(name))]
    kinds, seen = {fold(match["kind"]) for match in numbered}, {fold(match[0]) for match in numbered}
    findings = []
    for paragraph in _list_setup_paragraphs(text):
        for sentence in split_sentences(paragraph.text):
            for match in _NUMBERED_UNIT.finditer(sentence.text):
                if fold(match["kind"]) not in kinds or fold(match[0]) in seen:
                    continue
                if _PLACED_NEXT.match(sentence.text, match.end()):
                    seen.add(fold(match[0]))
                    at, hint = paragraph.at(sentence.offset + match.start()), did_you_mean(match[0], names)
                    findings.append(found("the game has no unit '{unit}'", at, hint=hint, unit=match[0]))
    return fold_many(findings, "units", found)
