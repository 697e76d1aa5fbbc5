"""game.yaml, with the files that it includes."""

import re

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, Items, Text, items, list_items, text
from hexwright.formats.yaml import parse_yaml, read_yaml_text
from hexwright.limits import NESTING
from hexwright.model.game_spec import FORMAT, GameSpec
from hexwright.resolve.tables.terrain import expand_ground_tables
from hexwright.resolve.validate import missing_value, validate

GAME_FILE = "game.yaml"
# With these in place of what is missing or wrong, the rest of the game can still be checked.
_STAND_INS = {"format": str(FORMAT), "id": "game", "name": "game"}
# Anything else is no format's number, and is left to validation.
_FORMAT_NUMBER = re.compile(r"\d{1,8}")


def read_tree(sources: SourceFiles, texts: dict[str, str]) -> Entries:
    """All that game.yaml and its included files say. Raises FindingError if one cannot be read.

    The text of each file is added to `texts`. One that is there already stands in for the file's own.
    """
    sources.paths.add(sources.root / GAME_FILE)
    tree = _read_file(sources, GAME_FILE, texts)
    _refuse_later_format(tree)
    _add_included_files(sources, tree, including=(GAME_FILE,), seen={GAME_FILE}, texts=texts)
    return tree


def read_spec(sources: SourceFiles, tree: Entries) -> GameSpec:
    """What is sound in the tree, once its mistakes are reported. Raises FindingError if it is no game."""
    diagnostics = sources.diagnostics
    while (spec := validate(GameSpec, tree, diagnostics.findings, diagnostics.left_out)) is None:
        absent = [key for key in _STAND_INS if not tree.get(key)]
        if not absent:
            raise FindingError(missing_value("this is not a game", Source(GAME_FILE, 1)))
        for key in absent:
            tree[key] = text(_STAND_INS[key], tree.source)
    return spec


def _read_file(sources: SourceFiles, name: str, texts: dict[str, str]) -> Entries:
    findings = sources.diagnostics.findings
    written = read_yaml_text(sources.root / name, name, findings)
    return parse_yaml(texts.setdefault(name, written), name, findings)


def _refuse_later_format(tree: Entries) -> None:
    """Raise FindingError if the game is written for a later release than this."""
    written = tree.get("format")
    if isinstance(written, Text) and _FORMAT_NUMBER.fullmatch(written) and int(written) > FORMAT:
        raise FindingError(
            malformed_file(
                "this game is in format {format}, and this Hexwright reads up to format {limit}",
                written.source,
                hint="upgrade Hexwright",
                format=written,
                limit=FORMAT,
            )
        )


def _add_included_files(
    sources: SourceFiles, tree: Entries, including: tuple[str, ...], seen: set[str], texts: dict[str, str]
) -> None:
    """Merge into `tree` each file that it includes, once. `including` is the chain of files that led here."""
    expand_ground_tables(sources, tree)
    if "include" not in tree:
        return
    for written in list_items(tree["include"]):
        if not isinstance(written, Text) or not written:
            continue  # Validation reports it.
        NESTING.enforce(len(including), written.source)
        name = sources.require(written, written.source)
        if name in including:
            raise FindingError(malformed_file("{file} includes itself", written.source, file=name))
        if name in seen:
            continue
        seen.add(name)
        included = _read_file(sources, name, texts)
        _add_included_files(sources, included, (*including, name), seen, texts)
        _merge(tree, included)


def _merge(tree: Entries, included: Entries) -> None:
    """Add an included file to `tree`. Mappings merge and waivers add up; elsewhere `tree` keeps its value."""
    for key, value in included.items():
        existing = tree.get(key)
        if isinstance(existing, Entries) and isinstance(value, Entries):
            _merge(existing, value)
        elif key == "waivers" and isinstance(existing, Items) and isinstance(value, Items):
            tree[key] = items([*existing, *value], existing.source)
        elif existing is None or existing == "":
            tree[key] = value
