"""The checks that are reported while a game's tables are merged with its base."""

from hexwright.findings.checks import Input, check

CONFLICT_HINT = "make the two agree, or put the cell back as it was imported"


@check("base-conflict", "error", Input.BASE)
def base_conflict() -> None:
    """A table and the base module have both changed the same thing since it was imported.

    Either change could be the one that is meant, so neither is dropped in silence. Make the cell agree with
    the base, or put its imported value back and the base's stands. To let the table's stand, waive this.

    Example:
        $ hexwright check imported
        == imported/base.vmod (imported, and then changed in VASSAL's editor)
        Guards [Single Piece]
          Marker: Strength = 4 -> 5
        == imported/units.csv
        id,gpid,piece,Strength
      - guards,100,Guards,6
      + guards,100,Guards,5
    """


@check("invalid-base", "error", Input.BASE, waivable=False)
def invalid_base() -> None:
    """A game asks for something that its base module cannot give.

    It names a map that the base lacks, adds to an extension, renames a piece of a custom class, or has its
    own built module for a base.

    Example:
        == game.yaml
        base: Normandy.vmod
        maps:
          Main:
            grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}
        == Normandy.vmod (in VASSAL's editor)
      - Beaches [Map Window]
      + Main [Map Window]
    """
