"""Built modules, played in the real VASSAL."""

import csv
import math
import shutil

import pytest

import hexwright
from engine.playing import needs_engine, play, verify
from games import append, edit, write_game
from hexwright.vassal.text import remove_guards
from support import DATA, SHARED

pytestmark = needs_engine


def built(game, out):
    return hexwright.build(game, out)[0]


@pytest.fixture(scope="module")
def frontier(tmp_path_factory):
    return built(DATA / "frontier", tmp_path_factory.mktemp("frontier"))


def assert_placed_as_the_tables_say(game, module):
    result = verify(module, "--strict")
    assert result["findings"] == []
    for scenario, opened in zip(hexwright.load(game).scenarios, result["games"], strict=False):
        wanted = {(p.unit, p.map, p.hex) for p in scenario.placements if p.hex and p.turn is None}
        assert wanted and wanted <= {(p["unit"], p["map"], p["location"]) for p in opened["pieces"]}
    return result


@pytest.mark.parametrize("name", ["crossing", "frontier"])
def test_every_piece_is_where_its_table_says(name, tmp_path):
    assert_placed_as_the_tables_say(DATA / name, built(DATA / name, tmp_path))


@pytest.mark.corpus
def test_a_published_map_has_its_pieces_on_the_printed_centres(tmp_path):
    game = SHARED / "examples" / "bastogne"
    pieces = assert_placed_as_the_tables_say(game, built(game, tmp_path))["games"][0]["pieces"]
    rows = csv.DictReader((game / "expected.csv").read_text().splitlines())
    expected = {row["hex"]: (int(row["image_x"]), int(row["image_y"])) for row in rows}
    assert len(pieces) == 13
    assert max(math.dist((p["x"], p["y"]), expected[p["location"]]) for p in pieces) <= 2


def test_the_engine_names_every_hex_of_every_kind_of_grid(tmp_path):
    corners = [
        ("0101", "0504"),
        ("06.02", "03.05"),
        ("Y7", "CC4"),
        ("7-D", "4-A"),
        ("0000", "0303"),
        ("Y1", "AC3"),
    ]
    maps = [
        f"grid: {{top_left: {a}, bottom_right: {b}, orientation: {o}, shifted: {s}, order: {order}}}"
        for a, b in corners
        for o in ("flat", "pointy")
        for s, order in (("odd", "column-row"), ("even", "row-column"), ("even", "column-row"))
    ]
    yaml = "maps:\n" + "".join(f"  M{n}: {{hex_size: 40, {grid}}}\n" for n, grid in enumerate(maps))
    game = write_game(tmp_path / "g", yaml + "units: units.csv", units="id,kind,count\nu,marker,unlimited\n")
    hexes = [(m.name, h) for m in hexwright.load(game).maps for h in m.hexes]
    (game / "all.csv").write_text("unit,map,hex\n" + "".join(f"u,{m},{h.id}\n" for m, h in hexes))
    append(game / "game.yaml", "scenarios: {All: all.csv}")
    pieces = assert_placed_as_the_tables_say(game, built(game, tmp_path))["games"][0]["pieces"]
    assert {(p["map"], p["location"], p["x"], p["y"]) for p in pieces} == {
        (m, h.id, h.x, h.y) for m, h in hexes
    }


def test_counters_flip_step_die_and_return(frontier):
    told = play(
        frontier,
        """
        tank = find("UnitId", "tank"); foot = find("UnitId", "foot"); chat();
        choose(tank, "Flip"); tell("flipped", nameOf(tank));
        choose(foot, "Lose a step"); key(foot, "ctrl L"); tell("stepped", nameOf(foot));
        move(tank, "A0604"); tell("moved", property(tank, "Moved"));
        tell("ground", new String[] {property(tank, "Terrain"), property(tank, "RightfulTerritory")});
        tell("own", new String[] {property(tank, "UnitTerrain"), property(tank, "Morale")});
        click("Pieces"); click("Clear all moved marks"); tell("cleared", property(tank, "Moved"));
        choose(tank, "Eliminate"); tell("dead", mapOf(tank) + " " + locationOf(tank));
        key(tank, "ctrl E"); choose(tank, "Return to map"); tell("back", locationOf(tank));
        choose(tank, "Eliminate"); move(tank, "Front", "A0303"); key(tank, "ctrl R");
        tell("stays", locationOf(tank));
        move(foot, "B0203"); tell("claimed", property(foot, "RightfulTerritory"));
        tell("chat", chat());
        """,
        side="North",
    )
    assert told["flipped"] == "1st Tank (reduced)"
    assert remove_guards(told["stepped"]) == "<html><b>2nd &amp; 3rd\\ (1 of 3 steps)"
    assert (told["moved"], told["cleared"]) == ("true", "false")
    assert told["ground"] == ["clear", "Brinia"]
    assert told["own"] == ["hills", "007"]
    assert told["claimed"] == "Aland, Cor $tia$"
    assert (told["dead"], told["back"]) == ("Eliminated Aland", "A0604")
    chat = remove_guards("\n".join(told["chat"]))
    assert "Moved 1st Tank (reduced): A0502 → A0604 (St. {Ives} $x$, Brinia)" in chat
    assert "Reduced <html><b>2nd &amp; 3rd\\ (1 of 3 steps) in A0604" in chat
    assert (told["stays"], chat.count("Reduced"), chat.count("Eliminated 1st Tank")) == ("A0303", 1, 2)


