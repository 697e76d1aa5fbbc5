"""Raised text. A footnote's mark is kept in Unicode's raised letters, lest 4 with note 3 be read as 43."""

import re

_PLAIN = "0123456789abcdefghijklmnoprstuvwxyz"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
_TO_RAISED = str.maketrans(f"{_PLAIN},", f"{_RAISED}˒")
# Other raised text, such as the end of 1st, is part of its word.
_MARK = "(?:[0-9]{1,2}|[a-pr-z])"
_MARKS = re.compile(rf"{_MARK}(?:, ?{_MARK})*")


def raise_mark(text: str) -> str:
    """Raised text in raised letters if it may be the mark of a footnote, and otherwise as it is."""
    return text.translate(_TO_RAISED) if _MARKS.fullmatch(text.strip()) else text
