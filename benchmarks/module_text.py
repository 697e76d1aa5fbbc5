"""Time `hexwright export text` into an empty folder, and `hexwright build` of that, start-up included.

usage: python benchmarks/module_text.py MODULE...
"""

import shutil
import sys
import tempfile
from pathlib import Path

from timing import Cost, measure, typical

HEXWRIGHT = [sys.executable, "-m", "hexwright"]


def time_module(module: Path, scratch: Path) -> list[Cost]:
    text = scratch / "text"

    def export() -> Cost:
        shutil.rmtree(text, ignore_errors=True)
        return measure([*HEXWRIGHT, "export", "text", module, "-o", text])

    return typical(export, lambda: measure([*HEXWRIGHT, "build", text, "-o", scratch]))


def main(paths: list[str]) -> None:
    for path in map(Path, paths):
        with tempfile.TemporaryDirectory() as scratch:
            costs = time_module(path, Path(scratch))
        for step, cost in zip(("export text", "build"), costs, strict=True):
            figures = (
                f"{cost.seconds:6.2f}s {cost.processor_seconds:6.2f}s of processor {cost.megabytes:5.0f} MB"
            )
            print(f"{path.name:32} {step:12} {figures}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
