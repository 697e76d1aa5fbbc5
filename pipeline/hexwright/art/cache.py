"""Drawn images, each in a file that is named by a hash of its drawing. Whatever goes wrong only costs time.

A file starts with a checksum, so one that is damaged, or that another build is writing, counts as absent.
"""

import contextlib
import functools
import hashlib
import os
import sys
import time
import zlib
from collections.abc import Collection, Mapping
from pathlib import Path

from hexwright.formats.fonts import FontFile
from hexwright.version import __version__

# Past this, images that the present batch does not use are dropped.
MOST_BYTES = 300_000_000
# In seconds. Adding up thousands of files would slow every build after an edit.
MEASURING_INTERVAL = 60

_SUBFOLDER = "drawings"
# Only files with this ending are ever dropped, since the folder may be the user's own.
_ENDING = ".drawing"
_MEASURED_NOTE = "last-measured"
_CHECKSUM_BYTES = 4
_PACKAGE = Path(__file__).parent.parent


def make_key(drawing: object, fonts: tuple[FontFile, ...] = ()) -> str:
    """A file name that changes with the drawing's values, the maker's fonts, and the code that draws it."""
    kind = type(drawing)
    described = f"{kind.__module__}.{kind.__qualname__} {drawing!r} {fonts}".encode("utf-8", "surrogatepass")
    return hashlib.blake2b(_hash_code(kind.__module__) + described, digest_size=16).hexdigest() + _ENDING


def load_images(folder: Path, keys: Collection[str]) -> dict[str, bytes]:
    """Those of the images that are there, and whole."""
    subfolder = folder / _SUBFOLDER
    images = {}
    for key in keys:
        # Joining Paths would take longer than reading these small files.
        with contextlib.suppress(OSError), open(f"{subfolder}/{key}", "rb", buffering=0) as file:  # noqa: PTH123
            content = file.read()
            checksum, image = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
            if checksum == _make_checksum(key, image):
                images[key] = image
    return images


def save_images(folder: Path, images: Mapping[str, bytes], in_use: Collection[str]) -> None:
    """Store the images by their keys. If the cache is then too large, drop those that are not `in_use`."""
    subfolder = folder / _SUBFOLDER
    with contextlib.suppress(OSError):
        subfolder.mkdir(parents=True, exist_ok=True)
        for key, image in images.items():
            (subfolder / key).write_bytes(_make_checksum(key, image) + image)
    # Tried even if writing failed, since the disk may be full.
    with contextlib.suppress(OSError):
        _make_room(subfolder, in_use)


def _make_room(subfolder: Path, in_use: Collection[str]) -> None:
    """If the cache is too large, delete every image in it that is not `in_use`."""
    measured = subfolder / _MEASURED_NOTE
    if measured.exists() and 0 <= time.time() - measured.stat().st_mtime < MEASURING_INTERVAL:
        return
    # The disk may be full.
    with contextlib.suppress(OSError):
        measured.touch()
    files = [file for file in os.scandir(subfolder) if file.name.endswith(_ENDING)]
    if sum(file.stat().st_size for file in files) <= MOST_BYTES:
        return
    for file in files:
        if file.name not in in_use:
            Path(file).unlink()


def _make_checksum(key: str, image: bytes) -> bytes:
    return zlib.crc32(image, zlib.crc32(key.encode())).to_bytes(_CHECKSUM_BYTES)


@functools.cache
def _hash_code(module: str) -> bytes:
    """A digest of the code, fonts and libraries that decide how a drawing from `module` looks."""
    digest = hashlib.sha256(_hash_shared_code())
    file = getattr(sys.modules.get(module), "__file__", None)
    if file and Path(file).is_file():
        digest.update(Path(file).read_bytes())
    return digest.digest()


@functools.cache
def _hash_shared_code() -> bytes:
    import importlib.metadata

    digest = hashlib.sha256(__version__.encode())
    for library in ("pillow", "resvg-py", "shapely"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            digest.update(importlib.metadata.version(library).encode())
    for pattern in ("art/**/*.py", "art/**/*.ttf", "board/**/*.py"):
        for path in sorted(_PACKAGE.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.digest()
