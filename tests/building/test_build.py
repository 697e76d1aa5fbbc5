import json
import subprocess
import sys
import threading
import zipfile

import pytest

import hexwright
from games import append, crossing, edit
from hexwright.export.module.stack_viewer import _count_lines
from support import DATA, run

OUTPUTS = ["crossing.pack.json", "crossing.vmod", "report.html", "report.json"]


@pytest.fixture
def game(tmp_path):
    return crossing(tmp_path)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.is_file()}


def resave(module, name="buildFile.xml"):
    """As the editor does: the same entries, with one changed."""
    with zipfile.ZipFile(module) as archive:
        entries = {entry: archive.read(entry) for entry in archive.namelist()}
    entries[name] = entries.get(name, b"").replace(b"I Corps", b"II Corps") or b"new"
    with zipfile.ZipFile(module, "w") as archive:
        for entry, data in entries.items():
            archive.writestr(entry, data)


def test_the_same_sources_give_the_same_bytes_anywhere_cached_or_not(game, out, tmp_path, monkeypatch):
    assert run("build", game, "-o", out).exit_code == 0
    assert list(contents(out)) == OUTPUTS
    monkeypatch.setenv("HEXWRIGHT_CACHE", "off")
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    command = [sys.executable, "-m", "hexwright", "build", ".", "-o", tmp_path / "again"]
    subprocess.run(command, cwd=DATA / "crossing", check=True, capture_output=True)
    assert contents(tmp_path / "again") == contents(out)


def test_the_room_for_names_does_not_depend_on_the_order_of_a_set():
    narrow, wide = "i" * 20, "W" * 20
    assert _count_lines([narrow, wide], 68) == _count_lines([wide, narrow], 68) > _count_lines([narrow], 68)


def test_errors_leave_the_last_good_files_and_write_the_report(game, out):
    run("build", game, "-o", out)
    good = contents(out)
    append(game / "opening.csv", "ar-9,0101,,")
    result = run("build", game, "-o", out)
    assert result.exit_code == 1
    assert "opening.csv:12: error: there is no unit 'ar-9' [unknown-unit]" in result.stdout
    now = contents(out)
    assert [name for name in OUTPUTS if now[name] != good[name]] == ["report.html", "report.json"]
    assert [(f["file"], f["line"]) for f in json.loads(now["report.json"])["findings"]] == [
        ("opening.csv", 12)
    ]


def test_a_game_that_cannot_be_read_still_gets_a_report(game, out):
    (game / "game.yaml").write_text("id: [")
    assert run("build", game, "-o", out).exit_code == 1
    assert list(contents(out)) == ["report.html", "report.json"]


def test_a_build_that_is_killed_while_writing_leaves_the_old_files(game, out):
    run("build", game, "-o", out)
    good = contents(out)
    edit(game / "units.csv", "I Corps", "II Corps")
    script = (
        "import os, sys; from hexwright.export import outputs; import hexwright\n"
        "outputs.write_zip = lambda path, files, quick: (path.write_bytes(b'PK'), os._exit(9))\n"
        "hexwright.build(*sys.argv[1:])"
    )
    assert subprocess.run([sys.executable, "-c", script, game, out]).returncode == 9
    assert {name: data for name, data in contents(out).items() if name[0] != "."} == good


@pytest.mark.parametrize("entry", ["buildFile.xml", "images/added.png"])
def test_an_edited_module_is_overwritten_only_by_force(game, out, entry):
    run("build", game, "-o", out)
    good = contents(out)
    resave(out / "crossing.vmod", entry)
    edited = (out / "crossing.vmod").read_bytes()
    result = run("build", game, "-o", out)
    assert (result.exit_code, "[edited-module]" in result.stdout) == (1, True)
    assert (out / "crossing.vmod").read_bytes() == edited
    assert run("build", game, "-o", out, "--force").exit_code == 0
    assert contents(out) == good


