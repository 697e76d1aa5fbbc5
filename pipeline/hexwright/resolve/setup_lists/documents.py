"""A set-up list in a rule document, where it stands among prose."""

import re
from collections.abc import Iterable, Iterator

from hexwright.board.places import LocationParser, standardize_place
from hexwright.documents.lines import TextLine
from hexwright.findings import Finding, Source
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.tables.footnotes import drop_raised_marks
from hexwright.formats.words import SMALL_NUMBER
from hexwright.resolve.printed_tables.setups import close_up_hexes
from hexwright.resolve.setup_lists.brackets import cut_at, split_at_colon
from hexwright.resolve.setup_lists.items import ItemReader
from hexwright.resolve.setup_lists.lines import LONGEST_QUOTE, ListLine, unread_line
from hexwright.resolve.setup_lists.phrases import parse_stage, parse_turn, split_after_turn
from hexwright.resolve.setup_lists.unit_matcher import UnitMatcher

# A line of more words than this is a sentence, even with no full stop.
_MOST_WORDS_IN_A_NAME = 5
# Only the start of a paragraph is searched for names.
_WORDS_SEARCHED = 200
# A line in bold type heads less than any heading does.
_BOLD_LEVEL = 7
_LIKE_HEX = re.compile(r"[0-9]{3}|[0-9]\.[0-9]|\b[A-Z]{1,2}[0-9]")
_BULLET = re.compile(r"[-*•·–●▪◦] ?(?=\w)")
_PAGE_MARK = re.compile(r"\W*(?:page)?[\W\d]*", re.IGNORECASE)
# A & B: Turn 3 at 1017; A enters on Turn 3 at 1017
_UNITS_THEN_TURN = re.compile(
    rf"(?P<units>[^:]+?)(?:[:,]| [-–—]| (?:enter|arrive)s?)? (?:on )?"
    rf"(?P<when>(?:game[- ])?turn {SMALL_NUMBER}\b[^:]*?)\.?",
    re.IGNORECASE,
)
# A and B set up in hex 0101
_UNITS_THEN_PLACE = re.compile(
    r"(?P<units>[^:]+?) (?:sets? up|starts?|deploys?) (?:in|at) (?P<place>[^:]+?)\.?", re.IGNORECASE
)
_ARTICLE = re.compile(r"(?:^|(?<=, )|(?<= and )|(?<= & ))the ", re.IGNORECASE)
# Trucks: 10 light, 25 medium
_COUNTED_KINDS = re.compile(
    r"[;,]? (?P<noun>[A-Z][a-z]+): (?P<kinds>[0-9]+ [A-Za-z]+(?:, [0-9]+ [A-Za-z]+)*)(?=\.|;|$)"
)


