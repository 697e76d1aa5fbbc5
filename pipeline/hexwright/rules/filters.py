"""`where`, which must not look at every unit again for each of thousands of units."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from hexwright.rules.values import Selection, Unknown, selection
from hexwright.rules.world import Code, Env, made_of, remembered

_LONG = 200


class Probe(NamedTuple):
    """A condition that holds only where an item's `key` is `wanted`, or with `many` is one of those."""

    key: Code
    wanted: Code
    many: bool

    @property
    def usable(self) -> bool:
        own = "it" in self.key.needs and not self.key.keys and "inputs" not in self.key.needs
        return own and "it" not in self.wanted.needs and bool(self.wanted.keys)


def over(source: Code, inner: Code) -> Code:
    """What code that runs on each item of a list needs from outside it."""
    return made_of(source.type, source.run, source, inner._replace(needs=inner.needs - {"it"}))


def filtered(source: Code, test: Code, probes: Sequence[Probe]) -> Code:
    """An item that cannot be judged is left out, and leaves a doubt on the list."""
    shared = not source.needs & {"it", "inputs"}
    indexes = [(probe, _index(source, probe.key).run) for probe in probes if probe.usable and shared]
    holds = test.run

    def candidates(env: Env, it: Any, everything: Selection) -> Iterable[Any]:
        fewest: Sequence[Any] = everything
        # A short list that differs by subject, such as a stack, is quicker to scan than to index.
        for probe, index in () if source.keys and len(everything) < _LONG else indexes:
            try:
                wanted = probe.wanted.run(env, it)
            except Unknown:
                continue
            groups = index(env, it)
            keys = (wanted or ()) if probe.many else [wanted] * (wanted is not None)
            if len(keys) < len(fewest):
                places = [place for key in (*keys, None) for place in groups.get(key, ())]
                if len(places) < len(fewest):
                    fewest = [everything[place] for place in sorted(places)]
        env.world.position.spend(len(fewest) * test.work)
        return fewest

    def run(env: Env, it: Any) -> Selection:
        everything = source.run(env, it)
        kept, maybe, doubt = [], [], everything.doubt
        for item in candidates(env, it, everything):
            try:
                if holds(env, item):
                    kept.append(item)
            except Unknown as unknown:
                doubt = doubt or unknown.args[0]
                maybe.append(item)
        if everything.maybe is None:
            return selection(kept, doubt, None)
        env.world.position.spend(len(everything.maybe) * test.work)
        return selection(kept, doubt, maybe + [item for item in everything.maybe if may_hold(env, item)])

    def may_hold(env: Env, item: Any) -> bool:
        try:
            return bool(holds(env, item))
        except Unknown:
            return True

    return remembered(over(source, test)._replace(run=run))


def _index(source: Code, key: Code) -> Code:
    """Each item's place in the list, by its key. Those under None are always looked at."""

    def run(env: Env, it: Any) -> dict[Any, list[int]]:
        groups = defaultdict(list)
        for place, item in enumerate(source.run(env, it)):
            try:
                groups[key.run(env, item)].append(place)
            except Unknown:
                groups[None].append(place)
        return groups

    return remembered(over(source, key)._replace(run=run))
