"""A module as a folder of readable files, both ways.

`components` turns one element of a build file into plain data and back. `layout` shares that data out among
files, and `notes` sets aside what only the very same bytes need. `writing` and `reading` join those steps.
"""
