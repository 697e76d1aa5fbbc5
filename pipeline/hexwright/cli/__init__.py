"""The command line: a module per command, each of which parses options, calls and prints.

Command modules import the library inside their functions, so that `--help` starts at once.
"""

import contextlib
import gc
import io
import os
import sys

import click

from hexwright.cli._group import Commands
from hexwright.version import __version__


@click.group(cls=Commands, package=__name__, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="hexwright")
def cli() -> None:
    """Compile and check hex wargames: tables and rules in, VASSAL modules out.

    Exit codes: 0 no errors, 1 errors found, 2 a wrong call or an unreadable path.
    """
    from hexwright.cli._notices import print_notices

    click.get_current_context().with_resource(print_notices())


def prepare_process() -> None:
    # A pipe on Windows would otherwise get the legacy code page, which lacks most names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A run makes many small objects and few cycles. Searching them for some only costs time.
    gc.disable()
    # NumPy would start a thread for each core, for sums too small to gain by it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would search every installed package for plugins, and none is of use here.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


def main() -> None:
    prepare_process()
    try:
        cli(prog_name="hexwright")
    except SystemExit as done:
        # Every file is closed by now, and taking the interpreter apart would add a twentieth to a build.
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(AttributeError, OSError, ValueError):
                stream.flush()
        os._exit(done.code if isinstance(done.code, int) else 1)
