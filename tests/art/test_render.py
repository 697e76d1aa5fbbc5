import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hexwright.art import cache
from hexwright.art.pieces import Counter, Marker
from hexwright.art.render import render_all

DRAWINGS = [Counter(48, "tan", str(number), "inf") for number in (1, 2, 3, 1)]
EXPECTED = [drawing.png() for drawing in DRAWINGS]


def drawn(drawings, folder):
    """How many had to be drawn."""
    totals = [0]
    assert render_all(drawings, folder, lambda _, total: totals.append(total)) == [d.png() for d in drawings]
    return totals[-1]


def test_each_drawing_is_drawn_once(tmp_path):
    assert drawn(DRAWINGS, tmp_path / "ü #%") == 3
    assert drawn([*DRAWINGS, Marker(48, "tan", "1")], tmp_path / "ü #%") == 1
    assert drawn(DRAWINGS, None) == 3
    assert render_all([], tmp_path) == []


def test_other_drawing_code_does_not_use_the_same_images(tmp_path, monkeypatch):
    drawn(DRAWINGS, tmp_path)
    monkeypatch.setattr(cache, "_hash_code", lambda module: b"changed")
    assert drawn(DRAWINGS, tmp_path) == 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not an image" * 99,
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data.replace(b"IDAT", b"IDAX"),
    ],
)
def test_a_damaged_cache_mends_itself(tmp_path, damage):
    drawn(DRAWINGS, tmp_path)
    for file in tmp_path.glob("drawings/*"):
        file.write_bytes(damage(file.read_bytes()))
    assert drawn(DRAWINGS, tmp_path) == 3
    assert drawn(DRAWINGS, tmp_path) == 0


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert drawn(DRAWINGS, tmp_path / "file") == 3


def test_builds_at_once_share_a_cache(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: render_all(DRAWINGS, tmp_path), range(8))) == [EXPECTED] * 8
    assert drawn(DRAWINGS, tmp_path) == 0


def test_a_full_cache_keeps_what_is_in_use(tmp_path, monkeypatch):
    drawn(DRAWINGS[:2], tmp_path)
    notes = tmp_path / "drawings" / "notes.txt"
    notes.write_text("The user's own.")
    monkeypatch.setattr(cache, "MOST_BYTES", 1)
    monkeypatch.setattr(cache, "MEASURING_INTERVAL", 0)
    drawn(DRAWINGS[1:3], tmp_path)
    assert drawn(DRAWINGS[1:3], tmp_path) == 0
    assert drawn(DRAWINGS[:1], tmp_path) == 1
    assert notes.exists()


WITNESS = """
import dataclasses, os, pathlib, time

@dataclasses.dataclass
class Witness:
    number: int
    parent: int

    def png(self):
        if os.getpid() != self.parent:
            pathlib.Path("worked").touch()
            if self.number == 5:
                os._exit(1)
        elif not pathlib.Path("worked").exists():
            while not pathlib.Path("worked").exists():
                time.sleep(0.01)
            time.sleep(0.3)
        return b"%d" % self.number
"""
SCRIPT = """
import os
from hexwright.art import workers
from hexwright.art.render import render_all
from witness import Witness
workers.count_spare_cores = lambda: 1
open("runs", "a").write("x")
print(b"".join(render_all([Witness(n, os.getpid()) for n in range(10)], None)).decode())
"""


def test_an_unguarded_script_runs_once_and_survives_its_worker(tmp_path):
    (tmp_path / "witness.py").write_text(WITNESS)
    (tmp_path / "script.py").write_text(SCRIPT)
    result = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, timeout=60)
    assert (result.stdout.decode(), result.stderr) == (f"0123456789{os.linesep}", b"")
    assert (tmp_path / "runs").read_text() == "x"


def test_a_mistake_in_a_drawing_is_raised():
    with pytest.raises(ValueError, match="unknown color"):
        render_all([*DRAWINGS, Counter(48, "no colour")], None)
