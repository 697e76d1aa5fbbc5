"""A compiler and linter for hex wargames.

The names in `__all__` are the public API. All else is private, and may change in any release.
"""

import importlib
from typing import TYPE_CHECKING, Any

from hexwright.version import __version__

if TYPE_CHECKING:
    from hexwright.findings import Finding, GameError
    from hexwright.geography import Geography, Hex, Neighbor, Route
    from hexwright.model.pack import (
        Pack,
        PackArea,
        PackAreaChange,
        PackAxis,
        PackCard,
        PackDeck,
        PackFeature,
        PackHex,
        PackHexside,
        PackMap,
        PackNation,
        PackNumbering,
        PackPlacement,
        PackRegion,
        PackScenario,
        PackSheet,
        PackTerrain,
        PackTerritory,
        PackTurn,
        PackUnit,
    )
    from hexwright.model.pack.boards import (
        PackBoard,
        PackBoardArea,
        PackBoardLink,
        PackBoardTerritory,
        PackBorder,
        PackSpace,
    )
    from hexwright.model.pack.places import PackLink, PackPlace, PackSpot
    from hexwright.model.pack.rules import (
        PackBudget,
        PackChange,
        PackIncome,
        PackLayer,
        PackLevel,
        PackOutlook,
        PackRule,
        PackRules,
        PackStatus,
        PackTable,
        PackTerm,
        PackTrack,
        PackWithdrawal,
    )
    from hexwright.public import build, check, load
    from hexwright.umpire import Odds, Umpire

__all__ = [
    "Finding",
    "GameError",
    "Geography",
    "Hex",
    "Neighbor",
    "Odds",
    "Pack",
    "PackArea",
    "PackAreaChange",
    "PackAxis",
    "PackBoard",
    "PackBoardArea",
    "PackBoardLink",
    "PackBoardTerritory",
    "PackBorder",
    "PackBudget",
    "PackCard",
    "PackChange",
    "PackDeck",
    "PackFeature",
    "PackHex",
    "PackHexside",
    "PackIncome",
    "PackLayer",
    "PackLevel",
    "PackLink",
    "PackMap",
    "PackNation",
    "PackNumbering",
    "PackOutlook",
    "PackPlace",
    "PackPlacement",
    "PackRegion",
    "PackRule",
    "PackRules",
    "PackScenario",
    "PackSheet",
    "PackSpace",
    "PackSpot",
    "PackStatus",
    "PackTable",
    "PackTerm",
    "PackTerrain",
    "PackTerritory",
    "PackTrack",
    "PackTurn",
    "PackUnit",
    "PackWithdrawal",
    "Route",
    "Umpire",
    "__version__",
    "build",
    "check",
    "load",
]

_HOMES = (
    "findings",
    "model.pack",
    "model.pack.boards",
    "model.pack.places",
    "model.pack.rules",
    "public",
    "geography",
    "umpire",
)


def __getattr__(name: str) -> Any:
    """Each name is imported on first use, so that the command line starts at once."""
    for home in _HOMES if name in __all__ else ():
        if found := getattr(importlib.import_module(f"hexwright.{home}"), name, None):
            return found
    raise AttributeError(f"module 'hexwright' has no attribute '{name}'")
