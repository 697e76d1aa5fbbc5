"""Word files, read from their XML: automatic numbering holds the section numbers, and converters drop it."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from lxml import etree

from hexwright.documents.formats.docx_numbering import WordNumbering
from hexwright.documents.formats.docx_styles import SWITCHED_ON, WordStyles
from hexwright.documents.formats.docx_white import has_backdrop, is_white_on_white
from hexwright.documents.formats.docx_xml import (
    find_inherited,
    find_setting,
    get_tag,
    parse_integer,
)
from hexwright.documents.formats.merged_cells import CellSpreader, SpanningCell
from hexwright.documents.formats.raised import raise_mark
from hexwright.documents.formats.struck import STRUCK, is_all_struck
from hexwright.documents.formats.typed_layout import lay_out_typed
from hexwright.documents.lines import LIST_INDENT, LONGEST_CELL, TextLine, clean
from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.xml import Element, parse_markup
from hexwright.limits import ARCHIVE_ENTRIES, ENTRY_BYTES
from hexwright.model.section_numbers import NUMBER

_PARTS = ("document", "styles", "numbering", "footnotes", "endnotes")
_SIGNS_OF_DAMAGE = (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, EOFError, RuntimeError, ValueError)

_CHARACTER_TAGS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Struck-out revisions, settings, and the second copy that Word keeps of each text box.
_UNSEEN_TAGS = ("del", "moveFrom", "pPr", "rPr", "Fallback", "txbxContent")
_STRUCK_SETTINGS = ("strike", "dstrike", "vanish")
_SECTION_LABEL = re.compile(rf"[\[(]?{NUMBER}[.)\]]?")
_HEADING_STYLE = re.compile("title|heading (?P<level>[1-9])")
# Outline levels count from 0, and this one is plain text.
_BODY_OUTLINE_LEVEL = 9


def read_docx(data: bytes, name: str) -> list[TextLine]:
    """The lines of the body, and then of the footnotes and endnotes. Raises FindingError if it is damaged."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            ARCHIVE_ENTRIES.enforce(len(archive.infolist()), Source(name))
            body, styles, numbering, *notes = (read_part(archive, part, name) for part in _PARTS)
    except _SIGNS_OF_DAMAGE as error:
        raise FindingError(
            malformed_file(
                "this is not a Word file, or it is damaged: {reason}", Source(name), reason=str(error)
            )
        ) from None
    if len(body) == 0:
        raise FindingError(malformed_file("this archive holds no Word document", Source(name)))
    reader = _WordReader(styles, numbering, is_page_white=not has_backdrop(body))
    lines = chain.from_iterable(map(reader.read_lines, (body, *notes)))
    return [line for line in lines if line.text or line.figure]


def read_part(archive: zipfile.ZipFile, part: str, name: str) -> Element:
    """The root of one of the archive's XML files, or an empty element if it has no such file."""
    for entry in archive.infolist():
        # Word on the web saves document2.xml.
        if re.fullmatch(rf"word/{part}[0-9]?\.xml(\.rels)?", entry.filename):
            ENTRY_BYTES.enforce(entry.file_size, Source(name, where=entry.filename))
            return parse_markup(archive.read(entry))
    return etree.Element("absent")


@dataclass
class _ParagraphContent:
    """The visible text of one paragraph, in pieces, and the text boxes that are anchored in it."""

    is_struck: Callable[[Element], bool]  # asked of each run
    pieces: list[str] = field(default_factory=list)
    all_bold: bool = True
    text_boxes: list[Element] = field(default_factory=list)

    def gather(self, parent: Element, bold: bool = False) -> None:
        """Add the visible text and the text boxes under an element. `t` is text, and `r` a run of it."""
        for element in parent:
            tag = get_tag(element)
            if tag == "t":
                self._add((element.text or "").replace("\n", " "), bold)
            elif tag in _CHARACTER_TAGS:
                self._add(_CHARACTER_TAGS[tag], bold)
            elif tag == "txbxContent":
                self.text_boxes.append(element)
            elif tag == "r" and self.is_struck(element):
                self.pieces.append(_mark_struck_run(element))
            elif tag == "r":
                self._add_run(element)
            elif tag not in _UNSEEN_TAGS:
                self.gather(element, bold)

    def _add_run(self, run: Element) -> None:
        start = len(self.pieces)
        self.gather(run, find_setting(run, "rPr/b") in SWITCHED_ON)
        is_lifted = parse_integer(find_setting(run, "rPr/position"), 0) > 0
        if start and (is_lifted or find_setting(run, "rPr/vertAlign") == "superscript"):
            self.pieces[start:] = [raise_mark("".join(self.pieces[start:]))]

    def _add(self, piece: str, bold: bool) -> None:
        self.pieces.append(piece)
        if piece.strip() and not bold:
            self.all_bold = False


