"""A module in the making: its XML, its files, and the names that its parts agree on."""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from lxml import etree
from lxml.etree import _Element as Element

from hexwright.art.icons import Icon
from hexwright.art.render import Drawing, render_all
from hexwright.findings import digest
from hexwright.formats.picture import Picture
from hexwright.model.game import Game
from hexwright.model.pieces import Unit
from hexwright.modules.piece_ids import piece_ids
from hexwright.vassal.sequence import encode
from hexwright.vassal.text import simple_name

SOLO = "Solo"
NEUTRAL_COLOR = "#8d8878"
# The windows that a module has besides its hex maps.
ARRIVALS, ELIMINATED, BOXES, CARDS, TRACKS = "Arrivals", "Eliminated", "Boxes", "Cards", "Tracks"

_SAFE = re.compile(r"[a-z0-9][-a-z0-9]{0,39}")

# Told what is being done, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]
Value = str | int | float | bool | list[str]


def add(parent: Element, tag: str, content: str | None = None, /, **attributes: Value) -> Element:
    """Add a component. `tag` is its class, less the package that nearly all of them share."""
    package = "VASSAL.build." if tag.startswith("widget.") else "VASSAL.build.module."
    element = etree.SubElement(parent, package + tag, {k: _attribute(v) for k, v in attributes.items()})
    element.text = content
    return element


def only(parent: Element, tag: str) -> Element:
    """A component of which there can be one, added unless it is there already."""
    found = parent.find(f"VASSAL.build.module.{tag}")
    return add(parent, tag) if found is None else found


def _attribute(value: Value) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return encode(value, ",") if isinstance(value, list) else str(value)


def slug(name: str) -> str:
    """A file name that is safe on every platform, and differs for names that differ."""
    if _SAFE.fullmatch(name):
        return name
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    safe = re.sub(r"[^a-z0-9]+", "-", letters).strip("-")[:40]
    return f"{safe}-{digest(name)[:8]}".lstrip("-")


def engine_names(names: Iterable[str], taken: Iterable[str] = ()) -> dict[str, str]:
    """Each name without the signs that VASSAL would act on, and distinct from the others."""
    used, result = set(taken), {}
    for name in names:
        simple = simple_name(name)
        numbered = (f"{simple} ({number})" for number in count(2))
        result[name] = next(n for n in numbered if n not in used) if simple in used else simple
        used.add(result[name])
    return result


class Draft:
    def __init__(self, game: Game, root: Element, cache: Path | None) -> None:
        self.game, self.root, self.cache = game, root, cache
        self.files: dict[str, bytes] = {}
        self.drawings: dict[str, Drawing] = {}
        self.piece_ids = piece_ids(game).ids
        self.sides = engine_names(game.sides)
        hands = [self.hand(side) for side in game.sides]
        self.maps = engine_names(game.maps, (ARRIVALS, ELIMINATED, BOXES, CARDS, TRACKS, *hands))
        # Two thirds of a hex leaves its number and its corners in sight.
        spacing = next((map.grid.layout.dy for map in game.maps.values()), 104)
        self.counter = game.counter_size or min(200, max(40, round(spacing * 0.34) * 2))

    def hand(self, side: str) -> str:
        return f"{self.sides[side]} hand"

    def players(self, side: str) -> list[str]:
        """Who may see and move what belongs to a side."""
        return list(dict.fromkeys([self.sides[side], SOLO]))

    def side_color(self, side: str | None) -> str:
        return next((n.color for n in self.game.nations.values() if side and n.side == side), NEUTRAL_COLOR)

    def fitted(self, picture: Picture) -> tuple[int, int]:
        """The size of a unit's own image in the module: no more than `counter_size`, if that is given."""
        longest = max(picture.width, picture.height)
        share = min(1, (self.game.counter_size or longest) / longest)
        return max(1, round(picture.width * share)), max(1, round(picture.height * share))

    def size_of(self, unit: Unit) -> tuple[int, int]:
        """Its drawn sides take the size of its own."""
        picture = next((face.picture for face in unit.faces if face.picture), None)
        return self.fitted(picture) if picture else (self.counter, self.counter)

    def draw(self, name: str, drawing: Drawing) -> str:
        """The image's name in the module. It does not depend on the content, so saved games keep working."""
        self.drawings[f"images/{name}.png"] = drawing
        return f"{name}.png"

    def rendered(self, progress: Progress) -> dict[str, bytes]:
        """Its files, with the drawings among them."""
        images = render_all(
            self.drawings.values(), self.cache, lambda done, total: progress("Drawing", done, total)
        )
        return self.files | dict(zip(self.drawings, images, strict=True))

    def icon(self, name: str) -> str:
        return self.draw(f"icon-{name}", Icon(name))

    def embed(self, written: str, picture: Picture) -> str:
        """A user's own image, under a name like the one that they gave it."""
        stem = slug(posixpath.splitext(written.replace("\\", "/"))[0])
        name = f"own-{stem}.{picture.kind}"
        if self.files.setdefault(f"images/{name}", picture.data) != picture.data:
            return self.embed(f"{stem}-2", picture)
        return name
