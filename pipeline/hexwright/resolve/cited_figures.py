"""The figures of a game that stand under a `cite`, each with the words that tell what it is a figure of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from hexwright.documents import measures
from hexwright.documents.numerals import Bound, Numeral, find_bound, find_numerals
from hexwright.documents.terms import gather_terms, list_terms
from hexwright.findings import Source
from hexwright.formats.tree import Entries, Text, list_items
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.resolve.cited_values import CitedValue
from hexwright.resolve.origins import get_game_spec

# The keys that say nothing of what a figure is about.
_PLAIN_KEYS = gather_terms(
    "rows levels changes gives require max min exactly amount means count unless properties combat modifiers"
    " choices points outright default columns table"
)
_KEY_MEASURES = {"move": measures.MOVEMENT, "shift": measures.COLUMNS, "roll": measures.ROLL}
_KEY_TERMS = {"start": "start begin initial open", "at_least": "hit", "at_most": "hit", "hits": "hit"}
_UPPER_KEYS, _LOWER_KEYS = ("max", "at_most"), ("min", "at_least")
_ONE_FIGURE = re.compile(r"[-+−x×/=\s]*[0-9./¼-¾ ]+[xLRlr%]?|halved?|half|doubled?|tripled?")
_RANGE = re.compile(r"[0-9]+ to [0-9]+")
_COMPARISON = re.compile(r"(?P<left>[^()=<>]*?)\)? *(?P<sign>[<>]=?|!?=|\bin \((?:\d+, )*) *$")
_PART_END = re.compile(r"\b(?:and|or|else)\b(?![^()]*\))")
_QUOTED = re.compile(r'"[^"]*"')
_IDENTIFIER = re.compile(r"\b[^\W\d]\w*(?:-\w+)*-\d\w*")
_EXPRESSION_WORDS = gather_terms("count sum within round down max min nation side type role id place it this")


@dataclass(frozen=True, eq=False)
class CitedFigure:
    value: Fraction  # without its sign
    written: str
    at: Source
    name: str  # the keys that lead to it
    cites: tuple[str, ...]
    has_erratum: bool
    terms: frozenset[str]  # of its own entry and key
    background: frozenset[str] = frozenset()  # of the rest of its entry
    # Sets of terms, of each of which the text must have one: a terrain's name, or a row's heading.
    subjects: tuple[frozenset[str], ...] = ()
    companions: tuple[Fraction, ...] = ()  # the other figures of its row
    counted: frozenset[str] = frozenset()
    measure: str | None = None
    bound: Bound | None = None
    sign: int = 0  # 0 where the text may rightly give either
    is_in_row: bool = False
    is_heading: bool = False  # of its row
    is_in_formula: bool = False
    is_added: bool = False  # as the 3 of `terrain cost + 3`


def read_cited_figures(game: Game, values: list[CitedValue]) -> list[CitedFigure]:
    """The figures in these values of the game. One that a YAML anchor repeats is listed for each use."""
    numbered_names = _compile_numbered_names(game) if values else None
    figures: list[CitedFigure] = []
    for value in values:
        *_, holder, _key = map(str.lower, ("", *value.path))
        is_row = holder == "rows" or (holder == "levels" and value.path[0] == "victory")
        figures += _read_row(value) if is_row else _read_value(value, numbered_names)
    return figures


def _compile_numbered_names(game: Game) -> re.Pattern[str] | None:
    """A pattern for the game's own names that hold a number, such as `day 2`."""
    names = set()
    waiting = [get_game_spec(game).origin]
    while waiting:
        node = waiting.pop()
        for key, child in node.items():
            if re.fullmatch(r"[^\W\d].*", key) and any(find_numerals(key)):
                names.add(key)
            if isinstance(child, Entries) and key not in ("rows", "levels", "examples", "scenarios"):
                waiting.append(child)
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b", re.I) if names else None


