"""When a check of a module cannot be sure, or finds what does no harm yet."""

from hexwright.findings import Severity
from hexwright.findings.checks import Skip
from hexwright.modules.index import PROTOTYPE, ModuleParts, TraitUse, WrittenIn
from hexwright.vassal.maps import MapWindow


def skip_without_base(parts: ModuleParts) -> None:
    """Raise Skip for an extension by itself, since what it names may be in its module."""
    if parts.lacks_base:
        raise Skip(f"this extends the module '{parts.module.name}'; give that too")


def skip_unless_all_read(parts: ModuleParts) -> None:
    """Raise Skip unless every piece is known, as it must be for a check to say that something is nowhere."""
    skip_without_base(parts)
    if not parts.is_all_known:
        raise Skip("some pieces cannot be read")


def severity_if_unused(parts: ModuleParts, at: WrittenIn) -> Severity | None:
    """The severity "warning" within a prototype that no piece uses. Elsewhere None, for the check's own."""
    component = at.component if isinstance(at, TraitUse) else at
    if component.kind == PROTOTYPE and component.get("name") not in parts.used_prototypes:
        return "warning"
    return None


def has_known_boards(map: MapWindow) -> bool:
    """Whether all its boards are in the build file. A custom map or board picker may find others anywhere."""
    if map.component.custom:
        return False
    return not any(child.custom and child.kind.endswith("Picker") for child in map.component.children)


def has_known_grid(map: MapWindow, board_name: str) -> bool:
    """Whether the board's locations can be worked out here as the engine does."""
    component = next(board for board in map.board_components if board.get("name") == board_name)
    within = list(component.walk())
    if any(part.custom or part.kind.startswith("Oblique") for part in within):
        return False
    # A grid that could not be read has a bad number, which is reported by itself.
    has_grid = any(part.kind.endswith("Grid") for part in within)
    return not has_grid or map.boards[board_name].grid is not None
