"""The prototypes of a module in the making."""

from collections.abc import Callable

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, find_or_add
from hexwright.export.module.names import avoid_clash
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import Trait, make_trait


class Prototypes:
    """Defines each prototype when it is first used, so that a module has none that it does not need."""

    def __init__(self, builder: ModuleBuilder) -> None:
        self.definitions: dict[str, Piece] = {}  # by their names in the module
        self._builder = builder
        self._uses: dict[str, Trait] = {}

    def use(self, name: str, make_traits: Callable[[], list[Trait]]) -> Trait:
        """The trait that gives a piece this prototype. On first use, `make_traits` is called to define it."""
        if name not in self._uses:
            in_module = self._name_in_module(name)
            self.definitions[in_module] = Piece((*make_traits(), make_trait("piece")))
            self._uses[name] = make_trait("prototype", name=in_module)
        return self._uses[name]

    def write(self) -> None:
        """Add the definitions to the module, once all its pieces are built."""
        for name in sorted(self.definitions):
            container = find_or_add(self._builder.root, "PrototypesContainer")
            add(container, "PrototypeDefinition", self.definitions[name].slot_text(), name=name)

    def _name_in_module(self, name: str) -> str:
        """The prototype's name in the module.

        On a base it always has a prefix: the base's extensions, which we cannot see, may use the plain name.
        """
        base = self._builder.base
        if base is None:
            return name
        return avoid_clash(f"Hexwright {name}", base.prototypes.get)
