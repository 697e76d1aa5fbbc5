"""A waiver may be for games in progress alone."""

import json
import shutil

import pytest

from games import edit, findings
from support import DATA, run


@pytest.mark.parametrize("file", ["<save>", "S.vsav"])
def test_it_waives_in_the_save_and_is_not_stale_on_the_game(tmp_path, file):
    game = shutil.copytree(DATA / "design" / "waived-stack", tmp_path / "game")
    (game / "setup.csv").write_text("\n".join((game / "setup.csv").read_text().split("\n")[:2]))
    assert [each.check for each in findings(game)].count("stale-waiver") == 1
    edit(
        game / "game.yaml",
        "As printed}",
        f"As printed, file: {file}}}, {{check: foreign-piece, reason: Aids}}",
    )
    assert "stale-waiver" not in [each.check for each in findings(game)]
    result = run("check", game / "S.vsav", "--game", game, "--format", "json")
    assert [each["waived"] for each in json.loads(result.stdout)["findings"]] == ["As printed"]
