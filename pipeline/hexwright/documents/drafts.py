"""A block in the making. The steps of reading join drafts, cut them apart and change their kinds."""

from dataclasses import dataclass, field

from hexwright.documents.lines import TextLine
from hexwright.model.document import BlockKind, LineStart


@dataclass(slots=True)
class BlockDraft:
    kind: BlockKind
    text: str
    first_line: TextLine
    marker: str = ""  # a bullet, an item's number, or a label such as "Q:"
    depth: int = 0  # how deep an item is nested
    wraps: list[LineStart] = field(default_factory=list)  # where each line after the first starts in `text`

    @property
    def heading_level(self) -> int:
        """The level that the file marks it with, or 0."""
        return self.first_line.heading

    def cut_off(self, offset: int, kind: BlockKind, marker: str = "") -> "BlockDraft":
        """Cut this draft short at `offset`, and return the rest as a new draft of this kind.

        `marker` is the label at `offset`. It becomes the new draft's marker, not part of its text."""
        line = TextLine("", self.first_line.line, self.first_line.where)
        for wrap in self.wraps:
            if wrap.offset <= offset:
                line = TextLine("", wrap.line, wrap.where)
        start = offset + len(marker)
        rest = BlockDraft(kind, self.text[start:], line, marker.strip())
        rest.wraps = [wrap._replace(offset=wrap.offset - start) for wrap in self.wraps if wrap.offset > start]
        self.text = self.text[:offset].rstrip()
        self.wraps = [wrap for wrap in self.wraps if wrap.offset < offset]
        return rest
