"""A module's map windows: their boards, and where their at-start stacks and decks lie."""

import functools
from collections.abc import Callable, Sequence

from hexwright.vassal.boards import Board, BoardChoice, Layout, arrange
from hexwright.vassal.commands import SetBoards, parse_command
from hexwright.vassal.components import Component
from hexwright.vassal.grids import GridError, Point, RegionGrid, ZonedGrid, read_grid
from hexwright.vassal.sequence import integer

ANY_BOARD = ("", "<any>")
_UNKNOWN_SIZE = (1_000_000, 1_000_000)


class MapWindow:
    """A Map, PrivateMap, PlayerHand or map in a chart. `id` is Map0, Map1 and so on."""

    def __init__(self, component: Component, id: str, image_size: Callable[[str], Point | None]) -> None:
        self.component, self.id, self._image_size = component, id, image_size
        self.name = component.get("mapName") or id
        self.edge = integer(component.get("edgeWidth")), integer(component.get("edgeHeight"))

    @functools.cached_property
    def boards(self) -> dict[str, Board]:
        """All that players may choose from, each as if alone at (0, 0)."""
        boards: dict[str, Board] = {}
        for component in self.board_components:
            boards.setdefault(component.get("name"), self._read_board(component))
        return boards

    @functools.cached_property
    def board_components(self) -> list[Component]:
        pickers = [c for c in self.component.children if c.kind.endswith("BoardPicker")]
        return [c for picker in pickers for c in picker.children if c.kind.endswith("Board")]

    @functools.cached_property
    def default_boards(self) -> Sequence[BoardChoice]:
        """Those of a new game; none where players are asked to choose."""
        for setup in self.component.all("setup"):
            if isinstance(command := parse_command(setup.text), SetBoards):
                return command.boards
        only = self.board_components
        return [BoardChoice(only[0].get("name"))] if len(only) == 1 and not only[0].flag("reversible") else []

    def layout(self, choices: Sequence[BoardChoice] | None = None) -> Layout:
        """With these boards, or else the default ones, or else the first."""
        choices = choices or self.default_boards or [BoardChoice(name) for name in self.boards][:1]
        bare = Layout(arrange(self.boards, choices, self.edge))
        decks = reversed(self.component.all("DrawPile"))
        return Layout(bare.boards, {point: d.name for d in decks if (point := self.start_of(d, bare))})

    def start_of(self, holder: Component, layout: Layout) -> Point | None:
        """The map pixel of an at-start stack or deck; None if its board is not in play."""
        name = holder.get("owningBoard")
        board = next((b for b in layout.boards if b.name == name), None)
        if board is None and name not in ANY_BOARD:
            return None
        x, y = self.grid_point(holder) or (integer(holder.get("x")), integer(holder.get("y")))
        left, top = board.origin if board else self.edge
        return left + x, top + y

    def board_of(self, holder: Component) -> Board | None:
        """The board on whose grid an at-start stack's location is looked up."""
        names = [holder.get("owningBoard"), *(choice.name for choice in self.default_boards), *self.boards]
        return next((self.boards[name] for name in names if name in self.boards), None)

    def grid_point(self, holder: Component) -> Point | None:
        """The board pixel of an at-start stack that is placed by the name of a location."""
        location = holder.get("location")
        board = self.board_of(holder) if location and holder.flag("useGridLocation") else None
        if board is None or board.grid is None:
            return None
        zones = board.grid.zones if isinstance(board.grid, ZonedGrid) else ()
        grids = [board.grid, *(zone.grid for zone in zones if isinstance(zone.grid, RegionGrid))]
        return next(filter(None, (grid.locate(location) for grid in grids)), None)

    def _read_board(self, component: Component) -> Board:
        image = component.get("image").strip() and component.get("image")
        plain = integer(component.get("width"), 500), integer(component.get("height"), 500)
        size = self._image_size(image) if image else plain
        try:
            grid = read_grid(component.element, size or _UNKNOWN_SIZE)
        except GridError:
            # The module check reports the number.
            grid = None
        return Board(
            component.get("name"), size or _UNKNOWN_SIZE, grid, image or None, sized=size is not None
        )
