"""Counters, blocks and markers. A colour is a CSS name or `#rrggbb`."""

from dataclasses import dataclass

from PIL import Image

from hexwright.art.canvas import Rect, cut_out, encode_png, fill, make_disc, outline
from hexwright.art.colors import RGB, WHITE, choose_ink, measure_contrast, mix, shade, tint, to_rgb
from hexwright.art.face import draw_unit, lay_out
from hexwright.art.lettering import SMALL_CAP, TINY_CAP, fit, write, write_label

# As shares of a piece's width. The size of text is the height of its capitals.
_CORNER_RADIUS = 0.07
_COUNTER_SIDE_MARGIN = 0.062
_COUNTER_TOP_MARGIN = 0.08
_BAND_ABOVE_FACTORS = 0.03
_STEP_PIP = 0.075
_STEP_PIP_MARGIN = 0.06
_STEP_NUMBER_TEXT = 0.12
_BLOCK_RIM = 0.08
_BLOCK_RIM_WITH_STEPS = 0.16
_BLOCK_BEVEL = 0.045
_STICKER_RADIUS = 0.035
_STICKER_SIDE_MARGIN = 0.02
_STICKER_TOP_MARGIN = 0.035
_MARKER_RULE_MARGIN = 0.06
_MARKER_SIDE_MARGIN = 0.1
_MARKER_TOP_MARGIN = 0.13
_MARKER_ROW_GAP = 0.09
_MARKER_NAME_TEXT = 0.19
_MARKER_INITIALS_TEXT = 0.4
_MARKER_VALUE_TEXT = 0.3
_MARKER_REMARK_TEXT = 0.13

# As shares of the height of a block's edge, the strip of wood beside the sticker.
_BLOCK_STRENGTH_TEXT = 0.7
_BLOCK_PIP = 0.62
# As a share of a pip's diameter.
_BLOCK_PIP_GAP = 0.4

# More pips would not fit, so a number is written.
_MOST_COUNTER_PIPS, _MOST_BLOCK_PIPS = 4, 6
# A marker's name or text of up to so many characters, such as "OOS" or "+1", is written large.
_LONGEST_INITIALS, _LONGEST_VALUE = 3, 5
# On a counter that has no more contrast with white, a pale band would not show.
_PALE_CONTRAST = 1.7
_BLOCK_EDGES = 4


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
        return _finish(self.draw_flat())

    def draw_flat(self) -> Image.Image:
        pixels, ground = self.pixels, to_rgb(self.color)
        image = Image.new("RGB", (pixels, pixels), ground)
        area = Rect(0, 0, pixels, pixels).inset(
            across=max(2, round(pixels * _COUNTER_SIDE_MARGIN)),
            down=max(3, round(pixels * _COUNTER_TOP_MARGIN)),
        )
        factors = self.factors.strip()
        # A band needs a row of its own, even with no factors in it.
        stand_in = "reduced" if self.reduced else ""
        layout = lay_out(area, self.name, self.type, self.size, factors or stand_in)

        behind_factors = ground
        if self.reduced:
            behind_factors = _choose_band_color(ground)
            top = layout.factors_area.y - max(1, round(pixels * _BAND_ABOVE_FACTORS))
            fill(image, Rect(0, top, pixels, pixels - top), behind_factors)
        draw_unit(image, layout, self.type, self.size, ground, field=_choose_field_color(ground))
        if factors:
            write(image, layout.factors, layout.factors_area, choose_ink(behind_factors))
        if self.steps:
            steps_left, step_count = self.steps
            _draw_steps(image, layout.frame, steps_left, step_count, ground)
        return image


@dataclass(frozen=True)
class BlockFace:
    """A block with its sticker. `steps` go clockwise from the top: a number as pips, a string as it is."""

    pixels: int
    color: str
    name: str = ""
    type: str = ""
    size: str = ""
    factors: str = ""
    steps: tuple[int | str, ...] = ()

    def png(self) -> bytes:
        return _finish(self.draw_flat())

    def draw_flat(self) -> Image.Image:
        pixels, wood = self.pixels, to_rgb(self.color)
        paper = tint(wood, 0.8)
        image = Image.new("RGB", (pixels, pixels), wood)
        rim = max(7, round(pixels * _BLOCK_RIM_WITH_STEPS)) if self.steps else round(pixels * _BLOCK_RIM)
        sticker = Rect(0, 0, pixels, pixels).inset(rim)
        fill(image, sticker, paper, radius=round(pixels * _STICKER_RADIUS))

        area = sticker.inset(
            across=max(1, round(pixels * _STICKER_SIDE_MARGIN)),
            down=max(1, round(pixels * _STICKER_TOP_MARGIN)),
        )
        layout = lay_out(area, self.name, self.type, self.size, self.factors)
        draw_unit(image, layout, self.type, self.size, ground=paper, field=WHITE)
        write(image, layout.factors, layout.factors_area, choose_ink(paper))

        top_edge = Rect(rim, 1, sticker.width, rim - 1)
        # Each edge is turned to the top in its turn. After four, the block is upright again.
        for edge in range(_BLOCK_EDGES):
            if edge < len(self.steps):
                _draw_strength(image, self.steps[edge], top_edge, choose_ink(wood))
            image = image.transpose(Image.Transpose.ROTATE_90)
        return image


