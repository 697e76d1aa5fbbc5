"""Scans into grids, terrain tables and counters."""
