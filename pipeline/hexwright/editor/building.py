"""Building the module, and opening it in the user's VASSAL."""

import json
import subprocess
import threading
from functools import partial
from pathlib import Path

from hexwright.art.workers import Worker
from hexwright.editor.sources.folder import GameFolder
from hexwright.export.findings.html.spots import ScriptData
from hexwright.export.findings.text import get_level
from hexwright.findings import CallError, FindingError
from hexwright.modules.opening import MODULE_SUFFIXES
from hexwright.project import Project
from hexwright.vassal.engine.install import Install, find_install

BUILD_FOLDER = "build"
# If VASSAL cannot start, Java ends within this many seconds.
_FAILS_WITHIN = 1.0


class BuildRunner:
    """Builds into the game's own folder `build`, one build at a time."""

    def __init__(self, folder: GameFolder) -> None:
        self._folder = folder
        self._building = threading.Lock()

    def build(self) -> ScriptData:
        """`module` is the file that was written, by its name in the game's folder, or else None."""
        if not self._folder.holds(BUILD_FOLDER):
            raise CallError(f"{BUILD_FOLDER} leads outside the game's folder, where the editor never writes")
        # In another process, so that editing goes on meanwhile and the memory is given back afterwards.
        with self._building, Worker() as worker:
            (outcome,) = worker.run([partial(_build, self._folder.root)])
        described: ScriptData = json.loads(outcome)
        return described

    def build_and_open(self) -> ScriptData:
        """As `build`, and start VASSAL on the module. Raises CallError if VASSAL is missing or fails."""
        outcome = self.build()
        if outcome["module"]:
            install = _require_install(outcome["module"])
            module = self._folder.root / outcome["module"]
            # An extension cannot be played alone. Without a file, VASSAL shows its list of modules.
            arguments = ["--load", str(module)] if module.suffix == ".vmod" else []
            command = [str(install.java), "-cp", str(install.jar), "VASSAL.launch.ModuleManager", *arguments]
            _start(command, install.jar.parent.parent)
        return outcome


def _require_install(module: str) -> Install:
    try:
        return find_install()
    except CallError as error:
        reason = str(error).replace("--vassal or ", "")
        raise CallError(f"built {module}, which you can open in VASSAL yourself. {reason}") from None


def _build(root: Path) -> bytes:
    """The outcome as JSON, since that is what a worker can give."""
    module, problems = None, []
    try:
        report, written, in_use = Project(root).build(root / BUILD_FOLDER)
        if in_use:
            raise in_use
    except OSError as error:
        problems = [{"message": f"{Path(error.filename or BUILD_FOLDER).name}: {error.strerror}"}]
    except (CallError, FindingError) as error:
        problems = [{"message": str(error)}]
    else:
        for path in written:
            if path.suffix in MODULE_SUFFIXES:
                module = path.relative_to(root).as_posix()
        for finding in report.findings:
            if get_level(finding) == "error":
                problems.append(
                    {"message": f"{Path(finding.file).name}: {finding.message}", "hint": finding.hint or ""}
                )
    return json.dumps({"module": module, "problems": problems}).encode()


def _start(command: list[str], folder: Path) -> None:
    """Start a program that outlives the editor."""
    silent = subprocess.DEVNULL
    process = subprocess.Popen(
        command, cwd=folder, stdin=silent, stdout=silent, stderr=silent, start_new_session=True
    )
    waiter = threading.Thread(target=process.wait, daemon=True)
    waiter.start()
    waiter.join(_FAILS_WITHIN)
    if process.returncode:
        raise CallError(
            f"the module is built, but VASSAL did not start: Java ended with {process.returncode}"
        )
