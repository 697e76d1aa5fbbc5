"""A game that the engine saves is scored by its phase, its losses and its control markers."""

from engine.playing import needs_engine, play
from games import edit
from rulesets import with_rules
from support import run

pytestmark = needs_engine

VICTORY = """
calendar: {turns: 9, phases: [Movement, Combat, Supply]}
victory:
  Campaign:
    points:
      Cities: 5 * count(places where control = this)
      Losses: count(eliminated where side != this)
    levels: {4 or less: Red victory, 5 or more: Blue victory}
    outright: {Rout: unit(bo-1) in eliminated and phase = Combat}
"""


def test_a_played_game_is_scored(tmp_path):
    folder = with_rules(tmp_path, VICTORY, setup="flag,1208")
    (folder / "markers.csv").write_text("id,name,nation,kind,type\nflag,Flag,Korsk,marker,control", "utf-8")
    edit(folder / "game.yaml", "units: units.csv", "units: [units.csv, markers.csv]")
    assert run("build", folder, "-o", tmp_path / "out").exit_code == 0
    save = tmp_path / "june.vsav"
    play(
        tmp_path / "out" / "crossing.vmod",
        f"""
        choose(find("UnitId", "bo-1"), "Eliminate");
        move(find("UnitId", "flag"), "0307");
        move(find("UnitId", "ar-2"), "0807");
        move(find("UnitId", "ko-1"), "1002");
        for (int i = 0; i < 4; i++) click("Next");
        save("{save.as_posix()}");
        """,
    )
    assert (
        "on turn 2 of 9, Blue has 10 points (Cities 10); Red has 16 points (Cities 15, Losses 1); "
        "the score is -6: Red victory; the game ends outright: Rout"
    ) in run("check", save, "--game", folder).output
