"""When two spellings of a name in the rules are the same name."""

from hexwright.formats.words import fold


def fold_identifier(name: str) -> str:
    """A name as `fold` leaves it, but also with spaces for underscores, and with straight apostrophes."""
    return fold(name.replace("_", " ").replace("’", "'"))
