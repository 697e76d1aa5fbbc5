"""What changed between two modules or two saves, in a maker's terms."""
