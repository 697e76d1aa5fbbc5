"""The recorded verdicts on expressions are those of the real engine."""

import json

from engine.playing import needs_engine, play
from module_checks.sample import write_module
from support import DATA

pytestmark = needs_engine

VERDICTS = DATA / "beanshell" / "verdicts.json"
# An expression passes if the editor takes it, and it can be evaluated with these properties and a Size of 2.
JUDGE = """
GamePiece piece = find("BasicName", "Guards");
for (String[] pair : new String[][] {{"Nation", "Red"}, {"Ready", "true"}}) {
  Decorator.getInnermost(piece).setProperty(pair[0], pair[1]);
}
boolean passes(String text) {
  try {
    new VASSAL.script.ExpressionInterpreter("{" + text + "}").evaluate(piece);
    return new bsh.BeanShellExpressionValidator("{" + text + "}").isValid();
  }
  catch (Throwable refusal) { return false; }
}
"""


def ask_engine(folder, expressions):
    listed = folder / "expressions.txt"
    listed.write_text("\f".join(expressions), encoding="utf-8")
    snippet = f"""{JUDGE}
    String listed = java.nio.file.Files.readString(new File({json.dumps(str(listed))}).toPath());
    for (String text : listed.split("\\f")) tell(text, passes(text));"""
    return play(write_module(folder / "m.vmod"), snippet)


def test_the_engine_gives_the_recorded_verdicts(tmp_path):
    recorded = json.loads(VERDICTS.read_text("utf-8"))
    assert ask_engine(tmp_path, list(recorded)) == recorded
