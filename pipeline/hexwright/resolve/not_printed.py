"""What cannot be printed on a base module's maps."""

from hexwright.findings.checks import Input, check


@check("not-printed", "warning", Input.BASE)
def not_printed() -> None:
    """A game on a base module has a printed turn record, or says where reinforcements wait.

    The base keeps its own turn marker, so the turn record is left out, and reinforcements wait in the
    Arrivals window. Printed boxes do work on a base, where they stand for its zones.

    Example:
        == game.yaml
        base: Normandy.vmod
      - calendar: {turns: 3, printed: {first: [30, 20], last: [130, 20]}}
      + calendar: {turns: 3}
        == Normandy.vmod (in VASSAL's editor)
        Main [Map Window]
    """
