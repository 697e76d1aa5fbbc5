"""Behaviour that pieces share. Traits are listed outermost first, the reverse of VASSAL's editor."""

import functools
from collections.abc import Callable

from hexwright.art.icons import MovedMark
from hexwright.art.pieces import Blank, BlockBack
from hexwright.export.module import commands as do
from hexwright.export.module.draft import ARRIVALS, ELIMINATED, Draft, add, engine_names, only, slug
from hexwright.model.game import Game
from hexwright.model.in_play import BLOCK_EDGES, STEP
from hexwright.model.pieces import Unit
from hexwright.vassal.pieces import Piece
from hexwright.vassal.sequence import encode
from hexwright.vassal.text import plain
from hexwright.vassal.traits import Trait, marker, property_command, trait

_OUT_OF_PLAY = f'CurrentMap=="{ELIMINATED}" || CurrentMap=="{ARRIVALS}"'


@functools.cache
def _use(name: str) -> Trait:
    return trait("prototype", name=name)


def report(format: str, *keys: str) -> Trait:
    """A format must begin with fixed text, or a piece's name could switch the chat to HTML."""
    return trait("report", keys=keys, format=format)


def _only_if(condition: str, command: do.Command) -> Trait:
    return trait(
        "hideCmd",
        description=command.text,
        action="Disable",
        filter=f"{{!({condition})}}",
        keys=[command.key],
    )


