"""A progress bar on a terminal, and nothing anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """A function that takes what is being done, how much of it is done, and how much there is."""
    with ExitStack() as shown:
        bar = None

        def update(doing: str, done: int, total: int) -> None:
            nonlocal bar
            if bar is None:
                new = click.progressbar(
                    length=total, label=doing, file=sys.stderr, hidden=not sys.stderr.isatty()
                )
                bar = shown.enter_context(new)
            bar.update(done - bar.pos)

        yield update
