"""The small game with rules added."""

import textwrap

from games import append, check_game, crossing

# The line of game.yaml on which the added text begins.
FIRST_LINE = 38


def with_rules(tmp_path, yaml, scenario="", setup=""):
    """`scenario` is more keys for the scenario, and `setup` more rows for its set-up."""
    folder = crossing(tmp_path)
    path = folder / "game.yaml"
    base = path.read_text("utf-8").replace("opening.csv}", f"opening.csv, {scenario}}}").rstrip("\n")
    padding = "\n" * (FIRST_LINE - 1 - base.count("\n"))
    path.write_text(base + padding + textwrap.dedent(yaml).strip("\n") + "\n", "utf-8")
    if setup:
        append(folder / "opening.csv", setup)
    return folder


def report(tmp_path, yaml, options=(), **more):
    return check_game(with_rules(tmp_path, yaml, **more), options=options).report


def told(tmp_path, yaml, **more):
    """Each error and warning as (check, message)."""
    return [(f.check, f.message) for f in report(tmp_path, yaml, **more).findings if f.severity != "note"]
