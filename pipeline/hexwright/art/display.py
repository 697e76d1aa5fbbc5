"""A board of labelled boxes, for pieces that are off the map."""

from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from hexwright.art.canvas import Rect, encode_png, fill, outline
from hexwright.art.colors import choose_ink, shade, tint, to_rgb
from hexwright.art.lettering import fit, write

# Boxes belong below the title, and pieces below a box's label.
TITLE_HEIGHT = 56
LABEL_HEIGHT = 28

_BOARD = (226, 219, 200)
_BANNER = (48, 55, 62)
_BRASS = (190, 160, 92)

# In pixels.
_TALLEST_BANNER = TITLE_HEIGHT - 10
_LOWEST_BANNER = 13  # a lower one has no room for letters
_GAP_BELOW_BANNER = 6
_BRASS_RULE = 3
_TITLE_INDENT = 18
_LABEL_INDENT = 10
_BOX_BORDER = 2
_BOX_RADIUS = 7


class DisplayBox(NamedTuple):
    """`x` and `y` are its top left corner."""

    x: int
    y: int
    width: int
    height: int
    label: str
    color: str


@dataclass(frozen=True)
class Display:
    width: int
    height: int
    title: str
    boxes: tuple[DisplayBox, ...]

    def png(self) -> bytes:
        image = Image.new("RGB", (self.width, self.height), _BOARD)
        outline(image, Rect(0, 0, self.width, self.height), _BANNER, radius=0, thickness=2)
        room_above_boxes = [box.y - _GAP_BELOW_BANNER for box in self.boxes]
        banner_height = min([_TALLEST_BANNER, *room_above_boxes])
        if self.title.strip() and banner_height >= _LOWEST_BANNER:
            _draw_banner(image, self.title, banner_height)
        for box in self.boxes:
            _draw_box(image, box)
        return encode_png(image)


def _draw_banner(image: Image.Image, title: str, height: int) -> None:
    fill(image, Rect(0, 0, image.width, height), _BRASS)
    banner = Rect(0, 0, image.width, height - _BRASS_RULE)
    fill(image, banner, _BANNER)
    area = banner.inset(across=_TITLE_INDENT, down=2)
    text = fit(title, area.width, area.height, cap=height * 0.38)
    # At the left, where the window opens on a wide board.
    write(image, text, area, tint(_BOARD, 0.7), left=True)


def _draw_box(image: Image.Image, box: DisplayBox) -> None:
    color = to_rgb(box.color)
    area = Rect(box.x, box.y, box.width, box.height)
    shadow = area._replace(x=box.x + 1, y=box.y + 2)
    fill(image, shadow, shade(_BOARD, 0.16), _BOX_RADIUS)
    fill(image, area, color, _BOX_RADIUS)

    label_height = min(LABEL_HEIGHT, box.height // 2) if box.label.strip() else _BOX_BORDER
    tray = area.inset(_BOX_BORDER)._replace(
        y=box.y + label_height, height=box.height - label_height - _BOX_BORDER
    )
    fill(image, tray, tint(color, 0.84), _BOX_RADIUS - _BOX_BORDER)
    outline(image, area, shade(color, 0.45), _BOX_RADIUS, thickness=1)

    strip = area.inset(across=_LABEL_INDENT, down=3)._replace(height=label_height - 5)
    write(image, fit(box.label, strip.width, strip.height, cap=12), strip, choose_ink(color), left=True)