def _mark_struck_run(run: Element) -> str:
    """What stands in for a run that is struck or hidden: a mark, or a space if it holds only that."""
    text = "".join(element.text or "" for element in run.iterfind("{*}t"))
    return STRUCK if text.strip() else text


class _WordReader:
    def __init__(self, styles: Element, numbering: Element, is_page_white: bool) -> None:
        self._is_page_white = is_page_white
        self._styles = WordStyles(styles)
        self._numbering = WordNumbering(numbering)
        self._paragraph_count = 0
        self._line_count = 0
        self._table_count = 0
        self._row_above: tuple[str, ...] = ()

    def read_lines(self, parent: Element) -> Iterator[TextLine]:
        for element in parent:
            tag = get_tag(element)
            if tag == "p":
                yield from self._read_paragraph(element)
            elif tag == "tr":
                yield from self._read_row(element)
            elif tag == "tbl":
                self._table_count += 1
                yield from self.read_lines(element)
            elif tag not in _UNSEEN_TAGS:
                yield from self.read_lines(element)

    def _read_row(self, element: Element) -> list[TextLine]:
        """One line for a row of data, or the cells' own lines where the table only lays out the page."""
        lines: list[TextLine] = []
        cells = []
        table, above = self._table_count, self._row_above
        for cell in element.iterfind("{*}tc"):
            cell_lines = list(self.read_lines(cell))
            lines += cell_lines
            cells.append(" ".join(f"{line.marker} {line.text}" for line in cell_lines))
        self._row_above = _spread_row(element, cells, above)
        if not lines:
            return lines
        if len(cells) > 1 and max(map(len, cells)) <= LONGEST_CELL:
            lines = [TextLine("", where=lines[0].where)]
            lines[0].set_cells(cells)
        elif any(line.table for line in lines):
            return lines  # The cell frames another table.
        for line in lines:
            line.table = table
        lines[0].spread = self._row_above
        return lines

    def _read_paragraph(self, paragraph: Element) -> Iterator[TextLine]:
        """The paragraph's lines, and then those of its text boxes. It moves the automatic numbering on."""
        styles = self._styles.list_lineage(find_setting(paragraph, "pPr/pStyle"))
        content = _ParagraphContent(self._is_struck)
        content.gather(paragraph)
        text = "".join(content.pieces)
        if text.strip():
            self._paragraph_count += 1
        where = f"paragraph {max(1, self._paragraph_count)}"
        heading = _find_heading_level(paragraph, styles)

        marker, depth = self._numbering.count_paragraph(paragraph, styles)
        if is_all_struck(text):
            marker = ""
        elif marker and (heading or _SECTION_LABEL.fullmatch(marker)):
            # It numbers a section, not an item.
            text = f"{marker} {text}"
            marker = ""
        for part in filter(clean, text.split("\n")):
            line = TextLine(clean(part), where=where, heading=heading, bold=content.all_bold, marker=marker)
            line.indent = LIST_INDENT * depth
            self._line_count += 1
            if "\t" in part or "   " in part:
                line.layout = lay_out_typed(part, self._line_count)
            yield line
            if marker:
                # The item's other lines hang under its first.
                marker = ""
                depth += 1

        if not text.strip() and not content.text_boxes and _holds_picture(paragraph):
            yield TextLine("", where=where, figure=True)
        for box in content.text_boxes:
            yield from self.read_lines(box)

    def _is_struck(self, run: Element) -> bool:
        if self._is_page_white and is_white_on_white(run, self._styles.list_holders(run)):
            return True
        return not self._styles.list_switched_on(run).isdisjoint(_STRUCK_SETTINGS)


def _spread_row(row: Element, texts: list[str], above: tuple[str, ...]) -> tuple[str, ...]:
    """The text in each column of a row. A cell that is merged with the one above has that one's text."""
    column = parse_integer(find_setting(row, "trPr/gridBefore"), 0)
    cells = [SpanningCell("", column)] if column else []
    for cell, text in zip(row.iterfind("{*}tc"), texts, strict=True):
        is_merged_up = find_setting(cell, "tcPr/vMerge") in ("", "continue") and column < len(above)
        width = parse_integer(find_setting(cell, "tcPr/gridSpan"), 1)
        cells.append(SpanningCell(above[column] if is_merged_up else text, width))
        column += width
    return CellSpreader().spread(cells)


def _holds_picture(paragraph: Element) -> bool:
    return any(get_tag(element) in ("drawing", "pict") for element in paragraph.iter())


def _find_heading_level(paragraph: Element, styles: list[Element]) -> int:
    """The level from 1, or 0 for a paragraph that is no heading."""
    for style in styles:
        if named := _HEADING_STYLE.fullmatch((find_setting(style, "name") or "").lower()):
            return int(named["level"] or 1)
    outline_level = parse_integer(find_inherited([paragraph, *styles], "pPr/outlineLvl"), _BODY_OUTLINE_LEVEL)
    # Plain text wraps round to 0.
    return (outline_level + 1) % (_BODY_OUTLINE_LEVEL + 1)
