"""The corrections in an errata document, as patches for a maker to finish."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hexwright.api.rules import readable_game
from hexwright.documents import read_document
from hexwright.findings import CallError
from hexwright.formats.tree import Entries, Items, Node
from hexwright.model.document import Correction, Document
from hexwright.model.game import Game
from hexwright.model.game_spec import RULE_KEYS
from hexwright.model.pieces import Unit
from hexwright.resolve.layered_rows import row_tree
from hexwright.rules.values import fold

Keys = tuple[str, ...]
_PROSE = ("cite", "text", "examples", "description", "waivers")
_MOST_CANDIDATES = 5
_WORD = re.compile(r"\w+(?:-\w+)*")


class _Candidate(NamedTuple):
    path: Keys
    old: object
    new: object
    scenario: str | None = None


def draft(errata: Path, folder: Path | None) -> str:
    document = read_document(errata, errata.name, [])
    if not document.corrections:
        raise CallError(f"no corrections were found in {errata}")
    # The values that errata have yet to change are those of the base.
    game = readable_game(folder) if folder else None
    if folder and game and game.rules:
        game = readable_game(folder, [f"no {name}" for name in game.rules.options])
    lines = ["layers:", f"  {_yaml(document.title or errata.stem)}:", "    kind: erratum"]
    if dates := [revision.iso_date for revision in document.revisions if revision.iso_date]:
        lines.append(f"    date: {max(dates)}  # the latest revision; check when each correction was made")
    lines.append("    patches:")
    for correction in document.corrections:
        lines += (f"      {line}" for line in _patch(document, correction, game))
    return "\n".join(lines)


def _patch(document: Document, correction: Correction, game: Game | None) -> Iterator[str]:
    yield f"# {document.source(correction)}: {_one_line(correction.text)}"
    found = list(dict.fromkeys(_candidates(game, correction))) if game else []
    section = document.blocks[correction.block].section
    cite = None if section is None else document.sections[section].number or document.sections[section].title
    if len(found) == 1:
        yield from _lines("replace", found[0], cite)
        return
    if game:
        yield f"# {len(found) or 'No'} values of the game fit. Finish the patch, and take away the #."
    for candidate in found[:_MOST_CANDIDATES] or [_Candidate(("?",), correction.old, correction.new)]:
        yield from (f"# {line}" for line in _lines(correction.action, candidate, cite))


def _lines(action: str, candidate: _Candidate, cite: str | None) -> Iterator[str]:
    path = candidate.path
    yield f"- {action}: {_yaml(list(path) if any('/' in key for key in path) else '/'.join(path))}"
    keys = {"scenarios": candidate.scenario, "old": candidate.old, "new": candidate.new, "cite": cite}
    for key, value in keys.items():
        if value is not None:
            yield f"  {key}: {_yaml(dict([value]) if isinstance(value, tuple) else value)}"


def _candidates(game: Game, correction: Correction) -> Iterator[_Candidate]:
    old, new = correction.old, correction.new
    if correction.action != "replace" or not old or not new:
        return
    was, now = _described(game, old), _described(game, new)
    if (
        len(was) == len(now) == 1
        and was != now
        and any(p.unit is was[0] for s in game.scenarios for p in s.placements)
    ):
        yield _Candidate(("setup", was[0].id, "unit"), was[0].id, now[0].id)
        return
    pattern = re.compile(rf"(?<![\w.:-]){re.escape(old)}(?![\w-]|[.:]\d)", re.IGNORECASE)
    # A sentence that names a unit is about that unit, whatever else has the old value.
    named = _named(game, correction.text)
    for key in () if named else (*RULE_KEYS, "stacking", "terrain", "features", "tracks"):
        yield from _matches(game.spec.origin.get(key), (key,), pattern, new)
    whole = re.compile(rf"^{re.escape(old)}$", re.IGNORECASE)
    for unit in named or (unit for unit in game.units.values() if unit.version_of is None):
        yield from _matches(row_tree(unit.row), ("units", unit.id), pattern, new)
    for scenario in game.scenarios:
        for unit in named:
            # A path cannot pick one of a unit's several rows.
            rows = [p.row for p in scenario.placements if p.unit is unit]
            for found in (
                _matches(row_tree(rows[0]), ("setup", unit.id), whole, new) if len(rows) == 1 else ()
            ):
                yield found._replace(scenario=scenario.name)


def _matches(node: Node | None, path: Keys, pattern: re.Pattern[str], new: str) -> Iterator[_Candidate]:
    if path[-1] in _PROSE or path[-1] == "id":
        return
    if isinstance(node, Entries):
        for key, value in node.items():
            if path[-1] == "rows" and isinstance(value, str) and pattern.search(key):
                yield _Candidate(path, (key, str(value)), (pattern.sub(lambda _: new, key), str(value)))
            yield from _matches(value, (*path, key), pattern, new)
    elif isinstance(node, Items):
        yield from (
            found for item in node if isinstance(item, str) for found in _matches(item, path, pattern, new)
        )
    elif node and pattern.search(node):
        yield _Candidate(path, str(node), pattern.sub(lambda _: new, node))


def _named(game: Game, words: str) -> list[Unit]:
    """The units whose names are in a text, but not those whose names are only part of another's."""

    def spaced(text: str) -> str:
        return f" {' '.join(re.findall(_WORD, fold(text)))} "

    text = spaced(words)
    found = {u: name for u in game.units.values() if not u.version_of and (name := spaced(u.name)) in text}
    return [u for u, name in found.items() if not any(name in o and name != o for o in found.values())]


def _described(game: Game, words: str) -> list[Unit]:
    """The units that a phrase such as "the 3-8 Romanian unit" fits: by name, or by factors and nation."""
    text = f" {fold(words)} "
    units = [unit for unit in game.units.values() if unit.version_of is None]
    if named := _named(game, words):
        return named
    rated = [unit for unit in units if unit.row.factors and f" {fold(unit.row.factors)} " in text]
    # An adjective begins as its nation's name does.
    return [unit for unit in rated if unit.nation and f" {fold(unit.nation)[:3]}" in text] or rated


def _yaml(value: object) -> str:
    """JSON is YAML, and plain words need no quotes."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_yaml(key)}: {_yaml(item)}" for key, item in value.items()) + "}"
    plain = isinstance(value, str) and re.fullmatch(r"(?!null$)\w([\w /.-]*\w)?", value)
    return str(value) if plain else _one_line(json.dumps(value, ensure_ascii=False))


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)
