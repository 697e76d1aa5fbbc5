"""A game's figures against the sections that they cite."""

import pytest

from games import check_game, write_game
from support import cut_at_span

MAP = "maps: {Main: {grid: {columns: 3, rows: 3, orientation: flat, shifted: even}}}\n"
STACK = "rules: {Stacking: {cite: 1.0, for: hex, count: stack, max: @}}"
FOREST = "terrain: {clear: {cite: 1.0, move: 1}, forest: {cite: 1.0, move: @}, swamp: {cite: 1.0, move: 3}}"
CHART = (
    "| Terrain | Foot | Motor | Defence |\n|---|---|---|---|\n| Hills | 2 | 4 | x3 |\n| Town | 1 | 1/2 | x2 |"
)
WEATHER = "| Roll | Supply points |\n|---|---|\n| 1-2 | 5 |\n| 3-4 | 8 |\n| 5-6 | 12 |"
COMBAT = (
    "factors: [combat]\ncombat:\n  table: {columns: ['1:1', '2:1'], rows: {1-6: [AR, DR]}}\n  modifiers: "
)


def check(folder, yaml, text, errata=None):
    documents = "[rules.md, errata.md]" if errata else "rules.md"
    write_game(folder, f"documents: {documents}\n{MAP}{yaml}")
    (folder / "rules.md").write_text(f"# Rules\n\n## 1.0 Play\n\n{text}\n\n## 2.0 End\n\nIt ends.\n", "utf-8")
    if errata:
        (folder / "errata.md").write_text(f"# Errata\n\n{errata}\n", "utf-8")
    return check_game(folder).report.findings


def warn(*arguments):
    return [finding for finding in check(*arguments) if finding.check == "contradicted-figure"]


@pytest.mark.parametrize(
    ("yaml", "right", "wrong", "text"),
    [
        (STACK, 3, 5, "A hex holds at most 3 units."),
        (STACK, 3, 4, "No more than three (3) units may stack. See 2.0."),
        (STACK, 3, 2, "A stack must have fewer than four units."),
        (STACK, 3, 2, "The stacking limit is three. A unit retreats 2 hexes."),
        (STACK, 21, 12, "Up to twenty-one counters fit in a hex."),
        (STACK, 12, 10, "At most a dozen units may occupy a hex."),
        (STACK, 6, 4, "Stacking limit: 6 steps."),
        ("rules: {Box: {cite: 1.0, count: counters, max: @}}", 100, 120, "There are one hundred counters."),
        (
            "nations: {Korsk: }\nincome: {Drafts: {cite: 1.0, of: RP, to: Korsk, amount: @}}",
            3,
            4,
            "From turn 2, Korsk gets three replacement points each turn.",
        ),
        ("tracks: {Victory Points: {cite: 1.0, start: @, max: 40}}", 15, 10, "The game starts with 15 VPs."),
        ("stacking: {max: @, cite: 1.0}", 2, 3, "Two units may share a hex."),
        ("stacking: {max: @, cite: Play}", 2, 3, "Stacking is limited to 2 divisions per hex."),
        (FOREST, 2, 4, "Clear costs 1 MP, forest 2, and swamp 3."),
        (FOREST, 2, 3, "Clear costs 1 MP, forest 2, and swamp 3."),
        (
            FOREST,
            2,
            1,
            "It costs one movement point to enter a clear hex. Forests cost two. Swamps cost three.",
        ),
        (FOREST, 2, 4, "A forest costs one additional MP."),
        (FOREST, 2, 3, "- Clear: 1 MP\n- Forest: 2 MP\n- Swamp: 3 MP"),
        ("terrain: {hills: {cite: 1.0, move: {foot: 2, motor: @}}}", 4, 2, CHART),
        ("terrain: {hills: {cite: 1.0, combat: {defense: x@}}}", 3, 2, CHART),
        (
            "terrain: {town: {cite: 1.0, combat: {defense: @}}}",
            "x2",
            "x3",
            "Defenders in a town are doubled.",
        ),
        (
            "terrain: {town: {cite: 1.0, combat: {shift: @}}}",
            -1,
            -2,
            "A town shifts the odds one column left.",
        ),
        (
            "terrain: {town: {cite: 1.0, combat: {shift: @}}}",
            -1,
            1,
            "A town shifts the odds one column left.",
        ),
        (
            "terrain: {town: {cite: 1.0, combat: {roll: @}}}",
            -1,
            -2,
            "Subtract 1 from the die roll in a town.",
        ),
        ("features: {road: {cite: 1.0, kind: link, move: @}}", "1/2", "1/3", "A road costs ½ MP per hex."),
        ("features: {road: {cite: 1.0, kind: link, move: @}}", 0.5, 1, "Roads cost half a movement point."),
        ("features: {road: {cite: 1.0, kind: link, move: @}}", "1/3", "1/2", "Roads cost one-third MP."),
        (
            "features: {river: {cite: 1.0, kind: edge, move: 1, combat: {attack: @}}}",
            "halved",
            "x1/3",
            "Units that attack across a river are halved. Crossing costs +1 MP.",
        ),
        (
            "tracks: {Morale: {cite: 1.0, start: @, max: 20}}",
            12,
            10,
            "Morale starts at 12, and cannot exceed 20.",
        ),
        (
            "tracks: {Morale: {cite: 1.0, start: 12, max: @}}",
            20,
            25,
            "Morale starts at 12, and cannot exceed 20.",
        ),
        (
            "nations: {Arland: , Korsk: }\nincome: {Taxes: {cite: 1.0, of: RP, to: Korsk, amount: @},"
            " Tolls: {cite: 1.0, of: RP, to: Arland, amount: 6}}",
            8,
            6,
            "Each turn Arland receives six RPs and Korsk receives eight RPs.",
        ),
        (
            "statuses: {mood: {cite: 1.0, levels: {Weary: {gives: {replacements: @}}}}}",
            2,
            3,
            "A weary nation gets only two replacements a turn.",
        ),
        ("tables: {Supply: {cite: 1.0, by: {roll: 1 to 6}, rows: {1-2: 5, 3-4: @, 5-6: 12}}}", 8, 9, WEATHER),
        ("tables: {Supply: {cite: 1.0, by: {roll: 1 to 6}, rows: {1-2: 5, 3-4: @, 5-6: 12}}}", 8, 5, WEATHER),
        ("terms: {near: {cite: 1.0, means: within @ hexes of 0101}}", 4, 5, "Supply reaches four hexes."),
        (COMBAT + "{Armour: {cite: 1.0, roll: @}}", "+2", "+1", "Armour gives a +2 DRM."),
    ],
)
def test_a_figure_is_held_to_its_sentence(tmp_path, yaml, right, wrong, text):
    assert warn(tmp_path, yaml.replace("@", str(right)), text) == []
    [warning] = warn(tmp_path, yaml.replace("@", str(wrong)), text)
    assert warning.severity == "warning"
    assert warning.facts["sentence"] in text


