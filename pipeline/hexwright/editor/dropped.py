"""Files that the user drops on the page. Their names are only ever hints for `Draft.add_file`."""

from pathlib import PurePosixPath

from hexwright.editor.actions import Request
from hexwright.editor.sources.draft import Draft
from hexwright.findings import Source
from hexwright.formats.images import read_image
from hexwright.formats.pdf_pages import PdfPageChoice, read_page
from hexwright.formats.picture import Picture
from hexwright.limits import FILE_BYTES


class DroppedFile(Request):
    name: str
    content: bytes

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem


class DroppedPicture(DroppedFile):
    page: int | None = None  # of a PDF that has several

    @property
    def stem(self) -> str:
        return f"{super().stem}-p{self.page}" if self.page else super().stem

    def read(self) -> Picture:
        """Raises FindingError if it is too large, or no picture."""
        at = Source(self.name)
        FILE_BYTES.enforce(len(self.content), at)
        if self.name.lower().endswith(".pdf"):
            return read_page(self.content, PdfPageChoice(self.page), at)
        return read_image(self.content, at)


def keep_picture(draft: Draft, stem: str, picture: Picture, folder: str = "") -> str:
    """The name of the picture's file in the game's folder. It is added unless it lies there already."""
    return keep_file(draft, f"{stem}.{picture.kind}", picture.data, folder)


def keep_file(draft: Draft, wanted: str, content: bytes, folder: str = "") -> str:
    """The name of a file with these contents. One dragged from the game's own folder is not copied."""
    for path in sorted((draft.root / folder).glob("*")):
        if path.name == wanted and path.is_file() and not path.is_symlink() and path.read_bytes() == content:
            return path.relative_to(draft.root).as_posix()
    return draft.add_file(wanted, content, folder)
