"""What changed between two versions of a module."""

from hexwright.modules.diff.components import TreeComparison
from hexwright.modules.diff.differences import Difference
from hexwright.modules.diff.entries import compare_entries
from hexwright.modules.diff.slots import compare_prototypes, compare_slots
from hexwright.vassal.module import Module

# Stands for the sections of the set-ups, each of which has one of its own.
_EACH_SETUP = "Set-up 'NAME'"
_SECTIONS = (
    "Module",
    "Components",
    "Maps",
    "Prototypes",
    "Pieces",
    "At-start stacks",
    "Set-ups",
    _EACH_SETUP,
    "Images",
    "Files",
)


def compare_modules(old: Module, new: Module) -> list[Difference]:
    """Every difference, section by section."""
    upgraded = old.engine_version != new.engine_version
    tree = TreeComparison(old, new, upgraded)
    differences = [
        *tree.differences,
        *compare_prototypes(old, new, upgraded),
        *compare_slots(old, new, tree.partners),
        *compare_entries(old, new, tree.compared_files),
    ]
    return sorted(differences, key=_rank_section)


def _rank_section(difference: Difference) -> int:
    if difference.section in _SECTIONS:
        return _SECTIONS.index(difference.section)
    return _SECTIONS.index(_EACH_SETUP)
