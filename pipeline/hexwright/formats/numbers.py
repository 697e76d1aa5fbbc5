"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from fractions import Fraction
from typing import Any

# Digits are counted so that no number can be costly to work with.
_DECIMAL = re.compile(r"[-+]?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})([eE][-+]?0?\d)?")
_FRACTION = re.compile(r"(?P<sign>[-+]?)\s*(?:(?P<whole>\d{1,9})\s+)?(?P<above>\d{1,9})/(?P<below>\d{1,9})")
_DECIMAL_OR_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]")


def parse_number(value: Any) -> Fraction:
    """The exact value of 2, 0.5, 0,5, 1/2, ½ or 1 1/2. Raises ValueError, with what is wrong."""
    # Without the space, 1½ would become 11/2.
    spaced = _FRACTION_SIGN.sub(r" \g<0>", str(value))
    text = unicodedata.normalize("NFKC", spaced).replace("⁄", "/").replace("−", "-").strip()
    if _DECIMAL_OR_THOUSANDS.fullmatch(text):
        raise ValueError("may have a decimal comma or a thousands separator; write it without the comma")
    if _DECIMAL.fullmatch(text):
        return Fraction(text.replace(",", "."))
    fraction = _FRACTION.fullmatch(text)
    if fraction is None or int(fraction["below"]) == 0:
        raise ValueError("should be a number such as 2, 0.5 or 1/3")
    size = int(fraction["whole"] or 0) + Fraction(int(fraction["above"]), int(fraction["below"]))
    return -size if fraction["sign"] == "-" else size


def try_parse_number(value: Any) -> Fraction | None:
    """As `parse_number`, but None for what is no number."""
    try:
        return parse_number(value)
    except ValueError:
        return None
