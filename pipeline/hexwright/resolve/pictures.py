"""The images that a game names, each read once."""

from pathlib import Path, PurePosixPath

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.formats.images import find_doubts, read_image
from hexwright.formats.pdf_pages import PdfPageChoice, read_page, split_page
from hexwright.formats.picture import Picture
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.text import read_bytes
from hexwright.limits import FILE_BYTES


@check("missing-image", "error", Input.FILE)
def missing_image() -> None:
    """An image is named that is not there.

    A game's images are looked for beside the file that names them, in the game's folder, and in `images`
    within it. In a module, VASSAL looks in the archive's `images` folder, minds the letter case, and
    complains only when a piece that uses the image is drawn.

    Example:
        == images/fort.png (a picture of 60 by 60 pixels)
        == game.yaml
        units: [units.csv, forts.csv]
        == forts.csv
        id,image
      - fort,fort.jpg
      + fort,fort.png
    """


_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".bmp", ".tif", ".tiff", ".webp")
_IMAGE_FOLDERS = ("", "images")


def is_picture_file(name: str) -> bool:
    file, _ = split_page(name)
    return file != name or PurePosixPath(name).suffix.lower() in _SUFFIXES


class Pictures:
    """Reads images on demand, so that a file that many units share is read, and reported, once."""

    def __init__(self, sources: SourceFiles) -> None:
        self._sources = sources
        self._by_file: dict[tuple[str, PdfPageChoice | None], Picture | None] = {}
        self._doubts: set[str] = set()  # by fingerprint, since many images may lack one font

    def get(self, written: str | None, at: Source) -> Picture | None:
        """The image at a path. None if there is no path, or once what is wrong with the image is reported."""
        if not written:
            return None
        file, page = split_page(written)
        name = self._sources.locate(file, at, missing_image, also_in=_IMAGE_FOLDERS)
        if name is None:
            return None
        if (name, page) not in self._by_file:
            self._by_file[name, page] = self._sources.read(name, lambda path: self._read(path, name, page))
        return self._by_file[name, page]

    def _read(self, path: Path, name: str, page: PdfPageChoice | None) -> Picture:
        data, at = read_bytes(path, name, FILE_BYTES), Source(name)
        if page:
            return read_page(data, page, at)
        picture = read_image(data, at)
        for doubt in find_doubts(picture.data, at):
            if doubt.fingerprint not in self._doubts:
                self._doubts.add(doubt.fingerprint)
                self._sources.diagnostics.report(doubt)
        return picture
