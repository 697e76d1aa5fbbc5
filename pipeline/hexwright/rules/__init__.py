"""A game's rules: their expressions, and proofs over tables and budgets.

An expression goes through three stages:

    syntax.py       text into a syntax tree
    binding/        that into the typed tree of tree.py, with every name bound and every type checked
    evaluation/     the typed tree into a value

A Rulebook holds the entries of game.yaml with their typed trees, and a RuleEngine tries them on scenarios.
"""
