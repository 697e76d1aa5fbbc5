"""A rule document as a source of tables.

`sections` finds what `sheet` names. A printed table has headings and cells as its author liked, so `terrain`,
`units` and `setups` each say how to read one kind, in the terms of `columns` in game.yaml. What the maker
says there goes first.
"""
