"""What was played in VASSAL to make the logs in tests/data/logs, and what a check says of each."""

# The rest of a snippet is logged, as after File > Begin Logfile.
BEGIN = """
    Object logger = module.getBasicLogger();
    FieldUtils.writeField(logger, "outputFile", new File("%s"), true);
    FieldUtils.readField(logger, "logOutput", true).clear();
    FieldUtils.writeField(logger, "beginningState", game.getRestoreCommand(), true);
    FieldUtils.writeField(logger, "metadata", new VASSAL.build.module.metadata.SaveMetaData(), true);
    GamePiece unit(String id) { return find("UnitId", id); }
"""
END = "logger.write();"

RAID = """
    move(unit("scout"), "Main", "0107"); move(unit("scout"), "0410");
    choose(unit("foot"), "Airlift"); move(unit("foot"), "0908");
    move(unit("guard"), "0203"); choose(unit("guard"), "Send to Reserve");
    move(unit("guard"), "Main", "0801");
    move(unit("marine"), "Reef");
    move(unit("tank"), "0602"); move(unit("tank"), "1209"); click("Undo");
    click("Next"); click("Undo");
    move(unit("tank"), "0301");
    key(unit("late"), "ctrl R");
    choose(find("BasicName", "Supply"), "Add 1");
    move(find("CardId", "ambush"), "Blue hand", "Blue hand");
    click("Next"); click("1d6"); key(unit("picket"), "ctrl E"); key(unit("foot"), "ctrl F"); click("Next");
    playAs("Red"); module.sendAndLog(module.getPlayerRoster().getRestoreCommand());
    move(unit("slow"), "1204"); move(unit("fast"), "0610");
    key(unit("rear"), "ctrl R"); key(unit("slow"), "ctrl L");
"""
# It is played with the module that release 1.0.0 builds of tests/data/crossing.
CROSSING = """
    move(unit("ar-2"), "0402"); move(unit("ar-2"), "0101"); move(unit("ar-hq"), "0303");
    move(unit("ar-1"), "0202"); click("Undo"); move(unit("ar-3"), "0603");
    click("Next"); key(unit("ko-4"), "ctrl R"); click("Next");
    move(unit("ar-3"), "0502"); move(unit("ar-hq"), "0202"); click("Next");
"""
# It is played on the module in tests/data/vassal/saves, with a turn counter added.
TINY = """
    move(find("BasicName", "5 Cav"), "0101"); click("Next"); click("Next");
    move(find("BasicName", "5 Cav"), "0303"); move(find("BasicName", "5 Cav"), "0504");
"""
TURN_COUNTER = """<VASSAL.build.module.turn.TurnTracker name="Turn" buttonText="Turn" turnFormat="$level1$">
<VASSAL.build.module.turn.CounterTurnLevel start="1" incr="1" turnFormat="$value$">
<VASSAL.build.module.turn.ListTurnLevel list="Movement,Combat" turnFormat="$value$"/>
</VASSAL.build.module.turn.CounterTurnLevel></VASSAL.build.module.turn.TurnTracker>"""

RAID_FINDINGS = [
    ("illegal-move", "Marines", 8, "Blue movement", "Blue player"),
    ("illegal-move", "Tank", 14, "Blue movement", "Blue player"),
    ("early-arrival", "Latecomers", 15, "Blue movement", "Blue player"),
    ("impassable-hex", "Tank", 18, "Blue movement", "Blue player"),
    ("illegal-move", "a hidden Red piece", 25, "Red movement", "Red player"),
    ("early-arrival", "a hidden Red piece", 26, "Red movement", "Red player"),
]


def summarize(report):
    facts = [(finding["check"], finding["facts"]) for finding in report["findings"]]
    return [(check, each.get("unit"), each["step"], each["phase"], each["player"]) for check, each in facts]
