"""One finding for one slip, however many rows it shows in."""

from collections.abc import Hashable, Sequence

from hexwright.findings import Finding, Subkind
from hexwright.findings.merging import merge_alike

_KINDS = ("unit", "side", "nation", "terrain", "feature", "region", "map", "sheet", "hex")
_OF_NAMES = {f"unknown-{kind}" for kind in _KINDS}
# So many rows may each lack their hex by a slip of their own. More have lost a whole column.
_MOST_EMPTY_CELLS = 3
# So many hexes may each be mistyped. With more, it is the grid that is wrong.
_MOST_STRAY_HEXES = 10


def merge_repeats(findings: Sequence[Finding], has_units: bool = True) -> tuple[Finding, ...]:
    """The findings, with one for all that stand and have one cause: a wrong name, or a lacking column."""
    merged = list(findings)
    if not has_units:
        merged = merge_alike(
            merged, _name_lack_of_units, "the game has no units, but {count} are named", "text"
        )
    off_grid = {finding.facts["text"] for finding in merged if _name_grid(finding)}
    if len(off_grid) > _MOST_STRAY_HEXES:
        summary = "the grid's corners may be wrong, since {count} hexes that are named lie off it"
        merged = merge_alike(merged, _name_grid, summary, "text")
    merged = merge_alike(merged, _name_wrong_name, "one name is wrong in {count} places", "text")
    merged = merge_alike(merged, _name_wrong_header, "{count} columns are lacking", "column")
    if sum(_name_unplaced_rows(finding) is not None for finding in merged) > _MOST_EMPTY_CELLS:
        merged = merge_alike(merged, _name_unplaced_rows, "{count} rows have no place", "unit")
    return tuple(merged)


def _stands_alone(finding: Finding) -> bool:
    return finding.waived is None and not finding.merged


def _name_lack_of_units(finding: Finding) -> str | None:
    return "units" if finding.check == "unknown-unit" and _stands_alone(finding) else None


def _name_grid(finding: Finding) -> str | None:
    is_off_grid = finding.subkind is Subkind.OFF_GRID
    return finding.hint if is_off_grid and _stands_alone(finding) else None


def _name_wrong_name(finding: Finding) -> str | None:
    is_unknown_name = finding.check in _OF_NAMES or _is_unknown_kind(finding)
    return finding.message if is_unknown_name and _stands_alone(finding) else None


def _is_unknown_kind(finding: Finding) -> bool:
    """Whether it refuses the word that is given as a `kind`."""
    refuses_word = finding.check in ("invalid-value", "invalid-trait") and "value" in finding.facts
    return refuses_word and finding.facts.get("name") == "kind"


def _name_wrong_header(finding: Finding) -> Hashable | None:
    lacks_column = finding.subkind is Subkind.NO_COLUMN
    return (finding.file, finding.line, finding.where) if lacks_column and _stands_alone(finding) else None


def _name_unplaced_rows(finding: Finding) -> str | None:
    lacks_place = finding.subkind is Subkind.NO_PLACE
    return finding.file if lacks_place and _stands_alone(finding) else None
