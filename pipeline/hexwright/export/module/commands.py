"""The table of commands is `hexwright.modules.piece_commands`, where checks can read it. Import that."""

from hexwright.modules.piece_commands import *  # noqa: F403
