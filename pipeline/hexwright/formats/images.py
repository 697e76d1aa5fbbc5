"""Users' own images: their kind and size, and bytes that VASSAL shows as the user's viewer does."""

import codecs
import contextlib
import hashlib
import io
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.picture import Picture
from hexwright.formats.png import measure_plain_png
from hexwright.limits import FILE_BYTES, PIXELS, limit_exceeded

if TYPE_CHECKING:
    from PIL.Image import Image

_READ_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
# Pillow's names for the formats that VASSAL shows, each with its file name's ending.
_ENDINGS: dict[str | None, str] = {"PNG": "png", "JPEG": "jpg", "MPO": "jpg", "GIF": "gif"}
_EIGHT_BIT_MODES = ("1", "L", "LA", "P", "RGB", "RGBA")
_COLOR_NOTES = ("icc_profile", "gamma")
# A whole map in RGBA would take hundreds of megabytes, twice over.
_ROWS_AT_ONCE = 256
_ORIENTATION_TAG = 0x0112
_TURNED_OR_MIRRORED = range(2, 9)
# What may stand before the first "<" of an SVG, in UTF-8 or UTF-16.
_BEFORE_MARKUP = codecs.BOM_UTF8 + codecs.BOM_UTF16_LE + b"\0 \t\r\n"
_GIT_LFS_POINTER = b"version http"


def read_image(data: bytes, at: Source) -> Picture:
    """An image that is fit to embed, told by its content. What VASSAL can show is passed on untouched.

    VASSAL reads neither BMP, TIFF, WebP nor CMYK reliably, and ignores a camera's note that a photograph
    is turned. Those are converted, so that pixel positions are the ones that the user sees.
    """
    if size := measure_plain_png(data, at):
        return Picture("png", *size, data)
    if _is_markup(data):
        from hexwright.formats.svg import read_svg

        return read_svg(data, at)
    with _open_image(data, at) as image:
        ending = _ENDINGS.get(image.format)
        if ending is None or image.mode == "CMYK" or _is_turned(image):
            return _encode(_decode_upright(image), as_jpeg=ending == "jpg")
        picture = Picture(ending, image.width, image.height, data)
        # Decoding finds any damage, and a JPEG is decoded fastest at its smallest scale.
        image.draft(None, (1, 1))
        image.load()
        return picture


def read_pixels(data: bytes, at: Source) -> "Image":
    """The image as `read_image` would embed it, decoded to RGB or RGBA."""
    if _is_markup(data):
        from hexwright.formats.svg_drawing import draw_svg

        data = draw_svg(read_image(data, at).data, at)
    with _open_image(data, at) as image:
        return _decode_upright(image)


def find_doubts(data: bytes, at: Source) -> list[Finding]:
    """The warnings about how an image will look, which only an SVG can have."""
    if not _is_markup(data):
        return []
    from hexwright.formats.svg_drawing import find_svg_doubts

    return list(find_svg_doubts(read_image(data, at).data, at))


def digest_image(data: bytes) -> str:
    """A hash of what decides an image's pixels. For an SVG, that includes the fonts that this machine has."""
    if _is_markup(data):
        from hexwright.formats.svg_drawing import settle_svg

        data = settle_svg(data)
    return hashlib.sha256(data).hexdigest()


def have_same_pixels(one: bytes, other: bytes, at: Source) -> bool:
    """Whether both are still pictures that differ only in how they are packed."""
    try:
        with _open_image(one, at) as first, _open_image(other, at) as second:
            if first.size != second.size or not all(map(_is_plain, (first, second))):
                return False
            if any(first.info.get(key) != second.info.get(key) for key in _COLOR_NOTES):
                return False
            for top in range(0, first.height, _ROWS_AT_ONCE):
                strip = (0, top, first.width, min(top + _ROWS_AT_ONCE, first.height))
                if (
                    first.crop(strip).convert("RGBA").tobytes()
                    != second.crop(strip).convert("RGBA").tobytes()
                ):
                    return False
            return True
    except FindingError:
        return False


def _is_plain(image: "Image") -> bool:
    """Whether VASSAL shows it, and RGBA holds all that there is to see."""
    is_animated = getattr(image, "is_animated", False)
    return image.format in _ENDINGS and image.mode in _EIGHT_BIT_MODES and not is_animated


def _is_markup(data: bytes) -> bool:
    return data[:400].lstrip(_BEFORE_MARKUP).startswith(b"<")


@contextlib.contextmanager
def _open_image(data: bytes, at: Source) -> Iterator["Image"]:
    """Pillow's image. Whatever the decoder raises, here or in the block, becomes a FindingError."""
    from PIL import Image, UnidentifiedImageError

    FILE_BYTES.enforce(len(data), at)
    # Pillow's own limit is below that of a large map, and cannot be set for one call.
    usual_limit = Image.MAX_IMAGE_PIXELS
    Image.MAX_IMAGE_PIXELS = None
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_READ_FORMATS)
            PIXELS.enforce(image.width * image.height, at)
            yield image
    except FindingError:
        raise
    except MemoryError:
        hint = "scale it down, or close other programs"
        raise FindingError(
            limit_exceeded("this image is too large for the memory at hand", at, hint=hint)
        ) from None
    except UnidentifiedImageError:
        raise FindingError(_describe_other_file(data, at)) from None
    except Exception as error:
        finding = malformed_file("this image is damaged or cut short ({reason})", at, reason=str(error))
        raise FindingError(finding) from None
    finally:
        Image.MAX_IMAGE_PIXELS = usual_limit


def _describe_other_file(data: bytes, at: Source) -> Finding:
    """The finding for a file in which Pillow sees no image."""
    if not data:
        return malformed_file("this file is empty", at)
    hint = "it is a Git LFS pointer: run git lfs pull" if data.startswith(_GIT_LFS_POINTER) else None
    return malformed_file("this is not a PNG, JPEG, GIF, SVG, BMP, TIFF or WebP image", at, hint=hint)


def _is_turned(image: "Image") -> bool:
    """Whether a camera has noted that the image is to be shown turned or mirrored."""
    # Asking a PNG for EXIF data that its header lacks would decode all of it.
    return "exif" in image.info and image.getexif().get(_ORIENTATION_TAG) in _TURNED_OR_MIRRORED


def _decode_upright(image: "Image") -> "Image":
    """The pixels as a viewer shows them, in RGB or RGBA."""
    from PIL import ImageOps

    image.load()
    if _is_turned(image) or image.format == "TIFF":
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip it to white, so 65,535 is first scaled to 255.
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    elif image.mode == "CMYK":
        image = _apply_color_profile(image)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _apply_color_profile(image: "Image") -> "Image":
    """A printer's image in a screen's colours, or as it is if it has no usable profile."""
    profile = image.info.get("icc_profile")
    if not profile:
        return image
    from PIL import ImageCms

    try:
        screen = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, io.BytesIO(profile), screen, outputMode="RGB") or image
    except ImageCms.PyCMSError:
        return image


def _encode(image: "Image", as_jpeg: bool) -> Picture:
    out = io.BytesIO()
    if as_jpeg:
        image.save(out, "JPEG", quality=95, subsampling=0)
        return Picture("jpg", image.width, image.height, out.getvalue())
    image.save(out, "PNG", icc_profile=None)
    return Picture("png", image.width, image.height, out.getvalue())
