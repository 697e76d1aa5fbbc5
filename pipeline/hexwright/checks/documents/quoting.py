"""Users' text, cut to fit in a message."""

_USUAL_LENGTH = 60


def shorten(text: str, length: int = _USUAL_LENGTH) -> str:
    """The start of the text on one line, cut at a word if it is long."""
    text = text.replace("\n", " ")
    if len(text) <= length:
        return text
    start = text[:length]
    whole_words, space, _ = start.rpartition(" ")
    return f"{whole_words if space else start} …"


def shorten_from_start(text: str) -> str:
    """The end of the text, cut at a word if it is long."""
    if len(text) <= _USUAL_LENGTH:
        return text
    end = text[-_USUAL_LENGTH:]
    _, space, whole_words = end.partition(" ")
    return f"… {whole_words if space else end}"
