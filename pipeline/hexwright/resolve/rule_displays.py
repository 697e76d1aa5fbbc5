"""What players see of the rules: tables as charts, and event cards as a deck."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping

from hexwright.model.base import ORIGIN
from hexwright.model.game import Chart
from hexwright.model.layer_spec import LayerSpec
from hexwright.model.pieces import Card, Deck
from hexwright.model.rows import CardRow
from hexwright.model.rules import RuleLayer, Rules
from hexwright.model.rules_spec import LookupSpec, RulesSpec, StatusSpec, VictorySpec, WithdrawalSpec
from hexwright.resolve.combat_charts import list_combat_charts

_ChartRows = tuple[tuple[str, ...], ...]

_EVENT_CARD_COLOR = "#6b4f3a"


def make_card_deck(layers: Mapping[str, LayerSpec], others: Iterable[Deck]) -> Deck | None:
    """A deck of the layers that are cards, if any are, under a name that the `others` leave free."""
    cards = []
    for name, layer in layers.items():
        if layer.kind == "card":
            row = CardRow.model_validate({"id": name, "text": layer.text, ORIGIN: layer.origin})
            cards.append(Card(id=name, name=name, origin=row, text=layer.text))
    if not cards:
        return None
    name = _find_free_name("Event cards", {deck.name for deck in others})
    return Deck(name, _EVENT_CARD_COLOR, back=None, cards=tuple(cards))


def make_rule_charts(rules: Rules, others: Iterable[Chart]) -> Iterator[Chart]:
    """The charts of the rules, and a list of the layers, under names that the `others` leave free."""
    taken = {chart.name for chart in others}
    for title, rows in _list_distinct_charts(rules):
        name = _find_free_name(title, taken)
        taken.add(name)
        yield Chart(name, None, rows)


def _find_free_name(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += " (rules)"
    return name


def _list_distinct_charts(rules: Rules) -> Iterator[tuple[str, _ChartRows]]:
    """Each chart with its title. One that a single option changes is given again, with that option's name."""
    shown: dict[str, set[_ChartRows]] = defaultdict(set)
    for option, spec in _list_shown_editions(rules):
        for title, rows in _list_charts(spec):
            if rows in shown[title]:
                continue
            if option and shown[title]:
                yield f"{title} ({option})", rows
            else:
                yield title, rows
            shown[title].add(rows)
    if listed := {name: layer for name, layer in rules.layers.items() if layer.kind != "card"}:
        yield "Errata and options", _lay_out_layers(listed)


def _list_shown_editions(rules: Rules) -> Iterator[tuple[str | None, RulesSpec]]:
    """The rules as they stand, and then as each single option leaves them, with that option."""
    usual = set(rules.options)
    for options, edition in rules.editions.items():
        added = set(options) - usual
        if usual.issubset(options) and len(added) <= 1:
            yield next(iter(added), None), edition.spec


def _list_charts(spec: RulesSpec) -> Iterator[tuple[str, _ChartRows]]:
    if spec.combat:
        yield from list_combat_charts(spec.combat)
    for name, table in spec.tables.items():
        yield name, _lay_out_table(name, table)
    for name, status in spec.statuses.items():
        yield name[:1].upper() + name[1:], _lay_out_status(status)
    if spec.withdrawals:
        yield "Withdrawals", _lay_out_withdrawals(spec.withdrawals.values())
    for name, victory in spec.victory.items():
        yield f"Victory: {name}", _lay_out_victory(victory)


def _lay_out_table(name: str, table: LookupSpec) -> _ChartRows:
    """A column for each input that the rows name, and then the result, or one for each band of the last."""
    if table.columns:
        *row_inputs, column_input = table.by
        result_headings = [f"{column_input} {band}" for band in table.columns]
    else:
        row_inputs = list(table.by)
        result_headings = [name]
    rows = [(*row_inputs, *result_headings)]
    for key, results in table.rows.items():
        without_formula_marks = [result.lstrip("= ") for result in results]
        rows.append((*_split_bands(key, len(row_inputs)), *without_formula_marks))
    return tuple(rows)


def _split_bands(key: str, count: int) -> list[str]:
    """A row's key, such as "1-3, clear", as exactly `count` cells: one for the band of each input."""
    if count == 1:
        return [key]
    bands = [band.strip() for band in key.split(",")]
    padded = bands + [""] * count
    return padded[:count]


def _lay_out_status(status: StatusSpec) -> _ChartRows:
    """A row for each level, with what it gives and the nations that start at it."""
    given: list[str] = []
    for level in status.levels.values():
        given += [key for key in level.gives if key not in given]
    rows = [("Level", *given, "At start")]
    for name, level in status.levels.items():
        values = [level.gives.get(key, "") for key in given]
        rows.append((name, *values, ", ".join(level.nations)))
    return tuple(rows)


def _lay_out_withdrawals(withdrawals: Iterable[WithdrawalSpec]) -> _ChartRows:
    rows = [(withdrawal.turn, ", ".join(withdrawal.units)) for withdrawal in withdrawals]
    return ("Turn", "Units"), *rows


def _lay_out_victory(victory: VictorySpec) -> _ChartRows:
    """A row for each source of points, each level and each outright result. Words go before formulas."""
    rows = [("Victory", victory.text or ", ".join(victory.scenarios) or "Conditions")]
    for name, points in victory.points.items():
        formula = f"{points.amount}, when {points.when}" if points.when else points.amount
        rows.append((f"{name} ({', '.join(points.to)})" if points.to else name, points.text or formula))
    if victory.score:
        rows.append(("Score", victory.score))
    rows += [(f"Score {band}", result) for band, result in victory.levels.items()]
    rows += [(f"At once, if {condition}", result) for result, condition in victory.outright.items()]
    return tuple(rows)


def _lay_out_layers(layers: Mapping[str, RuleLayer]) -> _ChartRows:
    rows = [("Name", "Kind", "Effect")]
    for name, layer in layers.items():
        kind = f"{layer.kind} {layer.date}" if layer.date else layer.kind
        rows.append((name, kind, layer.text or ""))
    return tuple(rows)
