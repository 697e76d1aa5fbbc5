"""A text file that can be written back as it was saved."""

import re
from collections import Counter, defaultdict, deque

from hexwright.formats.editing import CannotEditError
from hexwright.formats.text import find_encoding

# "\r\r\n" is what a careless script makes of "\r\n", and is read as one line end.
_LINE = re.compile(r"([^\r\n]*)(\r\r\n|\r\n|\r|\n)")
_EDGES = re.compile("(\ufeff*)(.*?)(\x1a?)", re.DOTALL)


class EditableText:
    """`content` is the text as readers see it, with "\\n" line ends. Raises FindingError if it is no text."""

    def __init__(self, data: bytes, name: str, encoding: str | None = None) -> None:
        self._name = name
        self._encoding = find_encoding(data, name, [], encoding)
        edges = _EDGES.fullmatch(data.decode(self._encoding))
        assert edges
        self._byte_order_mark, written, self._end_of_file_mark = edges.groups()
        self.content = re.sub(r"\r\r\n|\r\n|\r", "\n", written)
        ended = written[: max(written.rfind("\n"), written.rfind("\r")) + 1]
        self._lines: list[tuple[str, str]] = _LINE.findall(ended)
        if self.encode(self.content) != data:
            raise CannotEditError(f"{name} would not be written back as it is; save it as UTF-8")

    def encode(self, content: str) -> bytes:
        """The file with this content. A line that it had keeps its end, and a new one gets the usual end."""
        ends_by_line: dict[str, deque[str]] = defaultdict(deque)
        for line, end in self._lines:
            ends_by_line[line].append(end)
        ends = Counter(end for _, end in self._lines)
        usual_end = max(ends, key=ends.__getitem__, default="\n")

        *ended_lines, last_line = content.split("\n")
        pieces = [self._byte_order_mark]
        for line in ended_lines:
            own_ends = ends_by_line[line]
            pieces += [line, own_ends.popleft() if own_ends else usual_end]
        pieces += [last_line, self._end_of_file_mark]
        try:
            return "".join(pieces).encode(self._encoding)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise CannotEditError(
                f"{self._name} is saved as {self._encoding}, which has no '{letter}'; save it as UTF-8"
            ) from None
