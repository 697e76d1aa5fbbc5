"""VASSAL's one way of joining strings, which it nests at every level of its formats."""

from collections.abc import Iterable, Sequence


def escape(field: str, delimiter: str) -> str:
    """Backslashes are never doubled, so a field that ends in one swallows the delimiter after it."""
    escaped = field.replace(delimiter, "\\" + delimiter)
    if field and (field[0] == "\\" or field[0] == field[-1] == "'"):
        return f"'{escaped}'"
    return escaped


def encode(fields: Iterable[str], delimiter: str) -> str:
    fields = list(fields)
    joined = delimiter.join(fields)
    # Most lists need no escaping at all.
    if "'" not in joined and "\\" not in joined and joined.count(delimiter) == len(fields) - 1:
        return joined
    return delimiter.join([escape(field, delimiter) for field in fields])


def decode(text: str, delimiter: str) -> list[str]:
    """Empty text is one empty field."""
    fields = text.split(delimiter)
    if "\\" + delimiter in text:
        parts, fields, held = fields, [], []
        for part in parts[:-1]:
            if part.endswith("\\"):
                held.append(part[:-1])
            else:
                fields.append(delimiter.join([*held, part]))
                held.clear()
        fields.append(delimiter.join([*held, parts[-1]]))
    if "'" in text:
        return [f[1:-1] if len(f) > 1 and f[0] == f[-1] == "'" else f for f in fields]
    return fields


def decode_list(text: str) -> list[str]:
    """A comma list, in which empty text is no items."""
    return decode(text, ",") if text else []


def encode_chain(links: Sequence[str]) -> str:
    """Nest links as a piece's traits are: each is paired with all the rest, by a tab."""
    flat = "\t".join(links)
    if flat.count("\t") == len(links) - 1 < len(_TABS) and not _may_quote(flat):
        parts = [""] * (2 * len(links) - 1)
        parts[::2], parts[1::2] = links, _TABS[: len(links) - 1]
        return "".join(parts)
    text = links[-1]
    for link in reversed(links[:-1]):
        text = encode((link, text), "\t")
    return text


def decode_chain(text: str, most: int) -> list[str]:
    """At most `most` links; the last keeps whatever is left."""
    parts = text.split("\t")
    if len(parts) <= most and text[:1] != "'" and "\t'" not in text:
        links = [part.rstrip("\\") for part in parts[:-1]]
        if all(len(parts[depth]) - len(link) == depth for depth, link in enumerate(links)):
            return [*links, parts[-1]]
    links = []
    while len(links) < most - 1 and len(pair := decode(text, "\t")) > 1:
        links.append(pair[0])
        text = pair[1]
    return [*links, text]


def integer(text: str, default: int = 0) -> int:
    """As the engine reads a field: anything but a plain 32-bit integer, even 40.0, gives the default."""
    digits = text[1:] if text[:1] in ("-", "+") else text
    if digits.isdecimal() and len(digits) < 20 and -(2**31) <= int(text) < 2**31:
        return int(text)
    return default


def _may_quote(flat: str) -> bool:
    return flat.startswith(("'", "\\")) or "\t'" in flat or "\t\\" in flat


_TABS = ["\\" * depth + "\t" for depth in range(200)]
