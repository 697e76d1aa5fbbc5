"""The tables of a document or a workbook, each with what it seems to be, and how game.yaml would name it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hexwright.documents import SUFFIXES
from hexwright.documents.tables import PrintedBook, read_book
from hexwright.documents.tables.sheets import make_sheet
from hexwright.documents.tables.titles import PrintedTitle
from hexwright.findings import FindingError, Source
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables.sheet import TableSheet, spell_column
from hexwright.formats.tables.workbook import is_workbook, list_sheet_names
from hexwright.formats.text import read_bytes, read_text
from hexwright.formats.yaml_writer import Plain, write_inline
from hexwright.limits import WORKBOOK_BYTES
from hexwright.model.rows import Row, SetupRow, TerrainRow, UnitRow
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.printed_tables.kinds import TableKind, find_unheaded_factors, guess_kinds
from hexwright.resolve.printed_tables.opening import map_printed_table
from hexwright.resolve.printed_tables.sections import (
    PrintedSection,
    find_section,
    is_list_heading,
    make_section,
)
from hexwright.resolve.printed_tables.terrain import guess_kind
from hexwright.resolve.printed_tables.units import tabulate_unit_list
from hexwright.resolve.setup_lists.phrases import parse_stage
from hexwright.resolve.tables import open_sheet
from hexwright.resolve.tables.header import fold_heading

# A section is a list if so many lines are like "0101: ...", "Bardia (C4321): ..." or "Turn 2: ...".
_FEWEST_LISTED = 2
# A file is one list if this share of its lines are. The units may stand on the lines below them.
_SHARE_PLACING = 0.25
_PLACING_LINE = re.compile(
    r"[-•* ]*(?:(?:[\w '’.-]{1,30} \(|hex(?:es)? )?[A-Z]{0,2} ?[0-9]{2}\.?[0-9]{2}\)?(?:(?:,| or) \w+)*"
    r"|(?:game[- ])?turn [0-9]+\b[^:]{0,40}):",
    re.IGNORECASE,
)
# Under a title such as "Blue set-up", the unit may come first: "Guards: 0101", "Guards enter on Turn 2".
_UNIT_FIRST_LINE = re.compile(
    r"[^:.]{1,60}(?:: | (?:sets? up|starts?|deploys?) (?:in|at) | (?:enters?|arrives?) on )"
    r"(?:(?:hex |[\w '’.-]{1,30} \()?[A-Z]{0,2}[0-9]{4}\b|(?:game[- ])?turn [0-9]).{0,40}",
    re.IGNORECASE,
)
# After a unit's factors may come its type. More words than this are the rest of a sentence.
_LONGEST_TYPE = 3
_UNIT_ID = re.compile(r"(?:unit|piece|counter)[ _]?(?:id|name)", re.IGNORECASE)
_MODELS: dict[TableKind, type[Row]] = {"terrain": TerrainRow, "units": UnitRow, "setup": SetupRow}


class TableEntry(NamedTuple):
    """One way for game.yaml to name a table."""

    kind: TableKind
    keys: tuple[str, ...]  # that lead to it, such as ("combat", "table")
    entry: dict[str, Plain]  # `file`, `sheet` and whatever else it needs

    @property
    def yaml(self) -> str:
        """The line for game.yaml."""
        first, *inner = self.keys
        value: Plain = self.entry
        for key in reversed(inner):
            value = {key: value}
        return f"{first}: {write_inline(value)}"


class ListedTable(NamedTuple):
    name: str | None  # what `sheet` calls it; None for a file that is one table
    at: Source
    sheet: TableSheet | None  # with its header first; None for a set-up list
    rows: int
    uses: list[TableEntry]  # the likeliest first; at least one


def list_tables(path: Path, name: str, encoding: str | None = None) -> list[ListedTable]:
    """The tables and lists of a document, the sheets of a workbook, or the one table of a CSV file.

    `name` is what game.yaml calls the file. Raises FindingError if it cannot be read."""
    if path.suffix.lower() in SUFFIXES:
        return _list_printed(read_book(path, name, [], encoding)) or _list_whole_setup(path, name, encoding)
    data = read_bytes(path, name, WORKBOOK_BYTES)
    listed = []
    for sheet_name in list_sheet_names(data, name) if is_workbook(data) else [None]:
        sources = SourceFiles(path.parent)
        sheet = open_sheet(
            sources, TableSpec.model_construct(file=path.name, sheet=sheet_name, encoding=encoding)
        )
        if sheet is None:
            raise FindingError(sources.diagnostics.findings[-1])
        if len((sheet := replace(sheet, file=name).crop()).rows) > 1:
            listed.append(_describe_table(sheet))
    return listed


def _list_whole_setup(path: Path, name: str, encoding: str | None) -> list[ListedTable]:
    """The file as one set-up, if it is a text with no headings and most of its lines place units."""
    if path.suffix.lower() not in (".txt", ".md"):
        return []
    lines = [line for line in read_text(path, name, [], encoding).splitlines() if line.strip()]
    count = sum(bool(_PLACING_LINE.match(line)) for line in lines)
    if count < max(_FEWEST_LISTED, _SHARE_PLACING * len(lines)):
        return []
    use = TableEntry("setup", _choose_keys("setup", path.stem), {"file": name})
    return [ListedTable(None, Source(name, 1), None, count, [use])]


def _list_printed(book: PrintedBook) -> list[ListedTable]:
    listed = {}
    for named in book.tables:
        sheet = make_sheet(book.file, named.name, named.table.rows, named.table.groups)
        listed[named.table.start] = _describe_table(sheet)
    for title, section in _find_list_sections(book):
        if found := _describe_list(section, _name_section(book, title, section)):
            listed.setdefault(title.place, found)
    return [listed[place] for place in sorted(listed)]


def _describe_table(sheet: TableSheet) -> ListedTable:
    kinds = guess_kinds(sheet)
    if sheet.printed and kinds == ["terrain"] and any(guess_kind(row[0]) for row in sheet.rows[1:]):
        kinds.append("features")
    uses = []
    for kind in kinds:
        entry: dict[str, Plain] = {"file": sheet.file}
        if sheet.name:
            entry["sheet"] = sheet.name
        if kind == "matrix":
            entry["matrix"] = "terrain"
        elif kind == "units" and not sheet.printed and (column := find_unheaded_factors(sheet)) is not None:
            entry |= {"header": "false", "columns": {"factors": spell_column(column)}}
        elif kind in _MODELS and not sheet.printed:
            entry |= _spell_out_mapping(sheet, _MODELS[kind])
        uses.append(TableEntry(kind, _choose_keys(kind, sheet.name or Path(sheet.file).stem), entry))
    return ListedTable(sheet.name, sheet.at(0), sheet, len(sheet.rows) - 1, uses)


def _spell_out_mapping(sheet: TableSheet, model: type[Row]) -> dict[str, Plain]:
    """The `columns` and `make_ids` that are guessed for a document, but that a workbook must be given."""
    _, spec = map_printed_table(sheet, TableSpec.model_construct(file=sheet.file), model, [])
    columns: dict[str, Plain] = {}
    for field in model.list_columns():
        headings = spec.columns[field].from_ if field in spec.columns and field != "adds" else ()
        keys = [model.synonyms.get(key, key) for key in map(fold_heading, headings)]
        if field == "unit" and len(headings) > 1:
            # Only a printed schedule has a column of units for each side.
            headings = tuple(heading for heading in headings if _UNIT_ID.fullmatch(heading))[:1]
        is_filled = any(any(_list_column(sheet, heading)) for heading in headings)
        if is_filled and keys != [field] and set(headings) <= set(sheet.rows[0]):
            columns[field] = headings[0] if len(headings) == 1 else list(headings)
    sides = [heading for heading in sheet.rows[0] if heading.lower() == "side"]
    if model is UnitRow and sides and "nation" not in spec.columns:
        columns["nation"] = sides[0]
    make_ids = list(spec.make_ids)
    if model is UnitRow and "id" in spec.columns and "name" not in spec.columns:
        [heading] = spec.columns["id"].from_
        ids = _list_column(sheet, heading)
        if len(set(ids)) < len(ids) or not all(ids):
            # It is what the counter prints, and each army has its own 5th.
            columns.pop("id", None)
            columns["name"] = heading
            make_ids = [field for field in ("nation", "type") if field in spec.columns] + ["name"]
    mapping: dict[str, Plain] = {"columns": columns, "make_ids": make_ids}
    return {key: value for key, value in mapping.items() if value}


def _list_column(sheet: TableSheet, heading: str) -> list[str]:
    header, *body = sheet.rows
    return [row[header.index(heading)] for row in body] if heading in header else []


def list_factor_names(sheet: TableSheet) -> list[str]:
    """The headings of an order of battle's columns of single figures, which are joined as its factors."""
    _, spec = map_printed_table(sheet, TableSpec.model_construct(file=sheet.file), UnitRow, [])
    headings = spec.columns["factors"].from_ if "factors" in spec.columns else ()
    return [heading.lower() for heading in headings] if len(headings) > 1 else []


