"""A game's rules: their expressions, and proofs over tables and budgets.

An expression goes through three stages:

    syntax.py       text into a syntax tree
    binding/        that into the typed tree of tree.py, with every name bound and every type checked
    evaluation/     the typed tree into a value

A Rulebook holds the entries of game.yaml with their typed trees, and a RuleEngine tries them on scenarios.

Words that are used throughout:

    subject     what a rule is about, such as each unit; `this` in an expression
    term        a name that game.yaml gives to an expression
    layer       a set of patches to the sources that can be switched on, such as an erratum or an option
    status      a state that each nation is in, such as its stance; its values are levels
    roster      the nations that a level lists as starting there
    trigger     the `when` of a change from one level to another
    doubt       the reason why the sources do not settle a value; see Undecidable
    folded      spelt as `fold_identifier` leaves it, so that two spellings of a name are equal
"""
