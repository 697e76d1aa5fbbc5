"""What the checks of modules say that VASSAL does, seen in VASSAL."""

import json

from engine.playing import needs_engine, play
from module_checks.sample import write_module
from module_checks.test_finders import DRAWINGS, MASK, TURN, on_fort, report

pytestmark = needs_engine

# The engine logs each image that it gives up on, which `play` would take for a failure.
DRAW = """
import VASSAL.tools.image.*;
import VASSAL.tools.image.svg.SVGRenderer;
import org.slf4j.LoggerFactory;
LoggerFactory.getLogger("VASSAL.tools.image.svg.SVGRenderer").setLevel(ch.qos.logback.classic.Level.OFF);
void draw(String name) {
  archive = VASSAL.build.GameModule.getGameModule().getDataArchive();
  stream = archive.getInputStream("images/" + name);
  try {
    if (name.endsWith(".png")) tell(name, !absent(ImageUtils.getImage(name, stream)));
    else tell(name, !absent(new SVGRenderer(archive.getURL("images/" + name), stream).render()));
  } catch (Throwable failure) {
    tell(name, false);
  }
}
"""


def test_which_images_are_drawn(tmp_path):
    entries = {f"images/{name}": content for name, (content, _) in DRAWINGS.items()}
    module = write_module(tmp_path / "a.vmod", entries=entries)
    told = play(module, DRAW + "".join(f"draw({json.dumps(name)});" for name in DRAWINGS))
    assert told == {name: is_drawn for name, (_, is_drawn) in DRAWINGS.items()}


def test_a_mask_does_not_hide_the_basic_name(tmp_path):
    edit = on_fort(report("$BasicName$/$newPieceName$ turns"), MASK.with_fields(access="side:"), TURN)
    told = play(
        write_module(tmp_path / "a.vmod", edit),
        """
        key(find("BasicName", "Guards"), "ctrl G");
        fort = find("BasicName", "Fort");
        key(fort, "ctrl M"); chat(); key(fort, "ctrl R");
        tell("chat", chat());
        playAs("Blue");
        tell("shown", shown(fort, "BasicName") + "/" + shown(fort, "PieceName"));
        """,
        side="Red",
    )
    assert "Fort/? turns" in told["chat"][-1] and told["shown"] == "Fort/?"
