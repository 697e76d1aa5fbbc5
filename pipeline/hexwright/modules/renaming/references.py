"""Where traits and components name things, and new names put there."""

from collections.abc import Callable, Sequence
from functools import partial

from hexwright.modules.renaming.texts import (
    DECK,
    FILTER,
    HOLDERS,
    IMAGE,
    LOCATION,
    MAP,
    PROPERTY,
    PROTOTYPE,
    UNKNOWN,
    VALUE,
    WORDS,
    ZONE,
    TextRenamer,
)
from hexwright.modules.rewriting import rewrite_slot
from hexwright.modules.trait_fields import is_palette_path
from hexwright.vassal.commands import SetBoards, parse_command
from hexwright.vassal.components import PROPERTY_KIND_ENDINGS, Component
from hexwright.vassal.module import SLOTS, Module
from hexwright.vassal.sequence import decode, encode
from hexwright.vassal.text import is_beanshell
from hexwright.vassal.trait_table import Field
from hexwright.vassal.trait_text import write_type
from hexwright.vassal.traits import Trait

# The role of a trait's field: by its name, or by the trait's id and that.
_FIELD_ROLES = {
    "filter": FILTER, "clear_filter": FILTER, "loop_while": FILTER, "loop_until": FILTER,
    "range_property": PROPERTY, "radius_property": PROPERTY, "property": PROPERTY, "property2": PROPERTY,
    "followed": PROPERTY, "only_if": PROPERTY, "macro index": PROPERTY, "PROP name": PROPERTY,
    "calcProp name": PROPERTY, "setprop name": PROPERTY, "setpieceprop name": PROPERTY,
    "locmsg name": PROPERTY,
    "prototype name": PROTOTYPE, "sendto map": MAP, "sendto zone": ZONE, "sendto grid_location": LOCATION,
    "return deck": DECK, "return old_deck": DECK, "propertysheet rows": UNKNOWN,
}  # fmt: skip
# The same for an attribute of a component, by its name or by the component's kind and that.
_ATTRIBUTE_ROLES = {
    "mapName": MAP, "Zone name": ZONE, "DrawPile name": DECK, "PrototypeDefinition name": PROTOTYPE,
    "GamePieceImage name": IMAGE, "image": IMAGE, "fileName": IMAGE, "imageName": IMAGE,
    "reshuffleTarget": DECK, "targetDeck": DECK, "deckExpression": DECK, "SetupStack location": LOCATION,
    "filter": FILTER, "include": FILTER, "propertyFilter": FILTER, "restrictExpression": FILTER,
    "whileExpression": FILTER, "untilExpression": FILTER, "propertyMatch": FILTER, "match": FILTER,
    "property": PROPERTY, "propertyGate": PROPERTY, "indexProperty": PROPERTY, "highlightProperty": PROPERTY,
    "selectSortProperty": PROPERTY, "propertyName": PROPERTY, "initialValue": VALUE, "default": VALUE,
}  # fmt: skip
# The parts of the pre-selection of a Global Key Command, from its first to the property that it tests.
_TARGET_ROLES = (WORDS, WORDS, WORDS, MAP, WORDS, ZONE, LOCATION, WORDS, WORDS, DECK, WORDS, PROPERTY)
# The attributes of a deck's Global Key Command, in the order in which a save has them.
_DECK_COMMAND = ("name", "hotkey", "filter", "deckCount", "reportFormat", "label", "target")
_STEP_ROLES = {"Zone": ZONE, "DrawPile": DECK, "PrototypeDefinition": PROTOTYPE, "PlayerHand": MAP}
_PLACE_ROLES = {"Named Zone": ZONE, "Named Map": MAP}
# A Basic Piece's state is its map, x, y and gpid, a count, and then that many names and values.
_FIRST_KEPT_PROPERTY = 5

Rewrite = Callable[[str], str]


