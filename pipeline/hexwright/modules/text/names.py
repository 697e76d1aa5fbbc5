"""The names in a module's folder. Each is allowed on every platform, and differs by more than letter case."""

import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from hexwright.files import is_reserved
from hexwright.formats.words import fold_file_name
from hexwright.vassal.module import BUILD_FILES

MODULE_FILE = "module.yaml"
# Holds every entry of the module but its build file.
ENTRIES_FOLDER = "files/"
BOOKKEEPING_FOLDER = "bookkeeping/"
NOTES_FILE, SCHEMA_FILE, WRITTEN_FILE = (
    BOOKKEEPING_FOLDER + name for name in ("exact.jsonl", "schema.json", "written.txt")
)
# A folder that has one of these is an unpacked module or a game, whatever else it has.
OTHER_FIRST_FILES = (*BUILD_FILES, "game.yaml")
YAML_SUFFIXES = (".yaml", ".yml")
INCLUDE, BUILD_FILE_KEY = "include", "build_file"

# Windows leaves these in folders of pictures.
_LITTER = ("thumbs.db", "desktop.ini")
# Editors and git's merge tools leave these beside a file.
_BACKUP_ENDINGS = ("~", ".orig")
_UNSAFE = re.compile(
    r"""
    [\x00-\x1f<>:"\\|?*\ud800-\udfff]  # not allowed on Windows
    | %(?=[0-9A-Fa-f]{2})              # would be read as an escape
    | (?<![^/])\.                      # hides a file
    | [. ](?![^/])                     # dropped by Windows from the end of a name
    | ~\Z | \.(?=orig\Z)               # would be taken for a backup
    | (?<=/)/                          # an empty name
    """,
    re.VERBOSE,
)


def is_text_module(path: Path) -> bool:
    """Whether it is the folder of a module that is kept as text, or the first file in one."""
    if path.name == MODULE_FILE and path.is_file():
        return True
    return (path / MODULE_FILE).is_file() and not any((path / name).exists() for name in OTHER_FIRST_FILES)


def is_folder_of(folder: Path, module: Path) -> bool:
    """Whether `module` is kept as text, and in this very folder."""
    return (
        is_text_module(module)
        and folder.resolve() == (module if module.is_dir() else module.parent).resolve()
    )


def name_entry_files(entries: Iterable[str]) -> dict[str, str]:
    """The file for each entry: its own name, with %3F and the like for what a platform would refuse."""
    files = {}
    spellings: dict[str, tuple[str, bool]] = {}  # of each path so far, and whether it is a folder
    for entry in sorted(entries):
        path = ENTRIES_FOLDER
        *folders, file = _UNSAFE.sub(lambda unsafe: _escape(unsafe.group()), entry).split("/")
        for folder in folders:
            path += _make_distinct(path, folder, spellings, is_folder=True) + "/"
        files[entry] = path + _make_distinct(path, file, spellings, is_folder=False)
    return files


def find_entry_name(file: str) -> str | None:
    """The entry that a file of the folder stands for, if any."""
    _folder, _, name = file.rpartition("/")
    if not file.startswith(ENTRIES_FOLDER) or name.lower() in _LITTER or name.endswith(_BACKUP_ENDINGS):
        return None
    return unquote(file.removeprefix(ENTRIES_FOLDER), errors="surrogateescape")


def _make_distinct(parent: str, name: str, spellings: dict[str, tuple[str, bool]], *, is_folder: bool) -> str:
    """The name, with as many of its first letters escaped as it takes to make it allowed and unique."""
    letters = re.findall(r"%[0-9A-F]{2}|.", name, re.DOTALL)
    for index, letter in enumerate([*letters, ""]):
        name = "".join(letters)
        is_allowed = not is_reserved(name) and name.lower() not in _LITTER
        if is_allowed and spellings.setdefault(fold_file_name(parent + name), (name, is_folder)) == (
            name,
            is_folder,
        ):
            break
        if len(letter) == 1:
            letters[index] = _escape(letter)
    return name


def _escape(letter: str) -> str:
    return "".join(f"%{byte:02X}" for byte in letter.encode("utf-8", "surrogateescape"))
