"""The images that a game names, each read once."""

from hexwright.findings import Source, define_check
from hexwright.limits import FILE_BYTES
from hexwright.model.game import Picture
from hexwright.read.folder import Folder
from hexwright.read.text import read_bytes

MISSING_IMAGE = define_check(
    "missing-image",
    "error",
    """An image is named that is not there.

    A game's images are looked for beside the file that names them, in the game's folder, and in `images`
    within it. In a module, VASSAL looks in the archive's `images` folder, minds the letter case, and
    complains only when a piece that uses the image is drawn.""",
)


class Pictures:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._read: dict[str, Picture | None] = {}

    def get(self, written: str | None, at: Source) -> Picture | None:
        """None if no image is named, or once what is wrong with it is reported."""
        name = written and self._folder.locate(written, at, MISSING_IMAGE, also_in=("", "images"))
        if not name:
            return None
        if name not in self._read:
            from hexwright.read.images import read_image

            self._read[name] = self._folder.read(
                name, lambda path: read_image(read_bytes(path, name, FILE_BYTES), Source(name))
            )
        return self._read[name]
