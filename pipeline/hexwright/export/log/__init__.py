"""A log as JSON events."""

from pathlib import Path

from hexwright.export.log.events import list_events
from hexwright.findings import FindingError, Source
from hexwright.formats.text import read_bytes
from hexwright.limits import FILE_BYTES
from hexwright.model.game import Game
from hexwright.model.log_events import LogEvents
from hexwright.vassal.logs import play_log
from hexwright.vassal.saves import parse_save


def read_log_events(path: Path, game: Game | None, scenario: str | None, reveal: bool) -> LogEvents:
    """The events of a log. With its game they have units, hexes, turns and tracks. Raises FindingError."""
    name = path.as_posix()
    save = parse_save(read_bytes(path, name, FILE_BYTES), Source(name))
    log = play_log(save)
    if game is None:
        return list_events(save, log, None, reveal)

    from hexwright.export.module.box_areas import lay_out_unprinted_boxes
    from hexwright.resolve.saved_game import open_positions

    with open_positions(game, save, scenario, reveal, lay_out_unprinted_boxes(game)) as positions:
        # Another game's hands and private windows would be taken for public ones.
        if mismatch := positions.find_other_module(log.start):
            raise FindingError(mismatch)
        return list_events(save, log, positions, reveal)
