"""Time the editor in headless Chromium: python benchmarks/editor.py [GAME...]

Each game is copied first. By default they are the Eastern Front, and Bastogne if ../shared has it. Strokes
and panning are done with the tool Terrain. Bastogne is first given a terrain in every hex.
"""

import contextlib
import itertools
import random
import runpy
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
STROKES = 9
# The targets, in seconds and megabytes. A stroke may take three frames, and a frame of panning two.
TARGETS = {
    "First picture": 3,
    "A stroke is shown": 0.05,
    "Findings after a stroke": 1,
    "Panning: 95% of frames": 0.034,
    "Memory of the editor": 1000,
}

# Notes when a stroke begins and ends, when the map is next drawn, and when the findings have followed.
WATCH = """async () => {
  const { addLayer, on } = await import("./editor.js");
  map.addEventListener("pointerdown", (event) => window.times = { down: event.timeStamp });
  map.addEventListener("pointerup", (event) => times.up = event.timeStamp);
  addLayer({ order: 99, draw: () => window.times && (times.shown ??= performance.now()) });
  on("findings", () => window.times?.up && (times.checked = performance.now()));
}"""
PAN = """async () => {
  const { viewer } = await import("./editor.js");
  const gaps = [];
  viewer.zoomBy(4);
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 240;) {
    viewer.pan(15 * Math.cos(gaps.length / 40), 10 * Math.sin(gaps.length / 40));
    const now = await new Promise(requestAnimationFrame);
    gaps.push((now - last) / 1000);
    last = now;
  }
  return gaps;
}"""


def copy_games(scratch: Path, named: list[str]) -> Iterator[Path]:
    for folder in [Path(name).resolve() for name in named] or [ROOT / "sources" / "eto"]:
        yield shutil.copytree(folder, scratch / folder.name, copy_function=shutil.copyfile)
    scan = SHARED / "corpus" / "maps" / "bastogne.png"
    if not named and scan.exists():
        (copy,) = copy_games(scratch, [str(SHARED / "examples" / "bastogne")])
        copy.chmod(0o755)
        shutil.copyfile(scan, copy / scan.name)
        spec = copy / "game.yaml"
        text = spec.read_text("utf-8").replace("../../corpus/maps/", "")
        text = text.replace("    grid:", "    hexes: hexes.csv\n    grid:")
        spec.write_text(f"{text}terrain: {{clear: , woods: , village: }}\n", "utf-8")
        write_terrain(copy / "hexes.csv", columns=55, rows=35)
        yield copy


def write_terrain(table: Path, columns: int, rows: int) -> None:
    """A row for each hex, as an accepted proposal has. At random, so that the outlines are long."""
    rng, lines = random.Random(1), ["hex,terrain"]
    for column, row in itertools.product(range(1, columns + 1), range(1, rows + 1)):
        lines.append(f"{column:02}.{row:02},{rng.choice(['clear', 'woods'])}")
    table.write_text("\n".join(lines), "utf-8")


def sample_memory(pid: int, samples: list[int]) -> None:
    """Note the memory of a process with its workers, until it ends."""
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        while True:
            samples.append(sum(each.memory_info().rss for each in (process, *process.children())))
            time.sleep(0.1)


def time_strokes(page: Page) -> dict[str, float]:
    page.get_by_role("tab", name="Ground").click()
    page.locator(".kinds > div > :first-child").last.click()
    page.evaluate(WATCH)
    shown, checked = [], []
    for number in range(STROKES):
        page.wait_for_selector("body:not([aria-busy=true]) [data-picture=whole]")
        page.mouse.click(450 + 25 * number, 400, delay=100)
        times = page.wait_for_function("() => times.checked && times").json_value()
        shown.append((times["shown"] - times["down"]) / 1000)
        checked.append((times["checked"] - times["up"]) / 1000)
    return {
        "A stroke is shown": statistics.median(shown),
        "Findings after a stroke": statistics.median(checked),
    }


def measure(browser: Browser, game: Path) -> dict[str, float]:
    """The figures by name. Times are from the start of the command, with the browser already open."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    start, memory = time.perf_counter(), [0]
    command = [sys.executable, "-m", "hexwright", "edit", str(game), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            threading.Thread(target=sample_memory, args=(server.pid, memory), daemon=True).start()
            page.goto(server.stdout.readline().split()[-1])
            page.wait_for_function("() => ['sketch', 'whole'].includes(map.dataset.picture)")
            figures = {"First picture": time.perf_counter() - start}
            page.wait_for_function("() => map.dataset.picture === 'whole'")
            figures["The picture in full"] = time.perf_counter() - start
            figures |= time_strokes(page)
            figures["Panning: 95% of frames"] = statistics.quantiles(page.evaluate(PAN), n=20)[-1]
            figures["Memory of the editor"] = max(memory) / 1e6
            figures["Memory of the page"] = measure_page_memory()
        finally:
            page.close()
            server.terminate()
    return figures


def measure_page_memory() -> float:
    """The megabytes of the largest process that draws a page."""
    children = psutil.Process().children(recursive=True)
    pages = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
    return max(page.memory_info().rss for page in pages) / 1e6


def main() -> int:
    tool = runpy.run_path(str(ROOT / "tools" / "browser.py"))
    is_all_met = True
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        program = tool["find_chromium"](playwright) or sys.exit("Run tools/browser.py to install Chromium.")
        browser = playwright.chromium.launch(executable_path=program, args=tool["ARGUMENTS"])
        for game in copy_games(Path(scratch), sys.argv[1:]):
            print(game.name)
            for name, figure in measure(browser, game).items():
                is_met = figure <= TARGETS.get(name, figure)
                is_all_met &= is_met
                shown = f"{figure:.0f} MB" if name.startswith("Memory") else f"{figure:.3f} s"
                print(f"  {name:26}{shown:>10}{'' if is_met else f'  misses {TARGETS[name]}'}", flush=True)
    return int(not is_all_met)


if __name__ == "__main__":
    sys.exit(main())