@dataclass(frozen=True)
class BlockBack:
    """Bare wood that looks the same however it is turned, so that it cannot give away a block's strength."""

    pixels: int
    color: str

    def png(self) -> bytes:
        pixels, wood = self.pixels, to_rgb(self.color)
        image = Image.new("RGB", (pixels, pixels), shade(wood, 0.6))
        whole, radius = Rect(0, 0, pixels, pixels), _measure_radius(pixels)
        bevel = 1 + max(1, round(pixels * _BLOCK_BEVEL))
        fill(image, whole.inset(1), shade(wood, 0.18), radius - 1)
        fill(image, whole.inset(bevel), mix(wood, WHITE, 0.16), radius // 2)
        fill(image, whole.inset(bevel + 1), wood, radius // 2)
        return encode_png(cut_out(image, radius))


@dataclass(frozen=True)
class Marker:
    """A name, with `text` below it, inside a thin rule."""

    pixels: int
    color: str
    name: str = ""
    text: str = ""

    def png(self) -> bytes:
        return _finish(self.draw_flat())

    def draw_flat(self) -> Image.Image:
        pixels, ground = self.pixels, to_rgb(self.color)
        image = Image.new("RGB", (pixels, pixels), ground)
        whole, ink = Rect(0, 0, pixels, pixels), choose_ink(ground)
        margin = max(2, round(pixels * _MARKER_RULE_MARGIN))
        rule_color = mix(ground, ink, 0.55)
        outline(
            image, whole.inset(margin), rule_color, radius=margin // 2 + 1, thickness=max(1, pixels // 70)
        )
        area = whole.inset(round(pixels * _MARKER_SIDE_MARGIN), round(pixels * _MARKER_TOP_MARGIN))
        self._write_words(image, area, ink)
        return image

    def _write_words(self, image: Image.Image, area: Rect, ink: RGB) -> None:
        """Write the name and the text, together in the middle. Short ones are written large."""
        pixels, has_name = self.pixels, bool(self.name.strip())
        least = TINY_CAP if pixels < 56 else SMALL_CAP

        is_value = len(self.text) <= _LONGEST_VALUE
        text_cap = pixels * (_MARKER_VALUE_TEXT if is_value else _MARKER_REMARK_TEXT)
        text_room = area.height // 2 if has_name else area.height
        text = fit(self.text, area.width, text_room, text_cap, least=least, bold=is_value)

        gap = round(pixels * _MARKER_ROW_GAP) if text.lines and has_name else 0
        is_initials = len(self.name) <= _LONGEST_INITIALS and not text.lines
        name_cap = pixels * (_MARKER_INITIALS_TEXT if is_initials else _MARKER_NAME_TEXT)
        name = fit(self.name, area.width, area.height - text.height - gap, name_cap, least=least)

        top = (pixels - name.height - gap - text.height) // 2
        write(image, name, area._replace(y=top, height=name.height), ink)
        write(image, text, area._replace(y=top + name.height + gap, height=text.height), ink)


@dataclass(frozen=True)
class Blank:
    """A wholly transparent image."""

    width: int
    height: int

    def png(self) -> bytes:
        return encode_png(Image.new("RGBA", (self.width, self.height)))


def _measure_radius(pixels: int) -> int:
    return max(2, round(pixels * _CORNER_RADIUS))


def _finish(face: Image.Image) -> bytes:
    """The face as a PNG of a piece, with round corners and a lit edge."""
    return encode_png(cut_out(face, _measure_radius(face.width), bevel=max(1, round(face.width / 60))))


def _choose_band_color(ground: RGB) -> RGB:
    if measure_contrast(ground, WHITE) > _PALE_CONTRAST:
        return tint(ground, 0.88)
    return shade(ground, 0.7)


def _choose_field_color(ground: RGB) -> RGB:
    """The colour inside the symbol's frame."""
    is_dark = choose_ink(ground) == WHITE
    return tint(ground, 0.84 if is_dark else 0.7)


def _draw_steps(image: Image.Image, frame: Rect, steps_left: int, step_count: int, ground: RGB) -> None:
    """Draw a column of pips beside the symbol, hollow for each step lost."""
    pixels, ink = image.width, choose_ink(ground)
    pip = max(4, round(pixels * _STEP_PIP))
    middle = frame.y + frame.height // 2 if frame.height else pixels // 2
    x = pixels - pip - max(2, round(pixels * _STEP_PIP_MARGIN))
    if step_count > _MOST_COUNTER_PIPS:
        area = Rect(x - pip // 2, middle - pip, 2 * pip, 2 * pip)
        write_label(image, str(steps_left), area, ink, cap=pixels * _STEP_NUMBER_TEXT, least=TINY_CAP)
        return
    gap = ring = max(1, pip // 6)
    pitch = pip + gap
    top = middle - (step_count * pitch - 1) // 2
    for step in range(step_count):
        y = top + step * pitch
        image.paste(ink, (x, y), make_disc(pip))
        if step < step_count - steps_left:
            image.paste(ground, (x + ring, y + ring), make_disc(pip - 2 * ring))


def _draw_strength(image: Image.Image, strength: int | str, edge: Rect, ink: RGB) -> None:
    """Draw a row of pips along a block's edge, or write what pips cannot show."""
    if isinstance(strength, str) or not 0 < strength <= _MOST_BLOCK_PIPS:
        write_label(image, str(strength), edge, ink, cap=edge.height * _BLOCK_STRENGTH_TEXT, least=TINY_CAP)
        return
    # On a short edge the pips shrink and close up, to leave a pixel between each and the next.
    widest_diameter = edge.width // strength - 1
    widest_pitch = (edge.width + 1) // strength
    diameter = max(2, min(round(edge.height * _BLOCK_PIP), widest_diameter))
    gap = max(1, round(diameter * _BLOCK_PIP_GAP))
    pitch = min(diameter + gap, widest_pitch)

    row_width = pitch * (strength - 1) + diameter
    left = edge.x + (edge.width - row_width) // 2
    top = edge.y + (edge.height - diameter + 1) // 2
    for step in range(strength):
        image.paste(ink, (left + step * pitch, top), make_disc(diameter))
