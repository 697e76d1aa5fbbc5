"""What players see of the rules: tables as charts, and event cards as a deck."""

from collections.abc import Iterable, Iterator, Mapping

from hexwright.model.base import ORIGIN
from hexwright.model.game import Chart
from hexwright.model.layer_spec import LayerSpec
from hexwright.model.pieces import Card, Deck
from hexwright.model.rows import CardRow
from hexwright.model.rules import Rules
from hexwright.model.rules_spec import LookupSpec, RulesSpec, StatusSpec

Rows = tuple[tuple[str, ...], ...]


def card_deck(layers: Mapping[str, LayerSpec], others: Iterable[Deck]) -> Iterator[Deck]:
    cards = tuple(
        Card(
            name,
            name,
            CardRow.model_validate({"id": name, "text": layer.text, ORIGIN: layer.origin}),
            layer.text,
        )
        for name, layer in layers.items()
        if layer.kind == "card"
    )
    if cards:
        yield Deck(_unused("Event cards", {deck.name for deck in others}), "#6b4f3a", None, cards)


def rule_charts(rules: Rules, others: Iterable[Chart]) -> Iterator[Chart]:
    """A chart that one layer adds or changes is given again, with that layer's name."""
    names, seen = {chart.name for chart in others}, set[tuple[str, Rows]]()
    for options, edition in rules.editions.items():
        more = [option for option in options if option not in rules.options]
        if len(more) > 1 or not set(rules.options) <= set(options):
            continue
        for title, rows in _charts(edition.spec):
            if (title, rows) not in seen:
                known = any(title == other for other, _ in seen)
                seen.add((title, rows))
                name = _unused(f"{title} ({more[0]})" if more and known else title, names)
                names.add(name)
                yield Chart(name, None, rows)
    if listed := [(name, layer) for name, layer in rules.layers.items() if layer.kind != "card"]:
        rows = tuple((name, f"{s.kind} {s.date or ''}".strip(), s.text or "") for name, s in listed)
        yield Chart(_unused("Errata and options", names), None, (("Name", "Kind", "Effect"), *rows))


def _unused(name: str, taken: set[str]) -> str:
    return _unused(f"{name} (rules)", taken) if name in taken else name


def _charts(spec: RulesSpec) -> Iterator[tuple[str, Rows]]:
    yield from ((name, _table(name, table)) for name, table in spec.tables.items())
    yield from ((name[:1].upper() + name[1:], _status(status)) for name, status in spec.statuses.items())
    if spec.withdrawals:
        yield (
            "Withdrawals",
            (("Turn", "Units"), *((w.turn, ", ".join(w.units)) for w in spec.withdrawals.values())),
        )


def _table(name: str, table: LookupSpec) -> Rows:
    inputs = list(table.by)
    header = [*inputs, name]
    if table.columns:
        header = [*inputs[:-1], *(f"{inputs[-1]} {column}" for column in table.columns)]
    width = len(inputs) - bool(table.columns)
    rows = []
    for key, results in table.rows.items():
        bands = [band.strip() for band in key.split(",")] if width > 1 else [key]
        rows.append((*(bands + [""] * width)[:width], *(result.lstrip("= ") for result in results)))
    return (tuple(header), *rows)


def _status(status: StatusSpec) -> Rows:
    columns = list(dict.fromkeys(key for level in status.levels.values() for key in level.gives))
    rows = (
        (name, *(level.gives.get(key, "") for key in columns), ", ".join(level.nations))
        for name, level in status.levels.items()
    )
    return (("Level", *columns, "At start"), *rows)
