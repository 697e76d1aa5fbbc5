"""Telling that a PNG is whole. Pillow accepts one that lacks rows of pixels, which the engine does not."""

import struct
import zlib
from typing import NamedTuple

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.limits import PIXELS

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HEADER_START = _SIGNATURE + b"\0\0\0\rIHDR"
_HEADER_FIELDS = struct.Struct(">IIBBBBB")
# A chunk is its length and its kind, its content, and a checksum of the kind and the content.
_CHUNK_HEAD = struct.Struct(">I4s")
_CHECKSUM_BYTES = 4
_CHANNELS_BY_COLOR_TYPE = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
_PALETTE_COLOR_TYPE = 3
# Of a large map only the first rows are unpacked. Its checksums vouch for the rest.
_MOST_BYTES_UNPACKED = 1 << 22


class _PngHeader(NamedTuple):
    width: int
    height: int
    bit_depth: int
    color_type: int
    compression: int
    filtering: int
    interlacing: int

    def is_ordinary(self) -> bool:
        """Whether it has 8 bits to a channel, is not interlaced, and is within the limit of pixels."""
        if self.bit_depth != 8 or self.color_type not in _CHANNELS_BY_COLOR_TYPE:
            return False
        if self.compression or self.filtering or self.interlacing:
            return False
        return 0 < self.width * self.height <= PIXELS.most


def measure_plain_png(data: bytes, at: Source) -> tuple[int, int] | None:
    """The size of an ordinary, whole PNG. None for anything else, which is then Pillow's to judge.

    Raises FindingError if its chunks are sound but hold too few pixels.
    """
    chunks = _read_chunks(data) if data.startswith(_HEADER_START) else {}
    # Without IEND it is damaged or no PNG, and EXIF data may say that it is turned.
    if b"IEND" not in chunks or b"eXIf" in chunks:
        return None
    header = _PngHeader(*_HEADER_FIELDS.unpack_from(data, len(_HEADER_START)))
    if not header.is_ordinary() or (header.color_type == _PALETTE_COLOR_TYPE and b"PLTE" not in chunks):
        return None
    # Each row starts with a byte that names its filter.
    row_bytes = 1 + header.width * _CHANNELS_BY_COLOR_TYPE[header.color_type]
    packed_pixels = b"".join(chunks.get(b"IDAT", ()))
    if not _inflates_to(packed_pixels, min(_MOST_BYTES_UNPACKED, header.height * row_bytes)):
        raise FindingError(malformed_file("this image is damaged or cut short", at))
    return header.width, header.height


def _read_chunks(data: bytes) -> dict[bytes, list[bytes]]:
    """The contents of the chunks by their kinds, up to the first whose checksum is wrong."""
    chunks: dict[bytes, list[bytes]] = {}
    start = len(_SIGNATURE)
    while start + _CHUNK_HEAD.size <= len(data):
        length, kind = _CHUNK_HEAD.unpack_from(data, start)
        content_start = start + _CHUNK_HEAD.size
        content_end = content_start + length
        content = data[content_start:content_end]
        start = content_end + _CHECKSUM_BYTES
        if zlib.crc32(content, zlib.crc32(kind)).to_bytes(_CHECKSUM_BYTES) != data[content_end:start]:
            break
        chunks.setdefault(kind, []).append(content)
    return chunks


def _inflates_to(packed: bytes, length: int) -> bool:
    """Whether the data unpacks to at least `length` bytes. No more than that is unpacked."""
    try:
        return len(zlib.decompressobj().decompress(packed, length)) == length
    except zlib.error:
        return False
