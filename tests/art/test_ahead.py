"""Drawings that are begun on another core before they are asked for."""

import importlib
import os

import pytest

from hexwright.art import ahead
from hexwright.art.render import draw_ahead, render_all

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
    return lambda *how: importlib.import_module("signed_drawings").Signed(os.getpid(), *how)


def test_what_was_begun_comes_from_the_worker_and_is_cached(signed, tmp_path):
    reports = []
    with draw_ahead([signed()], tmp_path):
        images = render_all([signed(), signed("other")], tmp_path, lambda *counts: reports.append(counts))
    assert images == [b"elsewhere", b"here"]
    assert reports[-1] == (2, 2)
    assert render_all([signed()], tmp_path) == [b"elsewhere"]


def test_what_the_cache_has_is_not_begun(signed, tmp_path):
    render_all([signed()], tmp_path)
    with draw_ahead([signed()], tmp_path):
        assert not ahead.get_coming_images()


def test_what_a_dead_worker_leaves_is_drawn_here(signed):
    drawings = [signed("die"), signed()]
    with draw_ahead(drawings, None):
        assert render_all(drawings, None) == [b"here", b"here"]


def test_what_is_never_asked_for_is_given_up(signed):
    with draw_ahead([signed("hang")], None):
        [coming] = ahead.get_coming_images().values()
    assert coming.result(timeout=0) is None
    assert render_all([signed("hang")], None) == [b"here"]


def test_with_one_core_nothing_is_begun(signed, monkeypatch):
    monkeypatch.setattr(ahead, "count_spare_cores", lambda: 0)
    with draw_ahead([signed()], None):
        assert render_all([signed()], None) == [b"here"]
