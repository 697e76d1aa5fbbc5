"""The global properties in which a built module keeps its tracks' values."""

import re

from hexwright.findings import digest

# On the counter of a track that is not printed, which is where releases up to 1.0.0 kept it alone.
COUNTER_VALUE = "Value"
# The Kind of a piece that is a track's counter or marker, or the turn marker.
TRACK_KIND = "Track"

_PLAIN_NAME = re.compile(r"[A-Za-z0-9 ]+")


def name_track_property(track: str) -> str:
    """An identifier for expressions: Track_Victory_points. It differs for names that differ."""
    words = "_".join(re.findall("[A-Za-z0-9]+", track))
    return f"Track_{words}" if _PLAIN_NAME.fullmatch(track) else f"Track_{words}__{digest(track)[:6]}"
