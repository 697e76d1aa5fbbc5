"""The one piece builder, for new modules and those on a base. Only here are traits put together.

A piece is a list of traits, and a prototype is a named list that pieces share. Each behaviour has a file,
which gives a small prototype. `assembly.py` lists those files, and puts their prototypes together behind a
menu, in one prototype for each type. `kit.py` has what a behaviour's file needs.

`make_trait` takes a trait's id in VASSAL's files; vassal/trait_table.py has its name in the editor. Traits
are listed outermost first, the reverse of VASSAL's editor.
"""
