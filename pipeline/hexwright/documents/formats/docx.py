"""Word files, read from their XML: automatic numbering holds the section numbers, and converters drop it."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from lxml import etree

from hexwright.documents.lines import Line, as_row, clean
from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.limits import ARCHIVE_ENTRIES, ENTRY_BYTES
from hexwright.model.section_numbers import NUMBER

_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Struck-out revisions, settings, and the second copy that Word keeps of each text box.
_UNSEEN = ("del", "moveFrom", "pPr", "rPr", "Fallback", "txbxContent")
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))
_CELL_LENGTH = 600


def docx_lines(data: bytes, name: str) -> list[Line]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            ARCHIVE_ENTRIES.enforce(len(archive.infolist()), Source(name))
            parts = ("document", "styles", "numbering", "footnotes", "endnotes")
            body, styles, numbering, *notes = (_part(archive, part, name) for part in parts)
    except (
        zipfile.BadZipFile,
        zlib.error,
        etree.XMLSyntaxError,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        message = f"this is not a Word file, or it is damaged: {error}"
        raise FindingError(malformed_file(message, Source(name))) from None
    if not len(body):
        raise FindingError(malformed_file("this archive holds no Word document", Source(name)))
    reader = _Reader(styles, numbering)
    return [line for part in (body, *notes) for line in reader.lines(part) if line.text or line.figure]


def _part(archive: zipfile.ZipFile, part: str, name: str) -> Any:
    # Word on the web saves document2.xml.
    entry = next(
        (e for e in archive.infolist() if re.fullmatch(rf"word/{part}[0-9]?\.xml", e.filename)), None
    )
    if entry is None:
        return etree.Element("absent")
    ENTRY_BYTES.enforce(entry.file_size, Source(name, where=entry.filename))
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(entry), parser)


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _attribute(element: Any, name: str = "val") -> str:
    return next((str(value) for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _value(element: Any, path: str) -> str | None:
    """The `val` of the element at a path such as "pPr/pStyle", or None if there is none."""
    found = element.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    return None if found is None else _attribute(found)


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,4}", text) else default


class _Reader:
    def __init__(self, styles: Any, numbering: Any) -> None:
        self.styles = {_attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self.schemes = {_attribute(s, "abstractNumId"): s for s in numbering.iterfind("{*}abstractNum")}
        self.lists = {_attribute(entry, "numId"): entry for entry in numbering.iterfind("{*}num")}
        self.counters: dict[str, dict[int, int]] = {}
        self.restarted: set[tuple[str, int]] = set()
        self.paragraphs = 0

    def lines(self, parent: Any) -> Iterator[Line]:
        for element in parent:
            if _tag(element) == "p":
                yield from self._paragraph(element)
            elif _tag(element) == "tr":
                yield from self._row(element)
            elif _tag(element) not in _UNSEEN:
                yield from self.lines(element)

    def _row(self, row: Any) -> Iterator[Line]:
        cells = [list(self.lines(cell)) for cell in row.iterfind("{*}tc")]
        texts = [" ".join(f"{line.marker} {line.text}" for line in cell) for cell in cells]
        lines = [line for cell in cells for line in cell]
        if lines and len(cells) > 1 and max(map(len, texts)) <= _CELL_LENGTH:
            yield as_row(Line("", where=lines[0].where), texts)
        else:
            yield from lines

    def _paragraph(self, paragraph: Any) -> Iterator[Line]:
        chain = [paragraph]
        style = _value(paragraph, "pPr/pStyle")
        while style in self.styles and len(chain) < 12:
            chain.append(self.styles[style])
            style = _value(chain[-1], "basedOn")
        boxes: list[Any] = []
        pieces = list(_pieces(paragraph, boxes, False))
        text = "".join(piece for piece, _ in pieces)
        label, depth = self._label(chain)
        if text.strip():
            self.paragraphs += 1
        where = f"paragraph {max(1, self.paragraphs)}"
        heading = _heading_level(chain)
        bold = all(strong for piece, strong in pieces if piece.strip())
        if label and (heading or re.fullmatch(rf"[\[(]?{NUMBER}[.)\]]?", label)):
            text, label = f"{label} {text}", ""
        for part in filter(None, map(clean, text.split("\n"))):
            yield Line(part, where=where, heading=heading, bold=bold, marker=label, indent=4 * depth)
            label, depth = "", depth + bool(label)
        if not text.strip() and not boxes and any(_tag(e) in ("drawing", "pict") for e in paragraph.iter()):
            yield Line("", where=where, figure=True)
        for box in boxes:
            yield from self.lines(box)

    def _label(self, chain: list[Any]) -> tuple[str, int]:
        """The number or bullet that Word would print before a paragraph, and its level."""
        list_id = _inherited(chain, "pPr/numPr/numId") or ""
        if list_id not in self.lists:
            return (
                ("•", 0) if any("bullet" in (_value(s, "name") or "").lower() for s in chain[1:]) else ("", 0)
            )
        instance = self.lists[list_id]
        scheme_id = _value(instance, "abstractNumId") or ""
        definitions = [*self.schemes.get(scheme_id, instance).iter("{*}lvl"), *instance.iter("{*}lvl")]
        levels = {_integer(_attribute(level, "ilvl"), 0): level for level in definitions}
        style = _value(chain[0], "pPr/pStyle")
        linked = next((at for at, level in levels.items() if style and _value(level, "pStyle") == style), 0)
        depth = _integer(_inherited(chain, "pPr/numPr/ilvl"), linked)
        if depth not in levels or _value(levels[depth], "numFmt") == "bullet":
            return "•", depth
        starts = {at: _integer(_value(level, "start"), 0) for at, level in levels.items()}
        # Lists of one scheme count on from each other, unless one is told to start again.
        counts = self.counters.setdefault(scheme_id, {})
        for override in instance.iterfind("{*}lvlOverride"):
            at, start = _integer(_attribute(override, "ilvl"), 0), _value(override, "startOverride")
            if start and at == depth and (list_id, at) not in self.restarted:
                self.restarted.add((list_id, at))
                counts[at] = _integer(start, 1) - 1
        counts[depth] = counts.get(depth, starts[depth] - 1) + 1
        for at in levels:
            if at > depth:
                counts.pop(at, None)
            else:
                counts.setdefault(at, starts[at])

        def number(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            legal = at not in levels or _value(levels[depth], "isLgl") is not None
            return _formatted(counts.get(at, 1), "" if legal else _value(levels[at], "numFmt") or "")

        return clean(re.sub("%([1-9])", number, _value(levels[depth], "lvlText") or "")), depth


def _inherited(chain: list[Any], path: str) -> str | None:
    return next((value for element in chain if (value := _value(element, path)) is not None), None)


def _heading_level(chain: list[Any]) -> int:
    for style in chain[1:]:
        if named := re.fullmatch("title|heading ([1-9])", (_value(style, "name") or "").lower()):
            return int(named[1] or 1)
    return (_integer(_inherited(chain, "pPr/outlineLvl"), 9) + 1) % 10


def _pieces(parent: Any, boxes: list[Any], bold: bool) -> Iterator[tuple[str, bool]]:
    """Each piece of a paragraph's text, and whether it is bold. Text boxes are set aside in `boxes`."""
    for element in parent:
        tag = _tag(element)
        if tag == "t":
            yield (element.text or "").replace("\n", " "), bold
        elif tag in _CHARACTERS:
            yield _CHARACTERS[tag], bold
        elif tag == "txbxContent":
            boxes.append(element)
        elif tag not in _UNSEEN:
            strong = _value(element, "rPr/b") in ("", "1", "true", "on") if tag == "r" else bold
            yield from _pieces(element, boxes, strong)


def _formatted(count: int, style: str) -> str:
    if style.endswith("Letter"):
        text = chr(97 + (count - 1) % 26)
    elif style.endswith("Roman"):
        text = ""
        for value, letters in _ROMAN:
            times, count = divmod(count, value)
            text += letters * times
    else:
        text = f"{count:02}" if style == "decimalZero" else str(count)
    return text.upper() if style.startswith("upper") else text
