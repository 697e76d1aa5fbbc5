"""Which games and scenarios the layers are for."""

from collections.abc import Iterator

from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.rules import UntriedChoice, UntriedCombinations, UntriedSetupLayer
from hexwright.rules.engine import RuleEngine


@check("unscoped-option", "warning", Input.RULE, on=RuleEngine)
def unscoped_option(engine: RuleEngine, found: Check) -> Iterator[Finding]:
    """A layer does not say which games it applies to, though most of its kind do.

    It is allowed in every scenario, which may not be what was meant. Give it an `applies_to`.

    Example:
        == game.yaml
        layers:
          Partisans: {applies_to: East}
          Convoys: {applies_to: West}
      -   Winter: {text: Rivers freeze.}
      +   Winter: {text: Rivers freeze., applies_to: East}
    """
    layers = engine.rules.layers
    for name, layer in layers.items():
        if layer.applies_to:
            continue
        same_kind = [other for other in layers.values() if other.kind == layer.kind]
        scoped = [other for other in same_kind if other.applies_to]
        if len(scoped) > len(same_kind) / 2:
            yield found("{layer} names no games that it applies to", layer.origin.at(), layer=name)


@check("untried-layers", "note", Input.RULE, on=RuleEngine)
def untried_layers(engine: RuleEngine, found: Check) -> Iterator[Finding]:
    """Some layers, or some combinations of them, were not tried.

    A mistake that needs those layers would be missed. There are too many to try every combination, or a
    layer changes what all scenarios share, or it changes set-ups and no scenario uses it. To try one
    combination, switch it on with `--option`.

    Example:
        == game.yaml
        layers:
          Forward defence:
            patches: [{replace: setup/guards/hex, old: 0202, new: 0302}]
        scenarios:
      -   Opening: {setup: setup.csv}
      +   Opening: {setup: setup.csv, may_use: Forward defence}
    """
    for untried in engine.rules.untried:
        match untried:
            case UntriedChoice(at, scenario, layer):
                yield found(
                    "{scenario} was not checked with {layer}, which changes what all scenarios share; "
                    "use --option",
                    at,
                    scenario=scenario,
                    layer=layer,
                )
            case UntriedSetupLayer(at, layer):
                yield found(
                    "not proved: {layer} changes set-ups, "
                    "but no scenario has it under `options` or `may_use`",
                    at,
                    layer=layer,
                )
            case UntriedCombinations():
                yield _report_combinations(untried, found)


def _report_combinations(untried: UntriedCombinations, found: Check) -> Finding:
    tried = ["each alone", "all together"]
    if untried.were_pairs_tried:
        tried = ["each alone", "each pair", "all together"]
    if untried.scenario is None:
        return found(
            "not proved: the rules are changed by {count} layers, and past {limit} not every combination "
            "is tried; {tried:and} were, where allowed",
            untried.at,
            count=untried.layer_count,
            limit=untried.limit,
            tried=tried,
        )
    return found(
        "not proved: {scenario} may use {count} layers, and past {limit} not every combination is tried; "
        "{tried:and} were, where allowed",
        untried.at,
        scenario=untried.scenario,
        count=untried.layer_count,
        limit=untried.limit,
        tried=tried,
    )
