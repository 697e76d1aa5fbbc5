"""A module that was edited as text, in the real engine."""

from engine.playing import needs_engine
from support import DATA, run

pytestmark = needs_engine


def test_verify_opens_an_edited_folder_of_text(tmp_path):
    run("build", DATA / "sample", "-o", tmp_path)
    (module,) = tmp_path.glob("*.vmod")
    run("export", "text", module, "-o", tmp_path / "text")
    for file in tmp_path.glob("text/**/*.yaml"):
        file.write_text(file.read_text("utf-8").replace("name: Opening", "name: Edited"), "utf-8")
    result = run("verify", tmp_path / "text")
    assert "Edited: 3 pieces" in result.stdout
