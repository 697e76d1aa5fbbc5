"""The figures of each unit's faces, under the names that `factors` gives them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.words import fold
from hexwright.formats.yaml import duplicate_id
from hexwright.model.factors import read_factor, split_figures
from hexwright.model.game_spec import GameSpec
from hexwright.model.pieces import Face, Unit
from hexwright.model.rows import UnitRow


@check("factor-count", "warning", Input.SETUP)
def factor_count() -> None:
    """A unit shows more or fewer figures than `factors` has names for.

    The names are given out from the left, so a figure may be taken for another. Mend the unit, or give
    its type names of its own.

    Example:
        == game.yaml
      - factors: [attack, defense, move]
      + factors: [combat, move]
    """


class FactorNamer:
    """Gives units their named factors. Each list of names serves a type of unit, or all the rest."""

    def __init__(self, diagnostics: Diagnostics, spec: GameSpec) -> None:
        self._diagnostics = diagnostics
        self._names_by_type = {fold(type): names for type, names in spec.factors.items()}
        # One finding serves for all the units that have too few or too many in the same way.
        self._miscounts: set[tuple[tuple[str, ...], int]] = set()
        for names in spec.factors.values():
            for name in _list_repeats(names):
                diagnostics.report(
                    duplicate_id("factor '{name}' is listed twice", spec.at("factors"), name=name)
                )

    def extend_maker(self, make_unit: Callable[[UnitRow], Unit]) -> Callable[[UnitRow], Unit]:
        if not self._names_by_type:
            return make_unit
        return lambda row: self._name_factors(make_unit(row))

    def _name_factors(self, unit: Unit) -> Unit:
        names = self._find_names(unit)
        if not names:
            return unit
        return replace(unit, faces=tuple(self._name_face(unit, face, names) for face in unit.faces))

    def _find_names(self, unit: Unit) -> tuple[str, ...]:
        """The names for the unit's `type`, or else for its piece type, or else the usual ones."""
        piece_type = unit.piece_type
        usual = ("default",) if piece_type.is_unit else ()
        for key in (unit.type or "", piece_type.name, *piece_type.ancestors, *usual):
            if fold(key) in self._names_by_type:
                return self._names_by_type[fold(key)]
        return ()

    def _name_face(self, unit: Unit, face: Face, names: tuple[str, ...]) -> Face:
        readings = [split_figures(text, len(names)) for text in _list_shown_texts(unit, face)]
        # A face with no digit, such as "Disrupted", shows no factors.
        readings = [figures for figures in readings if any(map(str.isnumeric, "".join(figures)))]
        if not readings:
            return face
        figures = min(readings, key=lambda figures: abs(len(figures) - len(names)))
        if len(figures) != len(names):
            self._report_miscount(unit, figures, names)
        return face._replace(figures=tuple(map(read_factor, names, figures)))

    def _report_miscount(self, unit: Unit, figures: Sequence[str], names: tuple[str, ...]) -> None:
        if (names, len(figures)) in self._miscounts:
            return
        self._miscounts.add((names, len(figures)))
        self._diagnostics.report(
            factor_count(
                "{unit} shows {shown}, but its factors are {names:and}",
                unit.origin.at("factors"),
                hint="a type may have its own: factors: {default: [combat, move], headquarters: [range]}",
                unit=unit.id,
                shown="-".join(figures),
                names=names,
            )
        )


def list_factor_names(names_by_type: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    """Each name once, with those of the usual list first."""
    spellings: dict[str, str] = {}
    for names in (names_by_type.get("default", ()), *names_by_type.values()):
        for name in names:
            spellings.setdefault(fold(name), name)
    return tuple(spellings.values())


def _list_shown_texts(unit: Unit, face: Face) -> list[str]:
    """The texts that may be a face's factors. A block shows those of its top edge, and then of its middle."""
    edge, middle = face.factors or "", unit.factors or ""
    is_middle_apart = unit.piece_type.turns_for_steps and all(middle != other.factors for other in unit.faces)
    if edge and middle and is_middle_apart:
        return [edge, f"{edge}-{middle}", middle]
    return [edge]


def _list_repeats(names: Sequence[str]) -> list[str]:
    folded = list(map(fold, names))
    return [name for place, name in enumerate(names) if fold(name) in folded[:place]]
