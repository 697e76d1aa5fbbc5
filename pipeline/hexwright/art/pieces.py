"""Counters, blocks and markers. A colour is a CSS name or `#rrggbb`."""

from dataclasses import dataclass

from PIL import Image

from hexwright.art.canvas import Area, cut_out, disc, encode, fill, outline, shade, tint
from hexwright.art.colors import RGB, WHITE, contrast, ink, mix, rgb
from hexwright.art.face import draw_unit, field_color, lay_out
from hexwright.art.lettering import fit, label, write

_MOST_PIPS = 6


@dataclass(frozen=True)
class Counter:
    """One side of a unit. `reduced` puts a band behind the factors; `steps` is (left, of)."""

    pixels: int
    color: str
    name: str = ""
    type: str = ""
    size: str = ""
    factors: str = ""
    reduced: bool = False
    steps: tuple[int, int] | None = None

    def png(self) -> bytes:
        pixels, ground = self.pixels, rgb(self.color)
        image = Image.new("RGB", (pixels, pixels), ground)
        area = Area(0, 0, pixels, pixels).inset(max(2, round(pixels * 0.062)), max(3, round(pixels * 0.08)))
        # A band needs a row of its own, even with no factors in it.
        factors = self.factors.strip() or ("reduced" if self.reduced else "")
        layout = lay_out(area, self.name, self.type, self.size, factors)
        behind = ground
        if self.reduced:
            behind = tint(ground, 0.88) if contrast(ground, WHITE) > 1.7 else shade(ground, 0.7)
            top = layout.factors_area.y - max(1, round(pixels * 0.03))
            fill(image, Area(0, top, pixels, pixels - top), behind)
        draw_unit(image, layout, self.type, self.size, ground, field_color(ground))
        if self.factors.strip():
            write(image, layout.factors, layout.factors_area, ink(behind))
        if self.steps:
            _draw_steps(image, layout.frame, *self.steps, ground)
        return encode(_die_cut(image))


@dataclass(frozen=True)
class Block:
    """A block's label. `steps` go clockwise from the top edge: a number as pips, a string as it is."""

    pixels: int
    color: str
    name: str = ""
    type: str = ""
    size: str = ""
    factors: str = ""
    steps: tuple[int | str, ...] = ()

    def png(self) -> bytes:
        pixels, wood = self.pixels, rgb(self.color)
        paper = tint(wood, 0.8)
        image = Image.new("RGB", (pixels, pixels), wood)
        rim = max(7, round(pixels * 0.16)) if self.steps else round(pixels * 0.08)
        sticker = Area(0, 0, pixels, pixels).inset(rim, rim)
        fill(image, sticker, paper, round(pixels * 0.035))
        area = sticker.inset(max(1, round(pixels * 0.02)), max(1, round(pixels * 0.035)))
        layout = lay_out(area, self.name, self.type, self.size, self.factors)
        draw_unit(image, layout, self.type, self.size, paper, WHITE)
        write(image, layout.factors, layout.factors_area, ink(paper))
        for strength in (*self.steps, "", "", "", "")[:4]:
            _draw_strength(image, strength, Area(rim, 1, sticker.width, rim - 1), ink(wood))
            image = image.transpose(Image.Transpose.ROTATE_90)
        return encode(_die_cut(image))


@dataclass(frozen=True)
class BlockBack:
    """Looks the same however it is turned, so that it cannot give away a block's strength."""

    pixels: int
    color: str

    def png(self) -> bytes:
        pixels, wood = self.pixels, rgb(self.color)
        image = Image.new("RGB", (pixels, pixels), shade(wood, 0.6))
        whole, radius = Area(0, 0, pixels, pixels), _radius(pixels)
        bevel = 1 + max(1, round(pixels * 0.045))
        fill(image, whole.inset(1, 1), shade(wood, 0.18), radius - 1)
        fill(image, whole.inset(bevel, bevel), mix(wood, WHITE, 0.16), radius // 2)
        fill(image, whole.inset(bevel + 1, bevel + 1), wood, radius // 2)
        return encode(cut_out(image, radius, 0))


@dataclass(frozen=True)
class Marker:
    pixels: int
    color: str
    name: str = ""
    text: str = ""

    def png(self) -> bytes:
        pixels, ground = self.pixels, rgb(self.color)
        image = Image.new("RGB", (pixels, pixels), ground)
        whole, margin = Area(0, 0, pixels, pixels), max(2, round(pixels * 0.06))
        rule = mix(ground, ink(ground), 0.55)
        outline(image, whole.inset(margin, margin), rule, margin // 2 + 1, max(1, pixels // 70))
        area = whole.inset(round(pixels * 0.1), round(pixels * 0.13))
        least = 5 if pixels < 56 else 6
        short = len(self.text) <= 5
        share = area.height // 2 if self.name.strip() else area.height
        text = fit(self.text, area.width, share, pixels * (0.3 if short else 0.13), least=least, bold=short)
        gap = round(pixels * 0.09) if text.lines and self.name.strip() else 0
        cap = pixels * (0.4 if len(self.name) <= 3 and not text.lines else 0.19)
        name = fit(self.name, area.width, area.height - text.height - gap, cap, least=least)
        top = (pixels - name.height - gap - text.height) // 2
        write(image, name, area._replace(y=top, height=name.height), ink(ground))
        write(image, text, area._replace(y=top + name.height + gap, height=text.height), ink(ground))
        return encode(_die_cut(image))


@dataclass(frozen=True)
class Blank:
    """Wholly transparent."""

    width: int
    height: int

    def png(self) -> bytes:
        return encode(Image.new("RGBA", (self.width, self.height)))


def _radius(pixels: int) -> int:
    return max(2, round(pixels * 0.07))


def _die_cut(image: Image.Image) -> Image.Image:
    return cut_out(image, _radius(image.width), max(1, round(image.width / 60)))


def _draw_steps(image: Image.Image, frame: Area, left: int, of: int, ground: RGB) -> None:
    """A column of pips beside the symbol, hollow for each step lost."""
    pixels, color = image.width, ink(ground)
    pip = max(4, round(pixels * 0.075))
    middle = frame.y + frame.height // 2 if frame.height else pixels // 2
    x = pixels - pip - max(2, round(pixels * 0.06))
    if of > 4:
        area = Area(x - pip // 2, middle - pip, 2 * pip, 2 * pip)
        label(image, str(left), area, color, pixels * 0.12, least=5)
        return
    pitch = pip + max(1, pip // 6)
    ring = max(1, pip // 6)
    for step in range(of):
        y = middle - (of * pitch - 1) // 2 + step * pitch
        image.paste(color, (x, y), disc(pip))
        if step < of - left:
            image.paste(ground, (x + ring, y + ring), disc(pip - 2 * ring))


def _draw_strength(image: Image.Image, strength: int | str, area: Area, color: RGB) -> None:
    if isinstance(strength, str) or not 0 < strength <= _MOST_PIPS:
        label(image, str(strength), area, color, area.height * 0.7, least=5)
        return
    pip = max(2, min(round(area.height * 0.62), area.width // strength - 1))
    pitch = min(pip + max(1, round(pip * 0.4)), (area.width + 1) // strength)
    start = area.x + (area.width - pitch * (strength - 1) - pip) // 2
    for step in range(strength):
        image.paste(color, (start + step * pitch, area.y + (area.height - pip + 1) // 2), disc(pip))