class ReferenceRenamer:
    """Puts new names into traits and components."""

    def __init__(self, texts: TextRenamer) -> None:
        self.texts = texts
        self._types: dict[str, str] = {}

    def rename_in_module(self, module: Module) -> int:
        """Edit the module's own components, and give the number that have changed."""
        count = 0
        for component in module.components:
            self.texts.place = component.path
            changed = self._rename_attributes(component)
            if component.kind in (*SLOTS, "PrototypeDefinition"):
                slot = module.slot(component)
                if slot.problem:
                    self.texts.rewrite(component.text, UNKNOWN)
                changed |= rewrite_slot(slot, self.rename_in_trait)
            elif component.text:
                changed |= self._rename_text(component)
            count += changed
        return count

    def rename_in_trait(self, trait: Trait) -> Trait:
        type = self._types.get(trait.type)
        if type is None:
            known_doubts = len(self.texts.doubts)
            type = self._rename_in_type(trait)
            # A doubt is to be noted at each of its places.
            if len(self.texts.doubts) == known_doubts:
                self._types[trait.type] = type
        return Trait(type, self._rename_in_state(trait) if trait.state else "")

    def rename_in_attribute(self, kind: str, attribute: str, value: str) -> str:
        """The value of an attribute of a component of this kind."""
        match attribute:
            case "target" if kind == "ExtensionElement":
                return self._rename_in_path(value)
            case "target":
                return self._rename_in_target(value)
            case "name" if kind.endswith(PROPERTY_KIND_ENDINGS):
                return self.texts.rewrite(value, PROPERTY)
            case "groupBy":
                return _rewrite_each(value, ",", self._as(PROPERTY))
            case "propChanger":
                return self._rename_in_change(value)
            case "parameters":
                return self._rename_in_parameters(value)
            case "countExpressions":
                return _rewrite_each(value, ",", self._rename_in_count)
            case "globalCommands":
                return _rewrite_each(value, ",", self._rename_in_deck_command)
        if attribute.lower().endswith(("icon", "iconname")):
            return self.texts.rewrite(value, IMAGE)
        role = _ATTRIBUTE_ROLES.get(f"{kind} {attribute}") or _ATTRIBUTE_ROLES.get(attribute, WORDS)
        return self.texts.rewrite(value, role)

    def rename_in_parts(self, delimiter: str, roles: Sequence[str], text: str, rest: str = WORDS) -> str:
        """A text of several parts, of which the first have these roles."""
        parts = decode(text, delimiter)
        all_roles = [*roles, *[rest] * len(parts)]
        return _join_if_changed(text, delimiter, list(map(self.texts.rewrite, parts, all_roles)))

    def _as(self, role: str) -> Rewrite:
        return partial(self.texts.rewrite, role=role)

    def _rename_attributes(self, component: Component) -> bool:
        changed = False
        for attribute, value in component.attributes.items():
            new = self.rename_in_attribute(component.kind, attribute, value)
            if new != value:
                component.element.set(attribute, new)
                changed = True
            elif component.custom:
                self.texts.rewrite(value, UNKNOWN)
        return changed

    def _rename_text(self, component: Component) -> bool:
        """Edit the text of a component that is no piece, such as a map's choice of boards."""
        boards = parse_command(component.text)
        if isinstance(boards, SetBoards) and boards.map in self.texts.names.get(MAP, ()):
            component.element.text = boards._replace(map=self.texts.names[MAP][boards.map]).encode()
            return True
        if component.custom:
            self.texts.rewrite(component.text, UNKNOWN)
        return False

    def _rename_in_type(self, trait: Trait) -> str:
        if trait.kind is None:
            return self.texts.rewrite(trait.type, UNKNOWN)
        named = zip(trait.kind.fields, trait.fields, strict=False)
        fields = [self._rename_in_field(trait, field, value) for field, value in named]
        for value in trait.extra_fields:
            if trait.id == "prototype":
                fields.append(self._rename_in_parameters(value, "="))
            elif trait.id == "emb":
                fields.append(self.rename_in_parts(",", [IMAGE], value))
            else:
                fields.append(self.texts.rewrite(value, WORDS))
        return trait.type if tuple(fields) == trait.fields else write_type(trait.id, fields)

    def _rename_in_field(self, trait: Trait, field: Field, value: str) -> str:
        match field.kind, field.name:
            case _ if not value:
                return value
            case "image", _:
                return self.texts.rewrite(value, IMAGE)
            case "images", _:
                return _rewrite_each(value, ",", self._as(IMAGE))
            case "list", name:
                return _rewrite_each(value, ",", self._as(PROPERTY if name == "names" else WORDS))
            case "commands", _:
                return _rewrite_each(value, ",", self._rename_in_command)
            case "target", _:
                return self._rename_in_target(value)
            case _, "parameters":
                return self._rename_in_parameters(value)
            case _, "spec":
                # A marker that is defined here is visited as a piece of its own.
                return self._rename_in_path(value) if is_palette_path(value) else value
            case _, "style" if value.startswith("G"):
                return "G" + self.texts.rewrite(value.removeprefix("G"), IMAGE)
            case _, "shape" if value.startswith("n"):
                return "n" + self.texts.rewrite(value.removeprefix("n"), IMAGE)
            case _, "place":
                return self.texts.rewrite(value, _PLACE_ROLES.get(trait.get("level"), WORDS))
            case _, "expression" if not is_beanshell(value):
                return self.texts.rewrite(f"{{{value}}}", VALUE)[1:-1]
        role = _FIELD_ROLES.get(f"{trait.id} {field.name}") or _FIELD_ROLES.get(field.name, WORDS)
        return self.texts.rewrite(value, role)

    def _rename_in_state(self, trait: Trait) -> str:
        match trait.id:
            case "mark":
                return _rewrite_each(trait.state, ",", self._as(VALUE))
            case "PROP" | "label":
                return self.texts.rewrite(trait.state, VALUE if trait.id == "PROP" else WORDS)
            case "sendto":
                return self.rename_in_parts(";", [MAP], trait.state)
            case "footprint":
                return self.rename_in_parts(";", [WORDS, MAP], trait.state)
            case "piece":
                roles = [MAP, *[WORDS] * (_FIRST_KEPT_PROPERTY - 1)]
                for name in decode(trait.state, ";")[_FIRST_KEPT_PROPERTY::2]:
                    roles += [PROPERTY, HOLDERS.get(name, WORDS)]
                return self.rename_in_parts(";", roles, trait.state)
        return trait.state

    def _rename_in_target(self, target: str) -> str:
        tested, *_ = *decode(target, "|")[len(_TARGET_ROLES) - 1 :], ""
        return self.rename_in_parts("|", [*_TARGET_ROLES, HOLDERS.get(tested.strip('{"}'), VALUE)], target)

    def _rename_in_command(self, command: str) -> str:
        """A command that changes a property: its text, its key and its change."""
        text, *rest = decode(command, ":")
        rest[1:] = map(self._rename_in_change, rest[1:])
        return _join_if_changed(command, ":", [self.texts.rewrite(text, WORDS), *rest])

    def _rename_in_change(self, change: str) -> str:
        return self.rename_in_parts(",", [WORDS], change, rest=VALUE)

    def _rename_in_parameters(self, parameters: str, sign: str = ":") -> str:
        return _rewrite_each(parameters, ",", partial(self.rename_in_parts, sign, [PROPERTY, VALUE]))

    def _rename_in_deck_command(self, command: str) -> str:
        parts = decode(command, "|")
        known = map(partial(self.rename_in_attribute, "DeckGlobalKeyCommand"), _DECK_COMMAND, parts)
        return _join_if_changed(command, "|", [*known, *parts[len(_DECK_COMMAND) :]])

    def _rename_in_count(self, count: str) -> str:
        """One of a deck's counts, written `name: filter`."""
        name, colon, filter = count.partition(":")
        return name + colon + self.texts.rewrite(filter, FILTER)

    def _rename_in_path(self, path: str) -> str:
        """A Class:name/Class:name path of components."""
        return _rewrite_each(path, "/", self._rename_in_step)

    def _rename_in_step(self, step: str) -> str:
        tag, *_ = decode(step, ":")
        _package, _, kind = tag.rpartition(".")
        role = MAP if kind.endswith("Map") else _STEP_ROLES.get(kind)
        return self.rename_in_parts(":", [WORDS, role], step) if role else step


def _rewrite_each(text: str, delimiter: str, rewrite: Rewrite) -> str:
    return _join_if_changed(text, delimiter, list(map(rewrite, decode(text, delimiter))))


def _join_if_changed(text: str, delimiter: str, parts: list[str]) -> str:
    """The parts joined, or the very text if they are still its parts."""
    return text if parts == decode(text, delimiter) else encode(parts, delimiter)
