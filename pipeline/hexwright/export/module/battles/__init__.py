"""Battles in the module: the same sum as `rules/combat`, made by VASSAL's own components.

A player selects units and presses a key. `parties` finds who attacks what, `strengths` adds them up, and
`columns` or `hits` finds what is to be rolled. All that a later shift or roll needs is kept on the `markers`.
"""
