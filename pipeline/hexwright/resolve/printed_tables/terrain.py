"""How to read a printed terrain chart, as terrains or as features."""

import math
import re
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from hexwright.formats.tables.footnotes import drop_marks
from hexwright.formats.words import fold
from hexwright.resolve.printed_tables.effects import (
    EFFECT_KEYS,
    FORBIDDEN,
    find_usual_key,
    read_cost,
    read_effects,
)
from hexwright.resolve.printed_tables.mapping import GROUP_COLUMN, PrintedMapping, UnreadCell

TERRAIN_HEADING = r"(?:.* )?(?:terrain|feature)s?(?: types?| name)?"
_NAME_HEADINGS = ("name", TERRAIN_HEADING, "(?:hex )?type|hex")
_OF_MOVEMENT = re.compile(
    r"\b(?:move(?:ment)?|[mc]ps?|mf|costs?|to enter|to cross|or cross|points?|effects? on|per hex)\b"
)
_MOVE_HEADING = r".*\b(?:move(?:ment)?|mps?|mf|costs?)\b.*"
_COMBAT_HEADING = r".*\b(?:combat|attack\w*|defen\w*|shifts?|drms?|roll)\b.*|effects?"
_NOTES_HEADING = rf"notes?|remarks?|comments?|examples?|symbol|key|{GROUP_COLUMN}"
_KNOWN_COLUMNS = ("adds", "passable", "water", "style", "color", "kind", "zoc", "rail")
_EDGE = re.compile(r"\b(?:river|stream|creek|canal|hex ?side|escarpment|cliff)s?\b", re.IGNORECASE)
_LINK = re.compile(r"\b(?:road|highway|track|trail|path|rail\w*|bridge|ford)s?\b", re.IGNORECASE)
_NO_KIND = "none"
_KIND_AFTER_NAME = re.compile(r"(?<=\S) \(?hex(?: ?side)?\)?$", re.IGNORECASE)
# A converter may leave a footnote's number on the end of a word.
_NUMBER_ON_WORD = re.compile(r"(?<=[a-z]{3})[0-9]{1,2}$")
_SLASHED = re.compile(r"(?P<first>\+?[0-9]+) ?/ ?\+?(?P<second>[0-9]+)(?: ?[a-z]+)?", re.IGNORECASE)


def map_terrain(mapping: PrintedMapping, features: Collection[str] = ()) -> None:
    """Read it as terrains. The rows of `features`, which game.yaml has too, are left out."""
    _map_names(mapping)
    keys = set(map(fold, features))
    mapping.drop_rows(row for row in mapping.list_rows() if fold(mapping.read_cell("name", row)) in keys)
    costs = _map_costs(mapping)
    if costs:
        has_own_adds = mapping.list_sources("adds") is not None
        mapping.copy_recipe(costs[0], "adds")
        if not has_own_adds:
            mapping.translate("adds", _read_whether_adds)
    for name in costs:
        mapping.translate(name, partial(read_cost, is_feature=False))
    _map_effects(mapping)


def map_features(mapping: PrintedMapping) -> None:
    """Read it as features. Unless it says their kinds, only rows such as rivers and roads are read."""
    _map_names(mapping, with_kinds=True)
    mapping.drop_rows(row for row in mapping.list_rows() if mapping.read_cell("kind", row) == _NO_KIND)
    for name in _map_costs(mapping):
        mapping.translate(name, partial(read_cost, is_feature=True))
    _map_effects(mapping)


def guess_kind(name: str) -> str | None:
    """The kind of feature that a row's name suggests, if any."""
    if _LINK.search(name):
        return "link"
    return "edge" if _EDGE.search(name) else None


def _map_names(mapping: PrintedMapping, with_kinds: bool = False) -> None:
    if not mapping.guess("name", *_NAME_HEADINGS):
        mapping.take("name", mapping.list_free()[:1])
    for known in _KNOWN_COLUMNS:
        if with_kinds or known not in ("kind", "zoc", "rail"):
            mapping.guess(known, known)
    if with_kinds and mapping.list_sources("kind") is None and mapping.list_sources("name"):
        mapping.copy_recipe("name", "kind")
        # Rows that the maker picks are features, whatever they are called.
        otherwise = "edge" if mapping.spec.only else _NO_KIND
        mapping.translate("kind", lambda name: guess_kind(_NUMBER_ON_WORD.sub("", name)) or otherwise)
    mapping.translate("name", lambda name: _KIND_AFTER_NAME.sub("", _NUMBER_ON_WORD.sub("", name)))


def _map_costs(mapping: PrintedMapping) -> list[str]:
    """Settle the columns of costs, and return their names. The first serves all that no other is for."""
    stated = [name for name in mapping.list_names() if name.lower().startswith("move")]
    if not stated:
        columns = mapping.list_free(_MOVE_HEADING) or _list_unnamed_costs(mapping)
        mapping.take("move", columns[:1])
        for column in columns[1:]:
            unit_class = _OF_MOVEMENT.sub("", drop_marks(mapping.headings[column]).lower()).strip(" ():-")
            mapping.take(f"move {unit_class or column}", [column])
    names = sorted(name for name in mapping.list_names() if name.lower().startswith("move"))
    # Where footnotes' numbers have run into the names, they have run into the figures too.
    if any(map(_NUMBER_ON_WORD.search, mapping.list_cells(0))):
        for name in names:
            mapping.doubt(name, _doubt_long_figure)
    for name in names:
        if _has_paired_costs(mapping, name):
            mapping.doubt(name, _doubt_slash)
    return names


