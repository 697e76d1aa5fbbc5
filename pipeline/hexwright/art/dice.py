"""The face of a die that has words or pictures."""

import hashlib
from dataclasses import dataclass

from PIL import Image, ImageOps

from hexwright.art.canvas import Rect, cut_out, encode_png
from hexwright.art.lettering import write_label
from hexwright.findings import Source
from hexwright.formats.images import read_pixels

# With the gap that parts it from the next die.
DIE_PITCH = 84
_PIXELS, _MARGIN = 76, 6
_IVORY, _INK = (251, 248, 238), (43, 51, 59)


@dataclass(frozen=True, repr=False)
class DieSide:
    text: str
    picture: bytes = b""

    def __repr__(self) -> str:
        return f"DieSide({self.text!r}, {hashlib.sha256(self.picture).hexdigest()})"

    def png(self) -> bytes:
        die = Image.new("RGB", (_PIXELS, _PIXELS), _IVORY)
        inside = Rect(0, 0, _PIXELS, _PIXELS).inset(_MARGIN)
        if self.picture:
            picture = read_pixels(self.picture, Source("image")).convert("RGBA")
            picture = ImageOps.pad(picture, (inside.width, inside.height), Image.Resampling.LANCZOS)
            die.paste(picture, inside.corner, picture)
        else:
            write_label(die, self.text, inside, _INK, cap=_PIXELS / 3)
        image = Image.new("RGBA", (DIE_PITCH, DIE_PITCH))
        image.paste(cut_out(die, radius=12, bevel=2), ((DIE_PITCH - _PIXELS) // 2,) * 2)
        return encode_png(image)
