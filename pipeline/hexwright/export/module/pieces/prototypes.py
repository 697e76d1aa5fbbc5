"""The prototypes of a module in the making."""

from collections.abc import Callable

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, find_or_add
from hexwright.export.module.names import avoid_clash
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import guard_text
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

    def define(self, name: str, traits: list[Trait]) -> Trait:
        """The trait that gives a piece these traits. The name gets a number if it stands for others."""
        numbered, number = name, 1
        while True:
            use = self.use(numbered, lambda: traits)
            if self.definitions[use.get("name")].outer_traits == tuple(traits):
                return use
            number += 1
            numbered = f"{name} ({number})"

    def write(self) -> None:
        """Add the definitions to the module, once all its pieces are built."""
        for name in sorted(self.definitions):
            container = find_or_add(self._builder.root, "PrototypesContainer")
            add(container, "PrototypeDefinition", self.definitions[name].slot_text(), name=name)

    def _name_in_module(self, name: str) -> str:
        """The prototype's name in the module.

        On a base it always has a prefix: the base's extensions, which we cannot see, may use the plain name.
        """
        name, base = guard_text(name), self._builder.base
        if base is None:
            return name
        return avoid_clash(f"Hexwright {name}", base.prototypes.get)
