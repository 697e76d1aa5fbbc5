"""Scans and GeoJSON into grids and terrain tables."""
