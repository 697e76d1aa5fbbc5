"""Whether a break between two lines is only a wrap, or the end of a block."""

import re
from itertools import pairwise
from statistics import median_high

from hexwright.documents.drafts import BlockDraft
from hexwright.documents.languages import is_unspaced
from hexwright.documents.lines import SOFT_HYPHEN, TextLine
from hexwright.documents.markers import ITEM_NUMBER, reduce_to_style
from hexwright.documents.openings import NumberedOpening, parse_opening
from hexwright.documents.revisions import opens_revision
from hexwright.documents.wording import SCOPE, is_finished, is_title, opens_with_title
from hexwright.model.section_numbers import is_next

# The end of a line that needs another word after it.
_HANGING_END = re.compile(
    r"(?:[,(\[&/=+×]"
    r"|\b(?:[Tt]he|an|of|to|in|on|at|by|and|or|for|with|from|per|under|than|through|is|are|that"
    r"|[Ss]ee|also|rules?|section|case)"
    r"|\w (?:a|Rule|Section|Case))$"
)
# "Night Raids:", or "EXCEPTION:".
_LABEL = re.compile(r"[A-Z][\w’'/-]*(?: [A-Z0-9(][\w’'/)-]*){0,4}:(?: |$)")
_FOOTNOTE_MARK = re.compile(r"\[[0-9]{1,2}\]")
_BRACKETED_REFERENCE = re.compile(r"[(\[][0-9]+\.")
_FIRST_ITEM_NUMBERS = ("1", "a", "A", "i", "I")

# No column is narrower than this, and no page wider, so a longer line is a whole paragraph.
_NARROWEST = 20
_WIDEST = 150
# The width at a line is taken from the wrapped lines within this many of it.
_WIDTH_REACH = 6
# A text is wrapped throughout if this share of its lines is, or if a few are and none is too wide.
_WRAPPED_SHARE = 1 / 8
_FEWEST_WRAPPED = 3
# Joining is slow in a longer paragraph, and no rule is that long.
_LONGEST_BLOCK = 20_000

# Shares of the width. Letters differ in breadth, so a line that reaches the margin may have fewer of them.
_FULL_LINE = 0.8
_SHORT_LINE = 0.6
_ROOM_FOR_WORD = 0.95

# Where the width is not known, a line must be this long to pass for wrapped. Less evidence needs more length.
_LENGTH_BEFORE_LOWER_CASE = 30
_LENGTH_BEFORE_GAP = 41
_LENGTH_BEFORE_CAPITAL = 45


def measure_wrap_widths(lines: list[TextLine]) -> list[int]:
    """For each line, the width at which the text around it is wrapped, or 0 where it is not.

    It is the median length of the surely wrapped lines near it, or else of those in the whole text."""
    lengths = [0] * len(lines)
    for index, (line, after) in enumerate(pairwise(lines)):
        if _is_surely_wrapped(line, after):
            lengths[index] = len(line.text)

    wrapped_lengths = list(filter(None, lengths))
    all_fit = all(len(line.text) <= _WIDEST or line.cells for line in lines)
    usual_width = 0
    many_are_wrapped = len(wrapped_lengths) > len(lines) * _WRAPPED_SHARE
    if many_are_wrapped or (all_fit and len(wrapped_lengths) >= _FEWEST_WRAPPED):
        usual_width = median_high(wrapped_lengths)

    widths = []
    for index in range(len(lines)):
        near = list(filter(None, lengths[max(0, index - _WIDTH_REACH) : index + _WIDTH_REACH + 1]))
        widths.append(median_high(near) if len(near) > 1 else usual_width)
    return widths


def _is_surely_wrapped(line: TextLine, after: TextLine) -> bool:
    """Whether a line breaks off, and the next goes on in lower case, or in a script that has no case."""
    goes_on = after.text[:1].islower() or (is_unspaced(after.text) and is_unspaced(line.text[-1:]))
    if not _NARROWEST <= len(line.text) <= _WIDEST or line.cells or not goes_on:
        return False
    opens_item = after.marker or ITEM_NUMBER.match(after.text) or after.text.startswith("o ")
    return not (opens_item or after.glued or is_finished(line.text))


