"""Saves and set-ups with pieces of an extension that is not there."""

from collections import defaultdict
from collections.abc import Iterator

from hexwright.checks.modules.save_subject import SaveCauses, SaveUnderCheck, list_examples
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.vassal.commands import OtherCommand
from hexwright.vassal.images import BUILT_IN
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece
from hexwright.vassal.saves import Save
from hexwright.vassal.text import is_computed

# Begins the command by which a save names an extension that was loaded, and its version.
_LOADED = "EXT\t"


@check("missing-extension", "warning", Input.SAVE, on=SaveUnderCheck)
def missing_extension(subject: SaveUnderCheck, found: Check) -> Iterator[Finding]:
    """A save or set-up has pieces from an extension that is neither given nor in the module's _ext folder.

    Without it VASSAL reports Bad Data for their images, and cannot refresh them. Check the extension
    together with the module, or take the pieces out. If the module has all their images, it is only a note.

    Example:
        $ hexwright check Normandy.vmod june.vsav
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]: gpid = 1
        == june.vsav (a saved game)
        Guards [Single Piece]: gpid = 1
      - Glider [Single Piece]: gpid = air:5
      -   Basic Piece: image = glider.png
    """
    module = subject.whole_module
    if module is None or subject.current is None:
        return
    pieces_by_id = defaultdict(list)
    for saved in subject.save.pieces:
        if (id := subject.current.find_absent_extension(saved.piece)) is not None:
            pieces_by_id[id].append(saved.piece)
    causes = SaveCauses(found, subject)
    for id, pieces in pieces_by_id.items():
        causes.add(
            "{count:,} {count:piece is|pieces are} from the extension '{id}', which is not here ({examples})",
            hint=_name_loaded_extensions(subject.save),
            severity=None if _lacks_images(module, pieces) else "note",
            key=id or "no id",
            count=len(pieces),
            id=id,
            examples=list_examples([piece.name for piece in pieces]),
        )
    yield from causes.make_findings()


def _lacks_images(module: Module, pieces: list[Piece]) -> bool:
    traits = [trait for piece in pieces for trait in piece.traits]
    names = {name for trait in traits for name in trait.images()} - BUILT_IN
    return any(not is_computed(name) and not module.image_entry(name) for name in names)


def _name_loaded_extensions(save: Save) -> str | None:
    texts = [command.text for command in save.all(OtherCommand) if command.text.startswith(_LOADED)]
    names = [text.removeprefix(_LOADED).partition("\t")[0] for text in texts]
    return f"it was saved with {list_examples(names)}" if names else None
