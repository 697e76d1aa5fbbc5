"""What tests of every kind share."""

from pathlib import Path

from click.testing import CliRunner

from hexwright.cli import cli
from hexwright.vassal.keys import parse_keystroke

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
SHARED = ROOT.parent / "shared"


def ctrl(name):
    return parse_keystroke(f"Ctrl+{name}")


def cut_at_span(content, span):
    """The text before a span, within it and after it."""
    lines = content.split("\n")
    start = len("".join(lines[: span.line - 1])) + span.line + span.column - 2
    end = len("".join(lines[: span.end_line - 1])) + span.end_line + span.end_column - 2
    return content[:start], content[start:end], content[end:]


def run(*arguments):
    """Run the command line. A traceback fails the test."""
    return CliRunner().invoke(cli, [str(a) for a in arguments], catch_exceptions=False, prog_name="hexwright")
