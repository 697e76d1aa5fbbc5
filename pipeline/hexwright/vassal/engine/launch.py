"""Running the driver in a scratch folder, apart from the user's preferences and from the network."""

import contextlib
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from importlib import resources
from pathlib import Path

from hexwright.files import write_file
from hexwright.findings import CallError
from hexwright.vassal.engine.events import Problem, Run, read_events
from hexwright.vassal.engine.install import Install

# Paths are relative to the scratch folder, since Java on Windows garbles arguments outside the code page.
_OPTIONS = (
    "-Duser.home=home",
    "-DVASSAL.conf=home",
    "-DVASSAL.cache=home",
    "-Djava.io.tmpdir=home",
    "-Djava.util.prefs.userRoot=home",
    # Names are looked up in this file alone, so no host is found.
    "-Djdk.net.hosts.file=hosts",
    "-Djava.net.useSystemProxies=false",
    "-Duser.language=en",
    "-Dstdout.encoding=UTF-8",
    "-Dsun.java2d.uiScale=1",
    "-XX:MaxRAMPercentage=50",
)
# These could name a proxy, or the real home.
_JAVA_VARIABLES = ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS")


def verify(
    install: Install,
    module: Path,
    *,
    setups: Sequence[str] = (),
    save: Path | None = None,
    side: str | None = None,
    picture: Path | None = None,
    map_name: str | None = None,
    timeout: float = 120,
) -> Run:
    """Open the module and each set-up (or those named, or `save`). `picture` is of the first to start."""
    job = _job(module, setups, save, side) | {"task": "verify.bsh", "map": map_name, "picture": picture}
    with _scratch() as scratch:
        run = _drive(install, scratch, job, module.name, timeout)
        if picture and run.done and (scratch / "picture.png").exists():
            write_file(picture, (scratch / "picture.png").read_bytes())
        elif picture:
            run.problems.append(Problem("error", f"no map was drawn, so {picture.name} was not written"))
    return run


def play(
    install: Install,
    module: Path,
    snippet: str,
    *,
    setup: str | None = None,
    save: Path | None = None,
    side: str | None = None,
    timeout: float = 120,
) -> Run:
    """Open one game (the first set-up, unless told) and run BeanShell in it; play.bsh has its vocabulary."""
    job = _job(module, [setup] if setup else [], save, side) | {"task": "play.bsh"}
    with _scratch() as scratch:
        (scratch / "snippet.bsh").write_text(f"{snippet}\n", encoding="utf-8")
        return _drive(install, scratch, job, module.name, timeout)


def _job(module: Path, setups: Sequence[str], save: Path | None, side: str | None) -> dict[str, object]:
    for path in filter(None, (module, save)):
        # An unreadable path is a wrong call, not a finding.
        path.open("rb").close()
    named = {f"setup.{n}": name for n, name in enumerate(setups)}
    return {"module": module.absolute(), "save": save and save.absolute(), "side": side, **named}


@contextlib.contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="hexwright-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        (scratch / "home").mkdir()
        (scratch / "hosts").write_text("127.0.0.1 localhost\n", encoding="ascii")
        for script in resources.files(__package__).iterdir():
            if script.name.endswith(".bsh"):
                (scratch / script.name).write_bytes(script.read_bytes())
        yield scratch


def _properties(job: Mapping[str, object]) -> str:
    """Java's properties format, with every character escaped so that none has a meaning."""
    values = {k: str(v).encode("utf-16-be", "surrogatepass") for k, v in job.items() if v is not None}
    return "".join(
        key + "=" + "".join("\\u" + unit for unit in value.hex(" ", 2).split()) + "\n"
        for key, value in values.items()
    )


def _drive(install: Install, scratch: Path, job: Mapping[str, object], file: str, timeout: float) -> Run:
    (scratch / "job.properties").write_text(_properties(job), encoding="ascii")
    events, output = scratch / "events.jsonl", scratch / "output.txt"
    events.touch()
    command = [str(install.java), *_OPTIONS, "-cp", str(install.jar), "bsh.Interpreter", "driver.bsh"]
    environment = {k: v for k, v in os.environ.items() if k not in _JAVA_VARIABLES}
    with output.open("wb") as sink:
        process = subprocess.Popen(
            command, cwd=scratch, env=environment, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink
        )
        try:
            in_time = _wait(process, events, timeout)
        finally:
            process.kill()
            process.wait()
    with events.open(encoding="utf-8") as lines:
        run = read_events(lines, file)
    last_words = " ".join(output.read_text("utf-8", "replace").split())[-600:]
    if not in_time:
        run.note("timeout", f"VASSAL was stopped after {timeout:g} s")
    elif run.engine is None:
        raise CallError(_not_started(install, last_words))
    elif not run.done:
        run.note("error", f"VASSAL stopped early: {last_words or f'exit code {process.returncode}'}")
    return run


def _wait(process: "subprocess.Popen[bytes]", events: Path, timeout: float) -> bool:
    """Whether the engine ended in time. The clock starts again with each game."""
    deadline = time.monotonic() + timeout
    with events.open("rb") as growing:
        while process.poll() is None:
            if b'["game",' in growing.read():
                deadline = time.monotonic() + timeout
            if time.monotonic() > deadline:
                return False
            time.sleep(0.05)
    return True


def _not_started(install: Install, output: str) -> str:
    if "HeadlessException" in output or "X11" in output or "libawt_xawt" in output:
        return "VASSAL needs a display, and a Java that is not headless; on a server, use xvfb-run"
    if "UnsupportedClassVersionError" in output:
        return f"{install.java} is too old for this VASSAL; set JAVA_HOME to a newer Java"
    return f"{install.java} could not start {install.jar}: {output}"
