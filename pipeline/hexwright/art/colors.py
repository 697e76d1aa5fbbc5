"""Colours as red, green and blue, and ink that can be read on them."""

import functools

RGB = tuple[int, int, int]

BLACK: RGB = (17, 17, 17)
WHITE: RGB = (255, 255, 255)


@functools.cache
def rgb(color: str) -> RGB:
    """A CSS colour name or `#rrggbb`. Anything else raises ValueError."""
    from PIL import ImageColor

    red, green, blue = ImageColor.getrgb(color)[:3]
    return red, green, blue


def css(color: RGB) -> str:
    return "#{:02x}{:02x}{:02x}".format(*color)


def mix(color: RGB, other: RGB, share: float) -> RGB:
    """`color`, moved `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(color, other, strict=True))
    return red, green, blue


def contrast(color: RGB, other: RGB) -> float:
    """The ratio that WCAG defines, from 1 to 21. Small text needs about 4.5."""
    darker, lighter = sorted((_luminance(color), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@functools.cache
def ink(ground: RGB) -> RGB:
    """Black or white, to be read on `ground`. On middle tones white looks clearer than its ratio says."""
    return WHITE if contrast(WHITE, ground) >= 4 else BLACK


def _luminance(color: RGB) -> float:
    red, green, blue = (v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in color)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
