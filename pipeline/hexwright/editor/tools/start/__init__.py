"""The tab Start: from an empty folder to a game with a map, sides and units."""
