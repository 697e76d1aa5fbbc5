"""Checking a draft as it grows, in a folder of its own."""

from pathlib import Path
from typing import Any

from hexwright.checks.inputs import run_game_checks
from hexwright.export.drafting.draft import DraftLine, GameDraft
from hexwright.files import write_folder
from hexwright.findings import Finding, FindingError
from hexwright.model.game import Game
from hexwright.resolve.game_file import GAME_FILE
from hexwright.resolve.loading import load_game


class DraftTrial:
    def __init__(self, draft: GameDraft, scratch: Path) -> None:
        self.draft = draft
        self.game: Game | None = None  # as it last was without errors
        self._scratch = scratch
        self._books: dict[tuple[str, str | None], Any] = {}
        write_folder(scratch, {**draft.files, GAME_FILE: b""})

    def admit(self, *lines: DraftLine) -> list[Finding]:
        """Put the lines in use, and the nations that they name. Or else hold them, and give their errors."""
        count = len(self.draft.lines)
        for line in lines:
            line.is_held = False
        errors = self._find_errors()
        nations = {str(error.facts["text"]) for error in errors if error.check == "unknown-nation"}
        if nations:
            for nation in {nation.casefold(): nation for nation in sorted(nations, reverse=True)}.values():
                self.draft.lines.insert(count, DraftLine(("nations", nation), {}))
            errors = self._find_errors()
        if errors:
            del self.draft.lines[count:]
            for line in lines:
                line.is_held = True
        return errors

    def _find_errors(self) -> list[Finding]:
        stand_ins = {GAME_FILE: self.draft.write_game_file()}
        loaded = load_game(self._scratch, (), stand_ins, self._books)
        errors = [finding for finding in loaded.findings if finding.severity == "error"]
        if errors or loaded.game is None:
            return errors
        try:
            findings = run_game_checks(loaded.game, is_all_read=True).findings
        except FindingError as error:
            return [error.finding]
        errors = [finding for finding in findings if finding.severity == "error"]
        if not errors:
            self.game = loaded.game
        return errors
