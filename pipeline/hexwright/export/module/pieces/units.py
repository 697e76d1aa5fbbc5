"""A unit as a piece."""

from collections.abc import Iterator

from hexwright.export.module.battles.markers import make_placing_trait
from hexwright.export.module.battles.selection import make_answering_traits
from hexwright.export.module.boxes import Boxes
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.dead_piles import DeadPiles, find_owner
from hexwright.export.module.pieces import steps
from hexwright.export.module.pieces.assembly import STATE_GIVERS, TypeAssembler
from hexwright.export.module.pieces.common import mark, name_properties
from hexwright.export.module.pieces.faces import add_faces
from hexwright.export.module.pieces.hiding import give_hiding
from hexwright.export.module.pieces.kit import Behaviour, PieceKit
from hexwright.export.module.pieces.layering import measure_peeking, shift_face
from hexwright.export.module.pieces.naming import use_naming
from hexwright.export.module.pieces.obeying import use_buttons
from hexwright.export.module.pieces.prototypes import Prototypes
from hexwright.model.base_module import BaseModule
from hexwright.model.in_play import BLOCK_EDGES, NEUTRAL_FOLDER, UNIT_ID
from hexwright.model.pieces import Unit
from hexwright.modules.menus import Menus
from hexwright.modules.piece_ids import unit_key
from hexwright.modules.piece_states import expand_base_prototypes, find_hiding_side
from hexwright.vassal import behaviours
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import guard_piece_name
from hexwright.vassal.traits import Trait, make_trait


