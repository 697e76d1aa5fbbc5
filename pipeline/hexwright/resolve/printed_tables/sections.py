"""The part of a document that `sheet` names."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hexwright.documents.lines import TextLine
from hexwright.documents.tables import ListHeadingTest, NamedTable, PrintedBook, read_book
from hexwright.documents.tables.rows import PrintedRow
from hexwright.documents.tables.sheets import locate_line, make_sheet
from hexwright.documents.tables.titles import PrintedTitle
from hexwright.findings import FindingError, Source
from hexwright.findings.hints import did_you_mean
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables.sheet import TableSheet
from hexwright.formats.tables.workbook import which_sheet
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.setup_lists.phrases import parse_stage, parse_turn

_MOST_LISTED = 8
# A document's list has a line such as "0101: Guards", or one with factors.
_LIKE_LIST = re.compile(r": |[0-9]{3}|[0-9]-[0-9]")


class PrintedSection(NamedTuple):
    file: str
    name: str
    at: Source  # of its title
    tables: list[TableSheet]
    table_names: list[str]  # of each of them alone
    lines: list[TextLine]  # all that is in no table


def is_list_heading(text: str) -> bool:
    """Whether a title is one that a set-up list has within it, such as `Turn 2` or `Blue set-up`."""
    stage = parse_stage(text)
    return bool(parse_turn(text) or (stage and stage.owner))


def open_section(
    sources: SourceFiles, name: str, spec: TableSpec, goes_on: ListHeadingTest = is_list_heading
) -> PrintedSection | None:
    """The section of the located file `name`, or None once it is reported that there is none."""
    key = (name, spec.encoding)
    if key not in sources.books:
        findings = sources.diagnostics.findings
        sources.books[key] = sources.read(
            name, partial(read_book, name=name, findings=findings, encoding=spec.encoding)
        )
    if sources.books[key] is None:
        return None
    return sources.read(
        name, lambda _: find_section(sources.books[key], spec.sheet, spec.at("sheet"), goes_on)
    )


def find_section(
    book: PrintedBook, wanted: str | None, at: Source, goes_on: ListHeadingTest = is_list_heading
) -> PrintedSection:
    """The section with this title, or else the table of this name. Raises FindingError if unsure."""
    if wanted is None:
        return _take_only_table(book, at)
    titles = book.find_titles(wanted)
    if not titles and (table := book.find_table(wanted)):
        return _make_table_section(book, table)
    sections = [make_section(book, title, goes_on) for title in titles]
    # The contents, and a rule that only points to the charts, have the same title as the table.
    full = [section for section in sections if section.tables] or list(filter(_has_list, sections))
    match _drop_inner(full) or sections[:1]:
        case [only]:
            return only
        case []:
            raise _refuse_unknown(book, wanted, at)
        case several:
            numbers = {locate_line(book.file, title.line): title.number for title in titles}
            names = [
                f"{numbers[one.at]} {one.name}" if numbers[one.at] else [*one.table_names, one.name][0]
                for one in several
            ]
            raise refuse_several(book.file, wanted, names, at, [one.at for one in several])


def make_section(
    book: PrintedBook, title: PrintedTitle, goes_on: ListHeadingTest = is_list_heading
) -> PrintedSection:
    """A title's section. Its tables that have one header are made one, with a row for the title of each."""
    if is_list_heading(title.name):
        goes_on = _heads_no_other_list(title.name, goes_on)
    alike: dict[tuple[str, ...], list[NamedTable]] = {}
    for table in book.list_tables_under(title, goes_on):
        alike.setdefault(tuple(table.table.rows[0].cells), []).append(table)
    name = title.short_name or title.number
    sheets = [_join_tables(book.file, name, tables, title) for tables in alike.values()]
    names = [tables[0].name for tables in alike.values()]
    at = locate_line(book.file, title.line)
    return PrintedSection(book.file, name, at, sheets, names, book.list_lines_under(title, goes_on))


def _heads_no_other_list(name: str, goes_on: ListHeadingTest) -> ListHeadingTest:
    """The test for a part of a list: `Red set-up` ends `Blue set-up`, and `Turn 3` ends `Turn 2`."""
    parse = parse_turn if parse_turn(name) else parse_stage
    return lambda text: goes_on(text) and not parse(text)


def _join_tables(file: str, name: str, tables: Sequence[NamedTable], title: PrintedTitle) -> TableSheet:
    first = tables[0].table
    rows = first.rows[:1]
    for table in tables:
        own = table.nearest_title
        if len(tables) > 1 and own and own is not title:
            rows.append(PrintedRow([own.name] + [""] * (len(first.groups) - 1), own.line))
        rows += table.table.rows[1:]
    return make_sheet(file, tables[0].name if len(tables) == 1 else name, rows, first.groups)


def _make_table_section(book: PrintedBook, table: NamedTable) -> PrintedSection:
    sheet = make_sheet(book.file, table.name, table.table.rows, table.table.groups)
    return PrintedSection(book.file, table.name, sheet.at(0), [sheet], [table.name], [])


def _has_list(section: PrintedSection) -> bool:
    return any(_LIKE_LIST.search(line.text) for line in section.lines)


def _drop_inner(sections: list[PrintedSection]) -> list[PrintedSection]:
    """The sections, less each whose tables a later one has too, as a heading does that a caption repeats."""
    kept = []
    for place, section in enumerate(sections):
        inner = [later for later in sections[place + 1 :] if later.tables]
        if not any(later.table_names[0] in section.table_names for later in inner):
            kept.append(section)
    return kept


def _take_only_table(book: PrintedBook, at: Source) -> PrintedSection:
    if len(book.tables) == 1:
        return _make_table_section(book, book.tables[0])
    wording = "{file} has {count} tables, and none is named"
    hint = f"add `sheet:` with a caption or a heading; `hexwright tables {book.file}` lists them"
    raise FindingError(which_sheet(wording, at, hint=hint, file=book.file, count=len(book.tables)))


def _refuse_unknown(book: PrintedBook, wanted: str, at: Source) -> FindingError:
    names = [table.name for table in book.tables] + [
        title.short_name for title in book.titles if title.is_sure
    ]
    hint = did_you_mean(wanted, list(dict.fromkeys(filter(None, names))))
    hint = "; ".join(filter(None, (hint, f"`hexwright tables {book.file}` lists its tables")))
    wording = "{file} has no caption or heading '{sheet}'"
    return FindingError(which_sheet(wording, at, hint=hint, file=book.file, sheet=wanted))


def refuse_several(
    file: str, wanted: str, names: Sequence[str], at: Source, places: Sequence[Source]
) -> FindingError:
    return FindingError(
        which_sheet(
            "'{sheet}' heads {count} tables or lists in {file}",
            at,
            hint=f"name one of them: {'; '.join(names[:_MOST_LISTED])}",
            related=[(place, "one is here") for place in places[:_MOST_LISTED]],
            sheet=wanted,
            count=len(names),
            file=file,
        )
    )


def refuse_empty(section: PrintedSection, at: Source) -> FindingError:
    return FindingError(
        which_sheet(
            "no table or list is found under '{sheet}' in {file}",
            at,
            hint=f"a picture cannot be read; `hexwright tables {section.file}` lists what can",
            related=[(section.at, "the heading is here")],
            sheet=section.name,
            file=section.file,
        )
    )
