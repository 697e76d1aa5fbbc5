"""A compiler and linter for hex wargames.

The names in `__all__` are the public API. All else is private, and may change in any release.
"""

import importlib
from typing import TYPE_CHECKING, Any

from hexwright.version import __version__

if TYPE_CHECKING:
    from hexwright.api.games import GameError
    from hexwright.api.public import build, check, load
    from hexwright.findings import Finding
    from hexwright.model.pack import Pack

__all__ = ["Finding", "GameError", "Pack", "__version__", "build", "check", "load"]

_HOMES = ("findings", "model.pack", "api.public")


def __getattr__(name: str) -> Any:
    """Each name is imported on first use, so that the command line starts at once."""
    for home in _HOMES if name in __all__ else ():
        if found := getattr(importlib.import_module(f"hexwright.{home}"), name, None):
            return found
    raise AttributeError(f"module 'hexwright' has no attribute '{name}'")
