"""The ways in which VASSAL has kept the text of a saved game from prying players."""

import binascii
import functools
import lzma

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.limits import ENTRY_BYTES

# After either of these marks comes a key, and then each byte XOR the key: in hexadecimal, or as it is.
_HEX_MARK, _BINARY_MARK = b"!VCSK", b"VOBS"
_XZ_MARK = b"\xfd7zXZ\0"
# The engine picks a key at random. Ours is fixed, so that builds are reproducible.
_KEY = 0xA5
HEADER = b"%s%02x" % (_HEX_MARK, _KEY)


def obfuscate_part(text: str) -> bytes:
    """Some text of a save as it stands after HEADER. Parts can be joined as they are."""
    return binascii.hexlify(_xor(text.encode("utf-8", "surrogateescape"), _KEY))


def deobfuscate(data: bytes, at: Source) -> str:
    """The text of a save, which may be obfuscated, packed, both in either order, or neither."""
    try:
        data = _unpack_if_xz(_undo_xor(_unpack_if_xz(data, at)), at)
    except (ValueError, IndexError, lzma.LZMAError):
        raise FindingError(malformed_file("the saved game is damaged or cut short", at)) from None
    # Old versions wrote the platform's encoding; such bytes are kept as they are.
    return data.decode("utf-8", "surrogateescape")


def _undo_xor(data: bytes) -> bytes:
    """The data without its obfuscation, or as it is if it has neither mark."""
    if data.startswith(_HEX_MARK):
        key = int(data[len(_HEX_MARK) : len(HEADER)], 16) % 256
        return _xor(binascii.unhexlify(data[len(HEADER) :].rstrip()), key)
    if data.startswith(_BINARY_MARK):
        key = data[len(_BINARY_MARK)]
        return _xor(data[len(_BINARY_MARK) + 1 :], key)
    return data


def _unpack_if_xz(data: bytes, at: Source) -> bytes:
    """The data unpacked, or as it is if it is not XZ. Raises if it is cut short or too large."""
    if not data.startswith(_XZ_MARK):
        return data
    unpacker = lzma.LZMADecompressor(memlimit=ENTRY_BYTES.most)
    unpacked = unpacker.decompress(data, ENTRY_BYTES.most + 1)
    ENTRY_BYTES.enforce(len(unpacked), at)
    if not unpacker.eof:
        raise lzma.LZMAError
    return unpacked


def _xor(data: bytes, key: int) -> bytes:
    return data.translate(_make_xor_table(key))


@functools.cache
def _make_xor_table(key: int) -> bytes:
    return bytes(byte ^ key for byte in range(256))
