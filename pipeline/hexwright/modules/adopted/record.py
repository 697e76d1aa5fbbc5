"""What a built module carries of how it was built: its build file, and the checksums of its other files.

The record follows the digest in the stamp, packed, since VASSAL's editor keeps that entry as it is.
"""

import base64
import json
import zlib
from collections.abc import Mapping

from hexwright.limits import ENTRY_BYTES
from hexwright.modules.stamp import digest_checksums, list_checksums
from hexwright.vassal.archive import STAMP
from hexwright.vassal.module import BUILD_FILES

# Every build pays for this, and the usual level takes three times as long to save a quarter.
_QUICK_PACKING = 3
_PART_END = b"\0"


def add_stamp(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files and a stamp: their digest, by which an edit shows, and the record, by which it is told."""
    build_file = next(files[name] for name in BUILD_FILES if name in files)
    checksums = list_checksums(files)
    record = zlib.compress(json.dumps(checksums).encode() + _PART_END + build_file, _QUICK_PACKING)
    return {**files, STAMP: digest_checksums(checksums) + b"\n" + base64.b64encode(record) + b"\n"}


def read_record(files: Mapping[str, bytes]) -> tuple[bytes, dict[str, int]] | None:
    """The build file and the checksums as they were built. None if there is no sound record."""
    _digest, _, packed = files.get(STAMP, b"").partition(b"\n")
    try:
        record = zlib.decompressobj().decompress(base64.b64decode(packed), ENTRY_BYTES.most)
        listed, _, build_file = record.partition(_PART_END)
        return build_file, {str(name): int(checksum) for name, checksum in json.loads(listed).items()}
    except (ValueError, TypeError, AttributeError, RecursionError, zlib.error):
        return None
