"""Text is read alike however it was saved, or is refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.findings import FindingError
from hexwright.formats.text import decode

MARKED = ["utf-8-sig", "utf-16", "utf-32"]


@given(st.text("a,\n½•—°é£", min_size=1), st.sampled_from(["utf-8", "cp1252", *MARKED]))
def test_even_a_short_text_of_symbols_is_read_back(text, encoding):
    # With no comma between them, some pairs of symbols in Windows-1252 are also a letter in UTF-8.
    text = ",".join(text)
    findings = []
    assert decode(text.encode(encoding), "t.csv", findings) == text
    is_assumed = encoding == "cp1252" and not text.isascii()
    assert [finding.check for finding in findings] == (["assumed-encoding"] if is_assumed else [])


def test_a_file_that_speaks_of_an_encoding_is_not_read_in_it():
    text = "name: Jäger\nunits: {file: units.csv, encoding: cp1252}\n"
    assert decode(text.encode(), "game.yaml", []) == text


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le", "utf-16-be", "shift_jis"])
def test_a_named_encoding_is_used(encoding):
    assert decode("id\nЛуга".encode(encoding), "t.csv", [], encoding) == "id\nЛуга"


@pytest.mark.parametrize("encoding", MARKED)
def test_a_byte_order_mark_outranks_a_named_encoding(encoding):
    assert decode("id\nЛуга".encode(encoding), "t.csv", [], "cp1251") == "id\nЛуга"


@pytest.mark.parametrize(
    ("data", "encoding", "message", "line"),
    [
        (b"id\n\x81", None, "this is neither UTF-8 nor Windows-1252", 2),
        (b"id\n\xe9", "utf-8", "this is not valid utf-8 text", 2),
        (b"\x89PNG\r\n\x1a\n\0", None, "this is not a text file", None),
        (b"id,name\na,b\0c\n\n", None, "this is not a text file", 2),
        ("id\nŁódź\nJ".encode() + b"\xe4ger", None, "this file mixes UTF-8 with another encoding", 3),
    ],
)
def test_what_cannot_be_read_is_refused(data, encoding, message, line):
    with pytest.raises(FindingError) as caught:
        decode(data, "t.csv", [], encoding)
    assert (caught.value.finding.message, caught.value.finding.line) == (message, line)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["id\na", "id\nJäger", "id;name\nluga;Лужская группа", "·,°,•\n·,·,•\n"])
def test_utf_16_needs_no_mark(text, encoding):
    assert decode(text.encode(encoding), "t.csv", []) == text


@pytest.mark.parametrize(
    ("name", "encoding", "word", "severity"),
    [
        ("5-я стрелковая дивизия", "cp1251", "ñòðåëêîâàÿ", "warning"),
        ("Луга", "cp1251", "Ëóãà", "warning"),
        ("Αθήνα", "cp1253", "ÁèÞíá", "warning"),
        ("歩兵連隊", "shift_jis", "•à•º˜A‘à", "warning"),
        ("Białystok", "cp1250", "Bia³ystok", "warning"),
        ("Μεραρχία", "cp1253", "Ìåñáñ÷ßá", "warning"),
        ("Jäger", "cp850", "J„ger", "warning"),
        ("„Jäger“ 3m³", "cp1252", "„Jäger“", "note"),
        ("Jäger été à l’Élysée", "cp1252", "l’Élysée", "note"),
        ("Hämeenlinna Töölö Ääne", "cp1252", "Töölö", "note"),
        ("•••• ½ 1½", "cp1252", "••••", "note"),
    ],
)
def test_an_assumed_encoding_shows_a_word_as_it_was_read(name, encoding, word, severity):
    findings = []
    decode(("id,name\n" + "a,Guards\n" * 500 + f"b,{name}\n").encode(encoding), "t.csv", findings)
    [finding] = findings
    assert (finding.facts["word"], finding.severity, finding.line) == (word, severity, 502)
    assert "`encoding:`" in finding.hint
