"""A typed tree into a value, for one position on one turn."""