def test_the_unpacked_module_shows_a_changed_cell_as_a_changed_line(game, out):
    run("build", game, "-o", out, "--unpacked")
    before = (out / "crossing" / "buildFile.xml").read_text("utf-8").splitlines()
    (out / "crossing" / ".git").mkdir()
    edit(game / "units.csv", "I Corps", "II Corps")
    assert run("build", game, "-o", out, "--unpacked").exit_code == 0
    after = (out / "crossing" / "buildFile.xml").read_text("utf-8").splitlines()
    assert ["II Corps" in new for old, new in zip(before, after, strict=True) if old != new] == [True]
    assert (out / "crossing" / ".git").is_dir()
    edit(out / "crossing" / "buildFile.xml", "II Corps", "III Corps")
    assert run("build", game, "-o", out, "--unpacked").exit_code == 1


def test_the_unpacked_module_never_replaces_the_sources(game):
    assert run("build", game, "-o", game.parent, "--unpacked", "--force").exit_code == 2
    assert (game / "units.csv").exists()


def test_wrong_paths_exit_with_2(game, tmp_path):
    assert run("build", tmp_path / "absent", "-o", tmp_path / "o").exit_code == 2
    assert run("build", tmp_path, "-o", tmp_path / "o").exit_code == 2
    assert run("build", game, "-o", game / "units.csv").exit_code == 2
    assert run("check", tmp_path / "absent").exit_code == 2


def test_watch_builds_again_when_a_source_is_saved_or_appears(game):
    command = [sys.executable, "-m", "hexwright", "build", game, "-o", game, "--watch"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as watching:
        # A build that never comes would otherwise hang the tests.
        deadline = threading.Timer(120, watching.kill)
        deadline.start()

        def next_version():
            assert watching.stderr.readline().startswith("Watching")
            return json.loads((game / "crossing.pack.json").read_text("utf-8"))["version"]

        try:
            assert next_version() == "1.0.0"
            edit(game / "game.yaml", "1.0.0", "1.10.0")
            assert next_version() == "1.10.0"
            edit(game / "game.yaml", "1.10.0", "2.0.0\ninclude: new/more.yaml")
            assert next_version() == "1.10.0"
            outside = game.parent / "new"
            outside.mkdir()
            (outside / "more.yaml").write_text("counter_size: 50")
            outside.rename(game / "new")
            assert next_version() == "2.0.0"
            (game / "new").rename(outside)
            assert next_version() == "2.0.0"
            (outside / "more.yaml").write_text("stacking: 9")
            outside.rename(game / "new")
            next_version()
            edit(game / "new" / "more.yaml", "stacking: 9", "description: Moved back.")
            next_version()
            assert "Moved back." in (game / "crossing.pack.json").read_text("utf-8")
        finally:
            deadline.cancel()
            watching.kill()


def test_init_writes_a_clean_game_and_overwrites_nothing(tmp_path, out):
    folder = tmp_path / "My Game #1"
    assert run("init", folder).exit_code == 0
    assert hexwright.check(folder) == []
    assert hexwright.build(folder, out)[0].name == "my-game-1.vmod"
    (folder / "units.csv").write_text("mine")
    (folder / "game.yaml").unlink()
    assert run("init", folder).exit_code == 2
    assert (folder / "units.csv").read_text() == "mine"
    assert not (folder / "game.yaml").exists()


def test_the_library_raises_with_every_finding(game, out):
    append(game / "opening.csv", "ar-9,0101,,\nar-8,0101,,")
    for call in (lambda: hexwright.load(game), lambda: hexwright.build(game, out)):
        with pytest.raises(hexwright.GameError, match=r"opening.csv:12: .* \(and 1 more\)") as raised:
            call()
        assert [f.line for f in raised.value.findings] == [12, 13]


def test_a_pack_loads_as_its_game_does(game, out):
    assert hexwright.load(hexwright.build(game, out)[1]) == hexwright.load(game)
    with pytest.raises(hexwright.GameError, match="not a pack"):
        hexwright.load(out / "report.json")
