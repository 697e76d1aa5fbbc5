"""Checks on a resolved game."""
