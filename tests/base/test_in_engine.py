"""Modules built on a base, opened in the real VASSAL."""

import csv

import pytest

from based import SIDES, built, corpus_module, imported, in_editor, set_cells, tiny, with_sides
from engine.playing import needs_engine, play, verify
from games import append, write_game
from hexwright.findings import Source
from hexwright.vassal.logs import play_log
from hexwright.vassal.saves import parse_save
from support import SHARED

pytestmark = needs_engine

# The printed set-up's names for the module's pieces.
BASTOGNE = {
    "Ad Hoc Inf Co (SNAFU)": "US > Misc > AdHoc SNAFU",
    "C/482 Arm AA Co": "C/482",
    "HHC Arm Arty Platoon": "US > CCR > HHC",
    "D/90 Arm Recon Platoon": "Cherry > D/90",
    "HHC/3 Mortar Platoon": "Cherry > HHC/3",
    "58 Arty Bn": "US > Misc > 58",
    "C/609 TD Platoon": "Cherry > C/609",
    "A/3 Arm Co": "Cherry > A/3",
    "73 Arm Arty Bn": "US > Misc > 73",
    "C/20 Arm Inf Co": "Cherry > C/20",
    "D/3 Arm Platoon": "Cherry > D/3",
    "Comb Eng Bn (C Co)": "US > Misc > C",
    "Comb Eng Bn (D Co)": "US > Misc > D",
}


def pieces(result):
    return {
        (p["name"], p["map"], p["location"], p["x"], p["y"], p["gpid"]) for p in result["games"][0]["pieces"]
    }


def test_every_kind_of_change_opens_cleanly(tmp_path):
    game = imported(tiny(tmp_path), tmp_path / "game")
    set_cells(game / "units.csv", "u-3-gds", name="3 Guards")
    set_cells(game / "setups" / "scenario-1.csv", "u-6-res", map="Main Map", hex="0504", x="", y="")
    set_cells(game / "setups" / "at-start.csv", "gun", hex="0404")
    (game / "new.csv").write_text("id,name,prototypes\nnew,9 New,Unit\n")
    (game / "hexes.csv").write_text("hex,nation\n0101-0303,Aland\n")
    (game / "raid.csv").write_text("unit,hex,turn\nnew,0101\nu-5-cav,0202,2\n")
    (game / "sortie.csv").write_text("unit,hex\nfort,0505\n")
    yaml = (game / "game.yaml").read_text().replace("units: units.csv", "units: [units.csv, new.csv]")
    (game / "game.yaml").write_text(yaml.replace("    grid:", "    hexes: hexes.csv\n    grid:"))
    append(game / "game.yaml", "  Raid: raid.csv\n  Sortie: sortie.csv\nnations: {Aland: {}}")
    result = verify(built(game), "--strict")
    assert result["findings"] == []
    places = {g["name"]: {p["name"]: p["location"] for p in g["pieces"]} for g in result["games"]}
    assert (places["Scenario 1"]["3 Guards"], places["Scenario 1"]["6 Res"]) == ("0504", "0504")
    cards = {"Card 1": "Events", "Card 2": "Events"}
    assert places["Sortie"] == {"Fort": "0505", "Gun": "0404", "Depot": "0302"} | cards
    assert places["Raid"] == places["Sortie"] | {"Fort": "0201", "9 New": "0101", "5 Cav": "Turn 2 – 0202"}


@pytest.fixture
def with_new_pieces(tmp_path):
    with_sides(tiny(tmp_path), "Blue", "Red")
    return write_game(
        tmp_path / "game",
        f"base: ../tiny.vmod\n{SIDES}\nunits: units.csv\nscenarios: {{S: setup.csv}}",
        units="id,nation,kind,steps\nguard,Blue,block,4\nfoot,Blue,counter,3\nlate,Blue,counter,2",
        setup="unit,hex,turn,state\nguard,0101,,3 steps\nfoot,0202,,2 steps\nlate,0303,2",
    )


def test_a_new_block_turns_and_is_hidden_from_the_other_side(with_new_pieces):
    snippet = """
        guard = find("UnitId", "guard"); chat();
        tell("facing", property(guard, "Step_Facing"));
        for (i = 0; i < 5; i++) key(guard, "ctrl L");
        tell("weakest", property(guard, "Step_Facing"));
        move(guard, "0303");
        playAs("Red");
        tell("seen", new Object[] {nameOf(guard), shown(guard, "UnitId"), shown(guard, "Nation")});
        tell("menu", menu(guard)); tell("dragged", move(guard, "0304"));
        key(guard, "ctrl H"); tell("peeked", nameOf(guard));
        tell("chat", chat());
        playAs("Blue"); choose(guard, "Reveal or hide"); playAs("Red"); tell("revealed", nameOf(guard));
    """
    told = play(built(with_new_pieces), snippet, setup="S", side="Blue")
    assert (told["facing"], told["weakest"]) == ("4", "2")
    assert told["seen"] == ["Blue block", None, None]
    assert (told["menu"], told["dragged"], told["peeked"]) == ([], False, "Blue block")
    assert "guard" not in "\n".join(told["chat"])
    assert told["revealed"] == "guard"


