"""How long `check` takes on "within 20 hexes of a headquarters", in each way that a maker may word it.

Give the numbers of units to try, such as `500 5000`. One unit is out of range, and each wording must find it.
"""

import gc
import random
import sys
import tempfile
import time
from pathlib import Path

from hexwright.project import Project

UNITS_PER_CORPS = 20
_HQS = "units where type = headquarters"
WORDINGS = {
    "of the side": f"require: within 20 hexes of ({_HQS} and side = this.side)",
    "of the nation": f"require: within 20 hexes of ({_HQS} and nation = this.nation)",
    "of the corps": f"require: within 20 hexes of ({_HQS} and corps = this.corps)",
    "by its id": "require: within 20 hexes of (units where id = this.boss)",
    "any, of the side": f"require: any({_HQS} and side = this.side and within 20 hexes of this)",
    "any, of the corps": f"require: any({_HQS} and within 20 hexes of this and corps = this.corps)",
    "any, turned round": f"require: any({_HQS} and this within 20 hexes of it and side = this.side)",
    "any, by terms": "require: any(near where boss of ours)",
    "any, by hexes": f"require: any({_HQS} and side = this.side and hex within 20 hexes of this.hex)",
    "any, in its range": f"require: any({_HQS} and side = this.side and this within range hexes of it)",
    "any other": "require: within 20 hexes of (units where side = this.side and it != this)",
    "all": f"require: 'not all({_HQS} and side = this.side, not within 20 hexes of this)'",
    "count": f"require: count({_HQS} and side = this.side and within 20 hexes of this) >= 1",
    "min": f"count: {_HQS} and side = this.side and within 20 hexes of this, min: 1",
    "distance": f"require: 'distance(this, {_HQS} and side = this.side) <= 20'",
    "distance to any other": "require: 'distance(this, units where side = this.side and it != this) <= 20'",
    "any distance": f"require: 'any({_HQS} and side = this.side and distance(this, it) <= 20)'",
    "least distance": f"require: 'min({_HQS} and side = this.side, distance(this, it)) <= 20'",
    "trace": f"require: 'in trace({_HQS} and side = this.side, enemies, 20)'",
    "trace to the corps": f"require: 'in trace({_HQS} and corps = this.corps, enemies, 20)'",
    "any trace": f"require: 'any({_HQS} and side = this.side and this in trace(it, enemies, 20))'",
    "any trace back": f"require: 'any({_HQS} and side = this.side and in trace(this, enemies, 20))'",
    "any trace back, corps": f"require: 'any({_HQS} and corps = this.corps and in trace(this, enemies, 20))'",
    "trace by cost": f"require: 'in trace cost({_HQS} and corps = this.corps, enemies, 20)'",
}
GAME = """
format: 1
id: range
name: Range
nations: {West: {side: Blue}, Isles: {side: Blue}, East: {side: Red}}
maps: {Main: {grid: {top_left: 0101, bottom_right: 9999, orientation: flat, shifted: even}}}
units: units.csv
scenarios: {Opening: {setup: setup.csv}}
terms:
  enemies: units where side != this.side
  near: units where within 20 hexes of this
  boss of ours: type = headquarters and side = this.side
rules:
  Command: {for: unit, when: type = infantry, RULE}
"""


def write_game(folder: Path, count: int, wording: str) -> Path:
    """Blue is in the west and Red in the east, each corps round its headquarters. u1 is far to the south."""
    rng = random.Random(1)
    units, setup = ["id,nation,type,corps,boss,range"], ["unit,hex"]
    for first in range(0, count, UNITS_PER_CORPS):
        nation = rng.choice(["West", "Isles", "East", "East"])
        column = rng.randint(56, 93) if nation == "East" else rng.randint(7, 43)
        row = rng.randint(7, 65)
        for number in range(first, first + UNITS_PER_CORPS):
            type = "headquarters" if number == first else "infantry"
            units.append(f"u{number},{nation},{type},corps {first},u{first},20")
            hex = f"{column + rng.randint(-6, 6):02}{row + rng.randint(-6, 6):02}"
            setup.append(f"u{number},{'5099' if number == 1 else hex}")
    folder.mkdir()
    (folder / "units.csv").write_text("\n".join(units), "utf-8")
    (folder / "setup.csv").write_text("\n".join(setup), "utf-8")
    (folder / "game.yaml").write_text(GAME.replace("RULE", wording), "utf-8")
    return folder


def time_check(count: int, wording: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        folder = write_game(Path(scratch) / "game", count, wording)
        start = time.process_time()
        report = Project(folder).check().report
        seconds = time.process_time() - start
    [error] = [finding for finding in report.findings if finding.severity == "error"]
    assert error.message.startswith("u1 in 5099 breaks"), error.message
    assert not any(finding.check == "unjudged-rule" for finding in report.findings)
    gc.collect()
    return seconds


def main() -> None:
    gc.disable()  # as the command line does
    counts = [int(text) for text in sys.argv[1:]] or [500, 5000]
    time_check(UNITS_PER_CORPS, WORDINGS["min"])  # for the imports
    print(f"{'Units':24}", *(f"{count:>8,}" for count in counts))
    for name, wording in WORDINGS.items():
        print(f"{name:24}", *(f"{time_check(count, wording):6.2f} s" for count in counts), flush=True)


if __name__ == "__main__":
    main()
