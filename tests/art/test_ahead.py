"""Drawings that are begun on another core before they are asked for."""

import concurrent.futures
import importlib
import os
import time

import pytest

from hexwright.art import ahead
from hexwright.art.grid_on_scan import GridOnScan
from hexwright.art.map.drawing import DrawnMap
from hexwright.art.render import draw_ahead, render_all
from scan.test_comparison import scanned_game
from support import DATA, run

DRAWINGS = """
import dataclasses, os, threading

@dataclasses.dataclass(frozen=True)
class Signed:
    owner: int
    elsewhere: str = "draw"

    def png(self):
        if os.getpid() == self.owner:
            return b"here"
        if self.elsewhere == "die":
            os._exit(1)
        if self.elsewhere == "hang":
            threading.Event().wait()
        return b"elsewhere"
"""


@pytest.fixture
def signed(tmp_path, monkeypatch):
    """Makes a drawing whose image says which process drew it."""
    (tmp_path / "signed_drawings.py").write_text(DRAWINGS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(ahead, "count_spare_cores", lambda: 1)
    with ahead.keep_worker():
        yield lambda *how: importlib.import_module("signed_drawings").Signed(os.getpid(), *how)


def wait_for_worker():
    concurrent.futures.wait(ahead.get_coming_images().values())


def test_what_was_begun_comes_from_the_worker_and_is_cached(signed, tmp_path):
    reports = []
    with draw_ahead([signed()], tmp_path):
        wait_for_worker()
        images = render_all([signed(), signed("other")], tmp_path, lambda *counts: reports.append(counts))
    assert images == [b"elsewhere", b"here"]
    assert reports[-1] == (2, 2)
    assert render_all([signed()], tmp_path) == [b"elsewhere"]


def test_what_the_cache_has_is_not_begun(signed, tmp_path):
    render_all([signed()], tmp_path)
    with draw_ahead([signed()], tmp_path):
        assert not ahead.get_coming_images()


def test_what_a_dead_worker_leaves_is_drawn_here_and_the_next_build_has_another(signed):
    drawings = [signed("die"), signed()]
    with draw_ahead(drawings, None):
        wait_for_worker()
        assert render_all(drawings, None) == [b"here", b"here"]
    with draw_ahead([signed()], None):
        wait_for_worker()
        assert render_all([signed()], None) == [b"elsewhere"]


def test_what_the_worker_has_not_come_to_is_taken_back(signed):
    with draw_ahead([signed("hang"), signed()], None):
        assert render_all([signed()], None) == [b"here"]


def test_what_is_never_asked_for_is_given_up(signed):
    with draw_ahead([signed("hang")], None):
        [coming] = ahead.get_coming_images().values()
        while not coming.running():
            time.sleep(0.01)
    assert coming.result(timeout=60) is None
    with draw_ahead([signed()], None):
        wait_for_worker()
        assert render_all([signed("hang"), signed()], None) == [b"here", b"elsewhere"]


@pytest.mark.parametrize("game", ["scanned", "crossing"])
def test_a_build_leaves_its_slow_work_to_the_worker_and_gives_the_same(game, tmp_path, monkeypatch):
    monkeypatch.setenv("HEXWRIGHT_CACHE", "off")
    folder = DATA / game
    if game == "scanned":
        folder = scanned_game(tmp_path, pointy=False, shifted_is_right=False)
    assert run("build", folder, "-o", tmp_path / "alone").exit_code == 0

    monkeypatch.setattr(ahead, "count_spare_cores", lambda: 1)
    # Nothing can be taken back, nor be done in this process.
    monkeypatch.setattr(concurrent.futures.Future, "cancel", lambda self: False)
    monkeypatch.setattr(GridOnScan, "png", None)
    monkeypatch.setattr(DrawnMap, "png", None)
    monkeypatch.setattr(DrawnMap, "svg", None)
    assert run("build", folder, "-o", tmp_path / "helped").exit_code == 0
    for file in (tmp_path / "alone").iterdir():
        assert file.read_bytes() == (tmp_path / "helped" / file.name).read_bytes()
