"""A plan carried out: the text of each field, a column at a time."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from hexwright.model.table_spec import ColumnSpec
from hexwright.model.values import lookup_key, position_text

_DECIMAL = re.compile(r"[-+]?\d+(,\d{1,2}|,\d{4,})?|0,\d+|")


def combined(
    key: str, columns: Sequence[Sequence[str]], recipe: ColumnSpec | None, count: int
) -> Sequence[str]:
    if recipe is None:
        # A set-up may have `hex` for some rows and `box` for others.
        return (
            [next(filter(None, row), "") for row in zip(*columns, strict=True)] if columns[1:] else columns[0]
        )
    if recipe.value is not None:
        return [recipe.value] * count
    cells = columns[0]
    if recipe.column:
        cells = [position_text(c, r, recipe.first) if c or r else "" for c, r in zip(*columns, strict=True)]
    elif len(columns) > 1:
        cells = [_joined(parts, key, recipe.join) for parts in zip(*columns, strict=True)]
    if recipe.values:
        meanings = {lookup_key(written): meant for written, meant in recipe.values.items()}
        translated = {cell: meanings.get(lookup_key(cell), cell) for cell in set(cells)}
        cells = [translated[cell] for cell in cells]
    return cells


def _joined(parts: Sequence[str], key: str, join: str | None) -> str:
    parts = [re.sub(r"^(\d+)\.0$", r"\1", part) for part in parts]
    if key in ("factors", "reduced"):
        # A blank factor keeps its place, so that the next is not taken for it.
        return ("-" if join is None else join).join(parts) if any(parts) else ""
    usual = "|" if key in ("steps", "aliases", "image", "place") else " "
    return (usual if join is None else join).join(filter(None, parts))


def with_decimal_points(cells: Sequence[str]) -> Sequence[str]:
    """For a file with semicolons: a column of nothing but numbers, as a file with commas would have it."""
    return [cell.replace(",", ".") for cell in cells] if all(map(_DECIMAL.fullmatch, set(cells))) else cells


def made_ids(parts: Iterable[Sequence[str]], given: Sequence[str]) -> Iterator[str]:
    """An id depends on its own row alone, unless rows are alike: the second of those ends in _2."""
    seen = Counter(filter(None, given))
    for own, *cells in zip(given, *parts, strict=True):
        stem = "-".join(re.findall(r"[^\W_]+", " ".join(map(lookup_key, cells))))[:200]
        if stem and not own:
            seen[stem] += 1
        yield own or (stem if seen[stem] <= 1 else f"{stem}_{seen[stem]}")
