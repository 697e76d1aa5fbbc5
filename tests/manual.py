"""The manual's examples, and the starter game on which a reader tries them."""

import re
import shlex

from support import ROOT, run


def list_examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S | re.M)


def find_example(page, language, words):
    """The first example that holds these words."""
    return next(example for example in list_examples(page, language) if words in example)


def replace_keys(folder, yaml):
    """Each top key of `yaml` takes the place of the game's."""
    content = (folder / "game.yaml").read_text("utf-8")
    for key in re.findall(r"^(\w+):", yaml, re.MULTILINE):
        content = re.sub(rf"^{key}:.*\n(  .*\n)*", "", content, flags=re.MULTILINE)
    (folder / "game.yaml").write_text(f"{content}\n{yaml}\n", "utf-8")


def write_starter(tmp_path, yaml="", **tables):
    """The game of `hexwright init bridge`, changed by `yaml`. Each keyword is a CSV table."""
    folder = tmp_path / "bridge"
    run("init", folder)
    replace_keys(folder, yaml)
    for name, table in tables.items():
        (folder / f"{name}.csv").write_text(table, "utf-8")
    return folder


def follow_session(session):
    """Run each command of a console example, whose output must begin with the lines that are shown."""
    for step in session.split("$ hexwright ")[1:]:
        command, *shown = step.splitlines()
        result = run(*shlex.split(command))
        assert result.exit_code in (0, 1) if shown else result.exit_code == 0, result.output
        assert result.stdout.splitlines()[: len(shown)] == shown
