"""A check's example as files to run its commands on."""

import contextlib
import importlib
import pkgutil
import re
import shlex
import shutil

from checks import makers
from support import DATA, run

# The forms that an example's file may have, as patterns. Each module of `makers` adds some.
FORMS = {}
for module in pkgutil.iter_modules(makers.__path__):
    FORMS |= importlib.import_module(f"checks.makers.{module.name}").FORMS


def stage(example, folder):
    """The sample game, with the example's files over it."""
    shutil.copytree(DATA / "sample", folder)
    for file in example.files:
        path = folder / file.name
        path.parent.mkdir(parents=True, exist_ok=True)
        if file.form:
            make(path, file)
        elif file.name == "game.yaml":
            path.write_text(with_keys(path.read_text("utf-8"), file.lines), "utf-8")
        else:
            path.write_text("".join(f"{line}\n" for line in file.lines), "utf-8")
    return folder


def make(path, file):
    for pattern, maker in FORMS.items():
        if found := re.fullmatch(pattern, file.form):
            return maker(path, file.lines, *found.groups())
    raise AssertionError(f"nothing makes '{file.form}'")


def with_keys(yaml, lines):
    """`lines` take the place of the top-level keys that they name."""
    named = {line.partition(":")[0] for line in lines}
    blocks = re.split(r"(?m)^(?=\w)", yaml)
    return "".join(b for b in blocks if b.partition(":")[0] not in named) + "\n".join(lines) + "\n"


def run_commands(example, folder, *more):
    """The result of the last, which is given `more` arguments."""
    *first, last = (shlex.split(command)[1:] for command in example.commands)
    with contextlib.chdir(folder):
        for arguments in first:
            result = run(*arguments)
            assert result.exit_code == 0, result.output
        return run(*last, *more)
