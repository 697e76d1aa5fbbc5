"""A module's map windows: their boards, and where their at-start stacks and decks lie."""

import functools
from collections.abc import Callable, Sequence

from hexwright.vassal.boards import BoardChoice, BoardLayout, MapBoard, arrange
from hexwright.vassal.commands import SetBoards, parse_command
from hexwright.vassal.components import Component
from hexwright.vassal.grids import GridError, RegionGrid, ZonedGrid, read_grid
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.sequence import parse_integer

ANY_BOARD = ("", "<any>")
# In pixels: the side of a board with no image, unless it says otherwise, and a size beyond any real one.
_DEFAULT_SIDE = 500
_UNKNOWN_SIZE = (1_000_000, 1_000_000)


class MapWindow:
    """A Map, PrivateMap, PlayerHand or map in a chart. `id` is Map0, Map1 and so on.

    A `holder` is one of its at-start stacks or decks.
    """

    def __init__(self, component: Component, id: str, image_size: Callable[[str], PixelPoint | None]) -> None:
        self.component, self.id, self._image_size = component, id, image_size
        self.name = component.get("mapName") or id
        # The padding to the left of its boards, and above them.
        self.edge = parse_integer(component.get("edgeWidth")), parse_integer(component.get("edgeHeight"))

    @functools.cached_property
    def boards(self) -> dict[str, MapBoard]:
        """All that players may choose from, each as if alone at (0, 0)."""
        boards: dict[str, MapBoard] = {}
        for component in self.board_components:
            boards.setdefault(component.get("name"), self._read_board(component))
        return boards

    @functools.cached_property
    def board_components(self) -> list[Component]:
        boards = []
        for picker in self.component.children:
            if picker.kind.endswith("BoardPicker"):
                boards += [child for child in picker.children if child.kind.endswith("Board")]
        return boards

    @functools.cached_property
    def default_boards(self) -> Sequence[BoardChoice]:
        """The boards of a new game; none where players are asked to choose."""
        for setup in self.component.all("setup"):
            command = parse_command(setup.text)
            if isinstance(command, SetBoards):
                return command.boards
        match self.board_components:
            # With one board and one way up, there is nothing to ask.
            case [only] if not only.flag("reversible"):
                return [BoardChoice(only.get("name"))]
        return []

    def layout(self, choices: Sequence[BoardChoice] | None = None) -> BoardLayout:
        """The map with these boards, or else the default ones, or else the first; and with its decks."""
        if not choices:
            choices = self.default_boards or [BoardChoice(name) for name in self.boards][:1]
        boards = arrange(self.boards, choices, self.edge)
        decks: dict[PixelPoint, str] = {}
        for deck in self.component.all("DrawPile"):
            if point := self.start_of(deck, BoardLayout(boards)):
                decks.setdefault(point, deck.name)
        return BoardLayout(boards, decks)

    def start_of(self, holder: Component, layout: BoardLayout) -> PixelPoint | None:
        """The map pixel of a holder; None if its board is not in play."""
        name = holder.get("owningBoard")
        if board := next((board for board in layout.boards if board.name == name), None):
            left, top = board.origin
        elif name in ANY_BOARD:
            left, top = self.edge
        else:
            return None
        x, y = self.grid_point(holder) or (parse_integer(holder.get("x")), parse_integer(holder.get("y")))
        return left + x, top + y

    def board_of(self, holder: Component) -> MapBoard | None:
        """The board on whose grid a holder's location is looked up: its own, a default one or the first."""
        defaults = [choice.name for choice in self.default_boards]
        for name in (holder.get("owningBoard"), *defaults, *self.boards):
            if name in self.boards:
                return self.boards[name]
        return None

    def grid_point(self, holder: Component) -> PixelPoint | None:
        """The board pixel of a holder, if it is placed by the name of a location that its board has."""
        location = holder.get("location")
        if not location or not holder.flag("useGridLocation"):
            return None
        board = self.board_of(holder)
        if board is None or board.grid is None:
            return None
        grids = [board.grid]
        if isinstance(board.grid, ZonedGrid):
            # A region is found by its bare name too, whatever its zone's format.
            grids += [zone.grid for zone in board.grid.zones if isinstance(zone.grid, RegionGrid)]
        for grid in grids:
            if point := grid.locate(location):
                return point
        return None

    def _read_board(self, component: Component) -> MapBoard:
        """A Board component with its size and grid. The size is its image's, where it names one."""
        image = component.get("image") if component.get("image").strip() else None
        if image:
            known_size = self._image_size(image)
        else:
            width, height = component.get("width"), component.get("height")
            known_size = parse_integer(width, _DEFAULT_SIDE), parse_integer(height, _DEFAULT_SIDE)
        size = known_size or _UNKNOWN_SIZE
        try:
            grid = read_grid(component.copy_element(), size)
        except GridError:
            grid = None  # The module check reports the number.
        return MapBoard(component.get("name"), size, grid, image, sized=known_size is not None)