class Prototypes:
    """Defines each prototype when it is first used, so that a module has none that it does not need."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.pieces: dict[str, Piece] = {}
        self.dead_piles = engine_names(self._owners(draft.game))

    def _owners(self, game: Game) -> list[str]:
        """In game.yaml's order, so that no change to the units moves the piles under a saved game."""
        units = [unit for unit in game.units.values() if unit.piece_type.kind != "marker"]
        kinds, used = {unit.piece_type.kind for unit in units}, {self.owner(unit) for unit in units}
        owners = [name for name, nation in game.nations.items() if nation.side and "counter" in kinds]
        owners += game.sides if "block" in kinds else ()
        return list(dict.fromkeys([*owners, *(name for name in (*game.nations, "Other") if name in used)]))

    @staticmethod
    def owner(unit: Unit) -> str:
        """Whose dead pile it goes to. A block's nation is a secret."""
        return (unit.side if unit.piece_type.kind == "block" else unit.nation) or unit.nation or "Other"

    def use(self, name: str, traits: Callable[[], list[Trait]]) -> Trait:
        if name not in self.pieces:
            self.pieces[name] = Piece((*traits(), trait("piece")))
        return _use(name)

    def write(self) -> None:
        container = only(self._draft.root, "PrototypesContainer")
        for name in sorted(self.pieces):
            add(container, "PrototypeDefinition", self.pieces[name].slot_text(), name=name)

    def reported_moves(self) -> Trait:
        """The map's own move report cannot read the zone that a piece lands in, so the piece reports."""
        format = "Moved $newPieceName$: $oldLocation$ → $location$$Whereabouts$"
        return self.use("Reported moves", lambda: [report(format, do.MOVED)])

    def marker(self) -> Trait:
        return self.use(
            "Marker",
            lambda: [
                self.reported_moves(),
                report("Removed $oldPieceName$ from $oldLocationName$", do.DELETE.key),
                report("Cloned $newPieceName$ in $location$", do.CLONE.key),
                trait("delete", text=do.DELETE.text, key=do.DELETE.key),
                trait("clone", text=do.CLONE.text, key=do.CLONE.key),
                marker({"Kind": "Marker"}),
            ],
        )

    def counter(self, unit: Unit) -> Trait:
        pile = self.dead_piles[self.owner(unit)]
        known = {"Side": unit.side, "Nation": unit.nation, "DeadPile": pile}
        return self.use(f"{pile} counter", lambda: [self._unit(), marks(known)])

    def block(self, unit: Unit) -> Trait:
        """All that lies outside the mask is the same for every block of a side."""
        draft, side = self._draft, unit.side
        if side is None:
            return self.counter(unit)
        name, players = draft.sides[side], draft.players(side)

        def traits() -> list[Trait]:
            blocks = [u for u in draft.game.units.values() if u.side == side and u.piece_type.kind == "block"]
            width = max(max(draft.size_of(block)) for block in blocks)
            back = draft.draw(f"block-{slug(side)}", BlockBack(width, draft.side_color(side)))
            return [
                trait("restrict", sides=players, description="Only its own side may move it"),
                self._unit(),
                report("Turned $oldPieceName$ in $location$; it is now $newPieceName$", do.REVEAL.key),
                marks({"Side": side, "DeadPile": self.dead_piles[side]}),
                mask(draft, back, f"{name} block", encode(["sides", *players], ":"), owner=name),
                trait(
                    "border", property="ObscuredToOthers", description="Hidden", thickness=3, color="30,30,30"
                ),
            ]

        return self.use(f"{name} block", traits)

    def steps(self, count: int) -> Trait:
        return self.use(f"{count} steps", lambda: _stepping(count))

    def block_steps(self, count: int) -> Trait:
        """Nothing is reported: that a block has lost a step is for its owner to say."""
        weakest = facing(count - 1) + 1
        return self.use(
            f"{count} block steps",
            lambda: [
                _only_if(f"{STEP}_Facing!={weakest}", do.LOSE_STEP),
                _only_if(f"{STEP}_Facing!=1", do.GAIN_STEP),
                trait(
                    "rotate",
                    facings=BLOCK_EDGES,
                    name=STEP,
                    ccw_key=do.LOSE_STEP.key,
                    ccw_text=do.LOSE_STEP.text,
                    cw_key=do.GAIN_STEP.key,
                    cw_text=do.GAIN_STEP.text,
                ),
            ],
        )

    def _unit(self) -> Trait:
        draft = self._draft
        badge = max(14, draft.counter // 4)

        def traits() -> list[Trait]:
            return [
                trait(
                    "footprint", key=do.TRAIL.key, text=do.TRAIL.text, radius=6, width=3.0, line="160,20,20"
                ),
                trait(
                    "markmoved",
                    image=draft.draw("moved", MovedMark(badge)),
                    x=draft.counter // 2 - badge // 2,
                    y=-draft.counter // 2 - badge // 3,
                    text=do.MARK_MOVED.text,
                    key=do.MARK_MOVED.key,
                    ignore_same_location=True,
                ),
                self.reported_moves(),
                # Both commands share one remembered place, which must be neither lost nor used when stale.
                _only_if(f"!({_OUT_OF_PLAY})", do.ELIMINATE),
                _only_if(_OUT_OF_PLAY, do.RETURN),
                report("Eliminated $oldPieceName$ in $oldLocation$", do.ELIMINATE.key),
                report("Removed $oldPieceName$ from $oldLocationName$", do.DELETE.key),
                trait("delete", text=do.DELETE.text, key=do.DELETE.key),
                trait(
                    "sendto",
                    text=do.ELIMINATE.text,
                    key=do.ELIMINATE.key,
                    map=ELIMINATED,
                    board=ELIMINATED,
                    mode="Z",
                    zone="$DeadPile$",
                    back_text=do.RETURN.text,
                    back_key=do.RETURN.key,
                ),
                marker({"Kind": "Unit"}),
            ]

        return self.use("Unit", traits)


def _stepping(count: int) -> list[Trait]:
    if count == 2:
        changes = [(do.FLIP, "1")]
        reports = [report("Flipped $newPieceName$ in $location$", do.FLIP.key)]
    else:
        changes = [(do.LOSE_STEP, "1"), (do.GAIN_STEP, "-1")]
        reports = [
            _only_if(f"{STEP}<{count}", do.LOSE_STEP),
            _only_if(f"{STEP}>1", do.GAIN_STEP),
            report("Reduced $newPieceName$ in $location$", do.LOSE_STEP.key),
            report("Restored $newPieceName$ in $location$", do.GAIN_STEP.key),
        ]
    menu = [property_command(command.text, command.key, "I", change) for command, change in changes]
    step = trait(
        "PROP", "1", name=STEP, limits=["true", "1", str(count), str(count == 2).lower()], commands=menu
    )
    return [*reports, step]


def facing(steps_lost: int) -> int:
    """Steps are printed clockwise, and lost by turning the other way."""
    return -steps_lost % BLOCK_EDGES


def marks(properties: dict[str, str | None]) -> Trait:
    return marker({plain(name): plain(value) for name, value in properties.items() if value})


def mask(draft: Draft, back: str, name: str, access: str, owner: str | None = None) -> Trait:
    """With a clear overlay, the owner sees the whole face."""
    return trait(
        "obs",
        f"{owner or 'null'};",
        key=do.REVEAL.key,
        text=do.REVEAL.text,
        image=back,
        style="G" + draft.draw("clear", Blank(2, 2)),
        mask_name=name,
        access=access,
    )
