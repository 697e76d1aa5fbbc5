"""Time Hexwright as whole processes, and print a Markdown table: python benchmarks/run.py [ROW...]

The peer rows compare it with pywargame 0.8.0, which needs Python 3.13: set PYWARGAME_PYTHON to an interpreter
that has it. Exits 1 if a target is missed or a row fails.
"""

import argparse
import compileall
import csv
import functools
import itertools
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import psutil
from timing import ENOUGH, RUNS, Cost, Failure, measure, measure_watching, typical

HERE = Path(__file__).resolve().parent
CROSSING = HERE.parent / "tests" / "data" / "crossing"
HEXWRIGHT = Path(sys.executable).with_name("hexwright")
PEER_PYTHON, PEER_VERSION = "PYWARGAME_PYTHON", "0.8.0"
MOST_GROWTH, MOST_MEGABYTES = 12, 1000
GROWING = ("hexes", "spaces", "units", "rules", "scenarios")


class Line(NamedTuple):
    work: str
    cost: Cost | None = None
    comparison: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        figures = [""] * 4
        if self.cost:
            seconds, processor, megabytes, runs = self.cost
            figures = [f"{seconds:.2f} s", f"{processor:.2f} s", f"{megabytes:.0f} MB", str(runs)]
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {' | '.join([self.work, *figures, self.comparison, self.target, verdict])} |"


class Bench:
    """Games, modules and caches in a scratch folder."""

    def __init__(self, scratch: Path, command: Path = HEXWRIGHT) -> None:
        self.command = command
        self.scratch = scratch
        self.cache, self.out = scratch / "cache", scratch / "out"

    def game(self, name: str) -> Path:
        folder = self.scratch / name
        if not folder.exists():
            # Apart, because a child's peak memory starts from that of this process.
            measure([sys.executable, HERE / "games.py", name, folder])
        return folder

    def check(self, game: Path) -> Cost:
        return measure([self.command, "check", game, "--strict"], HEXWRIGHT_CACHE="off")

    def build(self, game: Path, cache: Path | str = "off") -> Cost:
        return measure([self.command, "build", game, "-o", self.out], HEXWRIGHT_CACHE=str(cache))

    def first_build(self, game: Path, cache: Path | str = "off") -> Cost:
        for folder in (self.cache, self.out):
            shutil.rmtree(folder, ignore_errors=True)
        return self.build(game, cache)


def peer(bench: Bench, name: str, work: str, least: float) -> Iterator[Line]:
    game = bench.game(name)
    target = f"{least} times as fast"
    if reason := _why_no_peer():
        [ours] = typical(lambda: bench.first_build(game))
        yield Line(f"{work}: Hexwright", ours, f"pywargame skipped: {reason}", target)
        return
    script = [os.environ[PEER_PYTHON], HERE / "peer.py", game, bench.scratch / "peer.vmod"]
    theirs, ours = typical(lambda: measure(script), lambda: bench.first_build(game))
    ratio = theirs.seconds / ours.seconds
    yield Line(f"{work}: pywargame {PEER_VERSION}", theirs)
    yield Line(f"{work}: Hexwright", ours, f"{ratio:.2f} times as fast", target, ratio > least)


def _why_no_peer() -> str | None:
    python = os.environ.get(PEER_PYTHON)
    if not python or not shutil.which(python):
        return f"{PEER_PYTHON} names no interpreter"
    ask = "import pywargame.vassal, importlib.metadata as m; print(m.version('pywargame'))"
    found = subprocess.run([python, "-c", ask], capture_output=True, text=True, check=False).stdout.strip()
    return None if found == PEER_VERSION else f"{PEER_PYTHON} cannot import version {PEER_VERSION}"


def growth(bench: Bench, what: str) -> Iterator[Line]:
    games = bench.game(f"base-{what}" if what in ("spaces", "rules") else "base"), bench.game(f"{what}-x10")
    for command, work in (("check", bench.check), ("build", bench.first_build)):
        base, large = typical(*(functools.partial(work, game) for game in games))
        time, memory = large.seconds / base.seconds, large.megabytes / base.megabytes
        yield Line(
            f"Ten times the {what}: `{command}`",
            large,
            f"{time:.1f} times {base.seconds:.2f} s; {memory:.1f} times {base.megabytes:.0f} MB",
            f"{MOST_GROWTH} times",
            max(time, memory) <= MOST_GROWTH,
        )


def monster(work: str, run: Callable[[], Cost], seconds: float) -> Line:
    [cost] = typical(run)
    met = cost.seconds <= seconds and cost.megabytes <= MOST_MEGABYTES
    return Line(f"Monster: {work}", cost, "", f"{seconds} s, {MOST_MEGABYTES / 1000:g} GB", met)


def monster_check(bench: Bench) -> Iterator[Line]:
    game = bench.game("monster")
    yield monster("`check`", lambda: bench.check(game), 3)


def monster_build(bench: Bench) -> Iterator[Line]:
    game = bench.game("monster")
    yield monster("first `build`", lambda: bench.first_build(game, bench.cache), 30)


def monster_edit(bench: Bench) -> Iterator[Line]:
    """Each run makes a change that the cache has not seen: to a counter's picture, or to the map's."""
    game = shutil.copytree(bench.game("monster"), bench.scratch / "edited")
    bench.build(game, bench.cache)
    edits = itertools.count(20)

    def rebuild(table: str, column: str, old: str, new: str) -> Cost:
        change_cell(game / table, column, old, new)
        return bench.build(game, bench.cache)

    yield monster(
        "`build` after one unit's factors change",
        lambda: rebuild("units.csv", "factors", ".*", f"{next(edits)}-4-4"),
        5,
    )
    yield monster(
        "`build` after one hex's terrain changes",
        lambda: rebuild("hexes.csv", "terrain", "clear", "forest"),
        5,
    )