@pytest.mark.parametrize(
    ("yaml", "text"),
    [
        (STACK, "Stacking is limited, as the chart shows."),
        (STACK, "Stacking is checked on turn 2 and after 1941 (see 2.0). Units retreat 2 hexes."),
        (STACK, "Example: 3 units are stacked in hex 0101."),
        (STACK, "If a hex is overstacked, the owner picks one of the units."),
        (FOREST, "Clear costs 1 MP and swamp 3. Forests block sight."),
        (FOREST, "Defenders in a forest are doubled, and see 2 hexes."),
        ("tracks: {Morale: {cite: 1.0, start: @}}", "Each lost city lowers Morale by 2."),
        ("tracks: {Morale: {cite: 1.0, max: @}}", "Morale starts at 12."),
        ("terrain: {town: {cite: 1.0, combat: {defense: +@}}}", "A town costs 2 to enter."),
    ],
)
def test_nothing_is_said_where_the_section_gives_no_such_figure(tmp_path, yaml, text):
    assert warn(tmp_path, yaml.replace("@", "7"), text) == []


def test_the_warning_is_at_the_figure_and_quotes_the_sentence(tmp_path):
    [warning] = warn(tmp_path, STACK.replace("@", "5"), "Units stack. A hex holds at most 3 units.")
    assert warning.message == 'rules/Stacking/max has 5, but 1.0 says "A hex holds at most 3 units."'
    assert cut_at_span((tmp_path / "game.yaml").read_text(), warning.span)[1] == "5"
    assert [(each.file, each.line) for each in warning.related] == [("rules.md", 5)]


def test_errata_count_as_the_text(tmp_path):
    text, errata = "A hex holds at most 3 units.", '- 1.0 – Change "3 units" to "4 units".'
    assert warn(tmp_path, STACK.replace("@", "4"), text, errata) == []
    [stale] = warn(tmp_path, STACK.replace("@", "3"), text, errata)
    assert stale.facts["sentence"] == "A hex holds at most 4 units."
    assert stale.related[1].file == "errata.md"
    assert warn(tmp_path, STACK.replace("@", "4"), text, "- 1.0 – A hex now holds up to four units.") == []


@pytest.mark.parametrize(
    ("base", "path"),
    [(STACK.replace("@", "3"), "rules/Stacking/max"), ("stacking: {max: 3, cite: 1.0}", "stacking/max")],
)
def test_a_figure_that_an_erratum_layer_replaces_keeps_the_old_text(tmp_path, base, path):
    text, errata = "A hex holds at most 3 units.", '- 1.0 – Change "3 units" to "4 units".'
    layer = f"\nlayers: {{E: {{kind: erratum, patches: [{{replace: {path}, old: 3, new: @, cite: 1.0}}]}}}}"
    assert warn(tmp_path, base + layer.replace("@", "4"), text, errata) == []
    [warning] = warn(tmp_path, base + layer.replace("@", "5"), text, errata)
    assert warning.facts["figure"] == "5"


def test_a_table_of_terrain_may_cite_for_all_its_rows(tmp_path):
    (tmp_path / "tec.csv").write_text("name,move\nclear,1\nforest,3\n")
    [warning] = warn(tmp_path, "terrain: {file: tec.csv, cite: 1.0}", "Clear costs 1 MP, and forest 2 MP.")
    assert (warning.file, warning.line) == ("tec.csv", 3)


@pytest.mark.parametrize("rules", ["", "\nterms: {all: units}"])
def test_what_the_ground_cites_must_be_there(tmp_path, rules):
    findings = check(tmp_path, "stacking: {max: 3, cite: 1.7}" + rules, "Units stack.")
    assert [each.facts["section"] for each in findings if each.check == "unknown-citation"] == ["1.7"]
