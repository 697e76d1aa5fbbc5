"""Real geography, as GeoJSON, into a map's tables."""
