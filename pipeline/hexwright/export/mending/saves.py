"""Mending one saved game, whether it is a module's set-up or a file by itself."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from hexwright.checks.modules.save_subject import list_examples
from hexwright.export.mending import players
from hexwright.export.mending.build_file import plan_image_respelling
from hexwright.export.mending.draft import Account, has_log_steps
from hexwright.findings.wording import count_things
from hexwright.modules.piece_origins import PieceOrigins
from hexwright.modules.refreshing import RefreshLog
from hexwright.modules.renaming.saves import rename_in_save
from hexwright.vassal.commands import END, AddPiece, OtherCommand
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece
from hexwright.vassal.saves import Save

STALE, ORPHAN = "stale-piece", "orphan-piece"


class SaveMender:
    """Mends what `checks` names. `modules` are the save's module and then its extensions, or none."""

    def __init__(
        self,
        modules: Sequence[Module],
        checks: Collection[str],
        account: Account,
        former_gpids: Mapping[str, str],
    ) -> None:
        self._modules, self._checks, self._account = modules, checks, account
        self._former_gpids = former_gpids

    @cached_property
    def _origins(self) -> PieceOrigins:
        return PieceOrigins(self._modules, self._former_gpids)

    def mend(self, save: Save, where: str) -> Save:
        """The mended save; the very same one if there was nothing to do."""
        if has_log_steps(save):
            why = (
                "it is a log, whose steps would not fit changed pieces; play it to its end and save the game"
            )
            self._account.leave(STALE, where, why)
            return save
        if "broken-save" in self._checks:
            save = self._mend_ending(save, where)
        if players.CHECK in self._checks:
            sides = [side for module in self._modules for side in module.sides]
            save = save.with_commands(players.remove_players(save, sides, where, self._account))
        if self._modules and (self._former_gpids or not {STALE, ORPHAN}.isdisjoint(self._checks)):
            save = self._refresh(save, where)
        if self._modules and "missing-image" in self._checks:
            traits = {trait for saved in save.pieces for trait in saved.piece.traits}
            images = {image for trait in traits for image in trait.images()}
            if renamer := plan_image_respelling(images, self._modules[0], where, self._account):
                save = rename_in_save(save, renamer, where)
        return save

    def _mend_ending(self, save: Save, where: str) -> Save:
        if END in save.texts:
            return save
        commands = list(save.commands)
        for index, text in enumerate(save.texts):
            if text.rstrip() == END:
                commands[index] = OtherCommand(END)
                self._account.tell("broken-save", where, "removed the line break after end_save")
        return save.with_commands(commands)

    def _refresh(self, save: Save, where: str) -> Save:
        """The save with each piece as its definition has it now."""
        log = RefreshLog()
        renumbered: list[str] = []
        unmatched: list[str] = []
        of_extensions: list[str] = []
        commands = list(save.commands)
        for index, command in enumerate(commands):
            if not isinstance(command, AddPiece):
                continue
            piece = command.piece
            fresh = self._origins.find(piece)
            if fresh is None:
                is_foreign = self._origins.is_of_absent_extension(piece)
                (of_extensions if is_foreign else unmatched).append(piece.name)
                continue
            if fresh.gpid != piece.gpid and self._may_renumber(piece, fresh):
                piece = piece.placed(*piece.position, fresh.gpid)
                renumbered.append(piece.name)
            if STALE in self._checks and fresh.gpid == piece.gpid:
                piece = log.refresh(piece, fresh, where)
            if piece is not command.piece:
                commands[index] = AddPiece(command.id, piece)

        tell, leave = self._account.tell, self._account.leave
        if renumbered:
            tell(ORPHAN, where, f"gave {_count(renumbered)} the gpid of the definition that matches")
        if refreshed := log.refreshed.get(where):
            tell(STALE, where, f"refreshed {_count(refreshed)}")
        for lost in log.list_lost():
            leave(STALE, where, f"{_count(lost.pieces)} lost the state of {lost.trait}")
        if unmatched:
            leave(
                ORPHAN, where, f"no one definition matches {_count(unmatched)}, so nothing was done to them"
            )
        if of_extensions:
            leave(ORPHAN, where, f"give --extension to refresh {_count(of_extensions)}")
        return save.with_commands(commands)

    def _may_renumber(self, saved: Piece, fresh: Piece) -> bool:
        """Whether to give a piece its definition's gpid. It always follows one that has just changed."""
        return ORPHAN in self._checks or self._former_gpids.get(fresh.gpid) == saved.gpid


def _count(names: list[str]) -> str:
    return f"{count_things(len(names), 'piece')} ({list_examples(names)})"
