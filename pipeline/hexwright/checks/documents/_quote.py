"""Users' text in messages."""


def shorten(text: str, length: int = 60) -> str:
    """On one line, and cut at a word if it is long."""
    text = text.replace("\n", " ")
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]} …"


def quote(text: str, length: int = 60) -> str:
    return f'"{shorten(text, length)}"'


def quote_end(text: str, length: int = 60) -> str:
    return f'"{text}"' if len(text) <= length else f'"… {text[-length:].split(" ", 1)[-1]}"'
