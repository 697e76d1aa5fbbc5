"""Make the download for Windows, on any system: python tools/windows_zip.py [FOLDER]

It holds an ordinary Python, and not a frozen one, since drawing and `adopt` start more of it. That Python is
conda-forge's, so micromamba must be installed.
"""

import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import distributions
from pathlib import Path

from hexwright.version import __version__

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "3.12"
# pip judges a dependency's conditions by the system that it runs on, so it would miss these.
ONLY_ON_WINDOWS = ["colorama", "tzdata"]
# The conda packages from which files are taken. The C runtime is part of Windows 10.
CONDA_PACKAGES = {
    "python",
    "bzip2",
    "libexpat",
    "libffi",
    "liblzma",
    "libsqlite",  # for release 1.0.0, which `adopt` runs
    "libzlib",
    "openssl",
    "vc14_runtime",
}
# pyproj's wheel holds this library without its licence, so that alone is taken from conda's package.
ONLY_FOR_LICENCE = "libcurl"
UNUSED = ("test", "idlelib", "tkinter", "turtledemo", "ensurepip", "lib2to3", "__pycache__")
UNUSED_EXTENSIONS = ("_test", "_ctypes_test", "_tkinter", "xxlimited")
# pip's own launcher: it runs the zip that follows it, with the Python that this line names. A .cmd file
# would take the & in a dropped file's name for a command.
LAUNCHER_LINE = b"#!<launcher_dir>\\python\\python.exe -I\r\n"
LAUNCHER_PROGRAM = "from hexwright.cli._launcher import launch\n\nlaunch()\n"
LINK = re.compile(r"\]\(([^)#:]+)\)")
READ_ME = f"""Hexwright {__version__}

First unpack the whole zip: right-click it, and choose Extract All.

Double-click Hexwright.exe to open the editor in your browser.
Drop a game's folder on it to edit that game, or an empty folder to begin one.
Drop a module, a saved game or a rulebook on it to see what is wrong with that file.

It is also the `hexwright` command that the manual speaks of. The manual is in the folder "manual", and
begins with README.md. The licences of Python and the libraries are in the folder "licences".
"""


def run(*command: object, cwd: Path) -> None:
    subprocess.run(list(map(str, command)), cwd=cwd, check=True)


def add_python(app: Path, scratch: Path) -> None:
    prefix = scratch / "conda"
    options = ["--quiet", "--yes", "--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    places = ["--root-prefix", scratch / "mamba", "--prefix", prefix]
    run("micromamba", "create", *options, *places, f"python={PYTHON}", ONLY_FOR_LICENCE, cwd=scratch)
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        licences = scratch / package["extracted_package_dir"] / "info" / "licenses"
        if package["name"] == ONLY_FOR_LICENCE:
            shutil.copytree(licences, app / "licences" / ONLY_FOR_LICENCE)
        if package["name"] not in CONDA_PACKAGES:
            continue
        for name in package["files"]:
            if place := choose_place(Path(name)):
                copy(prefix / name, app / "python" / place)
        folder = app / "licences" / f"{package['name']}-{package['version']}"
        if licences.exists():
            shutil.copytree(licences, folder)
        else:
            note_licence(folder, package["license"])


def choose_place(file: Path) -> Path | None:
    """Where a conda package's file goes in our Python's folder, if it is needed."""
    if file.suffix == ".dll" or file == Path("python.exe"):
        # Windows looks for libraries beside the program.
        return Path(file.name) if file.parent in (Path(), Path("Library/bin")) else None
    if file.suffix == ".pyd":
        return None if file.name.startswith(UNUSED_EXTENSIONS) else file
    is_needed = file.parts[0] == "Lib" and not set(UNUSED).intersection(file.parts)
    return file if is_needed else None


def add_packages(app: Path, scratch: Path) -> None:
    packages = app / "python" / "Lib" / "site-packages"
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT, cwd=scratch)
    install(packages, *scratch.glob("hexwright-*.whl"), *ONLY_ON_WINDOWS)
    # These scripts are for the system that ran pip.
    shutil.rmtree(packages / "bin", ignore_errors=True)
    for record in packages.glob("*.dist-info/direct_url.json"):
        record.unlink()
    add_licences(packages, app)


def install(folder: Path, *requirements: object) -> None:
    for_windows = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
    options = ["--quiet", "--no-compile", "--upgrade", "--target", folder]
    run(sys.executable, "-m", "pip", "install", *for_windows, *options, *requirements, cwd=ROOT)


def add_licences(packages: Path, app: Path) -> None:
    """Copy each package's licence files. One that has none gets a note of the licence that it states."""
    for package in distributions(path=[str(packages)]):
        folder = app / "licences" / f"{package.name}-{package.version}"
        files = [file for file in package.files or () if is_licence(file.as_posix())]
        for number, file in enumerate(files, 1):
            # Their own folders are too deep for Explorer, and their names alone may repeat.
            copy(packages / file, folder / f"{number}-{file.name}")
        if not files:
            note_licence(folder, package.metadata["License-Expression"] or package.metadata["License"])
        # These list the libraries that are compiled into the package, each with the name of its licence.
        for file in package.files or ():
            if file.parent.name == "sboms":
                copy(packages / file, folder / file.name)


def note_licence(folder: Path, stated: str | None) -> None:
    if not stated:
        sys.exit(f"{folder.name} states no licence")
    folder.mkdir(parents=True)
    (folder / "LICENSE.txt").write_text(f"{folder.name} states this licence: {stated}\n", "utf-8")


def is_licence(name: str) -> bool:
    return any(word in name.lower() for word in ("licen", "copying", "notice")) and not name.endswith(".py")


def add_launcher(app: Path, scratch: Path) -> None:
    install(scratch / "launcher", "distlib")
    add_licences(scratch / "launcher", app)
    program = io.BytesIO()
    with zipfile.ZipFile(program, "w") as archive:
        archive.writestr("__main__.py", LAUNCHER_PROGRAM)
    launcher = (scratch / "launcher" / "distlib" / "t64.exe").read_bytes()
    (app / "Hexwright.exe").write_bytes(launcher + LAUNCHER_LINE + program.getvalue())


def add_manual(app: Path) -> None:
    (app / "Read me.txt").write_text(READ_ME, "utf-8", newline="\r\n")
    shutil.copytree(ROOT / "sources", app / "sources")
    shutil.copytree(ROOT / "docs", app / "manual" / "docs")
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        add_page(page, app / "manual")


def add_page(page: Path, manual: Path) -> None:
    """Write a page of the manual so that its links hold, and copy the files that they lead to."""
    text = page.read_text("utf-8")
    for link in LINK.findall(text):
        linked = (page.parent / link).resolve()
        if linked.is_relative_to(ROOT / "sources"):
            # The games lie beside the manual's folder.
            text = text.replace(f"]({link})", f"](../{link})")
        elif linked.is_file() and linked.suffix != ".md":
            copy(linked, manual / linked.relative_to(ROOT))
    (manual / page.relative_to(ROOT)).write_text(text, "utf-8")


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def main() -> None:
    out = Path(sys.argv[1] if len(sys.argv) > 1 else "build").resolve()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        app = scratch / "Hexwright"
        add_python(app, scratch)
        add_packages(app, scratch)
        add_launcher(app, scratch)
        add_manual(app)
        made = shutil.make_archive(str(out / f"Hexwright-{__version__}-windows"), "zip", scratch, app.name)
    print(f"Wrote {made}")


if __name__ == "__main__":
    main()
