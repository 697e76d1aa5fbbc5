"""The one piece builder, for new modules and those on a base. Only here are traits put together.

Traits are listed outermost first, the reverse of VASSAL's editor.
"""
