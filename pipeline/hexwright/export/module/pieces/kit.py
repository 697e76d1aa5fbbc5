"""What a behaviour's file is given, and what it gives back."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from typing import NamedTuple

from hexwright.export.module.boxes import Boxes
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.dead_piles import DeadPiles
from hexwright.export.module.pieces.prototypes import Prototypes
from hexwright.modules.piece_commands import PieceCommand
from hexwright.vassal.traits import Trait


class Depth(IntEnum):
    """Where a behaviour lies in a piece, from the outside in. Masks and rotations act on what is inside."""

    ACCESS = 1  # outside the menu too, so that it can withhold every command
    OPEN = 2  # seen by all. It must be the same for all of a side's hidden pieces, or it tells them apart
    MASK = 3
    SECRET = 4  # hidden with the piece, and always upright
    FACING = 5
    STEPS = 6


class Behaviour(NamedTuple):
    """One thing that a piece can do."""

    depth: Depth
    prototype: Trait  # the trait that names it
    commands: tuple[PieceCommand, ...]  # for the menu. Its traits listen for their `key`, and have no text
    limits: tuple[tuple[PieceCommand, str], ...]  # a command is greyed out unless its expression is true


class PieceKit(NamedTuple):
    builder: ModuleBuilder
    prototypes: Prototypes
    dead_piles: DeadPiles
    boxes: Boxes

    def define(
        self,
        name: str,
        depth: Depth,
        make_traits: Callable[[], list[Trait]],
        commands: Iterable[PieceCommand] = (),
        only_if: Mapping[PieceCommand, str] | None = None,
    ) -> Behaviour:
        """A behaviour whose prototype has this name. `make_traits` is called only on the name's first use."""
        limits = tuple((only_if or {}).items())
        return Behaviour(depth, self.prototypes.use(name, make_traits), tuple(commands), limits)
