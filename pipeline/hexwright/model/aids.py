"""The aids that a module gives its players, each of which a maker can switch off."""

from typing import Any

from pydantic import model_validator

from hexwright.formats.tree import Text, entries
from hexwright.model.base import Spec


class AidsSpec(Spec):
    """The module's aids to play. Each is on, in a game that has a use for it, unless it is set to `no`."""

    position: bool = True
    """The button that checks the position against the rules."""
    victory: bool = True
    """The buttons that count victory points and show who controls what."""
    statuses: bool = True
    """The buttons that show and change nations' statuses."""
    territories: bool = True
    """Whether the shading of territories and regions follows the turn."""
    battles: bool = True
    """The odds of battles, with their markers and rolls."""
    tables: bool = True
    """The menu that looks up the game's tables, and rolls on them."""
    announcements: bool = True
    """Whether a new turn announces its arrivals, withdrawals and income."""

    @model_validator(mode="before")
    @classmethod
    def _switch_all(cls, data: Any) -> Any:
        """`aids: no` stands for `no` to each."""
        if isinstance(data, Text) and data:
            return entries([(name, data) for name in cls.spellings()], data.source)
        return data

    def list_switched_off(self) -> frozenset[str]:
        return frozenset(name for name in self.spellings() if not getattr(self, name))
