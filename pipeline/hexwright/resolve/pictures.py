"""The images that a game names, each read once."""

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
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
    """


class Pictures:
    def __init__(self, sources: SourceFiles) -> None:
        self._sources = sources
        self._read: dict[str, Picture | None] = {}

    def get(self, written: str | None, at: Source) -> Picture | None:
        """None if no image is named, or once what is wrong with it is reported."""
        name = written and self._sources.locate(written, at, missing_image, also_in=("", "images"))
        if not name:
            return None
        if name not in self._read:
            from hexwright.formats.images import read_image

            self._read[name] = self._sources.read(
                name, lambda path: read_image(read_bytes(path, name, FILE_BYTES), Source(name))
            )
        return self._read[name]
