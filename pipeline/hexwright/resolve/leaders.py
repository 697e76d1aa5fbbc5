"""Units that set up with another: `with Napoleon`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.model.rows import SetupRow
from hexwright.model.scenarios import Placement
from hexwright.resolve.names import DefinedNames

_WITH = re.compile(r"(?:stacked )?with (?P<leader>.+)", re.IGNORECASE)

# Places a row where and when its leader is. With no leader it only looks at the row's other cells.
RowPlacer = Callable[[SetupRow, Placement | None], Placement | None]


@check("missing-leader", "error", Input.SETUP)
def missing_leader() -> None:
    """A unit sets up with another, which gives it no one place.

    The leader is not in the scenario, has pieces in several places, arrives on another turn than the one
    given, or itself sets up with this unit.

    Example:
        == setup.csv
        unit,hex
      - guards,with rifles
      + guards,0202
        rifles,with guards
    """


def parse_leader(text: str | None) -> str | None:
    """The name in `with Napoleon`. None for any other text."""
    match = _WITH.fullmatch(text or "")
    return match["leader"] if match else None


def describe_other_turn(row: SetupRow, leader: Placement) -> Finding:
    """The finding for a follower whose own `turn` is not its leader's."""
    return missing_leader(
        "{unit} sets up with {leader}, which does not arrive on that turn",
        row.at("turn"),
        hint="give it no turn, or name the hex instead",
        related=[(leader.where_written, "the leader is placed here")],
        unit=row.unit,
        leader=parse_leader(row.hex),
    )


class Followers:
    """Places the rows of one scenario that name a leader, once the others are placed."""

    def __init__(
        self,
        diagnostics: Diagnostics,
        unit_names: DefinedNames,
        all_rows: Iterable[SetupRow],
        place: RowPlacer,
    ) -> None:
        self._report = diagnostics.report
        self._unit_names = unit_names
        self._place = place
        self._listed: set[str] = set()
        for name in {row.unit for row in all_rows}:
            self._listed.update(unit_names.list_matches(name))
        self._pieces: dict[str, list[Placement]] = defaultdict(list)

    def place_among(self, entries: Sequence[Placement | SetupRow]) -> list[Placement]:
        """The placements in their order, with each follower's row turned into its own, or left out."""
        rows = {}
        for index, entry in enumerate(entries):
            if isinstance(entry, Placement):
                self._pieces[entry.unit.version_of or entry.unit.id].append(entry)
            else:
                rows[index] = entry
        followers = self._place_in_turn(rows)
        placements = []
        for index, entry in enumerate(entries):
            if isinstance(entry, Placement):
                placements.append(entry)
            elif follower := followers.get(index):
                placements += [follower] * entry.count
        return placements

    def _place_in_turn(self, rows: dict[int, SetupRow]) -> dict[int, Placement | None]:
        """The placement for each row, by its index. A leader that follows another is placed first."""
        leaders = {
            index: self._unit_names.find(parse_leader(row.hex), row.at, "hex") for index, row in rows.items()
        }
        waiting: dict[str | None, list[int]] = defaultdict(list)
        for index, row in rows.items():
            waiting[self._find_id(row)].append(index)
        placed: dict[int, Placement | None] = {}
        for first in rows:
            # Each row in the chain waits for the next. It is a dict, since a chain may be long.
            chain = {} if first in placed else {first: None}
            while chain:
                index = next(reversed(chain))
                leader = leaders[index]
                ahead = waiting[leader] if leader else []
                if ahead and ahead[-1] not in chain:
                    chain[ahead[-1]] = None
                    continue
                if ahead:
                    indexes = list(chain)
                    self._report_circle([rows[link] for link in indexes[indexes.index(ahead[-1]) :]])
                    leader = None
                placed[index] = self._place_with(rows[index], leader)
                waiting[self._find_id(rows[index])].remove(index)
                del chain[index]
        return placed

    def _find_id(self, row: SetupRow) -> str:
        return self._unit_names.match_or_keep(row.unit)

    def _place_with(self, row: SetupRow, leader: str | None) -> Placement | None:
        placement = self._place(row, self._find_piece(row, leader) if leader else None)
        if placement:
            self._pieces[self._find_id(row)].append(placement)
        return placement

    def _find_piece(self, row: SetupRow, leader: str) -> Placement | None:
        """The leader's placement. None once it is reported that it has none, or several that differ."""
        distinct = {(piece.where, piece.turn): piece for piece in self._pieces[leader]}
        if len(distinct) == 1:
            return next(iter(distinct.values()))
        if distinct:
            self._report(
                missing_leader(
                    "{unit} sets up with {leader}, which is in more than one place",
                    row.at("hex"),
                    hint="name the hex instead",
                    related=[(piece.where_written, "it is here") for piece in list(distinct.values())[:2]],
                    unit=row.unit,
                    leader=parse_leader(row.hex),
                )
            )
        # A leader that is listed but not placed has a mistake in its own row, which has been reported.
        elif leader not in self._listed:
            self._report(
                missing_leader(
                    "{unit} sets up with {leader}, which is not in the scenario",
                    row.at("hex"),
                    hint="give the leader a row, or name the hex instead",
                    unit=row.unit,
                    leader=parse_leader(row.hex),
                )
            )
        return None

    def _report_circle(self, circle: list[SetupRow]) -> None:
        first, *_ = circle
        self._report(
            missing_leader(
                "{unit} sets up with itself: {circle}",
                first.at("hex"),
                hint="give one of them a hex",
                unit=first.unit,
                circle=" → ".join(row.unit for row in [*circle, first]),
            )
        )
