"""The combat tables against their dice and their key, and the names of factors."""

import math
from collections.abc import Iterator

from hexwright.checks.rules._runs import RulebookRun
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.rules.fields import FactorField
from hexwright.rules.identifiers import fold_identifier

_NO_EFFECT = ("-", "–", "—", "•", "·")


@check("unknown-result", "warning", Input.RULE, on=RulebookRun)
def unknown_result(run: RulebookRun, found: Check) -> Iterator[Finding]:
    """A combat table has a result that `results` does not explain.

    It may be a slip. A dash needs no meaning, and neither does a result such as 1/2, which is all numbers.

    Example:
        == game.yaml
        factors: [combat, move]
        combat:
          results: {AR: Attacker retreats, DR: Defender retreats}
          table:
            columns: ["1:1", "2:1"]
      -     rows: {1-3: [AR, RD], 4-6: [DR, DR]}
      +     rows: {1-3: [AR, DR], 4-6: [DR, DR]}
    """
    combat = run.rulebook.combat
    if combat is None or not combat.meanings:
        return
    seen = set(_NO_EFFECT)
    for table in combat.tables:
        for row in table.results.rows:
            for result in row.results:
                if result not in seen and any(map(str.isalpha, result)) and not combat.explain_result(result):
                    hint = did_you_mean(result, combat.meanings)
                    yield found(
                        "`results` does not say what {result} means", row.at, hint=hint, result=result
                    )
                seen.add(result)


@check("roll-off-table", "warning", Input.RULE, on=RulebookRun)
def roll_off_table(run: RulebookRun, found: Check) -> Iterator[Finding]:
    """The dice of `combat` can give a roll beyond the table's rows, with no modifier.

    Such a roll takes the nearest row. Usually a row is missing, or `dice` is wrong. If it is meant, write the
    last row as `6+`.

    Example:
        == game.yaml
        factors: [combat, move]
        combat:
      -   dice: 2d6
      +   dice: 1d6
          table: {columns: ["1:1"], rows: {1-3: AR, 4-6: DR}}
    """
    combat = run.rulebook.combat
    if combat is None:
        return
    dice = combat.dice
    least, most = dice.number + dice.plus, dice.number * dice.sides + dice.plus
    for table in combat.tables:
        rolls, _columns = table.axes
        bands = [band for row in rolls.bands.rows for band in row.bands or ()]
        spans = [span for band in bands for span in band]
        low, high = min(span.low for span in spans), max(span.high for span in spans)
        if least < low or most > high:
            yield found(
                "{dice} can roll {roll}, and {table} has no row for that",
                table.origin.at(),
                hint=f"it takes the row for {math.ceil(low) if least < low else math.floor(high)}",
                dice=dice.name,
                roll=least if least < low else most,
                table=table.name,
            )


@check("factor-name-taken", "warning", Input.RULE, on=RulebookRun)
def factor_name_taken(run: RulebookRun, found: Check) -> Iterator[Finding]:
    """A factor has the name of something that every unit has, so rules cannot speak of the factor.

    In a rule, a name such as `size` or `steps` keeps its usual meaning. Give the factor another name.

    Example:
        == game.yaml
      - factors: [size, move]
      + factors: [strength, move]
        rules: {Two at most: {for: hex, count: stack, max: 2}}
    """
    fields = run.rulebook.definitions.names.fields
    for name in run.game.factor_names:
        if not isinstance(fields.of_unit[fold_identifier(name)], FactorField):
            at = run.game.origin.at("factors")
            yield found("in rules, '{name}' is what every unit has, and not the factor", at, name=name)
