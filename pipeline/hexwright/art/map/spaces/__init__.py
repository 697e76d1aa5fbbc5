"""Maps of areas and of points, and boards without a grid, drawn from their tables."""
