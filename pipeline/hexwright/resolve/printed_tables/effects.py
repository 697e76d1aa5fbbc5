"""What a terrain chart says in words about movement and combat, as game.yaml would say it."""

import re
from contextlib import suppress

from hexwright.formats.numbers import parse_number
from hexwright.model.effect_spec import parse_step, parse_strength_change
from hexwright.resolve.printed_tables.mapping import UnreadCell

EFFECT_KEYS = ("attack", "defense", "shift", "roll")
FORBIDDEN = "no"
NO_MORE = "+0"

_DASH = "[-–—]+"
_NO_EFFECT = re.compile(
    r"ne|n/e|no (?:effect|change|(?:extra|additional) cost)|none|normal|nil", re.IGNORECASE
)
_AS_OTHER = re.compile(
    r"ot|(?:(?:same )?as |use |per )?(?:the )?(?:other|underlying) terrain.*|same as terrain.*", re.I
)
_PROHIBITED = re.compile(
    r"p|x|no|n/?a|prohib(?:ited)?|impassable|forbidden|not allowed|no entry"
    r"|(?:may not|cannot) (?:enter|cross)",
    re.I,
)
_COST_WORDS = re.compile(
    r" ?(?:[mc]ps?|mfs?|(?:movement )?points?)?(?: (?:per hex|to (?:enter|cross)))?$", re.I
)

_CLAUSE_END = re.compile(r"[;,.] |;| and ")
_PROVISO = re.compile(r",? (?:\(|(?:if|when|unless|except|only|against|vs|for|but)\b)")
_SIDE = re.compile(r"(?P<attack>attack\w*|att\b|atk\b)|(?P<defense>defen\w*|def\b)")
_OF_ROLL = re.compile(r"\b(?:drms?|die|dice|rolls?)\b")
_OF_SHIFT = re.compile(r"\b(?:shifts?|columns?|cols?|left|right|[0-9] ?[lr]|[lr][0-9])\b")
_IDLE_WORDS = re.compile(
    r"\b(?:the|to|is|are|by|of|on|a|s|strength|factors?|units?|combat|odds|across|modifier"
    r"|drms?|die|dice|rolls?|shifts?|columns?|cols?)\b|[’':]"
)
_REWORDINGS = {"one": "1", "two": "2", "three": "3", "subtract ": "-", "add ": "+", "from": "", "–": "-"}


def read_cost(cell: str, is_feature: bool) -> str:
    """A movement cost as a number, FORBIDDEN, or NO_MORE. Raises UnreadCell."""
    text = cell.strip(". ")
    # A dash may as well mean that no unit enters, except beside a river or a road.
    if _NO_EFFECT.fullmatch(text) or _AS_OTHER.fullmatch(text) or (is_feature and re.fullmatch(_DASH, text)):
        return "" if is_feature else NO_MORE
    if _PROHIBITED.fullmatch(text):
        return FORBIDDEN
    figure = _COST_WORDS.sub("", text, count=1).replace("+ ", "+")
    with suppress(ValueError):
        if parse_number(figure) >= 0:
            return figure
    if re.fullmatch(_DASH, text):
        raise UnreadCell("a movement cost", FORBIDDEN)
    first_figure = re.search(r"\+?[0-9]+", text)
    raise UnreadCell("a movement cost", first_figure[0] if first_figure else "2")


def read_effects(cell: str, usual_key: str | None) -> dict[str, str]:
    """The effects that a cell gives, by key. A bare figure is of `usual_key`. Raises UnreadCell."""
    text = cell.lower().strip(". ")
    if any(form.fullmatch(text) for form in (_NO_EFFECT, _AS_OTHER)) or re.fullmatch(
        f"{_DASH}|0|n/?a|", text
    ):
        return {}
    effects = {}
    for clause in _CLAUSE_END.split(text):
        key = _find_key(clause, usual_key)
        for word, meant in _REWORDINGS.items():
            clause = re.sub(rf"(?<!\w){word}", meant, clause)
        amount = " ".join(_IDLE_WORDS.sub(" ", _SIDE.sub(" ", clause)).split())
        try:
            (parse_step if key in ("shift", "roll") else parse_strength_change)(amount)
        except ValueError:
            key = None
        if key is None or key in effects:
            example = {"shift": "1L", "roll": "-1", None: "defense x2"}.get(usual_key, "x2")
            raise UnreadCell(
                "an effect on combat", _find_plain_part(text, usual_key) or example, is_minor=True
            )
        effects[key] = amount
    return effects


def _find_plain_part(text: str, usual_key: str | None) -> str | None:
    """The words before a proviso, as in `attacker halved if all cross`, if those give an effect."""
    plain, *proviso = _PROVISO.split(text, maxsplit=1)
    with suppress(UnreadCell):
        if proviso and read_effects(plain, usual_key):
            return plain
    return None


def _find_key(clause: str, usual_key: str | None) -> str | None:
    if _OF_ROLL.search(clause):
        return "roll"
    if _OF_SHIFT.search(clause):
        return "shift"
    if side := _SIDE.search(clause):
        return side.lastgroup
    # What terrain doubles or triples is always the defender.
    if usual_key is None and re.fullmatch("[x×] ?[23]|doubled|tripled", clause):
        return "defense"
    return usual_key


def find_usual_key(heading: str) -> str | None:
    """The effect that a column's heading says its figures are."""
    return _find_key(heading, None)
