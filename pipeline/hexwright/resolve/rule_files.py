"""A combat table, or an entry under `tables`, may name a file.

It is read as if its rows had been written out in game.yaml, so layers can patch its cells, and each mistake
is reported at its own cell.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, Items, Node, Text, entries, items, list_items, text
from hexwright.formats.yaml import duplicate_id
from hexwright.model.table_spec import TableSpec
from hexwright.resolve.tables.grids import CellGrid, read_cell_grid, transpose
from hexwright.resolve.validate import invalid_value, validate

_NO_RESULT = "-"
_WORD_FOR_ROLL = re.compile(r"\W*(modified\W+)?(roll|die|dice|dr\b|\d*d\d)", re.IGNORECASE)
_WORD_FOR_COLUMN = re.compile(r"\W*(combat\W+)?(odds|ratio|diff|attack|strength|column)", re.IGNORECASE)
_WORD_FOR_NOTES = re.compile(r"(note|comment|remark)s?", re.IGNORECASE)
_DASHED_PAIR = re.compile(r"(?P<first>[0-9.]+) ?[-–] ?(?P<second>[0-9.]+)")

# Adds a table's rows to its entry. False once it is reported that it cannot.
_GridWriter = Callable[[SourceFiles, CellGrid, Entries], bool]


@check("empty-result", "warning", Input.RULE)
def empty_result() -> None:
    """A cell of a combat table is empty.

    It is taken to mean no effect. Write `-` there if that is meant.

    Example:
        == game.yaml
        factors: [combat, move]
        combat: {table: crt.csv}
        == crt.csv
        Roll,1:1,2:1
      - 1-3,AR,
      + 1-3,AR,-
        4-6,DR,DE
    """


def expand_rule_files(sources: SourceFiles, tree: Entries) -> None:
    """Put the rows of each table that is in a file in the place of its name. An unread one is cut out."""
    for key in ("combat", "tables"):
        if key in tree:
            _expand_within(sources, tree, key, (key,))
    layers = tree.get("layers")
    for layer in layers.values() if isinstance(layers, Entries) else ():
        patches = layer.get("patches") if isinstance(layer, Entries) else None
        for patch in list_items(patches) if patches else ():
            if isinstance(patch, Entries):
                for key in [key for key in ("old", "new") if key in patch]:
                    _expand_within(sources, patch, key, _read_patch_path(patch))


def _read_patch_path(patch: Entries) -> tuple[str, ...]:
    written = patch.get("add") or patch.get("replace") or patch.get("remove") or ""
    keys = written.split("/") if isinstance(written, str) else map(str, written)
    return tuple(key.strip().lower() for key in keys)


def _expand_within(sources: SourceFiles, holder: Entries, key: str, path: tuple[str, ...]) -> None:
    """Expand the tables in `holder[key]`, which is the value at `path` in game.yaml."""
    value = holder[key]
    match path:
        case ("combat", "table") | ("combat", "tables", _):
            _expand(sources, holder, key, _write_out_combat_table)
        case ("tables", _):
            _expand(sources, holder, key, _write_out_lookup)
        case ("combat",) | ("combat", "tables") | ("tables",) if isinstance(value, Entries):
            for inner_key in list(value):
                _expand_within(sources, value, inner_key, (*path, inner_key.lower()))


def _expand(sources: SourceFiles, holder: Entries, key: str, write_out: _GridWriter) -> None:
    written = holder[key]
    if isinstance(written, Text) and written:
        written = entries([("file", written)], written.source)
    if not isinstance(written, Entries) or "file" not in map(str.lower, written):
        return
    file_keys = TableSpec.spellings()
    of_file = entries([pair for pair in written.items() if pair[0].lower() in file_keys], written.source)
    entry = entries([pair for pair in written.items() if pair[0] not in of_file], written.source)
    spec = validate(TableSpec, of_file, sources.diagnostics.findings, set())
    grid = read_cell_grid(sources, spec) if spec else None
    if grid and write_out(sources, grid, entry):
        holder[key] = entry
    else:
        del holder[key]
        sources.diagnostics.leave_out("tables", key)


def _write_out_combat_table(sources: SourceFiles, grid: CellGrid, entry: Entries) -> bool:
    rolls = entry.pop("rolls", None)
    if rolls is not None and str(rolls).lower() not in ("down", "across"):
        sources.diagnostics.report(invalid_value("`rolls` should be down or across", rolls.source))
        return False
    grid = _put_rolls_first(grid)
    if str(rolls).lower() == "across" or (rolls is None and _are_rolls_across(grid)):
        grid = transpose(grid)
    (_corner, *headings), *body = grid
    entry["columns"] = items(headings, headings[0].source)
    rows = [(roll, items(_fill_empty_results(sources, results), roll.source)) for roll, *results in body]
    return _add_rows(sources, entry, rows)


def _put_rolls_first(grid: CellGrid) -> CellGrid:
    """The table with its column of rolls at the left, and without a repeat of that or a column of notes."""
    first, *others = transpose(grid)
    results: CellGrid = []
    for column in others:
        heading, *cells = column
        is_of_rolls = bool(_WORD_FOR_ROLL.match(heading))
        if _WORD_FOR_NOTES.fullmatch(heading) or (is_of_rolls and cells == first[1:]):
            continue
        if is_of_rolls and not _WORD_FOR_ROLL.match(first[0]):
            results.insert(0, first)
            first = column
        else:
            results.append(column)
    return transpose([first, *results]) if results else grid


def _fill_empty_results(sources: SourceFiles, results: Sequence[Text]) -> Iterator[Text]:
    if empty := [result for result in results if not result]:
        wording = "{count} {count:result is|results are} missing here, and taken to be no effect"
        sources.diagnostics.report(empty_result(wording, empty[0].source, count=len(empty)))
    for result in results:
        yield result or text(_NO_RESULT, result.source)


def _are_rolls_across(grid: CellGrid) -> bool:
    """Whether the odds stand down the first column. The headings tell, or else the corner does."""
    (corner, *across), *body = grid
    down = [row[0] for row in body]
    for is_like_a_column in (_is_like_odds, _is_signed):
        is_down, is_across = any(map(is_like_a_column, down)), any(map(is_like_a_column, across))
        if is_down != is_across and (is_like_a_column is _is_like_odds or not _WORD_FOR_ROLL.match(corner)):
            return is_down
    return bool(_WORD_FOR_COLUMN.match(corner))


def _is_like_odds(heading: str) -> bool:
    """Whether it cannot be a roll. 1-2 may be one, but 1-1 and 2-1 may not."""
    pair = _DASHED_PAIR.fullmatch(heading)
    if pair and pair["second"] == "1" and pair["first"] != "0":
        return True
    return ":" in heading or "%" in heading


def _is_signed(heading: str) -> bool:
    return heading.startswith("+")


def _write_out_lookup(sources: SourceFiles, grid: CellGrid, entry: Entries) -> bool:
    """A column for each input and one of results; or else the last input's bands across the top.

    With no `by`, the first column is the only input, and may be any number or any word that it lists.
    """
    header, *body = grid
    by = entry.get("by")
    if by is None:
        by = entry["by"] = _infer_inputs(grid)
    count = len(by) if isinstance(by, Entries) else 1
    has_columns = len(header) != count + 1 or (count > 1 and _is_band_of_last_input(header[count - 1], by))
    key_count = count - 1 if has_columns else count
    if not 1 <= key_count < len(header):
        sources.diagnostics.report(
            invalid_value(
                "the table has {width} columns, and `by` has {count} {count:input|inputs}",
                header[0].source,
                hint="give it a column for each input and one of results, or the last input across the top",
                width=len(header),
                count=count,
            )
        )
        return False
    if has_columns:
        entry["columns"] = items(header[key_count:], header[key_count].source)
    rows = []
    for row in body:
        at: Source = row[0].source
        key = text(", ".join(filter(None, row[:key_count])), at)
        rows.append((key, items([cell or text(_NO_RESULT, cell.source) for cell in row[key_count:]], at)))
    return _add_rows(sources, entry, rows)


def _is_band_of_last_input(heading: str, by: Node) -> bool:
    """Whether a heading is one of the last input's values, and so not the name of its column."""
    if not isinstance(by, Entries) or heading.lower() in map(str.lower, by):
        return False
    *_, domain = by.values()
    words = [word.lower() for word in domain if isinstance(word, Text)] if isinstance(domain, Items) else []
    return heading.lower() in words or any(map(str.isdigit, heading))


