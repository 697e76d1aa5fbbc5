"""A game's rules for its pack."""

from collections.abc import Iterator, Mapping
from typing import Any

from hexwright.model.game import Game
from hexwright.model.rules import Options
from hexwright.model.rules_spec import Cited
from hexwright.model.scenarios import Scenario
from hexwright.rules.referee import Referee

Json = dict[str, Any]
_RENAMED = {"for_": "subject", "from_": "from_levels"}


class PackedRules:
    def __init__(self, game: Game) -> None:
        self._referee = Referee(game)

    def layers(self) -> list[Json]:
        return [
            {"name": name, "cite": s.cite, "text": s.text, "kind": s.kind}
            | {"date": s.date and s.date.isoformat(), "applies_to": s.applies_to}
            for name, s in self._referee.rules.layers.items()
        ]

    def editions(self) -> list[Json]:
        """The game's own first, then each other that a scenario uses."""
        used = (self._referee.rules.options, *(s.options for s in self._referee.game.scenarios))
        return [self._edition(options) for options in dict.fromkeys(used)]

    def outlook(self, scenario: Scenario) -> Iterator[Json]:
        timeline = self._referee.timeline(scenario)
        before: Json = {"statuses": {}, "income": {}}
        for turn in range(scenario.start, max(scenario.start, self._referee.game.last_turn) + 1):
            statuses: Json = {}
            for (status, nation), level in timeline.world(turn).levels.items():
                statuses.setdefault(status, {})[nation] = level.name
            income = {
                who: {resource: None if amount is None else float(amount) for resource, amount in own.items()}
                for who, own in timeline.income(turn).items()
                if any(amount != 0 for amount in own.values())
            }
            if (now := {"statuses": statuses, "income": income}) != before:
                yield {"turn": turn, **now}
            before = now

    def _edition(self, options: Options) -> Json:
        book = self._referee.book(options)
        parts = {key: _named(getattr(book.spec, key)) for key in book.spec.spellings() if key != "examples"}
        parts["withdrawals"] = [
            {"name": name, "cite": w.spec.cite, "text": w.spec.text, "turn": w.turn, "units": w.units}
            for name, w in book.withdrawals.items()
        ]
        return {"options": options, **parts}


def _named(specs: Mapping[str, Cited]) -> list[Json]:
    return [{"name": name, **dict(_fields(spec))} for name, spec in specs.items()]


def _fields(spec: Cited) -> Iterator[tuple[str, Any]]:
    for key, value in spec:
        if key != "origin":
            yield _RENAMED.get(key, key), _named(value) if key in ("levels", "changes") else value
