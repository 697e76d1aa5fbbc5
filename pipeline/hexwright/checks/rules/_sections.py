"""The sections of a game's documents that its rules cite."""

import re

from hexwright.findings import Source
from hexwright.model.document import Document
from hexwright.model.game import Game
from hexwright.rules.entries import RulebookEntry
from hexwright.rules.identifiers import fold_identifier

_NUMBERED_TITLE = re.compile(r"(?P<number>\d+)[.):]? (?P<words>.+)")


def find_cited_section(document: Document, cite: str) -> int | None:
    """The index of the section that a citation names, if the document has it."""
    if (index := document.section_index(cite)) is not None:
        return index
    # A heading such as "3 Supply" may be cited by either half, though it was not read as a numbered one.
    wanted = fold_identifier(cite).strip("§ .")
    for index, section in enumerate(document.sections):
        title = _NUMBERED_TITLE.fullmatch(section.title or "")
        if title and wanted in (title["number"], fold_identifier(title["words"])):
            return index
    return None


def point_to_sections(game: Game, entry: RulebookEntry) -> list[tuple[Source, str]]:
    """A finding's related places for the sections that an entry cites."""
    related = []
    for cite in entry.cite:
        for document in game.documents:
            if (index := find_cited_section(document, cite)) is not None:
                section = document.sections[index]
                related.append((document.source(section), f"it comes from {section.label}"))
                break
    return related


def point_to_entry(game: Game, entry: RulebookEntry) -> list[tuple[Source, str]]:
    """A finding's related places for where an entry is written, and for the sections that it cites."""
    definition = (entry.origin.at(), entry.text or f"{entry.name} is defined here")
    return [definition, *point_to_sections(game, entry)]