def _choose_keys(kind: TableKind, name: str) -> tuple[str, ...]:
    if kind == "matrix":
        return "maps", "Main", "hexes"
    if kind in ("hexes", "hexsides", "places", "spaces"):
        return "maps", "Main", kind
    nested = {
        "combat": ("combat", "table"),
        "setup": ("scenarios", name, "setup"),
        "lookup": ("tables", name),
        "chart": ("charts", name),
    }
    return nested.get(kind, (kind,))


def _find_list_sections(book: PrintedBook) -> Iterator[tuple[PrintedTitle, PrintedSection]]:
    """The innermost sections that have lists, though not those that a list's own headings open."""
    outer = None
    for title in book.list_section_titles():
        section = make_section(book, title)
        if _count_placing_lines(section) < _FEWEST_LISTED and _count_listed_units(section) < _FEWEST_LISTED:
            continue
        if outer and section.lines[-1] not in outer[1].lines:
            yield outer
        elif (
            outer
            and (is_list_heading(title.name) or not (title.number or title.names_list))
            and _may_head_list(outer[0])
        ):
            continue
        outer = title, section
    if outer:
        yield outer


def _may_head_list(title: PrintedTitle) -> bool:
    """Whether it is more likely the title of one list than that of the book."""
    return title.names_list or (title.place > 0 and title.rank > 1)


