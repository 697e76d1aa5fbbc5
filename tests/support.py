"""What tests of every kind share."""

from pathlib import Path

from click.testing import CliRunner

from hexwright.cli import cli

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
SHARED = ROOT.parent / "shared"


def run(*arguments):
    """Run the command line. A traceback fails the test."""
    return CliRunner().invoke(cli, [str(a) for a in arguments], catch_exceptions=False, prog_name="hexwright")
