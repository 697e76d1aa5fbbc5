"""The old HTML that VASSAL's own windows can show."""

from collections.abc import Sequence
from html import escape

_HEADER_COLOR, _ROW_COLORS = "#d8d0b8", ("#ffffff", "#f3eedc")


def write_paragraph(text: str | None) -> str:
    if not text:
        return ""
    lines = escape(text).replace("\n", "<br>")
    return f"<p>{lines}</p>"


def write_table(rows: Sequence[Sequence[str]]) -> str:
    """A striped table, whose first row is its header."""
    lines = [_write_row(header, "th", _HEADER_COLOR) for header in rows[:1]]
    for number, row in enumerate(rows[1:]):
        lines.append(_write_row(row, "td", _ROW_COLORS[number % 2]))
    body = "\n".join(lines)
    return f'<table cellpadding="5" cellspacing="1" bgcolor="#8d8878">\n{body}\n</table>'


def _write_row(row: Sequence[str], tag: str, color: str) -> str:
    cells = "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
    return f'<tr bgcolor="{color}">{cells}</tr>'


def write_page(title: str, body: str) -> bytes:
    """A page in ASCII, since the engine reads it in whatever encoding the player's system has."""
    style = "font-family: sans-serif; margin: 10px"
    page = f'<html><body style="{style}">\n<h2>{escape(title)}</h2>\n{body}\n</body></html>\n'
    return page.encode("ascii", "xmlcharrefreplace")
