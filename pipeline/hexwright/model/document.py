"""A rulebook, errata sheet or FAQ. `blocks` holds all its text; the other fields point into them."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from hexwright.findings import Source
from hexwright.formats.words import fold
from hexwright.model.section_numbers import normalize_number

BlockKind = Literal["heading", "paragraph", "item", "row", "question", "answer", "figure", "contents"]
ReferenceOutcome = Literal["here", "nowhere", "outside"]
CorrectionAction = Literal["replace", "add", "remove"]


class LineStart(NamedTuple):
    """Where a line of the file begins in the text of a block."""

    offset: int
    line: int | None
    where: str | None


class DocumentOrigin(NamedTuple):
    """What is needed to read a document's file again."""

    path: Path
    encoding: str | None


class Placed(BaseModel):
    """Something that knows where it starts in its file."""

    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    line: int | None = Field(description="The line in a text, Markdown or HTML file.")
    where: str | None = Field(description="The page and line in a PDF, or the paragraph in a DOCX file.")


class Block(Placed):
    """A heading, paragraph, list item or table row, with its wrapped lines joined."""

    kind: BlockKind
    text: str = Field(description="Plain text, with any section number and without the marker.")
    section: int | None = Field(default=None, description="Its innermost section, as an index of `sections`.")
    marker: str = Field(default="", description="A bullet, an item's number, or a label such as 'Q:'.")
    depth: int = Field(default=0, description="How deep a list item is nested, from 0.")
    cells: tuple[str, ...] = Field(default=(), description="The cells of a table row.")
    # The lines of the file after the first.
    wraps: SkipJsonSchema[tuple[LineStart, ...]] = Field(default=(), exclude=True, repr=False)

    def find_line_start(self, offset: int) -> LineStart:
        """The start of the file's line that holds this character of the text."""
        passed = self._count_wraps_up_to(offset)
        if passed:
            return self.wraps[passed - 1]
        return LineStart(0, self.line, self.where)

    def find_line_end(self, offset: int) -> int:
        """The offset at which the file's line that holds this character ends."""
        passed = self._count_wraps_up_to(offset)
        if passed < len(self.wraps):
            return self.wraps[passed].offset
        return len(self.text)

    def _count_wraps_up_to(self, offset: int) -> int:
        return bisect_right(self.wraps, offset, key=lambda wrap: wrap.offset)


class Section(Placed):
    """A numbered rule, or the text under an unnumbered heading."""

    number: str | None = Field(description="As printed, without brackets; null for an unnumbered heading.")
    title: str = Field(description="Empty for a numbered rule that has none.")
    block: int = Field(description="The block that opens it, as an index of `blocks`.")
    parent: int | None = Field(description="The section that holds it, as an index of `sections`.")
    level: int = Field(description="1 for a section with no parent.")
    styled: bool = Field(description="Whether the file marks it as a heading, rather than its wording alone.")
    sequence: int | None = Field(
        description="Its run of numbers, from 0: a book may start again at 1. Null for an unnumbered "
        "section, and for a chart or addendum whose number follows no order."
    )
    applies_to: tuple[str, ...] = Field(description="The games or scenarios that its 'applies to' names.")

    @property
    def label(self) -> str:
        return " ".join(filter(None, (self.number, self.title)))


class Reference(Placed):
    """A section number that the text cites."""

    number: str = Field(description="The section cited. The end of a range is written out in full.")
    range_from: str | None = Field(description="Where this number ends a range, the number that starts it.")
    book: str | None = Field(description="The name or initials of a book, where the text gives them.")
    block: int = Field(description="An index of `blocks`.")
    start: int = Field(description="Where it starts in the block's text, in code points.")
    end: int = Field(description="Where it ends in the block's text.")
    sure: bool = Field(description="False where nothing but its shape shows that it cites a section.")
    points: ReferenceOutcome = Field(
        description="'outside' is another book, or a part of this one that the file does not hold."
    )
    section: int | None = Field(description="Where it points here, an index of `sections`.")


class BlockRange(Placed):
    """Consecutive blocks."""

    first: int = Field(description="An index of `blocks`.")
    last: int = Field(description="An index of `blocks`, included.")

    @property
    def indexes(self) -> range:
        return range(self.first, self.last + 1)


class Question(BlockRange):
    """A question, with the blocks of its answer."""

    marked: bool = Field(
        default=False, description="Whether a label such as 'Q:' or a type style shows it to be a question."
    )
    question: str
    answer: str | None = Field(description="Its paragraphs and items, a line each; null where there is none.")


class ListedComponent(Placed):
    """An entry in the list of what the box holds."""

    count: int
    name: str


class Revision(Placed):
    """An entry in the document's history."""

    date: str = Field(description="As written.")
    iso_date: str | None = Field(description="YYYY-MM-DD or YYYY-MM; null where day and month could swap.")
    version: str | None
    text: str


