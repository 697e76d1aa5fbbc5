"""The rules against their documents: what they cite, and what they leave out."""

from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from hexwright.checks.rules._sections import find_cited_section
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, Skip, check
from hexwright.findings.hints import nearest
from hexwright.model.base import Origin
from hexwright.model.document import Document
from hexwright.model.game import Game
from hexwright.resolve.cited_values import list_ground_citations
from hexwright.rules.engine import RuleEngine

# A longer run of sections is given by its ends.
_LONGEST_RUN_LISTED = 3
# The message names them all, so the first few are enough to start reading from.
_MOST_RELATED_SECTIONS = 10


@check("unknown-citation", "error", Input.RULE, on=RuleEngine)
def unknown_citation(engine: RuleEngine, found: Check) -> Iterator[Finding]:
    """A rule cites a section that none of the game's documents has.

    `cite` takes a section's number, or its heading. The documents are those listed under `documents`.

    Example:
        == game.yaml
        documents: rules.md
        rules:
      -   Home defence: {cite: 4.3, for: unit, require: in nation.home}
      +   Home defence: {cite: 4.2, for: unit, require: in nation.home}
        == rules.md
        ## 4.2 Home defence
        Units set up in their own nation.
    """
    yield from find_unknown_citations(engine.game, _list_citations(engine), found)


def find_unknown_citations(
    game: Game, citations: list[tuple[str, Source]], found: Check
) -> Iterator[Finding]:
    """A finding for each of these citations that is of no section of the game's documents."""
    if not citations:
        return
    if not game.documents and not game.document_count:
        raise Skip("the game has no `documents`")
    if len(game.documents) < game.document_count:
        raise Skip("a document could not be read")
    for cite, at in citations:
        if all(find_cited_section(document, cite) is None for document in game.documents):
            meant = nearest(cite, _list_section_names(game.documents))
            hint = f"did you mean '{meant}'?" if meant else None
            yield found("there is no section '{section}'", at, hint=hint, section=cite)


def _list_citations(engine: RuleEngine) -> list[tuple[str, Source]]:
    """Each section that a rule, a layer or a patch cites, and where."""
    citing: list[tuple[tuple[str, ...], Origin]] = []
    for rulebook in dict.fromkeys(map(engine.find_rulebook, engine.rules.editions)):
        citing += rulebook.citations
    for layer in engine.rules.layers.values():
        citing.append((layer.cite, layer.origin))
        citing += [(patch.cite, patch.origin) for patch in layer.patches]
    citations = []
    for cites, origin in citing:
        for i, cite in enumerate(cites):
            citations.append((cite, origin.at("cite", i)))
    return list(dict.fromkeys(citations))


def _list_section_names(documents: Sequence[Document]) -> Iterator[str]:
    for document in documents:
        for section in document.sections:
            yield from filter(None, (section.number, section.title))


@check("uncovered-sections", "note", Input.RULE, on=RuleEngine)
def uncovered_sections(engine: RuleEngine, found: Check) -> Iterator[Finding]:
    """Sections of a document that no rule cites, and that are therefore left as text.

    Nothing that they say is checked. A heading with no text of its own is not listed, and citing a section
    does not cover those under it.

    Example:
        == game.yaml
        documents: rules.md
        rules:
          Home defence: {cite: 4.1, for: unit, require: in nation.home}
      +   Stacking: {cite: 4.2, for: hex, count: stack, max: 2}
        == rules.md
        ## 4.1 Home defence
        Units set up in their own nation.
        ## 4.2 Stacking
        No hex may hold more than two units.
    """
    cites = {cite for cite, _at in (*_list_citations(engine), *list_ground_citations(engine.game))}
    for document in engine.game.documents:
        cited = {find_cited_section(document, cite) for cite in cites}
        with_text = _list_sections_with_text(document)
        uncovered = [document.sections[index] for index in with_text if index not in cited]
        if not uncovered:
            continue
        related = [
            (document.source(section), section.label) for section in uncovered[:_MOST_RELATED_SECTIONS]
        ]
        yield found(
            "no rule covers {count:,} of its {section_count:,} sections: {sections:; }",
            Source(document.file),
            related=related,
            key=document.file,
            count=len(uncovered),
            section_count=len(with_text),
            sections=_name_uncovered(document, with_text, cited),
        )


def _list_sections_with_text(document: Document) -> list[int]:
    """The indexes of the sections that say something of their own."""
    with_text = {block.section for block in document.blocks if block.kind not in ("heading", "contents")}
    # What stands under the title, before the first section, is a preface.
    if len(document.sections) > 1 and document.sections[0].label == document.title:
        with_text.discard(0)
    return [index for index in range(len(document.sections)) if index in with_text]


def _name_uncovered(document: Document, indexes: Sequence[int], cited: Set[int | None]) -> list[str]:
    """The numbers or titles of the sections that are not cited. A long run is given by its two ends."""
    names = []
    for is_cited, run in groupby(indexes, key=lambda index: index in cited):
        if is_cited:
            continue
        sections = [document.sections[index] for index in run]
        run_names = [section.number or section.title for section in sections]
        if len(run_names) > _LONGEST_RUN_LISTED:
            first, *_between, last = run_names
            run_names = [f"{first} to {last}"]
        names += run_names
    return names
