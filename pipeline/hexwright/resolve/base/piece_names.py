"""The names by which tables can speak of a base's pieces."""

from collections.abc import Callable, Iterator, Mapping

from hexwright.findings import Finding, Source
from hexwright.formats.source_files import SourceFiles
from hexwright.model.pieces import Unit
from hexwright.modules.contents import PATH_SEPARATOR, SlotPiece
from hexwright.resolve.names import DefinedNames, ambiguous_name, unknown_unit

# More paths than this make a message that nobody reads.
_MOST_PATHS_LISTED = 12


class PieceNames(DefinedNames):
    """The names of units, where a base's piece also goes by # and its gpid, and by any ending of its path."""

    def __init__(
        self, sources: SourceFiles, units: Mapping[str, Unit], pieces: Mapping[str, SlotPiece], whole: bool
    ) -> None:
        """`pieces` is by the ids of `units`. With no units, its keys are the names."""
        super().__init__(sources, unknown_unit, units or pieces, whole)
        self._diagnostics = sources.diagnostics
        self._pieces = pieces
        aliases, addresses = [], []
        for id, unit in units.items():
            aliases += [(alias, id) for alias in unit.aliases]
            addresses.append((unit.name, id))
        for id, piece in pieces.items():
            addresses += [(address, id) for address in _list_addresses(piece)]
        self.add_aliases(aliases)
        self.add_aliases(addresses)

    def list_matches(self, text: str) -> list[str]:
        """Every id that `text` may mean. The spaces round the ">" of a path do not matter."""
        ids = super().list_matches(text)
        if not ids:
            evenly_spaced = PATH_SEPARATOR.join(part.strip() for part in text.split(">"))
            ids = super().list_matches(evenly_spaced)
        return list(dict.fromkeys(ids))

    def find(self, text: str | None, at: Callable[..., Source], *path: str | int) -> str | None:
        """As for any names, but where several pieces fit, the finding tells them apart by their paths."""
        if text is None or len(ids := self.list_matches(text)) < 2:
            return super().find(text, at, *path)
        self._diagnostics.report(self._describe_ambiguity(text, ids, at(*path)))
        return None

    def _describe_ambiguity(self, text: str, ids: list[str], at: Source) -> Finding:
        pieces = [self._pieces[id] for id in ids if id in self._pieces][:_MOST_PATHS_LISTED]
        new_units = [id for id in ids if id not in self._pieces]
        return ambiguous_name(
            "'{text}' fits {count} pieces: {paths:; }",
            at,
            hint="write the end of its path, or # and its gpid",
            related=[(piece.at, f"gpid {piece.piece.gpid or 'none'}") for piece in pieces],
            text=text,
            count=len(ids),
            paths=[piece.path for piece in pieces] + new_units,
        )


def _list_addresses(piece: SlotPiece) -> Iterator[str]:
    """Each way to name a piece: every ending of its path, its name, and # with its gpid."""
    steps = piece.path.split(PATH_SEPARATOR)
    for start in range(len(steps)):
        yield PATH_SEPARATOR.join(steps[start:])
    yield piece.name
    if piece.piece.gpid:
        yield f"#{piece.piece.gpid}"
