"""The faces and backs of cards."""

from dataclasses import dataclass

from PIL import Image

from hexwright.art.canvas import Area, cut_out, encode, fill, outline, tint, vector
from hexwright.art.colors import css, ink, mix, rgb
from hexwright.art.lettering import fit, label, write


@dataclass(frozen=True)
class Card:
    width: int
    height: int
    color: str
    title: str = ""
    text: str = ""

    def png(self) -> bytes:
        color, unit = rgb(self.color), min(self.width, self.height)
        paper, margin = tint(color, 0.92), max(2, round(unit * 0.045))
        image = Image.new("RGB", (self.width, self.height), color)
        inside = Area(0, 0, self.width, self.height).inset(margin, margin)
        if not self.text.strip():
            fill(image, inside, paper, margin // 2)
            label(image, self.title, inside.inset(margin, margin), ink(paper), unit * 0.13)
            return encode(cut_out(image, margin + 2, 0))
        head = round(unit * 0.2) if self.title.strip() else 0
        title = Area(margin * 2, margin, self.width - margin * 4, head - margin)
        label(image, self.title, title, ink(color), unit * 0.075)
        panel = inside._replace(y=margin + head, height=inside.height - head)
        fill(image, panel, paper, margin // 2)
        body = panel.inset(margin, round(margin * 1.4))
        text = fit(self.text, body.width, body.height, max(8, unit * 0.055), bold=False, prose=True)
        write(image, text, body._replace(height=text.height), ink(paper), left=True)
        return encode(cut_out(image, margin + 2, 0))


@dataclass(frozen=True)
class CardBack:
    width: int
    height: int
    color: str
    title: str = ""

    def png(self) -> bytes:
        color, unit = rgb(self.color), min(self.width, self.height)
        paper, margin = tint(color, 0.92), max(2, round(unit * 0.045))
        image = Image.new("RGB", (self.width, self.height), paper)
        inside = Area(0, 0, self.width, self.height).inset(margin, margin)
        fill(image, inside, color, margin // 2)
        field, line = inside.inset(margin, margin), mix(color, ink(color), 0.28)
        hexes = _honeycomb(field, max(4, unit / 14), css(line))
        image.paste(hexes, field[:2], hexes)
        outline(image, field, line, 0, max(1, unit // 100))
        if self.title.strip():
            title = fit(self.title, field.width - 4 * margin, field.height // 2, unit * 0.1)
            plate = field.inset(margin, (field.height - title.height) // 2 - 2 * margin)
            fill(image, plate, paper, margin // 2)
            outline(image, plate.inset(margin // 3, margin // 3), color, margin // 3, 1)
            write(image, title, plate.inset(margin, 0), ink(paper))
        return encode(cut_out(image, margin + 2, 0))


def _honeycomb(area: Area, side: float, color: str) -> Image.Image:
    rise = side * 0.866
    zigzag = f"l{side / 2} {-rise}h{side}l{side / 2} {rise}h{side}m{-side} 0l{-side / 2} {rise}h{-side}"
    cells = "".join(
        f"M{(3 * column - 1) * side} {2 * row * rise}{zigzag}l{-side / 2} {-rise}"
        for column in range(-int(area.width / side / 6) - 1, int(area.width / side / 6) + 2)
        for row in range(-int(area.height / rise / 4) - 1, int(area.height / rise / 4) + 2)
    )
    view = (-area.width / 2, -area.height / 2, area.width, area.height)
    body = f'<path d="{cells}" fill="none" stroke="{color}" stroke-width="{side / 10}"/>'
    return vector(body, view, area.width, area.height)
