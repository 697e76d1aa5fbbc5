"""The buttons that roll dice."""

import re

from hexwright.art.dice import DIE_PITCH, DieSide
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import XmlValue, add
from hexwright.export.module.names import name_for_engine, slugify
from hexwright.export.module.toolbar import add_menu, encode_hotkey
from hexwright.model.play import Dice
from hexwright.vassal.text import guard_text

_ROLLS = "** $playerName$ rolls"
_SMALL_NUMBER = re.compile(r"[-+]?[0-9]{1,6}")


def add_dice(builder: ModuleBuilder) -> None:
    # VASSAL evaluates a button's text, and a menu finds its buttons by it.
    names = name_for_engine(dice.name for dice in builder.game.dice)
    for written in builder.game.dice:
        dice = written._replace(name=names[written.name])
        if not dice.faces:
            _add_numbered(builder, dice)
        elif dice.asks:
            _add_choice(builder, dice)
        else:
            _add_faced(builder, dice, dice.name, encode_hotkey(dice.hotkey))


def _describe_button(builder: ModuleBuilder, text: str, hotkey: str) -> dict[str, XmlValue]:
    icon = builder.draw_icon("dice")
    return {"name": text, "text": text, "tooltip": f"Roll {text}", "icon": icon, "hotkey": hotkey}


def _add_numbered(builder: ModuleBuilder, dice: Dice) -> None:
    # "?d6" is reported with the number that was chosen.
    name = f"$nDice${dice.name[1:]}" if dice.asks and dice.name.startswith("?") else "$name$"
    report = f"{_ROLLS} {name}: $result$"
    if dice.asks or dice.number > 1 or dice.plus:
        plus = f" with {dice.plus:+}" if dice.plus else ""
        report += f" (total $numericalTotal${plus})"
    add(
        builder.root, "DiceButton", nDice=dice.number, nSides=dice.sides, plus=0, addToTotal=dice.plus,
        reportTotal=False, reportFormat=report, prompt=dice.asks, lockSides=True, lockPlus=True, lockAdd=True,
        **_describe_button(builder, dice.name, encode_hotkey(dice.hotkey)),
    )  # fmt: skip


def _add_choice(builder: ModuleBuilder, dice: Dice) -> None:
    """Add a menu of how many to roll. A button with faces cannot ask."""
    texts = []
    for number in range(1, dice.number + 1):
        texts.append(f"{dice.name} × {number}")
        _add_faced(builder, dice._replace(number=number), texts[-1], hotkey="")
    menu = add_menu(builder, dice.name, f"Roll {dice.name}", "dice", texts)
    menu.set("hotkey", encode_hotkey(dice.hotkey))


def _add_faced(builder: ModuleBuilder, dice: Dice, text: str, hotkey: str) -> None:
    """Add a button that names the faces in the chat, and shows them in a window if any has a picture."""
    has_pictures = any(face.picture for face in dice.faces)
    values = _read_values(dice)
    report = f"{_ROLLS} $name$: " + ", ".join(f"$result{die}$" for die in range(1, dice.number + 1))
    if values and dice.number > 1:
        report += " (total $numericalTotal$)"
    button = add(
        builder.root, "SpecialDiceButton", resultChatter=True, format=report, resultWindow=has_pictures,
        windowTitleResultFormat="$name$", resultButton=False, windowX=DIE_PITCH * dice.number,
        windowY=DIE_PITCH, **_describe_button(builder, text, hotkey),
    )  # fmt: skip
    images = _add_images(builder, dice) if has_pictures else [""] * len(dice.faces)
    for number in range(1, dice.number + 1):
        die = add(button, "SpecialDie", name=f"Die {number}", format="$result$")
        for face, image, value in zip(dice.faces, images, values or [0] * len(images), strict=True):
            add(die, "SpecialDieFace", text=guard_text(face.text), value=value, icon=image)


def _read_values(dice: Dice) -> list[int]:
    """The number on each face, if all are small whole numbers, as on an average die. Otherwise none."""
    texts = [face.text.replace("−", "-") for face in dice.faces]
    if all(_SMALL_NUMBER.fullmatch(text) for text in texts):
        return list(map(int, texts))
    return []


def _add_images(builder: ModuleBuilder, dice: Dice) -> list[str]:
    images = []
    for number, face in enumerate(dice.faces, 1):
        side = DieSide(face.text, face.picture.data if face.picture else b"")
        images.append(builder.draw(f"die-{slugify(dice.name)}-{number}", side))
    return images
