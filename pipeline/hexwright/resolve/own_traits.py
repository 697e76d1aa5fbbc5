"""A piece type's `traits`, with the images, sounds and prototypes that they name."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.findings.hints import did_you_mean, nearest, offer_respelling
from hexwright.formats.picture import Picture
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.text import read_bytes
from hexwright.formats.words import fold
from hexwright.formats.yaml_writer import Plain
from hexwright.limits import FILE_BYTES
from hexwright.model.own_traits import OwnTraits
from hexwright.model.piece_spec import PieceTypeSpec
from hexwright.resolve.pictures import Pictures
from hexwright.vassal.images import find_entry
from hexwright.vassal.module import Module
from hexwright.vassal.notation.forms import NamedThing, invalid_trait, locate
from hexwright.vassal.notation.traits import TraitReader
from hexwright.vassal.sounds import ENGINE_SOUNDS, SOUND_FOLDER, is_playable
from hexwright.vassal.text import is_computed
from hexwright.vassal.traits import Trait

_ENGINES_MOVED_MARK = "moved.gif"
_SOUND_FOLDERS = ("", "sounds")
# Far more than a maker would write, and few enough for Python's stack.
_DEEPEST_BORROWING = 20


class _Gathered:
    """What one type's traits have named so far."""

    def __init__(self) -> None:
        self.pictures: dict[str, Picture] = {}
        self.sounds: dict[str, bytes] = {}
        self.borrowed: dict[str, OwnTraits] = {}


class OwnTraitReader:
    """Reads each type's traits once, however many types are like it or borrow from it."""

    def __init__(
        self,
        sources: SourceFiles,
        specs: Mapping[str, PieceTypeSpec],
        pictures: Pictures,
        base: Module | None,
    ) -> None:
        self._sources = sources
        self._specs = specs
        self._pictures = pictures
        self._base = base
        self._read: dict[str, OwnTraits] = {}
        self._being_read: list[str] = []

    def read(self, type_name: str) -> OwnTraits:
        if type_name not in self._read:
            self._being_read.append(type_name)
            self._read[type_name] = self._read_anew(type_name)
            self._being_read.pop()
        return self._read[type_name]

    def _read_anew(self, type_name: str) -> OwnTraits:
        gathered = _Gathered()
        reader = TraitReader(self._sources.diagnostics.findings, resolve_name=partial(self._gather, gathered))
        traits: list[Trait] = []
        places: list[Source] = []
        for written in self._specs[type_name].traits:
            trait = reader.read_trait(written)
            if trait and self._check_fit(trait, written):
                traits.insert(0, trait)
                places.insert(0, locate(written))
        return OwnTraits(
            type_name, tuple(traits), tuple(places), gathered.pictures, gathered.sounds, gathered.borrowed
        )

    def _check_fit(self, trait: Trait, written: Plain) -> bool:
        """Whether the trait can be added to a piece. If it cannot, that is reported."""
        if trait.id == "piece":
            reason = "a piece's Basic Piece comes from its row in the table of units"
        elif trait.id == "prototype" and not (trait.kind and trait.get("name").strip()):
            reason = "a Prototype needs a name"
        elif not trait.type or trait.type.endswith("\\") or trait.state.endswith("\\"):
            reason = "a trait cannot be empty, or end in a backslash"
        else:
            return True
        self._sources.diagnostics.report(invalid_trait("{reason}", locate(written), reason=reason))
        return False

    def _gather(self, gathered: _Gathered, thing: NamedThing, name: str, at: Source) -> str:
        """Find what a trait names, or report it. Gives the name as the game or its base spells it."""
        if thing == "prototype":
            return self._gather_prototype(gathered, name, at)
        if thing == "sound":
            self._gather_sound(gathered, name, at)
        else:
            self._gather_picture(gathered, name, at)
        return name

    def _gather_picture(self, gathered: _Gathered, name: str, at: Source) -> None:
        is_the_engines = name.startswith("/") or name == _ENGINES_MOVED_MARK
        if is_the_engines or (self._base and self._base.image_entry(name)):
            return
        if picture := self._pictures.get(name, at):
            gathered.pictures[name] = picture

    def _gather_sound(self, gathered: _Gathered, name: str, at: Source) -> None:
        is_in_base = self._base and any(
            find_entry(folder + name, self._base.files) for folder in ("", SOUND_FOLDER)
        )
        if is_in_base or name in ENGINE_SOUNDS or is_computed(name):
            return
        file = self._sources.locate(name, at, also_in=_SOUND_FOLDERS)
        if file and (sound := self._sources.read(file, partial(_read_sound, file))):
            gathered.sounds[name] = sound

    def _gather_prototype(self, gathered: _Gathered, name: str, at: Source) -> str:
        in_base = list(self._base.prototypes) if self._base else []
        lenders = [type_name for type_name, spec in self._specs.items() if spec.traits]
        known = [*in_base, *lenders]
        meant = name if name in known else next((each for each in known if fold(each) == fold(name)), None)
        if meant is None:
            hint = did_you_mean(name, known) or "name a piece type that has `traits`, or a base's prototype"
            fix = offer_respelling(at, nearest(name, known))
            wording = "there is no prototype '{prototype}'"
            raise FindingError(invalid_trait(wording, at, hint=hint, fix=fix, prototype=name))
        if meant in in_base:
            return meant
        if meant in self._being_read or len(self._being_read) > _DEEPEST_BORROWING:
            chain = " → ".join([*self._being_read, meant])
            raise FindingError(
                invalid_trait("prototypes use each other without end: {chain}", at, chain=chain)
            )
        gathered.borrowed[meant] = self.read(meant)
        return meant


def _read_sound(name: str, path: Path) -> bytes:
    sound = read_bytes(path, name, FILE_BYTES)
    if not is_playable(name, sound):
        hint = "save it as WAV, AIFF, AU or MP3"
        raise FindingError(
            malformed_file("this is not a sound that VASSAL can play", Source(name), hint=hint)
        )
    return sound
