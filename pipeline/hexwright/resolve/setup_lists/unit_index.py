"""A game's units by what a printed list may say of them besides their names."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import pairwise

from hexwright.formats.words import fold
from hexwright.model.pieces import Unit

_FORMATION_COLUMNS = ("formation", "parent", "army", "corps", "division", "brigade", "regiment", "battalion")
_DASHES = str.maketrans("–—−", "---")
# So many letters tell any two types apart, and a pattern of more is slow.
_LONGEST_WORD = 30

# Ids in the order of their table, as keys, so that it is quick to ask whether one is among them.
UnitIds = dict[str, None]


def split_words(text: str) -> list[str]:
    """The words as the index spells them: in lower case, with a hyphen for any dash."""
    return text.casefold().translate(_DASHES).split()


class UnitIndex:
    """Finds the ids of units, in the order of their table. Each part is built when a list first needs it."""

    def __init__(self, units: Mapping[str, Unit]) -> None:
        self._units = units

    def list_members(self, formation: str) -> UnitIds:
        return self._by_formation.get(fold(formation), {})

    def list_owned_by(self, owner: str) -> UnitIds:
        """The units of a side or a nation."""
        return self._by_owner.get(fold(owner), {})

    def list_by_front(self, factors: str) -> UnitIds:
        """The units that show these factors at full strength."""
        return self._by_front_factors.get(factors, {})

    def list_by_weaker_face(self, factors: str) -> UnitIds:
        """The units that show these factors when they have lost a step or more."""
        return self._by_weaker_factors.get(factors, {})

    def select_called(self, word: str, ids: UnitIds) -> UnitIds:
        """Those whose type, size, nation or side is `word`; or else begins with it, or shortens to it."""
        for pattern in _list_patterns_of(word):
            at_start_of_word = re.compile(rf"(?:^| ){pattern}", re.MULTILINE)
            if fitting := [id for id in ids if at_start_of_word.search(self._descriptions[id])]:
                return dict.fromkeys(fitting)
        return {}

    def get_likeness(self, id: str) -> tuple[str | None, ...]:
        """A value that is equal for units of the same type, size, nation, side and factors."""
        factors = [face.factors for face in self._units[id].faces]
        return self._descriptions[id], *factors

    @cached_property
    def _descriptions(self) -> dict[str, str]:
        """Each unit's type, size, nation and side, a line for each."""
        descriptions = {}
        for id, unit in self._units.items():
            known = filter(None, (unit.type, unit.size, unit.nation, unit.side))
            descriptions[id] = "\n".join(known).casefold()
        return descriptions

    @cached_property
    def _by_formation(self) -> dict[str, UnitIds]:
        return self._index_by(_list_formations, fold)

    @cached_property
    def _by_owner(self) -> dict[str, UnitIds]:
        return self._index_by(lambda unit: (unit.nation, unit.side), fold)

    @cached_property
    def _by_front_factors(self) -> dict[str, UnitIds]:
        return self._index_by(lambda unit: [unit.faces[0].factors], _spell_factors)

    @cached_property
    def _by_weaker_factors(self) -> dict[str, UnitIds]:
        return self._index_by(lambda unit: [face.factors for face in unit.faces[1:]], _spell_factors)

    def _index_by(
        self, list_values: Callable[[Unit], Iterable[str | None]], spell: Callable[[str], str]
    ) -> dict[str, UnitIds]:
        """The ids of the units that have each value, under its spelling."""
        index: dict[str, UnitIds] = defaultdict(dict)
        for id, unit in self._units.items():
            for key in {spell(value) for value in list_values(unit) if value}:
                index[key][id] = None
        return dict(index)


def _list_formations(unit: Unit) -> list[str]:
    return [value for column, value in unit.properties.items() if column.lower() in _FORMATION_COLUMNS]


def _spell_factors(factors: str) -> str:
    return "".join(split_words(factors))


def _list_patterns_of(word: str) -> list[str]:
    """Patterns for what a word may stand for, the strictest first: itself, its beginning, its short form."""
    word = word.strip("().")
    letters = word[:_LONGEST_WORD]
    singular = re.escape(letters.removesuffix("s"))
    if not singular:
        return []
    # In a short form such as "arty", each letter is followed by anything on its line up to the next.
    short_form = ""
    for letter, following in pairwise(letters):
        short_form += rf"{re.escape(letter)}[^\n{re.escape(following)}]*+"
    short_form += re.escape(word[-1])
    return [f"{singular}s?$", singular, short_form]
