"""The values of a game that a correction may mean."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.documents.name_finder import NameFinder
from hexwright.documents.terms import gather_terms
from hexwright.documents.wording import NUMERAL, NUMERALS
from hexwright.formats.tree import Entries, Items, Node
from hexwright.model.document import Correction
from hexwright.model.game import Game
from hexwright.model.game_spec import RULE_KEYS
from hexwright.model.pieces import Unit
from hexwright.model.section_numbers import normalize_number
from hexwright.resolve.cited_values import list_cited_values
from hexwright.resolve.layered_rows import row_tree
from hexwright.resolve.origins import get_game_spec, get_setup_row, get_unit_row
from hexwright.resolve.unit_statements import StatementReader, UnitStatement
from hexwright.rules.identifiers import fold_identifier

# The keys whose values no patch should change: prose, and what rows are known by.
_UNPATCHED_KEYS = ("cite", "text", "examples", "description", "waivers", "id")
_PATCHED_TOP_KEYS = (*RULE_KEYS, "stacking", "terrain", "features", "tracks")
# An adjective such as "Romanian" begins with at least this many letters of its nation's name.
_NATION_LETTERS = 3
_FACTORS = re.compile("[0-9]{1,2}(?:-[0-9]{1,2})+")
_FIGURE_IN_BRACKETS = re.compile(rf"(?P<word>\b{NUMERAL}) \([0-9]+\)")
# What may stand round a unit's name where its counter is spoken of.
_OF_COUNTER = re.compile(
    r"\b(?:the|of|on|s|counter|unit|factors|strength|side|front|full|(?P<back>reduced|back|reverse))\b|\W",
    re.I,
)


class RuleTableRow(NamedTuple):
    key: str
    value: str


class PatchCandidate(NamedTuple):
    """A value of the game that a correction may mean, and what it would become."""

    path: tuple[str, ...]  # the keys that lead to it
    old: str | RuleTableRow | None
    new: str | RuleTableRow | None
    scenario: str | None = None
    doubt: str | None = None  # why it must not be applied unread


def find_setup_candidates(
    game: Game, reader: StatementReader, statement: UnitStatement
) -> list[PatchCandidate]:
    """For each scenario that has the unit, the change to its row. One that needs none has the same `old`."""
    unit, column, new, wrong = statement
    is_known = reader.locate(new) if column == "hex" else int(new) <= (game.calendar.turns or int(new))
    candidates = []
    for scenario in game.scenarios:
        placements = [placement for placement in scenario.placements if placement.unit is unit]
        if not placements:
            continue
        placement, *others = placements
        cell = row_tree(get_setup_row(placement)).get(column)
        old, doubt = str(cell) if cell else None, None
        if others:
            doubt = "The unit has several rows."
        elif not is_known:
            doubt = f"The game has no {column} {new}."
        elif reader.has_value(scenario, placement, column, new) and not placement.area:
            old = new
        elif wrong and not reader.has_value(scenario, placement, column, wrong):
            doubt = f"The game does not have the {column} {wrong} that is said to be wrong."
        elif column == "hex" and placement.where and placement.where_column != "hex":
            doubt = f"Its row gives a {placement.where_column}."
        candidates.append(PatchCandidate(("setup", unit.id, column), old, new, scenario.name, doubt))
    return candidates


def find_candidates(game: Game, reader: StatementReader, correction: Correction) -> list[PatchCandidate]:
    """The values that a correction may mean: those that cite its section, if any do, or else all."""
    found = _find_by_wording(game, reader, correction)
    if not found and (narrowed := _narrow_to_figure(correction)):
        return _find_by_figure(game, reader, narrowed)
    return found


def _find_by_wording(game: Game, reader: StatementReader, correction: Correction) -> list[PatchCandidate]:
    found = list(dict.fromkeys(_search_game(game, reader.units, correction)))
    target = normalize_number(correction.target or "")
    citing = {value.path for value in list_cited_values(game) if target in map(normalize_number, value.cites)}
    if cited := [each for each in found if any(path[: len(each.path)] == each.path for path in citing)]:
        return cited
    terms = gather_terms(correction.text) - gather_terms(f"{correction.old} {correction.new}")
    is_about_unit = any(reader.units.find(correction.text))
    judged = [each if is_about_unit else _doubt_if_unrelated(each, terms) for each in found]
    return sorted(judged, key=lambda each: each.doubt is not None)


def _narrow_to_figure(correction: Correction) -> Correction | None:
    """The change of "five hexes" to "six hexes" as one of 5 to 6, if nothing but one figure differs."""
    old, new = (_list_words_and_figures(each or "") for each in (correction.old, correction.new))
    if len(old) != len(new):
        return None
    match [pair for pair in zip(old, new, strict=True) if len(set(pair)) > 1]:
        case [(wrong, right)] if wrong.isdecimal() and right.isdecimal():
            return correction.model_copy(update={"old": wrong, "new": right})
    return None


def _list_words_and_figures(text: str) -> list[str]:
    """Its words in lower case, with `five` and `five (5)` as 5."""
    words = _FIGURE_IN_BRACKETS.sub(r"\g<word>", text.casefold()).split()
    return [str(NUMERALS.get(word, word)) for word in words]


def _find_by_figure(game: Game, reader: StatementReader, correction: Correction) -> list[PatchCandidate]:
    """The values of the rules that have the figure. A section has many figures, so a word must fit too."""
    terms = gather_terms(correction.text)
    # In "the Wagon moves two hexes", the figure is not the Wagon's turn or its count.
    found = [each for each in _find_by_wording(game, reader, correction) if each.path[0] in _PATCHED_TOP_KEYS]
    return [_doubt_if_unrelated(each, terms) for each in found]


def _doubt_if_unrelated(candidate: PatchCandidate, terms: frozenset[str]) -> PatchCandidate:
    """The candidate, in doubt if it has only a common value and no word in common with the erratum."""
    top_key, *_ = candidate.path
    is_distinct = top_key in ("units", "setup") and not str(candidate.old).isdigit()
    result = candidate.old.value if isinstance(candidate.old, RuleTableRow) else ""
    if candidate.doubt or is_distinct or terms & gather_terms(" ".join((*candidate.path, result))):
        return candidate
    return candidate._replace(doubt="Only the value fits, and no word of the sentence.")


def _search_game(game: Game, names: NameFinder[Unit], correction: Correction) -> Iterator[PatchCandidate]:
    """The values of the game that a correction may mean. Only one that replaces a text has any."""
    old, new = correction.old, correction.new
    if correction.action != "replace" or not old or not new:
        return
    if swap := _find_unit_swap(game, names, old, new):
        yield swap
        return
    # In "The Wagon should be a 0-4", the name is what is spoken of.
    spoken_of, column = _find_face(names, old)
    if spoken_of and not re.search(f"[\"“‘']{re.escape(old)}", correction.text):
        for unit in spoken_of:
            factors = row_tree(get_unit_row(unit)).get(column)
            if factors and _FACTORS.fullmatch(new):
                yield PatchCandidate(("units", unit.id, column), str(factors), new)
        return
    old, new = (str(NUMERALS.get(each.casefold(), each)) for each in (old, new))
    as_word = re.compile(rf"(?<![\w.:-])(?<!\d/){re.escape(old)}(?![\w-]|[.:/]\d)", re.IGNORECASE)
    # A sentence that names a unit is about that unit, whatever else has the old value.
    named = _find_named_units(names, correction.text)
    if not named:
        for key in _PATCHED_TOP_KEYS:
            yield from _search_tree(get_game_spec(game).origin.get(key), (key,), as_word, new)
    for unit in named or _list_original_units(game):
        yield from _search_tree(row_tree(get_unit_row(unit)), ("units", unit.id), as_word, new)
    yield from _search_setups(game, named, old, new)


def _find_face(names: NameFinder[Unit], phrase: str) -> tuple[list[Unit], str]:
    """The units and the column that a phrase such as "the back of the Wagon" means. It may mean no unit."""
    for span, units in names.find(phrase):
        rest = f"{phrase[: span.start]} {phrase[span.end :]}"
        if not _OF_COUNTER.sub("", rest):
            is_back = any(word["back"] for word in _OF_COUNTER.finditer(rest))
            return units, "reduced" if is_back else "factors"
    return [], ""


def _find_unit_swap(game: Game, names: NameFinder[Unit], old: str, new: str) -> PatchCandidate | None:
    """A patch to the set-up, if `old` describes one unit that is set up, and `new` one other."""
    old_units, new_units = _find_described_units(game, names, old), _find_described_units(game, names, new)
    if len(old_units) != 1 or len(new_units) != 1 or old_units == new_units:
        return None
    [old_unit], [new_unit] = old_units, new_units
    for scenario in game.scenarios:
        if any(placement.unit is old_unit for placement in scenario.placements):
            return PatchCandidate(("setup", old_unit.id, "unit"), old_unit.id, new_unit.id)
    return None


def _search_setups(game: Game, units: list[Unit], old: str, new: str) -> Iterator[PatchCandidate]:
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
) -> Iterator[PatchCandidate]:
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
                yield PatchCandidate(
                    path, RuleTableRow(key, str(value)), RuleTableRow(correct(key), str(value))
                )
            yield from _search_tree(value, (*path, key), old, new)
    elif isinstance(node, Items):
        for item in node:
            if isinstance(item, str):
                yield from _search_tree(item, path, old, new)
    elif node and old.search(node):
        is_in_expression = path[0] not in ("units", "setup") and not old.fullmatch(node)
        doubt = "The old value is only a part of an expression." if is_in_expression else None
        yield PatchCandidate(path, str(node), correct(node), doubt=doubt)


def _list_original_units(game: Game) -> list[Unit]:
    """The units, without the versions that layers make of them."""
    return [unit for unit in game.units.values() if unit.version_of is None]


def _find_named_units(names: NameFinder[Unit], text: str) -> list[Unit]:
    return list(dict.fromkeys(unit for _, units in names.find(text) for unit in units))


def _find_described_units(game: Game, names: NameFinder[Unit], phrase: str) -> list[Unit]:
    """The units that a phrase such as "the 3-8 Romanian unit" fits: by name, or by factors and nation."""
    if named := _find_named_units(names, phrase):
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
