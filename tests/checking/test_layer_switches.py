"""What is reported about the layers that a scenario switches."""

import pytest

from games import findings
from rulesets import report, with_rules

SHARED = ["Aa", "Bb", "Cc", "Dd", "Ee", "Ff"]


@pytest.mark.parametrize("options", ["Vetrans", "[Vetrans]", "[Veterans, Vetrans]", "[\n    Vetrans]"])
def test_the_fix_for_a_misspelt_option_touches_only_that_name(tmp_path, options):
    # The misspelling is as long as the key `options`, which a list has for its place.
    folder = with_rules(tmp_path, "layers: {Veterans: {}}", scenario=f"options: {options}")
    (finding,) = findings(folder)
    assert (finding.check, finding.hint) == ("unknown-option", "did you mean 'Veterans'?")
    if "\n" in options:
        assert finding.fix is None
    else:
        line = (folder / "game.yaml").read_text("utf-8").splitlines()[finding.span.line - 1]
        assert line[finding.span.column - 1 : finding.span.end_column - 1] == "Vetrans"
        assert finding.fix.replacement == "Veterans"


def test_layers_that_change_the_whole_game_are_reported_in_their_order(tmp_path):
    layers = ""
    for name in SHARED:
        layers += f"  {name}: {{patches: [{{add: terrain/{name}, new: {{move: 1}}}}]}}\n"
    found = report(tmp_path, f"layers:\n{layers}", scenario=f"options: [{', '.join(SHARED)}]").findings
    assert [finding.facts["layer"] for finding in found if finding.check == "invalid-value"] == SHARED
