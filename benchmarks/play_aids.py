"""How long the real engine takes to check the position, work out odds and drag, among 2,000 pieces.

The game is sources/eto, with more units and with combat. It needs VASSAL_HOME and a display, and exits 1 if a
target is missed. Times are the processor time of the engine's own thread.

Java may take half the machine's memory, as in `verify`. When its heap grows, the system's work to provide
that memory counts too. With --players-heap it has the fixed heap with which VASSAL opens a player's module.
"""

import argparse
import csv
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from aids.skirmishes import VOCABULARY  # noqa: E402
from engine.playing import play  # noqa: E402
from games import append, edit  # noqa: E402
from hexwright.project import Project  # noqa: E402
from hexwright.vassal.engine import launch  # noqa: E402

PIECES = 2000
BATTLES, ATTACKING_HEXES, STACK = 10, 3, 2
LONGEST_CHECK, LONGEST_ODDS = 3, 0.5  # in seconds
# As a share of the time without the aids. Two runs of the engine cannot tell less apart.
SLOWEST_DRAG = 1.1
# The shares of the pieces. Those of Hungary and Finland that stand in the USSR break rules.
NATIONS = {"USSR": 60, "Germany": 34, "Romania": 2, "Hungary": 2, "Finland": 2}
MAP = "Eastern Front"
PLAYERS_HEAP = ("-Xms1024M", "-Xmx1024M")

# It is 1944, when most triggers are tried.
SCENARIO = "Crowded: {game: TITE, options: Thunder in the East, start: 1944-06-22, setup: crowded.csv}"
COMBAT = """
factors: [strength, move]
terrain:
  forest: {combat: {shift: -1}}
  mountain: {combat: {defense: x2, roll: -1}}
features:
  river: {combat: {attack: x1/2}}
combat:
  table: crt.csv
  modifiers:
    Concentric: {when: concentric, shift: +1}
    Combined arms: {when: any(attackers where type = armor), roll: +1}
    Armor in woods: {for: attacker, when: type = armor and target.terrain = forest, attack: x1/2}
"""
CLOCK = """
clock = java.lang.management.ManagementFactory.getThreadMXBean();
double used() { return clock.getCurrentThreadCpuTime() / 1e9; }
"""
TIMED_AIDS = """
List checks = new ArrayList(), odds = new ArrayList();
for (int run = 0; run < 5; run++) {
  double start = used();
  pressAid("Check the position");
  checks.add(used() - start);
  tell("verdict", chat());
}
for (String ids : "%s".split(",")) {
  select(ids);
  double start = used();
  hotkey("ctrl O");
  odds.add(used() - start);
}
select("");
tell("checks", checks);
tell("odds", odds);
tell("markers", countMarkers());
"""
TIMED_DRAGS = """
List drags = new ArrayList();
GamePiece piece = find("UnitId", "u0");
Point[] ends = {pointOf("Eastern Front", "4040"), pointOf("Eastern Front", "4141")};
for (int run = 0; run < 100; run++) {
  double start = used();
  moveTo(piece, "Eastern Front", ends[run % 2].x, ends[run % 2].y);
  drags.add(used() - start);
}
tell("drags", drags);
"""


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def add_corps(folder: Path, rng: random.Random, id: str, nation: str, hex: str) -> None:
    type = rng.choice(("infantry", "armor"))
    append(folder / "more.csv", f"{id},{nation},{type},corps,ground,{rng.randint(2, 12)}-4")
    append(folder / "crowded.csv", f"{id},{hex}")


def add_battles(folder: Path, rng: random.Random) -> list[list[str]]:
    """Stand units on both banks of the Volga, and give the ids of those in each battle."""
    board = Project(folder).check().sound_game().boards[MAP]
    banks = {row["from"] for row in read_rows(folder / "map" / "rivers.csv") if row["name"] == "Volga"}
    battles = []
    for number, target in enumerate(rng.sample(sorted(banks), BATTLES)):
        ids = []
        for hex in [target, *list(board.neighbors[target])[:ATTACKING_HEXES]] * STACK:
            id = f"b{number}-{len(ids)}"
            add_corps(folder, rng, id, "USSR" if hex == target else "Germany", hex)
            ids.append(id)
        battles.append(ids)
    return battles


def add_crowd(folder: Path, rng: random.Random, count: int) -> None:
    """Most units stand at home, and some hexes are overstacked."""
    land = [row for row in read_rows(folder / "map" / "hexes.csv") if row["terrain"] not in ("sea", "lake")]
    homes = {nation: [row["hex"] for row in land if row["nation"] == nation] for nation in NATIONS}
    for number, nation in enumerate(rng.choices(list(NATIONS), NATIONS.values(), k=count)):
        country = "USSR" if rng.random() < 0.2 else nation
        add_corps(folder, rng, f"u{number}", nation, rng.choice(homes[country]))


def write_game(folder: Path, aids: str) -> list[list[str]]:
    """Write the game, and give the ids of the units in each battle."""
    shutil.copytree(ROOT / "sources" / "eto", folder)
    shutil.copy(ROOT / "tests" / "data" / "assault" / "crt.csv", folder)
    append(folder / "combat.yaml", COMBAT)
    append(folder / "more.csv", "id,nation,type,size,arm,factors")
    append(folder / "crowded.csv", "unit,hex")
    rng = random.Random(1)
    battles = add_battles(folder, rng)
    add_crowd(folder, rng, PIECES - sum(map(len, battles)))
    game = folder / "game.yaml"
    edit(game, "include: [", "include: [combat.yaml, ")
    edit(game, "units: units.csv", "units: [units.csv, more.csv]")
    edit(game, "scenarios:\n", f"scenarios:\n  {SCENARIO}\n")
    append(game, f"severity: {{broken-rule: note, broken-limit: note, overstacked: note}}\naids: {aids}")
    return battles


def measure(folder: Path, aids: str) -> dict[str, list[float]]:
    """With the aids on, a piece is dragged while all the battles' markers lie on the map."""
    battles = write_game(folder, aids)
    Project(folder).build(folder / "build")
    snippet = VOCABULARY + CLOCK
    if aids == "yes":
        snippet += TIMED_AIDS % ",".join(" ".join(ids) for ids in battles)
    return play(folder / "build" / "eto.vmod", snippet + TIMED_DRAGS, setup="Crowded", timeout=900)


def report(what: str, times: list[float], target: float) -> bool:
    """Print the times, and give whether all meet the target."""
    first, *later = times
    print(
        f"{what}: {first:.2f} s at first, then {statistics.median(later):.2f} s; at most {max(times):.2f} s"
    )
    return max(times) <= target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players-heap", action="store_true", help="give Java 1 GB, as VASSAL does")
    if parser.parse_args().players_heap:
        launch._OPTIONS += PLAYERS_HEAP
    with tempfile.TemporaryDirectory() as scratch:
        with_aids, without = (measure(Path(scratch) / aids, aids) for aids in ("yes", "no"))
    assert with_aids["markers"] == BATTLES * (ATTACKING_HEXES + 1)
    print(with_aids["verdict"][-1])
    is_check_quick = report("check", with_aids["checks"], LONGEST_CHECK)
    are_odds_quick = report("odds", with_aids["odds"], LONGEST_ODDS)
    drag, bare_drag = (statistics.median(told["drags"]) for told in (with_aids, without))
    print(f"drag: {drag * 1000:.1f} ms, and {bare_drag * 1000:.1f} ms with the aids off")
    return 0 if is_check_quick and are_odds_quick and drag <= bare_drag * SLOWEST_DRAG else 1


if __name__ == "__main__":
    sys.exit(main())
