"""Dice, and the keys of the toolbar."""

from collections.abc import Iterator
from pathlib import PureWindowsPath
from string import digits

from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.formats.yaml import duplicate_id
from hexwright.model.base import FixedOrigin
from hexwright.model.game_spec import GameSpec
from hexwright.model.play import Dice, DieFace, Hotkey, ToolbarKeys
from hexwright.model.play_spec import NO_KEY, DiceSpec, FaceSpec, parse_roll
from hexwright.resolve.pictures import Pictures, is_picture_file

_USUAL_DICE = (Dice("1d6", 1, 6), Dice("2d6", 2, 6))
# A menu of dice with faces offers up to this many, unless the maker says otherwise.
_USUAL_CHOICE = 6
# Neither macOS nor VASSAL takes these, and no piece has one unless its maker says so.
_DICE_KEYS = tuple(f"Ctrl+{digit}" for digit in range(1, 10))


def resolve_keys(spec: GameSpec) -> ToolbarKeys:
    """The keys of the usual buttons. One that the maker has given to another button is lost."""
    chosen = _list_chosen_keys(spec)
    keys = []
    for name, usual in ToolbarKeys()._asdict().items():
        if written := getattr(spec.keys, name):
            keys.append(Hotkey(_read_key(written), usual.help, FixedOrigin(spec.keys.at(name))))
        else:
            keys.append(usual._replace(shortcut="") if usual.shortcut in chosen else usual)
    return ToolbarKeys(*keys)


def resolve_dice(sources: SourceFiles, spec: GameSpec, pictures: Pictures) -> tuple[Dice, ...]:
    """The dice, each with a key while there are any left."""
    if spec.dice is None:
        return tuple(_give_keys(list(_USUAL_DICE), _list_chosen_keys(spec)))
    by_name: dict[str, Dice] = {}
    for written in spec.dice:
        dice = _resolve_one(written, pictures)
        first = by_name.setdefault(fold(dice.name), dice)
        if first != dice:
            sources.diagnostics.report(
                duplicate_id(
                    "there are dice named '{name}' already",
                    written.at(),
                    hint="give each a `name` of its own",
                    name=dice.name,
                )
            )
    return tuple(_give_keys(list(by_name.values()), _list_chosen_keys(spec)))


def _resolve_one(spec: DiceSpec, pictures: Pictures) -> Dice:
    if spec.roll:
        # A button that asks does not always roll so many.
        name = spec.name or ("?" + spec.roll.lstrip(digits) if spec.ask else spec.roll)
        dice = parse_roll(spec.roll)._replace(name=name)
    else:
        faces = tuple(_resolve_face(face, pictures) for face in spec.faces)
        number = spec.count or (_USUAL_CHOICE if spec.ask else 1)
        dice = Dice(spec.name or "Die", number, len(faces), faces=faces)
    origin = FixedOrigin(spec.at("key")) if spec.key else None
    return dice._replace(asks=spec.ask, hotkey=Hotkey(_read_key(spec.key), "", origin))


def _resolve_face(spec: FaceSpec, pictures: Pictures) -> DieFace:
    """A face. One that is only a picture is called by the name of its file."""
    if spec.image:
        return DieFace(
            spec.text or PureWindowsPath(spec.image).stem, pictures.get(spec.image, spec.at("image"))
        )
    if spec.text and is_picture_file(spec.text):
        return DieFace(PureWindowsPath(spec.text).stem, pictures.get(spec.text, spec.at("text")))
    return DieFace(spec.text or "blank")


def _give_keys(all_dice: list[Dice], taken: set[str]) -> Iterator[Dice]:
    """The dice with their keys: where it is free, the digit that says how many are rolled."""
    free = [key for key in _DICE_KEYS if key not in taken]
    keys = {dice.name: dice.hotkey.shortcut for dice in all_dice if dice.hotkey.origin}
    for dice in all_dice:
        if dice.name not in keys and not dice.asks and f"Ctrl+{dice.number}" in free:
            keys[dice.name] = f"Ctrl+{dice.number}"
            free.remove(keys[dice.name])
    for dice in all_dice:
        if dice.name not in keys:
            keys[dice.name] = free.pop(0) if free else ""
        yield dice._replace(hotkey=Hotkey(keys[dice.name], f"Roll {dice.name}.", dice.hotkey.origin))


def _list_chosen_keys(spec: GameSpec) -> set[str]:
    written = [getattr(spec.keys, name) for name in ToolbarKeys._fields]
    written += [dice.key for dice in spec.dice or ()]
    return set(map(_read_key, written))


def _read_key(written: str | None) -> str:
    return "" if written in (None, NO_KEY) else str(written)
