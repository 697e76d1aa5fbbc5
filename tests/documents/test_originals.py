"""The example games against the texts that they were made from."""

import re
import shutil

import pytest

from games import check_game, edit
from support import ROOT, SHARED

pytestmark = pytest.mark.corpus

# The games restate their texts, under other headings. For each citation, the original's sections.
# One that is not listed is the same in both, or is of a section that was invented.
SECTIONS = {
    "fury-in-the-east": {
        "Militia": "Soviet Militia, Leningrad, Moscow, Insufficient Units",
        "Placing militia": "Placement",
        "The threat to Leningrad": "Leningrad",
        "The threat to Moscow": "Moscow",
        "Moving militia": "Movement",
        "Compulsory attacks": "Combat",
        "The terrain chart": "Combat",
        "Cost of an overrun": "Overruns",
        "The second turn": "Reinforcements and Replacements",
        "Arriving next to the enemy": "Reinforcements and Replacements",
        "Supply Heads": "Supply",
        "Victory points": "Victory",
    },
    "eastfront": {
        "2": "German Total War",
        "3": '"Increased Soviet, US/British Empire & Axis Unit Production Costs"',
        "4": "Soviet Industry Mobilised to the East",
        "5": "Cancellation of Allied Strategic Bombing",
    },
    "red-barricades": {"1.2": "1.2, 1.3", "1.4": "1.3", "1.5": "1.3", "1.6": "1.3", "1.7": "1.3"},
    "blocks-in-the-east": {
        "3.1": "Von Richthofen Takes Over!",
        "3.2": "3.0",
        "3.3": "Ploesti FLAK Tower, Rumanian Pride, Magyar Pride",
        "3.4": "Ukraine – Rise of a Nation",
        "3.5": "The Stalin Line",
        "3.6": "Cossack Mountain Cavalry",
        "3.7": "Greece Doesn't Give Up Easily!",
        "4": "Reminder for the Dortmund Campaign",
        "5.1": "Stacking",
        **dict.fromkeys(("5.2", "5.3", "5.4", "5.8"), "4.0"),
        "5.5": "Production, Map",
        "5.6": "Combat",
        "5.7": "HQ's, Reserve Units",
        "5.9": "Scenarios",
        "5.10": "Supply",
    },
    "eto": {},
}
CHECKS = ("contradicted-figure", "contradicted-mention", "unknown-mention", "misfit-correction")
_CITE = re.compile(r"\bcite: (\[[^\]]*\]|[^,}\n]*)")


def copy_with_original(folder, name):
    """A copy of the game whose only document is the original text."""
    shutil.copytree(ROOT / "sources" / "eto" / "map", folder / "eto" / "map")
    game = shutil.copytree(ROOT / "sources" / name, folder / name, dirs_exist_ok=True)
    shutil.copy(SHARED / "games" / f"{name}.txt", game / "original.txt")

    def cite_original(match):
        cites = [cite.strip() for cite in match[1].strip("[]").split(",")]
        return f"cite: [{', '.join(SECTIONS[name].get(cite, cite) for cite in cites)}]"

    for path in game.glob("*.yaml"):
        content = re.sub("(?m)^documents: .*", "documents: original.txt", path.read_text("utf-8"))
        path.write_text(_CITE.sub(cite_original, content), "utf-8")
    return game


def list_warnings(game):
    findings = check_game(game).report.findings
    return [finding for finding in findings if finding.check in CHECKS and finding.severity != "note"]


@pytest.mark.parametrize(
    ("name", "file", "right", "wrong", "quoted"),
    [
        ("fury-in-the-east", "rules.yaml", "max: 11", "max: 12", "only 11 militia units"),
        ("eastfront", "options.yaml", "Axis, 35 or more", "Axis, 45 or more", "level of 35"),
        ("red-barricades", "rules.yaml", "day 2: 6 to 9", "day 2: 5 to 9", "less than 6"),
        ("blocks-in-the-east", "cards.yaml", "Recognised, amount: 4", "Recognised, amount: 5", "4PPs"),
        ("eto", "rules.yaml", "max: min(4,", "max: min(5,", "Up to four (4)"),
    ],
)
def test_a_game_agrees_with_its_original_until_a_figure_is_changed(
    tmp_path, name, file, right, wrong, quoted
):
    game = copy_with_original(tmp_path, name)
    assert list_warnings(game) == []
    edit(game / file, right, wrong)
    [warning] = list_warnings(game)
    assert warning.file == file
    assert quoted in warning.message
