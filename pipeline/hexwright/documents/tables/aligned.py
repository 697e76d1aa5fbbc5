"""Tables with no rules, which only the way that their words line up can show."""

import re
from collections.abc import Iterator, Sequence
from statistics import median

from hexwright.documents.tables.aligned_cells import (
    RowSpacing,
    count_ruled_off,
    find_columns,
    is_forced_down,
    list_covered,
    make_rows,
    measure_spacing,
    part_figures,
)
from hexwright.documents.tables.rows import CONTINUED, PrintedRow, RowRun, has_digit
from hexwright.documents.tables.stripes import Stripe
from hexwright.documents.tables.titles import is_set_apart
from hexwright.documents.wording import is_finished

# In sizes of the type: a longer step than the first is a blank line, and one over the second ends a table.
_BLANK_LINE = 2.3
_WIDEST_STEP = 6
# In some column of a table, the cells usually have at most this many words.
_MOST_WORDS = 4
_MOST_BANNER_WORDS = 6
_MOST_COLUMNS = 200
# A few cells may lie over two columns. Where this share of the rows has one, they only happen to line up.
_MOST_ASTRIDE = 0.4
# The last rows show the columns well enough, and all would be slow to ask in a long table.
_ROWS_COMPARED = 30
# A bullet, the number of a rule or an item, or a label, which hangs before its text.
_HANGING = re.compile(r"\W+|o|[0-9]{1,2}\. .*|\(?\w{1,3}[.)]|\[?\w{1,4}(?:\.\w+)+\W?|.*:")


def find_aligned_runs(stripes: Sequence[Stripe]) -> Iterator[RowRun]:
    """The rows of each. Those that hardly look like a table are marked as unsure."""
    for block in map(part_figures, _join_blocks(stripes, list(_find_blocks(stripes)))):
        rows = make_rows(block)
        if len(rows[0].cells) < 2:
            continue
        indexes = [index for stripe in block for index in stripe.indexes]
        run = RowRun(rows, min(indexes), max(indexes) + 1, _is_table(block, rows))
        run.header_rows = count_ruled_off(rows)
        yield run


def _find_blocks(stripes: Sequence[Stripe]) -> Iterator[range]:
    """Each run of close stripes with several pieces, with the lone pieces that are parts of their cells."""
    start = 0
    for seed, stripe in enumerate(stripes):
        if seed < start or not _is_wide(stripe):
            continue
        first = last = last_wide = seed
        while last + 1 < len(stripes) and _goes_on(stripes[last_wide], stripes[last], stripes[last + 1]):
            last += 1
            last_wide = last if _is_wide(stripes[last]) else last_wide
        end = last_wide + 1
        spacing = measure_spacing(stripes[first:end])
        while end <= last and _is_overhang(stripes[end], stripes[end - 1], stripes[last_wide], spacing):
            end += 1
        while first > start and _is_overhang(stripes[first - 1], stripes[first], stripe, spacing):
            first -= 1
        yield range(first, end)
        start = end


def _is_wide(stripe: Stripe) -> bool:
    return 1 < len(stripe.pieces) <= _MOST_COLUMNS


def _goes_on(row: Stripe, last: Stripe, stripe: Stripe) -> bool:
    """Whether a stripe may be in the table, whose last stripe is `last`, and last wide one `row`."""
    step = last.measure_step(stripe)
    if not stripe.pieces or step is None or step > _BLANK_LINE:
        return False
    if _is_wide(stripe):
        return True
    [piece, *_] = stripe.pieces
    first, second, *_ = row.pieces
    is_across = piece.left < first.right and piece.right > second.left + stripe.size
    if is_across and len(piece.words) > _MOST_WORDS:
        return False
    return not (is_set_apart(stripe.line) and piece.left < first.right)


def _is_overhang(lone: Stripe, neighbour: Stripe, row: Stripe, spacing: RowSpacing) -> bool:
    """Whether a stripe above or below the table's first or last `row` is part of one of that row's cells."""
    step = lone.measure_step(neighbour) or neighbour.measure_step(lone)
    if len(lone.pieces) != 1 or not spacing.is_close(step):
        return False
    [piece] = lone.pieces
    covered = [other for other in row.pieces if piece.overlaps(other.left, other.right)]
    if len(covered) > 1 and (lone.y < row.y or covered[0] is row.pieces[0]):
        return False
    if lone.y < row.y and any(has_digit(other.text) for other in covered):
        return False  # Words over a figure, as in Odds over 2:1, are for all the columns.
    is_in_first_column = piece.left < row.pieces[0].right
    is_rest = lone.y > row.y and piece.text[:1].islower() and not is_finished(piece.text)
    return (
        not is_in_first_column
        or is_rest
        or (lone.y > row.y and (spacing.is_telling or is_forced_down(lone, neighbour, row)))
    )


