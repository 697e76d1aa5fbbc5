"""The faces and backs of cards."""

from dataclasses import dataclass

from PIL import Image

from hexwright.art.canvas import Rect, cut_out, encode_png, fill, outline, render_elements
from hexwright.art.colors import RGB, choose_ink, mix, tint, to_css, to_rgb
from hexwright.art.lettering import fit, write, write_label

# As shares of a card's shorter side. The size of text is the height of its capitals.
_MARGIN = 0.045
_HEADING_HEIGHT = 0.2
_HEADING_TEXT = 0.075
_BODY_TEXT = 0.055
_FOOT_HEIGHT = 0.17
_LONE_TITLE_TEXT = 0.13
_BACK_TITLE_TEXT = 0.1

_PAPER_TINT = 0.92
_HEX_SIDES_ACROSS_BACK = 14
_HEX_RISE = 0.866  # half the height of a hex whose side is 1


@dataclass(frozen=True)
class CardFace:
    width: int
    height: int
    color: str
    title: str = ""
    text: str = ""
    footnote: str = ""

    def png(self) -> bytes:
        return _finish(self.draw_flat())

    def draw_flat(self) -> Image.Image:
        color = to_rgb(self.color)
        image = Image.new("RGB", (self.width, self.height), color)
        if self.text.strip():
            self._draw_heading_and_text(image, color)
        else:
            self._draw_lone_title(image, color)
        if self.footnote:
            self._draw_footnote(image, color)
        return image

    @property
    def _foot_height(self) -> int:
        return round(min(self.width, self.height) * _FOOT_HEIGHT) if self.footnote else 0

    def _draw_footnote(self, image: Image.Image, color: RGB) -> None:
        margin = _measure_margin(image)
        top = self.height - self._foot_height - margin // 2
        foot = Rect(margin * 2, top, self.width - margin * 4, self._foot_height)
        write_label(image, self.footnote, foot, choose_ink(color), cap=min(image.size) * _HEADING_TEXT)

    def _draw_lone_title(self, image: Image.Image, color: RGB) -> None:
        paper, margin = tint(color, _PAPER_TINT), _measure_margin(image)
        panel = Rect(0, 0, self.width, self.height - self._foot_height).inset(margin)
        fill(image, panel, paper, radius=margin // 2)
        cap = min(image.size) * _LONE_TITLE_TEXT
        write_label(image, self.title, panel.inset(margin), choose_ink(paper), cap)

    def _draw_heading_and_text(self, image: Image.Image, color: RGB) -> None:
        paper, margin = tint(color, _PAPER_TINT), _measure_margin(image)
        unit = min(image.size)
        heading_height = round(unit * _HEADING_HEIGHT) if self.title.strip() else 0
        heading = Rect(margin * 2, margin, self.width - margin * 4, heading_height - margin)
        write_label(image, self.title, heading, choose_ink(color), cap=unit * _HEADING_TEXT)

        panel_height = self.height - heading_height - self._foot_height
        panel = Rect(0, heading_height, self.width, panel_height).inset(margin)
        fill(image, panel, paper, radius=margin // 2)
        body = panel.inset(across=margin, down=round(margin * 1.4))
        text = fit(self.text, body.width, body.height, cap=max(8, unit * _BODY_TEXT), bold=False, prose=True)
        write(image, text, body._replace(height=text.height), choose_ink(paper), left=True)


@dataclass(frozen=True)
class CardBack:
    width: int
    height: int
    color: str
    title: str = ""

    def png(self) -> bytes:
        return _finish(self.draw_flat())

    def draw_flat(self) -> Image.Image:
        color = to_rgb(self.color)
        paper = tint(color, _PAPER_TINT)
        image = Image.new("RGB", (self.width, self.height), paper)
        unit, margin = min(image.size), _measure_margin(image)
        inside = Rect(0, 0, *image.size).inset(margin)
        fill(image, inside, color, radius=margin // 2)

        field = inside.inset(margin)
        line_color = mix(color, choose_ink(color), 0.28)
        hexes = _draw_honeycomb(field, side=max(4, unit / _HEX_SIDES_ACROSS_BACK), color=line_color)
        image.paste(hexes, field.corner, hexes)
        outline(image, field, line_color, radius=0, thickness=max(1, unit // 100))

        if self.title.strip():
            title = fit(self.title, field.width - 4 * margin, field.height // 2, cap=unit * _BACK_TITLE_TEXT)
            plate = field.inset(across=margin, down=(field.height - title.height) // 2 - 2 * margin)
            fill(image, plate, paper, radius=margin // 2)
            outline(image, plate.inset(margin // 3), color, radius=margin // 3, thickness=1)
            write(image, title, plate.inset(across=margin, down=0), choose_ink(paper))
        return image


def _measure_margin(card: Image.Image) -> int:
    return max(2, round(min(card.size) * _MARGIN))


def _finish(card: Image.Image) -> bytes:
    """The card as a PNG, with round corners and a dark edge."""
    return encode_png(cut_out(card, radius=_measure_margin(card) + 2))


def _draw_honeycomb(area: Rect, side: float, color: RGB) -> Image.Image:
    """Lines of hexes that fill the area, with one hex in its middle."""
    rise = side * _HEX_RISE
    upper_half = f"l{side / 2} {-rise}h{side}l{side / 2} {rise}"
    spur = f"h{side}m{-side} 0"
    lower_half = f"l{-side / 2} {rise}h{-side}l{-side / 2} {-rise}"
    # A hex with its spur repeats every three sides across, and every two rises down.
    last_column = int(area.width / side / 6) + 1
    last_row = int(area.height / rise / 4) + 1
    data = ""
    for column in range(-last_column, last_column + 1):
        for row in range(-last_row, last_row + 1):
            data += f"M{(3 * column - 1) * side} {2 * row * rise}{upper_half}{spur}{lower_half}"
    view = (-area.width / 2, -area.height / 2, area.width, area.height)
    path = f'<path d="{data}" fill="none" stroke="{to_css(color)}" stroke-width="{side / 10}"/>'
    return render_elements(path, view, area.width, area.height)
