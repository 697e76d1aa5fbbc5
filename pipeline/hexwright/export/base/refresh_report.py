"""What a build says of the set-ups that it has refreshed."""

from collections.abc import Iterator

from hexwright.checks.modules.save_subject import list_examples
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.modules.refreshing import RefreshLog


@check("refreshed-setup", "note", Input.BASE, waivable=False)
def refreshed_setup() -> None:
    """A build has brought the pieces of the base's set-ups up to date.

    Their definitions had changed since the set-ups were saved. Each piece keeps its place and its state. The
    base itself is not changed; `hexwright fix` refreshes that.

    Example:
        $ hexwright build . -o build
        == game.yaml
        base: Normandy.vmod
        scenarios: {June: {}}
        == Normandy.vmod (in VASSAL's editor)
        Main [Map Window]
        Guards [Single Piece]: gpid = 1
          Marker: Strength = 4
        June [Pre-defined Setup]: file = june.vsav
        == june.vsav (a saved game, added to Normandy.vmod)
        Guards [Single Piece]: gpid = 1, map = Main
      -   Marker: Strength = 3
      +   Marker: Strength = 4
    """


@check("lost-state", "warning", Input.BASE, waivable=False)
def lost_state() -> None:
    """A piece of a set-up has lost a level, a facing, a value or its mask in being refreshed.

    The trait that kept it is gone from the piece's definition, or no longer has that level or facing. Put
    the trait back in VASSAL's editor. If the change is meant, `hexwright fix` the base, and this is not said
    again.

    Example:
        $ hexwright build . -o build
        == game.yaml
        base: Normandy.vmod
        scenarios: {June: {}}
        == Normandy.vmod (in VASSAL's editor)
        Main [Map Window]
        Guards [Single Piece]: gpid = 1
      +   Dynamic Property: name = Hits
        June [Pre-defined Setup]: file = june.vsav
        == june.vsav (a saved game, added to Normandy.vmod)
        Guards [Single Piece]: gpid = 1, map = Main
          Dynamic Property: name = Hits, state = 2
    """


def report_refreshing(log: RefreshLog, at: Source) -> Iterator[Finding]:
    """A warning for each trait whose state was lost, and one note of all that was refreshed."""
    for trait, pieces, setups in log.list_lost():
        yield lost_state(
            "{count:,} {count:piece|pieces} ({examples}) in {setups} lost the state of {trait}",
            at,
            hint="the piece's definition has no such trait now, or it cannot hold that state",
            key=trait,
            count=len(pieces),
            examples=list_examples(pieces),
            setups=setups,
            trait=trait,
        )
    if log.refreshed:
        counts = [f"{name} ({len(pieces):,})" for name, pieces in log.refreshed.items()]
        yield refreshed_setup(
            "pieces were refreshed in {counts}",
            at,
            key="refreshed",
            counts=counts,
            setups=list(log.refreshed),
        )
