"""The one piece builder, for new modules and those on a base. Only here are traits put together.

A piece is a list of traits, each of which gives it one behaviour, and a prototype is a named list that pieces
share. `make_trait` takes a trait's id in VASSAL's files; vassal/trait_table.py has its name in the editor.

Traits are listed outermost first, the reverse of VASSAL's editor.
"""