def _has_paired_costs(mapping: PrintedMapping, name: str) -> bool:
    """Whether a slash in this column parts two costs, as it does in 2/4 and 1/1, which are no fractions."""
    # The rows that are left out show how the column is written too.
    cells = [cell for column in mapping.list_sources(name) or () for cell in mapping.list_printed(column)]
    for slashed in filter(None, map(_SLASHED.fullmatch, map(drop_marks, cells))):
        first, second = int(slashed["first"]), int(slashed["second"])
        if first >= second or math.gcd(first, second) > 1:
            return True
    return False


def _doubt_slash(cell: str) -> UnreadCell | None:
    slashed = _SLASHED.fullmatch(drop_marks(cell))
    # `read_cost` reports what is no number at all.
    if slashed is None or not _is_cost(cell):
        return None
    return UnreadCell("one cost, since a slash in its column seems to part two", slashed["first"])


def _doubt_long_figure(cell: str) -> UnreadCell | None:
    if figure := re.fullmatch(r"(?P<cost>\+?[0-9])[0-9]+", cell):
        return UnreadCell(
            "a cost, since a footnote's number may have run into it", figure["cost"], is_minor=True
        )
    return None


def _list_unnamed_costs(mapping: PrintedMapping) -> list[int]:
    """The columns that are headed by a class of unit alone, which their many figures show."""
    others = mapping.list_free(f"{_COMBAT_HEADING}|{_NOTES_HEADING}|stack.*|vps?")
    columns = []
    for column in mapping.list_free():
        cells = mapping.list_cells(column)
        if column not in others and 2 * sum(map(_is_cost, cells)) > len(cells):
            columns.append(column)
    return columns


def _is_cost(cell: str) -> bool:
    with suppress(UnreadCell):
        return read_cost(drop_marks(cell), is_feature=True) != ""
    return False


def _read_whether_adds(cell: str) -> str:
    with suppress(UnreadCell):
        if read_cost(cell, is_feature=False).startswith("+"):
            return "yes"
    return ""


def _map_effects(mapping: PrintedMapping) -> None:
    """Settle a column for each effect, and leave out the notes.

    One column of words may give several effects. Of several columns for one effect, none is picked."""
    mapping.clear_columns(mapping.list_free(_NOTES_HEADING))
    columns = mapping.list_free(_COMBAT_HEADING)
    # A chart's only such column may have shifts and modifiers too, though it is headed Defense.
    if len(columns) == 1 and not any(map(_is_of_combat, mapping.list_names())):
        mapping.take("combat", columns)
        columns = []
    usual_keys = {column: find_usual_key(mapping.describe_column(column)) for column in columns}
    for column, key in usual_keys.items():
        if list(usual_keys.values()).count(key) == 1:
            mapping.take(key or "combat", [column])
    stated = {name: find_usual_key(name.lower()) for name in mapping.list_names() if _is_of_combat(name)}
    for name, key in stated.items():
        if key:
            mapping.translate(name, partial(_read_own_effect, key))
        else:
            _split_effects(mapping, name)


def _is_of_combat(name: str) -> bool:
    return bool(re.fullmatch("combat|(?:combat.)?(?:attack|defen[cs]e|shift|roll)", name.lower()))


def _split_effects(mapping: PrintedMapping, name: str) -> None:
    """Read each of the effects from a column of words."""
    sources = mapping.list_sources(name)
    usual_key = find_usual_key(mapping.describe_column(sources[0])) if sources and mapping.headings else None
    # This reports what is not understood, once and not for each effect.
    mapping.translate(name, lambda cell: cell if _is_understood(cell, usual_key) else "")
    for key in EFFECT_KEYS:
        if mapping.list_sources(key) is None:
            mapping.copy_recipe(name, key)
            mapping.translate(key, partial(_pick_effect, key, usual_key))
    mapping.forget(name)


def _is_understood(cell: str, usual_key: str | None) -> bool:
    """Whether it gives any effect. Raises UnreadCell."""
    return not _is_forbidden(cell) and bool(read_effects(cell, usual_key))


def _pick_effect(key: str, usual_key: str | None, cell: str) -> str:
    return read_effects(cell, usual_key).get(key, "")


def _read_own_effect(key: str, cell: str) -> str:
    effects = {} if _is_forbidden(cell) else read_effects(cell, key)
    if effects.keys() - {key}:
        raise UnreadCell(f"an effect on the {key}", "-1", is_minor=True)
    return effects.get(key, "")


def _is_forbidden(cell: str) -> bool:
    """Whether it says that there is no combat there, as it does for terrain that no unit enters."""
    with suppress(UnreadCell):
        return read_cost(cell, is_feature=True) == FORBIDDEN
    return False
