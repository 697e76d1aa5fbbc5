import io
import json
import lzma
import sys
import zipfile
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.findings import FindingError, Source
from hexwright.vassal.archive import Archive, Metadata, parse_xml, zip_bytes
from hexwright.vassal.boards import BoardChoice
from hexwright.vassal.commands import (
    AddDeck,
    AddStack,
    PieceText,
    Player,
    SetBoards,
    SetProperty,
    SetTurn,
    encode_counter_level,
    encode_list_level,
    encode_place,
    encode_stack,
    encode_turn_state,
    list_deck_fields,
    parse_command,
)
from hexwright.vassal.pieces import Position
from hexwright.vassal.saves import encode_saved_game, obfuscate, parse_save, write_save
from support import DATA

SAVES = DATA / "vassal" / "saves"
TEXT = (SAVES / "tiny.txt").read_bytes()
EVENTS = {"name": "Events", "width": "60", "height": "80", "shuffle": "Never"}
AT = Source("a.vsav")


def test_reads_what_the_engine_saved():
    save = parse_save((SAVES / "tiny.resaved.vsav").read_bytes(), AT)
    assert save.texts == json.loads((SAVES / "tiny.json").read_text("utf-8"))["resavedCommands"]
    assert [command.encode() for command in save.commands] == save.texts
    assert (save.metadata.name, len(save.pieces), save.already_set_up) == ("Tiny Hex", 8, True)
    assert parse_save(save.to_bytes(), AT) == save


def test_a_piece_and_its_stack_are_saved_alike_whole_and_in_parts():
    pieces = [saved.piece for saved in parse_save(TEXT, AT).pieces]
    pieces += [piece.with_states({0: "'a\x1bb/'"}) for piece in pieces if piece.outer_traits]
    position = Position("Main", 3, 4)
    whole = [piece.placed(*position).slot_text("7") for piece in pieces]
    in_parts = [PieceText.of(piece).add(7, encode_place(position)) for piece in pieces]
    whole.append(AddStack("8", position, ["7", "12"]).encode())
    in_parts.append(encode_stack(8, encode_place(position), [7, 12]))
    assert b"".join(encode_saved_game(in_parts)) == b"".join(encode_saved_game(whole))


@pytest.mark.parametrize("has_isal", [True, False])
def test_a_large_entry_is_packed_quickly(has_isal, monkeypatch):
    packer = pytest.importorskip("isal.isal_zlib") if has_isal else zlib
    if not has_isal:
        monkeypatch.setitem(sys.modules, "isal.isal_zlib", None)
    entries = {"savedGame": TEXT * 100, "savedata": b"small"}
    packed = zip_bytes(entries, quick=True)
    assert dict(Archive(packed, "")) == entries
    compressor = packer.compressobj(1, wbits=-15)
    assert compressor.compress(TEXT * 100) + compressor.flush() in packed


def test_writes_what_the_engine_loaded():
    commands = parse_save(TEXT, AT).commands[1:-2]
    written = write_save(commands, Metadata("Tiny Hex", "1.0"))
    assert parse_save(written, AT).text.encode() == TEXT
    assert commands[13].fields == tuple(list_deck_fields(EVENTS)[:13])
    with zipfile.ZipFile(io.BytesIO(written)) as archive:
        assert {(i.date_time[0], i.create_system) for i in archive.infolist()} == {(2020, 3)}


@pytest.mark.parametrize(
    "data",
    [TEXT, obfuscate(TEXT.decode()).upper(), b"VOBS\x07" + bytes(b ^ 7 for b in TEXT), lzma.compress(TEXT)],
    ids=["plain", "hex", "binary", "xz"],
)
def test_every_encoding(data):
    assert parse_save(zip_bytes({"savedGame": data}), AT).text == parse_save(data, AT).text == TEXT.decode()


def test_commands_both_ways():
    turn = SetTurn(encode_turn_state(encode_counter_level(3, encode_list_level(1, 2))))
    assert turn.encode() == "TURNTurnTracker0\t0|3;0;false;-1;1\\;0\\;0\\;true,true"
    for command in [
        turn,
        AddStack("1", Position("A/B", 1, 2), ("2", "3"), 1),
        AddDeck("1", Position("A", 1, 2), (), tuple(list_deck_fields({"name": "a;b"}))),
        SetBoards("Map", (BoardChoice("a/b"), BoardChoice("c", 1, 0, True))),
        SetProperty("a", "b;c"),
        Player("secret", "Ann", "Red"),
    ]:
        assert parse_command(command.encode()) == command
        assert "secret" not in repr(command)


@given(
    st.integers(0, len(TEXT)), st.binary(max_size=3), st.sampled_from([TEXT, zip_bytes({"savedGame": TEXT})])
)
def test_a_damaged_save_gives_pieces_or_a_finding(cut, junk, data):
    cut %= len(data)
    try:
        assert len(parse_save(data[:cut] + junk + data[cut + 2 :], AT).pieces) <= 14
    except FindingError as error:
        assert error.finding.check == "malformed-file"


def test_images_are_stored_and_the_rest_deflated():
    with zipfile.ZipFile(io.BytesIO(zip_bytes({"images/a.PNG": b"a", "buildFile.xml": b"b"}))) as archive:
        assert [i.compress_type for i in archive.infolist()] == [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]


@pytest.mark.parametrize("name", ["../a", "/a", "C:a", "a\\..\\..\\b"])
def test_entry_names_stay_inside(name):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(name, "")
    with pytest.raises(FindingError, match="leads out"):
        Archive(buffer.getvalue(), "a.vmod")


@pytest.mark.parametrize(
    ("xml", "words"),
    [
        (b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "DOCTYPE"),
        (b"<a>" * 99 + b"</a>" * 99, "nesting"),
        (b"\n<a", ":2"),
    ],
    ids=["entity", "deep", "cut"],
)
def test_bad_xml(xml, words):
    with pytest.raises(FindingError, match=words):
        parse_xml(xml, AT)
