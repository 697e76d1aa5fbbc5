"""The prototypes that give a piece its commands: those of a marker, of a unit, and of a hidden unit."""

from functools import partial

from hexwright.art.icons import MovedMark
from hexwright.art.pieces import BlockBack
from hexwright.export.module import commands as do
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.dead_piles import DeadPiles
from hexwright.export.module.names import ARRIVALS, ELIMINATED, slugify
from hexwright.export.module.pieces.common import allow_only_if, mark, mask, report, report_moves
from hexwright.export.module.pieces.prototypes import Prototypes
from hexwright.model.pieces import Unit
from hexwright.vassal.sequence import encode
from hexwright.vassal.traits import Trait, make_trait

# Any smaller, and the moved mark is not noticed.
_SMALLEST_BADGE = 14


class PieceRoles:
    def __init__(self, builder: ModuleBuilder, prototypes: Prototypes, dead_piles: DeadPiles) -> None:
        self._builder = builder
        self._prototypes = prototypes
        self._dead_piles = dead_piles

    def use_for(self, unit: Unit) -> Trait:
        """The trait that gives a unit the prototype of its role, with every command but those for steps."""
        if not unit.piece_type.is_unit:
            return self._prototypes.use("Marker", self._make_marker)
        if unit.piece_type.is_concealed and unit.side:
            name = f"{self._builder.sides[unit.side]} block"
            return self._prototypes.use(name, partial(self._make_block, unit.side))
        pile = self._dead_piles.find_zone(unit)
        properties = {"Side": unit.side, "Nation": unit.nation, "DeadPile": pile}
        return self._prototypes.use(f"{pile} counter", lambda: [self._use_unit(), mark(properties)])

    def use_hiding(self, side: str) -> Trait:
        """The prototype that only hides, for a unit that has its other commands from a base."""
        name = f"{self._builder.sides[side]} hiding"
        return self._prototypes.use(name, lambda: self._hide(side, commands=[], properties=[]))

    def _use_unit(self) -> Trait:
        return self._prototypes.use("Unit", self._make_unit)

    def _make_marker(self) -> list[Trait]:
        return [
            report_moves(self._prototypes),
            report("Removed $oldPieceName$ from $oldLocationName$", do.DELETE),
            report("Cloned $newPieceName$ in $location$", do.CLONE),
            make_trait("delete", text=do.DELETE.text, key=do.DELETE.key),
            make_trait("clone", text=do.CLONE.text, key=do.CLONE.key),
            mark({"Kind": "Marker"}),
        ]

    def _make_unit(self) -> list[Trait]:
        """The traits that all units share: a trail, a moved mark, eliminating, returning and deleting."""
        dead, waiting = self._dead_piles.window, self._builder.name_window(ARRIVALS)
        is_out_of_play = f'CurrentMap=="{dead}" || CurrentMap=="{waiting}"'
        return [
            make_trait(
                "footprint", key=do.TRAIL.key, text=do.TRAIL.text, radius=6, width=3.0, line="160,20,20"
            ),
            self._make_moved_mark(),
            report_moves(self._prototypes),
            # Eliminate stores the place that Return goes back to. Out of play it would overwrite that
            # place, and on the map Return would go to an old one.
            allow_only_if(f"!({is_out_of_play})", do.ELIMINATE),
            allow_only_if(is_out_of_play, do.RETURN),
            report("Eliminated $oldPieceName$ in $oldLocation$", do.ELIMINATE),
            report("Removed $oldPieceName$ from $oldLocationName$", do.DELETE),
            make_trait("delete", text=do.DELETE.text, key=do.DELETE.key),
            make_trait(
                "sendto",
                text=do.ELIMINATE.text,
                key=do.ELIMINATE.key,
                map=dead,
                board=ELIMINATED,
                # To the zone that the piece's DeadPile property names.
                mode="Z",
                zone="$DeadPile$",
                back_text=do.RETURN.text,
                back_key=do.RETURN.key,
            ),
            mark({"Kind": "Unit"}),
        ]

    def _make_moved_mark(self) -> Trait:
        """A badge on the top right corner."""
        counter = self._builder.counter_size
        badge = max(_SMALLEST_BADGE, counter // 4)
        return make_trait(
            "markmoved",
            image=self._builder.draw("moved", MovedMark(badge)),
            x=counter // 2 - badge // 2,
            y=-counter // 2 - badge // 3,
            text=do.MARK_MOVED.text,
            key=do.MARK_MOVED.key,
            ignore_same_location=True,
        )

    def _make_block(self, side: str) -> list[Trait]:
        """The traits of a side's hidden units."""
        commands = [self._use_unit()]
        properties = [mark({"Side": side, "DeadPile": self._dead_piles.zones[side]})]
        if not self._builder.list_players(side):
            # The base lacks the side, so nobody could look at a hidden piece.
            return [*commands, *properties]
        return self._hide(side, commands, properties)

    def _hide(self, side: str, commands: list[Trait], properties: list[Trait]) -> list[Trait]:
        """The traits that hide a piece from all but its side, and let only that side move it.

        `commands` and `properties` go outside the mask, where opponents see them, so they must be the same
        for the whole side.
        """
        builder = self._builder
        players = builder.list_players(side)
        owner, *_solo = players
        access = encode(["sides", *players], ":")
        return [
            make_trait("restrict", sides=players, description="Only its own side may move it"),
            *commands,
            report("Turned $oldPieceName$ in $location$; it is now $newPieceName$", do.REVEAL),
            *properties,
            mask(builder, self._draw_back(side), f"{builder.sides[side]} block", access, owner),
            make_trait(
                "border", property="ObscuredToOthers", description="Hidden", thickness=3, color="30,30,30"
            ),
        ]

    def _draw_back(self, side: str) -> str:
        """One image for all a side's hidden pieces, as large as the largest."""
        builder = self._builder
        width = 0
        for unit in builder.game.units.values():
            if unit.side == side and unit.piece_type.is_concealed:
                width = max(width, *builder.measure_unit(unit))
        return builder.draw(f"block-{slugify(side)}", BlockBack(width, builder.find_side_color(side)))
