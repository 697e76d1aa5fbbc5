"""Lines to a Document."""

import re
from pathlib import PurePosixPath

from hexwright.documents.components import find_components
from hexwright.documents.corrections import find_corrections
from hexwright.documents.drafts import BlockDraft
from hexwright.documents.lines import FileLines, TextLine
from hexwright.documents.numbered import find_numbered_sections
from hexwright.documents.openings import parse_opening
from hexwright.documents.outline import build_outline, mark_headings
from hexwright.documents.page_headers import split_off_page_headers
from hexwright.documents.paragraphs import join_lines
from hexwright.documents.questions import (
    collect_questions,
    mark_unlabelled_questions,
    split_questions_from_answers,
)
from hexwright.documents.ranges import find_examples, find_ranges
from hexwright.documents.references import resolve_references
from hexwright.documents.revisions import find_revisions
from hexwright.documents.run_in_rules import split_run_in_rules
from hexwright.documents.wording import COMMENTARY, CONTENTS
from hexwright.model.document import Block, Document, Section

_LONGEST_TITLE = 120
_LONGEST_SUBTITLE = 79
# "Rules, with all errata" is the subtitle of a rulebook, and a whole sentence is no subtitle.
_NOT_ONLY_COMMENTARY = re.compile(r"\b(?:incl|incorporat|with|contains|integrat|rules|rulebook)|[.?]$", re.I)


def assemble_document(file: FileLines, name: str) -> Document:
    """The Document that a file's lines make. `name` is what findings call the file."""
    lines, page_headers = split_off_page_headers(file.lines)
    drafts = join_lines(lines)
    drafts = split_run_in_rules(drafts)
    drafts = split_questions_from_answers(drafts)

    stem = re.sub("[-_]+", " ", PurePosixPath(name).stem)
    title = _find_title(drafts) or stem[:1].upper() + stem[1:]
    # Any of these may be all that says that the text is errata, an FAQ or a supplement.
    description = f"{title} {_find_commentary_subtitle(drafts)} {stem}"

    numbered, decimal = find_numbered_sections(drafts, description)
    numbered_by_block = {entry.block: entry for entry in numbered}
    mark_unlabelled_questions(drafts, description, set(numbered_by_block))
    mark_headings(drafts, numbered_by_block)
    sections = build_outline(drafts, numbered_by_block)
    blocks = _finish_blocks(drafts, sections)
    references = resolve_references(blocks, sections, description, decimal)
    return Document(
        file=name,
        title=title,
        numbering="decimal" if decimal else "dotted",
        blocks=tuple(blocks),
        furniture=tuple(map(_make_header_block, page_headers)),
        sections=tuple(sections),
        references=tuple(references),
        lists=tuple(find_ranges(blocks, "item")),
        tables=tuple(find_ranges(blocks, "row")),
        examples=tuple(find_examples(blocks, sections)),
        questions=tuple(collect_questions(blocks, drafts)),
        components=tuple(find_components(blocks, sections)),
        revisions=tuple(find_revisions(blocks)),
        corrections=tuple(find_corrections(blocks, sections, references, description)),
        typed_lines=file.typed,
    )


def _find_title(drafts: list[BlockDraft]) -> str | None:
    """The first text of the document, if it looks like a title."""
    first = next((draft for draft in drafts if draft.kind != "figure"), None)
    if first is None or first.kind not in ("heading", "paragraph"):
        return None
    # Markdown's front matter gives it so.
    text = first.text.removeprefix("title: ")
    if len(text) > _LONGEST_TITLE or text.endswith((".", ":")):
        return None
    if parse_opening(text) or CONTENTS.fullmatch(text):
        return None
    return text


def _find_commentary_subtitle(drafts: list[BlockDraft]) -> str:
    """The line under the title, if it calls the whole text errata, an FAQ or the like; or else ""."""
    if len(drafts) < 2:
        return ""
    second = drafts[1]
    if second.kind != "paragraph" or len(second.text) > _LONGEST_SUBTITLE or parse_opening(second.text):
        return ""
    if COMMENTARY.search(second.text) and not _NOT_ONLY_COMMENTARY.search(second.text):
        return second.text
    return ""


def _finish_blocks(drafts: list[BlockDraft], sections: list[Section]) -> list[Block]:
    """A Block for each draft, which knows the section that it lies in."""
    opened_sections = {section.block: index for index, section in enumerate(sections)}
    blocks = []
    section = None
    for index, draft in enumerate(drafts):
        section = opened_sections.get(index, section)
        block = Block(
            line=draft.first_line.line,
            where=draft.first_line.where,
            kind=draft.kind,
            text=draft.text,
            section=section,
            marker=draft.marker,
            depth=draft.depth,
            cells=draft.first_line.cells if draft.kind == "row" else (),
            wraps=tuple(draft.wraps),
        )
        blocks.append(block)
    return blocks


def _make_header_block(header: TextLine) -> Block:
    return Block(kind="paragraph", text=header.text, line=header.line, where=header.where)
