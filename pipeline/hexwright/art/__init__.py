"""Counters, blocks, cards and maps as images."""
