"""Every kind of board, played in the real VASSAL."""

import pytest

import hexwright
from boards.campaign import write_campaign
from engine.playing import needs_engine, play, verify
from hexwright.vassal.text import remove_guards

pytestmark = needs_engine


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    folder = write_campaign(tmp_path_factory.mktemp("campaign"))
    return hexwright.build(folder, folder / "out")[0]


def test_the_engine_names_the_space_of_every_piece(module):
    result = verify(module, "--strict")
    assert result["findings"] == []
    placed = {(p["unit"], p["map"], remove_guards(p["location"])) for p in result["games"][0]["pieces"]}
    assert placed == {
        *((unit, "Theatre", area) for unit in ("foot", "horse") for area in ("Coast", "$Bay$ & {Sound}")),
        ("foot", "Theatre", "Vale"),
        ("guard", "Theatre", "Capital"),
        ("scout", "Field", "0101"),
        ("spy", "Screen", "Ambush"),
    }


def test_pieces_snap_to_points_and_lie_anywhere_else(module):
    told = play(
        module,
        """
        scout = find("UnitId", "scout");
        void drop(String name, String map, int x, int y) {
          moveTo(scout, map, x, y);
          at = scout.getPosition();
          tell(name, new Object[] {
            property(scout, "LocationName"), at.x, at.y, property(scout, "Regions")
          });
        }
        drop("point", "Theatre", 740, 415);
        drop("area", "Theatre", 61, 583);
        drop("inner", "Theatre", 235, 460);
        drop("far", "Theatre", 600, 600);
        drop("mat", "Mat", 10, 30);
        tell("chat", chat());
        """,
        side="Blue",
    )
    assert told["point"] == ["Twin", 750, 400, ""]
    assert told["area"] == ["Vale", 61, 583, "Heartland"]
    assert told["inner"] == ["Keep", 220, 470, ""]
    assert told["far"] == ["Between spaces", 600, 600, ""]
    assert told["mat"] == ["Mat", 10, 30, ""]
    assert told["chat"] == [
        "* Moved Scout: 0101 on Field → Twin (South)",
        "* Moved Scout: Twin → Vale (Heartland, South)",
        "* Moved Scout: Vale → Keep (South)",
        "* Moved Scout: Keep → Between spaces",
        "* Moved Scout: Between spaces on Theatre → Mat",
    ]


def test_regions_and_territories_are_shaded_on_demand(module):
    told = play(
        module,
        """
        List shaded(String map) {
          List names = new ArrayList();
          for (Object zone : mapNamed(map).getBoards().iterator().next().getGrid().getZonesList().toArray()) {
            if (present(FieldUtils.readField(zone, "highlighter", true))) names.add(zone.getName());
          }
          return names;
        }
        void pick(String menu, String text) {
          for (Object each : module.getComponentsOf(VASSAL.build.module.ToolbarMenu.class).toArray()) {
            if (!each.getAttributeValueString("tooltip").contains(menu)) continue;
            findButton(FieldUtils.readField(each, "menu", true), text).doClick(0);
            settle();
          }
        }
        tell("before", shaded("Theatre"));
        pick("region", "Shade Heartland");
        pick("region", "Shade Victory Ridge");
        pick("Territory", "Shade North");
        tell("spaces", shaded("Theatre"));
        tell("hexes", shaded("Field"));
        pick("region", "Shade Victory Ridge");
        tell("after", shaded("Field"));
        """,
    )
    assert told["before"] == told["after"] == []
    assert told["spaces"] == ["Rightful Territory of North", "Region Heartland"]
    assert told["hexes"] == ["Region Victory Ridge"]


def test_nothing_is_told_of_a_private_board(module):
    told = play(
        module,
        """
        spy = find("UnitId", "spy");
        scout = find("UnitId", "scout");
        move(spy, "Feint");
        move(scout, "Screen", "Ambush");
        tell("within", chat());
        move(spy, "Field", "0404");
        choose(scout, "Eliminate");
        choose(scout, "Return to map");
        tell("returned", mapOf(scout));
        choose(scout, "Delete");
        choose(spy, "Delete");
        tell("leaving", chat());
        tell("open to Blue", mapNamed("Screen").getLaunchButton().isEnabled());
        playAs("Red");
        tell("open to Red", mapNamed("Screen").getLaunchButton().isEnabled());
        """,
        side="Blue",
    )
    assert told["within"] == ["* Moved a piece from Field to Screen"]
    assert told["returned"] == "Screen"
    assert told["leaving"] == [
        "* Moved Spy: Screen → 0404",
        "* Eliminated Scout in Screen",
        "* Removed Spy from 0404",
    ]
    assert (told["open to Blue"], told["open to Red"]) == (True, False)
