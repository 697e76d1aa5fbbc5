"""A game that builds on an existing module: its tables, merged with what that module holds."""
