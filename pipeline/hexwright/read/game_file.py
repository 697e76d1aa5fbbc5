"""game.yaml, with the files that it includes."""

from hexwright.findings import MALFORMED_FILE, FindingError, Source
from hexwright.limits import NESTING
from hexwright.model.game_spec import FORMAT, GameSpec
from hexwright.model.tree import Entries, Items, Text, items, text
from hexwright.read.folder import Folder
from hexwright.read.terrain_table import expand_terrain
from hexwright.read.validate import MISSING_VALUE, validate
from hexwright.read.yaml import read_yaml

GAME_FILE = "game.yaml"
# With these in place of what is missing or wrong, the rest of the game can still be checked.
_STAND_INS = {"format": str(FORMAT), "id": "game", "name": "game"}


def read_tree(folder: Folder) -> Entries:
    """Raises FindingError if there is nothing to go on with."""
    folder.files.add(folder.root / GAME_FILE)
    tree = read_yaml(folder.root / GAME_FILE, GAME_FILE, folder.findings)
    version = tree.get("format")
    if isinstance(version, Text) and version.isdecimal() and len(version) < 9 and int(version) > FORMAT:
        message = f"this game is in format {version}, and this Hexwright reads up to format {FORMAT}"
        raise FindingError(MALFORMED_FILE(message, version.source, hint="upgrade Hexwright"))
    _include(folder, tree, (GAME_FILE,), {GAME_FILE})
    return tree


def read_spec(folder: Folder, tree: Entries) -> GameSpec:
    while (spec := validate(GameSpec, tree, folder.findings, folder.dropped)) is None:
        absent = {key: text(value, tree.source) for key, value in _STAND_INS.items() if not tree.get(key)}
        if not absent:
            raise FindingError(MISSING_VALUE("this is not a game", Source(GAME_FILE, 1)))
        tree.update(absent)
    return spec


def _include(folder: Folder, tree: Entries, trail: tuple[str, ...], seen: set[str]) -> None:
    expand_terrain(folder, tree)
    listed = tree.get("include", "")
    for written in listed if isinstance(listed, Items) else [listed]:
        if not isinstance(written, Text) or not written:
            continue
        NESTING.enforce(len(trail), written.source)
        name = folder.locate(written, written.source)
        if name is None:
            raise FindingError(folder.findings.pop())
        if name in trail:
            raise FindingError(MALFORMED_FILE(f"{name} includes itself", written.source))
        if name not in seen:
            seen.add(name)
            other = read_yaml(folder.root / name, name, folder.findings)
            _include(folder, other, (*trail, name), seen)
            _merge(tree, other)


def _merge(tree: Entries, other: Entries) -> None:
    """Mappings are merged, and waivers added up. Of any other value, the including file's stands."""
    for key, value in other.items():
        own = tree.get(key)
        if isinstance(own, Entries) and isinstance(value, Entries):
            _merge(own, value)
        elif key == "waivers" and isinstance(own, Items) and isinstance(value, Items):
            tree[key] = items([*own, *value], own.source)
        elif own is None or own == "":
            tree[key] = value
