"""Install the last commit as users do, and use it: python tools/install_check.py [PYTHON...]

Each interpreter gets clean environments outside the checkout: one from a wheel, and one from a git URL. The
first also gets the oldest dependencies that pyproject.toml allows, and runs the whole test suite with them,
so it should be the oldest Python.
"""

import argparse
import csv
import importlib
import json
import os
import subprocess
import sys
import tempfile
import tomllib
import urllib.request
from pathlib import Path

import openpyxl

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = "pipeline/hexwright"
FONT_LICENCE = f"{PACKAGE}/art/fonts/LICENSE.txt"
RULES = """1.0 Introduction
This is a game for two players.
2.0 Movement
2.1 Each unit may move once in a turn, as 1.0 says.
2.2 A unit stops when it enters a forest (see 2.9).
3.0 Combat
3.1 A unit may attack after it has moved (see 2.1).
"""
# Nothing of the checkout, or of the user's cache, may stand in for what was installed.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
ENVIRONMENT |= {"HEXWRIGHT_CACHE": "off", "PYTHONUTF8": "1"}


def run(*command: object, cwd: Path, exits: tuple[int, ...] = (0,)) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=ENVIRONMENT, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in exits or "Traceback" in done.stderr:
        sys.exit(f"{' '.join(words)} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def install(python: str, folder: Path, *requirements: object) -> Path:
    """The new environment's folder of programs. Dependencies come as wheels, so none needs a compiler."""
    run(python, "-m", "venv", folder, cwd=Path.cwd())
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "pip", "install", "--no-compile", "--only-binary", ":all:", *requirements, cwd=folder)
    return programs


def check_files(programs: Path, clone: Path) -> None:
    """Fonts, templates, driver scripts and the rest: every file of the package, and the font's licence."""
    ask = "from importlib.metadata import files; print(*files('hexwright'), sep='\\n')"
    installed = run(programs / "python", "-c", ask, cwd=programs).splitlines()
    tracked = run("git", "ls-files", PACKAGE, cwd=clone).splitlines()
    missing = sorted({name.removeprefix("pipeline/") for name in tracked} - set(installed))
    if not any(name.endswith(f".dist-info/licenses/{FONT_LICENCE}") for name in installed):
        missing.append("the font's licence in the metadata")
    if missing:
        sys.exit(f"not installed: {', '.join(missing)}")


def check_commands(programs: Path, clone: Path) -> None:
    work = programs.parent / "Meine Spiele ä"
    work.mkdir()

    def hexwright(*arguments: object, exits: tuple[int, ...] = (0,)) -> str:
        return run(programs / "hexwright", *arguments, cwd=work, exits=exits)

    hexwright("--version")
    hexwright("init", "mygame")
    units_to_workbook(work / "mygame")
    hexwright("build", "mygame")
    hexwright("check", "--strict", "mygame", "build/mygame.vmod")
    hexwright("export", "print", "mygame", "-o", "mygame.pdf")
    check_editor(programs, work)
    # Its map lies on the globe, which needs the data files of pyproj.
    hexwright("export", "geojson", clone / "sources" / "eto", "-o", "eto.geojson")
    (work / "rules.pdf").write_bytes(importlib.import_module("rulebooks").as_pdf(RULES))
    report = json.loads(hexwright("check", "rules.pdf", "--format", "json", exits=(0, 1)))
    if (found := [finding["check"] for finding in report["findings"]]) != ["dangling-reference"]:
        sys.exit(f"the PDF has one dangling reference, but the findings were {found}")


def check_editor(programs: Path, work: Path) -> None:
    """The editor starts, and serves its page, its scripts, the game and a tile of its map."""
    command = [programs / "hexwright", "edit", "mygame", "--no-browser"]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(
        command, cwd=work, env=ENVIRONMENT, stdout=subprocess.PIPE, encoding="utf-8"
    ) as editor:
        try:
            *_, address = editor.stdout.readline().split()
            (map,) = json.load(opener.open(f"{address}api/state"))["game"]["maps"]
            for path in ("", "main.js", "api/tools", f"{map['picture']['url']}/0/0/0"):
                opener.open(address + path).close()
        finally:
            editor.terminate()


def units_to_workbook(game: Path) -> None:
    book = openpyxl.Workbook()
    for row in csv.reader((game / "units.csv").read_text("utf-8-sig").splitlines()):
        book.active.append(row)
    book.save(game / "units.xlsx")
    (game / "units.csv").unlink()
    spec = game / "game.yaml"
    spec.write_text(spec.read_text("utf-8").replace("units.csv", "units.xlsx"), "utf-8")


def check_oldest(python: str, folder: Path, clone: Path) -> str:
    project = tomllib.loads((clone / "pyproject.toml").read_text("utf-8"))["project"]
    floors = [requirement.replace(">=", "==") for requirement in project["dependencies"]]
    # Only the tests need odfpy, which has no wheel.
    programs = install(python, folder, "--no-binary", "odfpy", f"{clone}[dev]", *floors)
    check_commands(programs, clone)
    return run(programs / "pytest", "-q", "-n", "2", "--tb=short", cwd=clone).splitlines()[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", default=[sys.executable], metavar="PYTHON")
    pythons = parser.parse_args().pythons
    sys.path.append(str(ROOT / "tests"))  # The tests have a writer of PDFs.
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        clone = scratch / "clone"
        run("git", "clone", ROOT, clone, cwd=scratch)
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", clone, cwd=scratch)
        [wheel] = scratch.glob("*.whl")
        versions = [run(python, "--version", cwd=Path.cwd()).strip() for python in pythons]
        for number, (python, version) in enumerate(zip(pythons, versions, strict=True)):
            for way, source in (("wheel", wheel), ("git URL", f"git+{clone.as_uri()}")):
                programs = install(python, scratch / f"{way} {number}", source)
                check_files(programs, clone)
                check_commands(programs, clone)
                print(f"{version}, from a {way}: works", flush=True)
        print(f"{versions[0]}, oldest dependencies: {check_oldest(pythons[0], scratch / 'oldest', clone)}")


if __name__ == "__main__":
    main()
