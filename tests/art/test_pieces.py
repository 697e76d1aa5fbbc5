import io
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from hexwright.art import vocabulary
from hexwright.art.canvas import Rect
from hexwright.art.cards import CardBack, CardFace
from hexwright.art.colors import choose_ink, measure_contrast
from hexwright.art.display import LABEL_HEIGHT, TITLE_HEIGHT, Display, DisplayBox
from hexwright.art.font import find_missing_characters
from hexwright.art.icons import ICONS, Icon, MovedMark
from hexwright.art.lettering import fit, write
from hexwright.art.pieces import Blank, BlockBack, BlockFace, Counter, Marker

texts = st.text(max_size=40) | st.sampled_from(["", " ", "infantry", "XX", "6-4-8", "word " * 60])


def picture(drawing):
    return Image.open(io.BytesIO(drawing.png()))


@pytest.mark.parametrize(
    ("spelling", "parts"),
    [
        ("Armoured", "armor"),
        ("MEC", "armor, infantry"),
        ("Mot. Inf.", "motorized, infantry"),
        ("SP artillery", "armor, artillery"),
        ("mountain cavalry", "mountain, cavalry"),
        ("mountain", "mountain, infantry"),
        ("Anti_Aircraft", "air defense"),
        ("Fallschirmjäger", "airborne, infantry"),
        ("naval infantry", "marine, infantry"),
        ("heavy cruiser", "cruiser"),
        ("tank destroyer", "armor, anti-tank"),
    ],
)
def test_types_are_read_as_people_write_them(spelling, parts):
    assert vocabulary.parse_type(spelling) == set(parts.split(", "))


@pytest.mark.parametrize("type", ["", "zeppelin", "elephant infantry", "mountain submarine"])
def test_a_type_that_is_only_partly_understood_is_unknown(type):
    assert not vocabulary.is_known_type(type)


def test_each_type_and_size_has_a_picture_of_its_own():
    types = [name for name in vocabulary.list_type_names() if name != "self-propelled"]
    assert all(map(vocabulary.is_known_type, types))
    assert len({Counter(72, "tan", type=name).png() for name in types}) == len(types) > 60
    sizes = vocabulary.list_size_names()
    assert len({Counter(72, "tan", type="inf", size=name).png() for name in sizes}) == len(sizes)


@pytest.mark.parametrize(
    ("size", "mark"),
    [
        ("Div.", "XX"),
        ("xx", "XX"),
        ("Front", "XXXXX"),
        ("army-group", "XXXXX"),
        ("Bn (-)", "II-"),
        ("...", "•••"),
        ("horde", None),
        ("", None),
    ],
)
def test_sizes(size, mark):
    assert vocabulary.parse_size(size) == mark


def test_unknown_words_are_written_out():
    assert Counter(72, "tan", type="zeppelin").png() != Counter(72, "tan", type="camel").png()
    assert Counter(72, "tan", size="horde").png() != Counter(72, "tan", size="legion").png()


def test_the_font_says_what_it_lacks():
    assert find_missing_characters("Łódź Timișoara Жуков Ελλάς Huế\u200b\n") == ""
    assert find_missing_characters("第1師団 第2") == "第師団"


@given(st.tuples(*[st.integers(0, 255)] * 3))
def test_ink_can_be_read_on_any_colour(color):
    assert measure_contrast(choose_ink(color), color) >= 4


def test_text_is_shrunk_then_wrapped_and_only_then_cut():
    assert fit("Guards", 70, 10, 10)[:2] == (("Guards",), 10)
    shrunk = fit("Grossdeutschland", 70, 10, 10)
    assert shrunk.lines == ("Grossdeutschland",) and shrunk.cap < 10
    assert fit("2nd Battalion, 506th Parachute", 70, 16, 10).lines == ("2nd Battalion,", "506th Parachute")
    cut = fit("2nd Battalion, 506th Parachute", 70, 10, 10)
    assert cut.cap == 6 and cut.lines[0].startswith("2nd Battalion") and cut.lines[0].endswith("…")


@given(st.text("WMil 1/-.", max_size=80), st.integers(20, 90), st.integers(6, 50))
def test_text_stays_in_its_area_and_loses_nothing_unmarked(text, width, height):
    setting, image = fit(text, width, height, 14), Image.new("RGB", (200, 200))
    write(image, setting, Rect(50, 50, width, height), (255, 255, 255))
    left, top, right, bottom = image.getbbox() or (50, 50, 50, 50)
    assert left >= 48 and top >= 48 and right <= 52 + width and bottom <= 53 + height
    kept = "".join(setting.lines).replace(" ", "")
    assert kept == text.replace(" ", "") or kept.endswith("…")


@given(st.integers(16, 120), texts, texts, texts, texts, st.booleans())
def test_any_text_can_be_drawn(pixels, name, type, size, factors, reduced):
    for drawing in (
        Counter(pixels, "#336", name, type, size, factors, reduced, (1, 3)),
        BlockFace(pixels, "red", name, type, size, factors, (6, factors, 0)),
        Marker(pixels, "white", name, factors),
        CardFace(pixels, pixels, "navy", name, factors),
        CardBack(pixels, pixels, "navy", name),
    ):
        assert picture(pickle.loads(pickle.dumps(drawing))).size == (pixels, pixels)


@pytest.mark.parametrize("color", ["white", "black", "#e8d24a", "#7f9cc4", "#a9c48a"])
@pytest.mark.parametrize("factors", ["", "2-4"])
def test_the_reduced_side_has_a_band(color, factors):
    image = picture(Counter(80, color, "1st", "inf", "XX", factors, reduced=True))
    assert measure_contrast(image.getpixel((6, 40))[:3], image.getpixel((6, 66))[:3]) > 1.5


def test_turning_a_block_counter_clockwise_loses_a_step():
    def top(image):
        return image.crop((14, 3, 66, 12)).tobytes()

    block = picture(BlockFace(80, "red", steps=(4, "B3", 2, 1)))
    for turns, strength in enumerate((4, "B3", 2, 1)):
        assert top(block.rotate(90 * turns)) == top(picture(BlockFace(80, "red", steps=(strength,))))
    assert top(block) != top(block.rotate(90))


@pytest.mark.parametrize("pixels", [41, 64, 75, 90])
def test_the_back_of_a_block_does_not_show_how_it_is_turned(pixels):
    back = picture(BlockBack(pixels, "#b01c1c"))
    assert ImageChops.difference(back, back.rotate(90)).getbbox(alpha_only=False) is None


def test_icons_marks_and_blanks():
    assert len({Icon(name).png() for name in ICONS}) == len(ICONS)
    assert {picture(Icon(name)).size for name in ICONS} == {(24, 24)}
    assert picture(MovedMark(18)).size == (18, 18)
    assert picture(Blank(3, 5)).getchannel("A").getextrema() == (0, 0)


def test_a_display_has_its_boxes_where_they_were_asked_for():
    image = picture(
        Display(900, 200, "Arrivals", (DisplayBox(700, TITLE_HEIGHT, 150, 100, "Turn 2", "#0000ff"),))
    )
    assert image.getpixel((840, TITLE_HEIGHT + LABEL_HEIGHT - 1)) == (0, 0, 255)
    assert min(image.getpixel((840, TITLE_HEIGHT + LABEL_HEIGHT))) > 200
