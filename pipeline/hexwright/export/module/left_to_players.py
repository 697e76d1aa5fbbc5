"""What a module's aids cannot work out, for the build's report and for the module's help."""

from collections.abc import Iterator

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.html_pages import write_paragraph, write_table
from hexwright.findings import Finding
from hexwright.findings.checks import Input, check


@check("left-to-players", "note", Input.RULE, waivable=False)
def left_to_players() -> None:
    """A build could not put one of the game's rules to work in the module.

    VASSAL's own components cannot work everything out, and nothing is approximated. The players judge such a
    rule themselves, and the module's help tells them so. `check` still judges it, in set-ups and in saves.

    Example:
        $ hexwright build . -o build
        == game.yaml
        rules:
          Supply:
            for: unit
            when: nation = Arland
      -     require: in trace(Arland, units where side != this.side)
      +     require: in trace(Arland)
    """


def report_left_to_players(builder: ModuleBuilder) -> Iterator[Finding]:
    for entry in dict.fromkeys(builder.left_to_players):
        yield left_to_players(
            "the module leaves {what} to the players: {reason}",
            entry.at,
            key=entry.what,
            what=entry.what,
            reason=entry.reason,
        )


def write_left_to_players(builder: ModuleBuilder) -> str:
    """The part of the help that lists them."""
    entries = list(dict.fromkeys(builder.left_to_players))
    if not entries:
        return ""
    rows = [("What", "Why"), *((entry.what, entry.reason.replace("`", "")) for entry in entries)]
    advice = write_paragraph("The module cannot work these out, so they are yours to judge.")
    return f"<h3>Left to the players</h3>{advice}{write_table(rows)}"
