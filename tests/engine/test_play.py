import pytest
from PIL import Image

from engine.playing import needs_engine, play, verify
from engine.variants import END, TINY, tiny_with

pytestmark = needs_engine

ROSTER = """<VASSAL.build.module.PlayerRoster>
<entry>Red</entry><entry>Blue</entry></VASSAL.build.module.PlayerRoster>"""


def test_a_game_is_played_by_two_sides_and_saved(tmp_path):
    edits = {END: ROSTER + END, "GlobalOptions/>": 'GlobalOptions autoReport="Always"/>'}
    module = tiny_with(tmp_path, edits)
    told = play(
        module,
        f"""
        piece = find("BasicName", "3 Gds");
        tell("side", PlayerRoster.getMySide());
        tell("menu", menu(piece));
        key(piece, "ctrl F");
        tell("flipped", nameOf(piece));
        move(piece, "0605");
        tell("chat", chat());
        choose(piece, "Mask");
        playAs("Blue");
        tell("to Blue", new Object[] {{nameOf(piece), shown(piece, "Side"), property(piece, "Side")}});
        playAs("Red");
        tell("to Red", nameOf(piece));
        click("Zoom in");
        tell("zoom", mapNamed("Main Map").getZoom() + mapNamed("Reserve").getZoom());
        save("{tmp_path.as_posix()}/played.vsav");
        screenshot("{tmp_path.as_posix()}/screen.png");
        """,
        side="Red",
    )
    assert told["side"] == "Red"
    assert sorted(told["menu"]) == ["Flip", "Mask"]
    assert told["flipped"] == "3 Gds (reduced)"
    assert told["chat"] == ["* 3 Gds (reduced) moves 0504 → 0605 *"]
    assert told["to Blue"] == ["?", None, "Red"]
    assert told["to Red"] == "3 Gds (reduced)(?)"
    assert told["zoom"] > 2
    assert (220, 60, 60) in {c for _, c in Image.open(tmp_path / "screen.png").getcolors(1 << 24)}
    saved = verify(module, "--save", tmp_path / "played.vsav")
    assert saved["findings"] == []
    assert {p["name"]: p["location"] for p in saved["games"][0]["pieces"]}["3 Gds"] == "0605"


def test_a_named_key_reaches_its_trait(tmp_path):
    edits = {"70,130;;;1.0": "57400,0,Turn over;;;1.0"}
    told = play(
        tiny_with(tmp_path, edits),
        """
        new GameRefresher(module).execute(new HashSet(), null);
        piece = find("BasicName", "3 Gds");
        namedKey(piece, "Turn over");
        tell("name", nameOf(piece));
        """,
    )
    assert told == {"name": "3 Gds (reduced)"}


def test_a_failing_snippet_fails_the_test():
    with pytest.raises(AssertionError, match="no piece has BasicName = nobody"):
        play(TINY, 'find("BasicName", "nobody");')


def test_host_names_are_looked_up_in_our_own_file():
    told = play(
        TINY, 'try { InetAddress.getByName("host.invalid"); } catch (e) { tell("why", e.getMessage()); }'
    )
    assert "hosts file" in told["why"]
