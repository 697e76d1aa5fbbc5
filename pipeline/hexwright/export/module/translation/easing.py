"""Keeping deep code quick for the engine to parse.

Wherever an expression begins, the parser first reads its leading operand just to see whether that is assigned
to. So each bracket that leads another doubles its work, and twenty take minutes. The last branch of a choice
is read only once. A deep operand is therefore put behind a choice that always takes that branch.
"""

import re
from dataclasses import dataclass

_DETOUR = "false ? 0 : "
# In brackets. Code that is no deeper is parsed in no time, and is left readable.
_SHALLOW = 3
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'|[\w.\s]+|.""", re.DOTALL)


@dataclass
class _Bracket:
    start: int  # the place of the token before which its present expression begins
    is_leading: bool = True  # whether that has had no operator yet
    depth: int = 0  # of the brackets within it


def ease_parsing(code: str) -> str:
    """Code that means the same, and is still one operand if it was. Any text in it must be a literal."""
    tokens = _TOKEN.findall(code)
    detours = set()
    open_brackets = [_Bracket(0)]
    for place, token in enumerate(tokens):
        inside = open_brackets[-1]
        if token in ("(", "["):
            open_brackets.append(_Bracket(place + 1))
        elif token in (")", "]"):
            depth = open_brackets.pop().depth + 1
            outside = open_brackets[-1]
            outside.depth = max(outside.depth, depth)
            if outside.is_leading and depth > _SHALLOW and len(open_brackets) > 1:
                detours.add(outside.start)
        elif token in (",", "?"):
            inside.start, inside.is_leading = place + 1, True
        elif token in "+-*/%<>=!&|:":
            inside.is_leading = False
    return "".join(_DETOUR + token if place in detours else token for place, token in enumerate(tokens))
