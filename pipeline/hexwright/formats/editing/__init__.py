"""Edits to a user's own files, which change only what was asked and leave every other byte as it was."""


class CannotEditError(Exception):
    """An edit would lose or change something else in the file. The message says why, in a maker's words."""
