"""The names of a Tiled map's tiles, from its tilesets."""

from bisect import bisect_right
from pathlib import PurePosixPath

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables.sheet import clean_cell
from hexwright.formats.tiled.elements import locate_element, read_root, read_whole_number
from hexwright.formats.tiled.layers import NUMBER_BITS
from hexwright.formats.xml import Element

# The class of a tile that only says that its hex is on the map.
BLANK_TILE = "(blank)"


class TileNames:
    """Names tiles by their numbers. A tileset in a file of its own is read only if the map uses it."""

    def __init__(self, sources: SourceFiles, root: Element, file: str) -> None:
        self._sources = sources
        self._file = file
        self._tilesets = sorted(root.findall("tileset"), key=_read_first_number)
        self._first_numbers = list(map(_read_first_number, self._tilesets))
        self._names: dict[int, str] = {}
        self._linked_tilesets: dict[str, Element] = {}

    def find_name(self, number: int, at: Source) -> str:
        """The name of the tile with this number. Raises FindingError if no tileset has it."""
        if number not in self._names:
            index = self._find_index(number, at)
            tileset = self._follow_link(self._tilesets[index])
            self._names[number] = clean_cell(_name_tile(tileset, number - self._first_numbers[index]))
        return self._names[number]

    def find_tileset(self, number_and_flips: int, at: Source) -> Element:
        """The tileset that has a tile. Raises FindingError if there is none."""
        return self._follow_link(self._tilesets[self._find_index(number_and_flips & NUMBER_BITS, at)])

    def _find_index(self, number: int, at: Source) -> int:
        index = bisect_right(self._first_numbers, number) - 1
        if index < 0:
            raise FindingError(malformed_file("tile {number} is in no tileset", at, number=number))
        return index

    def _follow_link(self, tileset: Element) -> Element:
        """The tileset itself, or the one in the file that it stands for."""
        link = tileset.get("source")
        if not link:
            return tileset
        if link not in self._linked_tilesets:
            name = self._sources.require(link, locate_element(tileset, self._file))
            self._linked_tilesets[link] = read_root(self._sources.root / name, name)
        return self._linked_tilesets[link]


def _read_first_number(tileset: Element) -> int:
    """The number that the map gives to a tileset's first tile. Its other tiles follow on."""
    return read_whole_number(tileset, "firstgid")


def _name_tile(tileset: Element, id: int) -> str:
    """A tile's own name; or else its tileset's, with its number unless it is the only one."""
    tile = tileset.find(f"tile[@id='{id}']")
    if tile is not None and (own_name := _find_own_name(tile)):
        return "" if own_name == BLANK_TILE else own_name
    tileset_name = tileset.get("name", "tile")
    if tileset.get("tilecount") == "1":
        return tileset_name
    return f"{tileset_name} {id}"


def _find_own_name(tile: Element) -> str | None:
    """The first that a tile has of: a property `terrain` or `name`, a class, and a picture of its own."""
    properties = {
        entry.get("name", "").lower(): entry.get("value") for entry in tile.iterfind("properties/property")
    }
    if name := properties.get("terrain") or properties.get("name") or tile.get("class") or tile.get("type"):
        return name
    image = tile.find("image")
    if image is None:
        return None
    return PurePosixPath(image.get("source", "").replace("\\", "/")).stem
