"""Each entry under `rules`, tried on each of its subjects."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from hexwright.board.location import Location
from hexwright.checks.game.placements import overstacked
from hexwright.checks.rules._explain import why_false
from hexwright.checks.rules._subjects import Reading, Trial
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.rules.attributes import NamedHex
from hexwright.rules.compiler import Compiler
from hexwright.rules.rulebook import Rule
from hexwright.rules.spatial import hex_of
from hexwright.rules.values import Selection, Unknown, show
from hexwright.rules.world import Env, Piece, World

_MOST_RELATED = 10


@check("broken-rule", "error", Input.RULE, on=Trial)
def broken_rule(trial: Trial, found: Check) -> Iterator[Finding]:
    """A scenario does not meet one of the game's rules.

    The message names the rule, what breaks it, and the part of its `require` that does not hold. Mend the
    set-up, or give the rule an `unless` if the rulebook makes an exception.
    """
    return _in_scenario(trial, found, (r for r in trial.book.rules.values() if r.spec.require))


@check("broken-limit", "error", Input.RULE, on=Trial)
def broken_limit(trial: Trial, found: Check) -> Iterator[Finding]:
    """There are more or fewer of something than one of the game's rules allows.

    The rule's `count` is outside its `min`, `max` or `exactly`. A `max` for each hex is reported as
    `overstacked` instead.
    """
    rules = trial.book.rules.values()
    return _in_scenario(trial, found, (r for r in rules if r.spec.count and not r.spec.is_stacking))


@overstacked.also_on(Trial)
def _stacking(trial: Trial, found: Check) -> Iterator[Finding]:
    return _in_scenario(trial, found, (r for r in trial.book.rules.values() if r.spec.is_stacking))


@broken_rule.also_on(Reading)
def _game_rules(reading: Reading, found: Check) -> Iterator[Finding]:
    return _in_game(reading, found, (r for r in reading.book.rules.values() if r.spec.require))


@broken_limit.also_on(Reading)
def _game_limits(reading: Reading, found: Check) -> Iterator[Finding]:
    return _in_game(reading, found, (r for r in reading.book.rules.values() if r.spec.count))


def _needs_scenario(rule: Rule) -> bool:
    return rule.spec.for_ in ("unit", "arrival", "piece") or "scenario" in rule.needs


def _in_game(reading: Reading, found: Check, rules: Iterable[Rule]) -> Iterator[Finding]:
    """A rule about the components or the map is tried once, even in a game with no scenario."""
    world = reading.referee.worlds(reading.book)({})
    for rule in rules:
        if rule.codes and not _needs_scenario(rule):
            yield from _Test(reading, found, rule, "").over([world])


def _in_scenario(trial: Trial, found: Check, rules: Iterable[Rule]) -> Iterator[Finding]:
    position = trial.timeline.position
    for rule in rules:
        if rule.codes and _needs_scenario(rule):
            arriving = rule.spec.for_ in ("unit", "arrival") or "arrivals" in rule.needs
            turns = sorted({position.start, *(position.arrivals if arriving else ())})
            yield from _Test(trial, found, rule, trial.scenario.name).over(map(trial.timeline.world, turns))


class _Test:
    """One rule in one scenario."""

    def __init__(self, on: Reading | Trial, found: Check, rule: Rule, scenario: str) -> None:
        self.on, self.found, self.rule, self.scenario = on, found, rule, scenario
        self.reported: set[frozenset[Any]] = set()

    def over(self, worlds: Iterable[World]) -> Iterator[Finding]:
        doubts: Counter[str] = Counter()
        work = sum(code.work for code in self.rule.codes.values())
        for world in worlds:
            for subject in self._subjects(world):
                try:
                    world.position.spend(work)
                    if finding := self._judge(Env(world, subject)):
                        yield self._allowing_for_history(finding, subject)
                except Unknown as unknown:
                    doubts[unknown.args[0]] += 1
        for why, count in doubts.items():
            cases = f"{count:,} case{'s' * (count > 1)}{self.scenario and f' of {self.scenario}'}"
            self.on.doubt(
                self.found, self.rule.spec.at(), f"{self.rule.name} was not judged in {cases}: {why}"
            )

    def _allowing_for_history(self, finding: Finding, subject: Any) -> Finding:
        """A save does not say which triggers have fired, so what rests on one is no more than a warning."""
        if not (isinstance(self.on, Trial) and self.on.in_progress and "status" in self.rule.needs):
            return finding
        world = self.on.timeline.with_history
        try:
            _Test(self.on, self.found, self.rule, self.scenario)._judge(Env(world, subject))
        except Unknown as unknown:
            named = any(level.doubt == unknown.args[0] for level in world.levels.values())
            why = unknown.args[0] if named else "a status may have changed earlier"
            message = f"{finding.message}; but {why}, which a save does not record"
            severity = "warning" if finding.severity == "error" else finding.severity
            return finding.model_copy(update={"message": message, "severity": severity})
        return finding

    def _subjects(self, world: World) -> Iterable[Any]:
        position, kind, game = world.position, self.rule.spec.for_, world.game
        first = world.turn == position.start
        if kind in ("unit", "arrival"):
            arrivals = position.arrivals.get(world.turn, ())
            if kind == "arrival":
                return arrivals
            return [*(position.units if first else ()), *(p for p in arrivals if not p.is_marker)]
        if kind == "piece":
            return position.pieces if first else ()
        if kind == "hex" and self.rule.spec.is_stacking and self.scenario:
            present = (*position.units, *position.markers) if first else ()
            return dict.fromkeys(p.hex for p in (*present, *position.arrivals.get(world.turn, ())) if p.hex)
        if kind == "hex":
            return self.on.book.names.shared.hexes
        if kind == "place":
            return [NamedHex(place.name, place.location) for place in game.places.values()]
        return {"nation": game.nations, "side": game.sides}.get(kind, [None])

    def _judge(self, env: Env) -> Finding | None:
        """A doubt about whether the rule applies does not matter if it is met."""
        codes, doubt = self.rule.codes, None
        for key, wanted in (("when", True), ("unless", False)):
            try:
                if key in codes and bool(codes[key].run(env, None)) is not wanted:
                    return None
            except Unknown as unknown:
                doubt = unknown.args[0]
        if "require" not in codes:
            return self._count(env, doubt)
        if codes["require"].run(env, None):
            return None
        if doubt:
            raise Unknown(doubt)
        why = why_false(Compiler(self.on.book.names, self.rule.subject), self.rule.spec.require or "", env)
        return self._finding(env, why, [], env.this)

    def _count(self, env: Env, doubt: str | None) -> Finding | None:
        codes = self.rule.codes
        counted: Selection = codes["count"].run(env, None)
        least, most = (
            code.run(env, None) if (code := codes.get("exactly") or codes.get(key)) else None
            for key in ("min", "max")
        )
        over = most is not None and len(counted) > most
        if not over and (least is None or len(counted) >= least):
            if most is not None:
                counted.certain()
            return None
        if doubt or (not over and counted.doubt):
            raise Unknown(doubt or counted.doubt)
        # Each unit of one crowd would report the same.
        if over and isinstance(env.this, Piece):
            if frozenset(counted) in self.reported:
                return None
            self.reported.add(frozenset(counted))
        bound = "it should be" if "exactly" in codes else "the limit is" if over else "it should be at least"
        why = f"the count is {len(counted)}; {bound} {show(most if over else least)}"
        extra = counted[max(0, min(int(most or 0), len(counted) - 1))] if over and counted else None
        return self._finding(env, why, list(counted), extra if isinstance(extra, Piece) else env.this)

    def _finding(self, env: Env, why: str, counted: list[Any], culprit: Any) -> Finding:
        rule, world, subject = self.rule, env.world, env.this
        who = self._name(subject)
        arriving = world.turn > world.position.start or (
            isinstance(subject, Piece) and subject.placement.turn
        )
        when = f" on turn {world.turn}" if arriving and rule.spec.for_ != "piece" else ""
        setting = f", in {self.scenario}" if self.scenario and subject is not None else ""
        others = {
            _at(p): f"{p.name} is counted" for p in counted if isinstance(p, Piece) and p is not culprit
        }
        hexes = [
            hex_of(thing) for thing in (subject, *counted) if isinstance(thing, Piece | Location | NamedHex)
        ]
        # A finding at the rule's own line need not point to that line again.
        pointless = not isinstance(culprit, Piece) and not rule.spec.text
        grounds = list(self.on.grounds(rule.spec, rule.name))[pointless:]
        return self.found(
            f"{who} breaks '{rule.name}'{when}{setting}: {why}",
            _at(culprit) if isinstance(culprit, Piece) else rule.spec.at(),
            related=[*list(others.items())[:_MOST_RELATED], *grounds],
            key=f"{self.scenario} {rule.name} {who}{when}",
            severity=rule.spec.severity,
            hexes=dict.fromkeys(hex for hex in hexes if hex and hex.map),
        )

    def _name(self, subject: Any) -> str:
        game = self.on.game
        if isinstance(subject, Piece):
            return subject.name + (f" in {game.hex_name(subject.hex)}" if subject.hex else "")
        if subject is None:
            return self.scenario or "the game"
        return game.hex_name(subject) if isinstance(subject, Location) else show(subject)


def _at(piece: Piece) -> Source:
    """A counter in the box has no row in a set-up."""
    placement = piece.placement
    return placement.unit.origin.at("id") if placement.box == "" else placement.origin.at("hex")
