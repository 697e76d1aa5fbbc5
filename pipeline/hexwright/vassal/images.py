"""A module's images: how the engine finds one by name, and how large it is."""

import io
import struct
import unicodedata
from collections.abc import Callable, Container

from lxml import etree

from hexwright.formats.svg import measure_svg
from hexwright.formats.xml import parse_markup
from hexwright.vassal.archive import Archive
from hexwright.vassal.java import round_half_up

FOLDER = "images/"
# The engine's own, which a module may use without holding them.
BUILT_IN = frozenset(
    """Edit16.gif Help16.gif Save16.gif SaveAs16.gif Splash.gif Splash.png StepForward16.gif Undo16.gif
    VASSAL-256x256.png black.jpg camera.gif chart.gif chess_clock.png connect.gif counter.gif die.gif
    disconnect.gif getMessages.gif globe_selected.gif globe_unselected.gif inventory.gif keyCommand.gif
    lockedRoom.gif map.gif mm-extension-active.png mm-extension-inactive.png mm-file.png mm-module.png
    mm-gamefolder-closed.png mm-gamefolder-open.png moved.gif notes.gif overview.gif playerAway.gif
    playerLooking.gif postMessage.gif recenter.gif status.gif thread.gif unmoved.gif zoom.png zoomIn.gif
    zoomIn.png zoomOut.gif zoomOut.png""".split()  # noqa: SIM905
)

# Each has a signature, and ends in the width and the height. Between is the start of a PNG's first chunk.
_PNG_HEADER = struct.Struct(">8s4x4sII")
_GIF_HEADER = struct.Struct("<6sHH")


def find_entry(name: str, entries: Container[str]) -> str | None:
    """The entry that the engine opens for a path, or None. Case matters."""
    for entry in (name, unicodedata.normalize("NFD", name), f"{name}.gif"):
        if entry in entries:
            return entry
    return None


def measure_image(archive: Archive, entry: str) -> tuple[int, int] | None:
    """The width and height in an image's header; None if the engine could not decode it.

    Both are 0 for an SVG that gives no size.
    """
    if entry.endswith(".svg"):
        return _measure_svg(archive[entry])
    # Nearly all counters are PNG or GIF. Pillow takes three times as long over each.
    head = archive.head(entry, _PNG_HEADER.size)
    if len(head) == _PNG_HEADER.size:
        signature, chunk, width, height = _PNG_HEADER.unpack(head)
        if signature == b"\x89PNG\r\n\x1a\n" and chunk == b"IHDR":
            return width, height
    if len(head) >= _GIF_HEADER.size:
        signature, width, height = _GIF_HEADER.unpack_from(head)
        if signature in (b"GIF87a", b"GIF89a"):
            return width, height
    return _measure_with_pillow(archive, entry, signature=head[:2])


def _measure_with_pillow(archive: Archive, entry: str, signature: bytes) -> tuple[int, int] | None:
    """The size of a JPEG, BMP or TIFF, told by its first two bytes. None for any other, or if damaged."""
    from PIL import BmpImagePlugin, ImageFile, JpegImagePlugin, TiffImagePlugin

    # Image.open would refuse the size of a large map, though no pixel is decoded here.
    readers: dict[bytes, Callable[[io.BytesIO], ImageFile.ImageFile]] = {
        b"\xff\xd8": JpegImagePlugin.JpegImageFile,
        b"BM": BmpImagePlugin.BmpImageFile,
        b"II": TiffImagePlugin.TiffImageFile,
        b"MM": TiffImagePlugin.TiffImageFile,
    }
    try:
        return readers[signature](io.BytesIO(archive[entry])).size
    except (KeyError, OSError, SyntaxError, ValueError):
        return None


def _measure_svg(data: bytes) -> tuple[int, int] | None:
    try:
        width, height = measure_svg(parse_markup(data, huge=True))
    except etree.XMLSyntaxError:
        return None
    # The engine takes one that gives only one of its sides to be square.
    return round_half_up(width or height), round_half_up(height or width)
