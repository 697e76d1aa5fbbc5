"""Time `hexwright check` on modules, start-up included, and `hexwright diff` of each with itself.

usage: python benchmarks/module_check.py MODULE...
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 5


def seconds(*arguments: str) -> list[float]:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "hexwright", *arguments], capture_output=True, check=False
        )
        times.append(time.perf_counter() - start)
        if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
            sys.exit(done.stderr.decode(errors="replace"))
    return times


def main(paths: list[str]) -> None:
    print(f"{'module':32} {'check, median':>14} {'slowest':>8} {'diff, median':>13}")
    for path in paths:
        check, diff = seconds("check", path), seconds("diff", path, path)
        figures = f"{statistics.median(check):13.2f}s {max(check):7.2f}s {statistics.median(diff):12.2f}s"
        print(f"{Path(path).name:32} {figures}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
