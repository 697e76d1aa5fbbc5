"""Finding the units that a printed list means: by name, with their formation, or by factors and type."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.model.pieces import Unit
from hexwright.resolve.names import Names, ambiguous_name


@check("too-few-units", "error", Input.SETUP)
def too_few_units() -> None:
    """A set-up list asks for more units of a kind than are left.

    `3 x 2-6 Inf` takes three that the scenario has not named or taken elsewhere.
    """


_FORMATION = ("formation", "parent", "army", "corps", "division", "brigade", "regiment", "battalion")


class Wanted(NamedTuple):
    """One item of a list."""

    text: str
    at: Source
    formations: tuple[str, ...]  # the innermost first
    owner: str | None  # the side or nation that it is listed under
    number: int | None = None
    state: str | None = None


class Pick(NamedTuple):
    unit: str
    number: int
    state: str | None


class Roster:
    """One scenario's view of the units. `used` counts those that it has placed."""

    def __init__(self, sources: SourceFiles, units: Mapping[str, Unit], names: Names) -> None:
        self._sources, self._units, self._names = sources, units, names
        self.used: Counter[str] = Counter()
        self._described: dict[tuple[str, tuple[str, ...], str | None], tuple[list[str], str | None]] = {}

    def named(self, text: str) -> list[str]:
        return self._names.matches(text)

    def is_owner(self, text: str) -> bool:
        return fold(text) in self._owners

    def fits(self, wanted: Wanted) -> bool:
        return bool(
            self.candidates(wanted) or self._members.get(fold(wanted.text)) or self._by_factors(wanted)[0]
        )

    def is_apart_from(self, name: str, members: Sequence[Wanted]) -> bool:
        """Whether a formation's name is a unit's, which is neither among its members nor their parent."""
        own = set(self.named(name))
        if not own or fold(name) in self._members:
            return False
        found = [(self.candidates(member), self.named(member.text)) for member in members]
        return all(ids and ids == alone and own.isdisjoint(ids) for ids, alone in found)

    def candidates(self, wanted: Wanted) -> list[str]:
        """The units that have this name, with its formation or else alone."""
        text = wanted.text
        for f in wanted.formations:
            for spelt in (f"{f} ({text})", f"{f} {text}", f"{text}/{f}", f"{text} {f}", f"{f}/{text}"):
                if found := self.named(spelt):
                    return self._narrowed(found, wanted)
        return self._narrowed(self.named(text), wanted)

    def pick_all(self, listed: Sequence[Wanted]) -> list[list[Pick]]:
        """The most exact items choose first, so that a vague one does not take what another names."""
        options = [self._options(wanted) for wanted in listed]
        picks: list[list[Pick]] = [[] for _ in listed]
        for index in sorted(range(len(listed)), key=lambda i: 0 if options[i][2] else len(options[i][0])):
            picks[index] = self._pick(listed[index], *options[index])
            for pick in picks[index]:
                self.used[pick.unit] += pick.number
        return picks

    def _options(self, wanted: Wanted) -> tuple[list[str], str | None, bool]:
        """The units that may be meant, their state, and whether all of them are."""
        if found := self.candidates(wanted):
            return found, wanted.state, len(found) == 1
        if found := self._members.get(fold(wanted.text), []):
            return self._narrowed(found, wanted), wanted.state, wanted.number is None
        found, state = self._by_factors(wanted)
        return found, wanted.state or state, False

    def _pick(self, wanted: Wanted, ids: list[str], state: str | None, every: bool) -> list[Pick]:
        count = 1 if wanted.number is None else wanted.number
        if not ids:
            self._names.find(wanted.text, lambda: wanted.at)
            return []
        if every:
            return [Pick(id, count, state) for id in ids]
        left = {id: n for id in ids if (n := self._left(id, count)) > 0}
        if sum(left.values()) < count:
            message = f"this needs {count} of '{wanted.text}', and {sum(left.values())} are left"
            self._sources.diagnostics.report(
                too_few_units(message, wanted.at, hint=f"it fits {', '.join(ids[:8])}")
            )
            return []
        # A bare name means one unit in particular; with a count, or by factors, any that are alike will do.
        particular = wanted.number is None and bool(self.candidates(wanted))
        kinds = {id if particular else self._kinds[id]: id for id in reversed(ids if particular else left)}
        if len(kinds) > 1 and (particular or sum(left.values()) > count):
            shown = ", ".join(self._describe(id) for id in list(reversed(kinds.values()))[:6])
            hint = "name it by its id, or add its formation, nation, type or size"
            message = f"'{wanted.text}' fits units that differ: {shown}"
            self._sources.diagnostics.report(ambiguous_name(message, wanted.at, hint=hint))
            return []
        picks = []
        for id, most in left.items():
            if count == 0:
                break
            picks.append(Pick(id, min(count, most), state))
            count -= picks[-1].number
        return picks

    def _left(self, id: str, enough: int) -> int:
        count = self._units[id].count
        return enough + 1 if count is None else count - self.used[id]

    def _describe(self, id: str) -> str:
        unit = self._units[id]
        shown = [unit.nation, unit.type, unit.size, *(face.factors for face in unit.faces)]
        return f"{id} ({' '.join(filter(None, shown))})" if any(shown) else id

    def _narrowed(self, ids: list[str], wanted: Wanted) -> list[str]:
        groups = [self._members.get(fold(name)) for name in wanted.formations]
        for group in [*groups, self._owners.get(fold(wanted.owner or ""))] if len(ids) > 1 else []:
            within = set(group or ())
            ids = [id for id in ids if id in within] or ids
        return ids

    def _by_factors(self, wanted: Wanted) -> tuple[list[str], str | None]:
        """With the factors as their state, if those are of a weaker side."""
        key = (wanted.text, wanted.formations, wanted.owner)
        if key not in self._described:
            words = re.sub(r"[–—−]", "-", fold(wanted.text)).split()
            shown = next((w for w in words if (w, False) in self._faces or (w, True) in self._faces), None)
            self._described[key] = [], None
            for weaker in (False, True) if shown else ():
                ids = self._faces.get((shown or "", weaker), [])
                if wanted.owner:
                    owned = set(self._owners[fold(wanted.owner)])
                    ids = [id for id in ids if id in owned]
                for word in words:
                    ids = ids if word in (shown, "unit", "units") else self._called(word, ids)
                if ids:
                    self._described[key] = self._narrowed(ids, wanted), shown if weaker else None
                    break
        return self._described[key]

    def _called(self, word: str, ids: list[str]) -> list[str]:
        """Those whose type, size, nation or side is `word`, or else begins with it, or shortens to it."""
        stem = re.escape(word.strip("().")[:30].removesuffix("s"))
        shortened = "".join(
            f"{re.escape(a)}[^\\n{re.escape(b)}]*+" for a, b in pairwise(word.strip("().")[:30])
        )
        for pattern in (f"{stem}s?$", stem, shortened + re.escape(word.strip("().")[-1:])) if stem else ():
            fitting = re.compile(rf"(?:^| ){pattern}", re.MULTILINE)
            if found := [id for id in ids if fitting.search(self._traits[id])]:
                return found
        return []

    @cached_property
    def _traits(self) -> dict[str, str]:
        traits = {id: (u.type, u.size, u.nation, u.side) for id, u in self._units.items()}
        return {id: "\n".join(filter(None, own)).casefold() for id, own in traits.items()}

    @cached_property
    def _kinds(self) -> dict[str, object]:
        return {id: (self._traits[id], *(f.factors for f in u.faces)) for id, u in self._units.items()}

    @cached_property
    def _faces(self) -> dict[tuple[str, bool], list[str]]:
        """By factors, and whether those are of a weaker side."""
        index: dict[tuple[str, bool], dict[str, None]] = defaultdict(dict)
        for id, unit in self._units.items():
            for step, face in enumerate(unit.faces):
                if face.factors:
                    index[re.sub(r"[–—−]", "-", "".join(face.factors.casefold().split())), step > 0][id] = (
                        None
                    )
        return {key: list(ids) for key, ids in index.items()}

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for id, unit in self._units.items():
            for name in {fold(v) for key, v in unit.properties.items() if key.lower() in _FORMATION}:
                index[name].append(id)
        return dict(index)

    @cached_property
    def _owners(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for id, unit in self._units.items():
            for name in {fold(name) for name in (unit.nation, unit.side) if name}:
                index[name].append(id)
        return dict(index)