def test_the_opponent_learns_nothing_of_a_block(frontier):
    told = play(
        frontier,
        """
        guard = find("UnitId", "guard"); horse = find("UnitId", "horse"); chat();
        tell("own", nameOf(guard)); tell("facing", property(guard, "Step_Facing"));
        for (i = 0; i < 5; i++) key(guard, "ctrl L");
        tell("weakest", property(guard, "Step_Facing"));
        key(horse, "ctrl E"); move(guard, "B0303");
        choose(horse, "Return to map"); tell("entered", locationOf(horse));
        choose(horse, "Eliminate"); choose(horse, "Return to map");
        playAs("North");
        tell("seen", new Object[] {nameOf(guard), shown(guard, "Nation"), shown(guard, "Type")});
        tell("menu", menu(guard)); tell("dragged", move(guard, "B0304"));
        key(guard, "ctrl H"); tell("peeked", nameOf(guard));
        tell("chat", chat());
        playAs("South"); choose(guard, "Reveal or hide"); playAs("North"); tell("revealed", nameOf(guard));
        """,
        side="South",
    )
    assert told["own"].startswith("Secret Guard")
    assert (told["facing"], told["weakest"], told["entered"]) == ("4", "2", "B0505")
    assert told["seen"] == ["South block", None, None]
    assert (told["menu"], told["dragged"], told["peeked"]) == ([], False, "South block")
    chat = "\n".join(told["chat"])
    assert "Moved South block: B0203 → B0303 (Cor $tia$)" in chat
    assert "Secret" not in chat and "step" not in chat
    assert told["revealed"] == "Secret Guard"


def test_a_saved_game_refreshes_in_a_later_build(frontier, tmp_path):
    save = tmp_path / "old.vsav"
    play(frontier, f'choose(find("UnitId", "tank"), "Flip"); save("{save.as_posix()}");', side="Solo")
    game = shutil.copytree(DATA / "frontier", tmp_path / "game")
    header, *rows = (game / "units.csv").read_text("utf-8").splitlines()
    (game / "units.csv").write_text("\n".join([header, "new,New,Brinia", *reversed(rows)]), "utf-8")
    assert verify(built(game, tmp_path), "--save", save, "--side", "Solo", "--strict")["findings"] == []
    edit(game / "units.csv", "1st Tank", "First Tank")
    snippet = """
        new GameRefresher(module).execute(new HashSet(), null);
        tell("name", nameOf(find("UnitId", "tank")));
    """
    assert play(built(game, tmp_path), snippet, save=save, side="Solo")["name"] == "First Tank (reduced)"


def test_cards_are_drawn_in_secret_discarded_and_returned(frontier):
    told = play(
        frontier,
        """
        deck = VASSAL.build.module.map.DrawPile.findDrawPile("Events").getDeck();
        card = deck.drawCards().nextPiece(); chat();
        moveTo(card, "North hand", 120, 160); tell("own", nameOf(card));
        playAs("South"); tell("seen", nameOf(card)); tell("drawing", chat());
        playAs("North"); choose(card, "Discard");
        tell("discarded", property(card, "DeckName")); tell("left", deck.getPieceCount());
        playAs("South"); tell("public", nameOf(card));
        key(card, "ctrl R"); tell("returned", deck.getPieceCount());
        """,
        side="North",
    )
    assert told["own"].startswith("Secret") and told["public"].startswith("Secret")
    assert told["seen"] == "Events card"
    assert "Secret" not in "".join(told["drawing"])
    assert (told["discarded"], told["left"], told["returned"]) == ("Events discards", 2, 3)


def test_a_scenario_starts_on_its_turn_with_its_sheets(frontier):
    told = play(
        frontier,
        """
        tell("turn", module.getProperty("Turn")); tell("phase", module.getProperty("Phase"));
        tell("tank", nameOf(find("UnitId", "tank"))); tell("guard", nameOf(find("UnitId", "guard")));
        """,
        side="North",
        setup="West / Only",
    )
    assert told == {
        "turn": "Turn 3 (6 Jul 1941)",
        "phase": "Move",
        "tank": "1st Tank (reduced)",
        "guard": "Secret Guard",
    }
