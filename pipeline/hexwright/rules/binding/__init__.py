"""A syntax tree into a typed tree, with every name bound and every type checked."""
