"""Where things that show a piece's state stand, round its edge and clear of its face.

Conditions go down the left edge and along the top, numbers down the right, and a typed label below. The
top right corner is the moved mark's.
"""

import math
from typing import NamedTuple

from hexwright.export.module.builder import ModuleBuilder
from hexwright.model.pieces import Unit
from hexwright.vassal.java import PixelPoint

# Three badges fit along an edge.
_BADGES_ON_EDGE = 3
_SMALLEST_BADGE = 16
# A badge covers no more of the piece than the margin of its face.
_OVERLAP = 0.1
# Scans of counters differ by a pixel or two, which should not cost each a prototype of its own.
_SIZE_STEP = 8
# So much of an arrow lies between its centre and its tail.
_ARROW_OUTSIDE = 0.25
# As a share of its width, how far the factors of a turned counter reach past its upright edge.
_CLEARANCE = 0.12
# A badge that filled the gap between two counters could belong to either.
_SHARE_OF_GAP = 0.75
_MOST_LETTERS = 3
_SMALLEST_TEXT = 10
_TEXT_SHARE_OF_BADGE = 0.6


class PieceRim(NamedTuple):
    """The edge of a piece. Points are counted from its centre."""

    width: int
    height: int
    clearance: int = 0  # left free all round, for the corners of a counter that turns
    gap: float = math.inf  # between its edge and that of a counter in the next hex

    @property
    def badge(self) -> int:
        """The width of a badge."""
        return max(_SMALLEST_BADGE, min(self.width, self.height) // _BADGES_ON_EDGE)

    @property
    def font_size(self) -> int:
        return max(_SMALLEST_TEXT, round(self.badge * _TEXT_SHARE_OF_BADGE))

    @property
    def inset(self) -> int:
        """How far badges and tags move in, so that no neighbour covers them. Half of each stays outside."""
        reach = round(self.badge * (1 - _OVERLAP)) + self.clearance
        return math.floor(reach - min(reach, max(self.gap * _SHARE_OF_GAP, self.badge / 2)))

    def locate_badge(self, index: int) -> PixelPoint:
        """The centre of a condition's badge. After five, further columns begin to the left."""
        badge = self.badge
        outward = round(badge * (0.5 - _OVERLAP)) + self.clearance - self.inset
        on_top = _BADGES_ON_EDGE - 1
        if _BADGES_ON_EDGE <= index < _BADGES_ON_EDGE + on_top:
            left = max(-self.width // 2 + badge - round(badge * _OVERLAP), -self.width // 2 - outward + badge)
            return left + (index - _BADGES_ON_EDGE) * badge, -self.height // 2 - outward
        if index >= _BADGES_ON_EDGE:
            index -= on_top
        column, row = divmod(index, _BADGES_ON_EDGE)
        return -self.width // 2 - outward - column * badge, -self.height // 2 + badge // 2 + row * badge

    def locate_number(self, index: int) -> PixelPoint:
        """The top left corner of a number's tag."""
        overlap = round(self.badge * _OVERLAP)
        left = self.width // 2 + self.clearance - self.inset - overlap
        return left, -self.height // 2 + self.badge * (1 + index) - overlap

    def locate_toward(self, bearing: float) -> PixelPoint:
        """The centre of a badge that lies just outside the edge, so many degrees clockwise from the top."""
        across, down = math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))
        to_edge = 1 / max(abs(across) / (self.width / 2), abs(down) / (self.height / 2))
        distance = to_edge + self.badge * _ARROW_OUTSIDE
        return round(across * distance), round(down * distance)

    def name_for(self, builder: ModuleBuilder, name: str) -> str:
        """A prototype's name, with this size if it is not the usual one."""
        if self.clearance:
            name += ", with room to turn"
        if self.width == self.height == builder.counter_size:
            return name
        return f"{name}, {self.width} by {self.height}"


def measure_rim(builder: ModuleBuilder, unit: Unit) -> PieceRim:
    rim = PieceRim(*builder.measure_unit(unit))
    if not rim.width == rim.height == builder.counter_size:
        rim = PieceRim(_round_up(rim.width), _round_up(rim.height))
    if first := next(iter(builder.game.hex_maps.values()), None):
        pitch = min(first.grid.layout.dx, first.grid.layout.dy)
        rim = rim._replace(gap=pitch - (max(rim.width, rim.height) + builder.counter_size) / 2)
    if unit.piece_type.can_turn and not unit.piece_type.turns_for_steps:
        return rim._replace(clearance=round(max(rim.width, rim.height) * _CLEARANCE))
    return rim


def _round_up(length: int) -> int:
    return math.ceil(length / _SIZE_STEP) * _SIZE_STEP


def measure_largest_badge(builder: ModuleBuilder) -> int:
    """The size at which badges are drawn. A smaller piece scales them, so that saves need but one image."""
    units = builder.game.units.values()
    return max(
        measure_rim(builder, unit).badge
        for unit in units
        if unit.piece_type.conditions or unit.piece_type.can_turn
    )


def abbreviate(name: str, others: list[str]) -> str:
    """The initials of a name, or as much of its start as tells it from the others: "OS", "Dis"."""
    short = _take_initials(name)
    rivals = [other for other in others if other != name and _take_initials(other) == short]
    if not rivals:
        return short
    for length in range(2, len(name)):
        if not any(other.lower().startswith(name[:length].lower()) for other in rivals):
            # Names that part late, as Hit 1 and Hit 2 do, are known by their first letter and that one.
            return name[:length] if length <= _MOST_LETTERS else name[0] + name[length - 1]
    return name if len(name) <= _MOST_LETTERS else name[0] + name[-1]


def _take_initials(name: str) -> str:
    if len(name) <= 2:
        return name
    first, *others = name.split()
    return (first[0] + "".join(word[0] for word in others[-1:])).upper()
