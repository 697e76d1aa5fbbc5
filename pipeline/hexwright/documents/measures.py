"""What a figure measures, as told by the words beside it."""

from collections.abc import Iterable

from hexwright.documents.terms import gather_terms

DISTANCE = "distance"
PIECES = "pieces"
MOVEMENT = "movement"
COLUMNS = "columns"
ROLL = "roll"
MULTIPLE = "multiple"
TURN = "turn"
STEPS = "steps"

_WORDS = {
    DISTANCE: "hex hexes space area",
    PIECES: "unit block counter piece marker division corps brigade regiment battalion army company",
    MOVEMENT: "mp movement",
    COLUMNS: "column shift",
    ROLL: "drm modifier",
    TURN: "turn gt",
    "dice": "die",
    STEPS: "step",
    "cards": "card",
    "time": "day week month season year hour round phase",
    "victory": "vp victory",
}
_MEASURE_OF = {term: measure for measure, words in _WORDS.items() for term in gather_terms(words)}

# The words with which a rule speaks of a measure, though they need not stand beside its figure.
CUES = {
    DISTANCE: gather_terms("range radius distance away"),
    PIECES: gather_terms("stack hold"),
    MOVEMENT: gather_terms("cost pay enter cross move movement mp spend"),
    COLUMNS: gather_terms("column shift left right"),
    ROLL: gather_terms("drm modifier roll die"),
    MULTIPLE: frozenset(),
    TURN: frozenset(),
}


def find_measure(terms: Iterable[str]) -> str | None:
    """The measure of the first of these terms that has one."""
    return next((_MEASURE_OF[term] for term in terms if term in _MEASURE_OF), None)
