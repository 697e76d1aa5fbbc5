"""Combat: its bound rules (`entries`, `tables`), and a battle's sum (`setting`, `strengths`, `odds`)."""
