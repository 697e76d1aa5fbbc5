"""Users' own images: their kind and size, and bytes that VASSAL shows as the user's viewer does."""

import contextlib
import io
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.picture import Picture
from hexwright.formats.png import sound_png_size
from hexwright.limits import FILE_BYTES, PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image

Kind = Literal["png", "jpg", "gif", "svg"]

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_NATIVE: dict[str | None, Kind] = {"PNG": "png", "JPEG": "jpg", "MPO": "jpg", "GIF": "gif"}
_ORIENTATION = 0x0112


def read_image(data: bytes, at: Source) -> Picture:
    """Check an image by its content, whatever its name. What VASSAL can show is passed on untouched.

    VASSAL reads neither BMP, TIFF, WebP nor CMYK reliably, and ignores a camera's note that a photograph
    is turned. Those are converted, so that pixel positions are the ones that the user sees.
    """
    if size := sound_png_size(data, at):
        return Picture("png", *size, data)
    if _is_markup(data):
        from hexwright.formats.svg import read_svg

        return Picture("svg", *read_svg(data, at))
    with _opened(data, at) as image:
        kind, (width, height) = _NATIVE.get(image.format), image.size
        if kind and image.mode != "CMYK" and not _is_turned(image):
            image.draft(None, (1, 1))
            image.load()
            return Picture(kind, width, height, data)
        upright, out = _upright(image), io.BytesIO()
        if kind == "jpg":
            upright.save(out, "JPEG", quality=95, subsampling=0)
        else:
            upright.save(out, "PNG", icc_profile=None)
        return Picture("jpg" if kind == "jpg" else "png", *upright.size, out.getvalue())


def read_pixels(data: bytes, at: Source) -> "Image":
    """The image as `read_image` would embed it, decoded to RGB or RGBA."""
    if _is_markup(data):
        import resvg_py

        from hexwright.formats.svg import read_svg

        try:
            data = bytes(resvg_py.svg_to_bytes(svg_string=read_svg(data, at)[2].decode(), dpi=96))
        except ValueError as error:
            raise FindingError(malformed_file(f"this SVG cannot be drawn: {error}", at)) from None
    with _opened(data, at) as image:
        return _upright(image)


def _is_markup(data: bytes) -> bool:
    return data[:400].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


@contextlib.contextmanager
def _opened(data: bytes, at: Source) -> Iterator["Image"]:
    """Turns whatever the decoder raises, here or in the block, into a finding."""
    from PIL import Image, UnidentifiedImageError

    FILE_BYTES.enforce(len(data), at)
    # Pillow's own limit is below that of a large map, and cannot be set for one call.
    usual, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            PIXELS.enforce(image.width * image.height, at)
            yield image
    except (FindingError, MemoryError):
        raise
    except UnidentifiedImageError:
        message = (
            "this is not a PNG, JPEG, GIF, SVG, BMP, TIFF or WebP image" if data else "this file is empty"
        )
        hint = "it is a Git LFS pointer: run git lfs pull" if data.startswith(b"version http") else None
        raise FindingError(malformed_file(message, at, hint=hint)) from None
    except Exception as error:
        raise FindingError(malformed_file(f"this image is damaged or cut short ({error})", at)) from None
    finally:
        Image.MAX_IMAGE_PIXELS = usual


def _is_turned(image: "Image") -> bool:
    # Asking a PNG for EXIF data that its header lacks would decode all of it.
    return "exif" in image.info and image.getexif().get(_ORIENTATION) in range(2, 9)


def _upright(image: "Image") -> "Image":
    from PIL import ImageOps

    image.load()
    if _is_turned(image) or image.format == "TIFF":
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip it to white.
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    elif image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        from PIL import ImageCms

        with contextlib.suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), screen, outputMode="RGB") or image
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)
