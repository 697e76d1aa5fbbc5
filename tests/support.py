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


def run(*arguments):
    """Run the command line. A traceback fails the test."""
    return CliRunner().invoke(cli, [str(a) for a in arguments], catch_exceptions=False, prog_name="hexwright")
