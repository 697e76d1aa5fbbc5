"""The lines of a printed list, with those that the margin broke put together again."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from hexwright.documents.lines import LineLayout, TextLine
from hexwright.documents.tables.rows import join_wrapped_text

# No column of text is narrower than this many characters.
_SHORTEST_WRAPPED = 35
# The margin is taken from so many lines before and after.
_MARGIN_REACH = 40


def unwrap_lines(
    lines: Sequence[TextLine],
    layouts: Sequence[LineLayout | None],
    places: Sequence[int],
    is_heading: Callable[[str], bool],
) -> list[TextLine]:
    """The lines at these places. `is_heading` knows those short lines that never go on from another."""
    whole: list[TextLine] = []
    for place in places:
        line = lines[place]
        if whole and (line.glued or (_is_wrapped(lines, layouts, place) and not is_heading(line.text))):
            whole[-1] = replace(whole[-1], text=join_wrapped_text(whole[-1].text, line.text))
        else:
            whole.append(line)
    return whole


def _is_wrapped(lines: Sequence[TextLine], layouts: Sequence[LineLayout | None], place: int) -> bool:
    """Whether the line above breaks off where this one's first word would not have fitted."""
    above, line = lines[place - 1], lines[place]
    upper, lower = layouts[place - 1], layouts[place]
    if not (upper and upper.words and lower and lower.words) or len(above.text) < _SHORTEST_WRAPPED:
        return False
    if line.gap or line.marker or line.is_styled or above.heading or above.text.endswith((".", ":")):
        return False
    if line.text[0].islower():
        return True
    if ":" in line.text:
        return False
    margin = end = upper.words[-1].right
    for near in layouts[max(0, place - _MARGIN_REACH) : place + _MARGIN_REACH]:
        if near and near.words and near.words[0].left < end:
            margin = max(margin, near.words[-1].right)
    word = lower.words[0]
    # In a list that is nowhere wrapped, the longest line would seem to be, so it must also be a run of items.
    return end + lower.size + word.right - word.left > margin and (
        ":" in above.text or "." in above.text + line.text
    )