class Correction(Placed):
    """A change that an erratum asks for."""

    action: CorrectionAction
    target: str | None = Field(description="The number of the section to change, where it names one.")
    old: str | None = Field(description="What is wrong, where it says.")
    new: str | None = Field(description="What is right, where it says.")
    text: str = Field(description="The sentence that asks for it.")
    block: int = Field(description="An index of `blocks`.")


class Document(BaseModel):
    """A rulebook, errata sheet or FAQ."""

    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    format: Literal[1] = 1
    file: str = Field(description="What findings call the file.")
    title: str
    numbering: Literal["dotted", "decimal"] = Field(
        description="In decimal numbering 7.62 lies under 7.6; in dotted numbering it follows 7.61."
    )
    blocks: tuple[Block, ...] = Field(description="All the text but the furniture, in reading order.")
    furniture: tuple[Block, ...] = Field(description="Running heads, footers and page numbers.")
    sections: tuple[Section, ...]
    references: tuple[Reference, ...]
    lists: tuple[BlockRange, ...]
    tables: tuple[BlockRange, ...]
    examples: tuple[BlockRange, ...] = Field(description="Worked examples.")
    questions: tuple[Question, ...]
    components: tuple[ListedComponent, ...]
    revisions: tuple[Revision, ...]
    corrections: tuple[Correction, ...]
    # The lines of a plain-text or Markdown file as they were typed, in which findings find their columns.
    typed_lines: SkipJsonSchema[tuple[str, ...]] = Field(default=(), exclude=True, repr=False)
    origin: SkipJsonSchema[DocumentOrigin | None] = Field(default=None, exclude=True, repr=False)

    @property
    def is_decimal(self) -> bool:
        return self.numbering == "decimal"

    @cached_property
    def example_blocks(self) -> frozenset[int]:
        """The indexes of the blocks that belong to worked examples."""
        indexes: set[int] = set()
        for example in self.examples:
            indexes.update(example.indexes)
        return frozenset(indexes)

    def section(self, name: str) -> Section | None:
        """The first section with this number (7 and 7.0 are one), or else with this heading, in any case."""
        index = self.section_index(name)
        return None if index is None else self.sections[index]

    def section_index(self, name: str) -> int | None:
        by_title = self._sections_by_name.get(_fold_title(name))
        return self._sections_by_name.get(normalize_number(name), by_title)

    def lineage(self, section: int | None) -> list[int]:
        """A section and those that hold it, innermost first."""
        found = []
        while section is not None:
            found.append(section)
            section = self.sections[section].parent
        return found

    def source(self, placed: Placed, offset: int = 0) -> Source:
        """Where a finding about it belongs. `offset` picks a character of a block's text."""
        if isinstance(placed, Block):
            start = placed.find_line_start(offset)
            return Source(self.file, start.line, start.where)
        return Source(self.file, placed.line, placed.where)

    def excerpt(self, line: int | None, where: str | None, length: int = 600) -> str | None:
        """The text at a finding's place: its block, or about `length` characters of a longer one."""
        if (line, where) not in self._blocks_by_place:
            return None
        block, offset = self._blocks_by_place[line, where]
        text = block.text
        # A third of the excerpt comes before the place, or more where the block ends soon after it.
        latest_start = max(0, min(offset - length // 3, len(text) - length))
        start = text.rfind(" ", 0, latest_start) + 1
        # A line of the file is shown whole, since the finding may be about any part of it.
        end = text.find(" ", max(start + length, block.find_line_end(offset)))
        shown = text[start:] if end < 0 else f"{text[start:end]} …"
        if start:
            return f"… {shown}"
        return f"{block.marker} {shown}".strip()

    @cached_property
    def _sections_by_name(self) -> dict[str, int]:
        names: dict[str, int] = {}
        # A numbered rule may share its title with a plain heading, which then has the better claim to it.
        for index, section in put_rules_first(self.sections):
            name = normalize_number(section.number) if section.number else _fold_title(section.title)
            names.setdefault(name, index)
        for index, section in enumerate(self.sections):
            names.setdefault(_fold_title(section.title), index)
        names.pop("", None)
        return names

    @cached_property
    def _blocks_by_place(self) -> dict[tuple[int | None, str | None], tuple[Block, int]]:
        """For each line and `where`, the first block that has text from there, and that text's offset."""
        places: dict[tuple[int | None, str | None], tuple[Block, int]] = {}
        for block in self.blocks:
            places.setdefault((block.line, block.where), (block, 0))
            for wrap in block.wraps:
                places.setdefault((wrap.line, wrap.where), (block, wrap.offset))
        return places


def put_rules_first(sections: Sequence[Section]) -> list[tuple[int, Section]]:
    """The sections with their indexes. Those in a run of numbers come first, since charts repeat them."""
    in_runs = [(index, section) for index, section in enumerate(sections) if section.sequence is not None]
    others = [(index, section) for index, section in enumerate(sections) if section.sequence is None]
    return in_runs + others


def _fold_title(title: str) -> str:
    return fold(title).replace("’", "'").rstrip(":.")
