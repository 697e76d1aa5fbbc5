"""A module in the making: its XML, its files, and the names and sizes that its parts agree on."""

import posixpath
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.art.counter_size import choose_counter_size
from hexwright.art.icons import Icon
from hexwright.art.redrawn import Redrawn
from hexwright.art.render import Drawing, render_all
from hexwright.export.module import names
from hexwright.export.module.ground import GroundFacts, gather_ground_facts
from hexwright.export.module.names import avoid_clash, name_for_engine, slugify
from hexwright.findings import Source
from hexwright.formats.picture import Picture
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.model.pieces import Unit
from hexwright.model.play import SOLO
from hexwright.modules.piece_ids import piece_ids
from hexwright.vassal.archive import STAMP
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.module import Module
from hexwright.vassal.plain_svg import is_plain_svg

NEUTRAL_COLOR = "#8d8878"

_OWN_WINDOWS = (names.ARRIVALS, names.ELIMINATED, names.BOXES, names.CARDS, names.TRACKS)
# What hand-made modules call the side that sees everything.
_SOLO_SIDES = ("solo", "solitaire")

# Told what is being done, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


class LeftToPlayers(NamedTuple):
    """Something that an aid to play cannot work out."""

    what: str  # as it stands in a sentence: "the rule 'Supply'"
    reason: str
    at: Source


class ModuleBuilder:
    """What the functions that add a module's parts share: the XML under `root`, the files, and the names.

    `base` is an existing module that the game builds on. With one, `root` is the base's own, and what is
    added keeps clear of the base's names. `cache` is the folder of drawn images, if any.
    """

    def __init__(self, game: Game, root: Element, cache: Path | None, base: Module | None = None) -> None:
        self.game = game
        self.root = root
        self.cache = cache
        self.base = base
        self.files: dict[str, bytes] = {}
        self.piece_ids = piece_ids(game).ids
        self.counter_size = choose_counter_size(game)
        # VASSAL's name for each of the game's sides and maps.
        self.sides = name_for_engine([*game.sides, *(seat.name for seat in game.added_seats)])
        hands = [self.name_hand(side) for side in game.hand_holders]
        self.maps = name_for_engine(game.maps, (*_OWN_WINDOWS, *hands))
        # What the aids to play add: the texts of their buttons, parts of their help in HTML, and their gaps.
        self.aid_buttons: list[str] = []
        self.aid_help: list[str] = []
        self.left_to_players: list[LeftToPlayers] = []
        self._drawings: dict[str, Drawing] = {}
        self._ground: dict[str, dict[str, GroundFacts]] = {}

    def describe_ground(self, map: GameMap) -> dict[str, GroundFacts]:
        """The facts of each of the map's hexes or spaces, by its label."""
        if map.name not in self._ground:
            self._ground[map.name] = gather_ground_facts(self.game, map)
        return self._ground[map.name]

    def name_hand(self, side: str) -> str:
        return f"{self.sides[side]} hand"

    def name_window(self, name: str) -> str:
        """The name under which a window is added. Saves know maps by name, so no two may share one."""
        return avoid_clash(name, self.base.map) if self.base else name

    def find_window(self, name: str) -> Element:
        """The map window that was added under this name."""
        return next(window for window in self.root if window.get("mapName") == name)

    def list_players(self, side: str, nation: str | None = None) -> list[str]:
        """The player sides that may see and move what is a side's, or one of its nations'.

        The side itself comes first. Empty if a base lacks it.
        """
        base = self.game.base
        if base is None:
            players = [self.sides[side]]
            for seat in self.game.added_seats:
                if nation in seat.nations if nation else seat.side == side:
                    players.append(self.sides[seat.name])
            return list(dict.fromkeys([*players, SOLO] if self.game.has_solo else players))
        in_base = base.find_side(side)
        if in_base is None:
            return []
        solo = [name for name in base.sides if fold(name) in _SOLO_SIDES]
        return list(dict.fromkeys([in_base, *solo]))

    def find_side_color(self, side: str | None) -> str:
        """The colour of the side's first nation, or a neutral one if it has none."""
        for nation in self.game.nations.values():
            if side and nation.side == side:
                return nation.color
        return NEUTRAL_COLOR

    def fit_picture(self, picture: Picture) -> PixelPoint:
        """The size of a unit's own image in the module: no more than the game's `counter_size`, if any."""
        longest, most = max(picture.width, picture.height), self.game.counter_size
        if most is None or longest <= most:
            return picture.width, picture.height
        share = most / longest
        return max(1, round(picture.width * share)), max(1, round(picture.height * share))

    def measure_unit(self, unit: Unit) -> PixelPoint:
        """The size of its piece. Where it has an image, its drawn sides take the size of that."""
        for face in unit.faces:
            if face.picture:
                return self.fit_picture(face.picture)
        return self.counter_size, self.counter_size

    def draw(self, name: str, drawing: Drawing) -> str:
        """Add an image, and give its file name. The name gets a prefix if the base has such an image."""
        if base := self.base:
            name = avoid_clash(name, lambda stem: base.image_entry(f"{stem}.png"), "more-")
        return self.draw_as(name, drawing)

    def draw_as(self, name: str, drawing: Drawing) -> str:
        """Add an image under just this name. Saved games hold it, so it does not depend on the content."""
        self._drawings[f"images/{name}.png"] = drawing
        return f"{name}.png"

    def draw_icon(self, name: str) -> str:
        if self.base and STAMP in self.base.archive:
            # Hexwright built the base, so an icon of this name is the same icon.
            return self.draw_as(f"icon-{name}", Icon(name))
        return self.draw(f"icon-{name}", Icon(name))

    def embed(self, written: str, picture: Picture) -> str:
        """Add a maker's own image, and give its name in the module, made from its path as `written`."""
        path, _suffix = posixpath.splitext(written.replace("\\", "/"))
        stem = slugify(path)
        redrawn = (
            Redrawn(picture, written) if picture.kind == "svg" and not is_plain_svg(picture.data) else None
        )
        name = f"own-{stem}.{(redrawn or picture).kind}"
        if self.files.setdefault(f"images/{name}", picture.data) != picture.data:
            # Another picture has this name.
            return self.embed(f"{stem}-2", picture)
        if redrawn:
            self._drawings[f"images/{name}"] = redrawn
        return name

    def render_files(self, progress: Progress) -> dict[str, bytes]:
        """Draw the images that were added, and give them with the other files, by path in the archive."""
        images = render_all(
            self._drawings.values(), self.cache, lambda done, total: progress("Drawing", done, total)
        )
        return self.files | dict(zip(self._drawings, images, strict=True))