def eto_edit(bench: Bench) -> Iterator[Line]:
    game = shutil.copytree(HERE.parent / "sources" / "eto", bench.scratch / "eto")

    def edit() -> None:
        change_cell(game / "map" / "hexes.csv", "terrain", "clear", "forest")

    def rebuild() -> Cost:
        edit()
        return bench.build(game, bench.cache)

    [cold] = typical(lambda: bench.first_build(game, bench.cache))
    [warm] = typical(rebuild)
    share = warm.seconds / cold.seconds
    yield Line("eto: first `build`", cold)
    yield Line("eto: `build` after one hex's terrain changes", warm, f"{share:.0%}", "20%", share <= 0.2)
    command = [bench.command, "build", game, "-o", bench.out, "--watch"]
    watched = measure_watching(command, edit, HEXWRIGHT_CACHE=str(bench.cache))
    yield Line("eto: the same with `--watch`", watched, "", "1 s", watched.seconds <= 1)


def change_cell(path: Path, column: str, old: str, new: str) -> None:
    """Change the first cell from the middle of the table on that matches `old`."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    at = rows[0].index(column)
    next(row for row in rows[len(rows) // 2 :] if re.fullmatch(old, row[at]))[at] = new
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def quick(work: str, run: Callable[[], Cost], seconds: float) -> Iterator[Line]:
    [cost] = typical(run)
    yield Line(work, cost, "", f"{seconds} s", cost.seconds <= seconds)


def large_module(bench: Bench) -> list[Path]:
    bench.first_build(bench.game("peer-large"))
    return [bench.out / "bench.vmod"]


ROWS: dict[str, Callable[[Bench], Iterator[Line]]] = {
    "peer-small": lambda bench: peer(bench, "peer-small", "1,000 pieces, 1 scenario", 1.5),
    "peer-large": lambda bench: peer(bench, "peer-large", "4,000 pieces, 10 scenarios", 50),
    **{what: functools.partial(growth, what=what) for what in GROWING},
    "eto-edit": eto_edit,
    "monster-check": monster_check,
    "monster-build": monster_build,
    "monster-edit": monster_edit,
    "help": lambda _: quick("`hexwright --help`", lambda: measure([HEXWRIGHT, "--help"]), 0.15),
    "crossing": lambda bench: quick("`check` on the crossing example", lambda: bench.check(CROSSING), 0.7),
}
# Benchmarks of one part, which print their own figures: the script, and what gives its arguments.
PARTS: dict[str, tuple[str, Callable[[Bench], list[Path]]]] = {
    "geometry": ("hexes.py", lambda _: []),
    "map-drawing": ("map_drawing.py", lambda _: []),
    "editor": ("editor.py", lambda _: []),
    "rule-checks": ("rules.py", lambda _: []),
    "module-check": ("module_check.py", large_module),
}


def machine() -> str:
    about = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", about.read_text("utf-8")) if about.exists() else None
    return (
        f"Hexwright {version('hexwright')} on Python {platform.python_version()}, {platform.system()}, "
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 1e9:.0f} GB; load {os.getloadavg()[0]:.1f} at the start."
    )


def print_table(bench: Bench, names: list[str]) -> bool:
    """Whether every row ran and met its target."""
    print("| Work | Time | Processor time | Peak memory | Runs | Compared | Target | Met |")
    print("|---|--:|--:|--:|--:|---|---|---|", flush=True)
    good = True
    for name in names:
        try:
            for line in ROWS[name](bench):
                print(line, flush=True)
                good &= line.met is not False
        except Failure as failure:
            print(Line(name, comparison="failed", met=False), flush=True)
            print(failure, file=sys.stderr)
            good = False
    print(
        f"\nTimes are medians of up to {RUNS} runs, fewer once they have taken {ENOUGH} s. Memory is the "
        "highest of any run, workers included. Checks are on, and only eto and the monster have a cache. "
        "The games shared with pywargame have ready-made pictures and a 60 x 40 map. "
        "Growth is from 2,000 hexes, 500 drawn counters, 2 scenarios, and 200 spaces or 12 rules. "
        "The monster has 20,000 hexes, 5,000 drawn counters and 20 scenarios."
    )
    return good


def print_part(bench: Bench, name: str) -> bool:
    script, arguments = PARTS[name]
    command = [sys.executable, HERE / script, *arguments(bench)]
    print(f"\n`benchmarks/{script}`:\n\n```", flush=True)
    done = subprocess.run(command, env=os.environ | {"HEXWRIGHT_CACHE": "off"}, check=False)
    print("```")
    return done.returncode == 0


def main() -> int:
    known = [*ROWS, *PARTS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"only these, of: {', '.join(known)}")
    names = list(dict.fromkeys(parser.parse_args().rows)) or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no row {unknown[0]}; choose from {', '.join(known)}")
    # As pip does when it installs; an editable install may have no bytecode.
    compileall.compile_dir(Path(__file__).parent.parent / "pipeline", quiet=1)
    print(machine(), end="\n\n")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        rows = [name for name in names if name in ROWS]
        results = [print_table(bench, rows)] if rows else []
        results += [print_part(bench, name) for name in names if name in PARTS]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
