"""A piece type's `traits`."""

import wave
import zipfile
from pathlib import Path

import pytest
from PIL import Image

import hexwright
from engine.playing import needs_engine, play, verify
from games import edit
from typed import TYPES_LINE, typed_game, typed_on_base

UNITS = "id,name,nation,kind,factors,reduced\nship,Victory,Arland,ship,4-4,2-4\nfort,Fort,Arland,fort,,\n"
TYPES = """piece_types:
  burning:
    traits:
      - Layer: {name: Fire, images: [fire.png], activate_text: On fire, activate_key: Ctrl+I}
  fort: {like: marker, traits: [Prototype: Burning]}
  ship:
    like: burning
    traits:
      - Text Label: {label: HMS, property: Title}
      - Marker: {Hull: 'oak; elm, teak', Guns: 74}
      - Play Sound: {sound: Bang.wav, key: Bang}
      - Dynamic Property:
          name: Crew
          value: 2
          limits: {min: 0, max: 6}
          commands: [{text: Lose crew, key: Ctrl+J, add: -1}]
      - Report Action: {keys: Ctrl+J, format: $BasicName$ has $Crew$ left}
      - Place Marker:
          text: Make smoke
          key: Ctrl+S
          piece:
            - Basic Piece: {name: Smoke, image: fire.png}
            - Delete: {text: Clear, key: Ctrl+D}
      - Restrict Commands: {filter: '{Crew > 0}', keys: Ctrl+E, restriction: disable}
"""


def add_files(folder):
    for subfolder in ("images", "sounds"):
        (folder / subfolder).mkdir()
    Image.new("RGB", (20, 20), "red").save(folder / "images" / "fire.png")
    with wave.open(str(folder / "sounds" / "bang.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(80))
    return folder


@pytest.fixture
def game(tmp_path):
    return add_files(typed_game(tmp_path / "game", "ship,0202,,\nfort,0303,,", TYPES, UNITS))


def list_problems(path):
    return [finding for finding in hexwright.check(path) if finding.severity != "note"]


def test_files_are_taken_into_a_sound_module(game):
    module = hexwright.build(game, game / "out")[0]
    with zipfile.ZipFile(module) as archive:
        own = [archive.read(name) for name in sorted(archive.namelist()) if "/own-" in name]
    assert own == [(game / name).read_bytes() for name in ("images/fire.png", "sounds/bang.wav")]
    assert list_problems(game) == list_problems(module) == []


@pytest.mark.parametrize(
    ("old", "new", "check", "line", "hint"),
    [
        ("[fire.png]", "[fier.png]", "missing-image", 3, "fire.png"),
        ("Bang.wav", "bong.wav", "missing-file", 10, "bang.wav"),
        ("Prototype: Burning", "Prototype: burnig", "invalid-trait", 4, "burning"),
        ("Prototype: Burning", "Prototype: fort", "invalid-trait", 4, ""),
        ("Prototype: Burning", "Basic Piece", "invalid-trait", 4, ""),
        ("{label: HMS", "{lable: HMS", "invalid-trait", 8, "label"),
    ],
)
def test_a_mistake_is_one_finding_at_its_line(game, old, new, check, line, hint):
    edit(game / "game.yaml", old, new)
    (finding,) = list_problems(game)
    assert (finding.check, finding.line) == (check, TYPES_LINE + line)
    assert hint in (finding.hint or "")


def test_a_file_that_is_no_sound(game):
    (game / "sounds" / "bang.wav").write_bytes(b"OggS")
    assert [(finding.check, Path(finding.file).name) for finding in list_problems(game)] == [
        ("malformed-file", "bang.wav")
    ]


def test_a_base_lends_its_prototypes_and_images(tmp_path):
    types = """piece_types:
      fort: {}
      ship: {traits: [Prototype: owner arland, Layer: {images: icon-zoom.png}]}\n"""
    game = typed_on_base(tmp_path, "ship,0202,,", types, UNITS)
    assert list_problems(game) == []
    assert list_problems(hexwright.build(game, game / "out")[0]) == []


class TestInTheEngine:
    pytestmark = needs_engine

    def test_the_traits_work(self, game):
        module = hexwright.build(game, game / "out")[0]
        told = play(
            module,
            """
            ship = find("BasicName", "Victory");
            fort = find("BasicName", "Fort");
            tell("fixed", new Object[] {property(ship, "Hull"), property(ship, "Title")});
            choose(ship, "On fire");
            choose(fort, "On fire");
            tell("fire", new Object[] {property(ship, "Fire_Active"), property(fort, "Fire_Active")});
            choose(ship, "Make smoke");
            tell("smoke", property(find("BasicName", "Smoke"), "LocationName"));
            key(ship, "ctrl E");
            tell("manned", property(ship, "LocationName"));
            chat();
            for (i = 0; i < 3; i++) key(ship, "ctrl J");
            tell("chat", chat());
            key(ship, "ctrl E");
            tell("empty", mapOf(ship));
            """,
        )
        assert told["fixed"] == ["oak; elm, teak", "HMS"]
        assert told["fire"] == ["true", "true"]
        assert told["smoke"] == told["manned"] == "0202"
        assert [line[-18:] for line in told["chat"]] == [f"Victory has {crew} left" for crew in (1, 0, 0)]
        assert told["empty"] == "Eliminated"
        assert verify(module)["exit"] == 0
