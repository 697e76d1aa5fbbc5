"""Findings as the page lists and marks them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from hexwright.editor.citations import cite
from hexwright.export.findings.html.entries import LEVELS, ListedFinding, list_entries
from hexwright.export.findings.html.excerpts import Excerpt
from hexwright.export.findings.html.spots import ScriptData, flatten_points
from hexwright.export.findings.text import get_level
from hexwright.findings import Finding
from hexwright.findings.checks import CHECKS
from hexwright.model.check_result import CheckResult
from hexwright.model.game import Game

_COLUMNS_OF_PLACES = ("hex", "space", "from", "to")

# The name of a map, and a label on it.
_MapAndPlace = tuple[str, str]


def describe_findings(result: CheckResult) -> ScriptData:
    """`listed` has the gravest first, and only so many of a kind. `marked` has the spots of them all."""
    findings = result.report.findings
    spots = _FindingSpots(result.game, findings)
    marked: dict[str, set[_MapAndPlace]] = defaultdict(set)
    for finding in findings:
        marked[get_level(finding)].update(spots.find(finding))
    counts = Counter(map(get_level, findings))
    return {
        "counts": {level: counts[level] for level in LEVELS},
        "listed": [_describe_entry(entry, spots.find(entry.finding)) for entry in list_entries([result])],
        "marked": {level: sorted(marked[level]) for level in LEVELS},
    }


def _describe_entry(entry: ListedFinding, spots: Sequence[_MapAndPlace]) -> ScriptData:
    finding = entry.finding
    related = [
        {"message": other.message, "place": cite(other), "lines": _list_lines(excerpt)}
        for other, excerpt in entry.related
    ]
    shapes = [
        {"map": shape.map, "label": shape.name, "corners": flatten_points(shape.corners)}
        for shape in finding.shapes
        if shape.corners
    ]
    return {
        "id": finding.fingerprint,
        "level": entry.level,
        "check": finding.check,
        "why": CHECKS[finding.check].rationale,
        "message": finding.message,
        "hint": finding.waived or finding.hint,
        "place": cite(finding),
        "lines": _list_lines(entry.excerpt),
        "related": related,
        "spots": spots,
        "shapes": shapes,
    }


def _list_lines(excerpt: Excerpt | None) -> list[ScriptData]:
    return [line._asdict() for line in excerpt.lines] if excerpt else []


class _FindingSpots:
    """Where findings lie on the maps. One that names no hex is put where its row of a table is."""

    def __init__(self, game: Game | None, findings: Iterable[Finding]) -> None:
        self._maps = game.maps if game else {}
        self._places = game.places if game else {}
        self._written: dict[tuple[str, int | None], list[str]] = {}
        wanted = {(finding.file, finding.line) for finding in findings if not finding.hexes}
        files = {file for file, _ in wanted}
        for table in game.tables if game else ():
            if table.sheet is None or table.file not in files:
                continue
            for column in _COLUMNS_OF_PLACES:
                for row, text in table.list_field_cells(column).items():
                    if (at := (table.file, table.sheet.lines[row])) in wanted:
                        self._written.setdefault(at, []).append(text)

    def find(self, finding: Finding) -> list[_MapAndPlace]:
        if finding.hexes:
            return [spot for location in finding.hexes for spot in self._find_location(*location)]
        spots = []
        for text in self._written.get((finding.file, finding.line), ()):
            meant = [(name, label) for name, map in self._maps.items() for label in map.board.find(text)]
            if len(meant) == 1:
                spots += meant
        return spots

    def _find_location(self, map: str, label: str) -> list[_MapAndPlace]:
        """A box has no map of its own, but may be printed on one."""
        if map:
            return [(map, label)]
        place = self._places.get(label)
        return [(place.printed.map, label)] if place and place.printed else []
