"""What the hex commands ask: a game's folder, or only its pack."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hexwright.api.games import check_game, is_game
from hexwright.api.lookup import chosen_map
from hexwright.api.queries import Geography, Turn
from hexwright.board.grid import Grid
from hexwright.board.network import Hex
from hexwright.export.pack import pack_of
from hexwright.files import write_outputs
from hexwright.findings import CallError
from hexwright.model.game import Game
from hexwright.model.pack import Pack
from hexwright.resolve.pack import read_pack


class Asked(NamedTuple):
    """`game` is None where only its pack was given."""

    pack: Pack
    game: Game | None
    sources: set[Path]

    def geography(self, map: str | None, scenario: str | None, turn: Turn) -> Geography:
        grids = {name: own.grid for name, own in self.game.maps.items()} if self.game else {}
        return _NumberedGeography(self.pack, grids, map, scenario, turn)

    def draw(
        self, out: Path, map: str | None, shaded: Sequence[Hex], route: Sequence[Hex], barred: Sequence[Hex]
    ) -> None:
        """The picture of an answer, on the map that is named or else the first that it touches."""
        from hexwright.art.cache import cache_folder
        from hexwright.export.maps.sketch import sketch

        if self.game is None:
            raise CallError("a pack holds no picture of its maps; give the game's folder")
        touched = (hex.map for hex in (*route, *shaded, *barred) if hex.map)
        name = map or next(touched, next(iter(self.game.maps), None))
        drawn = sketch(self.game, chosen_map(self.game, name), shaded, route, barred)
        content = drawn.png(cache_folder()) if out.suffix.lower() == ".png" else drawn.svg()
        write_outputs({out: content}, self.sources)


def open_game(path: Path, options: Sequence[str]) -> Asked:
    if path.is_file() and not is_game(path):
        if options:
            raise CallError("a pack's options were settled when it was built; give the game's folder")
        return Asked(read_pack(path), None, {path})
    checked = check_game(path, options=options)
    game = checked.sound_game()
    return Asked(pack_of(game), game, checked.files)


class _NumberedGeography(Geography):
    """Reads labels as a game's sources do: as ranges, without their zeros, or on either side of a seam."""

    def __init__(
        self, pack: Pack, grids: Mapping[str, Grid], map: str | None, scenario: str | None, turn: Turn
    ) -> None:
        super().__init__(pack, map=map, scenario=scenario, turn=turn)
        self._grids = grids

    def _as_typed(self, text: str) -> list[list[Hex]]:
        grids = self._grids.items()
        single = [[Hex(name, label)] for name, grid in grids for label in grid.find(text)]
        return single or [[Hex(name, h) for h in span] for name, grid in grids if (span := grid.span(text))]
