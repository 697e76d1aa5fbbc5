"""What cannot be printed on a base module's maps."""

from hexwright.findings.checks import Input, check


@check("not-printed", "warning", Input.BASE)
def not_printed() -> None:
    """A game on a base module has a printed box or turn record, or says where reinforcements wait.

    The base's maps keep their own zones, so these are left out. A box is put in the Boxes window instead, and
    reinforcements in Arrivals. Add a zone in VASSAL's editor, and a set-up can name it.

    Example:
        == game.yaml
        base: Normandy.vmod
      - boxes: {Reserve: {rect: [10, 0, 200, 40]}}
      + boxes: {Reserve: {}}
        == Normandy.vmod (in VASSAL's editor)
        Main [Map Window]
    """
