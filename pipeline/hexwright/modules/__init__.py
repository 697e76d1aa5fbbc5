"""Modules that exist: opening, indexing, importing, comparing and editing them."""
