"""The wording that states a count."""

import re

from hexwright.documents.wording import COUNT, count_value

ALONE = r"(?<![\w./+–-])(?<![0-9],)"
BARE_COUNT = re.compile(rf"{ALONE}({COUNT})(?: \([0-9]+\))?(?= )")
# A count with the plural that it counts: "three distinct phases".
COUNTED = re.compile(
    rf"{ALONE}({COUNT})(?: \([0-9]+\))? ((?:(?!(?:of|or|to|and|in|per|is"
    rf"|for)\b)[\w'’-]+ ){{0,3}}?[A-Za-z-]+(?<![sui'’])s)\b"
)
_NOT_A_TOTAL = re.compile(
    r"\b(?:up to|at least|at most|than|within|every|each|any|first|last|next|other|further|additional"
    r"|another|or|to|turns?"
    r"|of up|maximum of|minimum of|choose|select|pick|costs?|spends?|pays?|rolls?|draws?|moves?|after|for"
    r"|by|per|if|when|scenario|phase|step|level)\s$",
    re.I,
)
MEASURES = re.compile(
    r"\b(?:hexes|spaces|turns|players|sides|[A-Z]+Ps|points|columns|times|days|weeks|months|years|miles"
    r"|dice)$"
)
PRESENTS = re.compile(
    r"\b(?:following|these|there (?:are|exist)|are (?:only )?|ha(?:s|ve)|(?:consists?|composed|made up|one"
    r"|each|any|all) of|into|in|contains?|includes?|comprises?|uses?|through|offers?|exist|the|with)(?: the"
    r"| only| just)? ?$|^$",
    re.I,
)
PARTIAL = re.compile(
    r"\b(?:including|such as|for example|e\.g|among|some|except|but|etc|plus|notably)\b", re.I
)
_QUANTITY = re.compile(
    rf"({COUNT})(?: ?[x×])? (?![-–—=]|or |to |hex)|[^:]{{1,40}}(?::| [-–—]) ({COUNT})(?: [^0-9]*|\.?)$"
)
TOTAL = re.compile(r"(?:grand )?totals?\b:?", re.I)


def is_claim(sentence: str, match: re.Match[str]) -> bool:
    return count_value(match[1]) > 1 and not _NOT_A_TOTAL.search(
        sentence[max(0, match.start() - 14) : match.start()]
    )


def amount(text: str) -> int | None:
    match = _QUANTITY.match(text)
    return count_value(match[1] or match[2]) if match else None
