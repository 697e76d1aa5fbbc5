"""A rulebook, errata sheet or FAQ. `blocks` holds all its text; the other fields point into them."""

from bisect import bisect_right
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from hexwright.findings import Source
from hexwright.model.section_numbers import canonical

BlockKind = Literal["heading", "paragraph", "item", "row", "question", "answer", "figure", "contents"]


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
    # (offset in text, line, where) of each source line after the first.
    wraps: SkipJsonSchema[tuple[tuple[int, int | None, str | None], ...]] = Field(
        default=(), exclude=True, repr=False
    )

    def place(self, offset: int = 0) -> tuple[int | None, str | None]:
        """The line and `where` of a character of the text."""
        passed = bisect_right(self.wraps, offset, key=lambda wrap: wrap[0])
        return self.wraps[passed - 1][1:] if passed else (self.line, self.where)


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
    points: Literal["here", "nowhere", "outside"] = Field(
        description="'outside' is another book, or a part of this one that the file does not hold."
    )
    section: int | None = Field(description="Where it points here, an index of `sections`.")


class Span(Placed):
    """Consecutive blocks."""

    first: int = Field(description="An index of `blocks`.")
    last: int = Field(description="An index of `blocks`, included.")


class Question(Span):
    """A question, with the blocks of its answer."""

    marked: bool = Field(
        default=False, description="Whether a label such as 'Q:' or a type style shows it to be a question."
    )
    question: str
    answer: str | None = Field(description="Its paragraphs and items, a line each; null where there is none.")


class Component(Placed):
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

    action: Literal["replace", "add", "remove"]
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
    lists: tuple[Span, ...]
    tables: tuple[Span, ...]
    examples: tuple[Span, ...] = Field(description="Worked examples.")
    questions: tuple[Question, ...]
    components: tuple[Component, ...]
    revisions: tuple[Revision, ...]
    corrections: tuple[Correction, ...]

    def section(self, name: str) -> Section | None:
        """The first section with this number (7 and 7.0 are one), or else with this heading, in any case."""
        index = self.section_index(name)
        return None if index is None else self.sections[index]

    def section_index(self, name: str) -> int | None:
        return self._names.get(canonical(name), self._names.get(_folded(name)))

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
            return Source(self.file, *placed.place(offset))
        return Source(self.file, placed.line, placed.where)

    def excerpt(self, line: int | None, where: str | None, length: int = 600) -> str | None:
        """The text at a finding's place: its block, or about `length` characters of a longer one."""
        if (line, where) not in self._places:
            return None
        block, offset = self._places[line, where]
        # A source line is shown whole, since the finding may be about any part of it.
        line_end = next((wrap[0] for wrap in block.wraps if wrap[0] > offset), len(block.text))
        start = block.text.rfind(" ", 0, max(0, min(offset - length // 3, len(block.text) - length))) + 1
        end = block.text.find(" ", max(start + length, line_end))
        text = block.text[start:] if end < 0 else f"{block.text[start:end]} …"
        return f"… {text}" if start else f"{block.marker} {text}".strip()

    @cached_property
    def _names(self) -> dict[str, int]:
        names: dict[str, int] = {}
        # Charts repeat the numbers of rules, and a numbered rule may share its title with a plain heading.
        for index, section in sorted(enumerate(self.sections), key=lambda pair: pair[1].sequence is None):
            names.setdefault(canonical(section.number) if section.number else _folded(section.title), index)
        for index, section in enumerate(self.sections):
            names.setdefault(_folded(section.title), index)
        names.pop("", None)
        return names

    @cached_property
    def _places(self) -> dict[tuple[int | None, str | None], tuple[Block, int]]:
        return {
            (line, where): (block, offset)
            for block in reversed(self.blocks)
            for offset, line, where in reversed(((0, block.line, block.where), *block.wraps))
        }


def _folded(title: str) -> str:
    return " ".join(title.casefold().replace("’", "'").split()).rstrip(":.")
