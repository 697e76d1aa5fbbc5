"""How to read a printed order of battle."""

import re
from collections.abc import Iterator

from hexwright.documents.tables.rows import PrintedRow
from hexwright.documents.tables.sheets import make_sheet
from hexwright.formats.tables.footnotes import drop_raised_marks
from hexwright.formats.tables.sheet import TableSheet
from hexwright.resolve.printed_tables.mapping import GROUP_COLUMN, PrintedMapping, UnreadCell
from hexwright.resolve.printed_tables.sections import PrintedSection
from hexwright.resolve.setup_lists.brackets import cut_at
from hexwright.resolve.setup_lists.phrases import split_count

NAME_HEADINGS = (
    "(?:unit )?name",
    "unit|designation|unit designation",
    "formation|counter|leader",
    "title|label",
)
COUNT_HEADING = "count|qty|quantity|copies|number|no|#|(?:number |total )?available"
_HEADINGS = {
    "id": "(?:unit )?id",
    "nation": "nation(?:ality)?|country",
    "type": "(?:unit )?type|arm|branch",
    "size": "(?:unit )?size|echelon",
    "count": COUNT_HEADING,
    "reduced": r"(?:.* )?(?:reduced|back|reverse|flipped)(?: side| strength| factors)?",
}
FACTORS_HEADING = r"factors|values|ratings|(?:.* )?(?:full|front)(?: side| strength| factors)?|a d m"
# The columns of single factors, in the order in which counters have them.
FIGURE_HEADINGS = (
    r"(?:.* )?(?:attack|att|atk|combat|strength|str|cf|cv)(?: factor| strength| value)?",
    r"(?:.* )?(?:defen[cs]e|def)(?: factor| strength| value)?",
    r"(?:.* )?(?:move(?:ment)?|ma|mp|mf)(?: factor| allowance| points)?",
)
_FIGURE = r"[(\[]?[0-9]{1,2}[)\]*]?"
FACTORS = rf"{_FIGURE}(?:[-–]{_FIGURE}){{1,3}}"
_LISTED_UNIT = re.compile(
    rf"(?P<name>.+?)(?:[:,]| [-–—])? (?P<open>\()?(?P<factors>{FACTORS})"
    rf"(?:(?: ?/ ?|[,;] reduced | \(reduced )(?P<reduced>{FACTORS}))?\)?(?:,? (?P<type>[^\W\d][\w -]*))?\)?"
)
_LIST_HEADER = ["name", "factors", "reduced", "type", "count"]
_MOST_HEADING_WORDS = 5
_NO_FACE = re.compile(r"[-–—]+|none|nil|no|n/?a|blank|elim(?:inated|\.)?|destroyed|dead", re.IGNORECASE)


def map_units(mapping: PrintedMapping) -> None:
    """Read its columns by their usual headings, and make ids of the names if it has none."""
    mapping.guess("name", *NAME_HEADINGS)
    for field, pattern in _HEADINGS.items():
        mapping.guess(field, pattern)
    if not mapping.guess("factors", FACTORS_HEADING):
        figures = [column for pattern in FIGURE_HEADINGS for column in mapping.list_free(pattern)[:1]]
        whole = [column for column in mapping.list_free() if _are_factors(mapping.list_cells(column))]
        mapping.take("factors", whole[:1] or figures)
    for field in ("id", "name", "nation", "type", "size"):
        mapping.translate(field, _blank_dash)
    mapping.translate("count", lambda cell: _blank_dash(cell).strip("x× "))
    if any(re.search("[0-9]", cell) for cell in mapping.list_cells_of("reduced")):
        mapping.doubt("reduced", _doubt_worded_face)
    for field in ("factors", "reduced"):
        mapping.translate(field, _read_face, keeps_marks=True)
    if mapping.list_sources("id") is None and mapping.list_sources("name"):
        mapping.make_ids(["name"])


def _are_factors(cells: list[str]) -> bool:
    return 2 * sum(bool(re.fullmatch(FACTORS, cell)) for cell in cells) > len(cells)


def _read_face(cell: str) -> str:
    return "" if _NO_FACE.fullmatch(cell) else cell.replace("–", "-")


def _doubt_worded_face(cell: str) -> UnreadCell | None:
    """Words may only say that the unit has no second step."""
    if not re.search(r"[^\W\d]{3}", _read_face(cell)) or re.search(FACTORS, cell):
        return None
    return UnreadCell("factors, and is printed as it stands on a second step", "none", is_minor=True)


def _blank_dash(cell: str) -> str:
    return cell if cell.strip("-–—") else ""


def tabulate_unit_list(section: PrintedSection) -> TableSheet | None:
    """The units of a list such as `1st Armoured (7-4-8)`, as a table. None if it lists none."""
    rows = []
    heading = ""
    for line in section.lines:
        text = drop_raised_marks(line.text).removesuffix(".")
        label, _, rest = text.partition(": ")
        if units := list(_parse_units(rest)):
            rows += [PrintedRow([*cells, label], line) for cells in units]
        elif units := list(_parse_units(text)):
            rows += [PrintedRow([*cells, heading], line) for cells in units]
        elif re.search(FACTORS, text) and not line.text.endswith("."):
            rows.append(PrintedRow([text, "", "", "", "", heading], line))
        elif len(text.split()) <= _MOST_HEADING_WORDS:
            heading = text.removesuffix(":")
    if not any(row.cells[1] for row in rows):
        return None
    header = PrintedRow([*_LIST_HEADER, GROUP_COLUMN], rows[0].line)
    used = [any(column) for column in zip(*(row.cells for row in rows), strict=True)]
    header = header._replace(
        cells=[name if is_used else "" for name, is_used in zip(header.cells, used, strict=True)]
    )
    return make_sheet(section.file, section.name, [header, *rows])


def _parse_units(text: str) -> Iterator[list[str]]:
    """The cells of each unit on a line, or nothing unless all that it has are units."""
    if len(re.findall(FACTORS, text)) > 1:
        matches = [_LISTED_UNIT.fullmatch(part.text) for part in cut_at("[,;] (?:and )?| and | & ", text)]
    else:
        matches = [None]
    if not all(matches):
        matches = [_LISTED_UNIT.fullmatch(text)]
    for match in filter(None, matches):
        name, count = match["name"], ""
        if counted := split_count(name):
            name, count = counted.text, str(counted.number)
        if len(name.split()) <= _MOST_HEADING_WORDS + 1:
            factors, reduced = (_close_brackets(match[key] or "") for key in ("factors", "reduced"))
            yield [name, factors, reduced, match["type"] or "", count]


def _close_brackets(factors: str) -> str:
    """The factors with the bracket of `(4)-2` put back, or the one that ends `(4-2)` taken off."""
    if factors.count(")") <= factors.count("("):
        return factors
    return factors.removesuffix(")") if factors.endswith(")") else f"({factors}"
