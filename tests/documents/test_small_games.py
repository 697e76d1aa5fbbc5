"""Small games with a document, through the commands."""

import shutil

from games import append, check_game
from rulebooks import BOOKS
from support import run

CASES = BOOKS / "cases"


def test_a_game_and_its_rulebook_are_held_to_each_other():
    findings = check_game(CASES / "text-vs-data").report.findings
    warnings = {finding.check: finding.message for finding in findings if finding.severity == "warning"}
    assert '5, but 1.0 says "A hex holds at most 3 units."' in warnings["contradicted-figure"]
    assert warnings["boundary-gap"].endswith("leave out 11")
    assert warnings["range-overlap"].endswith("both cover 4")
    assert warnings["unknown-mention"] == "hex 0909 is not on the map"


def test_a_pronoun_patches_no_expression():
    folder = CASES / "draft-this"
    drafted = run("rules", "draft", folder / "errata.md", "--game", folder).output
    _, patches = drafted.split("patches:\n")
    assert "This should be a C." in patches
    assert all(line.lstrip().startswith("#") for line in patches.splitlines())


def test_a_sheet_of_errata_mends_hexes_turns_and_factors(tmp_path):
    folder = shutil.copytree(CASES / "errata-setup-dropped", tmp_path / "game")
    append(folder / "game.yaml", run("rules", "draft", folder / "errata.txt", "--game", folder).output)
    [scenario] = check_game(folder).sound_game().scenarios
    assert {
        (each.unit.name, each.unit.factors, each.hex.label, each.turn) for each in scenario.placements
    } == {
        ("3rd Brigade", "1-4", "0104", None),
        ("9th Tanks", "6-6", "0202", 6),
        ("Wagon", "0-4", "0404", None),
    }