def test_a_new_counter_has_the_commands_of_a_new_module(with_new_pieces):
    snippet = """
        foot = find("UnitId", "foot"); late = find("UnitId", "late"); chat();
        tell("menu", menu(foot));
        steps = new ArrayList();
        for (letter : "FLLGGG".split("")) { key(foot, "ctrl " + letter); steps.add(property(foot, "Step")); }
        tell("steps", steps);
        choose(foot, "Eliminate"); tell("dead", locationOf(foot));
        choose(foot, "Return to map"); tell("back", locationOf(foot));
        choose(late, "Return to map"); choose(late, "Flip");
        tell("late", new Object[] {locationOf(late), nameOf(late)});
        tell("chat", chat());
    """
    told = play(built(with_new_pieces), snippet, setup="S", side="Blue")
    assert "Lose a step" in told["menu"] and "Flip" not in told["menu"]
    assert told["steps"] == ["2", "3", "3", "2", "1", "1"]
    assert (told["dead"], told["back"], told["late"]) == ("Blue", "0202", ["0303", "late (reduced)"])
    chat = "\n".join(told["chat"])
    assert (chat.count("Reduced foot"), chat.count("Restored foot"), chat.count("Flipped late")) == (1, 2, 1)


def test_a_log_is_played_to_where_the_engine_ends(tmp_path):
    log, end = tmp_path / "turn.vlog", tmp_path / "end.vsav"
    snippet = f"""
        logger = module.getLogger();
        void set(String name, Object value) {{
          field = logger.getClass().getDeclaredField(name);
          field.setAccessible(true);
          field.set(logger, value);
        }}
        set("outputFile", new java.io.File("{log.as_posix()}"));
        set("beginningState", game.getRestoreCommand());
        set("metadata", new VASSAL.build.module.metadata.SaveMetaData());
        move(find("BasicName", "5 Cav"), "0504");
        move(find("BasicName", "3 Gds"), "0101");
        choose(find("BasicName", "3 Gds"), "Mask");
        move(find("BasicName", "6 Res"), "Main Map", "0101");
        move(find("BasicName", "4 Gds"), "0202");
        click("Undo");
        logger.write();
        save("{end.as_posix()}");
    """
    play(tiny(tmp_path), snippet, setup="Scenario 1")
    logged, ended = (parse_save(path.read_bytes(), Source(path.name)) for path in (log, end))

    def summary(pieces):
        return {p.id: (p.position, [t.state for t in p.piece.find("obs")]) for p in pieces}

    assert summary(play_log(logged).end.pieces.values()) == summary(ended.pieces) != summary(logged.pieces)


@pytest.mark.corpus
def test_a_printed_set_up_becomes_a_scenario_of_a_real_module(tmp_path):
    corpus_module("bastogne", tmp_path)
    units = "id,piece,aliases\n" + "".join(f"u{n},{p},{a}\n" for n, (a, p) in enumerate(BASTOGNE.items()))
    game = write_game(
        tmp_path / "game", "base: ../bastogne.vmod\nunits: units.csv\nscenarios: {New: new.txt}", units=units
    )
    printed = (SHARED / "corpus" / "tables" / "bastogne-setup.txt").read_text()
    (game / "new.txt").write_text(printed.partition("Reinforcements")[0])
    result = verify(built(game), "--scenario", "New")
    wanted = csv.DictReader((SHARED / "examples" / "bastogne" / "setup.csv").read_text().splitlines())
    assert sorted(p[2] for p in pieces(result)) == sorted(row["hex"] for row in wanted)
    assert [f for f in result["findings"] if f["check"].startswith("refresh")] == []


@pytest.mark.corpus
def test_one_piece_moves_on_a_map_with_no_labels(tmp_path):
    module = corpus_module("kassala", tmp_path)
    in_editor(module, 'useFile="true"', 'useFile="false"')
    game = imported(module, tmp_path / "game")
    set_cells(game / "setups" / "at-start.csv", "moslem-cannon-1-0_3", hex="0205")
    before, after = pieces(verify(module)), pieces(verify(built(game)))
    assert [p[3:] for p in before - after] == [(734, 718, "54")]
    assert [p[3:] for p in after - before] == [(278, 1250, "54")]


@pytest.mark.corpus
def test_a_placement_and_an_edit_of_the_base_are_both_built(tmp_path):
    (module,) = (SHARED / "corpus" / "modules" / "hex-template").glob("*.vmod")
    game = imported(module, tmp_path / "game")
    append(game / "setups" / "at-start.csv", "gameturn_2,Main Map,0304")
    in_editor(game / "base.vmod", ";counter-white;GameTurn", ";counter-white;Turn marker")
    assert ("Main Map", "0304") in [p[1:3] for p in pieces(verify(built(game))) if p[0] == "Turn marker"]
