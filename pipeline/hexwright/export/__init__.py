"""A game as a module, a pack or a map for other tools; findings as reports."""
