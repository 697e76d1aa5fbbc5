"""The corrections in an errata document, as patches for a maker to finish."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hexwright.documents import read_document
from hexwright.findings import CallError
from hexwright.formats.tree import Entries, Items, Node
from hexwright.model.document import Correction, Document
from hexwright.model.game import Game
from hexwright.model.game_spec import RULE_KEYS
from hexwright.model.pieces import Unit
from hexwright.resolve.layered_rows import row_tree
from hexwright.resolve.origins import get_game_spec, get_setup_row, get_unit_row
from hexwright.rules.identifiers import fold_identifier

# The keys whose values no patch should change: prose, and what rows are known by.
_UNPATCHED_KEYS = ("cite", "text", "examples", "description", "waivers", "id")
_PATCHED_TOP_KEYS = (*RULE_KEYS, "stacking", "terrain", "features", "tracks")
_MOST_CANDIDATES = 5
_WORD = re.compile(r"\w+(?:-\w+)*")
# An adjective such as "Romanian" begins with at least this many letters of its nation's name.
_NATION_LETTERS = 3
_NEEDS_NO_QUOTES = re.compile(r"(?!null$)\w([\w /.-]*\w)?")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class _RuleTableRow(NamedTuple):
    key: str
    value: str


class _PatchCandidate(NamedTuple):
    """A value of the game that a correction may mean, and what it would become."""

    path: tuple[str, ...]  # the keys that lead to it
    old: str | _RuleTableRow | None
    new: str | _RuleTableRow | None
    scenario: str | None = None


def read_errata(path: Path) -> Document:
    """The document. Raises CallError if it has no corrections."""
    document = read_document(path, path.name, [])
    if not document.corrections:
        raise CallError(f"no corrections were found in {path}")
    return document


def draft_patches(document: Document, game: Game | None) -> str:
    """YAML for a layer with a patch for each correction. The game's sources are searched for their paths."""
    layer_name = document.title or Path(document.file).stem
    lines = ["layers:", f"  {_spell_yaml(layer_name)}:", "    kind: erratum"]
    if dates := [revision.iso_date for revision in document.revisions if revision.iso_date]:
        lines.append(f"    date: {max(dates)}  # the latest revision; check when each correction was made")
    lines.append("    patches:")
    for correction in document.corrections:
        lines += (f"      {line}" for line in _draft_patch(document, correction, game))
    return "\n".join(lines)


def _draft_patch(document: Document, correction: Correction, game: Game | None) -> Iterator[str]:
    """The lines of one patch. They are comments, unless exactly one value of the game fits."""
    yield f"# {document.source(correction)}: {_put_on_one_line(correction.text)}"
    candidates = list(dict.fromkeys(_find_candidates(game, correction))) if game else []
    cite = None
    if (index := document.blocks[correction.block].section) is not None:
        cite = document.sections[index].number or document.sections[index].title
    if len(candidates) == 1:
        yield from _spell_patch("replace", candidates[0], cite)
        return
    if game:
        yield f"# {len(candidates) or 'No'} values of the game fit. Finish the patch, and take away the #."
    blank = _PatchCandidate(("?",), correction.old, correction.new)
    for candidate in candidates[:_MOST_CANDIDATES] or [blank]:
        for line in _spell_patch(correction.action, candidate, cite):
            yield f"# {line}"


def _find_candidates(game: Game, correction: Correction) -> Iterator[_PatchCandidate]:
    """The values of the game that a correction may mean. Only one that replaces a text has any."""
    old, new = correction.old, correction.new
    if correction.action != "replace" or not old or not new:
        return
    if swap := _find_unit_swap(game, old, new):
        yield swap
        return
    as_word = re.compile(rf"(?<![\w.:-]){re.escape(old)}(?![\w-]|[.:]\d)", re.IGNORECASE)
    # A sentence that names a unit is about that unit, whatever else has the old value.
    named = _find_named_units(game, correction.text)
    if not named:
        for key in _PATCHED_TOP_KEYS:
            yield from _search_tree(get_game_spec(game).origin.get(key), (key,), as_word, new)
    for unit in named or _list_original_units(game):
        yield from _search_tree(row_tree(get_unit_row(unit)), ("units", unit.id), as_word, new)
    yield from _search_setups(game, named, old, new)


def _find_unit_swap(game: Game, old: str, new: str) -> _PatchCandidate | None:
    """A patch to the set-up, if `old` describes one unit that is set up, and `new` one other."""
    old_units, new_units = _find_described_units(game, old), _find_described_units(game, new)
    if len(old_units) != 1 or len(new_units) != 1 or old_units == new_units:
        return None
    [old_unit], [new_unit] = old_units, new_units
    for scenario in game.scenarios:
        if any(placement.unit is old_unit for placement in scenario.placements):
            return _PatchCandidate(("setup", old_unit.id, "unit"), old_unit.id, new_unit.id)
    return None


