"""Printing what the library has to tell besides its results, such as that a file was set aside."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import click


class _NoticePrinter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from hexwright.export.findings.text import escape_controls

        click.echo(escape_controls(record.getMessage()), err=True)


@contextmanager
def print_notices() -> Iterator[None]:
    logger, printer = logging.getLogger("hexwright"), _NoticePrinter()
    logger.addHandler(printer)
    try:
        yield
    finally:
        logger.removeHandler(printer)
