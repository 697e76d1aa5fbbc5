"""Bytes into values that know their file and line. Knows nothing of games."""
