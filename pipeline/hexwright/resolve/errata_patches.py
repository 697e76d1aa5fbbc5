"""The corrections in an errata document, as patches for a maker to finish."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from hexwright.documents.amendments import is_commentary
from hexwright.documents.name_finder import NameFinder
from hexwright.documents.wording import split_sentences
from hexwright.findings import CallError, Source
from hexwright.model.document import Block, Correction, Document
from hexwright.model.game import Game
from hexwright.resolve.patch_candidates import (
    PatchCandidate,
    RuleTableRow,
    find_candidates,
    find_setup_candidates,
)
from hexwright.resolve.unit_statements import (
    StatementReader,
    UnitStatement,
    has_condition,
    stands_under_condition,
)

_MOST_CANDIDATES = 5
_FINISH = "Finish the patch, and take away the #."
_NEEDS_NO_QUOTES = re.compile(r"(?!null$)\w([\w /.-]*\w)?")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class _ErrataSentence(NamedTuple):
    text: str
    at: Source
    correction: Correction | None
    statements: list[UnitStatement]

    @property
    def asks_for_change(self) -> bool:
        return bool(self.correction or self.statements)


def draft_patches(document: Document, game: Game | None) -> str:
    """YAML for a layer with a patch or a comment for each paragraph. Raises CallError if it is no errata."""
    drafter = _PatchDrafter(document, game)
    layer_name = document.title or PurePath(document.file).stem
    lines = ["layers:", f"  {_spell_yaml(layer_name)}:", "    kind: erratum"]
    if dates := [revision.iso_date for revision in document.revisions if revision.iso_date]:
        lines.append(f"    date: {max(dates)}  # the latest revision; check when each correction was made")
    lines.append("    patches:")
    for index, block in enumerate(document.blocks):
        if block.kind not in ("contents", "figure") and block.text != document.title:
            lines += (f"      {line}" for line in drafter.draft_block(index))
    if not drafter.has_understood and not is_commentary(document):
        raise CallError(f"no corrections were found in {document.file}")
    return "\n".join(lines)


class _PatchDrafter:
    def __init__(self, document: Document, game: Game | None) -> None:
        self._document = document
        self._game = game
        self._reader = StatementReader(game) if game else None
        self._corrections: dict[int, list[Correction]] = defaultdict(list)
        for correction in document.corrections:
            self._corrections[correction.block].append(correction)
        self._patched: set[tuple[tuple[str, ...], str | None, object]] = set()
        self.has_understood = False

    def draft_block(self, index: int) -> Iterator[str]:
        """The patches for a paragraph, with comments that hold whatever else it says."""
        block = self._document.blocks[index]
        for is_drafted, run in groupby(self._read_sentences(index), key=lambda each: each.asks_for_change):
            if is_drafted:
                self.has_understood = True
                for sentence in run:
                    yield from self._draft_sentence(block, sentence)
            else:
                sentences = list(run)
                label = "Heading" if block.kind == "heading" else "Not drafted"
                words = " ".join(sentence.text for sentence in sentences)
                yield _put_on_one_line(f"# {sentences[0].at}: {label}: {words}")

    def _read_sentences(self, index: int) -> Iterator[_ErrataSentence]:
        """The sentences of a block. Those that make up one correction count as one."""
        block = self._document.blocks[index]
        is_aside = block.kind == "question" or index in self._document.example_blocks
        end = 0
        for sentence in split_sentences(block.text):
            if sentence.offset < end:
                continue
            corrections = self._corrections[index]
            correction = next(
                (each for each in corrections if block.text.startswith(each.text, sentence.offset)), None
            )
            text = correction.text if correction else sentence.text
            end = sentence.offset + len(text)
            statements = list(self._reader.read(text)) if self._reader and not is_aside else []
            yield _ErrataSentence(text, self._document.source(block, sentence.offset), correction, statements)

    def _draft_sentence(self, block: Block, sentence: _ErrataSentence) -> Iterator[str]:
        section = None if block.section is None else self._document.sections[block.section]
        cite = (section.number or section.title) if section else None
        yield _put_on_one_line(f"# {sentence.at}: {sentence.text}")
        is_conditional = stands_under_condition(self._document, block) or has_condition(sentence.text)
        for statement in sentence.statements:
            context = f"{section.title if section else ''} {block.text}"
            yield from self._draft_statement(statement, context, cite, is_conditional)
        if sentence.correction and not sentence.statements:
            yield from self._draft_correction(sentence.correction, cite, is_conditional)

    def _draft_statement(
        self, statement: UnitStatement, context: str, cite: str | None, is_conditional: bool
    ) -> Iterator[str]:
        """The patches to a unit's set-ups. `context` is the text that may name their scenario."""
        assert self._game and self._reader
        candidates = find_setup_candidates(self._game, self._reader, statement)
        if is_conditional:
            candidates = _doubt_as_conditional(candidates)
        named = NameFinder((each.scenario or "", each) for each in candidates)
        candidates = [each for _, found in named.find(context) for each in found][:1] or candidates
        changes = [each for each in candidates if each.old != each.new]
        sure = [each for each in changes if not each.doubt]
        if not candidates:
            yield _put_on_one_line(f"# No scenario has {statement.unit.name}.")
        elif not changes:
            yield "# The game has this already."
        elif sure and (statement.old or len(candidates) == 1):
            for candidate in sure:
                yield from self._draft_sure(candidate, cite)
        else:
            yield from _draft_unsure(changes, cite)

    def _draft_correction(
        self, correction: Correction, cite: str | None, is_conditional: bool
    ) -> Iterator[str]:
        """The lines of one patch. They are comments, unless exactly one value of the game fits."""
        candidates = []
        if self._game and self._reader:
            candidates = find_candidates(self._game, self._reader, correction)
        if is_conditional:
            candidates = _doubt_as_conditional(candidates)
        match candidates:
            case [only] if not only.doubt:
                yield from self._draft_sure(only, cite)
            case []:
                if self._game:
                    yield f"# No values of the game fit. {_FINISH}"
                blank = PatchCandidate(("?",), correction.old, correction.new)
                yield from (f"# {line}" for line in _spell_patch(correction.action, blank, cite))
            case _:
                yield from _draft_unsure(candidates, cite)

    def _draft_sure(self, candidate: PatchCandidate, cite: str | None) -> Iterator[str]:
        """A live patch, unless an earlier one has changed the value."""
        target = (candidate.path, candidate.scenario, candidate.old)
        if target in self._patched:
            return _draft_unsure([candidate._replace(doubt="An earlier patch changes this too.")], cite)
        self._patched.add(target)
        return _spell_patch("replace" if candidate.old else "add", candidate, cite)


