"""A compiler and linter for hex wargames."""
