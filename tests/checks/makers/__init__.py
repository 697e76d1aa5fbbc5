"""Makers of the files that examples describe. Each module has FORMS: patterns, each with its function."""
