"""A game folder into a Game. What a game does not use is not even imported."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hexwright.findings import Finding, FindingError
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries
from hexwright.model.game import Game
from hexwright.model.game_spec import RULE_KEYS, GameSpec
from hexwright.resolve.buttons import add_buttons_and_order
from hexwright.resolve.clearing import add_clearings
from hexwright.resolve.game import resolve_game
from hexwright.resolve.game_file import read_spec, read_tree
from hexwright.resolve.group_headings import drop_group_headings
from hexwright.resolve.movement import add_movement
from hexwright.resolve.open_questions import find_open_questions
from hexwright.resolve.swallowed_keys import find_swallowed_keys, find_unmeant_comments

if TYPE_CHECKING:
    from hexwright.model.document import Document

_KEYS_OF_RULES = (*RULE_KEYS, "layers")
_SCENARIO_KEYS_OF_RULES = ("options", "may_use", "statuses")


class LoadedGame(NamedTuple):
    """What reading the sources gave. There is no game where they left nothing to go on with."""

    findings: tuple[Finding, ...]
    game: Game | None
    paths: set[Path]  # of every file that was read
    texts: dict[str, str]  # of game.yaml and the files that it includes, by name


def load_game(
    root: Path,
    options: Sequence[str],
    stand_ins: Mapping[str, str] | None = None,
    books: dict[tuple[str, str | None], Any] | None = None,
) -> LoadedGame:
    """The game without its documents. `stand_ins` are texts to read in place of those of its YAML files.

    `books` keeps the rulebooks that tables are read from, for a caller that loads one folder many times."""
    sources, texts = SourceFiles(root, books={} if books is None else books), dict(stand_ins or {})
    game = None
    try:
        tree = read_tree(sources, texts)
        game = _resolve_tree(sources, tree, options)
        sources.diagnostics.findings += find_swallowed_keys(tree, texts)
        sources.diagnostics.findings += find_open_questions(texts)
        sources.diagnostics.findings += find_unmeant_comments(texts)
        game = drop_group_headings(sources.diagnostics, replace(game, tables=tuple(sources.tables)))
    except FindingError as error:
        sources.diagnostics.report(error.finding)
    return LoadedGame(tuple(sources.diagnostics.findings), game, sources.paths, texts)


def _resolve_tree(sources: SourceFiles, tree: Entries, options: Sequence[str]) -> Game:
    base = layers = None
    with ExitStack() as open_files:
        if tree.get("base"):
            from hexwright.resolve.base.opening import open_base

            base = open_files.enter_context(open_base(sources, tree))
        _lower_keys_of_rules(tree)
        if options or _has_rules(tree):
            from hexwright.resolve.layers import Layers

            layers = Layers(sources, tree, options)
        spec = read_spec(sources, tree)
        game = add_buttons_and_order(sources, spec, resolve_game(sources, spec, layers, base))
        return add_movement(sources, spec.movement, add_clearings(sources, spec.calendar, game))


def read_documents(sources: SourceFiles, spec: GameSpec) -> "Iterator[Document]":
    """The rule documents that game.yaml names. One that cannot be read is reported, and left out."""
    for file in spec.documents:
        if name := sources.locate(file.file, file.at("file")):
            from hexwright.documents import read_document

            findings = sources.diagnostics.findings
            reader = partial(read_document, name=name, findings=findings, encoding=file.encoding)
            if document := sources.read(name, reader):
                yield document


def _lower_keys_of_rules(tree: Entries) -> None:
    """Put right the case of these keys. Validation does so for the rest, but layers come before it."""
    for key in list(tree):
        if key.lower() in _KEYS_OF_RULES and key.lower() not in tree:
            tree[key.lower()] = tree.pop(key)


def _has_rules(tree: Entries) -> bool:
    """Whether game.yaml has rules or layers, or a scenario with a key that refers to them."""
    if any(tree.get(key) for key in _KEYS_OF_RULES):
        return True
    scenarios = tree.get("scenarios")
    if not isinstance(scenarios, Entries):
        return False
    for scenario in scenarios.values():
        if isinstance(scenario, Entries) and any(key.lower() in _SCENARIO_KEYS_OF_RULES for key in scenario):
            return True
    return False
