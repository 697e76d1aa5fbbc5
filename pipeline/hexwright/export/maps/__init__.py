"""Maps and their tables, for other tools."""