def _start_figure(value: CitedValue, text: str, numeral: Numeral) -> CitedFigure:
    """A figure with what is known of it from its entry. `text` is the value or the key that holds it."""
    at = text.source if isinstance(text, Text) else value.text.source
    span = at.span
    if span and span.end_line == at.line and span.end_column - span.column == len(text):
        span = span._replace(column=span.column + numeral.start, end_column=span.column + numeral.end)
    _top, *keys = value.path
    names = " ".join(_KEY_TERMS.get(key.lower(), key) for key in keys)
    others = [
        str(each) for key, each in (value.entry or {}).items() if key != "cite" and isinstance(each, str)
    ]
    return CitedFigure(
        value=numeral.value,
        written=text[numeral.start : numeral.end],
        at=at._replace(span=span),
        name="/".join(value.path),
        cites=value.cites,
        has_erratum=value.has_erratum,
        terms=gather_terms(names) - _PLAIN_KEYS,
        background=gather_terms(" ".join(others)) - _EXPRESSION_WORDS,
        bound=find_bound(numeral.value, text[: numeral.start], text[numeral.end :]),
    )


def _list_numerals(text: str) -> list[Numeral]:
    """The numbers that are written in figures. Words in a value are names."""
    return [each for each in find_numerals(text) if not each.is_label and _has_digit(text, each)]


def _has_digit(text: str, numeral: Numeral) -> bool:
    return any(character.isnumeric() for character in text[numeral.start : numeral.end])


def _get_setting(value: CitedValue, key: str) -> str:
    """Another key of the value's entry, as text."""
    node = next((node for name, node in (value.entry or {}).items() if name.lower() == key), None)
    return " ".join(map(str, list_items(node))) if node and not isinstance(node, Entries) else ""


def _read_row(value: CitedValue) -> Iterator[CitedFigure]:
    """The figures of a row's heading and of one of its results."""
    *table, heading = value.path
    result = value.text
    columns = next((node for key, node in (value.entry or {}).items() if key.lower() == "columns"), None)
    column = str(list_items(columns)[value.place]) if columns and value.place < len(columns) else ""
    is_formula = result.startswith("=")
    in_heading, in_column = _list_numerals(heading), _list_numerals(column)
    # In a result such as "Morale (11.617)" or "D2", the number is part of a name.
    in_result = _list_numerals(result) if is_formula or _ONE_FIGURE.fullmatch(result) else []
    row_terms = gather_terms(f"{heading} {column} {'' if is_formula else result}")
    table_terms = gather_terms(" ".join(table[1:])) - _PLAIN_KEYS
    for text, own, others in ((heading, in_heading, in_result), (result, in_result, in_heading)):
        for numeral in own:
            figure = _start_figure(value, text, numeral)
            if text is result and is_formula:
                yield _read_operand(replace(figure, terms=table_terms | row_terms), result, numeral)
                continue
            companions = [each.value for each in (*own, *others, *in_column) if each is not numeral]
            yield replace(
                figure,
                terms=row_terms,
                background=table_terms,
                subjects=(gather_terms(column),) if gather_terms(column) else (),
                companions=tuple(companions),
                is_in_row=True,
                is_heading=text is heading,
            )


def _read_value(value: CitedValue, numbered_names: re.Pattern[str] | None) -> Iterator[CitedFigure]:
    text = value.text
    if _ONE_FIGURE.fullmatch(text.lower()):
        for numeral in find_numerals(text):
            yield _read_setting(_start_figure(value, text, numeral), value, numeral)
        return
    if _RANGE.fullmatch(text):
        ends = _list_numerals(text)
        for end in ends:
            others = tuple(other.value for other in ends if other is not end)
            yield replace(_start_figure(value, text, end), companions=others)
        return
    bare = str(text)
    for pattern in filter(None, (_QUOTED, _IDENTIFIER, numbered_names)):
        bare = pattern.sub(lambda name: re.sub(r"\d", " ", name[0]), bare)
    for numeral in _list_numerals(bare):
        figure = _start_figure(value, text, numeral)
        if re.search(rf"(?:^|then |else ){re.escape(figure.written)}(?: else|$)", bare):
            figure = _read_setting(figure, value, numeral)
        yield _read_operand(figure, bare, numeral)


