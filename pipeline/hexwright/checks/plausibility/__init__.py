"""Whether what was read is plausible. Each of these may be meant, so none is an error."""

from typing import NamedTuple

from hexwright.checks.plausibility.cells import find_misspelt_values
from hexwright.checks.plausibility.columns import find_unmapped_columns
from hexwright.checks.plausibility.glosses import find_misspelt_places
from hexwright.checks.plausibility.lacks import find_empty_scenarios, find_units_without_nation
from hexwright.checks.plausibility.scans import find_grids_off_print
from hexwright.checks.plausibility.unused import find_unknown_classes, find_unused_definitions
from hexwright.findings import Finding, Report
from hexwright.model.game import Game
from hexwright.resolve.mentions import NameSearch
from hexwright.resolve.origins import get_game_spec


class Doubts(NamedTuple):
    shown: list[Finding]
    # Those that another finding may explain. They wait until it is mended, and a waiver of one is not stale.
    withheld: list[Finding]


def check_plausibility(game: Game, reading: Report) -> Doubts:
    """What is odd in a game, given the report on its `reading`. An error in that may have lost rows."""
    reported, has_errors = reading.findings, reading.fails()
    mentions = NameSearch(get_game_spec(game))
    misreadings = [
        *find_unmapped_columns(game, mentions),
        *find_misspelt_values(game, mentions),
        *find_misspelt_places(game),
        *find_grids_off_print(game),
    ]
    lacks = [*find_units_without_nation(game), *find_empty_scenarios(game)]
    unused = [*find_unknown_classes(game), *find_unused_definitions(game, mentions)]

    doubts = Doubts(shown=[], withheld=[])
    doubted_already = {
        (finding.file, finding.line, finding.where, finding.span)
        for finding in reported
        if finding.check in ("misspelt-column", "doubtful-grid", "unread-column")
    }
    for finding in misreadings:
        is_repeat = (finding.file, finding.line, finding.where, finding.span) in doubted_already
        (doubts.withheld if is_repeat else doubts.shown).append(finding)
    (doubts.withheld if has_errors else doubts.shown).extend(lacks)
    # A column that is not read leaves unused all that it names.
    has_lost_column = any(
        finding.check in ("misspelt-column", "unmapped-column", "unread-column") and finding.waived is None
        for finding in (*reported, *doubts.shown)
    )
    (doubts.withheld if has_errors or has_lost_column else doubts.shown).extend(unused)
    return doubts
