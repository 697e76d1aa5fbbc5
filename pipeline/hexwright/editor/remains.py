"""As much of a map as can be shown where errors have left the game with none. It is only for looking at."""

from dataclasses import replace
from pathlib import Path

from hexwright.board.spaces import Spaces
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.yaml_errors import list_syntax_repairs
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.resolve.loading import load_game
from hexwright.resolve.origins import get_game_spec
from hexwright.resolve.pictures import Pictures

# A file with more broken lines than this is not worth the wait.
_MOST_SLIPS = 4


def find_remains(root: Path, game: Game | None) -> tuple[Game, GameMap] | None:
    """The first map that there would be without the slips in the YAML, or else its scan with no grid."""
    game = game or _load_without_slips(root)
    if game is None:
        return None
    for map in game.maps.values():
        return game, map
    for name, spec in get_game_spec(game).maps.items():
        if picture := Pictures(SourceFiles(root)).get(spec.image, spec.at("image")):
            map = GameMap(name, Spaces(), (picture.width, picture.height), spec, picture)
            return replace(game, maps={name: map}, places={}), map
    return None


def _load_without_slips(root: Path) -> Game | None:
    """The game with each line that is not YAML put right, or else left out."""
    texts: dict[str, str] = {}
    for _ in range(_MOST_SLIPS + 1):
        findings, game, _, texts = load_game(root, (), texts)
        if game:
            return game
        fatal = findings[-1]
        if fatal.file not in texts or not fatal.line:
            return None
        if repairs := list_syntax_repairs(texts[fatal.file]):
            texts[fatal.file] = repairs[0].content
        else:
            lines = texts[fatal.file].split("\n")
            del lines[fatal.line - 1 : fatal.line]
            texts[fatal.file] = "\n".join(lines)
    return None
