"""The type and the pictures of a Word file."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress

from lxml import etree

from hexwright.documents.formats.docx import read_part
from hexwright.documents.formats.docx_styles import WordStyles
from hexwright.documents.formats.docx_xml import get_attribute, get_tag
from hexwright.documents.looks.typeset import Illustration, TypesetText, TypeStyle
from hexwright.formats.xml import Element
from hexwright.limits import ENTRY_BYTES

# Word measures drawings in English Metric Units.
_UNITS_PER_PIXEL = 9525
# A deleted revision, and the second copy that Word keeps of each drawing.
_UNSEEN_TAGS = ("del", "moveFrom", "Fallback")


def typeset_docx(data: bytes, name: str, typeset: TypesetText) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        styles = WordStyles(read_part(archive, "styles", name))
        files = _read_links(archive, name)
        for part in ("document", "footnotes", "endnotes"):
            for run in read_part(archive, part, name).iter("{*}r"):
                switched_on = styles.list_switched_on(run)
                is_deleted = any(get_tag(outer) in _UNSEEN_TAGS for outer in run.iterancestors())
                if is_deleted or "vanish" in switched_on:
                    continue
                text = "".join(element.text or "" for element in run.iterfind("{*}t"))
                typeset.add_text(text, TypeStyle("b" in switched_on, "i" in switched_on))
                for picture in _find_pictures(run, archive, files):
                    typeset.add_picture(picture)


def _read_links(archive: zipfile.ZipFile, name: str) -> dict[str, str]:
    """The archive's entries that the body refers to, by the ids that it uses."""
    files = {}
    with suppress(etree.XMLSyntaxError):
        for link in read_part(archive, "_rels/document", name):
            target = posixpath.join("word", link.get("Target", ""))
            files[link.get("Id", "")] = posixpath.normpath(target).lstrip("/")
    return files


def _find_pictures(run: Element, archive: zipfile.ZipFile, files: dict[str, str]) -> Iterator[Illustration]:
    for image in run.iter("{*}blip", "{*}imagedata"):
        outer = next(image.iterancestors("{*}r", "{*}Fallback"))
        if outer is not run:
            continue
        content = b""
        # One that is linked or damaged is shown as missing.
        with suppress(KeyError, zipfile.BadZipFile, zlib.error, EOFError):
            entry = archive.getinfo(files[get_attribute(image, "embed") or get_attribute(image, "id")])
            if entry.file_size <= ENTRY_BYTES.most:
                content = archive.read(entry)
        about, extent = run.find(".//{*}docPr"), run.find(".//{*}extent")
        width = "" if extent is None else extent.get("cx", "")
        yield Illustration(
            content,
            description="" if about is None else about.get("descr", ""),
            width=int(width) // _UNITS_PER_PIXEL if width.isdecimal() else None,
        )