def _doubt_as_conditional(candidates: list[PatchCandidate]) -> list[PatchCandidate]:
    return [each._replace(doubt=each.doubt or "It may hold only in some games.") for each in candidates]


def _draft_unsure(candidates: list[PatchCandidate], cite: str | None) -> Iterator[str]:
    first, *others = candidates
    reason = f"{len(candidates)} values of the game fit." if others else first.doubt
    yield _put_on_one_line(f"# {reason or 'The unit is in several scenarios.'} {_FINISH}")
    for candidate in candidates[:_MOST_CANDIDATES]:
        yield from (
            f"# {line}" for line in _spell_patch("replace" if candidate.old else "add", candidate, cite)
        )


def _spell_patch(action: str, candidate: PatchCandidate, cite: str | None) -> Iterator[str]:
    """The lines of YAML for one patch. Its path is a list if a key holds a slash."""
    if any("/" in key for key in candidate.path):
        yield f"- {action}: {_spell_json(candidate.path)}"
    else:
        yield f"- {action}: {_spell_yaml('/'.join(candidate.path))}"
    values = {"scenarios": candidate.scenario, "old": candidate.old, "new": candidate.new, "cite": cite}
    for key, value in values.items():
        if isinstance(value, RuleTableRow):
            yield f"  {key}: {{{_spell_yaml(value.key)}: {_spell_yaml(value.value)}}}"
        elif value is not None:
            yield f"  {key}: {_spell_yaml(value)}"


def _spell_yaml(text: str) -> str:
    return text if _NEEDS_NO_QUOTES.fullmatch(text) else _spell_json(text)


def _spell_json(value: object) -> str:
    """The value as JSON, which is YAML too."""
    return _put_on_one_line(json.dumps(value, ensure_ascii=False))


def _put_on_one_line(text: str) -> str:
    return _CONTROL_CHARACTER.sub(" ", text)
