"""Finding the units that a printed list means: by name, by their formation, or by factors and type."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.model.pieces import Unit
from hexwright.resolve.names import DefinedNames, ambiguous_name
from hexwright.resolve.setup_lists.phrases import is_state
from hexwright.resolve.setup_lists.unit_index import UnitIds, UnitIndex, split_words
from hexwright.resolve.setup_lists.unit_pool import UnitPool
from hexwright.resolve.unit_states import list_state_words, names_state


@check("too-few-units", "error", Input.SETUP)
def too_few_units() -> None:
    """A set-up list asks for more units of a kind than are left.

    `3 x 2-6 Inf` takes three that the scenario has not named or taken elsewhere.

    Example:
        == game.yaml
        scenarios: {Opening: setup.txt}
        == setup.txt
      - 0202: 2 x 3-4 Inf
      + 0202: 3-4 Inf, 4-4 Inf
    """


# How many units fit on the line of a hint by their ids, and of a message with their descriptions.
_MOST_LISTED = 8
_MOST_DESCRIBED = 6
# In "two 2-6 units" these tell nothing.
_IDLE_WORDS = ("unit", "units")


class WantedUnits(NamedTuple):
    """What one item of a list asks for."""

    text: str
    at: Source
    formations: tuple[str, ...]  # those in whose brackets it stands, the innermost first
    owner: str | None  # the side or nation that it is listed under
    number: int | None = None  # if it has a count
    state: str | None = None

    @property
    def needed(self) -> int:
        return 1 if self.number is None else self.number


class UnitPick(NamedTuple):
    """So many pieces of one unit."""

    unit: str
    number: int
    state: str | None


class _MeantUnits(NamedTuple):
    """The units that an item may mean."""

    ids: UnitIds
    state: str | None = None
    takes_all: bool = False  # it means every one of them, so there is nothing to choose
    is_by_name: bool = False

    @property
    def vagueness(self) -> int:
        return 0 if self.takes_all else len(self.ids)


class _UnitQuery(NamedTuple):
    """All of an item that a search depends on."""

    text: str
    formations: tuple[str, ...]
    owner: str | None
    has_number: bool

    @classmethod
    def of(cls, wanted: WantedUnits) -> "_UnitQuery":
        return cls(wanted.text, wanted.formations, wanted.owner, wanted.number is not None)


class UnitMatcher:
    """Matches the items of one scenario's lists to units, and keeps count so that none is picked twice."""

    def __init__(self, diagnostics: Diagnostics, units: Mapping[str, Unit], names: DefinedNames) -> None:
        self._diagnostics = diagnostics
        self._units = units
        self._names = names
        self._index = UnitIndex(units)
        self._state_words = list_state_words(units.values())
        self._placed: Counter[str] = Counter()
        self._found_by_factors: dict[_UnitQuery, _MeantUnits] = {}
        self._choices: dict[_UnitQuery, _MeantUnits] = {}
        self._pools: dict[int, UnitPool] = {}  # by the identity of a choice's ids, which many share

    def is_name(self, text: str) -> bool:
        """Whether it is the id, an alias or the name of any unit."""
        return bool(self._names.list_matches(text))

    def is_state(self, text: str) -> bool:
        """Whether it is words such as `reduced` or `Disrupted, Fatigue 2`, which some unit can be."""
        return all(is_state(part) or names_state(part, self._state_words) for part in text.split(","))

    def is_owner(self, text: str) -> bool:
        """Whether it is the side or the nation of any unit."""
        return bool(self._index.list_owned_by(text))

    def fits_any(self, wanted: WantedUnits) -> bool:
        return bool(self._find_choice(wanted).ids)

    def is_unit_apart_from(self, name: str, members: Sequence[WantedUnits]) -> bool:
        """Whether `name`, in `name (members)`, is a unit of its own that has nothing to do with the members.

        It is then likely meant to be placed too, though it is read as a mere heading.
        """
        namesakes = set(self._names.list_matches(name))
        if not namesakes or self._index.list_members(name):
            return False
        for member in members:
            ids = self.find_by_name(member)
            needs_formation = list(ids) != self._names.list_matches(member.text)
            if not ids or needs_formation or namesakes.intersection(ids):
                return False
        return True

    def find_by_name(self, wanted: WantedUnits) -> UnitIds:
        """The units that have an item's name, together with that of its formation or else alone."""
        spellings = []
        for formation in wanted.formations:
            spellings += _spell_with_formation(wanted.text, formation)
        for spelling in [*spellings, wanted.text]:
            if ids := self._names.list_matches(spelling):
                return self._narrow(dict.fromkeys(ids), wanted)
        return {}

    def count_as_placed(self, name: str, count: int) -> None:
        """Note pieces that something other than a list has placed."""
        for id in set(self._names.list_matches(name)):
            self._placed[id] += count

    def pick_all(self, items: Sequence[WantedUnits]) -> list[list[UnitPick]]:
        """The units of each item. The most exact choose first, lest a vague one take what another names."""
        choices = [self._find_choice(wanted) for wanted in items]
        picks: list[list[UnitPick]] = [[] for _ in items]
        for i in sorted(range(len(items)), key=lambda i: choices[i].vagueness):
            picks[i] = self._pick(items[i], choices[i])
            for pick in picks[i]:
                self._placed[pick.unit] += pick.number
        return picks

    def _find_choice(self, wanted: WantedUnits) -> _MeantUnits:
        """The units that an item may mean: by name, or else as a formation, or else by factors and type."""
        query = _UnitQuery.of(wanted)
        if query not in self._choices:
            self._choices[query] = self._search(wanted)
        choice = self._choices[query]
        return choice._replace(state=wanted.state or choice.state)

    def _search(self, wanted: WantedUnits) -> _MeantUnits:
        if named := self.find_by_name(wanted):
            return _MeantUnits(named, takes_all=len(named) == 1, is_by_name=True)
        if members := self._index.list_members(wanted.text):
            return _MeantUnits(self._narrow(members, wanted), takes_all=wanted.number is None)
        # Many formations ask for the same thing.
        query = _UnitQuery(wanted.text, (), wanted.owner, has_number=False)
        if query not in self._found_by_factors:
            self._found_by_factors[query] = self._find_by_factors(wanted)
        described = self._found_by_factors[query]
        return described._replace(ids=self._narrow(described.ids, wanted._replace(owner=None)))

    def _find_by_factors(self, wanted: WantedUnits) -> _MeantUnits:
        """The units that `2-6 Inf` describes. If those are a weaker face's factors, they are its state."""
        words = split_words(wanted.text)
        factors = next(filter(self._is_factors, words), None)
        if factors is None:
            return _MeantUnits({})
        other_words = [word for word in words if word != factors and word not in _IDLE_WORDS]
        if ids := self._select_described(self._index.list_by_front(factors), other_words, wanted):
            return _MeantUnits(ids)
        if ids := self._select_described(self._index.list_by_weaker_face(factors), other_words, wanted):
            return _MeantUnits(ids, state=factors)
        return _MeantUnits({})

    def _is_factors(self, word: str) -> bool:
        return bool(self._index.list_by_front(word) or self._index.list_by_weaker_face(word))

    def _select_described(self, ids: UnitIds, words: list[str], wanted: WantedUnits) -> UnitIds:
        """Those that belong to the item's owner, and that each of the words fits."""
        if wanted.owner:
            ids = _select_among(ids, self._index.list_owned_by(wanted.owner))
        for word in words:
            ids = self._index.select_called(word, ids)
        return ids

    def _narrow(self, ids: UnitIds, wanted: WantedUnits) -> UnitIds:
        """Those in the item's formations and of its owner, as far as that leaves any."""
        if len(ids) < 2:
            return ids
        for formation in wanted.formations:
            ids = _select_among(ids, self._index.list_members(formation)) or ids
        if wanted.owner:
            ids = _select_among(ids, self._index.list_owned_by(wanted.owner)) or ids
        return ids

    def _pick(self, wanted: WantedUnits, choice: _MeantUnits) -> list[UnitPick]:
        """The units that an item takes, or none once its mistake is reported."""
        if not choice.ids:
            self._names.find(wanted.text, lambda: wanted.at)  # This reports it, with a hint.
            return []
        if choice.takes_all:
            return [UnitPick(id, wanted.needed, choice.state) for id in choice.ids]
        key = id(choice.ids)
        if key not in self._pools:
            self._pools[key] = UnitPool(choice.ids, self._index.get_likeness)
        left = self._pools[key].sample_left(wanted.needed, lambda id: self._count_left(id, wanted.needed))
        if mistake := self._find_mistake(wanted, choice, left):
            self._diagnostics.report(mistake)
            return []
        picks = []
        lacking = wanted.needed
        for unit, available in left.items():
            if lacking == 0:
                break
            taken = min(lacking, available)
            picks.append(UnitPick(unit, taken, choice.state))
            lacking -= taken
        return picks

    def _count_left(self, id: str, needed: int) -> int:
        """How many of a unit's pieces are not yet placed. An unlimited one has `needed` + 1."""
        count = self._units[id].count
        return needed + 1 if count is None else max(0, count - self._placed[id])

    def _find_mistake(
        self, wanted: WantedUnits, choice: _MeantUnits, left: Mapping[str, int]
    ) -> Finding | None:
        """Why an item cannot take its units from those `left` of its choice, if it cannot."""
        total = sum(left.values())
        if total < wanted.needed:
            return too_few_units(
                "this needs {count} of '{text}', and {left} are left",
                wanted.at,
                hint=f"it fits {', '.join(islice(choice.ids, _MOST_LISTED))}",
                count=wanted.needed,
                text=wanted.text,
                left=total,
            )
        if wanted.number is None and choice.is_by_name:
            differing = list(islice(choice.ids, _MOST_DESCRIBED))  # A bare name means one unit in particular.
        elif total > wanted.needed:
            differing = self._pick_one_of_each_kind(list(left))  # Any of those that are alike will do.
        else:
            return None  # It takes all that are left.
        if len(differing) < 2:
            return None
        return ambiguous_name(
            "'{text}' fits units that differ: {units}",
            wanted.at,
            hint="name it by its id, or add its formation, nation, type or size",
            text=wanted.text,
            units=[self._describe(id) for id in differing[:_MOST_DESCRIBED]],
        )

    def _pick_one_of_each_kind(self, ids: list[str]) -> list[str]:
        """The first of each set of units that are alike."""
        firsts = {self._index.get_likeness(id): id for id in reversed(ids)}
        return list(reversed(firsts.values()))

    def _describe(self, id: str) -> str:
        """A unit as `a1 (Arland infantry company 2-6)`."""
        unit = self._units[id]
        factors = [face.factors for face in unit.faces]
        details = " ".join(filter(None, [unit.nation, unit.type, unit.size, *factors]))
        return f"{id} ({details})" if details else id


def _spell_with_formation(name: str, formation: str) -> list[str]:
    """The ways in which a table of units may name a member of a formation."""
    return [
        f"{formation} ({name})",
        f"{formation} {name}",
        f"{name}/{formation}",
        f"{name} {formation}",
        f"{formation}/{name}",
    ]


def _select_among(ids: UnitIds, group: UnitIds) -> UnitIds:
    fewer, more = sorted((ids, group), key=len)
    return {id: None for id in fewer if id in more}
