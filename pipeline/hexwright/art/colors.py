"""Colours as red, green and blue, and ink that can be read on them."""

import functools

RGB = tuple[int, int, int]

BLACK: RGB = (17, 17, 17)
WHITE: RGB = (255, 255, 255)

_WARM_WHITE: RGB = (255, 253, 245)
# Below WCAG's 4.5, because on middle tones white looks clearer than its ratio says.
_CONTRAST_FOR_WHITE_INK = 4


@functools.cache
def to_rgb(color: str) -> RGB:
    """The parts of a CSS colour name or of `#rrggbb`. Anything else raises ValueError."""
    from PIL import ImageColor

    red, green, blue, *_alpha = ImageColor.getrgb(color)
    return red, green, blue


def to_css(color: RGB) -> str:
    return "#{:02x}{:02x}{:02x}".format(*color)


def mix(color: RGB, other: RGB, share: float) -> RGB:
    """`color`, moved `share` of the way to `other`."""
    red, green, blue = (round(start + (end - start) * share) for start, end in zip(color, other, strict=True))
    return red, green, blue


def mix_css(color: str, other: str | RGB, share: float) -> str:
    """The same as `mix`, for a colour as SVG writes it."""
    if isinstance(other, str):
        other = to_rgb(other)
    return to_css(mix(to_rgb(color), other, share))


def tint(color: RGB, share: float) -> RGB:
    """`color`, moved towards the warm white of paper."""
    return mix(color, _WARM_WHITE, share)


def shade(color: RGB, share: float) -> RGB:
    """`color`, moved towards black."""
    return mix(color, BLACK, share)


@functools.cache
def choose_ink(ground: RGB) -> RGB:
    """Black or white, to be read on `ground`."""
    return WHITE if measure_contrast(WHITE, ground) >= _CONTRAST_FOR_WHITE_INK else BLACK


def measure_contrast(color: RGB, other: RGB) -> float:
    """The ratio that WCAG defines, from 1 to 21. Small text needs about 4.5."""
    darker, lighter = sorted((_measure_luminance(color), _measure_luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _measure_luminance(color: RGB) -> float:
    """WCAG's relative luminance, from 0 to 1."""
    red, green, blue = map(_remove_gamma, color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _remove_gamma(channel: int) -> float:
    """The share of full light that an sRGB value stands for, by that standard's formula."""
    if channel <= 10:
        return channel / 255 / 12.92
    return float(((channel / 255 + 0.055) / 1.055) ** 2.4)
