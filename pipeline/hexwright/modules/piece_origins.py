"""Which of a module's definitions a saved piece surely came from.

A gpid is the id by which a saved piece names its definition. A piece's look is its name and its main image.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from hexwright.modules.index import ModuleParts
from hexwright.modules.refreshing import has_same_definition
from hexwright.modules.trait_fields import is_palette_path
from hexwright.vassal.behaviours import find_main_image
from hexwright.vassal.module import SLOTS, Module
from hexwright.vassal.pieces import Piece
from hexwright.vassal.trait_text import MARKERS


class PieceOrigins:
    """The pieces of a module and of its extensions, each as a save would hold it."""

    def __init__(self, modules: Iterable[Module], former_gpids: Mapping[str, str]) -> None:
        """`former_gpids` has the old gpid of each piece that has just been given a new one."""
        self._modules = list(modules)
        self._known_gpids: set[str] = set()
        self._by_gpid: dict[str, list[Piece]] = defaultdict(list)
        self._by_name: dict[str, list[Piece]] = defaultdict(list)
        for module in self._modules:
            self._add_module(ModuleParts(module))
        for gpid, former in former_gpids.items():
            self._by_gpid[former] += self._by_gpid[gpid]
        self._by_gpid.pop("", None)

    def is_of_absent_extension(self, saved: Piece) -> bool:
        extension, colon, _ = saved.gpid.partition(":")
        given = {module.root.get("extensionId") for module in self._modules}
        return bool(colon) and saved.gpid not in self._known_gpids and extension not in given

    def find(self, saved: Piece) -> Piece | None:
        """The piece's definition, or None if that is gone or cannot be told from a different one."""
        of_gpid = self._by_gpid.get(saved.gpid, [])
        if not of_gpid and (saved.gpid in self._known_gpids or self.is_of_absent_extension(saved)):
            return None
        image = find_main_image(saved)
        for piece in of_gpid:
            if (piece.name, find_main_image(piece)) == (saved.name, image):
                return piece
        alike = [piece for piece in of_gpid if piece.name == saved.name or find_main_image(piece) == image]
        if alike:
            return _choose(alike, saved)

        # The gpid is gone, or seems to have gone to another piece.
        namesakes = self._by_name.get(saved.name, []) if saved.name or image else []
        if same_look := [piece for piece in namesakes if find_main_image(piece) == image]:
            return _choose(same_look, saved)
        if of_gpid:
            return _choose(of_gpid, saved)
        # A name alone may be that of another side's unit, unless the piece has been redrawn.
        redrawn = [piece for piece in namesakes if self._has_image(find_main_image(piece))]
        is_redrawn = saved.name and image and redrawn == namesakes and not self._has_image(image)
        return _choose(namesakes, saved) if is_redrawn else None

    def _add_module(self, parts: ModuleParts) -> None:
        module = parts.module
        earlier_gpids = set(self._known_gpids)
        self._known_gpids.update(filter(None, (slot.get("gpid") for slot in module.all(*SLOTS))))
        broken = {slot.component for slot in parts.slots if slot.problem}
        playable = [defined for defined in parts.playable_pieces if defined.component not in broken]
        # Of two alike, the one in a palette is the original.
        playable.sort(key=lambda defined: (defined.inline, bool(defined.component.above("SetupStack"))))
        of_slots = {}
        for component, written, gpid, is_inline in playable:
            piece = written.placed(None, 0, 0, gpid)
            if not is_inline:
                of_slots[component] = piece
            if gpid not in earlier_gpids:
                self._by_gpid[gpid].append(piece)
                self._by_name[piece.name].append(piece)
        # Older engines gave a marker from the palette the gpid of the trait that placed it.
        for _, trait in parts.find_traits(*MARKERS, with_base=True):
            gpid, path = trait.get("gpid"), trait.get("spec")
            if gpid and gpid not in self._known_gpids and is_palette_path(path):
                target = (module.base or module).root.follow(path)
                if target and target.is_exact and target.component in of_slots:
                    self._by_gpid[gpid].append(of_slots[target.component].placed(None, 0, 0, gpid))
            self._known_gpids.add(gpid)
        self._known_gpids.discard("")

    def _has_image(self, name: str) -> bool:
        return any(module.image_entry(name) for module in self._modules)


def _choose(pieces: list[Piece], saved: Piece) -> Piece | None:
    """The one that the saved piece is a copy of, or else the first if all are alike."""
    if len(pieces) == 1:
        return pieces[0]
    for piece in pieces:
        if has_same_definition(piece, saved):
            return piece
    if pieces and all(has_same_definition(piece, pieces[0]) for piece in pieces):
        return pieces[0]
    return None
