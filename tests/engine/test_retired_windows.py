"""A game that was saved before its boxes, tracks, losses and arrivals were printed on the map."""

import pytest

import hexwright
from engine.playing import needs_engine, play
from printed_games import write_printed_game

pytestmark = needs_engine

ALL_PRINTED = (
    ("Camp: {}", "Camp: {map: Main, rect: [600, 220, 240, 160]}"),
    ("Morale: 5", "Morale: {start: 5, printed: {like: Victory points, digits: 3}}"),
)
NONE_PRINTED = (
    (", eliminated_to: Losses", ""),
    (", eliminated_to: Camp", ""),
    ("{map: Main, rect: [600, 20, 240, 160]}", "{}"),
    ("{map: Mat, polygon: [[20, 20], [280, 20], [280, 180], [150, 280], [20, 180]]}", "{}"),
    ("  printed: {map: Main, first: [100, 600], last: [600, 600]}\nreinforcements: turn record\n", ""),
    ("    printed: {map: Main, first: [60, 720], last: [960, 720]}\n", ""),
    ("    printed: {like: Victory points, digits: 2}\n", ""),
)
WINDOWS = ["Arrivals", "Boxes", "Eliminated", "Tracks"]
WORDS = """
GamePiece named(String name) { return find("BasicName", name); }
void tellAll() {
  List all = new ArrayList(), open = new ArrayList(), buttons = new ArrayList();
  for (GamePiece piece : pieces()) {
    String place = mapOf(piece) + ": " + locationOf(piece);
    all.add(new Object[] {property(piece, "BasicName"), place, property(piece, "Value")});
  }
  for (Map map : Map.getMapList().toArray()) {
    if (map.getView().isShowing()) open.add(map.getMapName());
    if (map.getLaunchButton().isVisible()) buttons.add(map.getMapName());
  }
  tell("pieces", all); tell("open", open); tell("buttons", buttons);
}
"""


def build(folder, changes):
    return hexwright.build(write_printed_game(folder, *changes), folder / "build")[0]


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    return build(tmp_path_factory.mktemp("printed"), ALL_PRINTED)


def test_an_older_game_keeps_its_pieces_and_is_shown_them(printed, tmp_path):
    save = tmp_path / "old.vsav"
    before = play(
        build(tmp_path / "old", NONE_PRINTED),
        WORDS
        + f"""
        choose(named("Alpha"), "Eliminate"); choose(named("Morale"), "Add 1");
        tellAll(); save("{save.as_posix()}");
        """,
        side="Solo",
    )
    after = play(
        printed,
        WORDS
        + """
        new GameRefresher(module).execute(new HashSet(), null); tellAll();
        choose(named("Morale"), "Delete");
        choose(named("Alpha"), "Return to map"); choose(named("Delta"), "Return to map");
        tell("back", new Object[] {locationOf(named("Alpha")), locationOf(named("Delta"))});
        """,
        save=save,
        side="Solo",
    )
    assert ["Morale", "Tracks: Morale", "8"] in after["pieces"]
    assert sorted(after["pieces"]) == sorted(before["pieces"])
    assert sorted(after["open"]) == sorted([*WINDOWS, "Main"])
    assert after["back"] == ["0101", "0104"]


def test_a_new_game_sees_those_windows_only_by_their_keys(printed):
    by_key = """
    tellAll();
    module.fireKeyStroke(NamedKeyStroke.of(KeyStroke.getKeyStroke("ctrl alt shift T"))); settle();
    tell("by key", mapNamed("Tracks").getView().isShowing());
    """
    told = play(printed, WORDS + by_key, side="Solo")
    assert told["by key"] is True
    assert (told["open"], told["buttons"]) == (["Main"], ["Mat"])
