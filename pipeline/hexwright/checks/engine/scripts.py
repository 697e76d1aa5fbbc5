"""Steps of a maker's script that could not be taken, and expectations that were not met."""

from collections.abc import Iterator

from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, Skip, check
from hexwright.findings.hints import did_you_mean
from hexwright.vassal.engine.events import EngineRun, StepOutcome
from hexwright.vassal.text import remove_guards

# A message lists no more places, commands or lines of chat than these.
_MOST_SEEN = 5


@check("failed-step", "error", Input.ENGINE, on=EngineRun)
def failed_step(run: EngineRun, found: Check) -> Iterator[Finding]:
    """A step of a script names something that is not there, or asks for what VASSAL does not allow.

    After an action that fails, the steps up to the next `open` are left out, since they would fail with it.

    Example:
        $ hexwright verify Normandy.vmod --script test.txt
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
        June [Pre-defined Setup]: use file = false
        == test.txt
      - open Juno
      + open June
    """
    for outcome in run.outcomes:
        if outcome.unknown:
            what, name, known = outcome.unknown
            hint = did_you_mean(name, sorted(set(map(remove_guards, filter(None, known)))))
            yield found("there is no {what} '{name}'", outcome.step.at, hint=hint, what=what, name=name)
        elif outcome.refusal:
            yield found("{reason}", outcome.step.at, reason=remove_guards(outcome.refusal))


@check("failed-expectation", "error", Input.ENGINE, on=EngineRun)
def failed_expectation(run: EngineRun, found: Check) -> Iterator[Finding]:
    """The game is not as a script expects it to be.

    The message says what VASSAL showed. Either the module's logic is wrong, or the script is.

    Example:
        $ hexwright verify Normandy.vmod --script test.txt
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
        == test.txt
      - expect ModuleName is Overlord
      + expect ModuleName is Normandy
    """
    for outcome in run.outcomes:
        if outcome.holds == outcome.step.negated:
            seen = [remove_guards(text) for text in outcome.seen]
            yield found(
                "expected {expected}, but {actual}",
                outcome.step.at,
                expected=_describe_expected(outcome),
                actual=_describe_seen(outcome, seen),
                seen=seen,
            )
    if left_out := len(run.steps) - len(run.outcomes):
        raise Skip(f"{left_out} of the steps were not reached")


def _describe_expected(outcome: StepOutcome) -> str:
    kind, names, negated, _ = outcome.step
    article = "no" if negated else "a"
    if kind == "chat":
        return f"{article} line of chat with '{names['text']}'"
    if kind == "command":
        return f"{article} command '{names['command']}' on '{names['piece']}'"
    if kind == "property":
        owner = f" of '{names['piece']}'" if "piece" in names else ""
        return f"{names['property']}{owner} {'not ' * negated}to be '{names['value']}'"
    where = [
        f" {word} {names[key]}"
        for word, key in (("in", "from"), ("at", "place"), ("on", "map"))
        if key in names
    ]
    return f"{article} piece '{names['piece']}'{''.join(where)}"


def _describe_seen(outcome: StepOutcome, seen: list[str]) -> str:
    shown = seen[:_MOST_SEEN] + ["..."] * (len(seen) > _MOST_SEEN)
    quoted = ", ".join(f"'{text}'" for text in shown)
    match outcome.step.kind:
        case "chat":
            return f"the chat has {quoted or 'nothing new'}"
        case "command":
            return f"its menu has {quoted or 'nothing'}"
        case "property":
            return f"it is {quoted}"
    return f"it is at {'; '.join(shown)}" if seen else "there is none"