class ProseSifter:
    """Tells the lines of a document's list from the prose round them, by what they name."""

    def __init__(self, diagnostics: Diagnostics, matcher: UnitMatcher, places: LocationParser) -> None:
        self._diagnostics = diagnostics
        self._matcher = matcher
        self._places = places
        # What it would report is reported when the list is read.
        self._items = ItemReader(Diagnostics(), matcher)

    def sift(self, file: str, lines: Iterable[TextLine]) -> Iterator[ListLine]:
        """The lines of the list itself. Prose that seems to place a unit is reported."""
        is_open = False  # whether units may follow on lines of their own
        for line in lines:
            at = Source(file, line.line, line.where)
            closed = _close_brackets(line.text)
            tidied = _tidy_line(closed)
            arrival = self._reword_arrival(tidied)
            text = arrival or self._reword_placing(tidied) or tidied
            listed = ListLine(text, at, None, line.indent + bool(line.marker or _BULLET.match(line.text)), 0)
            is_short = len(text.split()) <= _MOST_WORDS_IN_A_NAME and not text.endswith(".")
            if self._is_listing(text, at):
                is_open = text.endswith(":") or ":" not in text
                if closed != line.text:
                    self._diagnostics.report(_describe_open_bracket(line.text, at))
                yield listed._replace(has_own_turn=bool(arrival))
            elif line.heading or (line.bold and is_short):
                is_open = False
                yield listed._replace(heading_level=line.heading or _BOLD_LEVEL)
            elif is_short and not _PAGE_MARK.fullmatch(text) and (is_open or _LIKE_HEX.search(text)):
                yield listed
            elif self._seems_to_place(text):
                self._diagnostics.report(_describe_prose(text, at))

    def _reword_arrival(self, text: str) -> str | None:
        """`Turn 3 at 1017: A`, from `A enters on Turn 3 at 1017`."""
        if turned := _UNITS_THEN_TURN.fullmatch(text):
            units = self._drop_articles(turned["units"])
            if self._are_units(units, Source("")):
                return f"{turned['when']}: {units}"
        return None

    def _reword_placing(self, text: str) -> str | None:
        """`0101: A`, from `A sets up in hex 0101`."""
        if placed := _UNITS_THEN_PLACE.fullmatch(text):
            units, place = self._drop_articles(placed["units"]), standardize_place(placed["place"])
            if self._items.are_names(units) and self._places.knows(place):
                return f"{place}: {units}"
        return None

    def _drop_articles(self, units: str) -> str:
        """`A and B` from `The A and the B`, if those are all names."""
        bare = _ARTICLE.sub("", units)
        return bare if self._items.are_names(bare) and not self._items.are_names(units) else units

    def _is_listing(self, text: str, at: Source) -> bool:
        label, rest = split_at_colon(text) or text.partition(": ")[::2]
        label = label.removesuffix(":")
        if self._is_heading(label) or self._places.knows(standardize_place(label)):
            return True
        if rest:
            is_hex = bool(_LIKE_HEX.search(label)) and len(label.split()) <= _MOST_WORDS_IN_A_NAME
            return (
                is_hex
                or (self._items.are_names(label) and len(rest.split()) <= _MOST_WORDS_IN_A_NAME)
                or self._are_units(rest, at)
            )
        first_word, _, _ = text.partition(" ")
        return bool(self._places.exact(first_word)) or self._are_units(text, at)

    def _is_heading(self, label: str) -> bool:
        if stage := parse_stage(label):
            return stage.owner is None or self._matcher.is_owner(stage.owner)
        is_turn = (parse_turn(label) or split_after_turn(label)) and not label.endswith(".")
        return bool(is_turn) or self._matcher.is_owner(label)

    def _are_units(self, text: str, at: Source) -> bool:
        """Whether at least half of its items are units, each perhaps with its place."""
        known = []
        for item in self._items.split(text):
            unit, *_ = cut_at(" at | in | with ", item)
            wanted = self._items.read(item, at, None) + self._items.read(unit.text, at, None)
            known.append(any(map(self._matcher.fits_any, wanted)))
        ends_as_sentence = (
            text.endswith(".")
            and not all(known[-1:])
            and len(text.split(",")[-1].split()) > _MOST_WORDS_IN_A_NAME
        )
        return any(known) and 2 * sum(known) >= len(known) and not ends_as_sentence

    def _seems_to_place(self, text: str) -> bool:
        """Whether it names a unit, and also a hex or a unit's arrival."""
        words = [word.strip(".,;:()") for word in text.split()[:_WORDS_SEARCHED]]
        has_hex = any(_LIKE_HEX.search(word) and self._places.exact(word) for word in words)
        has_verb = re.search(r"\b(?:enters?|arrives?|sets? up (?:in|at|within)|starts? (?:in|at))\b", text)
        return bool(has_hex or has_verb) and any(map(self._matcher.is_name, _list_runs(words)))


def _tidy_line(text: str) -> str:
    """A line with its hexes and counts as a list of the maker's own would have them, and with no bullet."""
    text = close_up_hexes(drop_raised_marks(text))
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    return _COUNTED_KINDS.sub(_spell_counted_kinds, text)


def _close_brackets(text: str) -> str:
    """The line with any open bracket closed: before `Trucks: 10 light`, or else at its end."""
    lacking = text.count("(") - text.count(")")
    if lacking <= 0:
        return text
    kinds = _COUNTED_KINDS.search(text)
    end = kinds.start() if kinds else len(text.removesuffix("."))
    return text[:end] + ")" * lacking + text[end:]


def _describe_open_bracket(text: str, at: Source) -> Finding:
    wording = "'{text}' has a bracket that is not closed, so the units after it may be misread"
    return unread_line(wording, at, severity="warning", text=text[:LONGEST_QUOTE])


def _list_runs(words: list[str]) -> Iterable[str]:
    for start in range(len(words)):
        for length in range(1, _MOST_WORDS_IN_A_NAME + 1):
            yield " ".join(words[start : start + length])


def _spell_counted_kinds(match: re.Match[str]) -> str:
    """`Trucks: 10 light` as `10 x light Trucks`."""
    items = [kind.replace(" ", " x ") + f" {match['noun']}" for kind in match["kinds"].split(", ")]
    is_first = match.string[: match.start()].endswith(":")
    return f"{'' if is_first else ';'} {', '.join(items)}"


def _describe_prose(text: str, at: Source) -> Finding:
    return unread_line(
        "'{text}' is taken for prose, and places no unit",
        at,
        hint="if it should, add a list of your own to the scenario's `setup`",
        severity="warning",
        text=text[:LONGEST_QUOTE],
    )
