"""A board of labelled boxes, for pieces that are off the map."""

from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from hexwright.art.canvas import Area, encode, fill, outline, shade, tint
from hexwright.art.colors import ink, rgb
from hexwright.art.lettering import fit, write

# Boxes belong below the title, and pieces below a box's label.
TITLE_HEIGHT = 56
LABEL_HEIGHT = 28

_BOARD = (226, 219, 200)
_BANNER = (48, 55, 62)
_BRASS = (190, 160, 92)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    label: str
    color: str


@dataclass(frozen=True)
class Display:
    """Each box is (x, y, width, height, label, colour), from its top left corner."""

    width: int
    height: int
    title: str
    boxes: tuple[tuple[int, int, int, int, str, str], ...]

    def png(self) -> bytes:
        image = Image.new("RGB", (self.width, self.height), _BOARD)
        boxes = [Box(*box) for box in self.boxes]
        outline(image, Area(0, 0, self.width, self.height), _BANNER, 0, 2)
        banner = min([TITLE_HEIGHT - 10, *(box.y - 6 for box in boxes)])
        if self.title.strip() and banner > 12:
            fill(image, Area(0, 0, self.width, banner), _BRASS)
            fill(image, Area(0, 0, self.width, banner - 3), _BANNER)
            # At the left, where the window opens on a wide board.
            area = Area(18, 2, self.width - 36, banner - 7)
            title = fit(self.title, area.width, area.height, banner * 0.38)
            write(image, title, area, tint(_BOARD, 0.7), left=True)
        for box in boxes:
            _draw_box(image, box)
        return encode(image)


def _draw_box(image: Image.Image, box: Box) -> None:
    color, area = rgb(box.color), Area(*box[:4])
    fill(image, area._replace(x=box.x + 1, y=box.y + 2), shade(_BOARD, 0.16), 7)
    fill(image, area, color, 7)
    head = min(LABEL_HEIGHT, box.height // 2) if box.label.strip() else 2
    fill(image, Area(box.x + 2, box.y + head, box.width - 4, box.height - head - 2), tint(color, 0.84), 5)
    outline(image, area, shade(color, 0.45), 7, 1)
    strip = Area(box.x + 10, box.y + 3, box.width - 20, head - 5)
    write(image, fit(box.label, strip.width, strip.height, 12), strip, ink(color), left=True)