def _join_blocks(stripes: Sequence[Stripe], blocks: list[range]) -> Iterator[list[Stripe]]:
    """The stripes of each table. A blank line, a new page or a group's heading need not end one."""
    table: list[Stripe] = []
    end = 0
    for block in blocks:
        between, own = stripes[end : block.start], stripes[block.start : block.stop]
        if table and _may_stand_between(between) and _fits_under(table, between, own):
            table += [stripe for stripe in between if not CONTINUED.search(stripe.line.text)]
            table += own
        else:
            if table:
                yield table
            table = list(own)
        end = block.stop
    if table:
        yield table


def _may_stand_between(stripes: Sequence[Stripe]) -> bool:
    if len(stripes) != 1:
        return not stripes
    [stripe] = stripes
    line = stripe.line
    if len(stripe.pieces) != 1:
        return False
    is_short = len(line.text.split()) <= _MOST_BANNER_WORDS and not line.text.endswith(".")
    return bool(CONTINUED.search(line.text)) or (is_short and not is_set_apart(line))


def _fits_under(table: list[Stripe], between: Sequence[Stripe], block: Sequence[Stripe]) -> bool:
    """Whether a block has the table's columns, and no header of its own."""
    step = table[-1].measure_step([*between, *block][0])
    if step is not None and step > _WIDEST_STEP:
        return False
    above = [stripe for stripe in table[-_ROWS_COMPARED:] if _is_wide(stripe)]
    first = next(filter(_is_wide, block))
    is_header_above = len(above) == len(table) <= 2 or not any(has_digit(row.line.text) for row in above)
    if is_header_above and not between:
        return step is not None or len(first.pieces) == len(above[-1].pieces)
    columns = find_columns(above or block)
    if any(len(list_covered(piece, columns)) != 1 for piece in first.pieces) and (between or step is None):
        return False
    if len(find_columns([*above, *block])) > len(columns) + 1:
        return False
    texts = [piece.text for piece in first.pieces]
    if texts == [piece.text for piece in next(filter(_is_wide, table)).pieces]:
        return True
    return len(block) == 1 or not _is_unlike(first, above)


def _is_unlike(row: Stripe, others: Sequence[Stripe]) -> bool:
    """Whether a row has only words where the last rows have figures, as a header has."""
    for piece in row.pieces:
        column = [
            own.text for other in others[-2:] for own in other.pieces if own.overlaps(piece.left, piece.right)
        ]
        if column and all(map(has_digit, column)):
            return not has_digit(piece.text) and len(piece.text) > 2
    return False


def _is_prose(rows: list[list[str]]) -> bool:
    """Whether sentences run on from row to row, so that many rows begin in mid-phrase."""
    starts = [" ".join(cells).split() for cells in rows]
    running = sum(words[0][0].islower() and len(words) > _MOST_WORDS for words in starts)
    is_wordy = 2 * sum(word.islower() for words in starts for word in words) > sum(map(len, starts))
    return is_wordy and 3 * running >= len(rows) and median(map(len, starts)) > _MOST_BANNER_WORDS


def _is_table(block: Sequence[Stripe], rows: Sequence[PrintedRow]) -> bool:
    """Whether it is data, and not a list, columns of prose, or words that happen to line up."""
    full = [row.cells for row in rows if sum(map(bool, row.cells)) > 1]
    width = len(rows[0].cells)
    if len(full) < (2 if width > 2 else 3) or 2 * len(full) < len(rows):
        return False
    if 2 * sum(bool(_HANGING.fullmatch(cells[0])) for cells in full) > len(full) and width < 4:
        return False
    if _is_prose(full):
        return False
    if 2 * sum(bool(cell) for cells in full for cell in cells) <= width * len(full):
        return False
    word_counts = [
        median(len(cell.split()) for cell in column if cell)
        for column in zip(*full, strict=True)
        if any(column)
    ]
    if min(word_counts) > _MOST_WORDS:
        return False
    columns = find_columns(block)
    astride = [row for row in block if any(len(list_covered(piece, columns)) > 1 for piece in row.pieces)]
    is_tabbed = len({len(stripe.pieces) for stripe in block}) == 1 and len(block) > 3
    return is_tabbed or len(astride) <= _MOST_ASTRIDE * len(block)
