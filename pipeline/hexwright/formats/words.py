"""Words as people type them."""

MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)


def fold(name: str) -> str:
    """A name without its letter case and extra spaces, so that two spellings of it compare equal."""
    return " ".join(name.casefold().split())
