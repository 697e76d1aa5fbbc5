"""Time `hexwright merge` on modules, start-up included. Each side changes every 20th piece and adds one.

usage: python benchmarks/module_merge.py MODULE...
"""

import copy
import sys
import tempfile
from pathlib import Path

from timing import measure, typical

from hexwright.modules.opening import read_module
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import make_marker

EVERY = 20


def write_side(path: Path, out: Path, first: int) -> None:
    with read_module(path) as module:
        for slot in module.slots[first::EVERY]:
            if slot.piece:
                marked = Piece((make_marker({out.stem: "yes"}), *slot.piece.traits))
                slot.component.element.text = marked.slot_text()
        model = module.slots[first].component.element
        new = copy.deepcopy(model)
        new.attrib.update({"entryName": out.stem, "gpid": "999999"})
        model.addnext(new)
        out.write_bytes(module.to_bytes())


def main(paths: list[str]) -> None:
    for path in map(Path, paths):
        with tempfile.TemporaryDirectory() as folder:
            ours, theirs, merged = (Path(folder, f"{name}.vmod") for name in ("ours", "theirs", "merged"))
            write_side(path, ours, first=0)
            write_side(path, theirs, first=1)
            command = [sys.executable, "-m", "hexwright", "merge", path, ours, theirs, "-o", merged]
            (cost,) = typical(lambda command=command: measure(command))  # type: ignore[misc]
        times = f"{cost.seconds:5.2f} s ({cost.processor_seconds:.2f} s of processor)"
        print(f"{path.name:32} {times} {cost.megabytes:5.0f} MB")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