class LineBreak:
    """The break between the last line of a block and the line below it."""

    def __init__(self, block: BlockDraft, above: TextLine, new: BlockDraft, width: int) -> None:
        """`new` is what the line below would be by itself. `width` is that of the text around, or 0."""
        self.block = block
        self.above = above
        self.new = new
        self.below = new.first_line
        self.width = width
        # How the line above ends: with its sentence, with a word that needs another, or at the margin.
        self.finished = is_finished(above.text)
        self.hanging = bool(_HANGING_END.search(above.text[-12:]))
        self.full = 0 < width * _FULL_LINE <= len(above.text) <= _WIDEST

    def is_wrap(self, last_number: str | None) -> bool:
        """Whether the line below goes on from the line above. `last_number` is that of the latest section."""
        if not self._can_join():
            return False
        if self.below.glued or self._is_beside_footnote_mark():
            return True
        if self.below.marker or self.new.kind in ("question", "answer", "contents"):
            return False
        if not self.block.text:
            # A marker stood alone on its line.
            return self.new.kind == "paragraph" and not parse_opening(self.below.text)
        if opening := parse_opening(self.below.text, last_number):
            return self._wraps_before_reference(opening, last_number)
        if self.new.kind == "item":
            return self._wraps_before_marker()
        if self._touches_heading:
            return self._wraps_at_heading()
        return self._wraps_before_plain_line()

    @property
    def _starts_lower(self) -> bool:
        return self.below.text[:1].islower()

    @property
    def _touches_heading(self) -> bool:
        return bool(self.above.heading or self.below.heading)

    @property
    def _turns_bold(self) -> bool:
        return self.below.bold and not self.above.bold

    def _can_join(self) -> bool:
        """Whether the two may be one block at all. Rows, figures and entries of the contents never wrap."""
        if self.block.kind in ("row", "figure", "contents") or self.new.kind in ("row", "figure"):
            return False
        return len(self.block.text) <= _LONGEST_BLOCK

    def _is_beside_footnote_mark(self) -> bool:
        """Whether either line is a raised mark, which converters put on a line of its own."""
        if _FOOTNOTE_MARK.fullmatch(self.below.text):
            return True
        return bool(_FOOTNOTE_MARK.fullmatch(self.above.text)) and self._starts_lower

    def _wraps_before_reference(self, opening: NumberedOpening, last_number: str | None) -> bool:
        """Whether the section number that opens the line below is a reference in a wrapped sentence."""
        if self.finished or self.below.gap or self._touches_heading or self._turns_bold:
            return False
        number, rest = opening
        ends_clause = self.below.text.startswith((f"{number}.", f"{number})", f"({number})", f"[{number}]."))
        if last_number and is_next(last_number, number):
            return self._wraps_before_next_number(rest, ends_clause)
        if self.hanging:
            return True
        has_no_title = ends_clause or not rest or rest.startswith("(") or is_finished(rest)
        return self.full and has_no_title and not self.below.bold

    def _wraps_before_next_number(self, rest: str, ends_clause: bool) -> bool:
        """Whether the number that is due next is a reference all the same.

        The line above must break off, and `rest`, the text after the number, must go on with its sentence."""
        starts_lower = rest[:1].islower()
        if self.hanging:
            return starts_lower or ends_clause
        is_bracketed = ends_clause and self.below.text.startswith(("(", "["))
        return self.full and (starts_lower or is_bracketed)

    def _wraps_before_marker(self) -> bool:
        """Whether a seeming item is a wrapped sentence that put "3. Then" or "– but" first on a line."""
        marker = self.new.marker
        if not self.width or self.below.gap or self.above.heading:
            return False
        is_bullet = not marker[0].isalnum() and not marker.startswith(("(", "+", "–", "—"))
        # A bullet or a first number opens a list, and a marker in the style of the last goes on with one.
        if is_bullet or marker.strip("().") in _FIRST_ITEM_NUMBERS:
            return False
        if self.block.kind == "item" and reduce_to_style(self.block.marker) == reduce_to_style(marker):
            return False
        return self.hanging or (self.full and not self.finished and not is_title(self.new.text))

    def _wraps_at_heading(self) -> bool:
        """Whether a heading is wrapped, or a converter took the first or last line of a paragraph for one."""
        if self.below.gap or self.finished:
            return False
        if not self.below.heading:
            return self.full and self._starts_lower
        if not self.above.heading:
            return self.full and self.below.text.endswith(".")
        # On a printed page, two lines in the same large type are one heading.
        goes_on = self.hanging or self._starts_lower or bool(self.below.page)
        return goes_on and self.above.heading == self.below.heading

    def _wraps_before_plain_line(self) -> bool:
        """Whether the break is a wrap, where no heading, marker or section number below settles it."""
        ends_question = self.block.kind == "question" and self.below.text.endswith("?")
        if ends_question and not self.finished and not self.below.gap:
            return True
        if opens_revision(self.below.text, self.above.text):
            return False
        if not self.block.wraps and (opening := parse_opening(self.above.text)):
            if not opening.rest:
                # The section's number stood alone on its line.
                return not self.below.gap
            if self._is_whole_title(opening.rest):
                return False
        return self._wraps_in_prose()

    def _is_whole_title(self, title: str) -> bool:
        """Whether what follows a section's number on the line above is its title, and no more."""
        has_text_after_colon = ":" in title[:-1]
        runs_on = self._starts_lower or self.hanging or has_text_after_colon or self.above.text.endswith("-")
        return is_title(title) and not runs_on

    def _wraps_in_prose(self) -> bool:
        """Whether the break is a wrap, to judge only by how one line ends and the next begins."""
        starts_mid_sentence = self._starts_lower or bool(_BRACKETED_REFERENCE.match(self.below.text))
        if self.below.gap:
            breaks_off = not self.finished and (self.hanging or len(self.above.text) >= _LENGTH_BEFORE_GAP)
            return starts_mid_sentence and breaks_off
        if self._is_inside_brackets():
            return True
        if self._is_under_unmarked_heading():
            return False
        if not self.finished and (self.hanging or self.above.text.endswith(("-", SOFT_HYPHEN))):
            return starts_mid_sentence or self._may_be_wrapped()
        if starts_mid_sentence:
            return self._wraps_before_lower_case()
        return self._wraps_before_capital()

    def _is_inside_brackets(self) -> bool:
        """Whether the line above reaches the margin with a bracket still open."""
        ending = self.block.text[-80:]
        return self.full and ending.rfind("(") > ending.rfind(")") and not self.above.text.endswith(".")

    def _is_under_unmarked_heading(self) -> bool:
        """Whether the line above is a heading, though it may end in a hanging word such as "rules"."""
        if not self.below.text[0].isupper():
            return False
        above = self.above.text
        if above.endswith((")", "]")):
            # A heading may end with its scope: "(applies to North)".
            return bool(SCOPE.search(self.block.text[-200:]))
        return not self.block.wraps and len(above) < self.width * _SHORT_LINE and above[-1].isalpha()

    def _may_be_wrapped(self) -> bool:
        """Whether a line that breaks off is wrapped prose, and not an entry in a list with no bullets."""
        above = self.above.text
        if self.width or above.endswith(("+", "=", "×")):
            return True
        return not above.endswith(",") and _LENGTH_BEFORE_CAPITAL <= len(above) <= _WIDEST

    def _wraps_before_lower_case(self) -> bool:
        """Whether the break is a wrap, where the line below starts as if in mid-sentence."""
        if self.width:
            return self.full or not self.finished
        is_long = len(self.above.text) >= _LENGTH_BEFORE_LOWER_CASE
        return is_long and not self.finished and not self.above.text.endswith(";")

    def _wraps_before_capital(self) -> bool:
        """Whether the break is a wrap, where the line below could start a paragraph of its own."""
        below = self.below.text
        if not self.full:
            return False
        if _LABEL.match(below) and (self.finished or below.endswith(":")):
            return False
        if self._turns_bold and not is_finished(below):
            return False
        if self.finished:
            return self._wraps_between_sentences()
        if self.block.kind == "paragraph" and not self.block.wraps and opens_with_title(self.above.text):
            # A long heading goes on only into more of a heading.
            return below.startswith("(") or opens_with_title(below)
        return True

    def _wraps_between_sentences(self) -> bool:
        """Whether a sentence ended with its line by chance, because the next word had no room there."""
        above, below = self.above.text, self.below.text
        next_word, _, _ = below.partition(" ")
        if above.endswith(":") or len(above) + len(next_word) < self.width * _ROOM_FOR_WORD:
            return False
        is_short_heading = len(below) < self.width * _FULL_LINE and not is_finished(below)
        is_titled_heading = opens_with_title(below) and not below.endswith((".", ","))
        return not is_short_heading and not is_titled_heading
