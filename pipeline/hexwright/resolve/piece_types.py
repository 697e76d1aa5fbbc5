"""`piece_types` into the types that units name."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from hexwright.findings.checks import Input, check
from hexwright.findings.hints import nearest, offer_respelling
from hexwright.findings.wording import listed
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.model.piece_spec import PieceTypeSpec
from hexwright.model.piece_types import BUILT_IN_TYPES, COUNTER, HEXSIDES, CommandChange, PieceType
from hexwright.model.rows import UnitRow
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.pictures import Pictures
from hexwright.resolve.piece_marks import add_conditions, add_numbers, report_names_alike
from hexwright.resolve.validate import invalid_value
from hexwright.vassal.module import Module

Item = TypeVar("Item")


@check("unknown-type", "error", Input.SETUP)
def unknown_type() -> None:
    """A piece type is like one that the game does not define.

    It is misspelt, or is lacking from `piece_types`. The types counter, block and marker are always there.

    Example:
        == game.yaml
        piece_types:
      -   gun: {like: countr, back: Fired}
      +   gun: {like: counter, back: Fired}
    """


@check("type-cycle", "error", Input.SETUP)
def type_cycle() -> None:
    """A piece type is like itself, directly or through others.

    Following `like` must end at counter, block or marker.

    Example:
        == game.yaml
        piece_types:
      -   gun: {like: howitzer}
      +   gun: {like: counter}
          howitzer: {like: gun}
    """


class PieceTypes:
    """The game's types, each with all that it has from those that it is like."""

    def __init__(
        self,
        sources: SourceFiles,
        specs: Mapping[str, PieceTypeSpec],
        pictures: Pictures,
        unit_names: DefinedNames,
        box_names: DefinedNames,
        is_on_pointy_hexes: bool,
        base: Module | None,
    ) -> None:
        self._sources = sources
        self._report = sources.diagnostics.report
        self._pictures = pictures
        self._unit_names = unit_names
        self._box_names = box_names
        self._is_on_pointy_hexes = is_on_pointy_hexes
        self._specs = dict.fromkeys(BUILT_IN_TYPES, PieceTypeSpec.model_construct())
        for name, spec in specs.items():
            self._specs[fold(name) if fold(name) in BUILT_IN_TYPES else name] = spec
        self._names = DefinedNames.declared(sources, unknown_type, "piece_types", self._specs)
        if any(type_spec.traits for type_spec in self._specs.values()):
            # Few games have traits of their own, and their syntax is slow to load.
            from hexwright.resolve.own_traits import OwnTraitReader

            self._own_traits = OwnTraitReader(sources, self._specs, pictures, base)
        self._resolved: dict[str, PieceType] = {}
        for name in self._specs:
            self._resolve(name)
        self.by_name = {name: self._resolved[name] for name in self._specs}

    def find_for(self, row: UnitRow) -> PieceType:
        """The type that a unit's `kind` names. An unknown one is reported, and stands for a counter."""
        if matches := self._names.list_matches(row.kind):
            return self.by_name[matches[0]]
        if self._names.whole:
            self._report_unknown_kind(row)
        return replace(self.by_name[COUNTER.name], is_whole=False)

    def _report_unknown_kind(self, row: UnitRow) -> None:
        choices = listed((f"'{name}'" for name in self.by_name), "or")
        at, meant = row.at("kind"), nearest(row.kind, self.by_name)
        self._report(
            invalid_value(
                "{name} '{value}' {reason}",
                at,
                formerly="{name} '{value}' should be 'counter', 'block' or 'marker'",
                hint=f"did you mean '{meant}'?" if meant else "mend it, or add it to `piece_types`",
                fix=offer_respelling(at, meant),
                name="kind",
                value=row.kind.lower(),
                reason=f"should be {choices}",
            )
        )

    def _resolve(self, name: str) -> None:
        """Resolve a type, after those that it is like."""
        waiting: dict[str, PieceTypeSpec] = {}
        current: str | None = name
        while current and current not in self._resolved:
            if current in waiting:
                chain = list(waiting)
                self._report_cycle(chain[chain.index(current) :])
                break
            waiting[current] = self._specs[current]
            current = self._find_like(current)
        # After a mistake in `like`, nobody knows what else the type was meant to have.
        parent = self._resolved.get(current or "") or replace(COUNTER, is_whole=False)
        for own_name, spec in reversed(waiting.items()):
            parent = self._extend(BUILT_IN_TYPES.get(own_name, parent), own_name, spec)
            self._resolved[own_name] = parent

    def _find_like(self, name: str) -> str | None:
        """The type that this one is like. None for a built-in type, or once a mistake is reported."""
        spec = self._specs[name]
        if name not in BUILT_IN_TYPES:
            return self._names.find(spec.like or COUNTER.name, spec.at, "like")
        if spec.like and fold(spec.like) == name:
            self._report_cycle([name])
        elif spec.like:
            hint = "remove `like`, or give the type a name of its own"
            at = spec.at("like")
            self._report(
                invalid_value("{type} is built in, so it cannot be like another", at, hint=hint, type=name)
            )
        return None

    def _report_cycle(self, circle: list[str]) -> None:
        first, *_ = circle
        hint = "make one of them like counter, block or marker"
        if first in BUILT_IN_TYPES:
            hint = "remove `like`: this entry adds to the built-in type"
        self._report(
            type_cycle(
                "{type} is like itself: {circle}",
                self._specs[first].at("like"),
                hint=hint,
                type=first,
                circle=" → ".join([*circle, first]),
            )
        )

    def _extend(self, parent: PieceType, name: str, spec: PieceTypeSpec) -> PieceType:
        """The type that has what `parent` has, and what `spec` says."""
        stated: dict[str, Any] = {
            "back": spec.back,
            "facings": HEXSIDES if spec.facing == "corners" else spec.facing,
            "faces_corners": None if spec.facing is None else spec.facing == "corners",
            "is_concealed": spec.hidden,
            "has_label": spec.label,
            "range": spec.range,
            "layer": spec.layer,
            "is_fixed": spec.fixed,
            "takes_control": spec.takes_control,
            "eliminated_to": self._box_names.find(spec.eliminated_to, spec.at, "eliminated_to"),
        }
        is_damaged = spec.origin is not None and spec.origin.damaged
        extended = replace(
            parent,
            **{field: value for field, value in stated.items() if value is not None},
            name=name,
            ancestors=parent.ancestors if name == parent.name else (parent.name, *parent.ancestors),
            origin=spec,
            is_on_pointy_hexes=self._is_on_pointy_hexes,
            is_whole=parent.is_whole and not is_damaged,
            places=_join(parent.places, self._unit_names.find_each(spec.places, spec.at, "places")),
            sends=_join(parent.sends, self._box_names.find_each(spec.sends, spec.at, "sends")),
            commands=_add_commands(parent.commands, spec),
            traits=(*parent.traits, self._own_traits.read(name)) if spec.traits else parent.traits,
        )
        extended = add_conditions(extended, spec, self._pictures)
        extended = add_numbers(extended, spec, self._sources.diagnostics)
        report_names_alike(extended, spec, self._sources.diagnostics)
        return extended


def _join(inherited: Iterable[Item], own: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys([*inherited, *own]))


def _add_commands(inherited: Iterable[CommandChange], spec: PieceTypeSpec) -> tuple[CommandChange, ...]:
    """The changes to commands. A text or a key that the type does not give stays as it was inherited."""
    changes = {fold(change.usual_text): change for change in inherited}
    for usual_text, own in spec.commands.items():
        at = spec.at_key("commands", usual_text)
        change = changes.get(fold(usual_text), CommandChange(usual_text, at))
        change = change._replace(is_removed=own is None)
        if own and own.text:
            change = change._replace(text=own.text)
        if own and own.key:
            change = change._replace(key=own.key, key_at=own.at("key"))
        changes[fold(usual_text)] = change
    return tuple(changes.values())
