"""The values of the tracks, read back from a game that was saved with a new module."""

from hexwright.model.game import Game
from hexwright.modules.piece_ids import piece_ids, track_key
from hexwright.modules.track_values import COUNTER_VALUE, name_track_property
from hexwright.vassal.logs import GameSnapshot

# In characters. No track reaches a longer number.
_LONGEST_VALUE = 8


def read_track_values(game: Game, now: GameSnapshot) -> dict[str, int]:
    """The value of each track that the save holds. A base module has no tracks of ours."""
    if game.base or not game.tracks:
        return {}
    ids = piece_ids(game).ids
    by_gpid = {saved.piece.gpid: saved.piece for saved in now.pieces.values()}
    values = {}
    for track in game.tracks:
        text = now.properties.get(name_track_property(track.name), "")
        # A game that was saved with release 1.0.0 has the value on the counter alone.
        counter = by_gpid.get(str(ids[track_key(track)]))
        if counter and not (track.printed and text):
            text = counter.properties().get(COUNTER_VALUE, "")
        if text.removeprefix("-").isdecimal() and len(text) <= _LONGEST_VALUE:
            values[track.name] = int(text)
    return values
