"""File names that every platform allows."""

import re

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
# Leaves room within the 260 characters of a path on Windows.
_LONGEST_NAME = 60


def is_reserved(name: str) -> bool:
    """Whether Windows takes a file of this name for a device."""
    stem, _, _endings = name.partition(".")
    return bool(_WINDOWS_DEVICE.fullmatch(stem.strip()))


def make_file_name(text: str, otherwise: str = "game") -> str:
    """Text as a file name that every platform allows."""
    words = re.findall(r"[^\W_]+", text.lower())
    name = "-".join(words)[:_LONGEST_NAME].strip("-")
    if is_reserved(name):
        return f"{name}-{otherwise}"
    return name or otherwise
