"""Finding an installed VASSAL, and the Java that runs it."""

import contextlib
import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from hexwright.findings import CallError

# Below an install's folder: Windows and Linux, then a macOS bundle.
_JARS = ("lib/Vengine.jar", "Contents/Resources/Java/Vengine.jar")
_RUNTIMES = ("jre/bin/java.exe", "jre/bin/java", "Contents/MacOS/jre/bin/java")
_VERSION = re.compile(r"\d+(\.\d+)+")
_FLATPAK = "flatpak/app/org.vassalengine.vassal/current/active/files"


class Install(NamedTuple):
    jar: Path
    java: Path


def find_install(
    folder: Path | None = None, environment: Mapping[str, str] = os.environ, platform: str = sys.platform
) -> Install:
    """The install in `folder`, else in VASSAL_HOME, else the newest in the usual places."""
    if folder is None and (named := environment.get("VASSAL_HOME", "").strip('" ')):
        folder = Path(named)
    if folder:
        if install := _read_install(folder, environment):
            return install
        raise CallError(f"{folder} is not a VASSAL install: it has no {' or '.join(_JARS)}")

    for usual in sorted(_list_usual_folders(environment, platform), key=_read_version, reverse=True):
        if install := _read_install(usual, environment):
            return install
    raise CallError("VASSAL was not found; install it, or name its folder with --vassal or VASSAL_HOME")


def _read_install(folder: Path, environment: Mapping[str, str]) -> Install | None:
    """The install in a folder, with its own Java or else the system's. None if VASSAL is not there."""
    jar = _find_file(folder, _JARS)
    if jar is None:
        return None
    return Install(jar, _find_file(folder, _RUNTIMES) or _find_system_java(environment))


def _list_usual_folders(environment: Mapping[str, str], platform: str) -> list[Path]:
    """The folders in which this platform's installers and users are apt to put VASSAL."""

    def find_below_variable(variable: str, folder: str = "") -> list[Path]:
        return [Path(environment[variable], folder)] if environment.get(variable) else []

    if platform == "win32":
        parents = []
        for variable in ("PROGRAMW6432", "PROGRAMFILES", "PROGRAMFILES(X86)", "USERPROFILE"):
            parents += find_below_variable(variable)
        return _list_vassal_folders(parents + find_below_variable("LOCALAPPDATA", "Programs"))
    if platform == "darwin":
        return _list_vassal_folders([Path("/Applications"), *find_below_variable("HOME", "Applications")])
    flatpaks = [Path("/var/lib", _FLATPAK), *find_below_variable("HOME", f".local/share/{_FLATPAK}")]
    shared = [Path("/usr/share"), Path("/usr/local/share"), Path("/opt")]
    return flatpaks + _list_vassal_folders(
        shared + find_below_variable("HOME") + find_below_variable("HOME", ".local/share")
    )


def _list_vassal_folders(parents: Iterable[Path]) -> list[Path]:
    folders = []
    for parent in parents:
        with contextlib.suppress(OSError):
            folders += sorted(child for child in parent.iterdir() if child.name.lower().startswith("vassal"))
    return folders


def _read_version(folder: Path) -> list[int]:
    """The numbers in a name such as VASSAL-3.7.26, or none."""
    version = _VERSION.search(folder.name)
    if version is None:
        return []
    return [int(number) for number in version.group().split(".")]


def _find_file(folder: Path, names: Iterable[str]) -> Path | None:
    """The first of these files that the folder has."""
    for name in names:
        if (folder / name).is_file():
            return (folder / name).absolute()
    return None


def _find_system_java(environment: Mapping[str, str]) -> Path:
    """The Java in JAVA_HOME, or else on the PATH. Raises CallError if there is none."""
    home = environment.get("JAVA_HOME")
    if home and (java := _find_file(Path(home), ("bin/java.exe", "bin/java"))):
        return java
    if on_path := shutil.which("java", path=environment.get("PATH", "")):
        return Path(on_path).absolute()
    raise CallError("this VASSAL has no Java of its own, and there is none in JAVA_HOME or on the PATH")
