"""The real engine shows counters in SVG, with their text."""

import hexwright
from drawings import COUNTERS, write_counters
from engine.playing import needs_engine, play

pytestmark = needs_engine

COUNT_COLORS = """
for (GamePiece piece : findAll("Kind", "Unit")) {
  Object image = new java.awt.image.BufferedImage(80, 80, 2);
  piece.draw(image.createGraphics(), 40, 40, piece.getMap().getView(), 1.0);
  int tan = 0, ink = 0;
  for (int color : image.getRGB(0, 0, 80, 80, null, 0, 80)) {
    if ((color & 0xffffff) == 0xd2b48c) tan++;
    if (color < 0 && ((color >> 8) & 0xff) < 100) ink++;
  }
  tell(piece.getName(), tan > 3000 && ink > 100);
}
"""


def test_every_counter_has_its_ground_and_its_ink(tmp_path):
    module = hexwright.build(write_counters(tmp_path, COUNTERS), tmp_path / "out")[0]
    assert play(module, COUNT_COLORS, setup="S") == dict.fromkeys(COUNTERS, True)