class PieceBuilder:
    """Makes each unit's piece from the behaviours of its type, and defines the prototypes that it needs."""

    def __init__(self, builder: ModuleBuilder, prototypes: Prototypes, dead_piles: DeadPiles) -> None:
        self._builder = builder
        self._kit = PieceKit(builder, prototypes, dead_piles, Boxes(builder))
        self._menus = Menus(builder.game)
        self._has_battles = builder.game.has_battle_aid
        self._owners: dict[tuple[str | None, ...], Trait] = {}
        self._assembler = TypeAssembler(self._kit, self._menus)

    def build(self, unit: Unit) -> Piece:
        """The piece as its slot holds it, with its gpid."""
        images = add_faces(self._builder, unit)
        base = self._builder.game.base
        if base and unit.prototypes:
            traits = self._build_on_base_prototypes(unit, images, base)
        else:
            traits = [*self._use_owner(unit), self._assembler.use_for(unit)]
            layers = steps.make_step_layers(self._kit, unit, images) if len(images) > 1 else []
            if shift := measure_peeking(self._builder, unit):
                layers, images = shift_face(layers, images[0], shift), [""]
            traits += [*layers, _mark_own_properties(unit)]
        outermost = [
            *use_naming(self._kit),
            *self._use_battles(unit),
            *use_buttons(self._kit, self._menus, unit),
        ]
        return self._finish(unit, images, [*outermost, *traits])

    def _use_battles(self, unit: Unit) -> list[Trait]:
        """The prototype by which a unit takes part in battles. It answers to every player."""
        if not self._has_battles or not unit.piece_type.is_unit:
            return []
        return [self._kit.prototypes.use("Battles", lambda: [*make_answering_traits(), make_placing_trait()])]

    def build_as_marker(self, unit: Unit, ties: list[Trait]) -> Piece:
        """The piece of a unit that is a track's marker. It has only its faces, and the traits in `ties`.

        It may flip, but the keys for further steps are the track's. Maps know it by name, so that is fixed.
        """
        images = add_faces(self._builder, unit)
        if len(images) != 2:
            return self._finish(unit, images[:1], [*ties, _mark_own_properties(unit)])
        traits = [*self._assembler.use_alone(unit, steps.give_steps), *ties]
        for layer in steps.make_step_layers(self._kit, unit, images):
            traits.append(layer.with_fields(level_names=["", ""]))
        return self._finish(unit, images, [*traits, _mark_own_properties(unit)])

    def _finish(self, unit: Unit, images: list[str], traits: list[Trait]) -> Piece:
        # With several faces a layer draws them all: an image beneath would show round a smaller face.
        image, *other_faces = images
        basic = make_trait("piece", image="" if other_faces else image, name=guard_piece_name(unit.name))
        gpid = self._builder.piece_ids[unit_key(unit)]
        return Piece((*traits, basic)).placed(None, 0, 0, str(gpid))

    def _use_owner(self, unit: Unit) -> list[Trait]:
        """The prototype that tells all players whose a unit is. The nation of a hidden one is a secret."""
        if not unit.piece_type.is_unit:
            return []
        pile = self._kit.dead_piles.find_zone(unit)
        nation = None if unit.piece_type.is_concealed else unit.nation
        owner = (unit.side, nation, pile)
        if owner not in self._owners:
            folder = "Neutral" if self._builder.game.sides and not unit.side else None
            properties = mark({"Side": unit.side, "Nation": nation, "DeadPile": pile, NEUTRAL_FOLDER: folder})
            self._owners[owner] = self._kit.prototypes.define(f"Owner {find_owner(unit)}", [properties])
        return [self._owners[owner]]

    def _build_on_base_prototypes(self, unit: Unit, images: list[str], base: BaseModule) -> list[Trait]:
        """The traits of a unit that names the base's prototypes: those, and any steps or hiding they lack."""
        inherited = expand_base_prototypes(unit, base)
        # As in the editor, a prototype that is listed later lies further out.
        traits = [make_trait("prototype", name=name) for name in reversed(unit.prototypes)]
        # Inside the prototypes, so that any mask of theirs hides the state too.
        if any(_give_states(self._kit, unit)):
            traits += self._assembler.use_alone(unit, _give_states)
        if len(images) > 1:
            if unit.piece_type.commands:
                traits += self._assembler.use_alone(unit, steps.give_bare_flip)
            traits += steps.make_step_layers(self._kit, unit, images)
        elif len(unit.faces) > 1 and behaviours.find_rotation(inherited, BLOCK_EDGES) is None:
            traits += self._assembler.use_alone(unit, steps.give_steps)

        # The unit's own properties lie outside the prototypes, to override theirs.
        properties = {UNIT_ID: unit.id, "Nation": unit.nation} | _collect_properties(unit)
        if unit.piece_type.is_concealed and behaviours.has_mask(inherited):
            # Outside the prototypes' mask they are not secret, so only those that must override go there.
            return [*_mark_overriding(properties, inherited), *traits, mark(properties)]
        if unit.side and find_hiding_side(unit, base):
            return [*self._assembler.use_alone(unit, give_hiding), mark(properties), *traits]
        return [mark(properties), *traits]


def _give_states(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    for give in STATE_GIVERS:
        yield from give(kit, unit)


def _mark_own_properties(unit: Unit) -> Trait:
    """A Marker trait with the unit's properties that the prototype of its role does not give."""
    properties: dict[str, str | None] = {UNIT_ID: unit.id}
    if not unit.piece_type.is_unit:
        properties |= {"Side": unit.side, "Nation": unit.nation}
    elif unit.piece_type.is_concealed:
        properties["Nation"] = unit.nation
    return mark(properties | _collect_properties(unit))


def _mark_overriding(properties: dict[str, str | None], inherited: Piece) -> list[Trait]:
    """A Marker with those of a unit's properties that its prototypes set too, if there are any."""
    theirs = inherited.properties()
    overriding = {name: value for name, value in properties.items() if value and name in theirs}
    return [mark(overriding)] if overriding else []


def _collect_properties(unit: Unit) -> dict[str, str | None]:
    front, *_ = unit.faces
    properties = {"Type": unit.type, "Size": unit.size, "Class": unit.unit_class, "Factors": front.factors}
    return properties | name_properties(unit.properties)
