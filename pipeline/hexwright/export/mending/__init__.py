"""Mending a module, an extension or a save, and renaming things in one."""

import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from hexwright.checks.registry import all_checks
from hexwright.export.mending import build_file, gpids, players, unused
from hexwright.export.mending.draft import Account, ModuleDraft
from hexwright.export.mending.renaming import rename_in_loose_save, rename_in_module
from hexwright.export.mending.saves import ORPHAN, STALE, SaveMender
from hexwright.files import ALREADY_JUDGED, Guard, protect, replacing, write_file
from hexwright.findings import CallError
from hexwright.findings.hints import did_you_mean
from hexwright.modules.companions import choose_module, list_extensions
from hexwright.modules.opening import (
    MODULE_SUFFIXES,
    SAVE_SUFFIXES,
    is_module,
    is_save,
    read_module,
    read_save,
)
from hexwright.modules.text.names import is_folder_of
from hexwright.vassal.archive import write_zip
from hexwright.vassal.module import Module
from hexwright.vassal.saves import Save

# In the order in which they are done, since a set-up is refreshed from the mended pieces.
_BUILD_FILE_MENDERS = {
    "wrong-build-file": build_file.rename_build_file,
    "missing-encoder": build_file.add_encoder,
    "missing-entry": build_file.respell_files,
    "missing-image": build_file.respell_images,
    "prototype-substitution": build_file.remove_empty_parameters,
}
_USUAL = (*_BUILD_FILE_MENDERS, gpids.DUPLICATE, gpids.MISSING, "broken-save", players.CHECK, ORPHAN, STALE)
# These delete a maker's work, so they are done only when named.
_ON_REQUEST = (unused.PROTOTYPES, unused.IMAGES)


class MendingJob(NamedTuple):
    """The file to change, what it belongs with, and where the result goes."""

    path: Path
    out: Path | None  # None to write nothing
    force: bool = False
    module: Path | None = None  # of a save or an extension
    extensions: Sequence[Path] = ()


class _OpenFiles(NamedTuple):
    subject: ModuleDraft | Save
    module: Module | None  # of a save or an extension
    extensions: list[Module]


def fix_file(job: MendingJob, only: Collection[str] = ()) -> Account:
    """Mend all that is usual, or else what `only` names, and tell what was done."""
    _require_mendable(only)
    account = Account()
    with _open(job) as (subject, module, extensions):
        if isinstance(subject, ModuleDraft):
            _fix_module(subject, extensions, only or _USUAL, account)
            _write_module(subject, job, account)
            return account
        # The players of a game in progress belong in it.
        checks = only or set(_USUAL) - {players.CHECK}
        if module is None and not {STALE, ORPHAN, "missing-image"}.isdisjoint(checks):
            raise CallError(f"name the module of {job.path} with --module, as its pieces come from that")
        saved_with = subject.metadata.name if subject.metadata else ""
        if module and saved_with not in ("", module.name):
            account.leave(
                "", job.path.name, f"it was saved with '{saved_with}', and this module is '{module.name}'"
            )
        mender = SaveMender([module, *extensions] if module else [], checks, account, {})
        _write_save(mender.mend(subject, job.path.name), subject, job)
    return account


def rename_in_file(job: MendingJob, kind: str, old: str, new: str) -> Account:
    """Rename a thing wherever it is named, and tell what was done and what could not be followed."""
    account = Account()
    with _open(job) as (subject, module, extensions):
        if isinstance(subject, ModuleDraft):
            rename_in_module(subject, extensions, kind, old, new, account)
            _write_module(subject, job, account)
        else:
            _write_save(rename_in_loose_save(subject, module, kind, old, new, account), subject, job)
    return account


def _require_mendable(checks: Collection[str]) -> None:
    mendable = sorted((*_USUAL, *_ON_REQUEST))
    for check in checks:
        if check not in mendable:
            hint = None if check in all_checks() else did_you_mean(check, mendable)
            raise CallError(f"there is no fix for '{check}'; {hint or 'there are: ' + ', '.join(mendable)}")


