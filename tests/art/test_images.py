import io
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from hexwright.findings import FindingError, Source
from hexwright.formats.images import read_image, read_pixels

AT = Source("images/unit.png")


def saved(format, mode="RGB", size=(40, 20), **options):
    image = Image.linear_gradient("L").resize(size).convert(mode)
    image.save(out := io.BytesIO(), format, **options)
    return out.getvalue()


def svg(body="", size='width="40" height="20"', before=""):
    return f'{before}<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'.encode()


def refusal(data):
    with pytest.raises(FindingError) as caught:
        read_image(data, AT)
    assert caught.value.finding.file == AT.file
    return caught.value.finding.check


@pytest.mark.parametrize(("format", "kind"), [("PNG", "png"), ("JPEG", "jpg"), ("GIF", "gif")])
@pytest.mark.parametrize("size", [(40, 20), (900, 600)])
def test_whole_images_pass_untouched_and_cut_ones_are_refused(format, kind, size):
    data = saved(format, size=size)
    assert read_image(data, AT) == (kind, *size, data)
    assert refusal(data[: len(data) - len(data) // 10 - 30]) == "malformed-file"


@pytest.mark.parametrize(
    ("format", "mode", "kind"),
    [("BMP", "P", "png"), ("TIFF", "CMYK", "png"), ("WEBP", "RGBA", "png"), ("JPEG", "CMYK", "jpg")],
)
def test_what_vassal_cannot_show_is_converted(format, mode, kind):
    picture = read_image(saved(format, mode), AT)
    image = Image.open(io.BytesIO(picture.data))
    assert picture[:3] == (kind, 40, 20) and image.format in ("PNG", "JPEG") and image.mode in ("RGB", "RGBA")
    assert image.getpixel((5, 0))[0] < 40 and image.getpixel((5, 19))[0] > 215


def test_sixteen_bit_grey_keeps_its_tones():
    Image.new("I;16", (4, 4), 0x8080).save(out := io.BytesIO(), "TIFF")
    assert read_pixels(out.getvalue(), AT).getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_a_turned_photograph_is_set_upright(format):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = read_image(saved(format, exif=exif), AT)
    image = Image.open(io.BytesIO(picture.data))
    assert image.size == picture[1:3] == (20, 40) and 0x0112 not in image.getexif()
    assert image.getpixel((0, 5))[0] > 215


def test_too_many_pixels_are_refused_from_the_header():
    data = saved("PNG")
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + data[24:29]
    assert refusal(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]) == "limit-exceeded"
    assert refusal(svg(size='width="1e6" height="1e6"')) == "limit-exceeded"


@pytest.mark.parametrize(
    "data", [b"", b"id,name\n", b"<html></html>", b"<svg", svg(size=""), b"%!PS-Adobe-3.0"]
)
def test_other_files_are_refused(data):
    assert refusal(data) == "malformed-file"


@pytest.mark.parametrize(
    ("size", "pixels"),
    [
        ('width="1in" height="12.7mm"', (96, 48)),
        ('viewBox="0,0,30,10" width="100%"', (30, 10)),
        ('viewBox="0 0 30 10" width="60px"', (60, 20)),
    ],
)
def test_svg_sizes(size, pixels):
    assert read_image(svg(size=size), AT)[1:3] == read_pixels(svg(size=size), AT).size == pixels


def test_an_ordinary_svg_loses_only_its_document_type():
    body = '<use href="#a" fill="url( \'#b\')"/><image href="data:image/png;base64,AA=="/><text>Jäger</text>'
    data = svg(body, before='<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">')
    assert read_image(data, AT).data == read_image(data.decode().encode("utf-16"), AT).data == svg(body)


@pytest.mark.parametrize(
    "data",
    [
        svg("&a;", before='<!DOCTYPE svg [<!ENTITY a "b">]>'),
        svg(before='<?xml-stylesheet href="look.css"?>'),
        svg("<script>1</script>"),
        svg('<g onload="1"/>'),
        svg('<image xmlns:x="http://www.w3.org/1999/xlink" x:href="photo.png"/>'),
        svg('<image href="data:image/svg+xml,x"/>'),
        svg('<g style="fill: URL(other.svg#a)"/>'),
        svg('<style>@import "look.css";</style>'),
        svg(r"<style>g { fill: \75rl(other.svg) }</style>"),
    ],
)
def test_an_svg_that_reaches_outside_is_refused(data):
    assert refusal(data) == "unsafe-svg"


@given(
    st.sampled_from([*map(saved, ("PNG", "JPEG", "GIF", "WEBP")), svg("<g/>")]),
    st.integers(0, 200),
    st.binary(),
)
def test_any_damage_gives_a_picture_or_a_finding(data, place, junk):
    try:
        assert read_image(data[:place] + junk + data[place + len(junk) :], AT).width > 0
    except FindingError as error:
        assert error.finding.file == AT.file


def test_a_large_png_with_good_checksums_but_too_few_pixels_is_refused():
    data = bytearray(saved("PNG", size=(800, 600)))
    data[20:24] = (900).to_bytes(4)
    data[29:33] = zlib.crc32(data[12:29]).to_bytes(4)
    assert refusal(bytes(data)) == "malformed-file"
