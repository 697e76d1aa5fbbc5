"""Time this Hexwright against another, turn about: python benchmarks/against.py OTHER_HEXWRIGHT [WORK...]

Both meet the same drift in the machine's speed. Exits 1 if any work takes over a tenth longer here.
"""

import compileall
import itertools
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from run import CROSSING, HERE, HEXWRIGHT, Bench, change_cell
from timing import Cost, measure, typical

MOST_SLOWDOWN = 1.1

# Makes ready what a piece of work needs, and gives the function that times it once.
Work = Callable[[Bench], Callable[[], Cost]]


def checking(name: str) -> Work:
    return lambda bench: partial(bench.check, bench.game(name))


def building(name: str) -> Work:
    return lambda bench: partial(bench.first_build, bench.game(name))


def running(*arguments: str | Path) -> Work:
    return lambda bench: partial(measure, [bench.command, *arguments], HEXWRIGHT_CACHE="off")


def rebuilding_monster(bench: Bench) -> Callable[[], Cost]:
    game = shutil.copytree(bench.game("monster"), bench.scratch / "edited")
    bench.build(game, bench.cache)
    edits = itertools.count(20)

    def rebuild() -> Cost:
        change_cell(game / "units.csv", "factors", ".*", f"{next(edits)}-4-4")
        return bench.build(game, bench.cache)

    return rebuild


def checking_module(bench: Bench) -> Callable[[], Cost]:
    bench.first_build(bench.game("peer-large"))
    return partial(measure, [bench.command, "check", bench.out / "bench.vmod"])


WORK: dict[str, Work] = {
    "help": running("--help"),
    "crossing": running("check", CROSSING),
    "rules": running("check", HERE.parent / "sources" / "eto"),
    "module-check": checking_module,
    "peer-small": building("peer-small"),
    "peer-large": building("peer-large"),
    "hexes": building("hexes-x10"),
    "units": building("units-x10"),
    "scenarios": building("scenarios-x10"),
    "monster-check": checking("monster"),
    "monster-build": lambda bench: partial(bench.first_build, bench.game("monster"), bench.cache),
    "monster-edit": rebuilding_monster,
}


def main(other: str, *names: str) -> int:
    compileall.compile_dir(HERE.parent / "pipeline", quiet=1)
    print("| Work | The other | This | Ratio | Processor ratio |\n|---|--:|--:|--:|--:|")
    ratios = []
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as two:
        benches = Bench(Path(one), Path(other)), Bench(Path(two), HEXWRIGHT)
        for name in names or WORK:
            theirs, ours = typical(*map(WORK[name], benches))
            ratios.append(ours.seconds / theirs.seconds)
            processor_ratio = ours.processor_seconds / theirs.processor_seconds
            times = f"{theirs.seconds:.2f} s | {ours.seconds:.2f} s"
            print(f"| {name} | {times} | {ratios[-1]:.2f} | {processor_ratio:.2f} |", flush=True)
    return int(max(ratios) > MOST_SLOWDOWN)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
