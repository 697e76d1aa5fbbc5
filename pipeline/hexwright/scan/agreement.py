"""How a grid agrees with the hexes printed on a scan. It is apart from `comparison`, which loads NumPy."""

from typing import Literal, NamedTuple

from hexwright.board.lattice import Cell

PrintVerdict = Literal[
    "unseen",  # no hexes can be made out
    "sound",
    "either",  # the grid lies on the print, but would do so as well with the other `shifted`
    "shifted",  # it would fit the print's rim with the other `shifted`
    "displaced",  # it would fit the print's rim if all of it were moved by a hex
    "astray",  # its hexes cut across the printed ones
]


class PrintAgreement(NamedTuple):
    verdict: PrintVerdict
    unprinted: tuple[Cell, ...] = ()  # the cells that tell against it
