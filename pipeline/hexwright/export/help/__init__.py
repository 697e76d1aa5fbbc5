"""A game's documents as help pages: references are links, and errata and answers stand beside their rules."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hexwright.documents.amendments import pair_corrections
from hexwright.export.help.notes import HelpNote, RulePlace, make_notes
from hexwright.export.help.page import HelpBlock, HelpPage
from hexwright.export.help.pictures import HelpAlbum
from hexwright.model.document import Document

# The index has its name already, and Windows cannot unpack a file with one of its device names.
_RESERVED_NAME = re.compile(r"index|con|prn|aux|nul|com[0-9]|lpt[0-9]")
_LONGEST_NAME = 60


class _HelpSection(NamedTuple):
    blocks: list[HelpBlock]
    notes: list[HelpNote]


def render_help_pages(documents: Sequence[Document], cache: Path | None = None) -> dict[str, bytes]:
    """The files by their names: a page for each document, index.html, and the pictures."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("hexwright.export"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    template = environment.get_template("help.html")
    file_names = _choose_file_names(documents)
    album = HelpAlbum(cache)
    amendments = pair_corrections(documents)
    pages = [HelpPage(document, documents, file_names, album, amendments) for document in documents]
    notes: dict[RulePlace, list[HelpNote]] = defaultdict(list)
    for page in pages:
        for place, note in make_notes(page, documents):
            notes[place].append(note)

    files = {"index.html": template.render(pages=pages, page=None).encode()}
    for page in pages:
        files[page.name] = template.render(
            pages=pages, page=page, parts=_lay_out_sections(page, notes)
        ).encode()
    return files | album.files


def _choose_file_names(documents: Sequence[Document]) -> dict[int, str]:
    """A different name in plain letters for each document, by its `id`."""
    names: list[str] = []
    for document in documents:
        letters = unicodedata.normalize("NFKD", PurePosixPath(document.file).stem).encode("ascii", "ignore")
        stem = "-".join(re.findall("[a-z0-9]+", letters.decode().lower()))[:_LONGEST_NAME] or "document"
        name, copy = stem, 1
        while f"{name}.html" in names or _RESERVED_NAME.fullmatch(name):
            copy += 1
            name = f"{stem}-{copy}"
        names.append(f"{name}.html")
    return dict(zip(map(id, documents), names, strict=True))


def _lay_out_sections(page: HelpPage, notes: dict[RulePlace, list[HelpNote]]) -> list[_HelpSection]:
    """The page's blocks in sections, each with the notes from errata and answers that speak of it."""
    blocks = page.document.blocks
    sections = []
    for section, indexes in groupby(range(len(blocks)), lambda index: blocks[index].section):
        shown = [block for index in indexes for block in page.show_in_place(index)]
        sections.append(_HelpSection(shown, notes.get((id(page.document), section), [])))
    return sections
