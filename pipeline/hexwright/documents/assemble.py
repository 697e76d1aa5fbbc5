"""Lines to a Document."""

import re
from pathlib import PurePosixPath

from hexwright.documents import entries, errata
from hexwright.documents.furniture import split_furniture
from hexwright.documents.lines import Line
from hexwright.documents.numbered import numbered_sections
from hexwright.documents.outline import outline
from hexwright.documents.paragraphs import Draft, paragraphs
from hexwright.documents.references import references
from hexwright.documents.splits import split_exchanges, split_rules
from hexwright.documents.wording import COMMENTARY, CONTENTS, opening
from hexwright.model.document import Block, Document, Section

_FAQ = re.compile(r"\b(?:faqs?|q ?(?:&|and) ?a|questions)\b", re.I)
_INCORPORATED = re.compile(r"\b(?:incl|incorporat|with|contains|integrat|rules|rulebook)|[.?]$", re.I)


def assemble(lines: list[Line], name: str) -> Document:
    text, furniture = split_furniture(lines)
    drafts = list(split_exchanges(list(split_rules(paragraphs(text)))))
    stem = re.sub("[-_]+", " ", PurePosixPath(name).stem)
    title = _title(drafts) or stem[:1].upper() + stem[1:]
    # A file's name or a subtitle may be all that says that it holds errata.
    described = f"{title} {_subtitle(drafts)} {stem}"
    numbered, decimal = numbered_sections(drafts, described)
    _mark_questions(drafts, described, {entry.block for entry in numbered})
    sections = outline(drafts, numbered)
    blocks = _blocks(drafts, sections)
    cited = references(blocks, sections, described, decimal)
    marked = {
        at for at, draft in enumerate(drafts) if _is_styled(draft) or draft.marker.strip("0123456789.)-*+• ")
    }
    return Document(
        file=name,
        title=title,
        numbering="decimal" if decimal else "dotted",
        blocks=tuple(blocks),
        furniture=tuple(Block(kind="paragraph", text=f.text, line=f.line, where=f.where) for f in furniture),
        sections=tuple(sections),
        references=tuple(cited),
        lists=tuple(entries.runs(blocks, "item")),
        tables=tuple(entries.runs(blocks, "row")),
        examples=tuple(entries.examples(blocks, sections)),
        questions=tuple(entries.questions(blocks, marked)),
        components=tuple(entries.components(blocks, sections)),
        revisions=tuple(errata.revisions(blocks)),
        corrections=tuple(errata.corrections(blocks, sections, cited, described)),
    )


def _title(drafts: list[Draft]) -> str | None:
    first = next((draft for draft in drafts if draft.kind != "figure"), drafts[0])
    text = first.text.removeprefix("title: ")
    fits = first.kind in ("heading", "paragraph") and len(text) <= 120 and not text.endswith((".", ":"))
    return text if fits and not opening(text) and not CONTENTS.fullmatch(text) else None


def _subtitle(drafts: list[Draft]) -> str:
    """The line under the title, if it calls the whole text a commentary."""
    for draft in drafts[1:2]:
        plain = draft.kind == "paragraph" and len(draft.text) < 80 and not opening(draft.text)
        if plain and COMMENTARY.search(draft.text) and not _INCORPORATED.search(draft.text):
            return draft.text
    return ""


def _is_styled(draft: Draft) -> bool:
    return bool(draft.head.heading or draft.head.bold)


def _mark_questions(drafts: list[Draft], title: str, numbered: set[int]) -> None:
    """In an FAQ, a heading that ends in a question mark is a question; if there is no "Q:", any block is."""
    labelled = any(draft.kind == "question" for draft in drafts)
    inside = everywhere = bool(_FAQ.search(title))
    for index, draft in enumerate(drafts):
        if (
            0 < len(draft.text) < 60
            and draft.kind != "contents"
            and _FAQ.search(draft.text)
            and draft.text[-1] not in ".?"
        ):
            inside = True
        elif index in numbered:
            inside = everywhere or (inside and draft.text.endswith("?"))
        elif inside and draft.kind in ("paragraph", "heading", "item") and draft.text.endswith("?"):
            if (
                index
                and drafts[index - 1].kind == "question"
                and drafts[index - 1].head.heading > draft.head.heading
            ):
                continue
            goes_on = index and drafts[index - 1].kind == "question" and drafts[index - 1].marker
            if not labelled or (_is_styled(draft) and not goes_on):
                draft.kind = "question"


def _blocks(drafts: list[Draft], sections: list[Section]) -> list[Block]:
    opened = {section.block: index for index, section in enumerate(sections)}
    blocks = []
    section = None
    for index, draft in enumerate(drafts):
        section = opened.get(index, section)
        block = Block(
            line=draft.head.line,
            where=draft.head.where,
            kind=draft.kind,
            text=draft.text,
            section=section,
            marker=draft.marker,
            depth=draft.depth,
            cells=draft.head.cells if draft.kind == "row" else (),
            wraps=tuple(draft.wraps),
        )
        blocks.append(block)
    return blocks
