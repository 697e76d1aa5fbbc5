"""Telling that a PNG is whole, without the cost of having Pillow decode thousands of counters."""

import struct
import zlib

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.limits import PIXELS

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
# Of a large map only the first rows are unpacked. Its checksums vouch for the rest.
_ENOUGH = 1 << 22


def sound_png_size(data: bytes, at: Source) -> tuple[int, int] | None:
    """None for anything doubtful or unusual, which is then Pillow's to judge."""
    if not data.startswith(_START) or len(data) < 57:
        return None
    width, height, depth, color, *methods = struct.unpack_from(">IIBBBBB", data, len(_START))
    chunks = _chunks(data)
    usual = depth == 8 and color in _CHANNELS and not any(methods) and 0 < width * height <= PIXELS.most
    if not usual or b"IEND" not in chunks or b"eXIf" in chunks or (color == 3 and b"PLTE" not in chunks):
        return None
    packed = b"".join(chunks.get(b"IDAT", ()))
    if not _inflates_to(packed, min(_ENOUGH, height * (1 + width * _CHANNELS[color]))):
        # Pillow would fill in what is lacking, but the engine does not.
        raise FindingError(malformed_file("this image is damaged or cut short", at))
    return width, height


def _chunks(data: bytes) -> dict[bytes, list[bytes]]:
    """Those before the first whose checksum is wrong."""
    chunks: dict[bytes, list[bytes]] = {}
    start = 8
    while start + 12 <= len(data):
        end = start + 8 + int.from_bytes(data[start : start + 4])
        if zlib.crc32(data[start + 4 : end]).to_bytes(4) != data[end : end + 4]:
            break
        chunks.setdefault(data[start + 4 : start + 8], []).append(data[start + 8 : end])
        start = end + 4
    return chunks


def _inflates_to(packed: bytes, length: int) -> bool:
    try:
        return len(zlib.decompressobj().decompress(packed, length)) == length
    except zlib.error:
        return False
