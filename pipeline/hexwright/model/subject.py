"""What was checked, with what was found in it."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexwright.findings import Report

if TYPE_CHECKING:
    from hexwright.model.document import Document
    from hexwright.model.game import Game


class Subject(NamedTuple):
    """A game, a document, a module or a save. File names in `report` are relative to `root`."""

    name: str
    root: Path
    report: Report
    game: "Game | None" = None
    documents: "tuple[Document, ...]" = ()
