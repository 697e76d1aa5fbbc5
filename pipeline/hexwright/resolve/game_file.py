"""game.yaml, with the files that it includes."""

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, Items, Text, items, text
from hexwright.formats.yaml import read_yaml
from hexwright.limits import NESTING
from hexwright.model.game_spec import FORMAT, GameSpec
from hexwright.resolve.tables.terrain import expand_terrain
from hexwright.resolve.validate import missing_value, validate

GAME_FILE = "game.yaml"
# With these in place of what is missing or wrong, the rest of the game can still be checked.
_STAND_INS = {"format": str(FORMAT), "id": "game", "name": "game"}


def read_tree(sources: SourceFiles) -> Entries:
    """Raises FindingError if there is nothing to go on with."""
    sources.paths.add(sources.root / GAME_FILE)
    tree = read_yaml(sources.root / GAME_FILE, GAME_FILE, sources.diagnostics.findings)
    version = tree.get("format")
    if isinstance(version, Text) and version.isdecimal() and len(version) < 9 and int(version) > FORMAT:
        message = f"this game is in format {version}, and this Hexwright reads up to format {FORMAT}"
        raise FindingError(malformed_file(message, version.source, hint="upgrade Hexwright"))
    _include(sources, tree, (GAME_FILE,), {GAME_FILE})
    return tree


def read_spec(sources: SourceFiles, tree: Entries) -> GameSpec:
    while (
        spec := validate(GameSpec, tree, sources.diagnostics.findings, sources.diagnostics.left_out)
    ) is None:
        absent = {key: text(value, tree.source) for key, value in _STAND_INS.items() if not tree.get(key)}
        if not absent:
            raise FindingError(missing_value("this is not a game", Source(GAME_FILE, 1)))
        tree.update(absent)
    return spec


def _include(sources: SourceFiles, tree: Entries, trail: tuple[str, ...], seen: set[str]) -> None:
    expand_terrain(sources, tree)
    listed = tree.get("include", "")
    for written in listed if isinstance(listed, Items) else [listed]:
        if not isinstance(written, Text) or not written:
            continue
        NESTING.enforce(len(trail), written.source)
        name = sources.locate(written, written.source)
        if name is None:
            raise FindingError(sources.diagnostics.findings.pop())
        if name in trail:
            raise FindingError(malformed_file(f"{name} includes itself", written.source))
        if name not in seen:
            seen.add(name)
            other = read_yaml(sources.root / name, name, sources.diagnostics.findings)
            _include(sources, other, (*trail, name), seen)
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
