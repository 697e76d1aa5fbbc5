"""Time `hexwright fix` on modules, start-up included, with the most memory that it took.

usage: python benchmarks/module_fix.py MODULE...
"""

import resource
import statistics
import sys
import tempfile
from pathlib import Path

from module_check import seconds


def main(paths: list[str]) -> None:
    print(f"{'module':32} {'fix, median':>12} {'slowest':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        for path in paths:
            times = seconds("fix", path, "-o", str(Path(scratch, "fixed.vmod")), "--force")
            print(f"{Path(path).name:32} {statistics.median(times):11.2f}s {max(times):7.2f}s")
    # Linux counts in kilobytes.
    print(f"most memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