def _fix_module(
    draft: ModuleDraft, extensions: list[Module], checks: Collection[str], account: Account
) -> None:
    for check, mend in _BUILD_FILE_MENDERS.items():
        if check in checks:
            mend(draft, account)
    if unused.PROTOTYPES in checks:
        unused.remove_unused_prototypes(draft, extensions, account)
    former_gpids = gpids.renumber_pieces(draft, checks, account)

    lacks_base = draft.module.is_extension and draft.base is None
    mender = SaveMender([] if lacks_base else [draft.module, *extensions], checks, account, former_gpids)
    entries = {}
    for entry, save in draft.read_setups(account, "malformed-file"):
        if lacks_base and STALE in checks:
            account.leave(STALE, entry, "name the extension's module with --module to refresh this set-up")
        if (mended := mender.mend(save, entry)) is not save:
            entries[entry] = mended.to_bytes()
    draft.commit(entries)
    if unused.IMAGES in checks:
        unused.remove_unused_images(draft, extensions, account)


@contextmanager
def _open(job: MendingJob) -> Iterator[_OpenFiles]:
    """The job's files. Raises CallError if one is of the wrong kind, or the result may not be written."""
    path = job.path
    path.stat()
    is_game = is_save(path) or (path.suffix.lower() in SAVE_SUFFIXES and not is_module(path))
    if not (is_game or is_module(path) or path.suffix.lower() in MODULE_SUFFIXES):
        raise CallError(f"{path} is not a module, an extension or a save")
    save = read_save(path) if is_game else None
    module_path = choose_module(path, job.module)
    with ExitStack() as files:
        module = files.enter_context(read_module(module_path)) if module_path else None
        subject = save or ModuleDraft(files.enter_context(read_module(path, module)), module)
        host = subject.module if isinstance(subject, ModuleDraft) and module is None else module
        extension_paths = list(job.extensions)
        if host and not host.is_extension:
            extension_paths += list_extensions(module_path or path)
        extensions = []
        for other in dict.fromkeys(each.resolve() for each in extension_paths):
            if other != path.resolve():
                extensions.append(files.enter_context(read_module(other, host)))
                if not extensions[-1].is_extension:
                    raise CallError(f"{other.name} is not an extension")
        _protect_result(job, [*filter(None, [module_path]), *extension_paths])
        yield _OpenFiles(subject, module, extensions)


def _protect_result(job: MendingJob, sources: Sequence[Path]) -> None:
    """Raise CallError if the result may not be written where the job says."""
    if job.out is None:
        return
    if not is_folder_of(job.out, job.path):
        others = [source for source in sources if source.resolve() != job.path.resolve()]
        protect([job.out], Guard(others, needs_force=True, force=job.force))
    elif not job.force:
        raise CallError(f"{job.out} exists; write somewhere else, or add --force")


def _write_module(draft: ModuleDraft, job: MendingJob, account: Account) -> None:
    if job.out is None:
        return
    if is_folder_of(job.out, job.path):
        from hexwright.modules.text.writing import rewrite_module_text

        for path in rewrite_module_text(draft.module.archive, job.out) if draft.changes else ():
            account.leave("", path, "your comments in this file are lost")
        return
    with replacing(job.out, ALREADY_JUDGED) as new_file:
        if draft.changes or not job.path.is_file() or draft.module.archive.folder:
            write_zip(new_file, draft.module.archive)
        else:
            shutil.copyfile(job.path, new_file)
        # Windows cannot replace a file that is open.
        draft.module.archive.close()


def _write_save(save: Save, original: Save, job: MendingJob) -> None:
    if job.out:
        write_file(job.out, job.path.read_bytes() if save is original else save.to_bytes(), ALREADY_JUDGED)
