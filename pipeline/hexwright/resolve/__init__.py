"""Sources into a Game: references bound, regions and borders computed."""
