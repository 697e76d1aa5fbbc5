"""A Project in a program that goes on running."""

import gc

import pytest

import hexwright
from games import append, crossing, edit
from hexwright.project import Project


def test_it_sees_an_edit_only_after_reload(tmp_path):
    folder = crossing(tmp_path)
    project = Project(folder)
    assert project.load().version == "1.0.0"
    edit(folder / "game.yaml", "1.0.0", "2.0.0")
    assert project.load().version == "1.0.0"
    project.reload()
    assert project.load().version == "2.0.0"


def test_checking_twice_finds_the_same(tmp_path):
    folder = crossing(tmp_path)
    append(folder / "game.yaml", "documents: absent.md\nwaivers: [{check: overstaked, reason: Old.}]")
    project = Project(folder)
    first = project.check().report
    assert {finding.check for finding in first.findings} == {"missing-file", "invalid-waiver"}
    assert project.check().report == first


def test_loading_waits_on_no_check_but_refuses_a_misread_table(tmp_path):
    folder = crossing(tmp_path)
    append(folder / "game.yaml", "rules: {Never: {require: no}}")
    project = Project(folder)
    assert project.load().name and project.check().report.fails()
    edit(folder / "hexes.csv", "clear", "claer")
    project.reload()
    with pytest.raises(hexwright.GameError, match="there is no terrain 'claer'"):
        project.load()


def test_the_library_leaves_the_collector_alone(tmp_path, monkeypatch):
    calls = []
    for name in ("disable", "enable", "freeze", "collect", "set_threshold"):
        monkeypatch.setattr(gc, name, lambda *_, name=name: calls.append(name))
    folder = crossing(tmp_path)
    hexwright.load(folder)
    hexwright.check(folder)
    hexwright.build(folder, tmp_path / "out")
    assert calls == []
