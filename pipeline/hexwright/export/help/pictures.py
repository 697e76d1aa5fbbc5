"""The pictures of the help pages, as files that lie beside them. Nothing is fetched."""

import hashlib
import io
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from hexwright.art import cache as drawings
from hexwright.documents.looks.typeset import Illustration, PdfCrop
from hexwright.findings import FindingError, Source
from hexwright.formats.images import read_image, read_pixels
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.text import read_bytes
from hexwright.limits import FILE_BYTES
from hexwright.model.document import Document

# Twice the width of a page's text, for screens of high density.
_MOST_PIXELS_ACROSS = 1600
_JPEG_QUALITY = 85


class HelpPicture(NamedTuple):
    file: str  # empty if it cannot be shown
    description: str
    width: int | None


class HelpAlbum:
    """`files` holds each picture once, however often it is shown."""

    def __init__(self, cache: Path | None) -> None:
        self.files: dict[str, bytes] = {}
        self._cache = cache

    def add(self, document: Document, pictures: list[Illustration]) -> dict[Illustration, HelpPicture]:
        crops = self._draw([picture.content for picture in pictures if isinstance(picture.content, PdfCrop)])
        added = {}
        for picture in dict.fromkeys(pictures):
            try:
                match picture.content:
                    case PdfCrop() as crop:
                        file = self._store(crops[crop], "jpg")
                    case str(address):
                        file = self._store(*_prepare(_open_address(address, document), document))
                    case bytes(content):
                        file = self._store(*_prepare(content, document))
            except (FindingError, OSError, ValueError):
                file = ""
            added[picture] = HelpPicture(file, picture.description, picture.width)
        return added

    def _store(self, content: bytes, ending: str) -> str:
        name = f"picture-{hashlib.sha256(content).hexdigest()[:12]}.{ending}"
        self.files[name] = content
        return name

    def _draw(self, crops: list[PdfCrop]) -> dict[PdfCrop, bytes]:
        if not crops:
            return {}
        from hexwright.documents.looks.pdf import draw_crops

        keys = {crop: drawings.make_key(crop) for crop in crops}
        images = drawings.load_images(self._cache, keys.values()) if self._cache else {}
        if missing := [crop for crop, key in keys.items() if key not in images]:
            drawn = dict(zip(map(keys.__getitem__, missing), draw_crops(missing), strict=True))
            images |= drawn
            if self._cache:
                drawings.save_images(self._cache, drawn, in_use=images)
        return {crop: images[key] for crop, key in keys.items()}


def _open_address(address: str, document: Document) -> bytes:
    """What a picture's address holds. Raises ValueError unless it is in the address or in the game."""
    parts = urlsplit(address)
    if parts.scheme == "data":
        from urllib.request import DataHandler, Request

        with DataHandler().data_open(Request(address)) as response:
            return bytes(response.read())
    if parts.scheme or parts.netloc or document.origin is None:
        raise ValueError(address)
    path = document.origin.path
    file = path.parent / SourceFiles(path.parent).require(unquote(parts.path), Source(path.name))
    # A rulebook is often somebody else's, and must not bring the maker's other files into the module.
    steps = PurePosixPath(document.file).parts
    folder = path.parent if ".." in steps else path.absolute().parents[len(steps) - 1]
    if not file.resolve().is_relative_to(folder.resolve()):
        raise ValueError(address)
    return read_bytes(file, address, FILE_BYTES)


def _prepare(content: bytes, document: Document) -> tuple[bytes, str]:
    """An image that is fit for a page, and its file's ending. An SVG is drawn, and a large image shrunk."""
    at = Source(document.file)
    picture = read_image(content, at)
    if picture.kind != "svg" and picture.width <= _MOST_PIXELS_ACROSS:
        return picture.data, picture.kind
    image = read_pixels(content, at)
    image.thumbnail((_MOST_PIXELS_ACROSS, image.height))
    file = io.BytesIO()
    if picture.kind == "jpg":
        image.save(file, "JPEG", quality=_JPEG_QUALITY)
        return file.getvalue(), "jpg"
    image.save(file, "PNG")
    return file.getvalue(), "png"
