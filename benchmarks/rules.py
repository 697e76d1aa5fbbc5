"""How long the rules of sources/eto take on 5,000 units in each of 20 scenarios."""

import csv
import gc
import random
import shutil
import tempfile
import time
from pathlib import Path

from hexwright.checks.rules import check_rules
from hexwright.export.pack.rules import PackedRules
from hexwright.project import Project

UNITS, SCENARIOS = 5000, 20


def crowded(folder: Path) -> Path:
    """A tenth of the units arrive later, over 33 turns."""
    shutil.copytree(Path(__file__).parent.parent / "sources" / "eto", folder)
    rng = random.Random(1)
    with (folder / "map" / "hexes.csv").open(encoding="utf-8") as file:
        land = [row for row in csv.DictReader(file) if row["terrain"] not in ("sea", "lake")]
    hexes = {
        nation: [row["hex"] for row in land if row["nation"] == nation] for nation in ("Germany", "USSR")
    }
    nations = ["USSR" if n % 4 else "Germany" for n in range(UNITS)]
    rows = "".join(f"u{n},{nation},infantry,division,ground\n" for n, nation in enumerate(nations))
    (folder / "more.csv").write_text(f"id,nation,type,size,arm\n{rows}", "utf-8")
    scenarios = "scenarios:\n"
    for s in range(SCENARIOS):
        turns = (rng.randint(8, 40) if n % 10 == 0 else "" for n in range(UNITS))
        rows = "".join(f"u{n},{rng.choice(hexes[nations[n]])},{turn}\n" for n, turn in enumerate(turns))
        (folder / f"s{s}.csv").write_text(f"unit,hex,turn\n{rows}", "utf-8")
        scenarios += f"  S{s}: {{game: TITE, options: Thunder in the East, start: 7, setup: s{s}.csv}}\n"
    text = (folder / "game.yaml").read_text("utf-8").replace("scenarios:\n", scenarios)
    (folder / "game.yaml").write_text(text.replace("units.csv", "[units.csv, more.csv]"), "utf-8")
    return folder


def main() -> None:
    gc.disable()  # as the command line does
    with tempfile.TemporaryDirectory() as scratch:
        folder = crowded(Path(scratch) / "eto")
        start = time.process_time()
        game = Project(folder).check().sound_game()
        checked = time.process_time()
        check_rules(game)
        ruled = time.process_time()
        packed = PackedRules(game)
        for scenario in game.scenarios:
            list(packed.outlook(scenario))
        print(f"check: {checked - start:.1f} s, of which the rules take {ruled - checked:.1f} s")
        print(f"statuses and income for the pack: {time.process_time() - ruled:.1f} s")


if __name__ == "__main__":
    main()
