"""Whether the traits that a maker has written read the properties that were meant."""

from collections.abc import Iterator

from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import nearest
from hexwright.model.game import Game
from hexwright.model.in_play import is_built_in_property, name_state_property
from hexwright.model.own_traits import OwnTraits
from hexwright.modules.track_values import name_track_property
from hexwright.vassal.beanshell import read_beanshell
from hexwright.vassal.engine_properties import is_engine_property
from hexwright.vassal.text import is_beanshell, split_format
from hexwright.vassal.traits import Trait

# A shorter name is one slip away from too many others.
_SHORTEST_JUDGED = 4


@check("misspelt-property", "warning", Input.SETUP, on=Game)
def misspelt_property(game: Game, found: Check) -> Iterator[Finding]:
    """A trait reads a property that is nearly, but not quite, one of the game's own.

    VASSAL would read it as empty, and say nothing. Letter case matters here. On a base module this is not
    checked, since the base may define the property.

    Example:
        == game.yaml
        piece_types:
          counter:
            numbers: [Fatigue]
      -     traits: [Report Action: {keys: Ctrl+E, format: Lost at $Fatige$}]
      +     traits: [Report Action: {keys: Ctrl+E, format: Lost at $Fatigue$}]
    """
    written = dict.fromkeys(own for piece_type in game.piece_types.values() for own in piece_type.traits)
    if game.base or not written:
        return
    known = _list_own_properties(game, list(written))
    for own in written:
        for trait, at in zip(own.traits, own.written_at, strict=True):
            for name in dict.fromkeys(_find_read_names(trait)):
                if name in known or is_engine_property(name) or is_built_in_property(name):
                    continue
                if len(name) >= _SHORTEST_JUDGED and (meant := nearest(name, known)):
                    hint = f"did you mean '{meant}'?"
                    yield found("nothing defines the property '{property}'", at, hint=hint, property=name)


def _list_own_properties(game: Game, written: list[OwnTraits]) -> dict[str, None]:
    """The names that come from the maker's traits, states, columns and tracks."""
    names = [name_track_property(track.name) for track in game.tracks]
    for piece_type in game.piece_types.values():
        names += map(name_state_property, piece_type.state_names)
    for unit in game.units.values():
        names += unit.properties
    for own in written:
        for trait in own.traits:
            if trait.id == "mark":
                names += trait.items("names")
            elif trait.kind:
                names += [
                    value for field, value in trait.named_fields() if field.name in ("name", "property")
                ]
    return dict.fromkeys(filter(None, names))


def _find_read_names(trait: Trait) -> Iterator[str]:
    """The properties in a trait's expressions and formats. A report may put "old" before any."""
    if trait.kind is None:
        return
    for _field, text in trait.named_fields():
        if is_beanshell(text):
            names = sorted(read_beanshell(text).properties)
        else:
            names = [part for part, is_name in split_format(text) if is_name] if "$" in text else []
        for name in names:
            yield name.removeprefix("old") if trait.id == "report" else name
