"""A module in the course of being mended, and the account of what was done to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright.findings import FindingError
from hexwright.vassal.edited_archive import EditedArchive
from hexwright.vassal.images import find_entry
from hexwright.vassal.module import Module
from hexwright.vassal.saves import LOG_STEP, Save, parse_save


class Deed(NamedTuple):
    """One thing that was changed, or left. `check` is empty for a rename."""

    check: str
    where: str
    message: str


@dataclass
class Account:
    done: list[Deed] = field(default_factory=list)
    left: list[Deed] = field(default_factory=list)  # what a maker should look at

    def tell(self, check: str, where: str, message: str) -> None:
        self.done.append(Deed(check, where, message))

    def leave(self, check: str, where: str, message: str) -> None:
        self.left.append(Deed(check, where, message))


class ModuleDraft:
    """`module` is as the last `commit` left it. `base` is the module that an extension extends."""

    def __init__(self, module: Module, base: Module | None) -> None:
        self.module, self.base = module, base
        self.changes: dict[str, bytes | None] = {}  # None for an entry that is removed
        self._original = module.archive

    def commit(self, entries: Mapping[str, bytes | None] | None = None) -> None:
        """Take in the edits of the module's elements, and these entries."""
        module, changes = self.module, dict(entries or {})
        if (xml := module.build_xml()) != module.archive[module.build_file]:
            changes.setdefault(module.build_file, xml)
        if changes:
            self.changes |= changes
            self.module = Module(EditedArchive(self._original, self.changes), self.base)

    def read_setups(self, account: Account, check: str) -> Iterator[tuple[str, Save]]:
        """The entry and the save of each of its own set-ups, one at a time. One that is damaged is left."""
        archive = self.module.archive
        entries = [find_entry(setup.get("file"), archive) for setup in self.module.setups]
        for entry in dict.fromkeys(filter(None, entries)):
            try:
                save = parse_save(archive[entry], archive.source(entry))
                _ = save.pieces  # Only reading them shows whether they are within the limits.
            except FindingError as error:
                account.leave(check, entry, error.finding.message)
            else:
                yield entry, save


def has_log_steps(save: Save) -> bool:
    """Whether it is a log. Its steps hold whole states of pieces, so they would not fit changed ones."""
    return any(text.startswith(LOG_STEP) for text in save.texts)
