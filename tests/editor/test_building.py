"""The Build button, and Open in VASSAL with a stand-in for Java."""

import os
import zipfile

import pytest

from editing import EditorClient
from games import edit

on_posix = pytest.mark.skipif(os.name == "nt", reason="needs a shell script, or a link")


def install_mock(folder, script, monkeypatch):
    for name, content in (("lib/Vengine.jar", ""), ("jre/bin/java", f"#!/bin/sh\n{script}\n")):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text(content)
        (folder / name).chmod(0o755)
    monkeypatch.setenv("VASSAL_HOME", str(folder))


@on_posix
def test_vassal_is_started_on_the_new_module(sample, tmp_path, monkeypatch):
    install_mock(tmp_path / "vassal", 'printf "%s\\n" "$@" > arguments', monkeypatch)
    assert EditorClient(sample).post("play").json == {"module": "build/sample.vmod", "problems": []}
    *_, program, option, module = (tmp_path / "vassal/arguments").read_text().splitlines()
    assert (program, option) == ("VASSAL.launch.ModuleManager", "--load")
    assert zipfile.is_zipfile(module)


@on_posix
def test_a_game_with_errors_starts_nothing(sample, tmp_path, monkeypatch):
    install_mock(tmp_path / "vassal", "touch started", monkeypatch)
    edit(sample / "setup.csv", "guards", "gaurds")
    outcome = EditorClient(sample).post("play").json
    assert (outcome["module"], len(outcome["problems"])) == (None, 1)
    assert not (tmp_path / "vassal/started").exists()


def test_a_missing_vassal_is_said_and_the_module_is_built_all_the_same(sample, tmp_path, monkeypatch):
    monkeypatch.setenv("VASSAL_HOME", str(tmp_path))
    message = EditorClient(sample).post("play").json["message"]
    (module,) = sample.glob("build/*.vmod")
    assert message.startswith(f"built build/{module.name}, which you can open")
    assert "is not a VASSAL install" in message


@on_posix
def test_a_build_does_not_follow_a_link_out_of_the_folder(sample, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (sample / "build").symlink_to(tmp_path / "elsewhere")
    assert "outside the game's folder" in EditorClient(sample).post("build").json["message"]
    assert not any((tmp_path / "elsewhere").iterdir())
