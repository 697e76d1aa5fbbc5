"""Single cells that are one slip from what the rest of their column holds."""

import re
from collections import Counter
from collections.abc import Iterator

from hexwright.art.vocabulary import is_known_size, is_known_type
from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import respell_whole_span
from hexwright.formats.tables.reading import ReadColumn, TableReading
from hexwright.model.game import Game
from hexwright.resolve.mentions import NameSearch
from hexwright.resolve.tables.misspellings import is_one_slip, may_misspell, misspelt_column


@check("misspelt-value", "warning", Input.SETUP)
def misspelt_value() -> None:
    """One cell is a slip away from what the rest of its column holds.

    It is a word such as `eltie` among `elite`, or factors with a letter for a digit, as in `4-O-4`. No rule
    about the right value would apply to that row. Words are compared in a unit's type, size and class, and in
    the columns of yours that a rule reads. It is also `none` or a dash under `reduced`, which gives the unit
    a second step that shows just that.

    Example:
        == units.csv
        id,nation,type
        guards,Arland,infantry
        rifles,Arland,infantry
      - lancers,Korsk,infantyr
      + lancers,Korsk,infantry
    """


# Shorter words are near each other by chance.
_SHORTEST_WORD = 5
# A column with more words than this holds names, and not sorts of things.
_MOST_SORTS = 60
_FIGURE_WITH_LETTER = re.compile(r"(?<!\w)[0-9]*[Ol][0-9]*(?!\w)")
# A game that uses such a letter has it on more counters than this.
_MOST_LETTERED = 2
_NOTHING = re.compile(r"none|no|nil|n/?a|[-–—]+", re.IGNORECASE)


def find_misspelt_values(game: Game, mentions: NameSearch) -> Iterator[Finding]:
    for table in game.tables:
        columns = [column for column in table.properties.values() if mentions.is_in_rules(column.name)]
        if table.contents == "units":
            columns += [table.fields[name] for name in ("type", "size", "class") if name in table.fields]
        for column in columns:
            yield from _find_stray_words(table, column, mentions)
        for name in ("factors", "reduced"):
            if table.contents == "units" and name in table.fields:
                yield from _find_letters_for_digits(table, table.fields[name])
        if table.contents == "units" and "reduced" in table.fields:
            yield from _find_words_for_nothing(table, table.fields["reduced"])
        yield from _find_stray_keys(table)


def _find_stray_words(table: TableReading, column: ReadColumn, mentions: NameSearch) -> Iterator[Finding]:
    """The words that stand once, and are one slip from a word that stands more often."""
    cells = table.list_cells(column)
    counts = Counter(map(str.casefold, cells.values()))
    if len(counts) > _MOST_SORTS:
        return
    usual_words = dict.fromkeys(text for text in cells.values() if counts[text.casefold()] > 1)
    for row, text in cells.items():
        if counts[text.casefold()] > 1:
            continue
        meant = next((usual for usual in usual_words if _misspells(text, usual)), None)
        if meant is None or is_known_type(text) or is_known_size(text) or mentions.is_anywhere(text):
            continue
        at = table.locate(row, column)
        yield misspelt_value(
            "only this row has the {column} '{text}', and others have '{meant}'",
            at,
            fix=respell_whole_span(text, meant, at),
            column=column.name,
            text=text,
            meant=meant,
        )


def _misspells(text: str, usual: str) -> bool:
    """Whether they differ by one slip in one long word. `Corps A` and `Corps B` are two things."""
    typed_words, usual_words = text.casefold().split(), usual.casefold().split()
    if len(typed_words) != len(usual_words):
        return False
    match [(typed, word) for typed, word in zip(typed_words, usual_words, strict=True) if typed != word]:
        case [(typed, word)] if len(word) >= _SHORTEST_WORD and (typed + word).isalpha():
            # An ending makes another word: `GuardA` and `GuardB`, or `Prussia` and `Prussian`.
            return is_one_slip(typed, word) and typed[:-1] != word[:-1] and typed[:-1] != word
    return False


def _find_letters_for_digits(table: TableReading, column: ReadColumn) -> Iterator[Finding]:
    cells = table.list_cells(column)
    lettered = {row: text for row, text in cells.items() if any(map(str.isalpha, text))}
    if len(lettered) > _MOST_LETTERED or len(cells) <= 2 * len(lettered):
        return
    for row, text in lettered.items():
        if _FIGURE_WITH_LETTER.search(text):
            meant = text.replace("O", "0").replace("l", "1")
            yield misspelt_value(
                "'{text}' seems to have a letter for a digit",
                table.locate(row, column),
                hint=f"did you mean '{meant}'?",
                text=text,
            )


def _find_words_for_nothing(table: TableReading, column: ReadColumn) -> Iterator[Finding]:
    """One finding for the column, since a maker who writes one such cell writes many."""
    for row, text in table.list_cells(column).items():
        if _NOTHING.fullmatch(text):
            yield misspelt_value(
                "'{text}' is read as the factors of a second step",
                table.locate(row, column),
                hint="leave the cell empty for each unit that has one step",
                text=text,
            )
            return


def _find_stray_keys(table: TableReading) -> Iterator[Finding]:
    """The properties such as `trun` that only rows without a `turn` have, as one row of JSON may."""
    for column in table.properties.values():
        for field in table.fields.values():
            if column.is_stated or not may_misspell(column.name.casefold(), field.name):
                continue
            cells = table.list_cells(column)
            if cells and cells.keys().isdisjoint(table.list_cells(field)):
                yield misspelt_column(
                    "the column '{heading}' looks like '{column}'",
                    table.locate(min(cells), column),
                    hint=f"mend it, or add `properties: [{column.name}]` where game.yaml names this table",
                    severity="warning",
                    heading=column.name,
                    column=field.name,
                )
