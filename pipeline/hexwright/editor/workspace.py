"""The game that is being edited, kept in step with its files."""

import threading
from collections.abc import Callable, Iterable
from pathlib import Path

from hexwright.editor.history import EditHistory
from hexwright.editor.pictures import PictureShelf
from hexwright.editor.sources.draft import Draft
from hexwright.editor.sources.folder import GameFolder
from hexwright.findings import CallError, Report
from hexwright.formats.editing import CannotEditError
from hexwright.model.check_result import CheckResult
from hexwright.model.game import Game
from hexwright.project import Project, is_game
from hexwright.resolve.game_file import GAME_FILE

# When a file was changed, its size and its inode; None if it is not there.
_FileStamp = tuple[int, int, int] | None


class Workspace:
    """A folder, which need not hold a game yet. Hold `lock` while using anything but `pictures`."""

    def __init__(self, path: Path) -> None:
        self.root = (path.parent if path.name == GAME_FILE else path).absolute()
        if self.root.is_file():
            raise CallError(f"{path} is a file; name a game's folder")
        self.root.mkdir(parents=True, exist_ok=True)
        self.lock = threading.RLock()
        self.pictures = PictureShelf()
        self.folder = GameFolder(self.root)
        self.folder.finish_interrupted_edit()
        self.history = EditHistory(self.folder)
        self.revision = 0  # counts the changes to the sources, by whatever program
        self._project: Project | None = None
        self._stamps: dict[Path, _FileStamp] = {}

    @property
    def project(self) -> Project | None:
        """The game's sources as they are now, or None while there is no game.yaml."""
        self.notice_changes()
        if self._project is None:
            self._watch([self.root / GAME_FILE])
            if is_game(self.root):
                self._project = Project(self.root)
                self._project.load_what_is_sound()
        if self._project:
            self._watch(self._project.source_paths)
        return self._project

    @property
    def game(self) -> Game | None:
        """All that could be read, whatever errors the game has."""
        project = self.project
        return project.load_what_is_sound() if project else None

    def check(self) -> CheckResult:
        """All that is wrong with the game as it is now, but for its adopted changes, which take a build."""
        project = self.project
        if project is None:
            return CheckResult(self.root.name, self.root, Report())
        result = project.check(with_changes=False)
        self._watch(project.source_paths)
        if result.report.fails():
            # A file that is missing may turn up.
            self._watch([self.root, *self.root.glob("[!.]*/")])
        return result

    def require_game(self) -> Game:
        if game := self.game:
            return game
        raise CannotEditError("the game cannot be read; its findings say why")

    def start_draft(self) -> Draft:
        return Draft(self.folder, self.require_game)

    def apply(self, change: Callable[[Draft], str]) -> None:
        """Save what `change` does to a draft. It gives the words for Undo to show."""
        draft = self.start_draft()
        label = change(draft)
        if changes := draft.list_changes():
            self.history.record(label, changes)
            self.forget()

    def notice_changes(self) -> None:
        """Forget the game if a source has changed since it was read."""
        if any(_stamp(path) != stamp for path, stamp in self._stamps.items()):
            self.forget()

    def forget(self) -> None:
        self._project = None
        self.revision += 1
        # Files are stamped before they are read again, so that a save during the reading is noticed.
        self._stamps = {path: _stamp(path) for path in self._stamps if not path.is_dir()}

    def _watch(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path not in self._stamps:
                self._stamps[path] = _stamp(path)


def _stamp(path: Path) -> _FileStamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
