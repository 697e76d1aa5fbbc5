"""Expressions, their evaluation, and proofs over finite domains."""
