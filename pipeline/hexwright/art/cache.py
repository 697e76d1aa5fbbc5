"""Drawn images, kept by content in one SQLite file. Whatever goes wrong with it only costs time."""

import contextlib
import functools
import hashlib
import os
import sqlite3
import sys
import zlib
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

import platformdirs

from hexwright.version import __version__

# Past this, images that the present batch does not use are dropped.
MOST_BYTES = 300_000_000

_FILE = "drawings.sqlite"
_PACKAGE = Path(__file__).parent.parent


def cache_folder() -> Path | None:
    """Where drawn images are kept. HEXWRIGHT_CACHE names another folder, or is `off`."""
    chosen = os.environ.get("HEXWRIGHT_CACHE")
    if chosen == "off":
        return None
    return Path(chosen) if chosen else platformdirs.user_cache_path("hexwright", appauthor=False)


def key(drawing: object) -> bytes:
    kind = type(drawing)
    described = f"{kind.__module__}.{kind.__qualname__} {drawing!r}".encode("utf-8", "surrogatepass")
    return hashlib.sha256(_code(kind.__module__) + described).digest()


def load(folder: Path, keys: Collection[bytes]) -> dict[bytes, bytes]:
    found = {}
    with _database(folder) as database:
        database.execute("BEGIN")
        for wanted in keys:
            for png, checksum in database.execute("SELECT png, checksum FROM images WHERE key = ?", [wanted]):
                if isinstance(png, bytes) and checksum == _checksum(wanted, png):
                    found[wanted] = png
    return found


def save(folder: Path, images: Mapping[bytes, bytes], in_use: Collection[bytes]) -> None:
    with _database(folder) as database:
        rows = ((name, _checksum(name, png), png) for name, png in images.items())
        database.executemany("INSERT OR REPLACE INTO images VALUES (?, ?, ?)", rows)
        sizes = database.execute("SELECT key, length(png) FROM images").fetchall()
        if sum(size or 0 for _, size in sizes) > MOST_BYTES:
            unused = ([name] for name, _ in sizes if name not in in_use)
            database.executemany("DELETE FROM images WHERE key = ?", unused)
        database.commit()


def _checksum(key: bytes, png: bytes) -> int:
    return zlib.crc32(png, zlib.crc32(key))


@contextlib.contextmanager
def _database(folder: Path) -> Iterator[sqlite3.Connection]:
    """A failure ends the block quietly. Where the file cannot be opened, a database in memory stands in."""
    path = folder / _FILE
    try:
        database = _connect(path)
    except (OSError, sqlite3.Error, ValueError) as error:
        _discard_if_damaged(path, error)
        database = _connect(None)
    try:
        with contextlib.closing(database):
            yield database
    except (sqlite3.Error, ValueError) as error:
        _discard_if_damaged(path, error)


def _connect(path: Path | None) -> sqlite3.Connection:
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path or ":memory:", timeout=3)
    try:
        # Every row has a checksum, so there is no need to wait for the disk.
        database.execute("PRAGMA synchronous = OFF")
        database.execute("CREATE TABLE IF NOT EXISTS images (key BLOB PRIMARY KEY, checksum INT, png BLOB)")
    except BaseException:
        database.close()
        raise
    return database


def _discard_if_damaged(path: Path, error: Exception) -> None:
    if getattr(error, "sqlite_errorcode", 0) & 0xFF not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        with contextlib.suppress(OSError):
            path.unlink()


@functools.cache
def _code(module: str) -> bytes:
    """A digest of all but its own values that decides how a drawing from `module` looks."""
    file = getattr(sys.modules.get(module), "__file__", None)
    own = Path(file).read_bytes() if file and Path(file).is_file() else b""
    return hashlib.sha256(_shared_code() + own).digest()


@functools.cache
def _shared_code() -> bytes:
    import importlib.metadata

    digest = hashlib.sha256(__version__.encode())
    for library in ("pillow", "resvg-py", "shapely"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            digest.update(importlib.metadata.version(library).encode())
    for pattern in ("art/**/*.py", "art/**/*.ttf", "board/**/*.py"):
        for path in sorted(_PACKAGE.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.digest()
