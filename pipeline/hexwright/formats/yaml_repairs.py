"""The single slips that a line of YAML may hold, each with the text as it would be without it.

A parser notices a slip only where it can go no further, and in its own terms. Trying each repair finds the
line that is at fault, and names the slip.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from hexwright.findings import Finding, Fix, Source, Span
from hexwright.findings.checks import malformed_file

# A longer line is prose or data, and has too many places to try.
_LONGEST_LINE = 400
_USUAL_STEP = 2
_COMMENT = re.compile(r"\s+#(\s.*)?$")
_KEY = re.compile(r"\s*(?:- )?(?P<key>[^:{\[]+):(\s|$)")
_VALUE_START = re.compile(r"(?<=: )|(?<=, )|(?<=- )|(?<=[\[{])")
_VALUE_END = re.compile(r"(?=[,\]}:])|$")
_WORD_END = re.compile(r"(?<=[^\s:,\[{-])(?= |$)")
# Within a list's brackets, before another key, or at a line's end. Elsewhere a comma would only cut a value.
_ITEM_END = re.compile(r"(?<=[^\s:,\[{-])(?= [^{}]*\]| [^,:{}\[\]]+: | [\[{]|$)")
_TIGHT_COLON = re.compile(r"(?<=:)(?=\S)")


class LineRepair(NamedTuple):
    """`cause` says what is wrong with the line, and `content` is the whole text with that put right."""

    line: int
    cause: str
    hint: str
    content: str
    mended: str = ""  # the line as it would be, where it alone changes

    def describe(self, name: str, written: str, symptom: Finding | None = None) -> Finding:
        """The finding for the file that holds `written`. It has the fingerprint of the parser's `symptom`."""
        old, new = written.split("\n"), self.content.split("\n")
        at, fix = Source(name, self.line), None
        if old[self.line :] == new[self.line :]:
            at = at._replace(span=Span(self.line, 1, self.line, len(old[self.line - 1]) + 1))
            fix = Fix(description=self.hint, replacement=new[self.line - 1])
        finding = malformed_file("this line {cause}", at, hint=self.hint, fix=fix, cause=self.cause)
        return finding.model_copy(update={"fingerprint": symptom.fingerprint}) if symptom else finding


