"""The marks by which a printed cell points to a footnote."""

import re
import unicodedata

_RAISED = "⁰¹²³⁴-⁹ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ˒"
# The top of a fraction is no mark, and nor is the end of an ordinal that more words follow.
_PART_OF_TEXT = re.compile(r"[⁰¹²³⁴-⁹]+(?=[/⁄])|(?<=[0-9])[ᵈᵉᵒᵃ](?= [^\W\d]{2})")
_RAISED_MARK = re.compile(rf" ?[{_RAISED}]+")
# As in 2*, 1/2 (c), Marsh [3] and Marsh[^3].
_TYPED_MARKS = re.compile(
    r"(?<=\S)(?: ?(?:[*†‡§]+|\([a-z](?:, ?[a-z])*\)|\[[a-z]\]|\[\^\w+\])|(?<=[a-z]) ?\[[0-9]+\]){1,5}$"
)


def drop_raised_marks(text: str) -> str:
    """The text without its raised marks, which are never part of a value."""
    if text.isascii():
        return text
    text = _PART_OF_TEXT.sub(lambda part: unicodedata.normalize("NFKC", part.group()), text)
    return _RAISED_MARK.sub("", text).strip()


def drop_marks(text: str) -> str:
    """A name, a heading or a figure without any mark. In a combat result or in factors, one would matter."""
    return _TYPED_MARKS.sub("", drop_raised_marks(text))
