"""Users' text in messages."""


def quote(text: str, length: int = 60) -> str:
    """In quotation marks, and cut at a word if it is long."""
    return f'"{text}"' if len(text) <= length else f'"{text[:length].rsplit(" ", 1)[0]} …"'


def quote_end(text: str, length: int = 60) -> str:
    return f'"{text}"' if len(text) <= length else f'"… {text[-length:].split(" ", 1)[-1]}"'
