"""Findings from a run of the real engine."""
