"""Finding an installed VASSAL, and the Java that runs it."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from hexwright.findings import CallError

# Below an install's folder: Windows and Linux, then a macOS bundle.
_JARS = ("lib/Vengine.jar", "Contents/Resources/Java/Vengine.jar")
_RUNTIMES = ("jre/bin/java.exe", "jre/bin/java", "Contents/MacOS/jre/bin/java")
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
    candidates = [folder] if folder else sorted(_usual(environment, platform), key=_version, reverse=True)
    for candidate in candidates:
        if jar := _first_file(candidate, _JARS):
            return Install(jar, _first_file(candidate, _RUNTIMES) or _system_java(environment))
    if folder:
        raise CallError(f"{folder} is not a VASSAL install: it has no {' or '.join(_JARS)}")
    raise CallError("VASSAL was not found; install it, or name its folder with --vassal or VASSAL_HOME")


def _usual(environment: Mapping[str, str], platform: str) -> Iterator[Path]:
    def under(variable: str, *folders: str) -> list[Path]:
        return [Path(environment[variable], f) for f in folders] if environment.get(variable) else []

    if platform == "win32":
        names = ("PROGRAMW6432", "PROGRAMFILES", "PROGRAMFILES(X86)", "USERPROFILE")
        parents = [p for name in names for p in under(name, "")] + under("LOCALAPPDATA", "Programs")
    elif platform == "darwin":
        parents = [Path("/Applications"), *under("HOME", "Applications")]
    else:
        parents = [Path(p) for p in ("/usr/share", "/usr/local/share", "/opt")]
        parents += under("HOME", "", ".local/share")
        yield from [Path("/var/lib", _FLATPAK), *under("HOME", f".local/share/{_FLATPAK}")]
    for parent in parents:
        try:
            yield from sorted(p for p in parent.iterdir() if p.name.lower().startswith("vassal"))
        except OSError:
            continue


def _version(folder: Path) -> list[int]:
    found = re.search(r"\d+(\.\d+)+", folder.name)
    return [int(part) for part in found[0].split(".")] if found else []


def _first_file(folder: Path, names: tuple[str, ...]) -> Path | None:
    return next(((folder / name).absolute() for name in names if (folder / name).is_file()), None)


def _system_java(environment: Mapping[str, str]) -> Path:
    if (home := environment.get("JAVA_HOME")) and (
        java := _first_file(Path(home), ("bin/java.exe", "bin/java"))
    ):
        return java
    if on_path := shutil.which("java", path=environment.get("PATH", "")):
        return Path(on_path).absolute()
    raise CallError("this VASSAL has no Java of its own, and there is none in JAVA_HOME or on the PATH")
