"""The manual's examples of maps without hexes."""

from pathlib import Path

from games import check_game, game, write_game
from manual import find_example, follow_session, list_examples


def test_the_theatre(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = Path("theatre")
    folder.mkdir()
    spaces, links = list_examples("boards.md", "csv")
    files = {"game.yaml": list_examples("boards.md", "yaml")[0], "spaces.csv": spaces, "links.csv": links}
    for name, content in files.items():
        (folder / name).write_text(content, "utf-8")
    assert check_game(folder).report.findings == ()
    follow_session(find_example("boards.md", "console", "theatre"))


def test_the_mat(tmp_path):
    yaml = "sides: [Blue]\n" + find_example("boards.md", "yaml", "Refitting").replace("image: card.png", "")
    assert game(write_game(tmp_path, yaml)).places["Refitting"].printed.map == "Blue's mat"