class YamlLines:
    """A text's lines, by their numbers from 1. Blank lines and comments are passed over."""

    def __init__(self, content: str) -> None:
        self._all = content.split("\n")
        self.lines = {n: line for n, line in enumerate(self._all, 1) if line.strip()[:1] not in ("", "#")}
        steps = Counter(_list_steps(self.lines.values()))
        self._step = max(steps, key=lambda step: (steps[step], step == _USUAL_STEP), default=_USUAL_STEP)

    def list_suspects(self, number: int) -> list[int]:
        """The lines in which a slip would show at this one: itself, its neighbours, and those above them."""
        earlier = [n for n in self.lines if n < number][-1:]
        later = [n for n in self.lines if n > number][:1]
        own = [number] if number in self.lines else []
        above = [parent for n in own + earlier for parent in self._list_parents(n, self._indent(n))]
        # The first line of a block sets the indent that the others are held to.
        firsts = [n for before, n in pairwise(self.lines) if before in above]
        return list(dict.fromkeys([*own, *earlier, *above, *firsts, *later]))

    def list_unpaired(self, number: int) -> list[int]:
        """The last line up to this one with an odd quote, if any. Its text runs on to the next quote."""
        return [n for n, line in self.lines.items() if n <= number and _COMMENT.sub("", line).count('"') % 2][
            -1:
        ]

    def list_repairs(self, number: int) -> Iterator[LineRepair]:
        """Each repair of a line, the likelier first."""
        yield from self.list_bracket_repairs(number)
        line = self.lines[number]
        if re.match(r"\s*-\S", line):
            yield self._rewrite(number, line.replace("-", "- ", 1), "lacks a space after its dash")
        yield from self._insert(number, " ", _TIGHT_COLON, "lacks a space after a colon")
        # Indented further, a bare line would run on from the text before it, which is seldom what was meant.
        is_bare = not _KEY.match(line) and not line.lstrip().startswith("-")
        if not is_bare:
            yield from self.list_indent_repairs(number)
        yield from self._insert(number, ":", _WORD_END, "lacks a colon")
        yield from self.list_comma_repairs(number)
        if not line.lstrip().startswith("-"):
            for indent in dict.fromkeys([self._indent(number), max(0, self._indent(number) - 2)]):
                yield self._rewrite(number, f"{' ' * indent}- {line.lstrip()}", "lacks a dash")
        if is_bare:
            yield from self.list_indent_repairs(number)

    def list_comma_repairs(self, number: int) -> Iterator[LineRepair]:
        return self._insert(number, ",", _ITEM_END, "lacks a comma")

    def list_bracket_repairs(self, number: int) -> Iterator[LineRepair]:
        """The repairs that would pair off a line's brackets and quotes."""
        line = _COMMENT.sub("", self.lines[number])
        for opening, closing in ("[]", "{}"):
            if line.count(opening) > line.count(closing):
                repairs = self._insert(number, closing, _VALUE_END, f"lacks a closing bracket, {closing}")
                yield from reversed(list(repairs))
            elif line.count(opening) < line.count(closing):
                yield from self._insert(number, opening, _VALUE_START, f"lacks an opening bracket, {opening}")
                start, _, end = line.rpartition(closing)
                yield self._rewrite(number, start + end, f"has a closing bracket too many, {closing}")
        for quote in "\"'":
            if line.count(quote) % 2:
                yield from self._insert(number, quote, _VALUE_END, "lacks a closing quote")
                yield from self._insert(number, quote, _VALUE_START, "lacks an opening quote")

    def list_indent_repairs(self, number: int) -> Iterator[LineRepair]:
        """The line at each indent that those around it suggest: alone, and then with all that it holds."""
        written = self._indent(number)
        near = [self._indent(n) for n in self.list_suspects(number) if n != number]
        indents = {0, *near, *(indent + self._step for indent in near)}
        held = []
        for n in self.lines:
            if n > number:
                if self._indent(n) <= written:
                    break
                held.append(n)
        has_tab = "\t" in self.lines[number][: -len(self.lines[number].lstrip())]
        for moved in [[], held] if held else [[]]:
            for indent in sorted(indents, key=lambda indent: (abs(indent - written), indent)):
                if indent != written or has_tab:
                    yield self._move(number, indent, moved, has_tab)

    def count_odd_steps(self, repair: LineRepair) -> int:
        """How many lines it leaves indented by other than the text's usual step."""
        return sum(step != self._step for step in _list_steps(YamlLines(repair.content).lines.values()))

    def _indent(self, number: int) -> int:
        return _measure_indent(self.lines[number])

    def _list_parents(self, number: int, indent: int) -> list[int]:
        """The lines under which a line would stand at this indent, the nearest first."""
        parents = []
        for n in reversed(self.lines):
            if n < number and self._indent(n) < indent:
                parents.append(n)
                indent = self._indent(n)
        return parents

    def _move(self, number: int, indent: int, held: list[int], has_tab: bool) -> LineRepair:
        shift = indent - self._indent(number)
        lines = list(self._all)
        for n in (number, *held):
            lines[n - 1] = " " * (self._indent(n) + shift) + self.lines[n].lstrip()
        what = "it and the lines under it" if held else "it"
        if indent == 0:
            hint = f"move {what} to the left margin"
        else:
            hint = f"indent {what} by {indent} {'space' if indent == 1 else 'spaces'}"
            hint += ", not tabs" if has_tab else ""
            parents = self._list_parents(number, indent)
            if parents and (parent := _KEY.match(self.lines[parents[0]])):
                hint += f", so that it stands under `{parent['key']}`"
        cause = "is indented too far" if shift < 0 else "is not indented far enough"
        return LineRepair(number, "is indented with a tab" if has_tab else cause, hint, "\n".join(lines))

    def _insert(self, number: int, mark: str, places: re.Pattern[str], cause: str) -> Iterator[LineRepair]:
        line = self.lines[number]
        if len(line) <= _LONGEST_LINE:
            for place in places.finditer(_COMMENT.sub("", line).rstrip()):
                yield self._rewrite(number, line[: place.start()] + mark + line[place.start() :], cause)

    def _rewrite(self, number: int, line: str, cause: str) -> LineRepair:
        content = "\n".join([*self._all[: number - 1], line, *self._all[number:]])
        mended = _COMMENT.sub("", line).strip()
        return LineRepair(number, cause, f"did you mean `{mended}`?", content, mended)


def _measure_indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _list_steps(lines: Iterable[str]) -> list[int]:
    """By how much each line that is indented further than the one before it is so."""
    indents = [0, *map(_measure_indent, lines)]
    return [indent - before for before, indent in pairwise(indents) if indent > before]