def _read_setting(figure: CitedFigure, value: CitedValue, numeral: Numeral) -> CitedFigure:
    """A figure that is the whole value of its key, which then says what it is."""
    top, *keys = map(fold, value.path)
    key = keys[-1] if keys else top
    counted = _get_setting(value, "count") or _get_setting(value, "of")
    measure = next((_KEY_MEASURES[each] for each in keys if each in _KEY_MEASURES), numeral.measure)
    if key in _UPPER_KEYS:
        figure = replace(figure, bound=Bound.above(figure.value))
    elif key in _LOWER_KEYS:
        figure = replace(figure, bound=Bound.below(figure.value))
    if value.text.startswith("/") and figure.value:
        figure, measure = replace(figure, value=1 / figure.value), measures.MULTIPLE
    if top == "stacking" or re.match(r"\(?(?:stack|units|forces|pieces|counters|arrivals)\b", counted):
        measure = measures.PIECES
    if top == "stacking":
        figure = replace(figure, terms=gather_terms("stacking hex"))
    elif top in ("terrain", "features", "tracks"):
        name, *inner = keys
        # It is the cost to one class of unit, a property, or where a track starts.
        detail = gather_terms(_KEY_TERMS.get(key, key)) - _PLAIN_KEYS
        if top == "tracks" and not inner:
            detail = gather_terms(_KEY_TERMS["start"])
        elif top != "tracks" and inner[:-1] not in (["move"], ["properties"]):
            detail = frozenset()
        figure = replace(figure, subjects=tuple(filter(None, (gather_terms(name), detail))))
        counted = name if top == "tracks" else ""
    elif key == "turn":
        measure = measures.TURN
    owners = gather_terms(f"{_get_setting(value, 'to')} {counted}") - _EXPRESSION_WORDS
    has_sign = measure in (measures.COLUMNS, measures.ROLL)
    return replace(
        figure,
        terms=figure.terms | owners,
        counted=gather_terms(counted) - _EXPRESSION_WORDS,
        measure=measure,
        sign=(numeral.sign or 1) if has_sign else 0,
    )


def _read_operand(figure: CitedFigure, expression: str, numeral: Numeral) -> CitedFigure:
    """A figure within an expression, where the words beside it say what it is."""
    before, after = expression[: numeral.start], expression[numeral.end :]
    part = _PART_END.split(before)[-1] + " " + _PART_END.split(after)[0]
    figure = replace(
        figure, terms=figure.terms | (gather_terms(part) - _EXPRESSION_WORDS), is_in_formula=True
    )
    if unit := re.match(r" (?:hex|space|area)", after):
        return replace(figure, measure=measures.DISTANCE, counted=gather_terms(unit[0]))
    if re.search(r"/ *$", before) and figure.value:
        return replace(figure, value=1 / figure.value, measure=measures.MULTIPLE)
    comparison = _COMPARISON.search(_PART_END.split(before)[-1])
    if comparison and not re.match(" *[-+*/]", after):
        # Of a name such as `first three days`, no one word says what is counted.
        words = [word for word in comparison["left"].split() if word not in ("if", "not", "where", "then")]
        counted = list_terms(words[0])[-1:] if len(words) == 1 else []
        bounds = {">": Bound.above, "<=": Bound.above, "<": Bound.below, ">=": Bound.below}
        bound = bounds[comparison["sign"]](figure.value) if comparison["sign"] in bounds else None
        is_count = "count(" in before
        measure = measures.PIECES if is_count else measures.find_measure(counted)
        return replace(figure, bound=bound, counted=frozenset(counted), measure=measure)
    return replace(figure, measure=figure.measure or numeral.measure, is_added=before.endswith(" + "))
