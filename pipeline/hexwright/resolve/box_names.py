"""Binding the name of a box."""

from collections.abc import Iterable

from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.model.maps import Place
from hexwright.resolve.names import DefinedNames


@check("unknown-box", "error", Input.SETUP)
def unknown_box() -> None:
    """A box is named that the game does not define.

    It is misspelt, or is lacking from `boxes`. Letter case does not matter.

    Example:
        == game.yaml
        boxes: {Reserve: {}}
        piece_types:
      -   counter: {sends: [Reserv]}
      +   counter: {sends: [Reserve]}
    """


def index_box_names(sources: SourceFiles, places: Iterable[Place]) -> DefinedNames:
    """The names of the places off the map."""
    boxes = [place.name for place in places if not place.location.is_on_map]
    return DefinedNames.declared(sources, unknown_box, "boxes", boxes)
