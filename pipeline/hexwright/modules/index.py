"""What the checks of a module look up, each worked out once."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.findings import Severity
from hexwright.findings.checks import Skip
from hexwright.vassal.components import Component
from hexwright.vassal.module import SLOTS, Module, Slot
from hexwright.vassal.pieces import Piece, PieceError, inline_piece
from hexwright.vassal.traits import MARKERS, Trait

PROTOTYPE = "PrototypeDefinition"
_DEEPEST_MARKER = 12


class Held(NamedTuple):
    """A piece, and the component whose text holds it. `inline` ones are inside a Place Marker or Replace."""

    component: Component
    piece: Piece
    gpid: str
    inline: bool = False


class Use(NamedTuple):
    component: Component
    trait: Trait


class Index:
    """Names are looked up in the module with its base; faults are sought in its own components only."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.own = set(module.components)
        self.lacks_base = module.is_extension and module.base is None
        self.has_custom_code = any(c.custom for c in module.everything) or any(
            entry.endswith(".class") for entry in module.files
        )
        self.definitions = [module.slot(c) for c in module.all(PROTOTYPE, *SLOTS)]

    def need_base(self) -> None:
        if self.lacks_base:
            raise Skip(f"this extends the module '{self.module.name}'; give that too")

    def need_every_piece(self) -> None:
        """For a check that says that something is nowhere."""
        self.need_base()
        if any(slot.component.text and not is_readable(slot) for slot in self.definitions):
            raise Skip("some pieces cannot be read")

    def components(self, *kinds: str) -> list[Component]:
        return [c for c in self.module.all(*kinds) if c in self.own and not c.custom]

    def uses(self, *ids: str, base: bool = False) -> list[Use]:
        """Each trait of these kinds as written, prototypes not expanded; with no ids, every trait."""
        found = (use for id in ids or self._uses for use in self._uses.get(id, ()))
        return [use for use in found if base or use.component in self.own]

    def harm(self, component: Component) -> Severity | None:
        """What lies in a prototype that no piece uses does no harm yet."""
        idle = component.kind == PROTOTYPE and component.get("name") not in self.used_prototypes
        return "warning" if idle else None

    @functools.cached_property
    def held(self) -> list[Held]:
        readable = ((s, s.piece) for s in self.definitions if s.piece and is_readable(s))
        return [
            h for slot, piece in readable for h in _with_markers(Held(slot.component, piece, slot.gpid), 0)
        ]

    @functools.cached_property
    def played(self) -> list[Held]:
        """Every piece that can come into play, its prototypes expanded."""
        return [held for held in self._expansions if isinstance(held, Held)]

    @property
    def too_large(self) -> list[tuple[Component, str]]:
        return [failed for failed in self._expansions if not isinstance(failed, Held)]

    @functools.cached_property
    def behaviours(self) -> list[tuple[Piece, list[Component]]]:
        """The module's own pieces in play, those that differ only in name and picture taken together."""
        alike: dict[tuple[Trait, ...], tuple[Piece, list[Component]]] = {}
        for held in self.played:
            if held.component in self.own:
                alike.setdefault(held.piece.traits[:-1], (held.piece, []))[1].append(held.component)
        return list(alike.values())

    @functools.cached_property
    def prototype_graph(self) -> dict[str | None, set[str]]:
        """The prototypes that each prototype names; under None, those that pieces name."""
        graph: dict[str | None, set[str]] = defaultdict(set)
        for component, trait in self.uses("prototype", base=True):
            graph[component.get("name") if component.kind == PROTOTYPE else None].add(trait.get("name"))
        return dict(graph)

    @functools.cached_property
    def used_prototypes(self) -> set[str]:
        used: set[str] = set()
        waiting = list(self.prototype_graph.get(None, ()))
        while waiting:
            if (name := waiting.pop()) not in used:
                used.add(name)
                waiting += self.prototype_graph.get(name, ())
        return used

    @functools.cached_property
    def _uses(self) -> dict[str, list[Use]]:
        uses = defaultdict(list)
        for held in self.held:
            for trait in held.piece.traits:
                uses[trait.id if trait.kind else "?"].append(Use(held.component, trait))
        return dict(uses)

    @functools.cached_property
    def _expansions(self) -> list[Held | tuple[Component, str]]:
        prototypes = {h.component.get("name"): h.piece for h in self.held if _is_prototype(h)}
        results: list[Held | tuple[Component, str]] = []
        # Most pieces share all but their basic piece with many others.
        shared: dict[tuple[Trait, ...], tuple[Trait, ...] | str] = {}
        for held in self.held:
            if _is_prototype(held):
                continue
            outer = held.piece.traits[:-1]
            if outer not in shared:
                try:
                    shared[outer] = held.piece.expanded(prototypes).traits[:-1]
                except PieceError as error:
                    shared[outer] = str(error)
            if isinstance(traits := shared[outer], str):
                results.append((held.component, traits))
            else:
                results.append(held._replace(piece=Piece((*traits, held.piece.traits[-1]))))
        return results


def is_readable(slot: Slot) -> bool:
    return slot.piece is not None and not lost_tabs(slot.component.text)


def lost_tabs(text: str) -> bool:
    """Whether the tabs between traits have become spaces or line breaks."""
    return "\t" not in text and bool(re.search(r"(?<![\w$])(?<=\s)piece;|\\\s+piece;", text))


def _is_prototype(held: Held) -> bool:
    return held.component.kind == PROTOTYPE and not held.inline


def _with_markers(held: Held, depth: int) -> Iterator[Held]:
    yield held
    for trait in held.piece.traits:
        if trait.id in MARKERS and depth < _DEEPEST_MARKER and (piece := trait.kind and inline_piece(trait)):
            yield from _with_markers(Held(held.component, piece, trait.get("gpid"), True), depth + 1)
