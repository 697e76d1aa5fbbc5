"""The units after a place in a set-up list: `Militia (x2), 1st Bn (A Co, B Co (reduced))`."""

import re
from collections.abc import Callable, Iterator, Sequence

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.resolve.setup_lists.brackets import (
    Bracketed,
    TextPart,
    cut_at,
    join_parts,
    split_last_brackets,
)
from hexwright.resolve.setup_lists.lines import LONGEST_QUOTE
from hexwright.resolve.setup_lists.phrases import parse_turn, split_count
from hexwright.resolve.setup_lists.unit_matcher import UnitMatcher, WantedUnits


@check("unread-remark", "warning", Input.SETUP)
def unread_remark() -> None:
    """Words in or before brackets in a set-up list have no effect.

    Words after a unit may be a state. If they are the members of a formation, one of their names is misspelt
    or lacks an alias. A name before a list of members is only a heading, though a unit has that name.

    Example:
        == game.yaml
        scenarios: {Opening: setup.txt}
        == setup.txt
      - 0202: Guards (weakened), Rifles
      + 0202: Guards (reduced), Rifles
    """


_SEPARATORS = r"[,;] ?(?:and )?| and | & | \+ "
# A name may hold a comma or an "and", but hardly more parts than this.
_MOST_PARTS_OF_NAME = 4
# Nobody writes more counts and states on one item than this, nor more formations within each other.
_MOST_TRIMMINGS = 6
_DEEPEST_FORMATION = 6
# After a formation, "(-)" says that some of it is elsewhere, and "(+)" that it has been given more.
_STRENGTH_MARK = re.compile(r" ?\([-+–]\)$")


class ItemReader:
    """Takes a run of items apart. The units' names decide where one ends, since a name may hold any mark."""

    def __init__(self, diagnostics: Diagnostics, matcher: UnitMatcher) -> None:
        self._diagnostics = diagnostics
        self._matcher = matcher

    def read(
        self, text: str, at: Source, owner: str | None, formations: tuple[str, ...] = ()
    ) -> list[WantedUnits]:
        """What each item asks for. A formation with its members in brackets gives those."""
        wanted = []
        for item in self.split(text):
            wanted += self._read_item(WantedUnits(item, at, formations, owner))
        return wanted

    def split(self, text: str) -> Iterator[str]:
        """Each item, as it is written."""
        parts = cut_at(_SEPARATORS, text.strip())
        start = 0
        while start < len(parts):
            own_parts = self._take_item(parts[start : start + _MOST_PARTS_OF_NAME])
            if item := join_parts(own_parts).strip():
                yield item
            start += len(own_parts)

    def are_names(self, text: str) -> bool:
        """Whether it is the name of a unit, or those of several, and nothing else."""
        items = [text] if self._matcher.is_name(text) else list(self.split(text))
        return bool(items) and all(map(self._matcher.is_name, items))

    def _take_item(self, parts: Sequence[TextPart]) -> Sequence[TextPart]:
        """The longest run of leading parts that together name a unit, or else the first part alone."""
        for count in range(len(parts), 1, -1):
            if self._names_a_unit(join_parts(parts[:count])):
                return parts[:count]
        return parts[:1]

    def _names_a_unit(self, text: str) -> bool:
        """Whether it is a unit's name: alone, with a count, or before brackets."""
        text = text.strip().removesuffix(".")
        names = [text]
        if counted := split_count(text):
            names.append(counted.text)
        if brackets := split_last_brackets(text):
            names.append(brackets.before)
        return any(map(self._matcher.is_name, names))

    def _read_item(self, wanted: WantedUnits) -> list[WantedUnits]:
        """What one item asks for: itself with its count and state taken out, or a formation's members."""
        for _ in range(_MOST_TRIMMINGS):
            # A name is tried before each trimming, since it may itself look like a count or a state.
            if self._matcher.find_by_name(wanted):
                break
            if trimmed := _trim(wanted, self._matcher.is_state):
                wanted = trimmed
                continue
            brackets = split_last_brackets(wanted.text)
            if brackets and brackets.before and brackets.inside:
                return self._read_formation(wanted, brackets)
            break
        return [wanted]

    def _read_formation(self, wanted: WantedUnits, brackets: Bracketed) -> list[WantedUnits]:
        """The members in `Formation (A, B)`, or the unit in `Unit (a remark)`."""
        if len(wanted.formations) >= _DEEPEST_FORMATION:
            return [wanted]
        name = brackets.before
        formations = (_STRENGTH_MARK.sub("", name), *wanted.formations)
        members = self.read(brackets.inside, wanted.at, wanted.owner, formations)
        head = wanted._replace(text=name)
        if not any(map(self._matcher.fits_any, members)) and self._matcher.fits_any(head):
            remark = brackets.inside[:LONGEST_QUOTE]
            self._diagnostics.report(
                unread_remark("'{remark}' after {unit} is not read", wanted.at, remark=remark, unit=name)
            )
            return [head]
        if wanted.number is not None or not members:
            return [wanted]  # This is no formation, and will be reported as an unknown unit.
        if parse_turn(name) or self._matcher.is_unit_apart_from(name, members):
            self._report_idle_name(name, wanted.at)
        shared_state = name if self._matcher.is_state(name) else wanted.state
        return [member._replace(state=member.state or shared_state) for member in members]

    def _report_idle_name(self, name: str, at: Source) -> None:
        hint = "write a turn above its places, and part units with commas"
        self._diagnostics.report(
            unread_remark(
                "'{name}' is taken for the name of a formation, and has no effect", at, hint=hint, name=name
            )
        )


def _trim(wanted: WantedUnits, is_state: Callable[[str], bool]) -> WantedUnits | None:
    """The item with a full stop, a state or a count taken out of its text, if it has any of those."""
    text = wanted.text
    if text.endswith(".") and text != ".":
        return wanted._replace(text=text.removesuffix(".").strip())
    brackets = split_last_brackets(text)
    if brackets and brackets.before and is_state(brackets.inside):
        # Of two in a row that disagree, the first counts.
        state = ", ".join(filter(None, (wanted.state, brackets.inside)))
        return wanted._replace(text=brackets.before, state=state)
    if wanted.number is None and (counted := split_count(text)):
        return wanted._replace(text=counted.text, number=counted.number)
    return None
