"""VASSAL's file formats both ways, and its engine. Knows nothing of games."""
