"""Changes to a game's own files, which keep all else in them."""
