"""A piece has the properties of the terrain that it stands in."""

import hexwright
from assaults import assault
from engine.playing import needs_engine, play

pytestmark = needs_engine

TERRAIN = """terrain:
  clear: {}
  hills: {}
  forest: {combat: {shift: -1}, properties: {cover: 1/2}}
  city: {combat: {defense: x2}, properties: {cover: 2, look: "{$Side$} <b>"}}"""


def test_a_piece_reads_its_terrain(tmp_path):
    folder = assault(tmp_path, TERRAIN, hexes="hex,terrain\n0101,city|forest\n0102,forest\n")
    module, *_ = hexwright.build(folder, tmp_path / "out")
    snippet = """
        unit = find("BasicName", "1st Armoured");
        for (hex : new String[] {"0101", "0102", "0103"}) {
            move(unit, hex);
            tell(hex, shown(unit, "cover") + "|" + shown(unit, "TerrainEffects"));
        }
    """
    told = play(module, snippet)
    assert (told["0102"], told["0103"]) == ("0.5| (shift -1, cover 0.5)", "|")
    assert told["0101"].startswith("2.5| (defense x2, shift -1, cover 2.5, look ")
    assert "Side" in told["0101"]
