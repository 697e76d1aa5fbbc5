"""What `fix` and `rename` write, in the real engine."""

from engine.playing import needs_engine, play, verify
from hexwright.vassal.traits import make_marker, make_trait
from mending.mendable import add, change, piece, slot, write_module
from mending.test_rename import RENAMES, write_tangled_module
from support import ctrl

pytestmark = needs_engine


def test_refresh_counters_has_nothing_to_add_and_the_states_show(tmp_path):
    def list_traits(images, facings, strength, level="1", facing="0"):
        layer = make_trait("emb2", level, name="Step", images=images, up_key=ctrl("F"), up_text="Flip")
        return layer, make_trait("rotate", facing, facings=facings, name="Turn"), make_marker({"S": strength})

    old, new = list_traits(["", ""], 6, "3", "2", "2"), list_traits(["", "unit.png"], 12, "4")
    dig = make_trait("placemark", key=ctrl("G"), gpid="1", spec=piece("Trench", new[2]).slot_text())
    commands = [add(1, 1, piece("Guards", *old)), add(2, 1, piece("Trench", old[2]))]
    module = write_module(tmp_path / "raid.vmod", slot(1, piece("Guards", dig, *new)), commands)
    out, _ = change("fix", module)
    assert verify(out)["findings"] == []
    snippet = """guards = find("BasicName", "Guards");
        tell("guards", new Object[] {property(guards, "Step_Level"), property(guards, "Turn_Degrees")});
        tell("trench", property(find("BasicName", "Trench"), "S"));"""
    assert play(out, snippet) == {"guards": ["2", "120"], "trench": "4"}


def test_a_module_plays_alike_with_everything_renamed(tmp_path):
    module = write_tangled_module(tmp_path / "raid.vmod")
    for rename in RENAMES:
        module, _ = change("rename", module, *rename)
    snippet = """guards = find("BasicName", "Guards");
        tell("before", property(guards, "Sum"));
        key(guards, "ctrl L");
        tell("after", property(guards, "Sum"));
        key(guards, "ctrl K");
        zone = property(guards, "CurrentZone");
        tell("sent", new Object[] {mapOf(guards), zone, property(guards, "Pips_Level")});
        key(guards, "ctrl D");
        tell("deck", property(guards, "DeckName"));"""
    assert play(module, snippet) == {
        "before": "8",
        "after": "10",
        "sent": ["West/Front, 1", "Lost|Gone", "2"],
        "deck": "Fate",
    }
