"""Little memory, odd file names, the settings of another Python, and being killed."""

import json
import os
import select
import subprocess
import sys

import pytest
from PIL import Image, ImageFile

from games import append
from support import run

USE_WORKER = "from hexwright.art.workers import Worker\nwith Worker() as worker: print(worker.run([bytes]))"
# The job writes a dot to the named pipe, and holds it open for a minute.
KEEP_WORKER_BUSY = """
import functools, sys
from hexwright.art.workers import Worker

job = f"import time; pipe = open({sys.argv[1]!r}, 'wb', 0); pipe.write(b'.'); time.sleep(60)"
Worker().run([functools.partial(exec, job, {})])
"""


def test_a_picture_that_is_too_large_for_the_memory_is_named(tmp_path, monkeypatch):
    def run_out(*_):
        raise MemoryError

    Image.new("RGB", (50, 50)).save(tmp_path / "scan.png")
    monkeypatch.setattr(ImageFile.ImageFile, "load", run_out)
    result = run("map", "fit", tmp_path / "scan.png", "--format", "json")
    assert result.exit_code == 1
    assert "scan.png: error: this image is too large for the memory at hand" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_folder_whose_name_is_not_utf_8(tmp_path):
    assert run("init", tmp_path / "game").exit_code == 0
    folder = (tmp_path / "game").rename(tmp_path / os.fsdecode(b"caf\xe9"))
    refused = run("export", "tiled", folder, "-o", folder.with_suffix(".tmx"))
    assert (refused.exit_code, "is not UTF-8; rename" in refused.stderr) == (2, True)
    append(folder / "setup.csv", "nobody,0101")
    result = run("check", folder, "--format", "json", "--html", folder / "report.html")
    errors = [each for each in json.loads(result.stdout)["findings"] if each["severity"] == "error"]
    assert [each["file"] for each in errors] == [(folder / "setup.csv").as_posix()]


def test_a_worker_is_as_isolated_from_another_python_as_its_parent(tmp_path):
    settings = os.environ | {"PYTHONHOME": str(tmp_path)}
    done = subprocess.run([sys.executable, "-I", "-c", USE_WORKER], env=settings, capture_output=True)
    assert done.stdout.strip() == b"[b'']", done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a named pipe that shows when its writer ends")
def test_a_busy_worker_ends_when_its_parent_is_killed(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    command = [sys.executable, "-c", KEEP_WORKER_BUSY, tmp_path / "pipe"]
    pipe = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)

    def read_pipe():
        ready, _, _ = select.select([pipe], [], [], 20)
        return os.read(pipe, 1) if ready else None

    with subprocess.Popen(command) as parent:
        while_busy = read_pipe()
        parent.kill()
    once_killed = read_pipe()
    os.close(pipe)
    assert (while_busy, once_killed) == (b".", b"")