def _infer_inputs(grid: CellGrid) -> Entries:
    (corner, *across), *body = grid
    names = [name.strip() for name in re.split(r"[\\/]", corner)]
    axes = [(names[0] or "row", [row[0] for row in body])]
    if len(across) > 1:
        axes.append((names[-1] if len(names) > 1 else "column", across))
    return entries([(name, _infer_domain(bands, corner.source)) for name, bands in axes], corner.source)


def _infer_domain(bands: Sequence[Text], at: Source) -> Node:
    """The whole numbers from the least that is named to the most, any number, or else the words."""
    bands = [band for band in bands if band.lower() != "otherwise"]
    if not bands or not all(re.search("[0-9]", band) for band in bands):
        return items(bands, at)
    joined = " | ".join(bands)
    if re.search(r"[:/½]|[0-9]\.[0-9]", joined):
        return text("number", at)
    numbers = [int(number) for number in re.findall(r"(?:(?<![0-9] )(?<![0-9])-)?[0-9]{1,9}", joined)]
    # A band such as "under 3" or "over 9" lies wholly beyond the number that it names.
    is_open_below = bool(re.search(r"<(?!=)|under|below|less than", joined, re.IGNORECASE))
    is_open_above = bool(re.search(r">(?!=)|over|above|more than", joined, re.IGNORECASE))
    return text(f"{min(numbers) - is_open_below} to {max(numbers) + is_open_above}", at)


def _add_rows(sources: SourceFiles, entry: Entries, rows: Sequence[tuple[Text, Node]]) -> bool:
    """Put the rows in the entry. False once it is reported that one has no heading, or that of another."""
    by_heading: dict[str, Node] = {}
    for heading, results in rows:
        if not heading:
            sources.diagnostics.report(invalid_value("this row has no heading", heading.source))
            return False
        if heading in by_heading:
            related = [(by_heading[heading].source, "it is first given here")]
            sources.diagnostics.report(
                duplicate_id("the row '{row}' is given twice", heading.source, related=related, row=heading)
            )
            return False
        by_heading[heading] = results
    entry["rows"] = entries(by_heading.items(), entry.source)
    return True
