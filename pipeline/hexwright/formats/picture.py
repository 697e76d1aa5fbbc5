"""An image, once it has been read."""

from typing import NamedTuple


class Picture(NamedTuple):
    """A user's image, known to decode. `data` is fit to embed, and `kind` is its file name's ending."""

    kind: str
    width: int
    height: int
    data: bytes
