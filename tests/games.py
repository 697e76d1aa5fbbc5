"""Small games to break: copy one, change a thing, and see what is found."""

import shutil

from hexwright.project import Project
from support import DATA

# These games define more than any one test uses, so most tests leave out the findings about that.
OF_THE_IDLE = ("unused-definition", "unknown-class")


def check_game(folder, options=()):
    return Project(folder, options).check()


def crossing(tmp_path):
    return shutil.copytree(DATA / "crossing", tmp_path / "crossing")


def edit(path, old, new):
    content = path.read_text("utf-8")
    assert old in content, f"{old!r} is not in {path.name}"
    path.write_text(content.replace(old, new, 1), "utf-8")


def append(path, content):
    with path.open("a", encoding="utf-8") as file:
        file.write(content + "\n")


def write_game(folder, yaml, **tables):
    """`yaml` follows the format, id and name. Each keyword is a CSV table: units="id,name\\n..."."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "game.yaml").write_text(f"format: 1\nid: test\nname: Test\n{yaml}\n", "utf-8")
    for name, content in tables.items():
        (folder / f"{name}.csv").write_text(content, "utf-8")
    return folder


def findings(folder):
    return [finding for finding in check_game(folder).report.findings if finding.check not in OF_THE_IDLE]


def found(folder):
    """Each finding as (check, file, line)."""
    return [(f.check, f.file, f.line) for f in findings(folder)]


def game(folder):
    """The resolved game, which must have no errors."""
    return check_game(folder).sound_game()
