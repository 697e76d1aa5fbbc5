"""The checks of a map's spaces and links, which their readers call."""

from hexwright.findings.checks import Input, check


@check("invalid-outline", "error", Input.MAP)
def invalid_outline() -> None:
    """A space's polygon crosses itself, or does not hold the space's own `x` and `y`.

    List the corners in order, as you would walk round the space. Pieces are set up at `x` and `y`, so that
    point must be inside. Leave both empty, and one is chosen.

    Example:
        == game.yaml
        maps:
          Main: {grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}}
          Theatre: {spaces: spaces.csv}
        == spaces.csv
        space,polygon
        Coast,"0,0 100,0 100,100 0,100"
      - Vale,"100,0 200,100 200,0 100,100"
      + Vale,"100,0 200,0 200,100 100,100"
    """


@check("overlapping-spaces", "error", Input.MAP)
def overlapping_spaces() -> None:
    """Two spaces cover the same ground.

    A piece there would be in both. Outlines may stray over each other by the map's `tolerance`. It is only a
    warning if two boxes overlap, or if an area lies wholly within another, as a city may. A piece is then in
    the smaller.

    Example:
        == game.yaml
        maps:
          Main: {grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}}
          Theatre: {spaces: spaces.csv}
        == spaces.csv
        space,polygon
        Coast,"0,0 100,0 100,100 0,100"
      - Vale,"10,0 200,0 200,100 100,100"
      + Vale,"100,0 200,0 200,100 100,100"
    """


@check("gap-between-areas", "warning", Input.MAP)
def gap_between_areas() -> None:
    """Two areas run side by side, a little too far apart to be neighbours.

    Move their corners together, or raise the map's `tolerance`, or join the two in its `links`. If a strait
    is meant to part them, waive this.

    Example:
        == game.yaml
        maps:
          Main: {grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}}
          Theatre: {spaces: spaces.csv}
        == spaces.csv
        space,polygon
        Coast,"0,0 100,0 100,100 0,100"
      - Vale,"106,0 200,0 200,100 106,100"
      + Vale,"100,0 200,0 200,100 100,100"
    """


@check("isolated-space", "warning", Input.MAP)
def isolated_space() -> None:
    """A space touches no other, and no link leads to it.

    No path or line of supply can reach it. Where that is so of all a map's spaces, it is one note.

    Example:
        == game.yaml
        maps:
          Main: {grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}}
          Theatre: {spaces: spaces.csv, links: links.csv}
        == spaces.csv
        space,x,y
        Coast,100,100
        Vale,200,100
        Capital,300,100
        == links.csv
        from,to
        Coast,Vale
      + Vale,Capital
    """


@check("needless-link", "warning", Input.MAP)
def needless_link() -> None:
    """A link joins a space to itself, or repeats an earlier one.

    One of its ends may be mistyped. A link runs both ways, so one row is enough, but nothing is said of a
    table that lists most of its links from both ends.

    Example:
        == game.yaml
        maps:
          Main: {grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}}
          Theatre: {spaces: spaces.csv, links: links.csv}
        == spaces.csv
        space,x,y
        Coast,100,100
        Vale,200,100
        == links.csv
        from,to
        Coast,Vale
      - Vale,Vale
    """
