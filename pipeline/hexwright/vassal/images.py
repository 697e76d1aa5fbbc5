"""A module's images: how the engine finds one by name, and how large it is."""

import io
import re
import struct
import unicodedata
from collections.abc import Callable, Container

from hexwright.findings import FindingError, Source
from hexwright.vassal.archive import Archive, parse_xml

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
_PIXELS_PER = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "in": 96.0, "cm": 96 / 2.54, "mm": 96 / 25.4}


def find_entry(name: str, entries: Container[str]) -> str | None:
    """The entry that the engine opens for a path. Case matters."""
    return next((e for e in (name, unicodedata.normalize("NFD", name), f"{name}.gif") if e in entries), None)


def image_size(archive: Archive, entry: str) -> tuple[int, int] | None:
    """From its header. None if the engine could not decode it; (0, 0) for an SVG that states no size."""
    if entry.endswith(".svg"):
        return _svg_size(archive[entry])
    head = archive.head(entry, 24)
    if len(head) == 24 and head.startswith(b"\x89PNG\r\n\x1a\n") and head[12:16] == b"IHDR":
        return struct.unpack(">II", head[16:])
    if len(head) >= 10 and head.startswith((b"GIF87a", b"GIF89a")):
        return struct.unpack("<HH", head[6:10])
    from PIL import BmpImagePlugin, ImageFile, JpegImagePlugin, TiffImagePlugin

    # Image.open would refuse the size of a large map, though no pixel is decoded here.
    readers: dict[bytes, Callable[[io.BytesIO], ImageFile.ImageFile]] = {
        b"\xff\xd8": JpegImagePlugin.JpegImageFile,
        b"BM": BmpImagePlugin.BmpImageFile,
        b"II": TiffImagePlugin.TiffImageFile,
        b"MM": TiffImagePlugin.TiffImageFile,
    }
    try:
        return readers[head[:2]](io.BytesIO(archive[entry])).size
    except (KeyError, OSError, SyntaxError, ValueError):
        return None


def _svg_size(data: bytes) -> tuple[int, int] | None:
    try:
        root = parse_xml(data, Source(""), foreign=True)
    except FindingError:
        return None
    box = [_length(number) for number in root.get("viewBox", "").replace(",", " ").split()]
    box_width, box_height = box[2:] if len(box) == 4 else (0.0, 0.0)
    width, height = _length(root.get("width", "")), _length(root.get("height", ""))
    if box_width and box_height and bool(width) != bool(height):
        width, height = width or height * box_width / box_height, height or width * box_height / box_width
    return int((width or box_width or height) + 0.5), int((height or box_height or width) + 0.5)


def _length(text: str) -> float:
    match = re.fullmatch(r"\s*\+?(\d{0,9}\.?\d{1,30}(?:[eE][-+]?\d{1,2})?)\s*([a-z]*)\s*", text)
    return float(match[1]) * _PIXELS_PER.get(match[2], 0.0) if match else 0.0
