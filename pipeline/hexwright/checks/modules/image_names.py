"""Where a module and its set-ups name images."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexwright.findings import Severity, Source
from hexwright.modules.index import ModuleParts
from hexwright.vassal.components import Component
from hexwright.vassal.module import Module
from hexwright.vassal.traits import Trait

IMAGE_SUFFIXES = (".png", ".gif", ".jpg", ".jpeg", ".svg", ".bmp")
_IMAGE_SUFFIX = re.compile(rb"\.(?i:png|gif|jpe?g|svg|bmp)")
# The files whose text may name an image.
_NAMING_SUFFIXES = (".html", ".htm", ".css", ".class", ".svg")
# What may stand around an image's name: in a trait, in HTML or in a path.
_AROUND_NAMES = re.compile(r"""[;,|\t\n"'<>=/\\()]+""")
# Of those files, only this many bytes before each suffix are looked at. No name is longer.
_LONGEST_NAME = 200
# Old versions wrote this icon by mistake, and the engine passes over it.
_DROPPED_ICON = ("PlayerRoster", "Retire")
# The icons that are shown only if another setting is not "Never".
_ICON_SWITCHES = {"persistentIconName": "persistence", "markUnmovedIcon": "markMoved"}


class ImageUse(NamedTuple):
    at: Component | Source
    name: str
    severity: Severity | None = None  # a lesser one, where the game can be played without the image
    excuse: str | None = None  # why it does no harm if the image is missing


class NamedImages(NamedTuple):
    """The images that a module names in the fields that are for them."""

    parts: ModuleParts
    in_module: list[ImageUse]
    in_setups: list[ImageUse]
    saved_traits: list[Trait]  # each distinct trait in the set-ups

    @property
    def uses(self) -> list[ImageUse]:
        return self.in_module + self.in_setups


class ImageMentions:
    """All the text of a module that may name an image in some other way: HTML, labels and unknown traits."""

    def __init__(self, module: Module, saved_traits: list[Trait]) -> None:
        text = "\n".join(_collect_texts(module, saved_traits)).casefold()
        self._words = set(_AROUND_NAMES.split(text))
        self._file_names = "\n".join(filter(_holds_image_suffix, self._words))

    def __contains__(self, entry: str) -> bool:
        *_, name = _AROUND_NAMES.split(unicodedata.normalize("NFC", entry).casefold())
        # The engine adds .gif to a name that has no suffix.
        return name in self._file_names or name.removesuffix(".gif") in self._words


def find_named_images(parts: ModuleParts, saved_traits: Mapping[Trait, Source]) -> NamedImages:
    """Every use of an image in the module's own components and traits, and in its set-ups.

    `saved_traits` gives each trait in the set-ups, and a set-up that has it.
    """
    in_module: list[ImageUse] = []
    for component in parts.module.components:
        if not component.custom:
            in_module += _find_component_images(component)
    for component, trait in parts.find_traits():
        for name in trait.images():
            in_module.append(ImageUse(component, name))
    in_setups = []
    for trait, setup in saved_traits.items():
        for name in trait.images():
            in_setups.append(ImageUse(setup, name))
    return NamedImages(parts, in_module, in_setups, list(saved_traits))


def _find_component_images(component: Component) -> Iterator[ImageUse]:
    """The images that a component's attributes name. A missing icon or splash screen is only a warning."""
    if component.kind == "Board" or component.flag("useImage"):
        yield ImageUse(component, component.get("image"))
    elif component.kind == "Chart":
        yield ImageUse(component, component.get("fileName"))
    elif component.kind == "AboutScreen":
        yield ImageUse(component, component.get("fileName"), "warning")
    for attribute, value in component.attributes.items():
        if value in ("", "null") or not attribute.lower().endswith(("icon", "iconname")):
            continue
        if (component.kind, value) == _DROPPED_ICON:
            continue
        if attribute != "disabledIcon" or component.flag("canDisable"):
            is_switched_off = component.get(_ICON_SWITCHES.get(attribute, "")) == "Never"
            yield ImageUse(
                component, value, "warning", "this icon is never shown" if is_switched_off else None
            )


def _collect_texts(module: Module, saved_traits: list[Trait]) -> set[str]:
    """Every text that could name an image: in components, in saved traits and in the module's files."""
    texts = set()
    for component in module.everything:
        texts.add(component.text)
        texts.update(component.attributes.values())
    for trait in saved_traits:
        texts.update((trait.type, trait.state))
    for entry in module.archive:
        if entry.lower().endswith(_NAMING_SUFFIXES):
            texts.update(_find_file_names(module.archive[entry]))
    return texts


def _find_file_names(content: bytes) -> Iterator[str]:
    """The stretches of a file that end as an image's name does."""
    for suffix in _IMAGE_SUFFIX.finditer(content):
        stretch = content[max(0, suffix.end() - _LONGEST_NAME) : suffix.end()]
        yield stretch.decode("utf-8", "replace").replace("%20", " ")


def _holds_image_suffix(word: str) -> bool:
    return any(suffix in word for suffix in IMAGE_SUFFIXES)