def _search_setups(game: Game, units: list[Unit], old: str, new: str) -> Iterator[_PatchCandidate]:
    """A candidate for each cell in these units' set-up rows that holds just `old`."""
    as_whole_value = re.compile(rf"^{re.escape(old)}$", re.IGNORECASE)
    for scenario in game.scenarios:
        for unit in units:
            placements = [placement for placement in scenario.placements if placement.unit is unit]
            # A path cannot pick one of a unit's several rows.
            if len(placements) != 1:
                continue
            row = row_tree(get_setup_row(placements[0]))
            for candidate in _search_tree(row, ("setup", unit.id), as_whole_value, new):
                yield candidate._replace(scenario=scenario.name)


def _search_tree(
    node: Node | None, path: tuple[str, ...], old: re.Pattern[str], new: str
) -> Iterator[_PatchCandidate]:
    """A candidate for each text at or under `path` in which `old` is found."""

    def correct(text: str) -> str:
        # With a function, backslashes in `new` are taken as they stand.
        return old.sub(lambda _: new, text)

    *_, last_key = path
    if last_key in _UNPATCHED_KEYS:
        return
    if isinstance(node, Entries):
        for key, value in node.items():
            # In a rule's table, the old value may be a row's key, and then the whole row is replaced.
            if last_key == "rows" and isinstance(value, str) and old.search(key):
                yield _PatchCandidate(
                    path, _RuleTableRow(key, str(value)), _RuleTableRow(correct(key), str(value))
                )
            yield from _search_tree(value, (*path, key), old, new)
    elif isinstance(node, Items):
        for item in node:
            if isinstance(item, str):
                yield from _search_tree(item, path, old, new)
    elif node and old.search(node):
        yield _PatchCandidate(path, str(node), correct(node))


def _list_original_units(game: Game) -> list[Unit]:
    """The units, without the versions that layers make of them."""
    return [unit for unit in game.units.values() if unit.version_of is None]


def _find_named_units(game: Game, text: str) -> list[Unit]:
    """The units whose names are in a text, but not those whose names are only part of another's."""
    words = _space_words(text)
    names = {unit: _space_words(unit.name) for unit in _list_original_units(game)}
    mentioned = {name for name in names.values() if name in words}
    named = []
    for unit, name in names.items():
        if name in mentioned and not any(name in other for other in mentioned - {name}):
            named.append(unit)
    return named


def _space_words(text: str) -> str:
    """The text's words with a space on either side of each, so that `in` finds only whole words."""
    return f" {' '.join(_WORD.findall(fold_identifier(text)))} "


def _find_described_units(game: Game, phrase: str) -> list[Unit]:
    """The units that a phrase such as "the 3-8 Romanian unit" fits: by name, or by factors and nation."""
    if named := _find_named_units(game, phrase):
        return named
    text = f" {fold_identifier(phrase)} "
    rated = [
        unit
        for unit in _list_original_units(game)
        if unit.factors and f" {fold_identifier(unit.factors)} " in text
    ]
    of_nation = [
        unit for unit in rated if unit.nation and f" {fold_identifier(unit.nation)[:_NATION_LETTERS]}" in text
    ]
    return of_nation or rated


def _spell_patch(action: str, candidate: _PatchCandidate, cite: str | None) -> Iterator[str]:
    """The lines of YAML for one patch. Its path is a list if a key holds a slash."""
    if any("/" in key for key in candidate.path):
        yield f"- {action}: {_spell_json(candidate.path)}"
    else:
        yield f"- {action}: {_spell_yaml('/'.join(candidate.path))}"
    values = {"scenarios": candidate.scenario, "old": candidate.old, "new": candidate.new, "cite": cite}
    for key, value in values.items():
        if isinstance(value, _RuleTableRow):
            yield f"  {key}: {{{_spell_yaml(value.key)}: {_spell_yaml(value.value)}}}"
        elif value is not None:
            yield f"  {key}: {_spell_yaml(value)}"


def _spell_yaml(text: str) -> str:
    return text if _NEEDS_NO_QUOTES.fullmatch(text) else _spell_json(text)


def _spell_json(value: object) -> str:
    """The value as JSON, which is YAML too."""
    return _put_on_one_line(json.dumps(value, ensure_ascii=False))


def _put_on_one_line(text: str) -> str:
    return _CONTROL_CHARACTER.sub(" ", text)
