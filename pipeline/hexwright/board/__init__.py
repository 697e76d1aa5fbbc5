"""Lattices, labels, shapes and paths. Knows nothing of games or VASSAL."""
