"""Running the driver in a scratch folder, apart from the user's preferences and from the network.

The driver is `driver.bsh`, a script that runs inside VASSAL and writes what it sees as lines of JSON.
"""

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
from hexwright.vassal.engine.events import EngineRun, Problem, read_events
from hexwright.vassal.engine.install import Install
from hexwright.vassal.engine.script import ScriptStep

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
# In characters: how much of the end of Java's output a message quotes.
_LAST_WORDS = 600
_POLL_SECONDS = 0.05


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
    steps: Sequence[ScriptStep] = (),
) -> EngineRun:
    """What the engine saw as it opened the module and each set-up (or those named, or `save`).

    With `picture`, a map of the first game that starts is drawn and written to that file. With `steps`,
    it takes those instead, and the picture is of the game as they leave it.
    """
    task = "script.bsh" if steps else "verify.bsh"
    job = describe_job(task, module, setups, save, side) | {"map": map_name, "picture": picture}
    for number, step in enumerate(steps):
        job |= {f"step.{number}.{key}": text for key, text in step.describe_for_driver().items()}
    with make_scratch_folder() as scratch:
        run = run_job(install, scratch, job, module.name, timeout, steps)
        drawn = scratch / "picture.png"
        if picture and run.done and drawn.exists():
            write_file(picture, drawn.read_bytes())
        elif picture:
            run.problems.append(Problem("error", f"no map was drawn, so {picture.name} was not written"))
    return run


def describe_job(
    task: str, module: Path, setups: Sequence[str], save: Path | None, side: str | None
) -> dict[str, object]:
    """The properties that tell the driver what to open. `task` names a script in the scratch folder."""
    for path in filter(None, (module, save)):
        # An unreadable path is a wrong call, not a finding.
        path.open("rb").close()
    job: dict[str, object] = {"task": task, "module": module.absolute(), "side": side}
    if save:
        job["save"] = save.absolute()
    for i, name in enumerate(setups):
        job[f"setup.{i}"] = name
    return job


@contextlib.contextmanager
def make_scratch_folder() -> Iterator[Path]:
    """A folder with the scripts, an empty home, and a hosts file that knows only this machine."""
    with tempfile.TemporaryDirectory(prefix="hexwright-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        (scratch / "home").mkdir()
        (scratch / "hosts").write_text("127.0.0.1 localhost\n", encoding="ascii")
        for script in resources.files(__package__).iterdir():
            if script.name.endswith(".bsh"):
                (scratch / script.name).write_bytes(script.read_bytes())
        yield scratch


def run_job(
    install: Install,
    scratch: Path,
    job: Mapping[str, object],
    file: str,
    timeout: float,
    steps: Sequence[ScriptStep] = (),
) -> EngineRun:
    """Run the engine on a job, and give what it saw. Raises CallError if it cannot start.

    `file` is the module's name, for messages. `timeout` is in seconds, for each game.
    """
    (scratch / "job.properties").write_text(_write_properties(job), encoding="ascii")
    events, output = scratch / "events.jsonl", scratch / "output.txt"
    events.touch()
    command = [str(install.java), *_OPTIONS, "-cp", str(install.jar), "bsh.Interpreter", "driver.bsh"]
    environment = {name: value for name, value in os.environ.items() if name not in _JAVA_VARIABLES}
    with output.open("wb") as sink:
        process = subprocess.Popen(
            command, cwd=scratch, env=environment, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink
        )
        try:
            in_time = _wait_for_end(process, events, timeout)
        finally:
            process.kill()
            process.wait()

    with events.open(encoding="utf-8") as lines:
        run = read_events(lines, file, steps)
    last_words = " ".join(output.read_text("utf-8", "replace").split())[-_LAST_WORDS:]
    if not in_time:
        run.note("timeout", f"VASSAL was stopped after {timeout:g} s")
    elif run.engine is None:
        raise CallError(_explain_failure_to_start(install, last_words))
    elif not run.done:
        reason = last_words or f"exit code {process.returncode}"
        run.note("error", f"VASSAL stopped early: {reason}")
    return run


def _write_properties(job: Mapping[str, object]) -> str:
    """The job in Java's properties format, with every character escaped so that none has a meaning."""
    lines = []
    for key, value in job.items():
        if value is not None:
            code_units = str(value).encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
            escaped = "".join(f"\\u{unit}" for unit in code_units)
            lines.append(f"{key}={escaped}\n")
    return "".join(lines)


def _wait_for_end(process: "subprocess.Popen[bytes]", events: Path, timeout: float) -> bool:
    """Whether the engine ended in time. The clock starts again with each game, and each step."""
    deadline = time.monotonic() + timeout
    with events.open("rb") as growing:
        while process.poll() is None:
            news = growing.read()
            if b'["game",' in news or b'["step",' in news:
                deadline = time.monotonic() + timeout
            if time.monotonic() > deadline:
                return False
            time.sleep(_POLL_SECONDS)
    return True


def _explain_failure_to_start(install: Install, output: str) -> str:
    if "HeadlessException" in output or "X11" in output or "libawt_xawt" in output:
        return "VASSAL needs a display, and a Java that is not headless; on a server, use xvfb-run"
    if "UnsupportedClassVersionError" in output:
        return f"{install.java} is too old for this VASSAL; set JAVA_HOME to a newer Java"
    return f"{install.java} could not start {install.jar}: {output}"
