"""A game that builds on an existing module: its tables, merged with what that module holds.

That module is the game's base. A slot is where it defines a piece: in a palette, or in an at-start stack,
which is on the map in every new game. A gpid is VASSAL's id for a slot. A ref ties a row of a set-up's table
to one placed piece. The editor is VASSAL's.

`import` records the tables as it wrote them. So each value has three versions: as imported, as the table has
it now, and as the base has it now. Whichever side has changed it wins, and if both have, that is a conflict.
"""
