"""Columns that are read as properties, but hold what a lacking column would."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.reading import ReadColumn, TableReading
from hexwright.model.game import Game
from hexwright.resolve.mentions import NameSearch
from hexwright.resolve.tables.header import fold_heading


@check("unmapped-column", "warning", Input.FILE)
def unmapped_column() -> None:
    """A column is read as a property, but holds what belongs in a column that the table lacks.

    Its values are the game's nations, say, or look like factors or turns. As a mere property it gives no
    unit its nation, and a rule about that nation would pass untried. Change the heading, or map it under
    `columns`. If it is meant as a property, list it under `properties`.

    Example:
        == units.csv
      - id,Country,factors
      + id,nation,factors
        guards,Arland,4-4
        rifles,Arland,3-4
        lancers,Korsk,3-6
    """


# These are properties, and yet have a meaning of their own.
_KNOWN_PROPERTIES = ("reduced_name", "hidden", "facing", "range", "land", "confidence")


def find_unmapped_columns(game: Game, mentions: NameSearch) -> Iterator[Finding]:
    if not any(table.properties for table in game.tables):
        return
    # Imported here, since a game with no column of its own needs none of it.
    from hexwright.checks.plausibility.column_values import ColumnJudge, OwnColumn

    judge = ColumnJudge(game)
    uses_by_sheet = defaultdict(list)
    for table in game.tables:
        # The properties of a table that was imported are those of its module.
        if table.sheet and not (game.base and table.fields.keys() & {"piece", "ref"}):
            uses_by_sheet[table.file, table.sheet.name].append(table)
    for uses in uses_by_sheet.values():
        taken: set[str] = set()
        for table, column in _list_own_columns(uses):
            cells = table.list_cells(column)
            if not cells:
                continue
            own = OwnColumn(fold_heading(column.name), cells, table)
            guess = judge.guess_field(own, uses, taken)
            # A rule that reads the column shows that it is meant.
            if guess and not mentions.is_in_rules(column.name):
                taken.add(guess.field)
                mapping = f"`columns: {{{guess.field}: {column.name}}}`"
                yield unmapped_column(
                    "the column '{heading}' is read as a property, but seems to hold {contents}",
                    table.locate(table.header, column),
                    hint=guess.advice
                    or f"head it '{guess.field}', or add {mapping} where game.yaml names this table; "
                    f"if it is meant, add `properties: [{column.name}]`",
                    heading=column.name,
                    contents=guess.contents,
                    column=guess.field,
                )


def _list_own_columns(uses: Sequence[TableReading]) -> Iterator[tuple[TableReading, ReadColumn]]:
    """The properties that no use of a sheet explains. One file may be both the units and a set-up."""
    explained: set[int] = set()
    for table in uses:
        for column in table.fields.values():
            explained.update(column.columns)
        for column in table.properties.values():
            if column.is_stated or fold_heading(column.name) in _KNOWN_PROPERTIES:
                explained.update(column.columns)
    for table in uses:
        for column in table.properties.values():
            if not explained.issuperset(column.columns):
                explained.update(column.columns)
                yield table, column