def _count_placing_lines(section: PrintedSection) -> int:
    is_titled = parse_stage(section.name) is not None
    count = 0
    for line in section.lines:
        if _PLACING_LINE.match(line.text) or (is_titled and _UNIT_FIRST_LINE.fullmatch(line.text)):
            count += 1
    return count


def _count_listed_units(section: PrintedSection) -> int:
    sheet = tabulate_unit_list(section)
    if sheet is None:
        return 0
    sentences = sum(len(words.split()) > _LONGEST_TYPE for words in _list_column(sheet, "type"))
    count = len(sheet.rows) - 1 - sentences
    # Examples of play name units with their factors too.
    return count if 2 * count > len(section.lines) else 0


def _name_section(book: PrintedBook, title: PrintedTitle, section: PrintedSection) -> str:
    """Its title, with its number too if that is needed to tell it from another."""
    try:
        is_enough = find_section(book, section.name, section.at).at == section.at
    except FindingError:
        is_enough = False
    return section.name if is_enough else f"{title.number} {title.short_name}".strip()


def _describe_list(section: PrintedSection, name: str) -> ListedTable | None:
    entry: dict[str, Plain] = {"file": section.file, "sheet": name}
    if (count := _count_placing_lines(section)) >= _FEWEST_LISTED:
        return ListedTable(
            name, section.at, None, count, [TableEntry("setup", _choose_keys("setup", name), entry)]
        )
    sheet = tabulate_unit_list(section)
    if sheet is None:
        return None
    return ListedTable(name, section.at, sheet, len(sheet.rows) - 1, [TableEntry("units", ("units",), entry)])
