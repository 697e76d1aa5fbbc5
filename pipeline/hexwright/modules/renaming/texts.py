"""New names in one text: a plain name, a $format$, an old-style filter or a BeanShell expression.

A text's role is what it stands for: one of the KINDS of thing, or one of the roles below.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from hexwright.vassal.text import is_beanshell

KINDS = PROTOTYPE, MAP, ZONE, DECK, PROPERTY, IMAGE = "prototype", "map", "zone", "deck", "property", "image"
LOCATION = "location"  # the name of a hex, a region, a zone or a deck
FILTER = "filter"  # a choice of pieces
VALUE = "value"  # which may be used as a name in play
WORDS = "words"  # for people to read
UNKNOWN = "unknown"  # read by the module's own classes

# The engine's properties that hold a name, and the role of that name.
HOLDERS = {
    "CurrentMap": MAP, "OldMap": MAP, "CurrentZone": ZONE, "OldZone": ZONE, "DeckName": DECK,
    "OldDeckName": DECK, "LocationName": LOCATION, "OldLocation": LOCATION, "ZoneOfCommand": ZONE,
    "MapOfCommand": MAP, "LocationOfCommand": LOCATION, "CurrentBoard": WORDS, "OldBoard": WORDS,
    "mapName": MAP, "previousMap": MAP, "oldMapName": MAP, "deckName": DECK, "location": LOCATION,
    "previousLocation": LOCATION, "oldLocation": LOCATION, "OldLocationName": LOCATION,
    "PlayerSide": WORDS, "playerSide": WORDS, "BasicName": WORDS, "PieceName": WORDS,
}  # fmt: skip
# What each argument of the engine's functions may name, in any of their forms.
_ARGUMENTS = {
    function: [roles.split("|") for roles in arguments.split()]
    for functions, arguments in {
        "GetProperty GetString GetLocalizedProperty": "property",
        "GetZoneProperty SumZone": "property zone map",
        "GetMapProperty SumMap": "property map",
        "GetAttachProperty MaxAttach MinAttach SumAttach CountAttach": "- property",
        "SumStack CountStack SumMat CountMat": "property",
        "SumLocation": "property location map",
        "CountLocation": "property|location map property",
        "CountZone": "property|zone map property",
        "CountMap": "property|map property",
        "Sum": "property - map",
        "Count": "- map",
        "SumRange SumRangePx CountRange CountRangePx": "- - property",
    }.items()
    for function in functions.split()
}
# Calls that leave a name as it is. They are read past, as spaces are.
_IDLE_CALL = r"\.\s*(?:toString|trim)\s*\(\s*\)"
_TOKEN = re.compile(rf'(?P<idle>{_IDLE_CALL})|"(?:\\.|[^"\\])*"|\$[^$"]*\$|\w+|[=!]=|\S', re.DOTALL)
_COMPARISON = re.compile(r"(\s*)(.*?)(\s*(?:[!<>]=|[=!]~|[=<>])\s*)(.*?)(\s*)", re.DOTALL)
_JOINERS = re.compile(r"(&&|\|\|)")
_EQUALITY = ("==", "!=")
_EQUALS = ("equals", "equalsIgnoreCase", "contentEquals", "compareTo")
# How many tokens from a string the thing that it is compared with may lie: "A".equals(GetProperty("B")).
_REACH = 6
# A shorter part of a computed name, such as "_", says nothing of which name it is.
_SHORTEST_PART = 2
# This many characters of a doubtful text fit a line.
_SHOWN = 100


@dataclass
class _OpenBracket:
    function: str  # empty if it only groups
    argument: int = 0


@dataclass
class TextRenamer:
    """Rewrites texts, and notes those that may mean an old name but cannot be changed safely."""

    names: Mapping[str, Mapping[str, str]]  # the new name for each old one, by role
    place: str = ""  # of the texts that are being given
    doubts: list[tuple[str, str]] = field(default_factory=list)  # each text, with its place

    def __post_init__(self) -> None:
        self._is_doubtful = False  # of the text in hand
        self._old_names = {old for names in self.names.values() for old in names}
        self._mention = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(self._old_names)))})(?!\w)")
        images = "|".join(re.escape(old) for old in self.names.get(IMAGE, ()) if "." in old)
        self._image_in_html = images and re.compile(rf"""(?<=["'=(])(?:{images})(?=["'\s>)\\])""")

    def rewrite(self, text: str, role: str) -> str:
        """The text with the new names."""
        self._is_doubtful = False
        new = self._rewrite(text, role)
        if self._is_doubtful:
            self.doubts.append((text, self.place))
        return new

    def _rewrite(self, text: str, role: str) -> str:
        if role == UNKNOWN:
            self._is_doubtful |= self.is_mentioned(text)
            return text
        if text in self.names.get(role, ()):
            return self.names[role][text]
        if is_beanshell(text):
            return self._rewrite_expression(text, role)
        if role == FILTER:
            return "".join(map(self._rewrite_comparison, _JOINERS.split(text)))
        if role == VALUE and "." in text and text in self.names.get(IMAGE, ()):
            return self.names[IMAGE][text]
        if role == VALUE or (role == LOCATION and (ZONE in self.names or DECK in self.names)):
            self._is_doubtful |= not self._old_names.isdisjoint(re.split(r"[|()]", text))
        if "$" in text:
            parts = text.split("$")
            self._is_doubtful |= self._may_be_part(parts[0], role) or self._may_be_part(parts[-1], role)
            properties = self.names.get(PROPERTY, {})
            parts[1:-1:2] = [properties.get(name, name) for name in parts[1:-1:2]]
            text = "$".join(parts)
        return self.rewrite_html(text)

    def rewrite_html(self, text: str) -> str:
        """The text with the new names of the images that its tags show."""
        if not self._image_in_html:
            return text
        return self._image_in_html.sub(lambda old: self.names[IMAGE][old.group()], text)

    def is_mentioned(self, text: str) -> bool:
        return bool(self._mention.search(text))

    def shorten(self, text: str) -> str:
        """The part of a long text that is around an old name."""
        mention = self._mention.search(text)
        start = max(0, mention.start() - _SHOWN // 2) if mention and len(text) > _SHOWN else 0
        end = start + _SHOWN
        return "…" * bool(start) + text[start:end] + "…" * (end < len(text))

    def _may_be_part(self, part: str, role: str) -> bool:
        """Whether a computed name of this role that begins or ends with `part` may be an old name."""
        if len(part.strip()) < _SHORTEST_PART:
            return False
        return any(old.startswith(part) or old.endswith(part) for old in self.names.get(role, ()))

    def _rewrite_comparison(self, text: str) -> str:
        """One part of an old-style filter, such as `CurrentMap = Main`."""
        comparison = _COMPARISON.fullmatch(text)
        if not comparison:
            return self._rewrite(text, VALUE)
        before, name, operator, value, after = comparison.groups()
        role = VALUE if "~" in operator else HOLDERS.get(name, VALUE)
        return before + self._rewrite(name, PROPERTY) + operator + self._rewrite(value, role) + after

    def _rewrite_expression(self, text: str, role: str) -> str:
        """A BeanShell expression whose result has this role. Its spacing is kept."""
        matches = [match for match in _TOKEN.finditer(text) if not match["idle"]]
        # Blanks at both ends let each token look at its neighbours.
        margin = [""] * _REACH
        tokens = [*margin, *(match.group() for match in matches), *margin]
        brackets: list[_OpenBracket] = []
        parts, end = [], 0
        for index, match in enumerate(matches, len(margin)):
            before, token, after = tokens[index - 1 : index + 2]
            if token == "(":
                brackets.append(_OpenBracket(before if before.isidentifier() else ""))
            elif token == ")" and brackets:
                brackets.pop()
            elif token == "," and brackets:
                brackets[-1].argument += 1
            elif len(token) > 1 and token.startswith('"'):
                # As in (a ? "Red" : "Blue") + " Hand", where neither string is a whole name.
                may_be_joined = bool(brackets) and not brackets[-1].function and "+" in tokens
                roles = [] if may_be_joined else _list_roles(brackets, role)
                token = self._rewrite_string(tokens[index - _REACH : index + _REACH + 1], brackets, roles)
            elif token.startswith("$"):
                token = self._rewrite(token, WORDS)
            elif token in self.names.get(PROPERTY, ()) and before != "." and after != "(":
                new = self.names[PROPERTY][token]
                token = new if new.isidentifier() else f'GetProperty("{new}")'
            parts += [text[end : match.start()], token]
            end = match.end()
        return "".join(parts) + text[end:]

    def _rewrite_string(self, around: list[str], brackets: list[_OpenBracket], roles: list[str]) -> str:
        """The string in the middle of some tokens, rewritten for the role that its surroundings give it."""
        before, token, after = around[_REACH - 1 : _REACH + 2]
        content = re.sub(r'\\(["\\])', r"\1", token[1:-1])
        is_argument = any(bracket.function in _ARGUMENTS for bracket in brackets)
        if compared := _find_compared(around):
            role = HOLDERS.get(compared, VALUE)
        elif "+" in (before, after):
            self._is_doubtful |= any(self._may_be_part(content, each) for each in (*roles, IMAGE))
            role = WORDS
        elif is_argument and _COMPARISON.fullmatch(content):
            role = FILTER
        else:
            role = next((each for each in roles if content in self.names.get(each, ())), VALUE)
        new = self._rewrite(content, role)
        if new == content:
            return token
        return '"' + re.sub(r'(["\\])', r"\\\1", new) + '"'


def _list_roles(brackets: list[_OpenBracket], result_role: str) -> list[str]:
    """What a string within these brackets may name: an argument, or else the expression's result."""
    call = next((bracket for bracket in reversed(brackets) if bracket.function), None)
    if call is None:
        return [result_role]
    arguments = _ARGUMENTS.get(call.function, [])
    return arguments[call.argument] if call.argument < len(arguments) else []


def _find_compared(around: list[str]) -> str | None:
    """The name that the string in the middle of the tokens is compared with; None if it is not compared."""
    before, after = around[:_REACH], around[_REACH + 1 :]
    match before, after:
        case [*left, operator], [following, *_] if operator in _EQUALITY and following != "+":
            return _name_ending(left)
        case [*_, preceding], [operator, *right] if operator in _EQUALITY and preceding != "+":
            return _name_beginning(right)
        case [*left, ".", method, "("], [")", *_] if method in _EQUALS:
            return _name_ending(left)
        case _, [".", method, "(", *right] if method in _EQUALS:
            return _name_beginning(right)
    return None


def _name_ending(tokens: list[str]) -> str:
    """The property that these tokens end by reading, as in CurrentMap or GetProperty("CurrentMap")."""
    *_, last_but_one, last = tokens
    return _bare(last_but_one if last == ")" else last)


def _name_beginning(tokens: list[str]) -> str:
    match tokens:
        case [_, "(", name, *_] | ["(", name, *_] | [name, *_]:
            return _bare(name)
    return _bare("")


def _bare(token: str) -> str:
    return token.strip('"$') or '""'
